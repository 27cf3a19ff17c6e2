//! Four contacts between circles at once.
//!
//! The arithmetic is that of `resolve_circles`, step for step. Where that would return early, a lane
//! goes on with an overlap or an impulse of zero.

use crate::contract_solver::impulse::SEPARATION;
use crate::contract_solver::pair_list::Pair;
use crate::contract_solver::{Proxy, STILL};
use crate::convex::COINCIDENT_DISTANCE;
use core::array::from_fn;
use core::ops::{Add, Mul, Sub};
use wide::f32x4;

pub const LANES: usize = 4;
pub type Four<'a> = [&'a Proxy; LANES];

/// What no contact changes about a circle.
#[derive(Clone, Copy, PartialEq)]
pub struct Make<T = f32x4> {
    radius: T,
    inverse_mass: T,
    inverse_inertia: T,
    restitution: T,
    friction: T,
    bounce_speed: T,
    alert_speed: T,
}

impl<T> Make<T> {
    /// `read` gets each field of one proxy, or of several.
    #[inline(always)]
    pub fn new(read: impl Fn(fn(&Proxy) -> f32) -> T) -> Self {
        Self {
            radius: read(|it| it.radius),
            inverse_mass: read(|it| it.inverse_mass),
            inverse_inertia: read(|it| it.inverse_inertia),
            restitution: read(|it| it.restitution),
            friction: read(|it| it.friction),
            bounce_speed: read(|it| it.bounce_speed),
            alert_speed: read(|it| it.alert_speed),
        }
    }
}

#[inline(always)]
pub fn gather([a, b, c, d]: Four<'_>, field: fn(&Proxy) -> f32) -> f32x4 {
    f32x4::from_array([field(a), field(b), field(c), field(d)])
}

/// What a contact changes.
struct Motion {
    centre: Vectors,
    velocity: Vectors,
    spin: f32x4,
}

impl Motion {
    #[inline(always)]
    fn of(four: Four<'_>) -> Self {
        let row = |it: &Proxy| [it.centre.x, it.centre.y, it.velocity.x, it.velocity.y].into();
        let [x, y, vx, vy] = f32x4::transpose(from_fn(|lane| row(four[lane])));
        Self { centre: Vectors(x, y), velocity: Vectors(vx, vy), spin: gather(four, |it| it.spin) }
    }

    #[inline(always)]
    fn store(self, proxies: &mut [Proxy], ranks: [usize; LANES]) {
        let Self { centre: Vectors(x, y), velocity: Vectors(vx, vy), spin } = self;
        let rows = f32x4::transpose([x, y, vx, vy]);
        for lane in 0..LANES {
            let it = &mut proxies[ranks[lane]];
            [it.centre.x, it.centre.y, it.velocity.x, it.velocity.y] = rows[lane].to_array();
            it.spin = spin.to_array()[lane];
        }
    }
}

