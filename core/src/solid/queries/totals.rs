//! Sums over a world's drops, and over its bodies that can be moved and are not parked.

use crate::math::Vec2;
use crate::{Body, JointKind, Physics, Result, WorldId};

/// A world's energy, in mass × px²/s².
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Energy {
    /// Of moving and spinning.
    pub kinetic: f32,
    /// Of being higher than the world's origin, as gravity has it. Below the origin it is negative.
    pub height: f32,
    /// Of springs and suspensions that are not at their length.
    pub spring: f32,
}

impl Energy {
    /// The sum of all three.
    pub fn total(&self) -> f32 {
        self.kinetic + self.height + self.spring
    }
}

/// A world's momentum.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Momentum {
    /// In mass × px/s.
    pub linear: Vec2,
    /// Clockwise about the world's origin, in mass × px²/s.
    pub angular: f32,
}

/// Sums are held to this, so that a total is finite.
const MOST: f64 = 1e37;

/// Sums are taken in `f64`, where no product of the engine's numbers overflows or underflows.
fn narrowed(sum: f64) -> f32 {
    if sum.abs() < 1e-20 { 0.0 } else { sum.clamp(-MOST, MOST) as f32 }
}

fn product(numbers: &[f32]) -> f64 {
    numbers.iter().map(|&number| f64::from(number)).product()
}

impl Body {
    fn inertia(&self) -> f32 {
        if self.mass.inverse_inertia > 0.0 { 1.0 / self.mass.inverse_inertia } else { 0.0 }
    }
}

impl Physics {
    fn moving_masses(&self, world: WorldId) -> impl Iterator<Item = &Body> {
        self.bodies(world)
            .map(|(_, body)| body)
            .filter(|it| it.mass.is_movable() && !it.is_parked())
    }

    /// The mass, the position and the velocity of each drop.
    #[cfg(feature = "soft")]
    fn drop_masses(&self, world: WorldId) -> impl Iterator<Item = (f32, Vec2, Vec2)> {
        let mass = self.water(world).map_or(0.0, crate::Water::drop_mass);
        self.drops(world).iter().map(move |drop| (mass, drop.position, drop.velocity))
    }

    /// The energy of a world's bodies, drops and spring joints. Anchors, jelly and what is stored
    /// inside a soft body or in the water's pressure are not counted.
    pub fn energy(&self, id: WorldId) -> Result<Energy> {
        let world = self.world(id)?;
        // A velocity is that of the middle of the last microstep, so positions are taken from then
        // too.
        let lag = world.solid.microstep / 2.0;
        let [mut kinetic, mut height, mut spring] = [0.0; 3];
        for body in self.moving_masses(id) {
            kinetic += product(&[0.5, body.mass(), body.velocity.length_squared()])
                + product(&[0.5, body.inertia(), body.spin, body.spin]);
            let depth =
                world.gravity().dot((body.centre_of_mass() - body.velocity * lag).sanitized());
            height -= product(&[body.mass(), body.gravity_scale(), depth]);
        }
        #[cfg(feature = "soft")]
        for (mass, position, velocity) in self.drop_masses(id) {
            kinetic += product(&[0.5, mass, velocity.length_squared()]);
            height -=
                product(&[mass, world.gravity().dot((position - velocity * lag).sanitized())]);
        }
        for (_, joint) in self.joints(id) {
            let (a, b) = joint.bodies();
            let inverse_mass = |id| self.body(id).map(|body| body.mass.inverse);
            let inverse_masses = [inverse_mass(a)?, b.map_or(Ok(0.0), inverse_mass)?];
            if matches!(joint.kind(), JointKind::Spring | JointKind::Wheel)
                && inverse_masses != [0.0; 2]
            {
                let stretch = self.joint_extension(joint, lag)?;
                let mass = joint.spring_mass(inverse_masses);
                spring += product(&[0.5, joint.def().elasticity.stiffness, mass, stretch, stretch]);
            }
        }
        Ok(Energy {
            kinetic: narrowed(kinetic),
            height: narrowed(height),
            spring: narrowed(spring),
        })
    }

    /// The momentum of a world's bodies and drops.
    pub fn momentum(&self, world: WorldId) -> Result<Momentum> {
        self.world(world)?;
        let [mut x, mut y, mut angular] = [0.0; 3];
        for body in self.moving_masses(world) {
            x += product(&[body.mass(), body.velocity.x]);
            y += product(&[body.mass(), body.velocity.y]);
            angular += product(&[body.mass(), body.centre_of_mass().cross(body.velocity)])
                + product(&[body.inertia(), body.spin]);
        }
        #[cfg(feature = "soft")]
        for (mass, position, velocity) in self.drop_masses(world) {
            x += product(&[mass, velocity.x]);
            y += product(&[mass, velocity.y]);
            angular += product(&[mass, position.cross(velocity)]);
        }
        Ok(Momentum { linear: [x, y].map(narrowed).into(), angular: narrowed(angular) })
    }
}
