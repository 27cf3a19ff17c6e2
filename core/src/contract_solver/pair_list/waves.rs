//! Regroups a finished list into waves of pairs that share no body.

use super::{Pair, PairList, turn_counts_into_starts};

impl PairList<'_> {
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