/// Resolves four pairs that share no body, and returns whether any touched. Changes nothing and
/// returns `None` if `make_of` does, if two are on one spot, or if a blow would have to be reported.
#[inline(always)]
pub fn resolve(
    proxies: &mut [Proxy],
    pairs: [Pair; LANES],
    make_of: impl Fn(Four<'_>) -> Option<Make>,
) -> Option<bool> {
    // No rank is past the last. Saying so spares sixteen checks of bounds.
    let last = proxies.len().checked_sub(1)?;
    let ranks = |side: usize| from_fn(|lane| pairs[lane].ranks()[side].min(last));
    let (earlier, later): ([usize; LANES], [usize; LANES]) = (ranks(0), ranks(1));
    let four = |ranks: [usize; LANES]| from_fn(|lane| &proxies[ranks[lane]]);
    let makes = [make_of(four(earlier))?, make_of(four(later))?];
    let (mut a, mut b) = (Motion::of(four(earlier)), Motion::of(four(later)));
    let touches = collide([&mut a, &mut b], makes)?;
    a.store(proxies, earlier);
    b.store(proxies, later);
    Some(touches)
}

#[inline(always)]
fn collide([a, b]: [&mut Motion; 2], [of_a, of_b]: [Make; 2]) -> Option<bool> {
    let all = f32x4::splat;
    let (offset, reach) = (a.centre - b.centre, of_a.radius + of_b.radius);
    let (squared, inverse_mass) = (offset.dot(offset), of_a.inverse_mass + of_b.inverse_mass);
    let can_move = inverse_mass.simd_gt(all(0.0));
    let touches = squared.simd_lt(reach * reach) & can_move;
    let (distance, per_squared) = (squared.sqrt(), all(1.0) / squared);
    let (approach, normal) = (b.velocity - a.velocity, offset * (distance * per_squared));
    let closes = approach.dot(offset).simd_gt(all(STILL) * reach) & touches;
    let closing_speed = approach.dot(normal);
    let is_felt = closing_speed.simd_ge(of_a.alert_speed.fast_min(of_b.alert_speed)) & closes;
    if (is_felt | squared.simd_lt(all(COINCIDENT_DISTANCE * COINCIDENT_DISTANCE))).any() {
        return None;
    }

    let mass = (all(1.0) / inverse_mass) & can_move;
    let overlap = ((reach * distance - squared) * per_squared) & touches;
    a.centre = a.centre + offset * (all(SEPARATION) * mass * of_a.inverse_mass) * overlap;
    b.centre = b.centre - offset * (all(SEPARATION) * mass * of_b.inverse_mass) * overlap;

    let bounces = closing_speed.simd_gt(of_a.bounce_speed.fast_min(of_b.bounce_speed));
    let restitution = of_a.restitution.fast_min(of_b.restitution) & bounces;
    let impulse = (closing_speed * (all(1.0) + restitution) * mass) & closes;
    let push = (reach - distance) * (all(SEPARATION) * mass);
    let grip_a = -of_a.radius - push * of_a.inverse_mass;
    let grip_b = distance - of_a.radius + push * of_b.inverse_mass;

    let tangent = Vectors(-normal.1, normal.0);
    let slip = approach.dot(tangent) + (b.spin * grip_b - a.spin * grip_a);
    let give = inverse_mass
        + (grip_a * grip_a * of_a.inverse_inertia + grip_b * grip_b * of_b.inverse_inertia);
    let most = (of_a.friction + of_b.friction) * all(0.5) * impulse;
    let friction = (slip / give).fast_max(-most).fast_min(most) & closes;
    let total = normal * impulse + tangent * friction;
    a.velocity = a.velocity + total * of_a.inverse_mass;
    b.velocity = b.velocity - total * of_b.inverse_mass;
    a.spin += grip_a * friction * of_a.inverse_inertia;
    b.spin -= grip_b * friction * of_b.inverse_inertia;
    Some(touches.any())
}

/// Four vectors: their xs, and their ys.
#[derive(Clone, Copy)]
struct Vectors(f32x4, f32x4);

impl Vectors {
    #[inline(always)]
    fn dot(self, other: Self) -> f32x4 {
        self.0 * other.0 + self.1 * other.1
    }
}

impl Add for Vectors {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vectors {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f32x4> for Vectors {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factors: f32x4) -> Self {
        Self(self.0 * factors, self.1 * factors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract_solver::impulse::{can_move, resolve_circles};
    use crate::random::Random;
    use crate::vec2;

    #[test]
    fn lanes_give_the_bits_that_one_pair_at_a_time_does() {
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let mut any = |low, high| random.between([low, high]);
            let mut plain: [Proxy; 2 * LANES] = from_fn(|_| {
                let inverse_mass = if any(0.0, 1.0) < 0.2 { 0.0 } else { any(1e-4, 1.0) };
                Proxy {
                    centre: vec2(any(100.0, 130.0), any(-30.0, 0.0)),
                    velocity: vec2(any(-300.0, 300.0), any(-300.0, 300.0)),
                    spin: any(-9.0, 9.0),
                    radius: any(2.0, 16.0),
                    inverse_mass,
                    inverse_inertia: inverse_mass * any(0.0, 0.1),
                    restitution: any(0.0, 1.0),
                    friction: any(0.0, 1.0),
                    bounce_speed: any(0.0, 200.0),
                    alert_speed: f32::INFINITY,
                    ..Proxy::BLANK
                }
            });
            let (mut in_lanes, pairs) = (plain, from_fn(|lane| Pair::new(lane, lane + LANES)));
            let touched =
                resolve(&mut in_lanes, pairs, |four| Some(Make::new(|field| gather(four, field))));

            let mut touches = 0;
            for pair in pairs {
                let [a, b] = plain.get_disjoint_mut(pair.ranks()).unwrap();
                if a.bounding_circle_overlaps(b) && can_move(a, b) {
                    resolve_circles(a, b);
                    touches += 1;
                }
            }
            let motion = |it: Proxy| (it.centre, it.velocity, it.spin);
            assert_eq!((touched, in_lanes.map(motion)), (Some(touches > 0), plain.map(motion)));
        }
    }
}
