use crate::Result;
use crate::definition::Validate;
use crate::math::sanitize;
use crate::snapshot::{NOT_NEGATIVE, hash_as_state, state};
use core::f32::consts::TAU;

/// A damped spring that acts the same on any mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    /// Acceleration for each unit of error, in 1/s². Zero turns the spring off.
    pub stiffness: f32,
    /// Deceleration for each unit of speed, in 1/s.
    pub damping: f32,
}
state!(Spring { stiffness in NOT_NEGATIVE, damping in NOT_NEGATIVE });
hash_as_state!(Spring);

/// Semi-implicit Euler blows up once k·h² + 2c·h passes 4, and rings well before. Past half of
/// that, a spring is stepped implicitly, which is stable at any stiffness.
const EULER_LIMIT: f32 = 2.0;

impl Spring {
    /// A spring that does nothing.
    pub const OFF: Self = Self::new(0.0, 0.0);

    /// Half a second with no overshoot.
    pub const SMOOTH: Self = Self::with_bounce(0.5, 0.0);
    /// Quick, with a trace of overshoot.
    pub const SNAPPY: Self = Self::with_bounce(0.3, 0.15);
    /// It overshoots once, clearly.
    pub const BOUNCY: Self = Self::with_bounce(0.45, 0.45);
    /// It swings back and forth several times, like jelly.
    pub const WOBBLY: Self = Self::with_bounce(0.4, 0.75);

    /// A spring from how it feels.
    ///
    /// `duration` is the period that it would have with no damping, in seconds. With no bounce, it
    /// covers 98.6% of any distance in that time. A duration of zero turns it off.
    ///
    /// `bounce` is one minus the damping ratio: at 0 it just does not overshoot, and at 1 it never
    /// stops. Down toward −1 it creeps instead, with a damping ratio of 1 / (1 + bounce).
    pub const fn with_bounce(duration: f32, bounce: f32) -> Self {
        if duration <= 0.0 {
            return Self::OFF;
        }
        let frequency = TAU / duration.max(0.001);
        let ratio = if bounce < 0.0 { 1.0 / (1.0 + bounce.max(-0.99)) } else { 1.0 - bounce };
        Self::new(frequency * frequency, 2.0 * ratio * frequency)
    }

    /// A spring from its stiffness and damping. It stops overshooting at damping 2√stiffness.
    pub const fn new(stiffness: f32, damping: f32) -> Self {
        Self { stiffness, damping }
    }

    #[inline]
    pub(crate) fn is_on(self) -> bool {
        self.stiffness > 0.0
    }

    /// The speed after `h` seconds, where `error` is the target minus the value.
    #[inline]
    pub(crate) fn next_speed(self, error: f32, speed: f32, h: f32) -> f32 {
        let Self { stiffness, damping } = self;
        if (stiffness * h + 2.0 * damping) * h < EULER_LIMIT {
            speed + (stiffness * error - damping * speed) * h
        } else {
            (speed + stiffness * error * h) / (1.0 + (damping + stiffness * h) * h)
        }
    }
}

impl Validate for Spring {
    fn validate(self, _: &'static str, _: f32) -> Result<Self> {
        Ok(Self::new(
            self.stiffness.validate("stiffness", 0.0)?,
            self.damping.validate("damping", 0.0)?,
        ))
    }
}

/// A value that a spring drives, and its rate of change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SpringState {
    pub value: f32,
    pub speed: f32,
}
state!(fixed SpringState { value, speed });

impl SpringState {
    pub const fn at(value: f32) -> Self {
        Self { value, speed: 0.0 }
    }

    #[inline]
    pub fn step(&mut self, spring: Spring, target: f32, h: f32) {
        // A spring at rest is skipped. Comparing bits takes one branch instead of four.
        if (self.value.to_bits() ^ target.to_bits()) | self.speed.to_bits() != 0 {
            self.speed = sanitize(spring.next_speed(target - self.value, self.speed, h));
            self.value = sanitize(self.value + self.speed * h);
        }
    }

    pub fn kick(&mut self, speed: f32) {
        self.speed = sanitize(self.speed + speed);
    }
}
