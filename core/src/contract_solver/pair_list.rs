//! The pairs of bodies that may touch in one substep, in slot order.
//!
//! Each body gets a margin, and the pairs whose margins overlap are found by sorting and sweeping.
//! A contact moves its bodies at once, so one may be pushed out of its margin in the middle of a
//! pass. It is then listed again on the spot, which keeps the result exactly that of testing every
//! pair. Only a crowd of hundreds that is sinking into itself uses up the allowance for that, and
//! there a contact that is missed waits for the next substep.
//!
//! Nothing here outlives a substep, so the list depends on the state alone.

use super::proxy::{Hull, Proxy, Range};
use crate::filter::Filter;
use crate::math::{Vec2, max};

/// A body's margin, as a share of its radius.
const MARGIN_SHARE: f32 = 0.15;
/// The least margin, in px.
const MIN_MARGIN: f32 = 1.0;
/// A body may use this share of its margin. The rest covers rounding.
const USABLE_MARGIN: f32 = 0.98;
/// With up to this many bodies that can touch, every one that strays is listed again.
const ALWAYS_EXACT: usize = 256;
/// Listing a body again looks at all the others. A larger world may spend this many looks on it in
/// a substep.
const RELIST_ALLOWANCE: usize = 8192;
/// With no more bodies than this, trying every pair is faster than sorting them.
const FEW_BODIES: usize = 40;
/// Bodies that the sweep looks at in one go.
const LANES: usize = 32;
/// Room in the list for each body. With more pairs than that, all are tested.
const PAIRS_PER_BODY: usize = 12;

/// Two ranks. Pairs sort by the earlier, and then by the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(u32);

impl Pair {
    pub(crate) const BLANK: Self = Self(0);

    #[inline]
    pub(super) fn new(a: usize, b: usize) -> Self {
        Self((a.min(b) << 16 | a.max(b)) as u32)
    }

    #[inline]
    pub(super) fn ranks(self) -> [usize; 2] {
        [self.0 as usize >> 16, self.0 as usize & 0xffff]
    }
}

/// A body's circle with its margin.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    centre: Vec2,
    reach: f32,
    filter: Filter,
    rank: u16,
}

impl Spot {
    pub(crate) const BLANK: Self =
        Self { centre: Vec2::ZERO, reach: 0.0, filter: Filter::NONE, rank: 0 };

    /// Starts the body's margin from where it is now.
    #[inline]
    fn of(rank: usize, proxy: &mut Proxy) -> Self {
        let margin = max(proxy.radius * MARGIN_SHARE, MIN_MARGIN);
        proxy.margin = Range::new(proxy.centre, margin * USABLE_MARGIN);
        let (centre, reach) = (proxy.centre, proxy.radius + margin);
        Self { centre, reach, filter: proxy.filter, rank: rank as u16 }
    }

    /// As `meets`, but quick to say no.
    #[inline]
    fn is_near(&self, other: &Self) -> bool {
        let (offset, reach) = (self.centre - other.centre, self.reach + other.reach);
        offset.length_squared() < reach * reach && self.filter.touches(other.filter)
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        let reach = self.reach + other.reach;
        ((self.centre - other.centre).length_squared() < reach * reach)
            & (self.filter.layer & other.filter.mask != 0)
            & (other.filter.layer & self.filter.mask != 0)
    }
}

/// One world's part of the tables: an entry, or a row of pairs, for each body.
pub(super) struct PairList<'a> {
    keys: &'a mut [u64],
    counts: &'a mut [[u32; 2]],
    /// In the order of the sweep, and only for bodies that can touch.
    spots: &'a mut [Spot],
    spot_count: usize,
    pairs: &'a mut [Pair],
    spare: &'a mut [Pair],
    /// `None` if the pairs did not fit.
    len: Option<usize>,
    relists_left: usize,
    /// How many waves `spare` holds the pairs in, once it does.
    waves: Option<usize>,
}

impl<'a> PairList<'a> {
    pub fn new(
        keys: &'a mut [u64],
        counts: &'a mut [[u32; 2]],
        spots: &'a mut [Spot],
        rows: &'a mut [PairRow],
    ) -> Self {
        let pairs = rows.as_flattened_mut();
        let (pairs, spare) = pairs.split_at_mut(pairs.len() / 2);
        Self {
            keys,
            counts,
            spots,
            spot_count: 0,
            pairs,
            spare,
            len: Some(0),
            relists_left: 0,
            waves: None,
        }
    }

    /// `None` if every pair has to be tested.
    #[inline]
    pub fn pairs(&self) -> Option<&[Pair]> {
        self.len.map(|len| &self.pairs[..len])
    }

    /// Whether a body that leaves its margin is still listed again.
    #[inline]
    pub fn follows_strays(&self) -> bool {
        self.relists_left > 0
    }

    #[inline(never)]
    pub fn find(&mut self, proxies: &mut [Proxy]) {
        self.len = if proxies.len() <= FEW_BODIES {
            self.try_all(proxies)
        } else {
            let sweeps_down = self.sort_spots(proxies);
            self.sweep(sweeps_down).inspect(|&len| self.sort_pairs(len))
        };
        self.relists_left = match self.spot_count {
            ..=ALWAYS_EXACT => usize::MAX,
            count => RELIST_ALLOWANCE / count,
        };
        self.waves = None;
    }

