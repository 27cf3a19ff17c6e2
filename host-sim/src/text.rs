use ab_glyph::{Font, FontRef, ScaleFont, point};
use std::sync::LazyLock;
use wobble_contracts::frame::Color;
use wobble_raster::Picture;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(include_bytes!("../../apps/art/fonts/Fredoka-Medium.ttf"))
        .expect("the font is built in")
});

/// From the middle of a capital to its baseline, as a fraction of the line's height.
const BASELINE_DROP: f32 = 0.28;

/// Which part of a line is at the point given.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
}

/// How wide a line is that is `height` pixels high.
pub fn width(text: &str, height: f32) -> f32 {
    let font = FONT.as_scaled(height);
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
}

/// Writes a line `height` pixels high, its capitals level with `at`.
pub fn write(
    picture: &mut Picture,
    text: &str,
    at: [f32; 2],
    align: Align,
    height: f32,
    color: Color,
) {
    let font = FONT.as_scaled(height);
    let glyphs = text.chars().map(|letter| font.scaled_glyph(letter));
    let mut x = match align {
        Align::Left => at[0],
        Align::Centre => at[0] - width(text, height) / 2.0,
    };
    for mut glyph in glyphs {
        glyph.position = point(x, (at[1] + height * BASELINE_DROP).round());
        x += font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|across, down, coverage| {
            let x = corner.x + across as f32;
            let y = corner.y + down as f32;
            if x >= 0.0 && y >= 0.0 {
                picture.blend_pixel([x as usize, y as usize], color.faded(coverage));
            }
        });
    }
}
