use super::{Vec2, sin_cos, vec2};

/// An angle as its sine and cosine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation {
    pub sin: f32,
    pub cos: f32,
}

impl Rotation {
    pub const IDENTITY: Self = Self { sin: 0.0, cos: 1.0 };

    #[inline]
    pub fn new(radians: f32) -> Self {
        let (sin, cos) = sin_cos(radians);
        Self { sin, cos }
    }

    /// Rotates a vector from the local frame to the world frame.
    #[inline]
    pub fn apply(self, Vec2 { x, y }: Vec2) -> Vec2 {
        vec2(self.cos * x - self.sin * y, self.sin * x + self.cos * y)
    }

    /// Rotates a vector from the world frame to the local frame.
    #[inline]
    pub fn apply_inverse(self, Vec2 { x, y }: Vec2) -> Vec2 {
        vec2(self.cos * x + self.sin * y, self.cos * y - self.sin * x)
    }
}
