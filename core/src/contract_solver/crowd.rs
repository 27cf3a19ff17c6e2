//! A pass over the pairs of a dense crowd, a wave at a time.
//!
//! Taken in slot order, each contact waits for the one before it, and whether it touches or closes
//! cannot be predicted. No two pairs of a wave share a body, so a wave can go through each stage
//! together, with no waiting and no guessing. Every body still meets its pairs in slot order.

use super::Solver;
use super::impulse::{Meeting, are_loose_circles};
use super::pair_list::Pair;

/// Pairs that go through the stages together. Their room is on the stack.
const BATCH: usize = 32;

impl Solver<'_, '_, '_> {
    /// Solves the pairs after `last`, which are in `waves` waves. Returns whether any touched.
    #[inline(never)]
    pub(super) fn solve_waves(&mut self, waves: usize, last: Pair) -> bool {
        let (mut touched, mut start) = (false, 0);
        let (mut batch, mut meetings) = ([Pair::BLANK; BATCH], [Meeting::BLANK; BATCH]);
        for wave in 0..waves {
            let end = self.pair_list.end_of_wave(wave);
            while start < end {
                let pairs = &self.pair_list.in_waves()[start..end.min(start + BATCH)];
                start += pairs.len();

                // Each stage writes every pair, and keeps those that it counts.
                let mut overlapping = 0;
                for &pair in pairs {
                    let [a, b] = pair.ranks().map(|rank| &self.proxies[rank]);
                    batch[overlapping % BATCH] = pair;
                    overlapping += usize::from(a.bounding_circle_overlaps(b) & (pair > last));
                }
                touched |= self.solve_batch(&mut batch[..overlapping], &mut meetings);
            }
        }
        touched
    }

    #[inline]
    fn solve_batch(&mut self, pairs: &mut [Pair], meetings: &mut [Meeting; BATCH]) -> bool {
        let (mut touched, mut closing) = (false, 0);
        for place in 0..pairs.len() {
            let ranks @ [earlier, later] = pairs[place].ranks();
            match self.proxies.get_disjoint_mut(ranks) {
                Ok([a, b]) if are_loose_circles(a, b) => {
                    let meeting = Meeting::part(a, b);
                    (pairs[closing], meetings[closing % BATCH]) = (pairs[place], meeting);
                    closing += usize::from(meeting.is_closing(a, b));
                    touched = true;
                }
                Ok([a, b]) if a.is_parted_from(b) => {}
                _ => touched |= self.solve_pair(earlier, later),
            }
        }
        for (pair, meeting) in pairs[..closing].iter().zip(meetings) {
            let ranks @ [earlier, later] = pair.ranks();
            let Ok([a, b]) = self.proxies.get_disjoint_mut(ranks) else { continue };
            if let blow @ Some(_) = meeting.collide(a, b) {
                self.report(earlier, later, blow);
            }
        }
        touched
    }
}
