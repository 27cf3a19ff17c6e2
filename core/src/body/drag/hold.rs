//! A pointer that holds a body under drag rules, and the velocity that it lets go with.

use crate::math::{Vec2, decay, sanitize};
use crate::snapshot::{NOT_NEGATIVE, state};

/// How fast old motion is forgotten, in 1/s. It averages about the last 80 ms.
const FORGETTING_RATE: f32 = 25.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    /// In the world, before the rules act on it.
    pub pointer: Vec2,
    /// From the pointer to the body, when it was grabbed.
    pub grip: Vec2,
    /// The body's offset when it was grabbed.
    pub offset_at_grab: Vec2,
    /// Where the rules put the body at the last sample.
    last_position: Vec2,
    /// An exponentially weighted mean of its velocity since it first moved.
    pub velocity: Vec2,
    /// The sum of that mean's weights.
    weight: f32,
}
state!(Hold { pointer, grip, offset_at_grab, last_position, velocity, weight in NOT_NEGATIVE });

impl Hold {
    pub fn new(pointer: Vec2, position: Vec2, offset_at_grab: Vec2) -> Self {
        let grip = (position - pointer).sanitized();
        Self {
            pointer,
            grip,
            offset_at_grab,
            last_position: position,
            velocity: Vec2::ZERO,
            weight: 0.0,
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.pointer = (self.pointer + by).sanitized();
        self.last_position = (self.last_position + by).sanitized();
    }

    pub fn has_moved_to(&self, position: Vec2) -> bool {
        /// Less than this, in px, is rounding.
        const NEGLIGIBLE: f32 = 0.01;
        (position - self.last_position).sanitized().length() > NEGLIGIBLE
    }

    /// Takes in where the body is after a tick of `seconds`.
    pub fn sample(&mut self, position: Vec2, seconds: f32) {
        if self.weight > 0.0 || self.has_moved_to(position) {
            let measured = (position - self.last_position).sanitized() * (1.0 / seconds);
            self.weight = sanitize(1.0 + self.weight * decay(FORGETTING_RATE, seconds));
            self.velocity =
                (self.velocity + (measured - self.velocity) * (1.0 / self.weight)).sanitized();
            self.last_position = position;
        }
    }
}
