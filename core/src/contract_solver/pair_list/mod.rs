//! The broad phase: the pairs of bodies that may touch in one substep, in slot order.
//!
//! Each body gets a fat circle, which is its bounding circle plus a margin, and the list holds the
//! pairs whose fat circles overlap. A contact moves its bodies at once, so a body may leave its fat
//! circle in the middle of a pass. It then gets a new one, and its new pairs are inserted before
//! the pass goes on. The result is therefore exactly that of testing every pair, for any number of
//! bodies.
//!
//! Inserting a pair costs far more than listing it, and deep in a pile the same bodies are pushed
//! far in every substep. So the margin of a body that leaves its fat circle grows, and in a large
//! world it shrinks again only slowly. No result depends on the margins.

mod grid;
mod small_world;
#[cfg(test)]
mod tests;

use super::proxy::{Circle, Proxy, ProxyKind};
use crate::filter::Filter;
use crate::math::{Vec2, clamp, max};
pub use grid::WordRow;
use grid::{Grid, Word};
use small_world::BodyMask;

/// A body's base margin, as a share of its radius.
const MARGIN_SHARE: f32 = 0.3;
/// The least margin, in px.
const MIN_MARGIN: f32 = 2.0;
/// A body that has left its fat circle is likely to again, so its next margin is this much wider.
const MARGIN_GROWTH: f32 = 2.0;
/// In a large world, the share of a grown margin that is kept from one substep to the next.
const MARGIN_DECAY: f32 = 0.99;
/// The widest margin, in base margins. With wider ones, a pile of boxes is slower again.
const MAX_MARGIN_SCALE: f32 = 4.0;
/// A body may use this share of its margin. The rest covers rounding.
const USABLE_MARGIN: f32 = 0.98;
/// The list's capacity for each body. If it overflows, the substep tests every pair instead.
const PAIRS_PER_BODY: usize = 24;

/// The indices of two bodies. Pairs sort by the earlier, and then by the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(u32);

impl Pair {
    pub(crate) const BLANK: Self = Self(0);

    #[inline]
    pub(super) fn new(earlier: usize, later: usize) -> Self {
        Self((earlier << 16 | later) as u32)
    }

    #[inline]
    pub(super) fn indices(self) -> [usize; 2] {
        [self.0 as usize >> 16, self.0 as usize & 0xffff]
    }
}

/// A body's bounding circle, grown by a margin.
#[derive(Clone, Copy, Debug)]
pub struct FatCircle {
    centre: Vec2,
    radius: f32,
    filter: Filter,
    /// In a small world, the later bodies that it overlaps. `None` until they have been tested.
    later: Option<BodyMask>,
}

impl FatCircle {
    pub(crate) const BLANK: Self =
        Self { centre: Vec2::ZERO, radius: 0.0, filter: Filter::NONE, later: None };

    /// Makes a fat circle around the body where it is now, and sets the proxy's margin to match.
    #[inline]
    fn around(proxy: &mut Proxy, margin: f32) -> Self {
        proxy.margin = Circle::new(proxy.centre, margin * USABLE_MARGIN);
        Self {
            centre: proxy.centre,
            radius: proxy.radius + margin,
            filter: proxy.filter,
            later: None,
        }
    }

    /// Makes the body's next fat circle, whose margin is this one's times `factor`, within limits.
    #[inline]
    fn next(&self, proxy: &mut Proxy, factor: f32) -> Self {
        let base = base_margin(proxy);
        let margin = (self.radius - proxy.radius) * factor;
        Self::around(proxy, clamp(margin, base, base * MAX_MARGIN_SCALE))
    }

    #[inline]
    fn collides(&self) -> bool {
        self.radius > 0.0
    }

    #[inline]
    fn overlaps(&self, other: &Self) -> bool {
        let offset = self.centre - other.centre;
        let reach = self.radius + other.radius;
        offset.length_squared() < reach * reach && self.filter.touches(other.filter)
    }
}

