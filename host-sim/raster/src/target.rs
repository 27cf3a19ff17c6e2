use crate::{Picture, rgba::Rgba};
use std::ops::Range;
use wobble_contracts::Surface;
use wobble_contracts::frame::{Blend, Color, Draw};

/// One screen's part of a picture, set up for one draw. Its coordinates are the picture's pixels,
/// from that screen's corner.
pub struct Target<'a> {
    picture: &'a mut Picture,
    corner: [usize; 2],
    /// How much of the screen is inside the picture.
    size: [i64; 2],
    scale: f32,
    /// The columns and rows that the draw may touch.
    clip: [Range<i64>; 2],
    blend: Blend,
    /// How far the eye moves the draw, in the console's pixels.
    parallax: f32,
}

impl<'a> Target<'a> {
    pub fn new(picture: &'a mut Picture, face: [usize; 2], surface: Surface, scale: f32) -> Self {
        let corner = [0, 1].map(|axis| face[axis] + scaled(surface.screen_origin()[axis], scale));
        let room = |axis: usize| picture.size()[axis].saturating_sub(corner[axis]);
        let size =
            [0, 1].map(|axis| scaled(surface.screen_size()[axis], scale).min(room(axis)) as i64);
        let clip = size.map(|side| 0..side);
        Self { picture, corner, size, scale, clip, blend: Blend::Normal, parallax: 0.0 }
    }

    pub fn clear(&mut self, background: Color) {
        let pixel = Rgba::premultiplied(Color { a: u8::MAX, ..background }).to_pixel();
        for y in 0..self.size[1] {
            self.span(y, 0..self.size[0]).fill(pixel);
        }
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
        self.parallax = draw.depth * eye;
    }

    /// Where a point of the screen is.
    pub fn point(&self, [x, y]: [f32; 2]) -> [f64; 2] {
        self.step([x + self.parallax, y])
    }

    /// How long a step on the screen is.
    pub fn step(&self, step: [f32; 2]) -> [f64; 2] {
        step.map(|length| f64::from(length) * f64::from(self.scale))
    }

    /// The columns and rows that a shape with these corners may touch.
    pub fn bounds(&self, corners: &[[f64; 2]]) -> [Range<i64>; 2] {
        [0, 1].map(|axis| {
            let along = corners.iter().map(|corner| corner[axis] as i64);
            let (low, high) = (along.clone().min().unwrap_or(0), along.max().unwrap_or(0));
            low.max(self.clip[axis].start)..high.saturating_add(1).min(self.clip[axis].end)
        })
    }

    /// Mixes colours from `next` into a span of row `y`, from the left.
    #[inline]
    pub fn blend_span(&mut self, y: i64, columns: Range<i64>, mut next: impl FnMut() -> Rgba) {
        let additive = self.blend == Blend::Additive;
        for pixel in self.span(y, columns) {
            match next() {
                Rgba::CLEAR => {}
                color if additive => *pixel = color.plus(*pixel),
                color if color.alpha() == u8::MAX => *pixel = color.to_pixel(),
                color => *pixel = color.over(*pixel),
            }
        }
    }

    fn span(&mut self, y: i64, columns: Range<i64>) -> &mut [u32] {
        if columns.is_empty() {
            return &mut [];
        }
        let row = &mut self.picture.row_mut(self.corner[1] + y as usize)[self.corner[0]..];
        &mut row[columns.start as usize..columns.end as usize]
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