    /// Lists the pairs in order. Returns how many there are, if they fit.
    fn try_all(&mut self, proxies: &mut [Proxy]) -> Option<usize> {
        self.spot_count = 0;
        for (rank, proxy) in proxies.iter_mut().enumerate().filter(|(_, it)| it.hull != Hull::None)
        {
            self.spots[self.spot_count] = Spot::of(rank, proxy);
            self.spot_count += 1;
        }
        let (mut later, mut len) = (&self.spots[..self.spot_count], 0);
        while let Some(spot) = later.split_off_first() {
            for other in later.iter().filter(|other| spot.is_near(other)) {
                *self.pairs.get_mut(len)? = Pair::new(spot.rank.into(), other.rank.into());
                len += 1;
            }
        }
        Some(len)
    }

    /// Sorts by the near edge, along the axis that the bodies are more spread out on. Returns
    /// whether that is y.
    fn sort_spots(&mut self, proxies: &mut [Proxy]) -> bool {
        let offsets = proxies.iter().map(|proxy| proxy.centre - proxies[0].centre);
        let sweeps_down = offsets.map(|offset| offset.y.abs() - offset.x.abs()).sum::<f32>() > 0.0;

        let mut count = 0;
        for (rank, proxy) in proxies.iter_mut().enumerate().filter(|(_, it)| it.hull != Hull::None)
        {
            let Spot { centre, reach, .. } = Spot::of(rank, proxy);
            let edge = if sweeps_down { centre.y } else { centre.x } - reach;
            self.keys[count] = u64::from(sortable(edge)) << 32 | rank as u64;
            count += 1;
        }
        self.keys[..count].sort_unstable();
        for (spot, &key) in self.spots.iter_mut().zip(&self.keys[..count]) {
            let rank = key as u32 as usize;
            *spot = Spot::of(rank, &mut proxies[rank]);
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

    /// Puts each pair in the first wave after those of its bodies' earlier pairs. Returns how many
    /// waves there are. For when no more strays are followed, so that the list is final.
    pub fn split_into_waves(&mut self) -> usize {
        *self.waves.get_or_insert_with(|| {
            let pairs = &self.pairs[..self.len.unwrap_or(0)];
            self.counts.fill([0; 2]);
            let ends = self.counts.as_flattened_mut();
            let waves = visit_with_waves(pairs, self.keys, |_, wave| ends[wave] += 1);
            turn_counts_into_starts(&mut ends[..waves]);
            visit_with_waves(pairs, self.keys, |pair, wave| {
                self.spare[ends[wave] as usize] = pair;
                ends[wave] += 1;
            })
        })
    }

    /// The pairs, wave after wave.
    #[inline]
    pub fn in_waves(&self) -> &[Pair] {
        self.spare
    }

    #[inline]
    pub fn end_of_wave(&self, wave: usize) -> usize {
        self.counts.as_flattened()[wave] as usize
    }

    /// Lists a body again if it has left its margin and the allowance lasts.
    #[inline]
    pub fn follow(&mut self, rank: usize, proxy: &mut Proxy) {
        if self.follows_strays() && !proxy.margin.holds(proxy.centre) {
            self.relists_left -= 1;
            self.len = self.len.and_then(|len| self.relist(Spot::of(rank, proxy), len));
        }
    }

    #[inline(never)]
    fn relist(&mut self, spot: Spot, mut len: usize) -> Option<usize> {
        for other in &mut self.spots[..self.spot_count] {
            if other.rank == spot.rank {
                *other = spot;
            } else if spot.is_near(other) {
                let pair = Pair::new(spot.rank.into(), other.rank.into());
                if let Err(place) = self.pairs[..len].binary_search(&pair) {
                    *self.pairs.get_mut(len)? = pair;
                    len += 1;
                    self.pairs[place..len].rotate_right(1);
                }
            }
        }
        Some(len)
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

fn turn_counts_into_starts(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |before, count| before + core::mem::replace(count, before));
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

/// Returns how many waves there are. A pair's wave is below the sum of its ranks.
#[inline]
fn visit_with_waves(
    pairs: &[Pair],
    next_waves: &mut [u64],
    mut visit: impl FnMut(Pair, usize),
) -> usize {
    next_waves.fill(0);
    for &pair in pairs {
        let [a, b] = pair.ranks();
        let wave = next_waves[a].max(next_waves[b]);
        (next_waves[a], next_waves[b]) = (wave + 1, wave + 1);
        visit(pair, wave as usize);
    }
    next_waves.iter().max().map_or(0, |&waves| waves as usize)
}

/// A body's share of the list, and of the room for sorting it.
pub type PairRow = [Pair; 2 * PAIRS_PER_BODY];

/// Bits that sort as the number does. Both zeros give the same.
#[inline]
fn sortable(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if number < 0.0 { !bits } else { bits | 1 << 31 }
}
