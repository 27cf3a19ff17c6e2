//! A pass over the pairs of a dense crowd, a wave at a time.
//!
//! Taken in slot order, each contact waits for the one before it, and whether it touches or closes
//! cannot be predicted. No two pairs of a wave share a body, so four can go side by side in a vector
//! register, with no waiting and no guessing. Every body still meets its pairs in slot order.

mod four;

use super::Solver;
use super::pair_list::{Pair, Waves};
use super::proxy::{Hull, Proxy};
use super::stir::Stir;
use core::ops::Range;
use four::{Four, LANES, Make, gather};

/// Whether pairs go four at a time. One at a time gives the same bits.
const IN_LANES: bool = !crate::SMALL
    && cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));

impl Solver<'_, '_, '_> {
    /// Solves the pairs after `last`. Returns whether any touched.
    #[inline(never)]
    pub(super) fn solve_crowd(&mut self, last: Pair) -> bool {
        if self.pair_list.split_into_waves() && IN_LANES {
            self.model = model(self.proxies);
        }
        if IN_LANES {
            self.solve_in_lanes(last)
        } else {
            self.solve_one_by_one(0..self.pair_list.waves().pairs.len(), last)
        }
    }

    /// Solves the pairs at these places in the waves, if they come after `last`.
    fn solve_one_by_one(&mut self, places: Range<usize>, last: Pair) -> bool {
        places.fold(false, |touched, place| {
            let pair = self.pair_list.waves().pairs[place];
            touched | (pair > last && self.try_pair(pair))
        })
    }

    fn solve_in_lanes(&mut self, last: Pair) -> bool {
        let alike = self.model.map(|rank| Make::new(|it| gather([&self.proxies[rank]; LANES], it)));
        let mut progress = Progress { wave: 0, place: 0, last, touched: false };
        loop {
            let (proxies, waves) = (&mut *self.proxies, self.pair_list.waves());
            let left_over = match alike {
                Some(make) => progress.run(proxies, waves, move |_| Some(make)),
                None => progress.run(proxies, waves, |four| {
                    let are_discs = four.iter().fold(true, |all, proxy| all & proxy.is_disc);
                    are_discs.then(|| Make::new(|field| gather(four, field)))
                }),
            };
            let Some(places) = left_over else { break };
            progress.touched |= self.solve_one_by_one(places, last);
        }
        if progress.touched {
            // Lanes keep no note of who was pushed. For a disc, a false note changes nothing.
            self.proxies.iter_mut().filter(|it| it.is_disc).for_each(|it| it.stir = Stir::PUSHED);
        }
        progress.touched
    }
}

/// The rank of a disc that all bodies are made like, as the balls in a pit are. Their make then
/// need not be fetched for each pair.
fn model(proxies: &[Proxy]) -> Option<usize> {
    let make = |proxy: &Proxy| Make::new(|field| field(proxy));
    let rank = proxies.iter().position(|proxy| proxy.is_disc)?;
    let is_alike =
        |it: &Proxy| it.hull == Hull::None || it.is_disc && make(it) == make(&proxies[rank]);
    proxies.iter().all(is_alike).then_some(rank)
}

/// How far a pass in lanes has got.
struct Progress {
    wave: usize,
    place: usize,
    /// The pairs up to this one were solved before the waves were made.
    last: Pair,
    touched: bool,
}

impl Progress {
    /// Goes on until some pairs have to be left to the plain path, and returns their places.
    #[inline(never)]
    fn run(
        &mut self,
        proxies: &mut [Proxy],
        Waves { pairs, ends }: Waves<'_>,
        make_of: impl Fn(Four<'_>) -> Option<Make>,
    ) -> Option<Range<usize>> {
        while let Some(&end) = ends.get(self.wave) {
            let (start, rest) = (self.place, &pairs[self.place..end]);
            // The end of a wave repeats its last pair, which then gets the same result twice.
            let padded = || core::array::from_fn(|lane| rest[lane.min(rest.len() - 1)]);
            let four = rest.first_chunk().copied().unwrap_or_else(padded);
            self.place = end.min(start + LANES);
            self.wave += usize::from(self.place == end);
            let is_due = four[0] > self.last;
            match if is_due { four::resolve(proxies, four, &make_of) } else { None } {
                Some(touched) => self.touched |= touched,
                None => return Some(start..self.place),
            }
        }
        None
    }
}
