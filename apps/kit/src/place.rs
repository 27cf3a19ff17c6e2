use wobble_contracts::frame::Affine;

/// The upright, unscaled place at `point`.
pub const fn at(point: [f32; 2]) -> Affine {
    Affine::rect(point, [1.0; 2])
}

/// Steps from a place to one inside it, each in the axes that the last one left.
pub trait Place: Sized {
    /// Moved by `offset`.
    #[must_use]
    fn moved(self, offset: [f32; 2]) -> Self;

    /// Scaled along each axis.
    #[must_use]
    fn stretched(self, factors: [f32; 2]) -> Self;

    /// Turned clockwise.
    #[must_use]
    fn turned(self, degrees: f32) -> Self;

    /// Scaled evenly.
    #[must_use]
    fn scaled(self, factor: f32) -> Self {
        self.stretched([factor; 2])
    }
}

impl Place for Affine {
    #[inline]
    fn moved(self, offset: [f32; 2]) -> Self {
        Self { origin: self.apply(offset), ..self }
    }

    #[inline]
    fn stretched(self, [across, down]: [f32; 2]) -> Self {
        let x_axis = self.x_axis.map(|part| part * across);
        Self { x_axis, y_axis: self.y_axis.map(|part| part * down), ..self }
    }

    fn turned(self, degrees: f32) -> Self {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        self * Self { x_axis: [cos, sin], y_axis: [-sin, cos], origin: [0.0; 2] }
    }
}
