//! What the scene does about the engine's events.

use crate::scene::Scene;
use crate::sounds::{loudness, pitch_of};
use crate::sparks::Spark;
use wobble_contracts::frame::Voice;
use wobble_core::{BodyId, Burst, Event, Obstacle, Result, Vec2};

/// A surface is a floor if its normal points up by more than this.
const FLOOR_NORMAL: f32 = -0.7;
/// A fall raises dust from this speed and sparks from that one, in px/s.
const DUST_SPEED: f32 = 320.0;
const SPARK_SPEED: f32 = 638.0;

impl Scene {
    pub fn react(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Land { body, position, speed, .. } => match self.title.index_of(body) {
                Some(letter) => self.title.landed(&mut self.stage, letter, position, speed),
                // A toy's only flight is down the pocket's throat.
                None => self.toys.remove(&mut self.stage, body),
            },
            Event::Hit { body, other, point, normal, speed, .. } => match self.title.index_of(body)
            {
                Some(letter) => self.title.hit(&mut self.stage, letter, point, normal, speed),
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
        self.stage.sounds.play(Voice::Click, 2.0 * pitch_of(toy.radius), loudness(speed), point);
        let burst = Burst::new().at(point);
        if on_floor && speed > DUST_SPEED {
            for outward in [-170.0, -10.0] {
                self.stage.burst(Spark::Dust, burst.count(2).angle(outward).spread(24.0))?;
            }
        }
        if on_floor && speed > SPARK_SPEED {
            self.stage.burst(Spark::Bottom, burst.count(3).spread(90.0).speed_scale(0.35))?;
        }
        Ok(())
    }
}
