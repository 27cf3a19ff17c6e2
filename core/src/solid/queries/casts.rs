//! Ray casts, shape casts and overlap tests.

use crate::definition::{NO_MINIMUM, Validate};
use crate::math::{Bounds, Rotation, Vec2, max, radians, sanitize};
use crate::solid::collision::{Hull, Manifold};
use crate::{BodyId, Obstacle, Part, Physics, WorldId};

/// A shape cast stops this near what it meets, in px.
const CAST_TOLERANCE: f32 = 1e-3;
/// Conservative advancement along a line converges in far fewer steps.
const MAX_CAST_STEPS: usize = 32;
/// A shape that starts on another, and approaches it by less than this fraction of its translation,
/// slides along it.
const MIN_APPROACH: f32 = 1e-3;

/// The first thing that a ray or a cast shape meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it is.
    pub target: Obstacle,
    /// Where, in the world.
    pub point: Vec2,
    /// A unit vector out of its surface there.
    pub normal: Vec2,
    /// How far along the way that is, from 0 to 1.
    pub share: f32,
}

/// A shape that a query tries against the world.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    shape: ProbeShape,
    /// Its hulls are measured from here.
    origin: Vec2,
    /// From the origin to its furthest point, or more.
    radius: f32,
    mask: u32,
}

#[derive(Clone, Copy)]
enum ProbeShape {
    Hull(Hull),
    /// A body at an angle. The query leaves the body itself out.
    Body(BodyId, f32),
}

impl Probe {
    fn of_part(part: &Part, mask: u32) -> Option<Self> {
        let mut hull = part.validate("shape", 0.0).ok()?.0;
        let origin = hull.centre();
        hull.translate(-origin);
        let Bounds { low, high } = hull.bounds();
        Some(Self { shape: ProbeShape::Hull(hull), origin, radius: (high - low).length(), mask })
    }

    /// A body's shape and mask, as they would be at this position and angle, or at its own angle.
    pub fn of_body(
        physics: &Physics,
        id: BodyId,
        position: Vec2,
        angle: Option<f32>,
    ) -> Option<Self> {
        let body = physics.body(id).ok()?;
        let angle = angle
            .validate("angle", NO_MINIMUM)
            .ok()?
            .map_or(body.angle, |it| sanitize(radians(it)));
        let rotation = Rotation::new(angle);
        let origin =
            position.validate("position", NO_MINIMUM).ok()? + rotation.apply(body.local_centre());
        let radius = body.shape.bounding_radius();
        Some(Self { shape: ProbeShape::Body(id, angle), origin, radius, mask: body.mask() })
    }

    fn for_each_hull(&self, physics: &Physics, mut visit: impl FnMut(&Hull)) {
        match self.shape {
            ProbeShape::Hull(ref hull) => visit(hull),
            ProbeShape::Body(id, angle) => {
                if let Ok(body) = physics.body(id) {
                    physics.shapes().for_each_hull(id, body, (Vec2::ZERO, angle), visit);
                }
            }
        }
    }

    fn is(&self, target: Obstacle) -> bool {
        matches!(self.shape, ProbeShape::Body(id, _) if target == Obstacle::Body(id))
    }
}

impl Physics {
    /// The first body or collider on a layer of `mask` that the line from `from` to `to` enters. It
    /// does not see parked bodies, or a shape that it starts inside.
    pub fn cast_ray(&self, world: WorldId, from: Vec2, to: Vec2, mask: u32) -> Option<RayHit> {
        let from = from.validate("from", NO_MINIMUM).ok()?;
        let to = to.validate("to", NO_MINIMUM).ok()?;
        let translation = (to - from).sanitized();
        let area = Bounds::between(from, to);
        let mut first = None;
        for target in self.obstacles(world, area, mask) {
            self.for_each_hull_of(target, area, from, |hull| {
                if hull.separation(Vec2::ZERO).distance >= 0.0
                    && let Some(hit) = hull.cast_circle(translation, 0.0)
                {
                    let point = from + translation * hit.fraction;
                    keep_first(
                        &mut first,
                        RayHit { target, point, normal: hit.normal, share: hit.fraction },
                    );
                }
            });
        }
        first
    }

    /// The first body or collider on a layer of `mask` that `shape`, given in the world, meets as
    /// it moves by `translation`. Something that it overlaps at the start counts only if it moves
    /// deeper into it. It does not see parked bodies.
    pub fn cast_shape(
        &self,
        world: WorldId,
        shape: &Part,
        translation: Vec2,
        mask: u32,
    ) -> Option<RayHit> {
        self.cast_probe(world, &Probe::of_part(shape, mask)?, translation)
    }

