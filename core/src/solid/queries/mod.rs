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

/// The tables that hold the shapes of bodies.
#[derive(Clone, Copy)]
struct Shapes<'a> {
    parts: GroupedTable<'a, OwnedPart>,
    #[cfg(feature = "soft")]
    meshes: GroupedTable<'a, super::SoftBody>,
}

impl Shapes<'_> {
    /// Visits a body's convex parts with no jelly, or a soft body's triangles. They are as they
    /// would be with its centre of mass at `centre`, and at `angle`.
    fn for_each_hull(
        self,
        id: BodyId,
        body: &Body,
        (centre, angle): (Vec2, f32),
        mut visit: impl FnMut(&Hull),
    ) {
        let slot = Slot::of(id.0);
        #[cfg(feature = "soft")]
        if let [mesh] = self.meshes.of(slot) {
            let turn = Rotation::new(crate::math::sanitize(angle - body.angle));
            let own_centre = body.centre_of_mass();
            return mesh.for_each_hull(|node| turn.apply(node - own_centre) + centre, visit);
        }
        for_each_hull(&body.shape, self.parts.of(slot), Rotation::new(angle), |&(mut hull)| {
            hull.translate(centre);
            visit(&hull);
        });
    }

    /// The same as they are now, measured from `origin`.
    fn for_each_hull_from(self, origin: Vec2, id: BodyId, body: &Body, visit: impl FnMut(&Hull)) {
        self.for_each_hull(id, body, (body.centre_of_mass() - origin, body.angle), visit);
    }
}

impl Physics {
    fn shapes(&self) -> Shapes<'_> {
        let solid = self.memory.solid();
        Shapes {
            parts: solid.parts,
            #[cfg(feature = "soft")]
            meshes: solid.soft.state().bodies,
        }
    }

    /// Whether a point of the world is within `slop` of one of a body's parts.
    pub(crate) fn is_on_part(&self, id: BodyId, body: &Body, point: Vec2, slop: f32) -> bool {
        let mut is_on = false;
        self.shapes().for_each_hull_from(point, id, body, |hull| {
            is_on |= hull.separation(Vec2::ZERO).distance < slop;
        });
        is_on
    }
}
