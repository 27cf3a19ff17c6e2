use super::{Vec2, vec2};
use crate::snapshot::state;

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

state!(fixed Bounds { low, high });

impl Bounds {
    /// Contains nothing and overlaps nothing.
    pub const EMPTY: Self =
        Self { low: vec2(f32::MAX, f32::MAX), high: vec2(-f32::MAX, -f32::MAX) };

    /// The origin alone. Its bits are all zero, so it can fill unused table entries.
    #[cfg(feature = "solid")]
    pub const POINT: Self = Self { low: Vec2::ZERO, high: Vec2::ZERO };

    #[inline]
    pub fn centre(&self) -> Vec2 {
        (self.low + self.high) * 0.5
    }

    #[inline]
    pub fn half_size(&self) -> Vec2 {
        (self.high - self.low) * 0.5
    }

    #[inline]
    pub fn centred(centre: Vec2, half: Vec2) -> Self {
        Self { low: centre - half, high: centre + half }
    }

    /// The square around a circle.
    #[inline]
    pub fn square(centre: Vec2, radius: f32) -> Self {
        Self::centred(centre, vec2(radius, radius))
    }

    #[inline]
    pub fn between(a: Vec2, b: Vec2) -> Self {
        let in_order = |a: f32, b: f32| if a < b { (a, b) } else { (b, a) };
        let (left, right) = in_order(a.x, b.x);
        let (top, bottom) = in_order(a.y, b.y);
        Self { low: vec2(left, top), high: vec2(right, bottom) }
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { low: self.low - vec2(margin, margin), high: self.high + vec2(margin, margin) }
    }

    #[cfg(feature = "solid")]
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { low: self.low + offset, high: self.high + offset }
    }

    /// The bounds of the area that it covers as it moves by `travel`.
    #[cfg(feature = "solid")]
    #[inline]
    pub fn swept(self, travel: Vec2) -> Self {
        let Self { low, high } = Self::between(Vec2::ZERO, travel);
        Self { low: self.low + low, high: self.high + high }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            low: Self::between(self.low, other.low).low,
            high: Self::between(self.high, other.high).high,
        }
    }

    /// Boxes that only share an edge also overlap.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.overlaps(&Self { low: point, high: point })
    }
}
