//! Keeps bodies from catching on the internal edges where two colliders meet.
//!
//! A body sinks a little into a floor in every substep. If the floor is several colliders, that is
//! enough to meet the next one's corner or side, which are not part of the surface at all.

use super::Solver;
use super::neighbour_list::Candidate;
use super::samples::Sample;
use crate::ColliderId;
use crate::convex::{Separation, sign};
use crate::geometry::OutlineShape;
use crate::math::{Bounds, Vec2, vec2};

/// Colliders this close, in px, are joined.
const JOIN_DISTANCE: f32 = 0.01;
/// Normals that differ by less than this, in radians, are the same surface's.
const PARALLEL_TOLERANCE: f32 = 0.001;

/// Corrects a sample's contact with `candidate`. Returns `None` if the contact is on an internal
/// edge, where a neighbouring collider has the true surface.
#[inline]
pub(super) fn correct_contact(
    solver: &Solver<'_, '_, '_>,
    index: usize,
    candidate: Candidate<'_>,
    sample: Sample,
    separation: Separation,
) -> Option<Separation> {
    let neighbours = &solver.neighbours[index];
    if neighbours.count() == 1
        && separation.distance >= 0.0
        && neighbours.covers(sample.centre, sample.radius)
    {
        return Some(separation);
    }
    let test = InternalEdgeTest { solver, index, candidate: candidate.id, sample };
    match candidate.collider.outline.shape {
        OutlineShape::Box { centre, shape } if separation.distance < 0.0 => {
            Some(test.exit_face(centre, shape.half_size, separation))
        }
        OutlineShape::Box { .. } => {
            // Off a flat side, only a sample that is inside the neighbour is past the surface.
            let is_corner = separation.normal.x != 0.0 && separation.normal.y != 0.0;
            if !is_corner && solver.proxies[index].clearance.contains_core(sample.centre) {
                return Some(separation);
            }
            let deeper_than = if is_corner { separation.distance } else { 0.0 };
            (!test.is_covered(separation, deeper_than)).then_some(separation)
        }
        OutlineShape::Chain(ref chain) => {
            let on_segment =
                sample.centre - separation.normal * (separation.distance + chain.radius());
            let at_an_end = chain
                .ends()
                .any(|end| (on_segment - end).length_squared() < JOIN_DISTANCE * JOIN_DISTANCE);
            (!at_an_end || !test.is_covered(separation, separation.distance)).then_some(separation)
        }
        _ => Some(separation),
    }
}

/// Whether `point`, on `candidate`, is also in or on another collider that blocks the body.
pub(super) fn is_internal(
    solver: &Solver<'_, '_, '_>,
    index: usize,
    candidate: Candidate<'_>,
    point: Vec2,
) -> bool {
    let sample = Sample { centre: point, radius: 0.0 };
    InternalEdgeTest { solver, index, candidate: candidate.id, sample }.is_internal(point, |_| true)
}

struct InternalEdgeTest<'a, 'solver, 'pool, 'queue> {
    solver: &'a Solver<'solver, 'pool, 'queue>,
    index: usize,
    candidate: ColliderId,
    sample: Sample,
}

impl InternalEdgeTest<'_, '_, '_, '_> {
    /// Whether `point` is in or on another collider that blocks this body, and whose separation
    /// from the sample passes `also`.
    #[inline]
    fn is_internal(&self, point: Vec2, also: impl Fn(Separation) -> bool) -> bool {
        let area = Bounds::square(point, JOIN_DISTANCE);
        self.solver.colliders_near(self.index, point, JOIN_DISTANCE).any(|other| {
            let mut is_inside = false;
            if other.id != self.candidate {
                other.collider.outline.for_each_part(other.parts, &area, |_, part| {
                    is_inside |= part.separation(point).distance < JOIN_DISTANCE
                        && also(part.separation(self.sample.centre));
                });
            }
            is_inside && self.solver.proxies[self.index].is_blocked_by(other)
        })
    }

    /// Whether the surface at `separation` is inside a neighbour that faces another way, and is
    /// nearer to the sample than `deeper_than`.
    #[inline]
    fn is_covered(&self, separation: Separation, deeper_than: f32) -> bool {
        self.is_internal(self.sample.centre - separation.normal * separation.distance, |other| {
            other.distance < deeper_than
                && (other.normal - separation.normal).length_squared()
                    > PARALLEL_TOLERANCE * PARALLEL_TOLERANCE
        })
    }

    /// The nearest face that does not lead straight into a neighbour, or else `nearest`.
    fn exit_face(&self, centre: Vec2, half_size: Vec2, nearest: Separation) -> Separation {
        let is_open = |separation: &Separation| {
            let just_outside = self.sample.centre
                + separation.normal * (3.0 * JOIN_DISTANCE - separation.distance);
            !self.is_internal(just_outside, |_| true)
        };
        if is_open(&nearest) {
            return nearest;
        }
        // A thin floor has two open faces, and the body's own side is the right one.
        let offset = self.sample.centre - centre;
        let body = self.solver.proxies[self.index].centre - centre;
        let x = sign(body.x);
        let y = sign(body.y);
        let across = Separation { distance: offset.x * x - half_size.x, normal: vec2(x, 0.0) };
        let up = Separation { distance: offset.y * y - half_size.y, normal: vec2(0.0, y) };
        let faces = if across.distance > up.distance { [across, up] } else { [up, across] };
        faces.into_iter().find(is_open).unwrap_or(nearest)
    }
}
