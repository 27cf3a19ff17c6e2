//! A body's response to contacts, which both solvers share.

use super::{Body, Impact, Motion};
use crate::events::EventWriter;
use crate::math::{Bounds, Rotation, Vec2, sanitize};
use crate::step::StepContext;
use crate::storage::PoolSlice;
use crate::{BodyId, Collider, Event, Obstacle};

/// A collider whose normal has a y below this is a floor.
pub(crate) const FLOOR_NORMAL_Y: f32 = -0.7;
/// A body reports no two hits closer than this, in seconds.
const HIT_INTERVAL: f32 = 0.12;
/// An impact whose normal has a y below this comes from underneath, and ends a hop.
const FROM_BELOW_NORMAL_Y: f32 = -0.5;

impl Body {
    /// Applies an impact at `point` to the jelly, and reports a hit if it is fast enough.
    #[inline]
    pub(crate) fn apply_impact(
        &mut self,
        body: BodyId,
        other: Obstacle,
        point: Vec2,
        impact: &Impact,
        step: &StepContext,
        events: &mut EventWriter<'_>,
    ) {
        let speed = impact.closing_speed;
        if speed >= self.jelly.def.min_speed {
            let angle = self.angle;
            self.jelly.apply_impact(impact, || Rotation::new(angle).apply_inverse(impact.normal));
            if self.is_airborne()
                && impact.velocity_change > 0.0
                && impact.normal.y < FROM_BELOW_NORMAL_Y
            {
                self.motion = Motion::Free;
            }
        }
        if self.params.hit_speed > 0.0 && speed >= self.params.hit_speed && self.hit_cooldown == 0 {
            self.hit_cooldown = step.wait(HIT_INTERVAL);
            let point = point.sanitized();
            let normal = impact.normal.sanitized();
            let speed = sanitize(speed);
            events.record(Event::Hit { body, other, point, normal, speed });
        }
    }

    /// Stops ignoring the ghost collider once the body's `bounds` have left the collider's. Returns
    /// whether that happened.
    pub(crate) fn end_ghost(
        &mut self,
        body: BodyId,
        bounds: impl FnOnce(&Self) -> Bounds,
        colliders: &PoolSlice<'_, Collider>,
        events: &mut EventWriter<'_>,
    ) -> bool {
        let Some(ghost) = self.ghost.filter(|_| !self.is_parked()) else { return false };
        let collider = colliders.index_of(ghost.0).map(|index| colliders.at(index).1);
        let is_clear = !collider.is_some_and(|it| it.swept_bounds().overlaps(&bounds(self)));
        if is_clear {
            self.ghost = None;
            events.record(Event::Clear { body, collider: ghost, position: self.position });
        }
        is_clear
    }
}
