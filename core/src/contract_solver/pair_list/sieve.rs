//! Lists the pairs among many bodies, by sifting what the grid offers.
//!
//! Neither how many it offers nor which of them meet can be predicted. So the work is done in
//! stages over whole batches, and no stage branches on what it finds.

use super::{Pair, PairList, Spot, Word, ones};

/// Words or pairs in a batch. Their room is on the stack.
const BATCH: usize = Word::BITS as usize;

/// Each bit stands for the pair that is that far after `first`.
#[derive(Clone, Copy)]
struct Offer {
    bits: Word,
    first: Pair,
}

impl PairList<'_> {
    /// Lists the pairs in order. Returns how many there are, if they fit.
    #[inline(never)]
    pub(super) fn list_by_grid(&mut self) -> Option<usize> {
        self.grid.fill(self.spots);
        let (spots, pairs, mut len) = (&*self.spots, &mut *self.pairs, Some(0));
        let (mut offers, mut filled) = ([Offer { bits: 0, first: Pair::BLANK }; BATCH], 0);
        for (earlier, spot) in spots.iter().enumerate().filter(|(_, it)| it.is_tangible()) {
            self.grid.visit(spot, earlier + 1, |bits, first| {
                // Written either way, and kept by counting it.
                offers[filled % BATCH] = Offer { bits, first: Pair::new(earlier, first) };
                filled += usize::from(bits != 0);
                if filled == BATCH {
                    core::hint::cold_path();
                    (len, filled) = (len.and_then(|len| sift(&mut offers, spots, pairs, len)), 0);
                }
            });
        }
        sift(&mut offers[..filled], spots, pairs, len?)
    }
}

/// Adds the offered pairs that do meet to the `len` that there are.
#[inline(never)]
fn sift(offers: &mut [Offer], spots: &[Spot], pairs: &mut [Pair], mut len: usize) -> Option<usize> {
    let (mut tried, mut place) = ([Pair::BLANK; BATCH], 0);
    while place < offers.len() {
        let mut near: Word = 0;
        for (nth, pair) in tried.iter_mut().enumerate() {
            let Some(Offer { bits, first }) = offers.get_mut(place) else { break };
            *pair = Pair(first.0 + bits.trailing_zeros());
            *bits &= *bits - 1;
            place += usize::from(*bits == 0);
            let [earlier, later] = pair.ranks();
            near |= Word::from(spots[earlier].is_near(&spots[later])) << nth;
        }
        for pair in ones(near).map(|nth| tried[nth]) {
            let [earlier, later] = pair.ranks();
            if spots[earlier].filter.touches(spots[later].filter) {
                *pairs.get_mut(len)? = pair;
                len += 1;
            }
        }
    }
    Some(len)
}
