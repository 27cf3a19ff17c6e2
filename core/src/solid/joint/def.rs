use crate::definition::{Validate, definition};
use crate::math::{LARGEST, Vec2, min, vec2};
use crate::{JointKind, Result, Spring};

/// A torque or a force is held to this. Holding up a card of 300 px takes more than [`LARGEST`].
const MAX_FORCE: f32 = 1e24;

pub(crate) fn validate_force(force: f32, name: &'static str) -> Result<f32> {
    let held = force.validate(name, 0.0)?;
    Ok(if held < LARGEST { held } else { min(force, MAX_FORCE) })
}

definition! {
    /// The options of a new [`Joint`](crate::Joint). Start from a constructor, such as
    /// [`pin`](Self::pin).
    JointDef {
        /// What it holds.
        kind: JointKind = JointKind::Pin,
        /// Where it is tied to the first body, in the world.
        point_a: Vec2 = Vec2::ZERO,
        /// Where it is tied to the second body, or to the world.
        point_b: Vec2 = Vec2::ZERO,
        /// How a spring or a wheel's suspension pulls, whatever the masses.
        elasticity: Spring = Spring::OFF,
        /// The direction that a slider or a wheel moves in, in the world. It turns with the second
        /// body.
        axis: Vec2 = vec2(1.0, 0.0),
        /// How fast the motor of a pin or a wheel turns the first body, in degrees a second,
        /// clockwise. A slider's moves it along the axis, in px/s.
        motor_speed: f32 = 0.0,
        /// The most torque that the motor has, in mass × px²/s², or a slider's most force, in
        /// mass × px/s². At zero there is no motor.
        motor_torque: f32 = 0.0; at least 0.0,
        /// A number of your own, kept with the joint.
        user_data: u64 = 0,
    }
    optional {
        /// Of a rod, a rope or a spring at rest, in px. Without one it is the points' distance.
        length: f32; at least 0.0,
        /// How far a pin lets the first body turn from where it is now: the least and the most, in
        /// degrees. For a slider or a wheel, it is how far it may move along the axis, in px.
        limits: [f32; 2],
        /// It breaks under a [`strain`](crate::Joint::strain) of more than this, either way.
        break_strain: f32; at least 0.0,
        /// Whether its bodies touch each other. Unless told, they do with a rope or a spring.
        collide: bool,
    }
}

impl JointDef {
    /// A hinge at a point of the world.
    pub const fn pin(point: Vec2) -> Self {
        Self::between(JointKind::Pin, point, point)
    }

    /// Holds two bodies as one.
    pub const fn weld(point: Vec2) -> Self {
        Self::between(JointKind::Weld, point, point)
    }

    /// Keeps two points at a distance.
    pub const fn rod(point_a: Vec2, point_b: Vec2) -> Self {
        Self::between(JointKind::Rod, point_a, point_b)
    }

    /// Keeps two points within a distance.
    pub const fn rope(point_a: Vec2, point_b: Vec2) -> Self {
        Self::between(JointKind::Rope, point_a, point_b)
    }

    /// Pulls two points toward a distance.
    pub const fn spring(point_a: Vec2, point_b: Vec2, spring: Spring) -> Self {
        Self::between(JointKind::Spring, point_a, point_b).elasticity(spring)
    }

    /// A prismatic joint: the first body slides along `axis` and does not turn.
    pub const fn slider(point: Vec2, axis: Vec2) -> Self {
        Self::between(JointKind::Slider, point, point).axis(axis)
    }

    /// The first body turns freely about `point`, which slides along `axis` on a spring. The spring
    /// is sized for the heavier of the two bodies, which is usually the one that it carries.
    pub const fn wheel(point: Vec2, axis: Vec2, suspension: Spring) -> Self {
        Self::between(JointKind::Wheel, point, point).axis(axis).elasticity(suspension)
    }

    /// With every number checked and held to its range.
    pub(super) fn checked(&self) -> Result<Self> {
        let break_strain = self.break_strain.map(|most| validate_force(most, "break_strain"));
        Ok(Self {
            motor_torque: validate_force(self.motor_torque, "motor_torque")?,
            break_strain: break_strain.transpose()?,
            ..self.validated()?
        })
    }

    const fn between(kind: JointKind, point_a: Vec2, point_b: Vec2) -> Self {
        Self::new().kind(kind).point_a(point_a).point_b(point_b)
    }
}

/// A change to a [`Joint`](crate::Joint). One that its kind has no use for does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointCommand {
    /// Replaces the motor of a pin, a slider or a wheel.
    Motor {
        /// See [`JointDef::motor_speed`].
        speed: f32,
        /// See [`JointDef::motor_torque`].
        torque: f32,
    },
    /// Replaces the stiffness and damping of a spring, or of a wheel's suspension.
    Spring(Spring),
    /// Replaces the length of a rod, a rope or a spring, in px.
    Length(f32),
    /// Replaces the user data.
    UserData(u64),
}
