//! Keeps bodies from passing through colliders.
//!
//! Contacts are found where a body ends up, and push it out by the nearest way. That is the wrong
//! way once its centre is past the middle of the collider. So each move of a centre is swept, and
//! a move that would come out on another side is cut short. Every other move is left alone.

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
/// The search for the moment of contact stops within this share of the core.
const TOLERANCE: f32 = 0.05;
/// A leeway stays good while jelly swells the core by up to this much.
const LEEWAY_GROWTH: f32 = 1.1;
/// Far from the origin, distances are only good to about this share of the position.
const LEEWAY_ROUNDING: f32 = 1e-5;
/// Only a graze takes more steps than this.
const MAX_STEPS: usize = 16;

/// A core circle moving in a straight line.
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
    tunnels: bool,
}

impl Sweep {
    /// Newton's method. The distance to a convex shape is convex, so no step overshoots.
    fn meet(&self, part: &Convex) -> Option<Stop> {
        let (path, mut share) = (self.to - self.from, 0.0);
        for _ in 0..MAX_STEPS {
            let gap = part.gap(self.from + path * share);
            let (left, approach) = (gap.distance - self.core, -gap.normal.dot(path));
            if approach <= 0.0 || left > approach * (1.0 - share) {
                return None;
            }
            if left < self.core * TOLERANCE {
                let tunnels = self.tunnels(part, gap);
                // What it was already sunk into does not stop it, unless it would come out beyond.
                return (tunnels || share > 0.0).then_some(Stop { share, gap, tunnels });
            }
            share += left / approach;
        }
        None
    }

    /// Whether the contacts at the end of the move would fail to send the body back to `entry`.
    fn tunnels(&self, part: &Convex, entry: Gap) -> bool {
        let end = part.gap(self.to);
        if entry.distance < 0.0 {
            return end.normal.dot(entry.normal) < SAME_SIDE_WITHIN;
        }
        // With its centre in a thin box, a body's samples are on both sides and touch neither.
        let straddles = matches!(part, Convex::Box { shape, .. }
            if end.distance < 0.0 && min(shape.half_size.x, shape.half_size.y) < self.spread);
        straddles || end.normal.dot(entry.normal) < SAME_SIDE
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
        let (core, lists_cover_it) = (proxy.core(), proxy.range.holds(from));
        let spread = if proxy.hull == Hull::Box { proxy.radius } else { 0.0 };
        let sweep = Sweep { from, to: proxy.centre, core, spread };
        let bounds = Bounds::between(from, sweep.to).grown(core);
        let (near, count) = (&self.broad_phase.near[rank], self.colliders.len());
        let next_collider = |from| match lists_cover_it && core <= proxy.radius {
            true => near.next_collider(from, count),
            false => (from < count).then_some((from, ALL_PARTS)),
        };

        let (mut first, mut tunnels, mut next) = (None::<(usize, Stop)>, false, 0);
        while let Some((wall, parts)) = next_collider(next) {
            next = wall + 1;
            self.colliders.at(wall).1.outline.for_each_part(parts, &bounds, |_, part| {
                let Some(stop) = sweep.meet(&part).filter(|_| self.blocks(rank, wall)) else {
                    return;
                };
                tunnels |= stop.tunnels;
                if first.is_none_or(|(_, first)| stop.share < first.share) {
                    first = Some((wall, stop));
                }
            });
        }

        let Some((wall, Stop { share, gap, .. })) = first.filter(|_| tunnels) else { return };
        let proxy = &mut self.proxies[rank];
        proxy.centre = from + (sweep.to - from) * share;
        proxy.swept_to = proxy.centre;
        let arm = -gap.normal * proxy.inner_radius();
        let point = proxy.centre + arm;
        self.bounce(rank, wall, point, arm, gap.normal);
        self.keep_listed(rank);
    }
}
