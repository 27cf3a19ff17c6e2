//! Pins and welds: two points held together, and perhaps the angle between their bodies.
//!
//! The angle is solved for with the point already held, so the two never fight each other.

use super::ends::{Ends, PULL};
use super::{Joint, Loads, SLOP};
use crate::JointKind;
use crate::math::{Vec2, clamp, limit, max, min, radians, vec2};
use crate::solid::contacts::Pace;
use crate::solid::lanes::Lanes;
use crate::solid::twist::{Track, Twist};

/// An angle that is out by less than this, in radians, is left alone.
const ANGLE_SLOP: f32 = 0.0005;
/// The most that one pass turns it back, in radians.
const MOST_TURN: f32 = 0.1;
/// Bodies that a unit moment turns more slowly than this cannot turn.
const LEAST_TURN_GIVE: f32 = 1e-15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hinge {
    /// The inverse of the point's matrix: its diagonal, with its corner between.
    inverse: [f32; 3],
    /// The impulse that keeps the point still under a unit moment, negated.
    recoil: Vec2,
    /// The spin between the bodies from a unit moment with the point held, and its inverse.
    turn_give: f32,
    turn_mass: f32,
    /// The motor's speed, and the most impulse that it has.
    motor: Option<[f32; 2]>,
    limits: Option<Limits>,
    bend: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Limits {
    /// As the bodies' angles are measured, rest angle and all.
    angles: [f32; 2],
    /// The spins that keep it within them for this slice.
    spins: [f32; 2],
}

impl Hinge {
    /// `angle` is how far it has turned since it was made.
    #[inline]
    pub fn new(joint: &mut Joint, angle: f32, pace: &Pace) -> Self {
        let (Ends { arms: [a, b], turns: [ta, tb], mass, .. }, def) = (joint.ends, &joint.def);
        let skew = a.cross(b).coarse();
        let scale = 1.0
            / (1.0 + ta * a.length_squared() + tb * b.length_squared() + (ta * skew) * (tb * skew));
        let inverse = [
            (1.0 + ta * a.x * a.x + tb * b.x * b.x) * scale,
            (ta * a.x * a.y + tb * b.x * b.y) * scale,
            (1.0 + ta * a.y * a.y + tb * b.y * b.y) * scale,
        ];
        // In closed form. By `inverse`, rounding would swamp these for a small body on a long arm.
        let recoil = ((a * ta + b * tb).perpendicular() + (b - a) * (ta * skew * tb)) * scale;
        let turn_give = (ta + tb + ta * (a - b).length_squared().coarse() * tb) * scale;
        let can_turn = turn_give > LEAST_TURN_GIVE;

        let limits = match def.kind {
            JointKind::Weld => Some([0.0; 2]),
            JointKind::Pin => def.limits.map(|limits| limits.map(radians)),
            _ => None,
        };
        let limits = limits.filter(|_| can_turn).map(|[least, most]| Limits {
            angles: [least + joint.rest_angle, most + joint.rest_angle],
            spins: match least < most {
                true => [min(least - angle, 0.0) * pace.rate, max(most - angle, 0.0) * pace.rate],
                false => [0.0; 2],
            },
        });
        let motor = (can_turn && def.kind == JointKind::Pin && def.motor_torque > 0.0)
            .then(|| [radians(def.motor_speed), def.motor_torque * pace.h / mass]);
        let bend = joint.ends.bend(joint.loads.size(), pace.h);
        let loads = &mut joint.loads;
        loads.motor = motor.map_or(0.0, |[_, most]| limit(loads.motor, most));
        loads.limit = limits.map_or(0.0, |_| loads.limit);
        let turn_mass =
            if can_turn && (limits.is_some() || motor.is_some()) { 1.0 / turn_give } else { 0.0 };
        Self { inverse, recoil, turn_give, turn_mass, motor, limits, bend }
    }

    #[inline]
    pub fn solve(&self, ends: &Ends, loads: &mut Loads, speeds: &mut [Twist; 2]) -> f32 {
        let parting = ends.relative(speeds);
        let slip = coarse(parting.linear() + self.bend);
        let holding = -times(self.inverse, slip);
        let (mut spin, before) = (parting.turn - self.recoil.dot(slip), loads.motor + loads.limit);
        if let Some([speed, most]) = self.motor {
            let motor = limit(loads.motor + (speed - spin).coarse() * self.turn_mass, most);
            spin += (motor - core::mem::replace(&mut loads.motor, motor)) * self.turn_give;
        }
        if let Some(Limits { spins: [least, most], .. }) = self.limits {
            let unheld = spin.coarse() - loads.limit * self.turn_give;
            loads.limit = (clamp(unheld, least, most) - unheld) * self.turn_mass;
        }
        let moment = (loads.motor + loads.limit - before).coarse();
        let impulse = holding - self.recoil * moment;
        loads.point += impulse;
        ends.apply(speeds, impulse, moment);
        impulse.x.abs() + impulse.y.abs() + moment.abs() / 16.0
    }

    /// Moves the bodies to close what has come apart. Returns the pull on the first.
    #[inline(always)]
    pub fn pull_together(&self, ends: &Ends, tracks: &mut [Track], pace: &Pace) -> Vec2 {
        let mut shifts = ends.read(tracks, |track| track.shift);
        let now = ends.base + ends.relative(&shifts);
        let past = |angle: f32| {
            self.limits.map_or(0.0, |it| angle - clamp(angle, it.angles[0], it.angles[1]))
        };
        let apart = now.x.abs() + now.y.abs();
        if apart < SLOP && past(now.turn).abs() < ANGLE_SLOP {
            return Vec2::ZERO;
        }
        let undone = coarse(now.linear()).capped(PULL * pace.most_push);
        let closing = -times(self.inverse, undone);
        let moment =
            -limit(past(now.turn - self.recoil.dot(undone)).coarse(), MOST_TURN) * self.turn_mass;
        ends.apply(&mut shifts, closing - self.recoil * moment, moment);
        ends.write(tracks, |track| &mut track.shift, shifts);
        if apart < SLOP { Vec2::ZERO } else { closing }
    }
}

#[inline(always)]
fn times([xx, xy, yy]: [f32; 3], vector: Vec2) -> Vec2 {
    vec2(xx * vector.x + xy * vector.y, xy * vector.x + yy * vector.y)
}

#[inline(always)]
fn coarse(vector: Vec2) -> Vec2 {
    vec2(vector.x.coarse(), vector.y.coarse())
}
