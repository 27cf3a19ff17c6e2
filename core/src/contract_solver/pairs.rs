//! Contacts between two bodies.

use super::Solver;
use super::impulse::{ContactImpulse, can_move, resolve, resolve_circles};
use super::pair_list::Pair;
use super::proxy::ProxyKind;
use super::samples::{CANDIDATE_SLACK, Sample};
use crate::body::Impact;
use crate::{BodyId, Obstacle};

impl Solver<'_, '_, '_> {
    /// One pass over all pairs, in slot order. Returns whether any touched.
    #[inline(never)]
    pub(super) fn solve_pairs(&mut self) -> bool {
        let mut touched = false;
        let mut position = 0;
        let mut last = Pair::BLANK;
        while let Some(pairs) = self.pair_list.pairs() {
            // An update may have inserted pairs before the last one. Their turn has passed.
            position += pairs[position..].iter().take_while(|&&pair| pair <= last).count();
            let needs_test = |pair: &Pair| {
                let [a, b] = pair.indices().map(|index| &self.proxies[index]);
                !a.flags.both_clean(b.flags) && a.may_touch(b)
            };
            let Some(skipped) = pairs[position..].iter().position(needs_test) else {
                return touched;
            };
            position += skipped;
            last = pairs[position];
            let [earlier, later] = last.indices();
            touched |= self.solve_pair(earlier, later);
            self.pair_list.update(earlier, &mut self.proxies[earlier]);
            self.pair_list.update(later, &mut self.proxies[later]);
        }
        touched | self.solve_all_pairs_after(last)
    }

    /// Finishes the pass by brute force, for when the pair list has overflowed.
    #[cold]
    fn solve_all_pairs_after(&mut self, last: Pair) -> bool {
        let count = self.proxies.len();
        let mut touched = false;
        for earlier in 0..count {
            for later in earlier + 1..count {
                let a = &self.proxies[earlier];
                let b = &self.proxies[later];
                if Pair::new(earlier, later) > last && a.filter.touches(b.filter) && a.may_touch(b)
                {
                    touched |= self.solve_pair(earlier, later);
                }
            }
        }
        touched
    }

    /// Resolves the contacts between two bodies. Returns whether they touch.
    #[inline(never)]
    fn solve_pair(&mut self, earlier: usize, later: usize) -> bool {
        let Ok([a, b]) = self.proxies.get_disjoint_mut([earlier, later]) else { return false };
        if !can_move(a, b) {
            return false;
        }
        if a.kind == ProxyKind::Circle && b.kind == ProxyKind::Circle {
            if let Some(contact) = resolve_circles(a, b) {
                self.report(earlier, later, contact);
            }
            return true;
        }
        let is_trapped = [a.samples_surround(b.centre), b.samples_surround(a.centre)];
        is_trapped[0] && self.eject(later, earlier)
            || is_trapped[1] && self.eject(earlier, later)
            || self.try_samples(earlier, later)
            || self.try_samples(later, earlier)
    }

    /// A body in the middle of a box's samples would be trapped, because each sample pushes it
    /// toward the others. So that body is treated as one circle, which exits by the nearest face.
    fn eject(&mut self, inner: usize, outer: usize) -> bool {
        self.try_sample(inner, outer, self.proxies[inner].inner_sample()).is_some()
    }

    /// Tests each sample of one body against the other's exact shape.
    fn try_samples(&mut self, sampled: usize, other: usize) -> bool {
        let proxy = &self.proxies[sampled];
        let shape = &self.proxies[other];
        if proxy.kind == ProxyKind::Circle {
            return self.try_sample(sampled, other, proxy.inner_sample()).is_some();
        }
        let samples = proxy.box_samples();
        let mut pending = samples.candidates(shape.separation(proxy.centre));
        let mut pushed = 0.0;
        while let Some((arm, later)) = samples.next(&mut pending) {
            let sample =
                Sample { centre: self.proxies[sampled].centre + arm, radius: samples.radius };
            if self.proxies[other].is_far_from(sample) {
                continue;
            }
            pushed += self.try_sample(sampled, other, sample).unwrap_or(0.0);
            if pushed > CANDIDATE_SLACK {
                pending = later;
            }
        }
        pushed > 0.0
    }

    /// Resolves a sample of one body if it touches the other. Returns how deep it was.
    #[inline(never)]
    fn try_sample(&mut self, sampled: usize, other: usize, sample: Sample) -> Option<f32> {
        let [a, b] = self.proxies.get_disjoint_mut([sampled, other]).ok()?;
        let separation = b.contact_with(sample)?;
        if let Some(contact) = resolve(a, b, sample, separation) {
            self.report(sampled, other, contact);
        }
        Some(sample.radius - separation.distance)
    }

    /// Reports an impact to both bodies, the sampled one first.
    fn report(&mut self, sampled: usize, other: usize, contact: ContactImpulse) {
        let ContactImpulse { point, normal, closing_speed, impulse } = contact;
        for (index, other, normal) in [(sampled, other, normal), (other, sampled, -normal)] {
            let velocity_change = impulse * self.proxies[index].inverse_mass;
            let other = Obstacle::Body(BodyId(self.bodies.at(other).0));
            self.report_impact(
                index,
                other,
                point,
                &Impact { normal, closing_speed, velocity_change },
            );
        }
    }
}
