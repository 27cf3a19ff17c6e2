use super::{AtlasRegion, baked::CAPITALS};

/// A glyph of the headline font: a capital, a digit or a punctuation mark. It is drawn as three
/// sprite layers.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Capital {
    /// The character that it shows.
    pub character: char,
    /// The size of the glyph's visible bounds, in px. The layers' origin is the centre of those
    /// bounds.
    pub size: [f32; 2],
    /// The vertical offset from the centre of the line to the centre of the glyph, in px.
    pub drop: f32,
    /// The outer border. Drawn with a dark tint, it is also the shadow.
    pub rim: AtlasRegion,
    /// The outline and the shaded fill, to be tinted.
    pub body: AtlasRegion,
    /// The highlights, to be left white.
    pub gloss: AtlasRegion,
}

impl Capital {
    /// The character code of an O with no hole, on which an app can draw a face.
    pub const FACE: char = '☺';

    /// The height of an H, in px.
    pub const HEIGHT: f32 = 48.0;

    pub(super) const fn new(
        character: char,
        size: [f32; 2],
        drop: f32,
        layers: [AtlasRegion; 3],
    ) -> Self {
        let [rim, body, gloss] = layers;
        Self { character, size, drop, rim, body, gloss }
    }

    /// The capital for `character`, of either case.
    pub fn of(character: char) -> Option<&'static Self> {
        CAPITALS.iter().find(|capital| capital.character == character.to_ascii_uppercase())
    }

    /// The punctuation that there are capitals for.
    pub fn marks() -> impl Iterator<Item = char> {
        CAPITALS.iter().map(|capital| capital.character).filter(char::is_ascii_punctuation)
    }
}

/// A white text face at one size. It covers printable ASCII.
#[derive(Debug)]
pub struct Font([(f32, AtlasRegion); Font::GLYPHS]);

impl Font {
    const GLYPHS: usize = (b'~' - b' ' + 1) as usize;

    pub(super) const fn new(glyphs: [(f32, AtlasRegion); Self::GLYPHS]) -> Self {
        Self(glyphs)
    }

    /// Whether `character` can be shown. One that cannot is drawn as a question mark.
    pub fn has(&self, character: char) -> bool {
        (' '..='~').contains(&character)
    }

    /// The width of one line, in whole px.
    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|character| self.glyph(character).0).sum()
    }

    /// A character's advance and sprite.
    pub(crate) fn glyph(&self, character: char) -> &(f32, AtlasRegion) {
        &self.0[if self.has(character) { character } else { '?' } as usize - ' ' as usize]
    }
}
