//! The points where things touch, and the forces there.

use crate::math::{Vec2, max, sanitize};
use crate::solid::Contact;
use crate::solid::contact::Other;
use crate::solid::solver::Role;
use crate::solid::twist::Twist;
use crate::{BodyId, ColliderId, Obstacle, Physics, WorldId};

/// Shapes that are this near, in px, touch even if nothing presses them together.
pub(crate) const TOUCHING_DISTANCE: f32 = 0.05;

/// A point where a body touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The body.
    pub body: BodyId,
    /// What it touches.
    pub other: Obstacle,
    /// Where, in the world.
    pub point: Vec2,
    /// A unit vector from `other` toward `body`.
    pub normal: Vec2,
    /// How far they overlap, in px.
    pub depth: f32,
    /// What presses them together, in mass × px/s². Impacts are not part of it.
    pub force: f32,
}

impl Physics {
    /// Where a solid world's bodies touched at the end of the last tick: one point for a corner or
    /// a curve, and two for an edge.
    pub fn contacts(&self, world: WorldId) -> impl Iterator<Item = Touch> {
        let microstep = self.world(world).map_or(0.0, |it| it.solid.microstep);
        let contacts =
            self.world_slot(world).map_or(&[][..], |slot| self.memory.solid().contacts.of(slot));
        let enabled = contacts.iter().filter(|contact| contact.is_active());
        enabled.filter_map(move |contact| self.touches(contact, microstep)).flatten().flatten()
    }

    fn touches(&self, contact: &Contact, microstep: f32) -> Option<[Option<Touch>; 2]> {
        let bodies = self.memory.bodies();
        let (handle, body) = bodies.in_slot(contact.pair.body)?;
        let other = match contact.pair.other {
            Other::Body(slot) => Obstacle::Body(BodyId(bodies.in_slot(slot)?.0)),
            Other::Collider(slot) => {
                Obstacle::Collider(ColliderId(self.memory.colliders().in_slot(slot)?.0))
            }
        };
        let displacements = contact.states.map(|state| {
            let body = state.slot().and_then(|slot| bodies.in_slot(slot));
            body.map_or(Twist::ZERO, |(_, body)| body.mass_pose() - body.solid.reference)
        });
        let constraint = &contact.constraint;
        let separations =
            constraint.separations::<true>(&displacements, 1.0 / self.tick_rate() as f32);
        let [inverse_mass, _] = Role::of(body).inverse_mass(body);
        let force_scale = if inverse_mass > 0.0 {
            constraint.inverse_masses[0] / (inverse_mass * microstep)
        } else {
            0.0
        };
        Some([0, 1].map(|point| {
            let impulse = contact.impulses.total[point];
            let touches = point < contact.point_count()
                && (impulse > 0.0 || separations[point] < TOUCHING_DISTANCE);
            touches.then(|| Touch {
                body: BodyId(handle),
                other,
                point: (body.centre_of_mass()
                    + constraint.anchor(constraint.points[point].levers[0]))
                .sanitized(),
                normal: constraint.normal(),
                depth: sanitize(max(-separations[point], 0.0)),
                force: sanitize(impulse * force_scale),
            })
        }))
    }
}
