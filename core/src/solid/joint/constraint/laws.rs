//! What each kind of joint asks of its three rows.

use super::{JointConstraint, REGULARIZATION};
use crate::JointKind;
use crate::math::radians;
use crate::solid::joint::Joint;
use crate::solid::joint::node::{Vector, dot, stabilizing_damping};
use crate::solid::joint::row::{Drive, Law, Mode};

/// Up to this k·h², a spring is integrated explicitly, which keeps its energy within 2%. A stiffer
/// one is integrated implicitly, which damps it.
const MAX_EXPLICIT_STIFFNESS: f64 = 0.08;

/// What a kind of joint makes of a row.
enum RowKind {
    Free,
    Rigid,
    Driven(Drive),
}

impl JointConstraint {
    /// What a unit impulse adds to a row's speed when nothing else holds the bodies.
    #[inline(always)]
    fn free_response(&self, row: usize, [parent, child]: [Vector; 2]) -> f64 {
        let row = &self.rows[row];
        dot(row.parent.map(|it| it * it), parent) + dot(row.child().map(|it| it * it), child)
    }

    #[inline(always)]
    pub(super) fn set_laws(&mut self, joint: &Joint, inverse_masses: [Vector; 2], microstep: f32) {
        use RowKind::{Driven, Free, Rigid};
        let def = &joint.def;
        let h = f64::from(microstep);
        let limits =
            |unit: f32| def.limits.map_or(Drive::NONE.limits, |it| it.map(|it| (it * unit).into()));
        let motor = |unit: f32, limits: [f64; 2]| {
            let speed = (def.motor_speed * unit).into();
            let max_impulse = f64::from(def.motor_torque) * h;
            let is_used = max_impulse > 0.0 || limits != Drive::NONE.limits;
            if is_used { Driven(Drive { speed, max_impulse, limits, ..Drive::NONE }) } else { Free }
        };
        let spring = |limits: [f64; 2]| {
            let mass = f64::from(joint.spring_mass(inverse_masses.map(|it| it[0] as f32)));
            let stiffness = f64::from(def.elasticity.stiffness) * mass * h;
            let is_stiff =
                stiffness * h * self.free_response(0, inverse_masses) > MAX_EXPLICIT_STIFFNESS;
            let damping =
                f64::from(def.elasticity.damping) * mass + if is_stiff { stiffness } else { 0.0 };
            let compliance = 1.0 / (damping * h + mass * REGULARIZATION);
            let max_impulse = Drive::UNLIMITED;
            Driven(Drive {
                speed: 0.0,
                stiffness: stiffness * compliance,
                compliance,
                max_impulse,
                limits,
            })
        };
        // As `JointNode::set_damper`, for the sideways motion of a taut line.
        let damper = || {
            let stiffness = -self.rows[0].impulse * f64::from(self.inverse_distance);
            let mass = 0.5 / self.free_response(1, inverse_masses);
            let damping = stabilizing_damping(stiffness, mass, microstep);
            let max_impulse = Drive::UNLIMITED;
            if damping > 0.0 {
                Driven(Drive { compliance: 1.0 / damping, max_impulse, ..Drive::NONE })
            } else {
                Free
            }
        };
        let degree = radians(1.0);
        let kinds = match def.kind {
            _ if joint.tick.is_broken => [Free, Free, Free],
            JointKind::Pin => [Rigid, Rigid, motor(degree, limits(degree))],
            JointKind::Weld => [Rigid, Rigid, Rigid],
            JointKind::Slider => [motor(1.0, limits(1.0)), Rigid, Rigid],
            JointKind::Wheel => [spring(limits(1.0)), Rigid, motor(degree, Drive::NONE.limits)],
            JointKind::Spring => [spring(Drive::NONE.limits), damper(), Free],
            _ if !self.is_distance => [Rigid, Rigid, Free],
            JointKind::Rope => {
                [Driven(Drive { limits: [-Drive::UNLIMITED, 0.0], ..Drive::NONE }), damper(), Free]
            }
            _ => [Rigid, damper(), Free],
        };
        self.is_driven = false;
        for (row, kind) in self.rows.iter_mut().zip(kinds) {
            match kind {
                Free => {
                    row.law = Law::Free;
                    row.mode = Mode::Off;
                    row.impulse = 0.0;
                }
                Rigid => {
                    row.law = Law::Rigid;
                    row.mode = Mode::Driving;
                }
                Driven(drive) => {
                    let is_at_limit = matches!(row.mode, Mode::AtLowerLimit | Mode::AtUpperLimit);
                    if drive.max_impulse == 0.0 && !is_at_limit {
                        row.mode = Mode::Off;
                    } else if row.mode == Mode::Off
                        || is_at_limit && drive.limits == Drive::NONE.limits
                    {
                        row.mode = Mode::Driving;
                    }
                    row.law = Law::Driven;
                    row.drive = drive;
                    self.is_driven = true;
                }
            }
        }
    }
}
