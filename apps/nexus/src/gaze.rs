//! The point that every pair of eyes follows.

use crate::world::MIDDLE;
use wobble_contracts::{frame::Affine, hash_fields};
use wobble_core::{Vec2, vec2};
use wobble_kit::time::{Ease, Tween, frames};

/// The fraction of the way to its target that the gaze moves each frame.
const FOLLOW: f32 = 0.3;
/// A target at this distance turns an eye half way, in px, so that eyes never snap across.
const NEAR: f32 = 25.0;

#[derive(Debug)]
pub struct Gaze {
    point: Vec2,
    /// How strongly the eyes follow the point: from 0, looking straight ahead, to 1.
    interest: Tween,
}
hash_fields!(Gaze { point, interest });

impl Gaze {
    pub fn new() -> Self {
        Self { point: vec2(MIDDLE, MIDDLE), interest: Tween::at(0.0) }
    }

    pub fn step(&mut self, target: Option<Vec2>) {
        match target {
            Some(target) => {
                self.point = (self.point + (target - self.point) * FOLLOW).sanitized();
                self.interest.animate_to(1.0, 0.15, Ease::Out);
            }
            None => self.interest.animate_to(0.0, 0.7, Ease::Smooth),
        }
        self.interest.step();
    }

    /// The direction in which a face at `transform` looks, in its local axes. Its length is at most
    /// about 1.
    pub fn direction_from(&self, transform: &Affine) -> Vec2 {
        let away = self.point - transform.origin.into();
        let direction = away * (self.interest.value() / (away.length() + NEAR));
        vec2(direction.dot(transform.x_axis.into()), direction.dot(transform.y_axis.into()))
    }
}

/// Whether eyes that blink every `period` seconds are shut at `frame`.
pub fn is_blinking(frame: u32, period: f32) -> bool {
    const BLINK: u32 = frames(0.13);
    frame % frames(period) >= frames(period) - BLINK
}
