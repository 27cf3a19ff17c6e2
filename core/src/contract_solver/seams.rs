//! Keeps bodies from snagging where two colliders meet.
//!
//! A body sinks a little into a floor in every substep. If the floor is several colliders, that is
//! enough to meet the next one's corner or side, which are not part of the surface at all.

use super::Solver;
use super::neighbourhood::Wall;
use super::samples::Sample;
use crate::ColliderId;
use crate::convex::{Separation, sign};
use crate::geometry::OutlineShape;
use crate::math::{Bounds, Vec2, vec2};

/// Colliders this close, in px, are joined.
const JOINED: f32 = 0.01;
/// Normals that differ by less than this, in radians, are the same surface's.
const FLUSH: f32 = 0.001;

/// The gap that `wall` should answer a sample with: the same, or another, or
/// none if a neighbouring collider has the true surface.
#[inline]
pub(super) fn mend(
    solver: &Solver<'_, '_, '_>,
    rank: usize,
    wall: Wall<'_>,
    sample: Sample,
    gap: Separation,
) -> Option<Separation> {
    let near = &solver.near[rank];
    if near.count() == 1 && gap.distance >= 0.0 && near.covers(sample.centre, sample.radius) {
        return Some(gap);
    }
    let seam = Seam { solver, rank, wall: wall.id, sample };
    match wall.collider.outline.shape {
        OutlineShape::Box { centre, shape } if gap.distance < 0.0 => {
            Some(seam.way_out_of_box(centre, shape.half_size, gap))
        }
        OutlineShape::Box { .. } => {
            // Off a flat side, only a sample that is inside the neighbour is past the surface.
            let is_corner = gap.normal.x != 0.0 && gap.normal.y != 0.0;
            if !is_corner && solver.proxies[rank].leeway.holds_core(sample.centre) {
                return Some(gap);
            }
            let deeper_than = if is_corner { gap.distance } else { 0.0 };
            (!seam.is_covered(gap, deeper_than)).then_some(gap)
        }
        OutlineShape::Chain(ref chain) => {
            let spine = sample.centre - gap.normal * (gap.distance + chain.radius());
            let at_an_end =
                chain.ends().any(|end| (spine - end).length_squared() < JOINED * JOINED);
            (!at_an_end || !seam.is_covered(gap, gap.distance)).then_some(gap)
        }
        _ => Some(gap),
    }
}

/// Whether `point`, on `wall`, is also in or on another that stops the body.
pub(super) fn is_buried(
    solver: &Solver<'_, '_, '_>,
    rank: usize,
    wall: Wall<'_>,
    point: Vec2,
) -> bool {
    let sample = Sample { centre: point, radius: 0.0 };
    Seam { solver, rank, wall: wall.id, sample }.is_buried(point, |_| true)
}

struct Seam<'a, 'solver, 'pool, 'queue> {
    solver: &'a Solver<'solver, 'pool, 'queue>,
    rank: usize,
    wall: ColliderId,
    sample: Sample,
}

impl Seam<'_, '_, '_, '_> {
    /// Whether `point` is in or on another collider that stops this body, and that `also` holds for.
    #[inline]
    fn is_buried(&self, point: Vec2, also: impl Fn(Separation) -> bool) -> bool {
        let area = Bounds::square(point, JOINED);
        self.solver.walls_near(self.rank, point, JOINED).any(|other| {
            let mut buried = false;
            if other.id != self.wall {
                other.collider.outline.for_each_part(other.parts, &area, |_, part| {
                    buried |= part.separation(point).distance < JOINED
                        && also(part.separation(self.sample.centre));
                });
            }
            buried && self.solver.proxies[self.rank].is_blocked_by(other)
        })
    }

    /// Whether the surface at `gap` is buried in a neighbour that faces another way, and is nearer
    /// to the sample than `deeper_than`.
    #[inline]
    fn is_covered(&self, gap: Separation, deeper_than: f32) -> bool {
        self.is_buried(self.sample.centre - gap.normal * gap.distance, |other| {
            other.distance < deeper_than
                && (other.normal - gap.normal).length_squared() > FLUSH * FLUSH
        })
    }

    /// The nearest face that does not lead straight into a neighbour, or else `nearest`.
    fn way_out_of_box(&self, centre: Vec2, half_size: Vec2, nearest: Separation) -> Separation {
        let is_open = |gap: &Separation| {
            let just_outside = self.sample.centre + gap.normal * (3.0 * JOINED - gap.distance);
            !self.is_buried(just_outside, |_| true)
        };
        if is_open(&nearest) {
            return nearest;
        }
        // A thin floor has two open faces, and the body's own side is the right one.
        let (offset, body) =
            (self.sample.centre - centre, self.solver.proxies[self.rank].centre - centre);
        let (x, y) = (sign(body.x), sign(body.y));
        let across = Separation { distance: offset.x * x - half_size.x, normal: vec2(x, 0.0) };
        let up = Separation { distance: offset.y * y - half_size.y, normal: vec2(0.0, y) };
        let faces = if across.distance > up.distance { [across, up] } else { [up, across] };
        faces.into_iter().find(is_open).unwrap_or(nearest)
    }
}
