//! The free space around a body, in which it can move without any test against a collider.
//!
//! It is a cache, and nothing here can change a result.

use super::Solver;
use super::proxy::Proxy;
use super::sweep::{CORE_REACH, Sweep};
use crate::math::{Bounds, LARGEST, Vec2, max, min};

/// Far from the origin, distances are only good to about this share of the position.
const ROUNDING: f32 = 1e-5;

/// A circle with no collider in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clearance {
    centre: Vec2,
    /// The squared distance from `centre` within which the whole body is inside the circle.
    body_limit_squared: f32,
    /// The same for the body's core.
    core_limit_squared: f32,
    radius: f32,
}

impl Clearance {
    pub const NONE: Self =
        Self { centre: Vec2::ZERO, body_limit_squared: 0.0, core_limit_squared: 0.0, radius: 0.0 };
    pub const EVERYWHERE: Self = Self { radius: LARGEST, ..Self::NONE };

    /// Whether a body centred on `point` touches no collider.
    #[inline]
    pub fn contains_body(&self, point: Vec2) -> bool {
        (point - self.centre).length_squared() < self.body_limit_squared
    }

    /// A move between two points that pass this test needs no sweep.
    #[inline]
    pub fn contains_core(&self, point: Vec2) -> bool {
        (point - self.centre).length_squared() < self.core_limit_squared
    }
}

impl Proxy {
    /// Updates the limits for the body's current size, or clears them if the next sweep starts
    /// outside. Returns whether all of the body is inside at both ends of that sweep.
    #[inline]
    pub(super) fn fit_clearance(&mut self) -> bool {
        let core = self.core() * CORE_REACH;
        let clearance = &mut self.clearance;
        let room = |reach| max(clearance.radius - reach, 0.0);
        let body_limit = room(max(self.radius, core));
        let core_limit = room(core);
        clearance.body_limit_squared = body_limit * body_limit;
        clearance.core_limit_squared = core_limit * core_limit;
        if clearance.contains_body(self.swept_to) {
            return clearance.contains_body(self.centre);
        }
        if !clearance.contains_core(self.swept_to) {
            clearance.body_limit_squared = 0.0;
            clearance.core_limit_squared = 0.0;
        }
        false
    }
}

impl Solver<'_, '_, '_> {
    /// Measures the clearance at the end of `sweep`, where the body now is. Returns whether that
    /// also proved that the sweep can be skipped.
    #[inline]
    pub(super) fn measure_clearance(&mut self, index: usize, sweep: &Sweep) -> bool {
        let neighbours = &self.neighbours[index];
        let centre = sweep.to;
        let mut radius = neighbours.margin_around(centre);
        let rounding = (centre.x.abs() + centre.y.abs()) * ROUNDING;
        let area = Bounds::square(centre, radius);
        let mut nth = 0;
        let mut can_skip = sweep.stays_within(radius - rounding);
        while let Some(candidate) = neighbours.get(nth, self.colliders) {
            candidate.collider.outline.for_each_part(candidate.parts, &area, |_, part| {
                let separation = part.separation(centre);
                radius = min(radius, separation.distance);
                can_skip = can_skip && sweep.can_skip(&part, separation, rounding);
            });
            nth += 1;
        }
        radius -= rounding + radius.abs() * ROUNDING;
        self.proxies[index].clearance = Clearance { centre, radius, ..Clearance::NONE };
        can_skip
    }
}
