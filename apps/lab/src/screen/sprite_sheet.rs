//! The Lab's sprite sheet, which is generated at startup.

use super::font;
use alloc::{vec, vec::Vec};
use wobble_contracts::frame::{Image, Pixels, Rect};
use wobble_core::math::{clamp, max, min, sqrt};
use wobble_core::{Vec2, vec2};

/// The sheet's size. All sizes in this file are in px.
const SIZE: [u16; 2] = [256, 128];
const LETTERS_IN_A_ROW: u16 = 32;
pub const LETTER_SIZE: [u16; 2] = [8, 12];

/// A round sprite, and the radius of the thing in its middle.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub cell: Rect,
    pub radius: f32,
}

const fn square(x: u16, y: u16, side: u16) -> Rect {
    Rect { x, y, width: side, height: side }
}

const fn round(x: u16, y: u16, side: u16, radius: f32) -> Round {
    Round { cell: square(x, y, side), radius }
}

/// Each comes in three sizes, smallest first, so that its edge stays about a pixel wide.
pub const BALLS: [Round; 3] =
    [round(160, 80, 16, 4.0), round(128, 48, 32, 10.0), round(0, 48, 64, 24.0)];
pub const RINGS: [Round; 3] =
    [round(176, 80, 16, 5.0), round(160, 48, 32, 12.0), round(64, 48, 64, 26.0)];
pub const GLOW: Round = round(192, 48, 32, 15.0);
pub const STAR: Round = round(224, 48, 32, 15.0);
pub const DOT: Round = round(192, 80, 16, 2.0);
/// The cross-section of a line. Its core is the middle row.
pub const BEAM: Rect = Rect { x: 213, y: 86, width: 2, height: 7 };
pub const SOLID: Rect = square(226, 88, 2);
/// The half of a square that is nearer its origin.
pub const WEDGE: Rect = square(226, 98, 28);

/// The one of three sizes that suits `radius`.
#[inline]
pub fn fitting(sizes: &[Round; 3], radius: f32) -> Round {
    sizes[usize::from(radius > 1.5 * sizes[0].radius) + usize::from(radius > 1.5 * sizes[1].radius)]
}

pub fn letter(character: char) -> Rect {
    letter_cell(font::index(character) as u16)
}

#[inline]
fn letter_cell(index: u16) -> Rect {
    let [width, height] = LETTER_SIZE;
    Rect {
        x: index % LETTERS_IN_A_ROW * width,
        y: index / LETTERS_IN_A_ROW * height,
        width,
        height,
    }
}

/// The images that the Lab draws with.
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    pub sprites: Image,
    /// The full-screen overlay: scan lines, a central haze and a vignette.
    pub overlay: Image,
}

impl SpriteSheet {
    pub const MAX_DENSITY: u8 = (Image::MAX_SIDE / SIZE[0]) as u8;
    pub const OVERLAY: Rect = Rect { x: 0, y: 0, width: 16, height: 240 };

    /// The sprites at `density` texels to a px.
    pub fn new(density: u8) -> Self {
        let mut page = Page::new(SIZE, density);
        let edge = f32::from(density);
        for (index, strokes) in (0..).zip(font::STROKES) {
            let segments = segments(strokes);
            page.paint(letter_cell(index), |at| {
                light(traced(&segments, at + vec2(2.5, 4.5), edge))
            });
        }
        for Round { cell, radius } in BALLS {
            page.paint(cell, |at| {
                ball(at, radius, f32::from(cell.width) / 2.0 - radius - 1.0, edge)
            });
        }
        for Round { cell, radius } in RINGS {
            page.paint(cell, |at| light(beam(at.length() - radius, 2.0)));
        }
        page.paint(GLOW.cell, |at| light(cube(fade(at.length(), GLOW.radius))));
        page.paint(STAR.cell, |at| light(star(at)));
        page.paint(DOT.cell, |at| light(dot(at.length())));
        page.paint(Rect { x: BEAM.x - 3, width: 8, ..BEAM }, |at| light(beam(at.y, 3.2)));
        page.paint(square(SOLID.x - 2, SOLID.y - 2, 6), |_| light(1.0));
        page.paint(square(WEDGE.x - 1, WEDGE.y - 1, 30), |at| light(0.5 - (at.x + at.y) * edge));

        let mut pane = Page::new([Self::OVERLAY.width, Self::OVERLAY.height], 1);
        pane.paint(Self::OVERLAY, overlay);
        Self { sprites: page.into_image(), overlay: pane.into_image() }
    }
}

/// Red, green, blue and alpha, from 0 to 1.
type Texel = [f32; 4];

struct Page {
    size: [u16; 2],
    density: u8,
    texels: Vec<[u8; 4]>,
}

impl Page {
    fn new(size: [u16; 2], density: u8) -> Self {
        let size = size.map(|side| side * u16::from(density));
        Self { size, density, texels: vec![[0; 4]; usize::from(size[0]) * usize::from(size[1])] }
    }