    /// The colliders, and then the bodies, on a layer of `mask` that overlap `shape`, which is
    /// given in the world. It does not see parked bodies.
    pub fn overlaps(
        &self,
        world: WorldId,
        shape: &Part,
        mask: u32,
    ) -> impl Iterator<Item = Obstacle> + use<'_> {
        Probe::of_part(shape, mask)
            .into_iter()
            .flat_map(move |probe| self.overlap_probe(world, probe))
    }

    pub(crate) fn overlap_probe(
        &self,
        world: WorldId,
        probe: Probe,
    ) -> impl Iterator<Item = Obstacle> {
        let area = Bounds::square(probe.origin, probe.radius);
        self.obstacles(world, area, probe.mask).filter(move |&target| {
            let mut overlaps = false;
            self.for_each_hull_of(target, area, probe.origin, |hull| {
                probe.for_each_hull(self, |own| {
                    overlaps |= Manifold::between(own, hull, Vec2::ZERO).deepest.separation < 0.0;
                });
            });
            overlaps && !probe.is(target)
        })
    }

    pub(crate) fn cast_probe(
        &self,
        world: WorldId,
        probe: &Probe,
        translation: Vec2,
    ) -> Option<RayHit> {
        let translation = translation.validate("translation", NO_MINIMUM).ok()?.sanitized();
        let area = Bounds::square(probe.origin, probe.radius).swept(translation);
        let mut first = None;
        for target in self.obstacles(world, area, probe.mask).filter(|&it| !probe.is(it)) {
            self.for_each_hull_of(target, area, probe.origin, |hull| {
                probe.for_each_hull(self, |own| {
                    if let Some((share, manifold)) = time_of_impact(own, hull, translation) {
                        let point = probe.origin + manifold.deepest.anchors[1];
                        keep_first(
                            &mut first,
                            RayHit { target, point, normal: manifold.normal, share },
                        );
                    }
                });
            });
        }
        first
    }

    /// The colliders and the unparked bodies on a layer of `mask` that may reach into `area`.
    fn obstacles(&self, world: WorldId, area: Bounds, mask: u32) -> impl Iterator<Item = Obstacle> {
        let colliders = self.colliders(world).filter_map(move |(id, collider)| {
            let is_near = collider.layer() & mask != 0 && collider.swept_bounds().overlaps(&area);
            is_near.then_some(Obstacle::Collider(id))
        });
        let bodies = self.bodies(world).filter_map(move |(id, body)| {
            let is_near = body.layer() & mask != 0
                && !body.is_parked()
                && body.bounding_square().overlaps(&area);
            is_near.then_some(Obstacle::Body(id))
        });
        colliders.chain(bodies)
    }

    /// Visits the convex parts of `target` that may reach into `area`, measured from `origin`.
    fn for_each_hull_of(
        &self,
        target: Obstacle,
        area: Bounds,
        origin: Vec2,
        mut visit: impl FnMut(&Hull),
    ) {
        match target {
            Obstacle::Collider(id) if let Ok(collider) = self.collider(id) => {
                collider.for_each_hull(area, origin, 0.0, |_, hull| visit(hull));
            }
            Obstacle::Body(id) if let Ok(body) = self.body(id) => {
                self.shapes().for_each_hull_from(origin, id, body, visit);
            }
            _ => {}
        }
    }
}

fn keep_first(first: &mut Option<RayHit>, hit: RayHit) {
    if first.is_none_or(|first| hit.share < first.share) {
        let [point, normal] = [hit.point, hit.normal].map(Vec2::sanitized);
        *first = Some(RayHit { point, normal, share: sanitize(hit.share), ..hit });
    }
}

/// The fraction of `translation` at which `moving` meets `fixed`, by conservative advancement.
fn time_of_impact(moving: &Hull, fixed: &Hull, translation: Vec2) -> Option<(f32, Manifold)> {
    let mut fraction = 0.0;
    for steps_left in (0..MAX_CAST_STEPS).rev() {
        let manifold = Manifold::between(moving, fixed, translation * -fraction);
        let separation = manifold.deepest.separation;
        let approach = -manifold.normal.dot(translation);
        if separation <= CAST_TOLERANCE || steps_left == 0 {
            let slides = fraction == 0.0 && approach <= MIN_APPROACH * translation.length();
            return (!slides).then_some((fraction, manifold));
        }
        if approach <= 0.0 {
            break;
        }
        fraction += max(separation - CAST_TOLERANCE / 2.0, 0.0) / approach;
        if fraction > 1.0 {
            break;
        }
    }
    None
}
