//! One contact, for one substep.

use crate::{Body, Vec3, snapped};
use wobble_core::math::max;

/// What contacts need of a body, packed. The walls are one that nothing moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mover {
    pub velocity: Vec3,
    pub inverse_mass: f32,
    pub spin: Vec3,
    pub inverse_inertia: f32,
}

impl Mover {
    #[inline]
    pub fn of(body: &Body) -> Self {
        let Body { velocity, spin, inverse_mass, .. } = *body;
        Self { velocity, inverse_mass, spin, inverse_inertia: body.inverse_inertia() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub movers: [usize; 2],
    /// From the second to the first.
    pub normal: Vec3,
    /// The least speed at which they may part: negative while there is a gap to close.
    pub least_speed: f32,
    /// The mass that a push feels.
    pub mass: f32,
    /// The impulses on the first so far, across and along the surface.
    pub push: f32,
    pub rub: Vec3,
    /// From each centre to the one point where both feel the rub.
    pub arms: [f32; 2],
    /// The pair that keeps the impulses. Those of a blow would only mislead the next substep.
    pub heir: Option<u32>,
}

impl Contact {
    /// Applies the impulses that it starts from.
    #[inline]
    pub fn resume(&self, movers: &mut [Mover]) {
        if self.push > 0.0
            && let Ok([a, b]) = movers.get_disjoint_mut(self.movers)
        {
            let impulse = self.normal * self.push + self.rub;
            a.velocity += impulse * a.inverse_mass;
            b.velocity -= impulse * b.inverse_mass;
            self.twist(a, b, self.rub);
        }
    }

    /// Keeps the two apart, and gives the change of speed that this took.
    #[inline]
    pub fn push(&mut self, movers: &mut [Mover]) -> f32 {
        let Ok([a, b]) = movers.get_disjoint_mut(self.movers) else { return 0.0 };
        let lacking = snapped(self.least_speed - (a.velocity - b.velocity).dot(self.normal));
        let change = max(lacking * self.mass, -self.push);
        if change == 0.0 {
            return 0.0;
        }
        self.push += change;
        a.velocity += self.normal * (change * a.inverse_mass);
        b.velocity -= self.normal * (change * b.inverse_mass);
        lacking
    }

    /// Stops the surfaces sliding, as far as Coulomb's law allows.
    #[inline]
    pub fn rub(&mut self, movers: &mut [Mover], friction: f32) {
        if self.push == 0.0 && self.rub == Vec3::ZERO {
            return;
        }
        let Ok([a, b]) = movers.get_disjoint_mut(self.movers) else { return };
        let [arm_a, arm_b] = self.arms;
        let passing = a.velocity - b.velocity + self.normal.cross(a.spin * arm_a + b.spin * arm_b);
        let slip = passing - self.normal * passing.dot(self.normal);
        let give = a.inverse_mass
            + b.inverse_mass
            + a.inverse_inertia * arm_a * arm_a
            + b.inverse_inertia * arm_b * arm_b;
        // As a change of speed, so that it is snapped alike at any mass.
        let gripping = (self.rub * give - slip).snapped();
        let rub = gripping.capped(snapped(friction * self.push * give)) * (1.0 / give);
        let change = rub - core::mem::replace(&mut self.rub, rub);
        a.velocity += change * a.inverse_mass;
        b.velocity -= change * b.inverse_mass;
        self.twist(a, b, change);
    }

    #[inline]
    fn twist(&self, a: &mut Mover, b: &mut Mover, rub: Vec3) {
        let axis = rub.cross(self.normal);
        a.spin += axis * (self.arms[0] * a.inverse_inertia);
        b.spin += axis * (self.arms[1] * b.inverse_inertia);
    }
}
