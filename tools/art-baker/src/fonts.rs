//! Renders glyphs from the fonts in `apps/art/fonts`, styled by the drawings in `apps/art/type`.

use crate::atlas::{Atlas, Page, SpriteId};
use crate::drawing::ArtFolder;
use anyhow::{Context, Result};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The characters of the headline font.
const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?.,:;'\"-+=&#*/()";
const CAPITAL_FONT: &str = "fonts/TitanOne-Regular.ttf";
/// An O with no hole, to draw a face on.
const FACE: char = '☺';
/// The capitals' em, in px. It makes them about 48 px tall.
const CAPITAL_EM: f32 = 67.0;
/// The text faces: a constant's name, and an em in px.
const TEXTS: [(&str, f32); 2] = [("TEXT", 13.0), ("SMALL_TEXT", 10.5)];

pub struct Capital {
    pub character: char,
    /// The ink's width and height, in px.
    pub size: [f32; 2],
    /// From the middle of the line down to the middle of the ink, in px.
    pub drop: f32,
    /// Rim, body and gloss.
    pub layers: [SpriteId; 3],
}

pub struct Text {
    pub name: &'static str,
    /// The advance in px and the sprite of each printable ASCII character.
    pub glyphs: Vec<(f32, SpriteId)>,
}

/// Each capital, with its origin in the middle of its ink.
pub fn capitals(art: &ArtFolder, atlas: &mut Atlas) -> Result<Vec<Capital>> {
    let file = art.read(CAPITAL_FONT)?;
    let font = Font::new(&file, CAPITAL_EM)?;
    let (_, [_, line_middle]) = font.ink('H')?;
    let bake = |character| {
        let (size, [_, y]) = font.ink(shape_of(character))?;
        let glyph = capital_svg(art, character)?;
        let mut layer = |page, name| anyhow::Ok(atlas.add(page, art.sprite(name, &glyph)?));
        let layers = [
            layer(Page::Rims, "type/capital-rim")?,
            layer(Page::Capitals, "type/capital-body")?,
            layer(Page::Capitals, "type/capital-gloss")?,
        ];
        Ok(Capital { character, size, drop: y - line_middle, layers })
    };
    CAPITALS.chars().chain([FACE]).map(bake).collect()
}

/// The elements that the drawings in `type/` need for a capital, centred on its ink.
pub fn capital_svg(art: &ArtFolder, character: char) -> Result<String> {
    let file = art.read(CAPITAL_FONT)?;
    let font = Font::new(&file, CAPITAL_EM)?;
    let (_, [x, y]) = font.ink(shape_of(character))?;
    font.svg(shape_of(character), [-x, -y], character == FACE)
}

fn shape_of(capital: char) -> char {
    if capital == FACE { 'O' } else { capital }
}

/// Each text face. A glyph's origin is on the baseline, and its advance is whole pixels, so that
/// the console never samples it between two.
pub fn texts(art: &ArtFolder, atlas: &mut Atlas) -> Result<Vec<Text>> {
    let file = art.read("fonts/Fredoka-Medium.ttf")?;
    let mut texts = Vec::new();
    for (name, em) in TEXTS {
        let font = Font::new(&file, em)?;
        let mut glyphs = Vec::new();
        for character in ' '..='~' {
            let advance = font.advance(character)?;
            let glyph = font.svg(character, [(advance.round() - advance) / 2.0, 0.0], false)?;
            let sprite = atlas.add(Page::Scene, art.sprite("type/text", &glyph)?);
            glyphs.push((advance.round(), sprite));
        }
        texts.push(Text { name, glyphs });
    }
    Ok(texts)
}

/// A font at one size, measured in px with y down.
struct Font<'a> {
    face: Face<'a>,
    scale: f32,
}

impl<'a> Font<'a> {
    fn new(file: &'a [u8], em: f32) -> Result<Self> {
        let face = Face::parse(file, 0)?;
        Ok(Self { scale: em / f32::from(face.units_per_em()), face })
    }

    fn glyph(&self, character: char) -> Result<GlyphId> {
        self.face.glyph_index(character).with_context(|| format!("the font has no {character:?}"))
    }

    fn advance(&self, character: char) -> Result<f32> {
        Ok(f32::from(self.face.glyph_hor_advance(self.glyph(character)?).unwrap_or(0)) * self.scale)
    }

    /// The size and the middle of a character's ink.
    fn ink(&self, character: char) -> Result<([f32; 2], [f32; 2])> {
        let ink = self.face.glyph_bounding_box(self.glyph(character)?);
        let ink = ink.with_context(|| format!("{character:?} has no ink"))?;
        let size = [ink.width(), ink.height()].map(|units| f32::from(units) * self.scale);
        let middle = [ink.x_min + ink.x_max, -ink.y_min - ink.y_max];
        Ok((size, middle.map(|twice| f32::from(twice) * self.scale / 2.0)))
    }

    /// The elements `#glyph` and `#solid`, which is the glyph with its holes filled.
    fn svg(&self, character: char, offset: [f32; 2], fill_holes: bool) -> Result<String> {
        let mut path = Path { data: String::new(), scale: self.scale, offset };
        self.face.outline_glyph(self.glyph(character)?, &mut path);
        let solid = path.data.replace('Z', r#"Z"/><path d=""#);
        let glyph = if fill_holes { &solid } else { &path.data };
        Ok(format!(r#"<g id="glyph"><path d="{glyph}"/></g><g id="solid"><path d="{solid}"/></g>"#))
    }
}

/// Writes an outline as SVG path data.
struct Path {
    data: String,
    scale: f32,
    offset: [f32; 2],
}

impl Path {
    fn push(&mut self, verb: char, points: &[(f32, f32)]) {
        self.data.push(verb);
        for (x, y) in points {
            let x = self.offset[0] + x * self.scale;
            let y = self.offset[1] - y * self.scale;
            self.data += &format!("{x} {y} ");
        }
    }
}

impl OutlineBuilder for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.push('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.push('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.push('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.push('Z', &[]);
    }
}
