//! What a body makes of the things that it meets, whichever solver finds them.

use super::{Body, Impact, Motion};
use crate::events::Recorder;
use crate::math::{Bounds, Rotation, Vec2, tame};
use crate::step::Step;
use crate::storage::Members;
use crate::{BodyId, Collider, Event, Obstacle};

/// A collider whose normal has a y below this is a floor.
pub(crate) const FLOOR: f32 = -0.7;
/// A body reports no two hits closer than this, in seconds.
const HIT_INTERVAL: f32 = 0.12;
/// A blow whose normal has a y below this comes from underneath, and ends a hop.
const FROM_BELOW: f32 = -0.5;

impl Body {
    /// Takes a blow at `point`: its jelly feels it, and it may be reported.
    #[inline]
    pub(crate) fn take_blow(
        &mut self,
        (body, other): (BodyId, Obstacle),
        point: Vec2,
        impact: &Impact,
        step: &Step,
        events: &mut Recorder<'_>,
    ) {
        let speed = impact.closing_speed;
        if speed >= self.jelly.def.min_speed {
            let angle = self.angle;
            self.jelly.take_impact(impact, || Rotation::new(angle).undo(impact.normal));
            if self.is_airborne() && impact.velocity_change > 0.0 && impact.normal.y < FROM_BELOW {
                self.motion = Motion::Free;
            }
        }
        if self.tuning.hit_speed > 0.0 && speed >= self.tuning.hit_speed && self.hit_wait == 0 {
            self.hit_wait = step.wait(HIT_INTERVAL);
            let (point, normal, speed) = (point.tamed(), impact.normal.tamed(), tame(speed));
            events.record(Event::Hit { body, other, point, normal, speed });
        }
    }

    /// Ends its ghost if the square `around` it has got clear of that. Returns whether it did.
    pub(crate) fn end_ghost(
        &mut self,
        body: BodyId,
        around: impl FnOnce(&Self) -> Bounds,
        colliders: &Members<'_, Collider>,
        events: &mut Recorder<'_>,
    ) -> bool {
        let Some(ghost) = self.ghost.filter(|_| !self.is_parked()) else { return false };
        let collider = colliders.rank_of(ghost.0).map(|rank| colliders.at(rank).1);
        let is_clear = !collider.is_some_and(|it| it.swept_bounds().overlaps(&around(self)));
        if is_clear {
            self.ghost = None;
            events.record(Event::Clear { body, collider: ghost, position: self.position });
        }
        is_clear
    }
}
