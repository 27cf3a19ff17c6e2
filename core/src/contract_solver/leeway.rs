//! The open space around a body, in which it can move with no test against any collider.
//!
//! It is a cache, and nothing here can change a result.

use super::Solver;
use super::proxy::Proxy;
use super::sweep::{CORE_REACH, Sweep};
use crate::math::{Bounds, Vec2, max, min};

/// Far from the origin, distances are only good to about this share of the position.
const ROUNDING: f32 = 1e-5;

/// A circle with no collider in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leeway {
    centre: Vec2,
    /// The square of how far from there the body's centre can be with all of the body inside…
    for_body: f32,
    /// …and with its core inside.
    for_core: f32,
    radius: f32,
}

impl Leeway {
    pub const NONE: Self = Self { centre: Vec2::ZERO, for_body: 0.0, for_core: 0.0, radius: 0.0 };

    /// Whether a body centred on `point` touches no collider.
    #[inline]
    pub fn holds_body(&self, point: Vec2) -> bool {
        (point - self.centre).length_squared() < self.for_body
    }

    /// A move between two points that pass this test needs no sweep.
    #[inline]
    pub fn holds_core(&self, point: Vec2) -> bool {
        (point - self.centre).length_squared() < self.for_core
    }
}

impl Proxy {
    /// Fits the leeway to the body's size now, or gives it up if the next sweep starts outside.
    /// Returns whether all of the body is inside at both ends of that sweep.
    #[inline]
    pub(super) fn fit_leeway(&mut self) -> bool {
        let (core, leeway) = (self.core() * CORE_REACH, &mut self.leeway);
        let room = |reach| max(leeway.radius - reach, 0.0);
        let (for_body, for_core) = (room(max(self.radius, core)), room(core));
        (leeway.for_body, leeway.for_core) = (for_body * for_body, for_core * for_core);
        if leeway.holds_body(self.swept_to) {
            return leeway.holds_body(self.centre);
        }
        if !leeway.holds_core(self.swept_to) {
            (leeway.for_body, leeway.for_core) = (0.0, 0.0);
        }
        false
    }
}

impl Solver<'_, '_, '_> {
    /// Puts the body's leeway around the end of `sweep`, where it now is. Returns whether that also
    /// showed the move to be harmless.
    #[inline]
    pub(super) fn measure_leeway(&mut self, rank: usize, sweep: &Sweep) -> bool {
        let (near, centre) = (&self.near[rank], sweep.to);
        let mut radius = near.margin_around(centre);
        let rounding = (centre.x.abs() + centre.y.abs()) * ROUNDING;
        let (area, mut nth) = (Bounds::square(centre, radius), 0);
        let mut harmless = !crate::SMALL && sweep.stays_within(radius - rounding);
        while let Some(wall) = near.wall(nth, true, self.colliders) {
            wall.collider.outline.for_each_part(wall.parts, &area, |_, part| {
                let gap = part.separation(centre);
                radius = min(radius, gap.distance);
                harmless = harmless && sweep.is_harmless(&part, gap, rounding);
            });
            nth += 1;
        }
        radius -= rounding + radius.abs() * ROUNDING;
        self.proxies[rank].leeway = Leeway { centre, radius, ..Leeway::NONE };
        harmless
    }
}
