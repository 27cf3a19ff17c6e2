//! The solver's scratch tables, and how much of them carries over from one tick to the next.

use super::clearance::Clearance;
use super::flags::DirtyFlags;
use super::{FatCircle, NeighbourList, PairRow, Proxy, WordRow};
use core::ops::Range;

/// The solver's tables, with an entry for each body of each world. All of it can be rebuilt.
#[derive(Debug)]
pub struct Scratch<'a> {
    pub proxies: &'a mut [Proxy],
    pub words: &'a mut [WordRow],
    pub fat_circles: &'a mut [FatCircle],
    pub pairs: &'a mut [PairRow],
    pub neighbours: &'a mut [NeighbourList],
}

/// Which parts of the [`Scratch`] tables are still valid for one world. It never affects results.
#[derive(Clone, Debug)]
pub(crate) struct CacheState {
    /// The entries that describe this world's space and colliders. An entry is not tied to a body:
    /// whichever body uses it first checks that it is inside the space described.
    valid_entries: Range<usize>,
    /// Whether the bodies that were found to be resting can still be skipped.
    resting_is_valid: bool,
}

impl CacheState {
    pub const INVALID: Self = Self { valid_entries: 0..0, resting_is_valid: false };

    pub fn invalidate_resting_bodies(&mut self) {
        self.resting_is_valid = false;
    }

    pub fn invalidate_all(&mut self) {
        *self = Self::INVALID;
    }

    /// Resets whatever is invalid in `entries`, which are the world's for this tick. They shift
    /// when an earlier world gains or loses a body.
    pub(super) fn refresh(&mut self, scratch: &mut Scratch<'_>, entries: Range<usize>) {
        let mut invalid = entries.clone();
        if self.valid_entries.start == entries.start {
            invalid.start = self.valid_entries.end.min(entries.end);
        }
        scratch.fat_circles[invalid.clone()].fill(FatCircle::BLANK);
        scratch.neighbours[invalid.clone()].fill(NeighbourList::BLANK);
        scratch.proxies[invalid].iter_mut().for_each(|proxy| proxy.clearance = Clearance::NONE);
        if !self.resting_is_valid || self.valid_entries != entries {
            scratch.proxies[entries.clone()]
                .iter_mut()
                .for_each(|proxy| proxy.flags = DirtyFlags::NONE);
        }
        *self = Self { valid_entries: entries, resting_is_valid: true };
    }
}
