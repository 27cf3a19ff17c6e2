use crate::math::lerp;
use crate::snapshot::state;

/// The contract's generator: xorshift32.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Random {
    state: u32,
}
state!(fixed Random { state });

impl Random {
    /// A seed of 0, which xorshift never leaves, means 1.
    pub fn new(seed: u32) -> Self {
        Self { state: seed.max(1) }
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        (self.state >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        lerp(low, high, self.unit())
    }

    /// `value` or its negative, at even odds.
    pub fn random_sign(&mut self, value: f32) -> f32 {
        if self.unit() < 0.5 { -value } else { value }
    }
}
