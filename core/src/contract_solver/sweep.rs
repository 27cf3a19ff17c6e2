//! Continuous collision detection, which keeps bodies from tunnelling through colliders.
//!
//! Contacts are found where a body ends up, and push it to the nearest surface. That is the wrong
//! one once its centre is past the middle of the collider. So each move of a centre is swept, and
//! a move that would come out on another side is cut short. Every other move is left alone.
//!
//! In a crease, the push out of one side leads into the other, and a body could work its way
//! through in small steps. There, a small inner core around the centre may not penetrate at all.

use super::Solver;
use super::neighbour_list::Candidate;
use super::proxy::{Proxy, ProxyKind};
use crate::convex::{Convex, Separation};
use crate::math::{Bounds, Vec2, max, min};

/// The circle that is swept, as a share of the largest circle inside the body. The rest may sink
/// in, which is what lets a body that is pressed against a wall slide along it.
const CORE_SHARE: f32 = 0.5;
/// The smallest core, in px: well above the rounding of a position.
const MIN_CORE: f32 = 0.05;
/// A move tunnels if the cosine between the normals at its entry and at its end is below this.
const SAME_SIDE: f32 = 0.2;
/// The same for a centre that starts inside. It has no entry side, and may exit by an adjacent one.
const SAME_SIDE_WITHIN: f32 = -0.5;
/// A body is in a crease if it touches surfaces whose normals are this far apart: 60°.
const CREASE: f32 = 1.0;
/// It is also in one if its core would end between surfaces whose normals are this far apart, as in
/// the neck between two circles.
const NECK: f32 = 1.7;
/// How far to look for a crease, in core radii. It is a little more than the body's radius, because
/// a body only just touches what it rests on.
const CREASE_REACH: f32 = 2.2;
/// The radius of the inner core, as a share of the core's.
const INNER_CORE_SHARE: f32 = 0.25;
/// A slide removes slightly more than the inward part of a move, so that rounding cannot leave the
/// move pointing inward.
const SLIDE_LIFT: f32 = 1.01;
/// The search for the time of impact stops within this share of the core.
const TOLERANCE: f32 = 0.05;
/// Nothing further than this from the centre's path affects a sweep, in core radii.
pub(super) const CORE_REACH: f32 = 1.0 + 2.0 * TOLERANCE;
/// The limit on Newton iterations. Only a grazing contact needs more.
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

/// Where a sweep first touches a collider.
#[derive(Clone, Copy)]
struct SweepHit {
    /// The fraction of the move that comes before it.
    fraction: f32,
    separation: Separation,
}

/// What a sweep found.
#[derive(Default)]
struct SweepResult<'a> {
    /// The first collider in the way.
    first: Option<(Candidate<'a>, SweepHit)>,
    tunnels: bool,
    /// Whether the inner core goes into a collider.
    pierces: bool,
    /// Whether the centre goes into a collider and stays there.
    sinks: bool,
}

impl Sweep {
    /// Where a circle of `radius` first touches `part`, by Newton's method. The distance to a
    /// convex shape is convex, so no step overshoots.
    fn time_of_impact(&self, part: &Convex, radius: f32) -> Option<SweepHit> {
        let path = self.to - self.from;
        let mut fraction = 0.0;
        for _ in 0..MAX_STEPS {
            let separation = part.separation(self.from + path * fraction);
            let remaining = separation.distance - radius;
            let approach = -separation.normal.dot(path);
            if remaining > max(approach, 0.0) * (1.0 - fraction) {
                return None;
            }
            if remaining < radius * TOLERANCE {
                return Some(SweepHit { fraction, separation });
            }
            fraction += remaining / approach;
        }
        None
    }

    /// Whether the core stays inside the square of `reach` around the end of the move.
    #[inline]
    pub fn stays_within(&self, reach: f32) -> bool {
        let back = self.from - self.to;
        max(back.x.abs(), back.y.abs()) + self.core * CORE_REACH < reach
    }

    /// A quick, conservative test that `part` cannot affect the move, with a tolerance of
    /// `rounding` px. The part lies wholly behind the line through its nearest point to the `end`.
    #[inline]
    pub fn can_skip(&self, part: &Convex, end: Separation, rounding: f32) -> bool {
        let nearest = end.distance + min(end.normal.dot(self.from - self.to), 0.0) - rounding;
        nearest > self.core * CORE_REACH
            || nearest > self.inner_core() * CORE_REACH
                && part.separation(self.from).normal.dot(end.normal) > 2.0 * SAME_SIDE
    }

    fn inner_core(&self) -> f32 {
        max(self.core * INNER_CORE_SHARE, MIN_CORE)
    }

    fn approaches(&self, separation: Separation) -> bool {
        separation.normal.dot(self.to - self.from) < 0.0
    }

    /// Whether the contacts at the `end` of the move would fail to send the body back to `entry`.
    fn tunnels(&self, part: &Convex, entry: Separation, end: Separation) -> bool {
        let (half_thickness, crosses_segment) = match part {
            Convex::Capsule(capsule) => {
                let ends_on_it = end.distance + capsule.radius < MIN_CORE / 2.0;
                (capsule.radius, ends_on_it || capsule.is_crossed(self.from, self.to))
            }
            Convex::Box { shape, .. } => (min(shape.half_size.x, shape.half_size.y), false),
        };
        // With its centre in a thin collider, a box has samples on both sides of it.
        let straddles = half_thickness < self.spread && entry.distance >= 0.0 && end.distance < 0.0;
        let same_side = if entry.distance < 0.0 { SAME_SIDE_WITHIN } else { SAME_SIDE };
        crosses_segment || straddles || end.normal.dot(entry.normal) < same_side
    }

