//! Questions about a whole world, and explosions. All but the contacts work with either solver.

mod explosion;
mod ray;
mod totals;
mod touches;

pub use explosion::Explosion;
pub use ray::RayHit;
pub use totals::{Energy, Momentum};
pub use touches::Touch;

use super::OwnedPart;
use super::shapes::{Hull, for_each_hull};
use crate::math::{Rotation, Vec2};
use crate::storage::GroupedTable;
use crate::{Body, BodyId, Physics};

impl Body {
    /// Visits each of its convex pieces as it is now, with no jelly, measured from `origin`.
    fn for_each_hull(
        &self,
        slot: u16,
        parts: GroupedTable<'_, OwnedPart>,
        origin: Vec2,
        mut visit: impl FnMut(&Hull),
    ) {
        let pose = (self.centre_of_mass() - origin, Rotation::new(self.angle));
        for_each_hull((slot, &self.shape), parts, pose, |_, hull| visit(hull));
    }
}

impl Physics {
    /// Whether a point of the world is within `slop` of one of a body's parts.
    pub(crate) fn is_on_part(&self, id: BodyId, body: &Body, point: Vec2, slop: f32) -> bool {
        let mut is_on = false;
        body.for_each_hull(id.0.slot(), self.memory.solid().parts, point, |hull| {
            is_on |= hull.separation(Vec2::ZERO).distance < slop;
        });
        is_on
    }
}
