use crate::definition::{NO_MINIMUM, Validate};
use crate::math::{Bounds, Vec2, sanitize};
use crate::solid::shapes::Hull;
use crate::{Obstacle, Physics, WorldId};

/// The first thing that a ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it is.
    pub target: Obstacle,
    /// Where, in the world.
    pub point: Vec2,
    /// A unit vector out of its surface there.
    pub normal: Vec2,
    /// How far along the ray that is, from 0 to 1.
    pub share: f32,
}

impl Physics {
    /// The first body or collider on a layer of `mask` that the line from `from` to `to` enters. It
    /// does not see parked bodies, or a shape that it starts inside.
    pub fn cast_ray(&self, world: WorldId, from: Vec2, to: Vec2, mask: u32) -> Option<RayHit> {
        let (from, to) =
            (from.validate("from", NO_MINIMUM).ok()?, to.validate("to", NO_MINIMUM).ok()?);
        let (travel, area) = ((to - from).sanitized(), Bounds::between(from, to));
        let mut first: Option<RayHit> = None;
        let mut cast = |target, hull: &Hull| {
            if hull.separation(Vec2::ZERO).distance >= 0.0
                && let Some((share, normal)) = hull.cast(Vec2::ZERO, travel, 0.0)
                && first.is_none_or(|first| share < first.share)
            {
                let point = (from + travel * share).sanitized();
                first = Some(RayHit {
                    target,
                    point,
                    normal: normal.sanitized(),
                    share: sanitize(share),
                });
            }
        };
        for (id, collider) in self.colliders(world).filter(|(_, it)| it.layer() & mask != 0) {
            collider.for_each_hull(area, from, |_, hull| cast(Obstacle::Collider(id), hull));
        }
        let parts = self.memory.solid().parts;
        for (id, body) in
            self.bodies(world).filter(|(_, it)| it.layer() & mask != 0 && !it.is_parked())
        {
            if Bounds::square(body.centre_of_mass(), body.shape.bounding_radius()).overlaps(&area) {
                body.for_each_hull(id.0.slot(), parts, from, |hull| cast(Obstacle::Body(id), hull));
            }
        }
        first
    }
}
