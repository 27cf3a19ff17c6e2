//! The pairs of bodies that may touch in one substep, in slot order.
//!
//! Each body gets a margin, and the pairs whose margins overlap are found by sorting and sweeping.
//! A contact moves its bodies at once, so one may be pushed out of its margin in the middle of a
//! pass. It is then listed again on the spot, which keeps the result exactly that of testing every
//! pair. Only a crowd of hundreds that is sinking into itself uses up the allowance for that, and
//! there a contact that is missed waits for the next substep.
//!
//! Nothing here outlives a substep, so the list depends on the state alone.

mod sorting;
mod waves;

use super::proxy::{Hull, Proxy, Range};
use crate::filter::Filter;
use crate::math::{Vec2, max};

/// A body's margin, as a share of its radius.
const MARGIN_SHARE: f32 = 0.15;
/// The least margin, in px.
const MIN_MARGIN: f32 = 1.0;
/// A body that has strayed once is likely to again, so its next margin is this many times wider.
const STRAY_WIDENING: f32 = 4.0;
/// A body may use this share of its margin. The rest covers rounding.
const USABLE_MARGIN: f32 = 0.98;
/// With up to this many bodies that can touch, every one that strays is listed again.
const ALWAYS_EXACT: usize = 256;
/// Listing a body again looks at all the others. A larger world may spend this many looks on it in
/// a substep.
const RELIST_ALLOWANCE: usize = 4096;
/// With no more bodies than this, trying every pair is faster than sorting them.
const FEW_BODIES: usize = 40;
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
    fn of(rank: usize, proxy: &mut Proxy, widening: f32) -> Self {
        let margin = max(proxy.radius * MARGIN_SHARE, MIN_MARGIN) * widening;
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
        self.len = if !crate::SMALL && proxies.len() <= FEW_BODIES {
            self.try_all(proxies)
        } else {
            self.sort_and_sweep(proxies)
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
            self.spots[self.spot_count] = Spot::of(rank, proxy, 1.0);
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

    /// Lists a body again if it has left its margin and the allowance lasts.
    #[inline]
    pub fn follow(&mut self, rank: usize, proxy: &mut Proxy) {
        if self.follows_strays() && !proxy.margin.holds(proxy.centre) {
            self.relists_left -= 1;
            self.len =
                self.len.and_then(|len| self.relist(Spot::of(rank, proxy, STRAY_WIDENING), len));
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

fn turn_counts_into_starts(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |before, count| before + core::mem::replace(count, before));
}

/// A body's share of the list, and of the room for sorting it.
pub type PairRow = [Pair; 2 * PAIRS_PER_BODY];
