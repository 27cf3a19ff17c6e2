use super::{Cut, baked::CAPITALS};

/// A fat, glossy capital, digit or mark, in layers that a tint colours.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Capital {
    /// What it stands for.
    pub character: char,
    /// Its ink's width and height, in px. The layers' origin is the middle of the ink.
    pub size: [f32; 2],
    /// From the middle of the line down to the middle of the ink, in px.
    pub drop: f32,
    /// The die-cut edge, and with a dark tint the shadow.
    pub rim: Cut,
    /// The outline and the shaded fill, to be tinted.
    pub body: Cut,
    /// The highlights, to be left white.
    pub gloss: Cut,
}

impl Capital {
    /// Stands for an O with no hole, to draw a face on.
    pub const FACE: char = '☺';

    /// The height of an H, in px.
    pub const HEIGHT: f32 = 48.0;

    pub(super) const fn new(character: char, size: [f32; 2], drop: f32, layers: [Cut; 3]) -> Self {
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
pub struct Font([(f32, Cut); Font::GLYPHS]);

impl Font {
    const GLYPHS: usize = (b'~' - b' ' + 1) as usize;

    pub(super) const fn new(glyphs: [(f32, Cut); Self::GLYPHS]) -> Self {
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
    pub(crate) fn glyph(&self, character: char) -> &(f32, Cut) {
        &self.0[if self.has(character) { character } else { '?' } as usize - ' ' as usize]
    }
}
