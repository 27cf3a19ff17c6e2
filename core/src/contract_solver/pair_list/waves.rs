//! Regroups a finished list into waves of pairs that share no body.

use super::{Pair, PairList};
use core::hint::select_unpredictable;

/// Pairs that are grouped so that none of a group share a body.
#[derive(Clone, Copy)]
pub struct Waves<'a> {
    /// Wave after wave, each in slot order.
    pub pairs: &'a [Pair],
    /// The place after each wave's last.
    pub ends: &'a [usize],
}

impl PairList<'_> {
    /// Puts each pair in the first wave after those of its bodies' earlier pairs. For when no more
    /// strays are followed: the list is final, and the grid's room is free. Returns whether
    /// that had yet to be done.
    pub fn split_into_waves(&mut self) -> bool {
        if self.waves > 0 {
            return false;
        }
        let (pairs, bodies) = (&self.pairs[..self.len.unwrap_or(0)], self.spots.len());
        // A pair's wave is below the sum of its ranks.
        let (ends, next_waves) = self.grid.words[..3 * bodies].split_at_mut(2 * bodies);
        ends.fill(0);
        visit_with_waves(pairs, next_waves, |_, wave| ends[wave] += 1);
        self.waves = ends.iter().take_while(|&&count| count > 0).count();
        ends[..self.waves].iter_mut().fold(0, |start, end| start + core::mem::replace(end, start));
        let in_waves = &mut *self.in_waves;
        visit_with_waves(pairs, next_waves, |pair, wave| {
            in_waves[ends[wave]] = pair;
            ends[wave] += 1;
        });
        true
    }

    #[inline]
    pub fn waves(&self) -> Waves<'_> {
        Waves {
            pairs: &self.in_waves[..self.len.unwrap_or(0)],
            ends: &self.grid.words[..self.waves],
        }
    }
}

#[inline]
fn visit_with_waves(pairs: &[Pair], next_waves: &mut [usize], mut visit: impl FnMut(Pair, usize)) {
    next_waves.fill(0);
    let (mut previous, mut next_wave) = (usize::MAX, 0);
    for &pair in pairs {
        // A body's pairs with later ones come together, and are its last.
        let [a, b] = pair.ranks();
        let wave = select_unpredictable(a == previous, next_wave, next_waves[a]).max(next_waves[b]);
        (previous, next_wave, next_waves[b]) = (a, wave + 1, wave + 1);
        visit(pair, wave);
    }
}
