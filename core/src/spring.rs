use crate::Result;
use crate::definition::Validate;
use crate::math::sanitize;
use wobble_contracts::hash_fields;

/// A damped spring that acts the same on any mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    /// Acceleration for each unit of error, in 1/s². Zero turns the spring off.
    pub stiffness: f32,
    /// Deceleration for each unit of speed, in 1/s.
    pub damping: f32,
}
hash_fields!(Spring { stiffness, damping });

/// Semi-implicit Euler blows up once k·h² + 2c·h passes 4, and rings well before. Past half of
/// that, a spring is stepped implicitly, which is stable at any stiffness.
const EULER_LIMIT: f32 = 2.0;

impl Spring {
    /// A spring that does nothing.
    pub const OFF: Self = Self::new(0.0, 0.0);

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
hash_fields!(SpringState { value, speed });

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