    /// Whether the move takes the inner core into `part` from outside.
    fn pierces(&self, part: &Convex, entry: Separation) -> bool {
        entry.distance >= 0.0 && self.time_of_impact(part, self.inner_core()).is_some()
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
    pub(super) fn stop_tunnelling(&mut self, index: usize) {
        let proxy = &mut self.proxies[index];
        if proxy.clearance.contains_core(proxy.centre) {
            proxy.swept_to = proxy.centre;
        } else {
            self.leave_clearance(index);
        }
    }

    #[inline(never)]
    fn leave_clearance(&mut self, index: usize) {
        self.update_neighbours(index);
        let proxy = &mut self.proxies[index];
        let from = core::mem::replace(&mut proxy.swept_to, proxy.centre);
        let spread = if proxy.kind == ProxyKind::Box { proxy.radius } else { 0.0 };
        let sweep = Sweep { from, to: proxy.centre, core: proxy.core(), spread };
        if !self.measure_clearance(index, &sweep) && from != sweep.to {
            self.sweep(index, sweep);
        }
        self.proxies[index].fit_clearance();
    }

    #[inline(never)]
    fn sweep(&mut self, index: usize, sweep @ Sweep { from, .. }: Sweep) {
        let result = self.cast(index, &sweep);
        let Some((candidate, SweepHit { fraction, separation })) =
            result.first.filter(|_| result.tunnels)
        else {
            if result.sinks {
                // The entry side is only known from outside, so the next sweep starts there too.
                self.proxies[index].swept_to = from;
            }
            return;
        };
        let path = sweep.to - from;
        let mut centre = from + path * fraction;
        if fraction == 0.0 {
            // A jammed body would never get out if all of each move were refused.
            let to = sweep.to - separation.normal * (separation.normal.dot(path) * SLIDE_LIFT);
            let slide = self.cast(index, &Sweep { to, ..sweep });
            if !slide.tunnels && !slide.sinks {
                centre = to;
            }
        }
        self.stop_at(index, candidate, centre, separation.normal);
    }

    fn stop_at(&mut self, index: usize, candidate: Candidate<'_>, centre: Vec2, normal: Vec2) {
        let proxy = &mut self.proxies[index];
        proxy.centre = centre;
        proxy.swept_to = centre;
        let arm = -normal * proxy.inner_radius();
        self.apply_collider_impulse(index, candidate, centre + arm, arm, normal);
    }

    fn cast(&self, index: usize, sweep: &Sweep) -> SweepResult<'a> {
        let result = self.cast_core(index, sweep, false);
        if result.pierces && self.is_in_crease(index, sweep) {
            return self.cast_core(index, sweep, true);
        }
        result
    }

    #[inline(never)]
    fn is_in_crease(&self, index: usize, sweep: &Sweep) -> bool {
        let reach = sweep.core * CREASE_REACH;
        let mut met = Bounds::EMPTY;
        let mut at_end = Bounds::EMPTY;
        self.for_each_part_along(index, sweep.from, sweep.to, reach, |_, part| {
            if let Some(hit) = sweep.time_of_impact(&part, reach) {
                met = met.union(Bounds::square(hit.separation.normal, 0.0));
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

    fn cast_core(&self, index: usize, sweep: &Sweep, in_crease: bool) -> SweepResult<'a> {
        let mut result = SweepResult::default();
        self.for_each_part_along(index, sweep.from, sweep.to, sweep.core, |candidate, part| {
            let met = sweep.time_of_impact(&part, sweep.core);
            let met = met.filter(|hit| sweep.approaches(hit.separation));
            let Some(hit @ SweepHit { fraction, separation }) = met else { return };
            let end = part.separation(sweep.to);
            let pierces = sweep.pierces(&part, separation);
            let tunnels = sweep.tunnels(&part, separation, end) || in_crease && pierces;
            result.pierces |= pierces;
            result.tunnels |= tunnels;
            result.sinks |= separation.distance >= 0.0 && end.distance < 0.0;
            // A collider that it already penetrated stops it only if it would exit on the far side.
            if (tunnels || fraction > 0.0)
                && result.first.is_none_or(|(_, first)| fraction < first.fraction)
            {
                result.first = Some((candidate, hit));
            }
        });
        result
    }

    /// Visits each part that may stop the body within `reach` of a move of the body's centre.
    #[inline]
    pub(super) fn for_each_part_along(
        &self,
        index: usize,
        from: Vec2,
        to: Vec2,
        reach: f32,
        mut visit: impl FnMut(Candidate<'a>, Convex),
    ) {
        let bounds = Bounds::between(from, to).grown(reach);
        let half_move = max((to.x - from.x).abs(), (to.y - from.y).abs()) / 2.0;
        for candidate in self.colliders_near(index, (from + to) * 0.5, half_move + reach) {
            if self.proxies[index].is_blocked_by(candidate) {
                candidate
                    .collider
                    .outline
                    .for_each_part(candidate.parts, &bounds, |_, part| visit(candidate, part));
            }
        }
    }
}
