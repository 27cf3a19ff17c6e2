//! The position of an object in its pool.

use crate::snapshot::state;
use wobble_contracts::wire::Handle;

/// The position of an object in its pool. It counts from 0, whereas handles count slots from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(u16);

impl Slot {
    /// The first slot of a pool. Its bits are all zero, so it can fill unused table entries.
    pub const FIRST: Self = Self(0);

    #[inline]
    pub const fn from_index(index: u16) -> Self {
        Self(index)
    }

    /// The slot that `handle` names. A handle whose slot number is 0 maps past the end of any pool.
    #[inline]
    pub const fn of(handle: Handle) -> Self {
        Self(handle.slot().wrapping_sub(1))
    }

    /// The index into a table that has one entry for each slot.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The slot as handles number it, from 1.
    #[inline]
    pub const fn number(self) -> u16 {
        self.0.wrapping_add(1)
    }
}

state!(fixed Slot { 0 });
