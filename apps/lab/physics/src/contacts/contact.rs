//! One contact, for one substep.

use crate::{Body, Vec3, snapped};
use wobble_core::math::max;

/// The part of a body that the contact solver needs. All walls share one static solver body.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolverBody {
    pub velocity: Vec3,
    pub inverse_mass: f32,
    pub spin: Vec3,
    pub inverse_inertia: f32,
}

impl SolverBody {
    #[inline]
    pub fn of(body: &Body) -> Self {
        let Body { velocity, spin, inverse_mass, .. } = *body;
        Self { velocity, inverse_mass, spin, inverse_inertia: body.inverse_inertia() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The indexes of the two solver bodies.
    pub solver_bodies: [usize; 2],
    /// The normal, which points from the second body to the first.
    pub normal: Vec3,
    /// The minimum separating speed. It is negative for a speculative contact, which has a gap to
    /// close.
    pub min_speed: f32,
    /// The effective mass along the normal.
    pub normal_mass: f32,
    /// The accumulated impulses on the first body, along the normal and along the surface.
    pub normal_impulse: f32,
    pub friction_impulse: Vec3,
    /// The distance from each centre to the shared point where friction acts.
    pub arms: [f32; 2],
    /// The pair that stores the impulses for warm starting. An impact has none, because its
    /// impulses would be a poor guess for the next substep.
    pub cached_pair: Option<u32>,
}

impl Contact {
    /// Applies the impulses from the last substep.
    #[inline]
    pub fn warm_start(&self, solver_bodies: &mut [SolverBody]) {
        if self.normal_impulse > 0.0
            && let Ok([a, b]) = solver_bodies.get_disjoint_mut(self.solver_bodies)
        {
            let impulse = self.normal * self.normal_impulse + self.friction_impulse;
            a.velocity += impulse * a.inverse_mass;
            b.velocity -= impulse * b.inverse_mass;
            self.apply_torque(a, b, self.friction_impulse);
        }
    }

    /// Solves the non-penetration constraint. Returns the velocity error that it corrected.
    #[inline]
    pub fn solve_normal(&mut self, solver_bodies: &mut [SolverBody]) -> f32 {
        let Ok([a, b]) = solver_bodies.get_disjoint_mut(self.solver_bodies) else { return 0.0 };
        let error = snapped(self.min_speed - (a.velocity - b.velocity).dot(self.normal));
        let change = max(error * self.normal_mass, -self.normal_impulse);
        if change == 0.0 {
            return 0.0;
        }
        self.normal_impulse += change;
        a.velocity += self.normal * (change * a.inverse_mass);
        b.velocity -= self.normal * (change * b.inverse_mass);
        error
    }

    /// Solves friction, limited by Coulomb's law.
    #[inline]
    pub fn solve_friction(&mut self, solver_bodies: &mut [SolverBody], friction: f32) {
        if self.normal_impulse == 0.0 && self.friction_impulse == Vec3::ZERO {
            return;
        }
        let Ok([a, b]) = solver_bodies.get_disjoint_mut(self.solver_bodies) else { return };
        let [arm_a, arm_b] = self.arms;
        let relative_velocity =
            a.velocity - b.velocity + self.normal.cross(a.spin * arm_a + b.spin * arm_b);
        let slip = relative_velocity - self.normal * relative_velocity.dot(self.normal);
        let inverse_mass = a.inverse_mass
            + b.inverse_mass
            + a.inverse_inertia * arm_a * arm_a
            + b.inverse_inertia * arm_b * arm_b;
        // Work in velocities rather than impulses, so that rounding is the same at any mass.
        let sticking = (self.friction_impulse * inverse_mass - slip).snapped();
        let friction_impulse = sticking
            .capped(snapped(friction * self.normal_impulse * inverse_mass))
            * (1.0 / inverse_mass);
        let change =
            friction_impulse - core::mem::replace(&mut self.friction_impulse, friction_impulse);
        a.velocity += change * a.inverse_mass;
        b.velocity -= change * b.inverse_mass;
        self.apply_torque(a, b, change);
    }

    #[inline]
    fn apply_torque(&self, a: &mut SolverBody, b: &mut SolverBody, friction_impulse: Vec3) {
        let axis = friction_impulse.cross(self.normal);
        a.spin += axis * (self.arms[0] * a.inverse_inertia);
        b.spin += axis * (self.arms[1] * b.inverse_inertia);
    }
}
