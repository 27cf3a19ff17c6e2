//! Handles physics events.

use super::Scene;
use crate::sounds::{pitch_of, volume_of};
use crate::sparks::Spark;
use wobble_contracts::frame::Voice;
use wobble_core::{BodyId, Burst, Event, Obstacle, Result, Vec2};

/// A surface is a floor if its normal points up by more than this.
const FLOOR_NORMAL: f32 = -0.7;
/// The impact speeds from which a fall raises dust, and sparks, in px/s.
const DUST_SPEED: f32 = 320.0;
const SPARK_SPEED: f32 = 638.0;

impl Scene {
    pub fn handle_event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Land { body, position, speed, .. } => match self.title.index_of(body) {
                Some(letter) => self.title.landed(&mut self.context, letter, position, speed),
                // A toy only lands from a flight when the pocket has swallowed it.
                None => self.toys.remove(&mut self.context, body),
            },
            Event::Hit { body, other, point, normal, speed, .. } => match self.title.index_of(body)
            {
                Some(letter) => self.title.hit(&mut self.context, letter, point, normal, speed),
                None => {
                    let on_floor =
                        matches!(other, Obstacle::Collider(_)) && normal.y < FLOOR_NORMAL;
                    self.toy_hit(body, point, speed, on_floor)
                }
            },
            Event::Enter { body, .. } | Event::Leave { body, .. } => {
                if let Some(toy) = self.toys.with_body(body) {
                    toy.in_pocket = matches!(event, Event::Enter { .. });
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn toy_hit(&mut self, body: BodyId, point: Vec2, speed: f32, on_floor: bool) -> Result<()> {
        let Some(toy) = self.toys.with_body(body) else { return Ok(()) };
        self.context.sounds.play(Voice::Click, 2.0 * pitch_of(toy.radius), volume_of(speed), point);
        let burst = Burst::new().at(point);
        if on_floor && speed > DUST_SPEED {
            for outward in [-170.0, -10.0] {
                self.context.burst(Spark::Dust, burst.count(2).angle(outward).spread(24.0))?;
            }
        }
        if on_floor && speed > SPARK_SPEED {
            self.context.burst(Spark::Bottom, burst.count(3).spread(90.0).speed_scale(0.35))?;
        }
        Ok(())
    }
}
