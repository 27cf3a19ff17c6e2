//! Keeps bodies from passing through colliders.
//!
//! Contacts are found where a body ends up, and push it out by the nearest way. That is the wrong
//! way once its centre is past the middle of the collider. So each move of a centre is swept, and
//! a move that would come out on another side is cut short. Every other move is left alone.
//!
//! In a crease, the way out of one side leads into the other, and a body could work its way through
//! by turns. There a small kernel round the centre is rigid.

use super::Solver;
use super::proxy::{Hull, Proxy, Range};
use crate::convex::{Convex, Gap};
use crate::geometry::ALL_PARTS;
use crate::math::{Bounds, Vec2, max, min};

/// The circle that is swept, as a share of the largest circle inside the body. The rest may sink
/// in, which is what lets a body that is pressed against a wall slide along it.
const CORE_SHARE: f32 = 0.5;
/// The smallest core, in px: well above the rounding of a position.
const MIN_CORE: f32 = 0.05;
/// A move tunnels if the way out at its end and the way back to where it went in have a cosine
/// below this.
const SAME_SIDE: f32 = 0.2;
/// A centre that starts inside has no side that it came from, and may leave by a neighbouring one.
const SAME_SIDE_WITHIN: f32 = -0.5;
/// A body is in a crease if it touches surfaces whose normals are this far apart: 60°.
const CREASE: f32 = 1.0;
/// In cores: a little more than the body, which only just touches what it rests on.
const CREASE_REACH: f32 = 2.2;
/// The circle that nothing enters in a crease, as a share of the core.
const KERNEL_SHARE: f32 = 0.25;
/// A slide takes back a little more than the part of a move that went inward, so that no rounding
/// leaves it heading in.
const SLIDE_LIFT: f32 = 1.01;
/// The search for the moment of contact stops within this share of the core.
const TOLERANCE: f32 = 0.05;
/// A leeway stays good while jelly swells the core by up to this much.
const LEEWAY_GROWTH: f32 = 1.1;
/// Far from the origin, distances are only good to about this share of the position.
const LEEWAY_ROUNDING: f32 = 1e-5;
/// Only a graze takes more steps than this.
const MAX_STEPS: usize = 16;

/// A core circle moving in a straight line.
#[derive(Clone, Copy)]
struct Sweep {
    from: Vec2,
    to: Vec2,
    core: f32,
    /// How far the body's samples can be from its centre.
    spread: f32,
}

/// Where a sweep meets a collider.
#[derive(Clone, Copy)]
struct Stop {
    /// The share of the move that comes before it.
    share: f32,
    gap: Gap,
}

/// What lies along a sweep.
#[derive(Default)]
struct Survey {
    /// The first collider in the way, by its rank.
    first: Option<(usize, Stop)>,
    tunnels: bool,
    /// Whether the kernel goes into a collider.
    pierces: bool,
    /// Whether the centre goes into a collider and stays there.
    sinks: bool,
}

impl Sweep {
    /// Where a circle of `radius` first touches `part`, by Newton's method. The distance to a convex
    /// shape is convex, so no step overshoots.
    fn meet(&self, part: &Convex, radius: f32) -> Option<Stop> {
        let (path, mut share) = (self.to - self.from, 0.0);
        for _ in 0..MAX_STEPS {
            let gap = part.gap(self.from + path * share);
            let (left, approach) = (gap.distance - radius, -gap.normal.dot(path));
            if left > max(approach, 0.0) * (1.0 - share) {
                return None;
            }
            if left < radius * TOLERANCE {
                return Some(Stop { share, gap });
            }
            share += left / approach;
        }
        None
    }

    fn approaches(&self, gap: Gap) -> bool {
        gap.normal.dot(self.to - self.from) < 0.0
    }

    /// Whether the contacts at the `end` of the move would fail to send the body back to `entry`.
    fn tunnels(&self, part: &Convex, entry: Gap, end: Gap) -> bool {
        let (half_thickness, meets_spine) = match part {
            Convex::Capsule(capsule) => {
                let ends_on_it = end.distance + capsule.radius < MIN_CORE / 2.0;
                (capsule.radius, ends_on_it || capsule.is_crossed(self.from, self.to))
            }
            Convex::Box { shape, .. } => (min(shape.half_size.x, shape.half_size.y), false),
        };
        // With its centre in a thin collider, a box has samples on both sides of it.
        let straddles = half_thickness < self.spread && entry.distance >= 0.0 && end.distance < 0.0;
        let same_side = if entry.distance < 0.0 { SAME_SIDE_WITHIN } else { SAME_SIDE };
        meets_spine || straddles || end.normal.dot(entry.normal) < same_side
    }

    /// Whether the move takes the kernel into `part` from outside.
    fn pierces(&self, part: &Convex, entry: Gap) -> bool {
        entry.distance >= 0.0 && self.meet(part, max(self.core * KERNEL_SHARE, MIN_CORE)).is_some()
    }
}

impl Proxy {
    #[inline]
    fn core(&self) -> f32 {
        max(self.inner_radius() * CORE_SHARE, MIN_CORE)
    }

    /// After loading: forgets a leeway that the body has outgrown, or been put outside of.
    #[inline]
    pub(super) fn check_leeway(&mut self) {
        if self.core() > self.leeway_core || !self.leeway.holds(self.swept_to) {
            self.forget_leeway();
        }
    }

    #[inline]
    pub(super) fn forget_leeway(&mut self) {
        self.leeway = Range::NONE;
    }
}

