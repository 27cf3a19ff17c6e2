use crate::math::{Vec2, max, sanitize};
use crate::solid::Contact;
use crate::solid::solver::Role;
use crate::solid::twist::Twist;
use crate::{Body, BodyId, ColliderId, Obstacle, Physics, WorldId};

/// Shapes that are this near, in px, touch even if nothing presses them together.
const TOUCHING: f32 = 0.05;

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
        let (slot, slice) =
            self.world(world).map_or((0, 0.0), |it| (world.0.slot(), it.solid.slice));
        let contacts = self.memory.solid().contacts.of(slot);
        contacts.iter().filter_map(move |contact| self.touches(contact, slice)).flatten().flatten()
    }

    fn touches(&self, contact: &Contact, slice: f32) -> Option<[Option<Touch>; 2]> {
        let (bodies, row) = (self.memory.bodies(), &contact.row);
        let shift = |body: &Body| {
            Twist::new(body.centre_of_mass() - body.solid.centre, body.angle - body.solid.angle)
        };
        let (handle, body) =
            bodies.in_slot(crate::solid::slot_from_number(contact.pairing.bodies[0]))?;
        let (other, other_shift, other_give) =
            match bodies.in_slot(crate::solid::slot_from_number(contact.pairing.bodies[1])) {
                Some((handle, other)) => {
                    (Obstacle::Body(BodyId(handle)), shift(other), Role::of(other).1[0])
                }
                None => {
                    let (handle, _) = self
                        .memory
                        .colliders()
                        .in_slot(crate::solid::slot_from_number(contact.pairing.collider))?;
                    let elapsed = Twist::new(Vec2::ZERO, 1.0 / self.tick_rate() as f32);
                    (Obstacle::Collider(ColliderId(handle)), elapsed, 0.0)
                }
            };
        let (gaps, give) =
            (row.gaps::<true>(&[shift(body), other_shift]), Role::of(body).1[0] + other_give);
        Some([0, 1].map(|place| {
            let point = &row.points[place];
            let touches =
                (place == 0 || contact.is_edge) && (point.load > 0.0 || gaps[place] < TOUCHING);
            touches.then(|| Touch {
                body: BodyId(handle),
                other,
                point: (body.centre_of_mass() + row.arm(point.levers[0])).sanitized(),
                normal: row.normal(),
                depth: sanitize(max(-gaps[place], 0.0)),
                force: if give > 0.0 { point.load / (give * slice) } else { 0.0 },
            })
        }))
    }
}
