//! Bodies against bodies.

use super::Solver;
use super::impulse::{Blow, can_move, resolve, resolve_circles};
use super::proxy::Hull;
use super::samples::{SHORTLIST_SLACK, Sample};
use crate::body::Impact;
use crate::{BodyId, Obstacle};

/// The neighbour at which the loop over circles hands back.
enum Stop {
    /// This pair is more than two circles.
    Before(usize),
    /// This pair is resolved, but must be told of it, or has strayed from its lists.
    After(usize, Option<Blow>),
}

impl Solver<'_, '_, '_> {
    /// One pass over all pairs, in slot order. Returns whether any touched.
    #[inline(never)]
    pub(super) fn solve_pairs(&mut self) -> bool {
        let mut touched = false;
        for earlier in 0..self.proxies.len() {
            if self.broad_phase.near[earlier].bodies.len() == 0 {
                continue;
            }
            let mut from = earlier + 1;
            while let Some(stop) = self.solve_circles(earlier, from, &mut touched) {
                let later = match stop {
                    Stop::Before(later) => {
                        touched |= self.solve_pair(earlier, later);
                        later
                    }
                    Stop::After(later, blow) => {
                        self.report(earlier, later, blow);
                        later
                    }
                };
                self.keep_listed(earlier);
                self.keep_listed(later);
                from = later + 1;
            }
        }
        touched
    }

    /// Runs through the neighbours of `earlier` from rank `from` on, for as long as it takes
    /// nothing but pushing circles apart. This loop is where a crowd spends its time.
    #[inline]
    fn solve_circles(&mut self, earlier: usize, from: usize, touched: &mut bool) -> Option<Stop> {
        let (broad_phase, near) = (&self.broad_phase, &*self.broad_phase.near);
        let (before, after) = self.proxies.split_at_mut(earlier + 1);
        let a = before.last_mut()?;
        let Some(listed) = near[earlier].bodies.listed() else {
            return (from..near.len())
                .filter(|&later| broad_phase.filter(earlier).touches(broad_phase.filter(later)))
                .find(|&later| a.bounding_circle_overlaps(&after[later - earlier - 1]))
                .map(Stop::Before);
        };
        let done = listed.iter().take_while(|&&later| usize::from(later) < from).count();
        for later in listed[done..].iter().map(|&later| usize::from(later)) {
            let b = &mut after[later - earlier - 1];
            if !a.bounding_circle_overlaps(b) {
                continue;
            }
            if a.hull != Hull::Circle || b.hull != Hull::Circle || !can_move(a, b) {
                return Some(Stop::Before(later));
            }
            *touched = true;
            let blow = resolve_circles(a, b);
            if blow.is_some() || !a.is_in_range() || !b.is_in_range() {
                return Some(Stop::After(later, blow));
            }
        }
        None
    }

    /// Any two bodies whose bounding circles overlap. Returns whether they touch.
    #[inline(never)]
    fn solve_pair(&mut self, earlier: usize, later: usize) -> bool {
        let Ok([a, b]) = self.proxies.get_disjoint_mut([earlier, later]) else { return false };
        if a.hull == Hull::None || b.hull == Hull::None || !can_move(a, b) {
            return false;
        }
        if a.hull == Hull::Circle && b.hull == Hull::Circle {
            let blow = resolve_circles(a, b);
            self.report(earlier, later, blow);
            return true;
        }
        if a.is_clear_of(b) || b.is_clear_of(a) {
            return false;
        }
        self.free_from_cage(later, earlier)
            || self.free_from_cage(earlier, later)
            || self.try_samples(earlier, later)
            || self.try_samples(later, earlier)
    }

    /// A box's samples would hold a body that is among them for ever, each pushing it at the
    /// others. So that body leaves as one circle, by the nearest face.
    #[inline]
    fn free_from_cage(&mut self, caged: usize, cage: usize) -> bool {
        let (inner, outer) = (&self.proxies[caged], &self.proxies[cage]);
        outer.samples_surround(inner.centre)
            && self.try_sample(caged, cage, inner.inner_sample()).is_some()
    }

    /// Tests each sample of one body against the other's exact shape.
    fn try_samples(&mut self, sampled: usize, other: usize) -> bool {
        let (proxy, shape) = (&self.proxies[sampled], &self.proxies[other]);
        if proxy.hull == Hull::Circle {
            return self.try_sample(sampled, other, proxy.inner_sample()).is_some();
        }
        let ring = proxy.ring();
        let (mut shortlist, mut pushed) = (ring.shortlist(shape.gap(proxy.centre)), 0.0);
        while let Some((arm, later)) = ring.next(&mut shortlist) {
            let sample = Sample { centre: self.proxies[sampled].centre + arm, radius: ring.radius };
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
        let blow = resolve(a, b, sample, gap);
        self.report(sampled, other, blow);
        Some(sample.radius - gap.distance)
    }

    /// Tells both bodies of a blow, the sampled one first.
    fn report(&mut self, sampled: usize, other: usize, blow: Option<Blow>) {
        let Some(Blow { point, normal, closing_speed, impulse }) = blow else { return };
        for (rank, other, normal) in [(sampled, other, normal), (other, sampled, -normal)] {
            let velocity_change = impulse * self.proxies[rank].inverse_mass;
            let other = Obstacle::Body(BodyId(self.bodies.at(other).0));
            self.alert(rank, other, point, &Impact { normal, closing_speed, velocity_change });
        }
    }
}