    /// Fills `cell` by calling `shade` with each texel's offset from the cell's centre.
    fn paint(&mut self, cell: Rect, shade: impl Fn(Vec2) -> Texel) {
        let [left, top, width, height] = [cell.x, cell.y, cell.width, cell.height]
            .map(|px| usize::from(px) * usize::from(self.density));
        let from_middle = |at: usize, side: usize| {
            (at as f32 + 0.5 - side as f32 / 2.0) / f32::from(self.density)
        };
        let rows = self.texels.chunks_mut(self.size[0].into()).skip(top).take(height);
        for (y, row) in rows.enumerate() {
            for (x, texel) in row[left..left + width].iter_mut().enumerate() {
                let position = vec2(from_middle(x, width), from_middle(y, height));
                *texel = shade(position).map(|part| (part * 255.0 + 0.5) as u8);
            }
        }
    }

    fn into_image(self) -> Image {
        let [width, height] = self.size;
        let bytes = self.texels.into_flattened().into();
        Image::new(Pixels::Rgba { width, height, bytes }, self.density)
    }
}

fn light(strength: f32) -> Texel {
    [1.0, 1.0, 1.0, strength]
}

/// 1 at no distance, and 0 from `reach` on.
fn fade(distance: f32, reach: f32) -> f32 {
    max(1.0 - distance.abs() / reach, 0.0)
}

fn cube(value: f32) -> f32 {
    value * value * value
}

fn beam(distance: f32, halo: f32) -> f32 {
    0.8 * min(1.3 * fade(distance, 0.95), 1.0) + 0.2 * fade(distance, halo) * fade(distance, halo)
}

fn dot(distance: f32) -> f32 {
    min(2.2 * fade(distance, 1.3 * DOT.radius), 1.0) * 0.7 + 0.5 * cube(fade(distance, 7.0))
}

fn star(at: Vec2) -> f32 {
    let ray = |along: f32, across: f32| cube(fade(along, STAR.radius)) * fade(across, 1.6);
    ray(at.x, at.y) + ray(at.y, at.x) + fade(at.length(), 3.5) + 0.4 * cube(fade(at.length(), 11.0))
}

/// Shades an opaque sphere with a bright rim, a highlight and a halo.
fn ball(at: Vec2, radius: f32, halo: f32, edge: f32) -> Texel {
    let distance = at.length();
    let inside = clamp((radius - distance) * edge + 0.5, 0.0, 1.0);
    let rim = min(1.4 * fade(max(radius - 0.4 - distance, 0.0), 1.1), 1.0);
    let grazing = cube(min(distance / radius, 1.0));
    let from_glint = (at + vec2(0.32, 0.38) * radius).length() / radius;
    let lit = 0.3 * fade(from_glint, 1.2) + cube(fade(from_glint, 0.5));
    // A small one is filled with light, or it would be only a ring.
    let fill = 0.05 + 5.0 / (radius * radius);
    let shade = max(rim, min(fill + 0.33 * grazing * grazing + lit, 1.0));
    let around = fade(max(distance - radius, 0.0), halo);
    // Phosphor is greenest where it is dim.
    let pale = shade * (0.45 + 0.55 * shade);
    [pale, shade, pale, inside + (1.0 - inside) * 0.36 * around * around]
}

fn segments(strokes: &str) -> Vec<[Vec2; 2]> {
    let point = |&[x, y]: &[u8; 2]| vec2(f32::from(x - b'0'), f32::from(y - b'0'));
    let points = strokes.split(' ').map(|stroke| stroke.as_bytes().as_chunks().0);
    points
        .flat_map(|points| points.windows(2))
        .map(|ends| [point(&ends[0]), point(&ends[1])])
        .collect()
}

fn traced(segments: &[[Vec2; 2]], at: Vec2, edge: f32) -> f32 {
    let squared = |&[from, to]: &[Vec2; 2]| {
        let along = to - from;
        let offset = at - from;
        let fraction = clamp(offset.dot(along) / max(along.length_squared(), 1.0), 0.0, 1.0);
        (offset - along * fraction).length_squared()
    };
    let distance = sqrt(segments.iter().map(squared).fold(9.0, min));
    max(clamp((0.52 - distance) * edge + 0.5, 0.0, 1.0), 0.24 * fade(distance, 1.6))
}

fn overlay(at: Vec2) -> Texel {
    let out = vec2(at.x / 8.0, at.y / 120.0).length_squared() / 2.0;
    let haze = 0.075 * cube(fade(out, 1.0));
    let gap = if (at.y + 120.0) as u32 % 2 == 1 { 0.17 } else { 0.0 };
    let alpha = haze + gap + 0.2 * out * out;
    let fraction = haze / alpha;
    [0.15 * fraction, fraction, 0.5 * fraction, alpha]
}
