//! Keeps a box from passing over what fits between its samples.
//!
//! A peg, a box's corner or a chain's point can go into a box without touching a sample. Once it is
//! deeper than the samples would have let it go, it is tested against the box's exact shape.
//!
//! A thin box can also move or turn right over one in a substep. Such a peg goes back the way it came.

use super::neighbourhood::Wall;
use super::proxy::Hull;
use super::samples::Sample;
use super::{Solver, seams, touch};
use crate::ColliderId;
use crate::convex::{Convex, RoundedBox, Separation};
use crate::geometry::ALL_PARTS;
use crate::math::{Bounds, Rotation, Vec2, max, min, vec2};

/// A peg still bears a box that is this far off it, in px. Or else, of two pegs, the first would
/// lift the box clear of the second, and it would rock for ever.
const HOLD: f32 = 0.1;
/// A tip is told by looking this far beyond it, in px…
const PROBE: f32 = 1.0;
/// …where no surface may lean toward the probe by more than 45°.
const JUTS: f32 = core::f32::consts::FRAC_1_SQRT_2;

/// Visits the circles that `part` is stretched around.
#[inline]
fn for_each_peg(part: Convex, mut visit: impl FnMut(Sample)) {
    match part {
        Convex::Capsule(capsule) => {
            visit(Sample { centre: capsule.start, radius: capsule.radius });
            if capsule.end != capsule.start {
                visit(Sample { centre: capsule.end, radius: capsule.radius });
            }
        }
        Convex::Box { centre, shape: RoundedBox { half_size, corner } } => {
            let (x, y) = (half_size.x - corner, half_size.y - corner);
            for offset in [vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)] {
                visit(Sample { centre: centre + offset, radius: corner });
            }
        }
    }
}

impl Solver<'_, '_, '_> {
    /// For a body whose centre has just moved from `from`, while it turned by `turn` radians.
    #[inline]
    pub(super) fn catch_pegs(&mut self, rank: usize, from: Vec2, turn: f32) {
        let proxy = &self.proxies[rank];
        if proxy.hull == Hull::Box {
            let path = proxy.centre - from;
            let furthest = path.x.abs() + path.y.abs() + turn.abs() * proxy.radius;
            if furthest > proxy.inner_radius() {
                self.catch_passed_pegs(rank, from, turn);
            }
        }
    }

    /// Pushes a box back over each peg that has come from outside it to past its middle.
    #[cold]
    fn catch_passed_pegs(&mut self, rank: usize, from: Vec2, turn: f32) {
        let proxy = &self.proxies[rank];
        let (area, turn) =
            (Bounds::between(from, proxy.centre).grown(proxy.radius), Rotation::new(turn));
        for (handle, collider) in self.colliders.iter() {
            let wall = Wall { id: ColliderId(handle), collider, parts: ALL_PARTS };
            if self.proxies[rank].is_blocked_by(wall) {
                collider.outline.for_each_part(ALL_PARTS, &area, |_, part| {
                    for_each_peg(part, |peg| {
                        self.catch_peg(rank, wall, peg, turn.apply(peg.centre - from))
                    });
                });
            }
        }
    }

    /// `before` is the way that it was from the box's centre to the peg, turned along with the box.
    fn catch_peg(&mut self, rank: usize, wall: Wall<'_>, peg: Sample, before: Vec2) {
        let proxy = &self.proxies[rank];
        let [mut before, now] =
            [before, peg.centre - proxy.centre].map(|it| proxy.rotation.apply_inverse(it));
        let inside = RoundedBox { half_size: proxy.box_samples().1, corner: 0.0 };
        // One that was already a little way in came through the nearest face.
        let entry = inside.separation(before);
        before += entry.normal * max(HOLD - entry.distance, 0.0);
        let Some(gap) = touch::back_through_box(&inside, before, now) else { return };
        let normal = -proxy.rotation.apply(gap.normal);
        let (depth, point) = (peg.radius - gap.distance, peg.centre + normal * peg.radius);
        if self.juts_out(rank, peg, normal) {
            self.proxies[rank].centre += normal * depth;
            self.bounce(rank, wall, point, point - self.proxies[rank].centre, normal);
            self.stop_tunnelling(rank);
        }
    }

    /// Whether `peg` is a tip that points along `normal`, and not just a point of a longer surface.
    fn juts_out(&self, rank: usize, peg: Sample, normal: Vec2) -> bool {
        let reach = peg.radius + PROBE;
        let (probe, mut nearest) = (peg.centre + normal * reach, reach);
        self.for_each_part_along(rank, (probe, probe), reach, |_, part| {
            nearest = min(nearest, part.separation(probe).distance);
        });
        nearest + peg.radius > reach * JUTS
    }

    /// Resolves the pegs of a collider that touches none of a box's samples. Returns
    /// whether there were any.
    #[inline(never)]
    pub(super) fn solve_box_on_pegs(&mut self, rank: usize, wall: Wall<'_>) -> bool {
        let mut touched = false;
        wall.collider.outline.for_each_part(wall.parts, &self.proxies[rank].bounds(), |_, part| {
            for_each_peg(part, |peg| {
                let proxy = &self.proxies[rank];
                let reach = proxy.radius + peg.radius;
                touched |= (peg.centre - proxy.centre).length_squared() < reach * reach
                    && self.solve_peg(rank, wall, peg);
            });
        });
        touched
    }

    fn solve_peg(&mut self, rank: usize, wall: Wall<'_>, peg: Sample) -> bool {
        let proxy = &self.proxies[rank];
        let Separation { distance, normal: inward } = proxy.separation(peg.centre);
        let (depth, normal) = (peg.radius - distance - proxy.ring().radius, -inward);
        let point = peg.centre + normal * peg.radius;
        if depth <= -HOLD || seams::is_buried(self, rank, wall, point) {
            return false;
        }
        let arm = point - proxy.centre;
        self.proxies[rank].centre += normal * max(depth, 0.0);
        self.bounce(rank, wall, point, arm, normal);
        true
    }
}
