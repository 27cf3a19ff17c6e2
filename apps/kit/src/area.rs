use wobble_contracts::frame::Rect;
use wobble_core::math::clamp;
use wobble_core::{Vec2, vec2};

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The top left corner.
    pub low: Vec2,
    /// The bottom right corner.
    pub high: Vec2,
}

impl Area {
    /// Creates an area from its top left corner and its size.
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { low: vec2(left, top), high: vec2(left + width, top + height) }
    }

    /// Width and height.
    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    /// Its centre.
    pub fn middle(&self) -> Vec2 {
        (self.low + self.high) * 0.5
    }

    /// Its corners, clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        [self.low, vec2(self.high.x, self.low.y), self.high, vec2(self.low.x, self.high.y)]
    }

    /// Whether `point` is in it or on its edge.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (self.low.x..=self.high.x).contains(&point.x)
            && (self.low.y..=self.high.y).contains(&point.y)
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        vec2(clamp(point.x, self.low.x, self.high.x), clamp(point.y, self.low.y, self.high.y))
    }

    /// This area with each side moved out by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: f32) -> Self {
        Self { low: self.low - vec2(margin, margin), high: self.high + vec2(margin, margin) }
    }

    /// The cells of a grid that fills it, row by row.
    pub fn cells(self, columns: usize, rows: usize) -> impl Iterator<Item = Self> {
        let width = self.size().x / columns as f32;
        let height = self.size().y / rows as f32;
        // `flat_map` would keep floats in a `None`, which the ARM11 may flag as subnormal.
        (0..columns * rows).map(move |index| {
            let left = self.low.x + (index % columns) as f32 * width;
            let top = self.low.y + (index / columns) as f32 * height;
            Self::new(left, top, width, height)
        })
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        let size = area.size();
        Self {
            x: area.low.x as u16,
            y: area.low.y as u16,
            width: size.x as u16,
            height: size.y as u16,
        }
    }
}
