//! Finds the pairs of bodies whose bounds overlap, where at least one is stirred.
//!
//! The world is cut into level bands as high as a body, and each band is swept from left to right.
//! Nothing is kept between ticks, so the order of the pairs follows from the state alone.

use super::Solver;
use crate::math::{max, min};

/// Up to this many stirred bodies, it is quicker to try each against all the rest.
const FEW: usize = 6;
/// A body this many times higher than the mean would make every band high, and is tried on its own.
const TALL: f32 = 3.0;
const BAND: u64 = 1 << 48;
const SLOT: u64 = 0xffff;
const LAST_BAND: f32 = 65_000.0;

/// Orders as `x` does, in the bits between a key's band and its slot.
#[inline(always)]
fn across(x: f32) -> u64 {
    // Adding zero turns −0 into +0.
    let bits = (x + 0.0).to_bits();
    u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) << 16
}

impl Solver<'_, '_, '_> {
    #[inline(never)]
    pub(super) fn find_pairs(&mut self, keys: &mut [u64]) {
        let (mut count, mut top, mut total) = (0, f32::MAX, 0.0);
        for slot in self.bodies.slots().map(crate::storage::Slot::number) {
            let mover = &self.movers[slot];
            if mover.filter.layer != 0 {
                keys[count] = slot.into();
                count += 1;
                top = min(top, mover.bounds.low.y);
                total += mover.bounds.high.y - mover.bounds.low.y;
            }
        }
        let (keys, few) = (&mut keys[..count], self.census.stirred <= FEW);
        let tall = TALL * total / count.max(1) as f32;

        // Those that are tried on their own go to the front.
        let (mut loners, mut band_height) = (0, 1.0);
        for place in 0..count {
            let mover = &self.movers[keys[place] as u16];
            let height = mover.bounds.high.y - mover.bounds.low.y;
            if if few { mover.is_stirred } else { height > tall } {
                keys.swap(loners, place);
                loners += 1;
            } else {
                band_height = max(band_height, height);
            }
        }
        for place in 0..loners {
            let slot = keys[place] as u16;
            keys[place + 1..].iter().for_each(|&other| self.try_pair(slot, other as u16));
        }
        if !few {
            // A little higher, so that rounding never puts neighbours two bands apart.
            self.sweep(&mut keys[loners..], top, 1.0 / (band_height * 1.02));
        }
    }

    #[inline(always)]
    fn sweep(&mut self, keys: &mut [u64], top: f32, bands_per_px: f32) {
        for key in keys.iter_mut() {
            let corner = self.movers[*key as u16].bounds.low;
            let band = 1 + min((corner.y - top) * bands_per_px, LAST_BAND) as u32;
            *key |= (u64::from(band) * BAND) | across(corner.x);
        }
        keys.sort_unstable();

        // Each pair is found from the body whose left edge comes first.
        let (mut above, mut below) = (0, 0);
        for (place, &key) in keys.iter().enumerate() {
            let slot = key as u16;
            let end = key & !(BAND - 1) | across(self.movers[slot].bounds.high.x) | SLOT;
            while keys[above] < key - BAND {
                above += 1;
            }
            while keys.get(below).is_some_and(|&other| other < key + BAND) {
                below += 1;
            }
            for (first, end) in [(above, end - BAND), (place + 1, end), (below, end + BAND)] {
                for &other in keys[first..].iter().take_while(|&&other| other <= end) {
                    self.try_pair(slot, other as u16);
                }
            }
        }
    }

    #[inline(always)]
    fn try_pair(&mut self, first: u16, second: u16) {
        let (a, b) = (&self.movers[first], &self.movers[second]);
        if a.bounds.overlaps(&b.bounds) && (a.is_stirred | b.is_stirred) {
            self.meet_body([first.min(second), first.max(second)]);
        }
    }
}