impl Solver<'_, '_, '_> {
    /// Checks how far the body has moved since the last check, and stops it at a collider that it
    /// has gone through.
    #[inline(always)]
    pub(super) fn stop_tunnelling(&mut self, rank: usize) {
        let proxy = &mut self.proxies[rank];
        let from = core::mem::replace(&mut proxy.swept_to, proxy.centre);
        if !proxy.leeway.holds(proxy.centre) && from != proxy.centre {
            self.sweep(rank, from);
            self.measure_leeway(rank);
        }
    }

    /// Most moves are nowhere near tunnelling. This finds the room in which they need no sweep.
    #[inline(never)]
    fn measure_leeway(&mut self, rank: usize) {
        let (proxy, near) = (&mut self.proxies[rank], &self.broad_phase.near[rank]);
        let (mut room, mut next) = (self.broad_phase.margin_around(rank, proxy.centre), 0);
        let area = Bounds::square(proxy.centre, room);
        while let Some((wall, parts)) = near.next_collider(next, self.colliders.len()) {
            next = wall + 1;
            self.colliders.at(wall).1.outline.for_each_part(parts, &area, |_, part| {
                room = min(room, part.gap(proxy.centre).distance);
            });
        }
        proxy.leeway_core = proxy.core() * LEEWAY_GROWTH;
        let rounding = (proxy.centre.x.abs() + proxy.centre.y.abs()) * LEEWAY_ROUNDING;
        let room = room - proxy.leeway_core * (1.0 + 2.0 * TOLERANCE) - rounding;
        proxy.leeway = Range::new(proxy.centre, room);
    }

    #[inline(never)]
    fn sweep(&mut self, rank: usize, from: Vec2) {
        let proxy = &self.proxies[rank];
        let spread = if proxy.hull == Hull::Box { proxy.radius } else { 0.0 };
        let sweep = Sweep { from, to: proxy.centre, core: proxy.core(), spread };
        let survey = self.survey(rank, &sweep);
        let Some((wall, Stop { share, gap })) = survey.first.filter(|_| survey.tunnels) else {
            if survey.sinks {
                // Only outside has it a side, so its next move is judged from there as well.
                self.proxies[rank].swept_to = from;
            }
            return;
        };
        let path = sweep.to - from;
        let mut centre = from + path * share;
        if share == 0.0 {
            // A jammed body would never get out if all of each move were refused.
            let to = sweep.to - gap.normal * (gap.normal.dot(path) * SLIDE_LIFT);
            let slide = self.survey(rank, &Sweep { to, ..sweep });
            if !slide.tunnels && !slide.sinks {
                centre = to;
            }
        }
        self.stop_at(rank, wall, centre, gap.normal);
    }

    fn stop_at(&mut self, rank: usize, wall: usize, centre: Vec2, normal: Vec2) {
        let proxy = &mut self.proxies[rank];
        (proxy.centre, proxy.swept_to) = (centre, centre);
        let arm = -normal * proxy.inner_radius();
        self.bounce(rank, wall, centre + arm, arm, normal);
        self.keep_listed(rank);
    }

    fn survey(&self, rank: usize, sweep: &Sweep) -> Survey {
        let survey = self.survey_as(rank, sweep, false);
        if survey.pierces && self.is_in_crease(rank, sweep) {
            return self.survey_as(rank, sweep, true);
        }
        survey
    }

    #[inline(never)]
    fn is_in_crease(&self, rank: usize, sweep: &Sweep) -> bool {
        let (reach, mut normals) = (sweep.core * CREASE_REACH, Bounds::EMPTY);
        self.for_each_part_along(rank, (sweep.from, sweep.to), reach, |wall, part| {
            if let Some(stop) = sweep.meet(&part, reach).filter(|_| self.blocks(rank, wall)) {
                normals = normals.union(Bounds::square(stop.gap.normal, 0.0));
            }
        });
        let Bounds { low, high } = normals;
        low.x <= high.x && (high - low).length_squared() > CREASE * CREASE
    }

    fn survey_as(&self, rank: usize, sweep: &Sweep, in_crease: bool) -> Survey {
        let mut survey = Survey::default();
        self.for_each_part_along(rank, (sweep.from, sweep.to), sweep.core, |wall, part| {
            let met = sweep.meet(&part, sweep.core);
            let met = met.filter(|stop| sweep.approaches(stop.gap) && self.blocks(rank, wall));
            let Some(stop @ Stop { share, gap }) = met else { return };
            let (end, pierces) = (part.gap(sweep.to), sweep.pierces(&part, gap));
            let tunnels = sweep.tunnels(&part, gap, end) || in_crease && pierces;
            survey.pierces |= pierces;
            survey.tunnels |= tunnels;
            survey.sinks |= gap.distance >= 0.0 && end.distance < 0.0;
            // What it was already sunk into does not stop it, unless it would come out beyond.
            if (tunnels || share > 0.0) && survey.first.is_none_or(|(_, first)| share < first.share)
            {
                survey.first = Some((wall, stop));
            }
        });
        survey
    }

    /// Visits each part of a collider that may be within `reach` of a move of the body's centre.
    #[inline]
    fn for_each_part_along(
        &self,
        rank: usize,
        (from, to): (Vec2, Vec2),
        reach: f32,
        mut visit: impl FnMut(usize, Convex),
    ) {
        let (proxy, near) = (&self.proxies[rank], &self.broad_phase.near[rank]);
        let (bounds, count) = (Bounds::between(from, to).grown(reach), self.colliders.len());
        let listed = proxy.range.holds(from) && proxy.range.holds(to) && reach <= proxy.radius;
        let next_collider = |from| match listed {
            true => near.next_collider(from, count),
            false => (from < count).then_some((from, ALL_PARTS)),
        };
        let mut next = 0;
        while let Some((wall, parts)) = next_collider(next) {
            next = wall + 1;
            let outline = &self.colliders.at(wall).1.outline;
            outline.for_each_part(parts, &bounds, |_, part| visit(wall, part));
        }
    }
}
