//! The pairs of bodies that may touch in one substep, in slot order.
//!
//! Each body gets a margin, and the pairs whose margins overlap are found on a grid.
//! A contact moves its bodies at once, so one may be pushed out of its margin in the middle of a
//! pass. It is then listed again on the spot, which keeps the result exactly that of testing every
//! pair. Only a crowd of hundreds that is sinking into itself uses up the allowance for that, and
//! there a contact that is missed waits for the next substep.
//!
//! For such a crowd nothing outlives a substep, so its list depends on the state alone.

mod few;
mod grid;
mod sieve;
#[cfg(test)]
mod tests;
mod waves;

use super::proxy::{Hull, Proxy, Range};
use crate::filter::Filter;
use crate::math::{Vec2, max};
use few::{Ranks, UNTRIED};
pub use grid::WordRow;
use grid::{Grid, Word};
pub(super) use waves::Waves;

/// A body's margin, as a share of its radius.
const MARGIN_SHARE: f32 = 0.15;
/// The least margin, in px.
const MIN_MARGIN: f32 = 1.0;
/// A body that has strayed once is likely to again, so its next margin is this many times wider.
const STRAY_WIDENING: f32 = 4.0;
/// Where every stray is listed again, margins this many times wider cost less than strays do.
const EXACT_WIDENING: f32 = 2.0;
/// A body may use this share of its margin. The rest covers rounding.
const USABLE_MARGIN: f32 = 0.98;
/// With up to this many bodies that can touch, every one that strays is listed again.
const ALWAYS_EXACT: usize = 256;
/// Listing a body again moves the rest of the list along. A larger world may do so this many times
/// in a substep, divided by its bodies.
const RELIST_ALLOWANCE: usize = 4096;
/// Room in the list for each body. With more pairs than that, all are tested.
const PAIRS_PER_BODY: usize = 12;

/// Two ranks. Pairs sort by the earlier, and then by the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(u32);

impl Pair {
    pub(crate) const BLANK: Self = Self(0);

    #[inline]
    pub(super) fn new(earlier: usize, later: usize) -> Self {
        Self((earlier << 16 | later) as u32)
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
    /// Among few bodies, the later spots that it meets.
    later: Ranks,
}

impl Spot {
    pub(crate) const BLANK: Self =
        Self { centre: Vec2::ZERO, reach: 0.0, filter: Filter::NONE, later: 0 };

    /// Starts the body's margin from where it is now.
    #[inline]
    fn of(proxy: &mut Proxy, widening: f32) -> Self {
        let margin = max(proxy.radius * MARGIN_SHARE, MIN_MARGIN) * widening;
        proxy.margin = Range::new(proxy.centre, margin * USABLE_MARGIN);
        Self {
            centre: proxy.centre,
            reach: proxy.radius + margin,
            filter: proxy.filter,
            later: UNTRIED,
        }
    }

    #[inline]
    fn is_tangible(&self) -> bool {
        self.reach > 0.0
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        self.is_near(other) && self.filter.touches(other.filter)
    }

    #[inline]
    fn is_near(&self, other: &Self) -> bool {
        let (offset, reach) = (self.centre - other.centre, self.reach + other.reach);
        offset.length_squared() < reach * reach
    }
}

/// A body's share of the list, and of its copy in waves.
pub type PairRow = [Pair; 2 * PAIRS_PER_BODY];

/// One world's part of the tables.
pub(super) struct PairList<'a> {
    grid: Grid<'a>,
    spots: &'a mut [Spot],
    pairs: &'a mut [Pair],
    in_waves: &'a mut [Pair],
    /// `None` if the pairs did not fit.
    len: Option<usize>,
    relists_left: usize,
    /// How many waves have been made.
    waves: usize,
}

impl<'a> PairList<'a> {
    pub fn new(words: &'a mut [WordRow], spots: &'a mut [Spot], rows: &'a mut [PairRow]) -> Self {
        let pairs = rows.as_flattened_mut();
        let (pairs, in_waves) = pairs.split_at_mut(pairs.len() / 2);
        let grid = Grid::new(words);
        Self { grid, spots, pairs, in_waves, len: Some(0), relists_left: 0, waves: 0 }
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
        (self.relists_left, self.waves) = (usize::MAX, 0);
        if !self.has_grid() {
            self.len = self.list_few(proxies);
            return;
        }
        let widening = if proxies.len() <= ALWAYS_EXACT { EXACT_WIDENING } else { 1.0 };
        let mut tangible = 0;
        for (spot, proxy) in self.spots.iter_mut().zip(proxies) {
            *spot = if proxy.hull == Hull::None { Spot::BLANK } else { Spot::of(proxy, widening) };
            tangible += usize::from(proxy.hull != Hull::None);
        }
        if tangible > ALWAYS_EXACT {
            self.relists_left = RELIST_ALLOWANCE / tangible;
        }
        self.len = self.list_by_grid();
    }

    fn has_grid(&self) -> bool {
        self.spots.len() > Ranks::BITS as usize
    }

    /// Lists a body again if it has left its margin and the allowance lasts.
    #[inline]
    pub fn follow(&mut self, rank: usize, proxy: &mut Proxy) {
        if self.follows_strays() && !proxy.margin.contains(proxy.centre) {
            self.relists_left -= 1;
            self.relist(rank, proxy);
        }
    }

    #[inline(never)]
    fn relist(&mut self, rank: usize, proxy: &mut Proxy) {
        let spot = Spot::of(proxy, STRAY_WIDENING);
        self.spots[rank] = spot;
        let has_grid = self.has_grid();
        let mut add = |other: usize| {
            if !spot.meets(&self.spots[other]) || other == rank {
                return;
            }
            let pair = Pair::new(rank.min(other), rank.max(other));
            if let Some(len) = self.len
                && let Err(place) = self.pairs[..len].binary_search(&pair)
            {
                self.len = (len < self.pairs.len()).then(|| {
                    self.pairs.copy_within(place..len, place + 1);
                    self.pairs[place] = pair;
                    len + 1
                });
            }
        };
        if has_grid {
            self.grid.mark(rank, &spot);
            self.grid.visit(&spot, 0, |bits, first| ones(bits).for_each(|nth| add(first + nth)));
        } else {
            (0..self.spots.len()).for_each(add);
        }
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
fn ones(mut bits: Word) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let nth = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        nth
    })
}
