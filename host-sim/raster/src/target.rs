use crate::{color4::Color4, picture::Picture};
use std::ops::Range;
use wide::u32x4;
use wobble_contracts::Surface;
use wobble_contracts::frame::{Blend, Color, Draw};

/// One screen's part of a picture, set up for one draw. Its coordinates are the picture's pixels,
/// from that screen's corner.
pub struct Target<'a> {
    /// As much of the screen as is inside the picture.
    rows: Vec<&'a mut [u32]>,
    size: [i64; 2],
    scale: f32,
    /// The columns and rows that the draw may touch.
    clip: [Range<i64>; 2],
    blend: Blend,
    depth: f32,
    /// How far the eye moves what is at a depth of 1, in the console's pixels.
    eye: f32,
}

impl<'a> Target<'a> {
    /// Both screens, where the top one's corner is at `corner`.
    pub fn both_screens(picture: &'a mut Picture, corner: [usize; 2], scale: f32) -> [Self; 2] {
        let mut picture_rows = picture.rows_mut();
        let mut next_row = 0;
        Surface::ALL.map(|surface| {
            let [left, top] =
                [0, 1].map(|axis| corner[axis] + scaled(surface.screen_origin()[axis], scale));
            let [width, height] = surface.screen_size().map(|side| scaled(side, scale));
            let crop = |row: &'a mut [u32]| {
                let columns = left.min(row.len())..row.len().min(left + width);
                &mut row[columns]
            };
            let rows: Vec<_> = picture_rows
                .by_ref()
                .skip(top.saturating_sub(next_row))
                .take(height)
                .map(crop)
                .collect();
            next_row = top + height;
            Self::new(rows, scale)
        })
    }

    pub fn new(rows: Vec<&'a mut [u32]>, scale: f32) -> Self {
        let size = [rows.first().map_or(0, |row| row.len()), rows.len()].map(|side| side as i64);
        let clip = size.map(|side| 0..side);
        Self { rows, size, scale, clip, blend: Blend::Normal, depth: 0.0, eye: 0.0 }
    }

    pub fn clear(&mut self, background: Color) {
        let pixel = Color4::of(Color { a: u8::MAX, ..background }).over_one(0);
        self.rows.iter_mut().for_each(|row| row.fill(pixel));
    }

    pub fn prepare(&mut self, draw: &Draw, eye: f32) {
        let edge = |at: u16| scaled(at, self.scale) as i64;
        let within = |start: u16, length, side: i64| {
            edge(start)..side.min(edge(start.saturating_add(length)))
        };
        self.clip = match draw.clip {
            Some(clip) => [
                within(clip.x, clip.width, self.size[0]),
                within(clip.y, clip.height, self.size[1]),
            ],
            None => self.size.map(|side| 0..side),
        };
        self.blend = draw.blend;
        self.depth = draw.depth;
        self.eye = eye;
    }

    /// Transforms a point from the screen's pixels to the target's.
    pub fn point(&self, point: [f32; 2]) -> [f64; 2] {
        self.vector(point, self.depth)
    }

    /// Transforms a vector likewise. `depth_change` is the change in stereo depth along it.
    pub fn vector(&self, [x, y]: [f32; 2], depth_change: f32) -> [f64; 2] {
        [x + depth_change * self.eye, y].map(|length| f64::from(length) * f64::from(self.scale))
    }

    /// The columns and rows that a shape with these corners may touch.
    pub fn bounds(&self, corners: &[[f64; 2]]) -> [Range<i64>; 2] {
        [0, 1].map(|axis| {
            let along = corners.iter().map(|corner| corner[axis] as i64);
            let low = along.clone().min().unwrap_or(0);
            let high = along.max().unwrap_or(0);
            low.max(self.clip[axis].start)..high.saturating_add(1).min(self.clip[axis].end)
        })
    }

    /// `color`, premultiplied for the draw's blend mode.
    pub fn source_color(&self, color: Color) -> Color4 {
        if self.blend == Blend::Additive {
            Color4::of(color).as_additive()
        } else {
            Color4::of(color)
        }
    }

    /// Draws over a span of row `y`, from the left. `next` gives four pixels' colours, or `None`
    /// if they are clear; at the end, some of the four may be past the span.
    #[inline(always)]
    pub fn blend_span(
        &mut self,
        y: i64,
        columns: Range<i64>,
        mut next: impl FnMut() -> Option<Color4>,
    ) {
        let (groups, rest) = self.span(y, columns).as_chunks_mut();
        let mut last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        for part in [groups, &mut std::slice::from_mut(&mut last)[..rest.len().min(1)]] {
            for pixels in part {
                if let Some(color) = next() {
                    *pixels = color.over(*pixels);
                }
            }
        }
        rest.iter_mut().zip(last).for_each(|(pixel, covered)| *pixel = covered);
    }

    fn span(&mut self, y: i64, columns: Range<i64>) -> &mut [u32] {
        if columns.is_empty() {
            return &mut [];
        }
        &mut self.rows[y as usize][columns.start as usize..columns.end as usize]
    }
}

/// The part of `columns` where `at_zero + slope × column` is not negative.
pub fn where_not_negative(columns: Range<i64>, at_zero: i64, slope: i64) -> Range<i64> {
    match slope {
        1.. => columns.start.max(-at_zero.div_euclid(slope))..columns.end,
        ..0 => columns.start..columns.end.min(at_zero.div_euclid(-slope) + 1),
        0 if at_zero >= 0 => columns,
        0 => 0..0,
    }
}

/// A length in the console's pixels, to the nearest of the picture's.
pub fn scaled(length: u16, scale: f32) -> usize {
    (f32::from(length) * scale).round() as usize
}

/// Interpolates a value linearly along a row, four pixels at a time, with wrapping arithmetic.
pub struct Interpolator {
    values: u32x4,
    stride: u32x4,
}

impl Interpolator {
    #[inline(always)]
    pub fn new(start: i64, step: i64) -> Self {
        let at = |pixel: i64| start.wrapping_add(step.wrapping_mul(pixel)) as u32;
        Self {
            values: u32x4::new([at(0), at(1), at(2), at(3)]),
            stride: u32x4::splat((step << 2) as u32),
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> u32x4 {
        let values = self.values;
        self.values += self.stride;
        values
    }
}
