use crate::definition::{Validate, definition};
use crate::math::{LARGEST, Vec2, min};
use crate::{JointKind, Result, Spring};

/// A torque or a force is held to this. Holding up a card of 300 px takes more than [`LARGEST`].
const STRONGEST: f32 = 1e24;

pub(super) fn admit_force(force: f32, name: &'static str) -> Result<f32> {
    let held = force.validate(name, 0.0)?;
    Ok(if held < LARGEST { held } else { min(force, STRONGEST) })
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
        /// How a spring pulls its ends together or apart, whatever their masses.
        elasticity: Spring = Spring::OFF,
        /// How fast a pin's motor turns the first body, in degrees a second, clockwise.
        motor_speed: f32 = 0.0,
        /// The most torque that the motor has, in mass × px²/s². At zero there is no motor.
        motor_torque: f32 = 0.0; at least 0.0,
        /// A number of your own, kept with the joint.
        user_data: u64 = 0,
    }
    optional {
        /// Of a rod, a rope or a spring at rest, in px. Without one it is the points' distance.
        length: f32; at least 0.0,
        /// How far a pin lets the first body turn from where it is now: the least and the most, in
        /// degrees.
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

    /// With every number checked and held to its range.
    pub(super) fn checked(&self) -> Result<Self> {
        let break_strain = self.break_strain.map(|most| admit_force(most, "break_strain"));
        Ok(Self {
            motor_torque: admit_force(self.motor_torque, "motor_torque")?,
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
    /// Replaces a pin's motor.
    Motor {
        /// See [`JointDef::motor_speed`].
        speed: f32,
        /// See [`JointDef::motor_torque`].
        torque: f32,
    },
    /// Replaces a spring's stiffness and damping.
    Spring(Spring),
    /// Replaces the length of a rod, a rope or a spring, in px.
    Length(f32),
    /// Replaces the user data.
    UserData(u64),
}
