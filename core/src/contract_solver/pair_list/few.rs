//! Lists the pairs among a few bodies, by trying them all.
//!
//! Most of an interface is at rest. A body that is still well inside its spot keeps it, and two
//! that have both kept theirs need not be tried again. No result depends on what is kept.

use super::{EXACT_WIDENING, Hull, Pair, PairList, Proxy, Range, Spot, USABLE_MARGIN, Word, ones};

/// A bit for each body of a small world.
pub(super) type Ranks = u32;
/// The neighbours of a spot that has yet to be tried. No spot comes before rank 0.
pub(super) const UNTRIED: Ranks = 1;

/// A spot is kept while its body is within this share of the margin, squared.
const KEPT: f32 = 0.5;

impl Spot {
    /// Gives `proxy` this spot's margin. Returns whether that leaves it enough room.
    #[inline]
    fn is_kept_by(&self, proxy: &mut Proxy) -> bool {
        proxy.margin = Range::new(self.centre, (self.reach - proxy.radius) * USABLE_MARGIN);
        (proxy.centre - self.centre).length_squared() < proxy.margin.radius_squared * KEPT
            && self.filter == proxy.filter
            && self.later != UNTRIED
    }
}

impl PairList<'_> {
    /// Lists the pairs in order. Returns how many there are, if they fit.
    pub(super) fn list_few(&mut self, proxies: &mut [Proxy]) -> Option<usize> {
        let (mut tangible, mut kept): (Ranks, Ranks) = (0, 0);
        for (rank, (spot, proxy)) in self.spots.iter_mut().zip(proxies).enumerate() {
            if proxy.hull == Hull::None {
                *spot = Spot::BLANK;
                continue;
            }
            tangible |= 1 << rank;
            if !crate::SMALL && spot.is_kept_by(proxy) {
                kept |= 1 << rank;
            } else {
                *spot = Spot::of(proxy, EXACT_WIDENING);
            }
        }

        let (mut spots, mut earlier, mut len) = (&mut *self.spots, 0, 0);
        while let Some(spot) = spots.split_off_first_mut() {
            let known = if kept >> earlier & 1 != 0 { kept } else { 0 };
            let mut near = spot.later & known;
            if spot.is_tangible() {
                for nth in ones(((tangible & !known) >> earlier >> 1) as Word) {
                    if spot.meets(&spots[nth]) {
                        near |= 2 << earlier << nth;
                    }
                }
            }
            spot.later = near;
            for later in ones(near as Word) {
                if let Some(pair) = self.pairs.get_mut(len) {
                    *pair = Pair::new(earlier, later);
                }
                len += 1;
            }
            earlier += 1;
        }
        (len <= self.pairs.len()).then_some(len)
    }
}
