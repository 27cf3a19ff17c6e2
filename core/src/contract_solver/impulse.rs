//! What one contact does to two bodies.

use super::STILL;
use super::proxy::{Hull, Proxy};
use super::samples::Sample;
use super::stir::Stir;
use crate::convex::{COINCIDENT_DISTANCE, COINCIDENT_NORMAL, Separation};
use crate::math::{Vec2, limit, min, sqrt};

/// Share of their overlap that one contact moves two bodies apart by.
pub(super) const SEPARATION: f32 = 0.7;

/// A contact that was closing, and the normal impulse that stopped it.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub point: Vec2,
    /// Toward the sampled body.
    pub normal: Vec2,
    pub closing_speed: f32,
    pub impulse: f32,
}

impl Blow {
    #[inline(always)]
    fn if_felt(self, a: &Proxy, b: &Proxy) -> Option<Self> {
        (self.closing_speed >= min(a.alert_speed, b.alert_speed)).then_some(self)
    }
}

#[inline]
pub(super) fn can_move(a: &Proxy, b: &Proxy) -> bool {
    a.inverse_mass + b.inverse_mass > 0.0
}

/// Whether the two are circles that a contact can move.
#[inline(always)]
pub(super) fn are_loose_circles(a: &Proxy, b: &Proxy) -> bool {
    a.hull == Hull::Circle && b.hull == Hull::Circle && can_move(a, b)
}

/// As [`resolve`], for two circles. Each contact of a body waits for the one before, so the root
/// and the division are arranged to run side by side.
#[cfg_attr(not(wobble_small), inline(always))]
pub(super) fn resolve_circles(a: &mut Proxy, b: &mut Proxy) -> Option<Blow> {
    let (mut offset, reach) = (a.centre - b.centre, a.radius + b.radius);
    let mut squared = offset.length_squared();
    if squared < COINCIDENT_DISTANCE * COINCIDENT_DISTANCE {
        core::hint::cold_path();
        (offset, squared) =
            (COINCIDENT_NORMAL * COINCIDENT_DISTANCE, COINCIDENT_DISTANCE * COINCIDENT_DISTANCE);
    }
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let (distance, per_squared) = (sqrt(squared), 1.0 / squared);
    let overlap = (reach * distance - squared) * per_squared;
    a.centre += offset * (SEPARATION * mass * a.inverse_mass) * overlap;
    b.centre -= offset * (SEPARATION * mass * b.inverse_mass) * overlap;
    (a.stir, b.stir) = (Stir::PUSHED, Stir::PUSHED);

    let approach = b.velocity - a.velocity;
    let is_closing = approach.dot(offset) > STILL * reach;
    if !is_closing {
        return None;
    }
    let normal = offset * (distance * per_squared);
    let (push, closing_speed) = ((reach - distance) * (SEPARATION * mass), approach.dot(normal));
    let impulse = closing_speed * (1.0 + restitution(a, b, closing_speed)) * mass;
    let grips = [-a.radius - push * a.inverse_mass, distance - a.radius + push * b.inverse_mass];
    rub(a, b, normal, impulse, grips);
    Blow { point: a.centre + normal * grips[0], normal, closing_speed, impulse }.if_felt(a, b)
}

/// PartMask two bodies at a sample of `a`. If they are closing there, applies the normal impulse and
/// then friction. Returns the blow, if either body cares about it.
#[inline]
pub(super) fn resolve(
    a: &mut Proxy,
    b: &mut Proxy,
    sample: Sample,
    gap: Separation,
) -> Option<Blow> {
    let (normal, point) = (gap.normal, sample.centre - gap.normal * sample.radius);
    let push = (sample.radius - gap.distance) * SEPARATION / (a.inverse_mass + b.inverse_mass);
    a.centre += normal * (push * a.inverse_mass);
    b.centre -= normal * (push * b.inverse_mass);
    (a.stir, b.stir) = (Stir::PUSHED, Stir::PUSHED);

    let (arm_a, arm_b) = (point - a.centre, point - b.centre);
    let [lever_a, lever_b] = [arm_a.cross(normal), arm_b.cross(normal)];
    let closing_speed =
        (b.velocity - a.velocity).dot(normal) + (b.spin * lever_b - a.spin * lever_a);
    if closing_speed <= STILL {
        return None;
    }
    let change = closing_speed * (1.0 + restitution(a, b, closing_speed));
    let impulse = change / give(a, b, [lever_a, lever_b]);
    a.spin += lever_a * impulse * a.inverse_inertia;
    b.spin -= lever_b * impulse * b.inverse_inertia;
    rub(a, b, normal, impulse, [arm_a.dot(normal), arm_b.dot(normal)]);
    Blow { point, normal, closing_speed, impulse }.if_felt(a, b)
}

#[inline(always)]
fn restitution(a: &Proxy, b: &Proxy, closing_speed: f32) -> f32 {
    let least = min(a.restitution, b.restitution);
    core::hint::select_unpredictable(
        closing_speed > min(a.bounce_speed, b.bounce_speed),
        least,
        0.0,
    )
}

/// The change of relative speed from a unit impulse that has these lever arms.
#[inline(always)]
fn give(a: &Proxy, b: &Proxy, [lever_a, lever_b]: [f32; 2]) -> f32 {
    (a.inverse_mass + b.inverse_mass)
        + (lever_a * lever_a * a.inverse_inertia + lever_b * lever_b * b.inverse_inertia)
}

/// Gives both bodies' velocities the normal `impulse`, and the friction that it allows. `grips`
/// are the friction's lever arms.
#[inline(always)]
fn rub(a: &mut Proxy, b: &mut Proxy, normal: Vec2, impulse: f32, grips: [f32; 2]) {
    let (tangent, [grip_a, grip_b]) = (normal.perpendicular(), grips);
    let slip = (b.velocity - a.velocity).dot(tangent) + (b.spin * grip_b - a.spin * grip_a);
    let friction = limit(slip / give(a, b, grips), (a.friction + b.friction) * 0.5 * impulse);
    let total = normal * impulse + tangent * friction;
    a.velocity += total * a.inverse_mass;
    b.velocity -= total * b.inverse_mass;
    a.spin += grip_a * friction * a.inverse_inertia;
    b.spin -= grip_b * friction * b.inverse_inertia;
}
