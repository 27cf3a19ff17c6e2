use super::Shapes;
use crate::convex::Separation;
use crate::definition::definition;
use crate::invalidation::Change;
use crate::math::{Vec2, max, sanitize};
use crate::solid::solver::Role;
use crate::storage::{Slot, Tables};
use crate::{BodyId, Physics, Result, WorldId};

definition! {
    /// A blast that throws bodies away from a point. Like an impulse, it acts the same on any mass.
    Explosion {
        /// Its middle, in the world.
        at: Vec2 = Vec2::ZERO,
        /// How far it reaches, in px.
        radius: f32 = 100.0; at least 0.0,
        /// What it adds to the velocity of a body at its middle, in px/s. That falls evenly to
        /// nothing at its radius. Below zero, it pulls.
        speed: f32 = 600.0,
        /// The layers that it moves, a bit for each.
        mask: u32 = u32::MAX,
    }
}

impl Physics {
    /// Each body is struck at its nearest point, and so may be set spinning.
    pub(crate) fn explode(&mut self, world: WorldId, explosion: Explosion) -> Result<()> {
        let explosion = explosion.validated()?;
        #[cfg(feature = "soft")]
        self.explode_water(world, &explosion)?;
        let Explosion { at, radius, speed, mask } = explosion;
        let Tables { mut worlds, mut bodies, solid, .. } = self.memory.tables();
        worlds.get(world.0)?.0.invalidate(Change::Other);
        let shapes = Shapes {
            parts: solid.parts.read(),
            #[cfg(feature = "soft")]
            meshes: solid.soft.state().bodies,
        };
        bodies.in_world(Slot::of(world.0)).for_each(|handle, body| {
            let [inverse_mass, inverse_inertia] = Role::of(body).inverse_mass(body);
            let away = body.centre_of_mass() - at;
            let outward = Separation::from_circle(away, 0.0, || Vec2::UP);
            let is_in_reach = outward.distance - body.shape.bounding_radius() < radius;
            if inverse_mass == 0.0 || body.filter.layer & mask == 0 || !is_in_reach {
                return;
            }
            let mut nearest = outward;
            shapes.for_each_hull_from(at, BodyId(handle), body, |hull| {
                let Separation { distance, normal } = hull.separation(Vec2::ZERO);
                if distance < nearest.distance {
                    nearest = Separation {
                        distance,
                        normal: if distance > 0.0 { -normal } else { outward.normal },
                    };
                }
            });
            let distance = max(nearest.distance, 0.0);
            if distance < radius {
                let change = (nearest.normal * (speed * (1.0 - distance / radius))).sanitized();
                body.velocity = (body.velocity + change).sanitized();
                body.spin = sanitize(
                    body.spin + sanitize(change.cross(away)) * (inverse_inertia / inverse_mass),
                );
                body.solid.invalidate();
            }
        });
        Ok(())
    }
}
