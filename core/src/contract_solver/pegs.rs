//! Keeps a box from passing over what fits between its samples.
//!
//! A peg, a box's corner or a chain's point can go into a box without touching a sample. Once it is
//! deeper than the samples would have let it go, it is tested against the box's exact shape.

use super::neighbourhood::Wall;
use super::samples::Sample;
use super::{Solver, seams};
use crate::convex::{Convex, Gap, RoundedBox};
use crate::math::{max, vec2};

/// A peg still bears a box that is this far off it, in px. Or else, of two pegs, the first would
/// lift the box clear of the second, and it would rock for ever.
const HOLD: f32 = 0.1;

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
        let Gap { distance, normal: inward } = proxy.gap(peg.centre);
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