/// The margin of a body that stays inside its fat circle, in px.
#[inline]
fn base_margin(proxy: &Proxy) -> f32 {
    max(proxy.radius * MARGIN_SHARE, MIN_MARGIN)
}

/// A body's share of the list.
pub type PairRow = [Pair; PAIRS_PER_BODY];

/// One world's pair list, over its part of the scratch tables.
pub(super) struct PairList<'a> {
    grid: Grid<'a>,
    fat_circles: &'a mut [FatCircle],
    pairs: &'a mut [Pair],
    /// `None` if the pairs did not fit.
    len: Option<usize>,
}

impl<'a> PairList<'a> {
    pub fn new(
        words: &'a mut [WordRow],
        fat_circles: &'a mut [FatCircle],
        rows: &'a mut [PairRow],
    ) -> Self {
        Self { grid: Grid::new(words), fat_circles, pairs: rows.as_flattened_mut(), len: Some(0) }
    }

    /// The sorted pairs, or `None` if the list has overflowed and every pair must be tested.
    #[inline]
    pub fn pairs(&self) -> Option<&[Pair]> {
        self.len.map(|len| &self.pairs[..len])
    }

    /// Lists the pairs for a new substep.
    #[inline(never)]
    pub fn rebuild(&mut self, proxies: &mut [Proxy]) {
        self.len = if self.uses_grid() {
            self.list_by_grid(proxies)
        } else {
            self.list_small_world(proxies)
        };
    }

    fn uses_grid(&self) -> bool {
        self.fat_circles.len() > BodyMask::BITS as usize
    }

    /// Lists the pairs in order. Returns how many there are, if they fit.
    fn list_by_grid(&mut self, proxies: &mut [Proxy]) -> Option<usize> {
        for (circle, proxy) in self.fat_circles.iter_mut().zip(proxies) {
            *circle = if proxy.kind == ProxyKind::None {
                FatCircle::BLANK
            } else {
                circle.next(proxy, MARGIN_DECAY)
            };
        }
        self.grid.fill(self.fat_circles);
        let mut len = 0;
        for (earlier, circle) in
            self.fat_circles.iter().enumerate().filter(|(_, circle)| circle.collides())
        {
            self.grid.visit(circle, earlier + 1, |later| {
                if circle.overlaps(&self.fat_circles[later]) {
                    if let Some(pair) = self.pairs.get_mut(len) {
                        *pair = Pair::new(earlier, later);
                    }
                    len += 1;
                }
            });
            if len > self.pairs.len() {
                return None;
            }
        }
        Some(len)
    }

    /// Keeps the list complete after a contact has moved a body.
    #[inline]
    pub fn update(&mut self, index: usize, proxy: &mut Proxy) {
        if !proxy.margin.contains(proxy.centre) && self.len.is_some() {
            self.reinsert(index, proxy);
        }
    }

    /// Gives a body a new fat circle, and inserts the pairs that are new.
    #[inline(never)]
    fn reinsert(&mut self, index: usize, proxy: &mut Proxy) {
        let previous = self.fat_circles[index];
        let circle = previous.next(proxy, MARGIN_GROWTH);
        self.fat_circles[index] = circle;
        let uses_grid = self.uses_grid();
        let insert = |other: usize| {
            let other_circle = &self.fat_circles[other];
            // Whatever the previous circle overlaps is listed already.
            if other == index || !circle.overlaps(other_circle) || previous.overlaps(other_circle) {
                return;
            }
            let pair = Pair::new(index.min(other), index.max(other));
            if let Some(len) = self.len
                && let Err(position) = self.pairs[..len].binary_search(&pair)
            {
                self.len = (len < self.pairs.len()).then(|| {
                    self.pairs.copy_within(position..len, position + 1);
                    self.pairs[position] = pair;
                    len + 1
                });
            }
        };
        if uses_grid {
            self.grid.mark(index, &circle);
            self.grid.visit(&circle, 0, insert);
        } else {
            (0..self.fat_circles.len()).for_each(insert);
        }
    }
}

/// The positions of a word's set bits, lowest first.
#[inline]
fn ones(mut bits: Word) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let nth = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        nth
    })
}
