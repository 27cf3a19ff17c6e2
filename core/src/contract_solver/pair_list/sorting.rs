//! Finds the pairs among many bodies, by sorting them along an axis and sweeping along it.

use super::{ALWAYS_EXACT, Hull, Pair, PairList, Proxy, Spot, turn_counts_into_starts};
use crate::math::Vec2;

/// Where every stray is listed again, margins this many times wider cost less than strays do.
const EXACT_WIDENING: f32 = 2.0;
/// Bodies that the sweep looks at in one go.
const LANES: usize = 32;

impl PairList<'_> {
    /// Lists the pairs in order. Returns how many there are, if they fit.
    pub(super) fn sort_and_sweep(&mut self, proxies: &mut [Proxy]) -> Option<usize> {
        let sweeps_down = self.sort_spots(proxies);
        self.sweep(sweeps_down).inspect(|&len| self.sort_pairs(len))
    }

    /// Sorts by the near edge, along the axis that the bodies are more spread out on. Returns
    /// whether that is y.
    fn sort_spots(&mut self, proxies: &mut [Proxy]) -> bool {
        let offsets = proxies.iter().map(|proxy| proxy.centre - proxies[0].centre);
        let sweeps_down = offsets.map(|offset| offset.y.abs() - offset.x.abs()).sum::<f32>() > 0.0;

        let widening = if proxies.len() <= ALWAYS_EXACT { EXACT_WIDENING } else { 1.0 };
        let mut count = 0;
        for (rank, proxy) in proxies.iter_mut().enumerate().filter(|(_, it)| it.hull != Hull::None)
        {
            let Spot { centre, reach, .. } = Spot::of(rank, proxy, widening);
            let edge = if sweeps_down { centre.y } else { centre.x } - reach;
            self.keys[count] = u64::from(sortable(edge)) << 32 | rank as u64;
            count += 1;
        }
        self.keys[..count].sort_unstable();
        for (spot, &key) in self.spots.iter_mut().zip(&self.keys[..count]) {
            let rank = key as u32 as usize;
            *spot = Spot::of(rank, &mut proxies[rank], widening);
        }
        self.spot_count = count;
        sweeps_down
    }

    /// Lists the pairs, in no useful order. Returns how many there are, if they fit.
    fn sweep(&mut self, sweeps_down: bool) -> Option<usize> {
        let (spots, keys) = (&self.spots[..self.spot_count], &self.keys[..self.spot_count]);
        let split = |at: Vec2| if sweeps_down { [at.y, at.x] } else { [at.x, at.y] };
        // Each spot's extent across the sweep, packed so that several are compared at once.
        let (lows, highs) = self.counts.as_flattened_mut().split_at_mut(self.keys.len());
        for ((spot, low), high) in spots.iter().zip(&mut *lows).zip(&mut *highs) {
            let [_, across] = split(spot.centre);
            (*low, *high) = (sortable(across - spot.reach), sortable(across + spot.reach));
        }

        let (mut len, mut end) = (0, 0);
        for (place, spot) in spots.iter().enumerate() {
            let far_edge = sortable(split(spot.centre)[0] + spot.reach);
            let last_key = u64::from(far_edge) << 32 | u64::from(u32::MAX);
            end += keys[end..].iter().take_while(|&&key| key <= last_key).count();
            let (low, high) = (lows[place], highs[place]);
            for first in (place + 1..end).step_by(LANES) {
                let mut level = level_with([low, high], &lows[first..], &highs[first..]);
                level &= u32::MAX >> (u32::BITS as usize - LANES.min(end - first));
                while level != 0 {
                    let other = &spots[first + level.trailing_zeros() as usize];
                    level &= level - 1;
                    // Written either way and kept by counting it, as that cannot be predicted.
                    *self.pairs.get_mut(len)? = Pair::new(spot.rank.into(), other.rank.into());
                    len += usize::from(spot.meets(other));
                }
            }
            // A smaller body may end before this one did.
            if spots.get(place + 1).is_some_and(|next| next.reach < spot.reach) {
                end = place + 1;
            }
        }
        Some(len)
    }

    /// Two counting sorts: by the later rank, and then by the earlier.
    fn sort_pairs(&mut self, len: usize) {
        let (pairs, spare) = (&mut self.pairs[..len], &mut self.spare[..len]);
        self.counts.fill([0; 2]);
        let (by_earlier, by_later) = self.counts.as_flattened_mut().split_at_mut(self.keys.len());
        for [earlier, later] in pairs.iter().map(|pair| pair.ranks()) {
            by_earlier[earlier] += 1;
            by_later[later] += 1;
        }
        deal(pairs, spare, by_later, |[_, later]| later);
        deal(spare, pairs, by_earlier, |[earlier, _]| earlier);
    }
}

/// A bit for each of the first [`LANES`] extents that may overlap `low..=high`.
#[inline]
fn level_with([low, high]: [u32; 2], lows: &[u32], highs: &[u32]) -> u32 {
    let (Some(lows), Some(highs)) = (lows.first_chunk::<LANES>(), highs.first_chunk::<LANES>())
    else {
        return u32::MAX;
    };
    (0..LANES)
        .fold(0, |bits, lane| bits | u32::from((lows[lane] <= high) & (low <= highs[lane])) << lane)
}

/// Copies `from` to `to` in order of `key`, given how many pairs have each.
#[inline]
fn deal(from: &[Pair], to: &mut [Pair], counts: &mut [u32], key: impl Fn([usize; 2]) -> usize) {
    turn_counts_into_starts(counts);
    for &pair in from {
        let place = &mut counts[key(pair.ranks())];
        to[*place as usize] = pair;
        *place += 1;
    }
}

/// Bits that sort as the number does. Both zeros give the same.
#[inline]
fn sortable(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if number < 0.0 { !bits } else { bits | 1 << 31 }
}
