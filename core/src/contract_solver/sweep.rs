//! Keeps bodies from passing through colliders.
//!
//! Contacts are found where a body ends up, and push it out by the nearest way. That is the wrong
//! way once its centre is past the middle of the collider. So each move of a centre is swept, and
//! a move that would come out on another side is cut short. Every other move is left alone.
//!
//! In a crease, the way out of one side leads into the other, and a body could work its way through
//! by turns. There a small kernel round the centre is rigid.

use super::Solver;
use super::neighbourhood::Wall;
use super::proxy::{Hull, Proxy};
use crate::convex::{Convex, Separation};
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
/// So it is if its core would end between two that face each other, as at the neck of two pegs.
const NECK: f32 = 1.7;
/// In cores: a little more than the body, which only just touches what it rests on.
const CREASE_REACH: f32 = 2.2;
/// The circle that nothing enters in a crease, as a share of the core.
const KERNEL_SHARE: f32 = 0.25;
/// A slide takes back a little more than the part of a move that went inward, so that no rounding
/// leaves it heading in.
const SLIDE_LIFT: f32 = 1.01;
/// The search for the moment of contact stops within this share of the core.
const TOLERANCE: f32 = 0.05;
/// In cores: a sweep is not affected by what is further than this from the centre's path.
pub(super) const CORE_REACH: f32 = 1.0 + 2.0 * TOLERANCE;
/// Only a graze takes more steps than this.
const MAX_STEPS: usize = 16;

/// A core circle moving in a straight line.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    from: Vec2,
    pub to: Vec2,
    core: f32,
    /// How far the body's samples can be from its centre.
    spread: f32,
}

/// Where a sweep meets a collider.
#[derive(Clone, Copy)]
struct Stop {
    /// The share of the move that comes before it.
    share: f32,
    gap: Separation,
}

/// What lies along a sweep.
#[derive(Default)]
struct Survey<'a> {
    /// The first collider in the way.
    first: Option<(Wall<'a>, Stop)>,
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
            let gap = part.separation(self.from + path * share);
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

    /// Whether the core stays inside the square of `reach` around the end of the move.
    #[inline]
    pub fn stays_within(&self, reach: f32) -> bool {
        let back = self.from - self.to;
        max(back.x.abs(), back.y.abs()) + self.core * CORE_REACH < reach
    }

    /// A quick proof, good to `rounding` px, that `part` has no say in the move. All of it is behind
    /// the line through its nearest point to the `end`.
    #[inline]
    pub fn is_harmless(&self, part: &Convex, end: Separation, rounding: f32) -> bool {
        let nearest = end.distance + min(end.normal.dot(self.from - self.to), 0.0) - rounding;
        nearest > self.core * CORE_REACH
            || nearest > self.kernel() * CORE_REACH
                && part.separation(self.from).normal.dot(end.normal) > 2.0 * SAME_SIDE
    }

    fn kernel(&self) -> f32 {
        max(self.core * KERNEL_SHARE, MIN_CORE)
    }

    fn approaches(&self, gap: Separation) -> bool {
        gap.normal.dot(self.to - self.from) < 0.0
    }

    /// Whether the contacts at the `end` of the move would fail to send the body back to `entry`.
    fn tunnels(&self, part: &Convex, entry: Separation, end: Separation) -> bool {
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
    fn pierces(&self, part: &Convex, entry: Separation) -> bool {
        entry.distance >= 0.0 && self.meet(part, self.kernel()).is_some()
    }
}

impl Proxy {
    #[inline]
    pub(super) fn core(&self) -> f32 {
        max(self.inner_radius() * CORE_SHARE, MIN_CORE)
    }
}

impl<'a> Solver<'a, '_, '_> {
    /// Checks how far the body has moved since the last check, and stops it at a collider that it
    /// has gone through.
    #[inline]
    pub(super) fn stop_tunnelling(&mut self, rank: usize) {
        let proxy = &mut self.proxies[rank];
        if proxy.leeway.holds_core(proxy.centre) {
            proxy.swept_to = proxy.centre;
        } else {
            self.leave_leeway(rank);
        }
    }

    #[inline(never)]
    fn leave_leeway(&mut self, rank: usize) {
        self.keep_listed(rank);
        let proxy = &mut self.proxies[rank];
        let from = core::mem::replace(&mut proxy.swept_to, proxy.centre);
        let spread = if proxy.hull == Hull::Box { proxy.radius } else { 0.0 };
        let sweep = Sweep { from, to: proxy.centre, core: proxy.core(), spread };
        if !self.measure_leeway(rank, &sweep) && from != sweep.to {
            self.sweep(rank, sweep);
        }
        self.proxies[rank].fit_leeway();
    }

    #[inline(never)]
    fn sweep(&mut self, rank: usize, sweep @ Sweep { from, .. }: Sweep) {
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

    fn stop_at(&mut self, rank: usize, wall: Wall<'_>, centre: Vec2, normal: Vec2) {
        let proxy = &mut self.proxies[rank];
        (proxy.centre, proxy.swept_to) = (centre, centre);
        let arm = -normal * proxy.inner_radius();
        self.bounce(rank, wall, centre + arm, arm, normal);
    }

    fn survey(&self, rank: usize, sweep: &Sweep) -> Survey<'a> {
        let survey = self.survey_as(rank, sweep, false);
        if survey.pierces && self.is_in_crease(rank, sweep) {
            return self.survey_as(rank, sweep, true);
        }
        survey
    }

    #[inline(never)]
    fn is_in_crease(&self, rank: usize, sweep: &Sweep) -> bool {
        let reach = sweep.core * CREASE_REACH;
        let (mut met, mut at_end) = (Bounds::EMPTY, Bounds::EMPTY);
        self.for_each_part_along(rank, (sweep.from, sweep.to), reach, |_, part| {
            if let Some(stop) = sweep.meet(&part, reach) {
                met = met.union(Bounds::square(stop.gap.normal, 0.0));
            }
            let end = part.separation(sweep.to);
            if end.distance < sweep.core {
                at_end = at_end.union(Bounds::square(end.normal, 0.0));
            }
        });
        let spread = |Bounds { low, high }| {
            if low.x <= high.x { (high - low).length_squared() } else { 0.0 }
        };
        spread(met) > CREASE * CREASE || spread(at_end) > NECK * NECK
    }

    fn survey_as(&self, rank: usize, sweep: &Sweep, in_crease: bool) -> Survey<'a> {
        let mut survey = Survey::default();
        self.for_each_part_along(rank, (sweep.from, sweep.to), sweep.core, |wall, part| {
            let met = sweep.meet(&part, sweep.core);
            let met = met.filter(|stop| sweep.approaches(stop.gap));
            let Some(stop @ Stop { share, gap }) = met else { return };
            let (end, pierces) = (part.separation(sweep.to), sweep.pierces(&part, gap));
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

    /// Visits each part that may stop the body within `reach` of a move of the body's centre.
    #[inline]
    pub(super) fn for_each_part_along(
        &self,
        rank: usize,
        (from, to): (Vec2, Vec2),
        reach: f32,
        mut visit: impl FnMut(Wall<'a>, Convex),
    ) {
        let bounds = Bounds::between(from, to).grown(reach);
        let half_move = max((to.x - from.x).abs(), (to.y - from.y).abs()) / 2.0;
        for wall in self.walls_near(rank, (from + to) * 0.5, half_move + reach) {
            if self.proxies[rank].is_blocked_by(wall) {
                wall.collider
                    .outline
                    .for_each_part(wall.parts, &bounds, |_, part| visit(wall, part));
            }
        }
    }
}
