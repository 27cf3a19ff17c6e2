use wobble_contracts::hash::{StateHash, StateHasher};

/// The mulberry32 generator: small, quick, and the same everywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(u32);

impl Random {
    /// A generator that starts from `seed`.
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// The next 32 bits.
    pub const fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x6d2b_79f5);
        let mut mixed = (self.0 ^ (self.0 >> 15)).wrapping_mul(self.0 | 1);
        mixed ^= mixed.wrapping_add((mixed ^ (mixed >> 7)).wrapping_mul(mixed | 61));
        mixed ^ (mixed >> 14)
    }

    /// A number from 0 up to, but never, 1.
    pub const fn unit(&mut self) -> f32 {
        const STEPS: f32 = (1 << f32::MANTISSA_DIGITS) as f32;
        (self.bits() >> (u32::BITS - f32::MANTISSA_DIGITS)) as f32 / STEPS
    }

    /// A number between two others.
    pub fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        low + (high - low) * self.unit()
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Returns −1 or 1 with equal probability.
    pub fn sign(&mut self) -> f32 {
        if self.chance(0.5) { -1.0 } else { 1.0 }
    }

    /// An index into a list of `length` items; 0 if there are none.
    pub const fn index(&mut self, length: usize) -> usize {
        ((self.bits() as u64 * length as u64) >> u32::BITS) as usize
    }
}

impl StateHash for Random {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.0);
    }
}
