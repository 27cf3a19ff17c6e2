use wobble_contracts::frame::Affine;
use wobble_core::math::{radians, sin_cos};
use wobble_core::{Body, Pose, Vec2};

/// A translation to `point`.
#[inline]
pub fn at(point: impl Into<[f32; 2]>) -> Affine {
    Affine::rect(point.into(), [1.0; 2])
}

/// Truncates a length to whole pixels. The console shows text sharply only on whole pixels.
#[inline]
pub fn whole_pixels(length: f32) -> f32 {
    length as i32 as f32
}

/// The transform for drawing a body that has no view.
pub fn body_transform(body: &Body) -> Affine {
    pose_transform(&body.pose(), Vec2::ZERO, 1.0)
}

/// The transform that `pose` gives a view with this centre and height.
pub(crate) fn pose_transform(pose: &Pose, middle: Vec2, height: f32) -> Affine {
    let pivot = pose.origin_y * height;
    let mut transform = at(middle + pose.translation).moved([0.0, pivot]).turned(pose.rotation);
    if pose.skew_x != 0.0 {
        let (sin, cos) = sin_cos(radians(pose.skew_x));
        transform = transform * Affine { y_axis: [sin / cos, 1.0], ..Affine::IDENTITY };
    }
    transform.stretched(pose.scale.into()).moved([0.0, -pivot])
}

/// Builder methods for transforms. Each applies in the local axes of the transform so far.
pub trait AffineExt: Sized {
    /// Moved by `offset`.
    #[must_use]
    fn moved(self, offset: [f32; 2]) -> Self;

    /// Scaled along each axis.
    #[must_use]
    fn stretched(self, factors: [f32; 2]) -> Self;

    /// Rotated clockwise.
    #[must_use]
    fn turned(self, degrees: f32) -> Self;

    /// Scaled evenly.
    #[must_use]
    fn scaled(self, factor: f32) -> Self {
        self.stretched([factor; 2])
    }
}

impl AffineExt for Affine {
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
        let (sin, cos) = sin_cos(radians(degrees));
        self * Self { x_axis: [cos, sin], y_axis: [-sin, cos], origin: [0.0; 2] }
    }
}
