//! Bodies against bodies.

use super::Solver;
use super::impulse::{Blow, are_loose_circles, can_move, resolve, resolve_circles};
use super::pair_list::Pair;
use super::proxy::{Hull, Proxy};
use super::samples::{SHORTLIST_SLACK, Sample};
use crate::body::Impact;
use crate::{BodyId, Obstacle};

impl Solver<'_, '_, '_> {
    /// One pass over all pairs, in slot order. Returns whether any touched.
    #[inline(never)]
    pub(super) fn solve_pairs(&mut self) -> bool {
        let (mut touched, mut place) = (false, 0);
        let mut last = Pair::BLANK;
        while let Some(pairs) = self.pair_list.pairs() {
            if !self.pair_list.follows_strays() {
                return touched | self.solve_crowd(last);
            }
            // Listing a stray may have put more pairs before the last one.
            place += pairs[place..].iter().take_while(|&&pair| pair <= last).count();
            let Some((skipped, stop)) = solve_circles(self.proxies, &pairs[place..], &mut touched)
            else {
                return touched;
            };
            place += skipped;
            last = pairs[place];
            let [earlier, later] = last.ranks();
            match stop {
                Stop::Before => touched |= self.solve_pair(earlier, later),
                Stop::After(Some(blow)) => self.report(earlier, later, blow),
                Stop::After(None) => {}
            }
            self.pair_list.follow(earlier, &mut self.proxies[earlier]);
            self.pair_list.follow(later, &mut self.proxies[later]);
        }
        touched | self.solve_all_pairs_after(last)
    }

    /// For when there are too many pairs to list.
    #[cold]
    fn solve_all_pairs_after(&mut self, last: Pair) -> bool {
        let (count, mut touched) = (self.proxies.len(), false);
        for earlier in 0..count {
            for later in earlier + 1..count {
                let pair = Pair::new(earlier, later);
                touched |= pair > last
                    && self.proxies[earlier].filter.touches(self.proxies[later].filter)
                    && self.try_pair(pair);
            }
        }
        touched
    }

    /// Any two bodies whose layers meet. Returns whether they touch.
    #[inline]
    pub(super) fn try_pair(&mut self, pair: Pair) -> bool {
        let [earlier, later] = pair.ranks();
        let (a, b) = (&self.proxies[earlier], &self.proxies[later]);
        a.bounding_circle_overlaps(b) && !a.is_parted_from(b) && self.solve_pair(earlier, later)
    }

    /// Any two bodies that may touch. Returns whether they touch.
    #[inline(never)]
    fn solve_pair(&mut self, earlier: usize, later: usize) -> bool {
        let Ok([a, b]) = self.proxies.get_disjoint_mut([earlier, later]) else { return false };
        if !can_move(a, b) {
            return false;
        }
        if a.hull == Hull::Circle && b.hull == Hull::Circle {
            if let Some(blow) = resolve_circles(a, b) {
                self.report(earlier, later, blow);
            }
            return true;
        }
        let caged = [a.samples_surround(b.centre), b.samples_surround(a.centre)];
        caged[0] && self.free_from_cage(later, earlier)
            || caged[1] && self.free_from_cage(earlier, later)
            || self.try_samples(earlier, later)
            || self.try_samples(later, earlier)
    }

    /// A box's samples would hold a body that is among them for ever, each pushing it at the
    /// others. So that body leaves as one circle, by the nearest face.
    fn free_from_cage(&mut self, caged: usize, cage: usize) -> bool {
        self.try_sample(caged, cage, self.proxies[caged].inner_sample()).is_some()
    }

    /// Tests each sample of one body against the other's exact shape.
    fn try_samples(&mut self, sampled: usize, other: usize) -> bool {
        let (proxy, shape) = (&self.proxies[sampled], &self.proxies[other]);
        if proxy.hull == Hull::Circle {
            return self.try_sample(sampled, other, proxy.inner_sample()).is_some();
        }
        let ring = proxy.ring();
        let (mut shortlist, mut pushed) = (ring.shortlist(shape.separation(proxy.centre)), 0.0);
        while let Some((arm, later)) = ring.next(&mut shortlist) {
            let sample = Sample { centre: self.proxies[sampled].centre + arm, radius: ring.radius };
            if !crate::SMALL && self.proxies[other].is_far_from(sample) {
                continue;
            }
            pushed += self.try_sample(sampled, other, sample).unwrap_or(0.0);
            if pushed > SHORTLIST_SLACK {
                shortlist = later;
            }
        }
        pushed > 0.0
    }

    /// Resolves a sample of one body if it touches the other. Returns how deep it was.
    #[inline(never)]
    fn try_sample(&mut self, sampled: usize, other: usize, sample: Sample) -> Option<f32> {
        let [a, b] = self.proxies.get_disjoint_mut([sampled, other]).ok()?;
        let gap = b.gap_to(sample)?;
        if let Some(blow) = resolve(a, b, sample, gap) {
            self.report(sampled, other, blow);
        }
        Some(sample.radius - gap.distance)
    }

    /// Tells both bodies of a blow, the sampled one first.
    fn report(&mut self, sampled: usize, other: usize, blow: Blow) {
        let Blow { point, normal, closing_speed, impulse } = blow;
        for (rank, other, normal) in [(sampled, other, normal), (other, sampled, -normal)] {
            let velocity_change = impulse * self.proxies[rank].inverse_mass;
            let other = Obstacle::Body(BodyId(self.bodies.at(other).0));
            self.alert(rank, other, point, &Impact { normal, closing_speed, velocity_change });
        }
    }
}

/// Why the loop over circles handed back at a pair.
enum Stop {
    /// The pair is more than two circles.
    Before,
    /// The pair is resolved, but must be told of it, or has strayed from its margins.
    After(Option<Blow>),
}

/// Runs through `pairs` for as long as it takes nothing but pushing circles apart, and returns the
/// place where that ended. This loop is where a crowd spends its time.
#[inline]
fn solve_circles(
    proxies: &mut [Proxy],
    pairs: &[Pair],
    touched: &mut bool,
) -> Option<(usize, Stop)> {
    for (place, pair) in pairs.iter().enumerate() {
        let [a, b] = proxies.get_disjoint_mut(pair.ranks()).ok()?;
        if a.stir.both_still(b.stir) || !a.bounding_circle_overlaps(b) {
            continue;
        }
        if !are_loose_circles(a, b) {
            if a.is_parted_from(b) {
                continue;
            }
            return Some((place, Stop::Before));
        }
        *touched = true;
        let blow = resolve_circles(a, b);
        if blow.is_some() || !(a.margin.contains(a.centre) && b.margin.contains(b.centre)) {
            return Some((place, Stop::After(blow)));
        }
    }
    None
}
