use crate::Vec3;
use wobble_contracts::hash_fields;
use wobble_core::math::clamp;

/// A solid sphere's moment of inertia, over its mass and the square of its radius.
const SOLID: f32 = 0.4;
/// Spheres have one density, at which this radius has a mass of 1.
const UNIT_RADIUS: f32 = 10.0;
/// Masses are held to this range, so that sums of their products stay normal floats.
const MASSES: [f32; 2] = [1e-3, 1e6];

/// A solid sphere, or with no radius a point mass, which touches nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Of its centre.
    pub position: Vec3,
    /// Of its centre.
    pub velocity: Vec3,
    /// Along its axis, in radians a second.
    pub spin: Vec3,
    /// Two square directions that turn with it.
    pub axes: [Vec3; 2],
    /// 0 for a point mass.
    pub radius: f32,
    /// Bodies of one group pass through each other, unless it is 0.
    pub group: u8,
    pub(crate) mass: f32,
    /// 0 if it is fixed.
    pub(crate) inverse_mass: f32,
    /// Its acceleration by gravity, where it is now.
    pub(crate) pull: Vec3,
}
hash_fields!(Body { position, velocity, spin, axes, radius, group, mass, inverse_mass } skip { pull });

impl Body {
    /// The most that a body may move and turn in a second.
    pub const TOP_SPEED: f32 = 4000.0;

    /// A point mass at rest.
    pub fn point(position: Vec3, mass: f32) -> Self {
        Self::sphere(position, 0.0).weighing(mass)
    }

    /// A sphere at rest, whose mass goes with its volume.
    pub fn sphere(position: Vec3, radius: f32) -> Self {
        let size = radius / UNIT_RADIUS;
        let zero = Vec3::ZERO;
        let body = Self {
            position: position.snapped(),
            velocity: zero,
            spin: zero,
            axes: [Vec3::Y, Vec3::X],
            radius,
            group: 0,
            mass: 1.0,
            inverse_mass: 1.0,
            pull: zero,
        };
        body.weighing(size * size * size)
    }

    /// This body with another mass, and free to move.
    #[must_use]
    pub fn weighing(self, mass: f32) -> Self {
        let mass = clamp(mass, MASSES[0], MASSES[1]);
        Self { mass, inverse_mass: 1.0 / mass, ..self }
    }

    /// This body at `velocity`.
    #[must_use]
    pub fn moving(self, velocity: Vec3) -> Self {
        Self { velocity: velocity.snapped(), ..self }
    }

    /// This body with `spin`.
    #[must_use]
    pub fn spinning(self, spin: Vec3) -> Self {
        Self { spin: spin.snapped(), ..self }
    }

    /// This body in `group`.
    #[must_use]
    pub fn in_group(self, group: u8) -> Self {
        Self { group, ..self }
    }

    /// This body, which nothing can move.
    #[must_use]
    pub fn fixed(self) -> Self {
        Self { inverse_mass: 0.0, ..self }
    }

    /// Its mass.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// Whether nothing can move it.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.inverse_mass == 0.0
    }

    pub(crate) fn inertia(&self) -> f32 {
        SOLID * self.mass * self.radius * self.radius
    }

    #[inline]
    pub(crate) fn inverse_inertia(&self) -> f32 {
        if self.radius > 0.0 {
            self.inverse_mass / (SOLID * self.radius * self.radius)
        } else {
            0.0
        }
    }

    /// Turns its axes by Cayley's formula, which needs no sine.
    pub(crate) fn turn(&mut self, seconds: f32) {
        if self.spin == Vec3::ZERO {
            return;
        }
        let half = (self.spin * (seconds / 2.0)).snapped();
        // The first two terms of the tangent.
        let half = half * (1.0 + half.length_squared() / 3.0);
        let scale = 2.0 / (1.0 + half.length_squared());
        let turned = |axis: Vec3| {
            let across = half.cross(axis);
            (axis + (across + half.cross(across)) * scale).snapped()
        };
        let first = turned(self.axes[0]).unit();
        let second = turned(self.axes[1]);
        self.axes = [first, (second - first * first.dot(second)).snapped().unit()];
    }
}
