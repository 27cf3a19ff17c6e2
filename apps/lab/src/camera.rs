//! An orbiting orthographic camera. Depth is shown by stereo alone.

use wobble_contracts::hash_fields;
use wobble_core::math::{clamp, limit, radians, sanitize, sin_cos};
use wobble_core::{Vec2, vec2};
use wobble_lab_physics::{Vec3, vec3};

/// The distance in front of the target at which stereo depth reaches its limit, in px.
const STEREO_RANGE: f32 = 150.0;
/// The target's stereo depth. It is slightly behind the screen, so that the screen's edges cut off
/// little.
const TARGET_DEPTH: f32 = -0.2;

/// A point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The angle about the vertical axis, in degrees. It is never wrapped, so it counts whole
    /// turns.
    pub yaw: f32,
    /// The angle above the horizon, in degrees.
    pub pitch: f32,
    /// Pixels of the screen for each px of the scene.
    pub zoom: f32,
    /// The point at the centre of the picture.
    pub target: Vec3,
}
hash_fields!(Camera { yaw, pitch, zoom, target });

impl Camera {
    /// The isometric view.
    pub const ISOMETRIC: Self = Self::new(45.0, 35.264, 1.0);

    pub(crate) const YAWS: [f32; 2] = [-36_000.0, 36_000.0];
    pub(crate) const PITCHES: [f32; 2] = [-90.0, 90.0];
    pub(crate) const ZOOMS: [f32; 2] = [0.2, 6.0];
    pub(crate) const TARGETS: [f32; 2] = [-10_000.0, 10_000.0];

    pub(crate) const fn new(yaw: f32, pitch: f32, zoom: f32) -> Self {
        Self { yaw, pitch, zoom, target: Vec3::ZERO }
    }

    pub(crate) const fn zoomed(self, zoom: f32) -> Self {
        Self { zoom: self.zoom * zoom, ..self }
    }

    pub(crate) const fn raised(self, height: f32) -> Self {
        Self { target: vec3(0.0, height, 0.0), ..self }
    }

    /// Whether both show the same picture, though they may be whole turns apart.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        let differences = [
            libm::remainderf(self.yaw - other.yaw, 360.0),
            self.pitch - other.pitch,
            100.0 * (self.zoom - other.zoom),
            (self.target - other.target).snapped().length(),
        ];
        differences.iter().all(|difference| difference.abs() < 0.01)
    }

    /// This camera, rotated by the given degrees and clamped to its limits.
    pub(crate) fn turned(self, yaw: f32, pitch: f32) -> Self {
        let held = |value, [least, most]: [f32; 2]| clamp(sanitize(value), least, most);
        Self {
            yaw: held(self.yaw + yaw, Self::YAWS),
            pitch: held(self.pitch + pitch, Self::PITCHES),
            zoom: held(self.zoom, Self::ZOOMS),
            target: <[f32; 3]>::from(self.target).map(|part| held(part, Self::TARGETS)).into(),
        }
    }
}

/// A camera's projection from the scene to the screen.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The rows of the projection matrix: screen x, screen y and stereo depth.
    rows: [Vec3; 3],
    pub target: Vec3,
    middle: Vec2,
    pub zoom: f32,
}

impl Projection {
    pub fn new(camera: &Camera, middle: Vec2) -> Self {
        let (sin_yaw, cos_yaw) = sin_cos(radians(camera.yaw % 360.0));
        let (sin_pitch, cos_pitch) = sin_cos(radians(camera.pitch));
        let right = vec3(cos_yaw, 0.0, -sin_yaw).snapped();
        let near = vec3(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch).snapped();
        let down = right.cross(near).snapped();
        let rows = [right * camera.zoom, down * camera.zoom, near * (1.0 / STEREO_RANGE)];
        Self { rows, target: camera.target, middle, zoom: camera.zoom }
    }

    /// Where `point` is in the picture, with its stereo depth as z.
    #[inline]
    pub fn project(&self, point: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = self.project_vector(point - self.target);
        vec3(x + self.middle.x, y + self.middle.y, limit(z + TARGET_DEPTH, 1.0))
    }

    #[inline]
    pub fn project_vector(&self, step: Vec3) -> Vec3 {
        vec3(self.rows[0].dot(step), self.rows[1].dot(step), self.rows[2].dot(step))
    }

    /// The view direction.
    pub fn forward(&self) -> Vec3 {
        -self.rows[2] * STEREO_RANGE
    }

    /// The point under `pixel` that has the same depth as `beside`.
    pub fn unproject(&self, pixel: Vec2, beside: Vec3) -> Vec3 {
        let seen = self.project(beside);
        let step = (pixel - vec2(seen.x, seen.y)) * (1.0 / (self.zoom * self.zoom));
        (beside + self.rows[0] * step.x + self.rows[1] * step.y).snapped()
    }

    /// The shortest vector to `point` from the line of sight through `pixel`.
    pub fn offset_from(&self, pixel: Vec2, point: Vec3) -> Vec3 {
        (point - self.unproject(pixel, point)).snapped()
    }
}
