use crate::Vec3;
use core::num::NonZeroU8;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::math::clamp;

/// A solid sphere's moment of inertia, over its mass and the square of its radius.
const SPHERE_INERTIA: f32 = 0.4;
/// Spheres have one density, at which this radius has a mass of 1.
const UNIT_RADIUS: f32 = 10.0;
/// Masses are clamped to this range, so that sums of their products stay normal floats.
const MASSES: [f32; 2] = [1e-3, 1e6];

/// A solid sphere. With a radius of 0 it is a point mass, which never collides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The position of its centre.
    pub position: Vec3,
    /// The velocity of its centre.
    pub velocity: Vec3,
    /// The angular velocity, in radians a second.
    pub spin: Vec3,
    /// The orientation, as two perpendicular unit vectors that rotate with the body.
    pub axes: [Vec3; 2],
    /// The radius, which is 0 for a point mass.
    pub radius: f32,
    /// The collision group. Bodies in the same group pass through each other.
    pub group: Option<NonZeroU8>,
    pub(crate) mass: f32,
    /// It is 0 for a fixed body.
    pub(crate) inverse_mass: f32,
    /// The gravitational acceleration at the current position.
    pub(crate) acceleration: Vec3,
}

impl StateHash for Body {
    fn hash_state(&self, hasher: &mut StateHasher) {
        // The acceleration is recomputed from the positions.
        let Self {
            position,
            velocity,
            spin,
            axes,
            radius,
            group,
            mass,
            inverse_mass,
            acceleration: _,
        } = self;
        hasher.add(position).add(velocity).add(spin).add(axes).add(radius);
        hasher.add(&group.map_or(0, NonZeroU8::get)).add(mass).add(inverse_mass);
    }
}

impl Body {
    /// The limit on a body's linear speed and on its angular speed.
    pub const MAX_SPEED: f32 = 4000.0;

    /// A point mass at rest.
    pub fn point(position: Vec3, mass: f32) -> Self {
        Self::sphere(position, 0.0).with_mass(mass)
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
            group: None,
            mass: 1.0,
            inverse_mass: 1.0,
            acceleration: zero,
        };
        body.with_mass(size * size * size)
    }

    /// This body with another mass, and free to move.
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        let mass = clamp(mass, MASSES[0], MASSES[1]);
        Self { mass, inverse_mass: 1.0 / mass, ..self }
    }

    /// This body at `velocity`.
    #[must_use]
    pub fn with_velocity(self, velocity: Vec3) -> Self {
        Self { velocity: velocity.snapped(), ..self }
    }

    /// This body with `spin`.
    #[must_use]
    pub fn with_spin(self, spin: Vec3) -> Self {
        Self { spin: spin.snapped(), ..self }
    }

    /// This body in `group`.
    #[must_use]
    pub fn in_group(self, group: NonZeroU8) -> Self {
        Self { group: Some(group), ..self }
    }

    /// This body, made static.
    #[must_use]
    pub fn fixed(self) -> Self {
        Self { inverse_mass: 0.0, ..self }
    }

    /// Its mass.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// Whether it is static.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.inverse_mass == 0.0
    }

    pub(crate) fn inertia(&self) -> f32 {
        SPHERE_INERTIA * self.mass * self.radius * self.radius
    }

    #[inline]
    pub(crate) fn inverse_inertia(&self) -> f32 {
        if self.radius > 0.0 {
            self.inverse_mass / (SPHERE_INERTIA * self.radius * self.radius)
        } else {
            0.0
        }
    }

    /// Integrates the orientation with the Cayley transform, which needs no trigonometry.
    pub(crate) fn integrate_rotation(&mut self, seconds: f32) {
        if self.spin == Vec3::ZERO {
            return;
        }
        let half = (self.spin * (seconds / 2.0)).snapped();
        // These are the first two terms of the tangent's series.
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
