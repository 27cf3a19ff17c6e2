//! Position correction and impulses for one contact between two bodies.

use super::MIN_CLOSING_SPEED;
use super::flags::DirtyFlags;
use super::proxy::Proxy;
use super::samples::Sample;
use crate::convex::{COINCIDENT_DISTANCE, COINCIDENT_NORMAL, Separation};
use crate::math::{Vec2, limit, min, sqrt};

/// The share of the penetration that one contact removes.
pub(super) const POSITION_CORRECTION: f32 = 0.7;

/// A contact that was closing, and the normal impulse that stopped it.
#[derive(Clone, Copy)]
pub(super) struct ContactImpulse {
    pub point: Vec2,
    /// Toward the sampled body.
    pub normal: Vec2,
    pub closing_speed: f32,
    pub impulse: f32,
}

impl ContactImpulse {
    #[inline(always)]
    fn if_reportable(self, a: &Proxy, b: &Proxy) -> Option<Self> {
        (self.closing_speed >= min(a.report_speed, b.report_speed)).then_some(self)
    }
}

#[inline]
pub(super) fn can_move(a: &Proxy, b: &Proxy) -> bool {
    a.inverse_mass + b.inverse_mass > 0.0
}

/// As [`resolve`], for two circles. Each contact of a body waits for the one before, so the square
/// root and the division are arranged to run in parallel.
#[inline(always)]
pub(super) fn resolve_circles(a: &mut Proxy, b: &mut Proxy) -> Option<ContactImpulse> {
    let mut offset = a.centre - b.centre;
    let reach = a.radius + b.radius;
    let mut squared = offset.length_squared();
    if squared < COINCIDENT_DISTANCE * COINCIDENT_DISTANCE {
        core::hint::cold_path();
        offset = COINCIDENT_NORMAL * COINCIDENT_DISTANCE;
        squared = COINCIDENT_DISTANCE * COINCIDENT_DISTANCE;
    }
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let distance = sqrt(squared);
    let per_squared = 1.0 / squared;
    let overlap = (reach * distance - squared) * per_squared;
    a.centre += offset * (POSITION_CORRECTION * mass * a.inverse_mass) * overlap;
    b.centre -= offset * (POSITION_CORRECTION * mass * b.inverse_mass) * overlap;
    a.flags = DirtyFlags::PUSHED;
    b.flags = DirtyFlags::PUSHED;

    let approach = b.velocity - a.velocity;
    let is_closing = approach.dot(offset) > MIN_CLOSING_SPEED * reach;
    if !is_closing {
        return None;
    }
    let normal = offset * (distance * per_squared);
    let push = (reach - distance) * (POSITION_CORRECTION * mass);
    let closing_speed = approach.dot(normal);
    let impulse = closing_speed * (1.0 + restitution(a, b, closing_speed)) * mass;
    let tangent_levers =
        [-a.radius - push * a.inverse_mass, distance - a.radius + push * b.inverse_mass];
    apply_impulses(a, b, normal, impulse, tangent_levers);
    ContactImpulse { point: a.centre + normal * tangent_levers[0], normal, closing_speed, impulse }
        .if_reportable(a, b)
}

/// Separates two bodies at a sample of `a`. If they are closing there, applies the normal impulse
/// and then friction. Returns the impulse, if it is fast enough to report to either body.
#[inline]
pub(super) fn resolve(
    a: &mut Proxy,
    b: &mut Proxy,
    sample: Sample,
    separation: Separation,
) -> Option<ContactImpulse> {
    let normal = separation.normal;
    let point = sample.centre - separation.normal * sample.radius;
    let push = (sample.radius - separation.distance) * POSITION_CORRECTION
        / (a.inverse_mass + b.inverse_mass);
    a.centre += normal * (push * a.inverse_mass);
    b.centre -= normal * (push * b.inverse_mass);
    a.flags = DirtyFlags::PUSHED;
    b.flags = DirtyFlags::PUSHED;

    let arm_a = point - a.centre;
    let arm_b = point - b.centre;
    let lever_a = arm_a.cross(normal);
    let lever_b = arm_b.cross(normal);
    let closing_speed =
        (b.velocity - a.velocity).dot(normal) + (b.spin * lever_b - a.spin * lever_a);
    if closing_speed <= MIN_CLOSING_SPEED {
        return None;
    }
    let change = closing_speed * (1.0 + restitution(a, b, closing_speed));
    let impulse = change / inverse_effective_mass(a, b, lever_a, lever_b);
    a.spin += lever_a * impulse * a.inverse_inertia;
    b.spin -= lever_b * impulse * b.inverse_inertia;
    apply_impulses(a, b, normal, impulse, [arm_a.dot(normal), arm_b.dot(normal)]);
    ContactImpulse { point, normal, closing_speed, impulse }.if_reportable(a, b)
}

#[inline(always)]
fn restitution(a: &Proxy, b: &Proxy, closing_speed: f32) -> f32 {
    let smaller = min(a.restitution, b.restitution);
    core::hint::select_unpredictable(
        closing_speed > min(a.bounce_speed, b.bounce_speed),
        smaller,
        0.0,
    )
}

/// The change in relative speed that a unit impulse with these lever arms causes.
#[inline(always)]
fn inverse_effective_mass(a: &Proxy, b: &Proxy, lever_a: f32, lever_b: f32) -> f32 {
    (a.inverse_mass + b.inverse_mass)
        + (lever_a * lever_a * a.inverse_inertia + lever_b * lever_b * b.inverse_inertia)
}

/// Applies the normal `impulse` to both linear velocities, and then the friction impulse that it
/// allows. `tangent_levers` are the lever arms of the friction.
#[inline(always)]
fn apply_impulses(
    a: &mut Proxy,
    b: &mut Proxy,
    normal: Vec2,
    impulse: f32,
    tangent_levers: [f32; 2],
) {
    let tangent = normal.perpendicular();
    let [tangent_lever_a, tangent_lever_b] = tangent_levers;
    let slip = (b.velocity - a.velocity).dot(tangent)
        + (b.spin * tangent_lever_b - a.spin * tangent_lever_a);
    let friction_impulse = limit(
        slip / inverse_effective_mass(a, b, tangent_lever_a, tangent_lever_b),
        (a.friction + b.friction) * 0.5 * impulse,
    );
    let total = normal * impulse + tangent * friction_impulse;
    a.velocity += total * a.inverse_mass;
    b.velocity -= total * b.inverse_mass;
    a.spin += tangent_lever_a * friction_impulse * a.inverse_inertia;
    b.spin -= tangent_lever_b * friction_impulse * b.inverse_inertia;
}
