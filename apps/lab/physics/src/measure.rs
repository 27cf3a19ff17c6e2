//! Measures the conserved quantities: energy and momentum.

use crate::{Body, Vec3, World, attraction};

/// A world's energy, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Energy {
    /// Translational and rotational energy.
    pub kinetic: f32,
    /// Energy from height and from the bodies' mutual attraction.
    pub potential: f32,
    /// Energy stored in the springs.
    pub spring: f32,
}

impl Energy {
    /// The total energy.
    pub fn total(&self) -> f32 {
        self.kinetic + self.potential + self.spring
    }
}

/// A world's momenta.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Momentum {
    /// The sum of mass times velocity.
    pub linear: Vec3,
    /// The angular momentum about the origin, including the spheres' own spin.
    pub angular: Vec3,
}

impl World {
    /// Its energy now.
    pub fn energy(&self) -> Energy {
        let bodies = self.bodies();
        let seconds = self.substep_seconds();
        let twice_kinetic = |body: &Body| {
            body.mass * body.velocity.length_squared() + body.inertia() * body.spin.length_squared()
        };
        Energy {
            kinetic: 0.5 * bodies.iter().map(twice_kinetic).sum::<f32>(),
            potential: attraction::energy(bodies, self.params()),
            spring: self.springs().iter().map(|spring| spring.energy(bodies, seconds)).sum(),
        }
    }

    /// Its momenta now.
    pub fn momentum(&self) -> Momentum {
        let linear = |body: &Body| body.velocity * body.mass;
        let angular = |body: &Body| body.position.cross(linear(body)) + body.spin * body.inertia();
        Momentum {
            linear: self.bodies().iter().map(linear).sum(),
            angular: self.bodies().iter().map(angular).sum(),
        }
    }

    /// The deepest overlap that the last substep found, as a fraction of the smaller radius.
    pub fn overlap(&self) -> f32 {
        self.contacts.overlap
    }
}
