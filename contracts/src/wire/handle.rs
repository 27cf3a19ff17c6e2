use super::Kind;
use crate::hash::{StateHash, StateHasher};

/// An object's name on the wire: `kind << 28 | generation << 16 | slot`. Zero names nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle(pub u32);

const GENERATION_MASK: u16 = 0xfff;

impl Handle {
    /// What a refused create returns.
    pub const NONE: Self = Self(0);

    /// Packs a handle. Only the low 12 bits of `generation` are kept.
    pub const fn new(kind: Kind, generation: u16, slot: u16) -> Self {
        Self(kind.number() << 28 | ((generation & GENERATION_MASK) as u32) << 16 | slot as u32)
    }

    /// The kind of object named, if it is a known one.
    pub const fn kind(self) -> Option<Kind> {
        Kind::from_number(self.0 >> 28)
    }

    /// How often the slot had been freed when the object took it, modulo 4,096.
    pub const fn generation(self) -> u16 {
        (self.0 >> 16) as u16 & GENERATION_MASK
    }

    /// The object's place among its kind, from 1.
    pub const fn slot(self) -> u16 {
        self.0 as u16
    }
}

impl StateHash for Handle {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.0);
    }
}
