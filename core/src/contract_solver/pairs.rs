//! Bodies against bodies.

use super::Solver;
use super::proxy::{Hull, Proxy, Sample};
use crate::body::Impact;
use crate::convex::Gap;
use crate::math::{Vec2, limit, min, vec2};
use crate::{BodyId, Obstacle};

/// Share of their overlap that one contact moves two bodies apart by.
const SEPARATION: f32 = 0.7;
/// The way that the earlier of two circles on one spot leaves: sideways, so that neither ends up
/// balanced on the other.
pub(super) const SAME_SPOT_NORMAL: Vec2 = vec2(-1.0, 0.0);

/// A contact that was closing, and the normal impulse that stopped it.
struct Blow {
    closing_speed: f32,
    impulse: f32,
}

impl Solver<'_, '_, '_> {
    /// One pass over all pairs, in slot order. Returns whether any touched.
    pub(super) fn solve_pairs(&mut self) -> bool {
        let mut touched = false;
        for earlier in 0..self.proxies.len() {
            let mut from = earlier + 1;
            while let Some(later) = self.next_overlap(earlier, from) {
                if self.solve_pair(earlier, later) {
                    touched = true;
                    self.keep_listed(earlier);
                    self.keep_listed(later);
                }
                from = later + 1;
            }
        }
        touched
    }

    /// The first body from rank `from` on whose bounding circle overlaps that of `earlier`.
    #[inline]
    fn next_overlap(&self, earlier: usize, from: usize) -> Option<usize> {
        let (near, proxy) = (&self.broad_phase.near, &self.proxies[earlier]);
        let overlaps = |&later: &usize| {
            let other = &self.proxies[later];
            let reach = proxy.radius + other.radius;
            (proxy.centre - other.centre).length_squared() < reach * reach
                && near[earlier].filter.touches(near[later].filter)
        };
        match near[earlier].bodies.listed() {
            Some(listed) => {
                listed.iter().map(|&rank| rank.into()).filter(|&rank| rank >= from).find(overlaps)
            }
            None => (from..self.proxies.len()).find(overlaps),
        }
    }

    #[inline]
    fn solve_pair(&mut self, earlier: usize, later: usize) -> bool {
        let (a, b) = (&self.proxies[earlier], &self.proxies[later]);
        if a.inverse_mass + b.inverse_mass == 0.0 {
            return false;
        }
        if a.hull == Hull::Circle && b.hull == Hull::Circle {
            let sample = Sample { centre: a.centre, radius: a.radius };
            let gap = Gap::from_circle(a.centre - b.centre, b.radius, || SAME_SPOT_NORMAL);
            self.resolve_pair::<true>(earlier, later, sample, gap);
            return true;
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
        let sample = Sample { centre: inner.centre, radius: inner.inner_radius() };
        let gap = outer.samples_surround(inner.centre).then(|| outer.gap_to(sample)).flatten();
        gap.inspect(|&gap| self.resolve_pair::<false>(caged, cage, sample, gap)).is_some()
    }

    /// Tests each sample of one body against the other's exact shape.
    fn try_samples(&mut self, sampled: usize, other: usize) -> bool {
        let (radius, arms) = self.proxies[sampled].samples();
        let mut touched = false;
        for arm in arms {
            let sample = Sample { centre: self.proxies[sampled].centre + arm, radius };
            if let Some(gap) = self.proxies[other].gap_to(sample) {
                self.resolve_pair::<false>(sampled, other, sample, gap);
                touched = true;
            }
        }
        touched
    }

    /// `ROUND` says that both are circles, so that a push along the normal turns neither.
    #[inline]
    fn resolve_pair<const ROUND: bool>(
        &mut self,
        sampled: usize,
        other: usize,
        sample: Sample,
        Gap { distance, normal }: Gap,
    ) {
        let Ok([a, b]) = self.proxies.get_disjoint_mut([sampled, other]) else { return };
        let point = sample.centre - normal * sample.radius;
        let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
        let push = (sample.radius - distance) * SEPARATION * mass;
        a.centre += normal * (push * a.inverse_mass);
        b.centre -= normal * (push * b.inverse_mass);
        (a.touched, b.touched) = (true, true);

        let Some(Blow { closing_speed, impulse }) = collide::<ROUND>(a, b, point, normal, mass)
        else {
            return;
        };
        if closing_speed >= min(a.alert_speed, b.alert_speed) {
            for (rank, other, normal) in [(sampled, other, normal), (other, sampled, -normal)] {
                let velocity_change = impulse * self.proxies[rank].inverse_mass;
                let other = Obstacle::Body(BodyId(self.bodies.at(other).0));
                self.alert(rank, other, point, &Impact { normal, closing_speed, velocity_change });
            }
        }
    }
}

/// Applies the normal impulse and then friction, if the two are closing at `point`. `mass` is
/// their reduced mass.
#[inline]
fn collide<const ROUND: bool>(
    a: &mut Proxy,
    b: &mut Proxy,
    point: Vec2,
    normal: Vec2,
    mass: f32,
) -> Option<Blow> {
    let (arm_a, arm_b) = (point - a.centre, point - b.centre);
    let (lever_a, lever_b) = (arm_a.cross(normal), arm_b.cross(normal));
    let mut closing_speed = (b.velocity - a.velocity).dot(normal);
    if !ROUND {
        closing_speed += b.spin * lever_b - a.spin * lever_a;
    }
    if closing_speed <= super::walls::STILL {
        return None;
    }
    let give = |lever_a: f32, lever_b: f32| {
        a.inverse_mass
            + b.inverse_mass
            + lever_a * lever_a * a.inverse_inertia
            + lever_b * lever_b * b.inverse_inertia
    };
    let tangent = normal.perpendicular();
    let (grip_a, grip_b) = (arm_a.dot(normal), arm_b.dot(normal));
    let tangent_give = give(grip_a, grip_b);

    let bounces = closing_speed > min(a.bounce_speed, b.bounce_speed);
    let restitution = if bounces { min(a.restitution, b.restitution) } else { 0.0 };
    let change = closing_speed * (1.0 + restitution);
    let impulse = if ROUND { change * mass } else { change / give(lever_a, lever_b) };
    if !ROUND {
        a.spin += lever_a * impulse * a.inverse_inertia;
        b.spin -= lever_b * impulse * b.inverse_inertia;
    }

    let slip = (b.velocity - a.velocity).dot(tangent) + (b.spin * grip_b - a.spin * grip_a);
    let friction = limit(slip / tangent_give, (a.friction + b.friction) * 0.5 * impulse);
    let total = normal * impulse + tangent * friction;
    a.velocity += total * a.inverse_mass;
    b.velocity -= total * b.inverse_mass;
    a.spin += grip_a * friction * a.inverse_inertia;
    b.spin -= grip_b * friction * b.inverse_inertia;
    Some(Blow { closing_speed, impulse })
}
