//! Questions about a whole world, and explosions. All but contacts and joints work with either
//! solver.

mod casts;
mod contacts;
mod explosion;
mod joints;
mod totals;

pub(crate) use casts::Probe;
pub use casts::RayHit;
pub(super) use contacts::TOUCHING_DISTANCE;
pub use contacts::Touch;
pub use explosion::Explosion;
pub use totals::{Energy, Momentum};

use super::OwnedPart;
use super::collision::{Hull, for_each_hull};
use crate::math::{Rotation, Vec2};
use crate::storage::{GroupedTable, Slot};
use crate::{Body, BodyId, Physics};

impl Body {
    /// Visits each of its convex parts as it is now, with no jelly, measured from `origin`.
    fn for_each_hull(
        &self,
        id: BodyId,
        parts: GroupedTable<'_, OwnedPart>,
        origin: Vec2,
        mut visit: impl FnMut(&Hull),
    ) {
        let centre = self.centre_of_mass() - origin;
        for_each_hull(
            &self.shape,
            parts.of(Slot::of(id.0)),
            Rotation::new(self.angle),
            |&(mut hull)| {
                hull.translate(centre);
                visit(&hull);
            },
        );
    }
}

impl Physics {
    /// Visits a body's convex parts, or a soft body's triangles, measured from `origin`.
    fn for_each_hull_of_body(
        &self,
        id: BodyId,
        body: &Body,
        origin: Vec2,
        visit: impl FnMut(&Hull),
    ) {
        #[cfg(feature = "soft")]
        if let Ok(mesh) = self.soft_body(id) {
            return mesh.for_each_hull(origin, visit);
        }
        body.for_each_hull(id, self.memory.solid().parts, origin, visit);
    }

    /// Whether a point of the world is within `slop` of one of a body's parts.
    pub(crate) fn is_on_part(&self, id: BodyId, body: &Body, point: Vec2, slop: f32) -> bool {
        let mut is_on = false;
        self.for_each_hull_of_body(id, body, point, |hull| {
            is_on |= hull.separation(Vec2::ZERO).distance < slop;
        });
        is_on
    }
}
