use crate::{Picture, quad::Quad};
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
    /// Both screens, where the top one's corner is at `face`.
    pub fn pair(picture: &'a mut Picture, face: [usize; 2], scale: f32) -> [Self; 2] {
        let (mut picture_rows, mut next_row) = (picture.rows_mut(), 0);
        Surface::ALL.map(|surface| {
            let [left, top] =
                [0, 1].map(|axis| face[axis] + scaled(surface.screen_origin()[axis], scale));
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
        let pixel = Quad::of(Color { a: u8::MAX, ..background }).over_one(0);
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
        (self.depth, self.eye) = (draw.depth, eye);
    }

    /// Where a point of the screen is.
    pub fn point(&self, point: [f32; 2]) -> [f64; 2] {
        self.step(point, self.depth)
    }

    /// How long a step on the screen is, if it comes `rise` nearer.
    pub fn step(&self, [x, y]: [f32; 2], rise: f32) -> [f64; 2] {
        [x + rise * self.eye, y].map(|length| f64::from(length) * f64::from(self.scale))
    }

    /// The columns and rows that a shape with these corners may touch.
    pub fn bounds(&self, corners: &[[f64; 2]]) -> [Range<i64>; 2] {
        [0, 1].map(|axis| {
            let along = corners.iter().map(|corner| corner[axis] as i64);
            let (low, high) = (along.clone().min().unwrap_or(0), along.max().unwrap_or(0));
            low.max(self.clip[axis].start)..high.saturating_add(1).min(self.clip[axis].end)
        })
    }

    /// The tint that gives `color`, mixed as the draw asks.
    pub fn ink(&self, color: Color) -> Quad {
        if self.blend == Blend::Additive { Quad::of(color).as_light() } else { Quad::of(color) }
    }

    /// Draws over a span of row `y`, from the left. `next` gives four pixels' colours, or `None`
    /// if they are clear; at the end, some of the four may be past the span.
    #[inline(always)]
    pub fn cover(&mut self, y: i64, columns: Range<i64>, mut next: impl FnMut() -> Option<Quad>) {
        let (quads, rest) = self.span(y, columns).as_chunks_mut();
        let mut last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        for part in [quads, &mut std::slice::from_mut(&mut last)[..rest.len().min(1)]] {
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

/// A value that changes evenly along a row, four pixels at a time. It wraps.
pub struct Steps {
    values: u32x4,
    stride: u32x4,
}

impl Steps {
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
