//! Joints between two bodies, or a body and the world.
//!
//! Every kind of joint is three scalar constraints, its rows. `geometry` says what each row
//! measures, `row` how it responds, and `constraint` solves the three as one block.

mod constraint;
mod def;
mod geometry;
#[cfg(feature = "soft")]
mod iterative;
mod ldl;
mod node;
mod row;
mod sparse;
mod tree;

pub use constraint::JointConstraint;
pub(crate) use def::validate_force;
pub use def::{JointCommand, JointDef};
pub(crate) use geometry::{Frame, JointGeometry};
#[cfg(feature = "soft")]
pub(crate) use iterative::EndMass;
pub use node::JointNode;
pub use sparse::{BLOCKS_PER_JOINT, SparseBlock};
pub(crate) use tree::TreeSystem;

use super::twist::Twist;
use crate::definition::{NO_MINIMUM, Validate};
use crate::math::{Rotation, Vec2, max, min, sanitize};
use crate::snapshot::{ANY_FINITE, Reader, hash_as_state, state};
use crate::storage::Slot;
use crate::{BodyId, Error, JointKind, Result};
use row::RowState;

/// A joint that is out by less than this, in px, is left alone.
pub(crate) const JOINT_SLOP: f32 = 0.01;

/// Holds two bodies together, or one to the world.
#[derive(Clone, Debug)]
pub struct Joint {
    /// Its points and its axis are in their bodies' frames, and its length is filled in.
    def: JointDef,
    bodies: (BodyId, Option<BodyId>),
    /// How far the first body was turned from the second when they were joined.
    reference_angle: f32,
    rows: [RowState; 3],
    /// See [`JointConstraint::is_fast`].
    is_fast: bool,
    strain: f32,
    torque: f32,
    pub(crate) tick: JointTick,
}
state!(Joint {
    def in ANY_FINITE, bodies, reference_angle, rows in ANY_FINITE, is_fast, strain in ANY_FINITE,
    torque in ANY_FINITE,
} derived { tick: JointTick::default() } check Joint::check);
hash_as_state!(Joint);

/// What a joint holds for the length of one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct JointTick {
    /// The next joint of each of its bodies.
    pub next: [Option<Slot>; 2],
    /// Whether it has its place in the order of solving.
    pub is_scheduled: bool,
    /// It is removed at the end of the tick.
    pub is_broken: bool,
}

/// Inlined, it also compares the undefined payload of a `None`, which can raise the ARM11's
/// input-denormal flag.
#[inline(never)]
fn in_order([from, to]: [f32; 2]) -> [f32; 2] {
    [min(from, to), max(from, to)]
}

impl Joint {
    /// `a` and `b` are the positions and the angles of the bodies that `ids` name.
    pub(crate) fn new(
        ids: (BodyId, Option<BodyId>),
        a: Twist,
        b: Option<Twist>,
        def: &JointDef,
    ) -> Result<Self> {
        let mut def = def.checked()?;
        def.length = def.length.or(Some(sanitize((def.point_a - def.point_b).length())));
        def.limits = def.limits.map(in_order);
        let axis = def.axis.sanitized();
        if axis == Vec2::ZERO {
            return Err(Error::Missing("the direction of the axis"));
        }
        let angle_b = b.map_or(0.0, |body| body.angular);
        def.axis = Rotation::new(angle_b).apply_inverse(axis * (1.0 / axis.length())).sanitized();
        let to_local = |body: Twist, point: Vec2| {
            Rotation::new(body.angular).apply_inverse(point - body.linear()).sanitized()
        };
        def.point_a = to_local(a, def.point_a);
        def.point_b = b.map_or(def.point_b.sanitized(), |body| to_local(body, def.point_b));
        Ok(Self {
            def,
            bodies: ids,
            reference_angle: sanitize(a.angular - angle_b),
            rows: [RowState::NEW; 3],
            is_fast: false,
            strain: 0.0,
            torque: 0.0,
            tick: JointTick::default(),
        })
    }

    fn check(&self, reader: &Reader<'_>) -> Result<()> {
        let def = self.def;
        reader.require(def.checked() == Ok(def), &"has a number that is out of range")?;
        reader.require(def.length.is_some(), &"has no length")?;
        reader.require((def.axis.length() - 1.0).abs() < 0.01, &"has no axis")?;
        reader.require(def.limits.map(in_order) == def.limits, &"has its limits out of order")
    }

    /// What it holds.
    pub fn kind(&self) -> JointKind {
        self.def.kind
    }

    /// Its bodies. With no second one, the first is joined to the world.
    pub fn bodies(&self) -> (BodyId, Option<BodyId>) {
        self.bodies
    }

    /// The force that it carries, in mass × px/s². For a rod, a rope or a spring, a pull is above
    /// zero and a push is below.
    pub fn strain(&self) -> f32 {
        self.strain
    }

    /// What a weld, a slider, or a motor and limits, turn the first body by: clockwise, in
    /// mass × px²/s².
    pub fn torque(&self) -> f32 {
        self.torque
    }

    /// The length that a rod, a rope or a spring is set to, in px.
    pub fn length(&self) -> f32 {
        self.def.length.unwrap_or(0.0)
    }

    /// The number of your own that is kept with the joint.
    pub fn user_data(&self) -> u64 {
        self.def.user_data
    }

    pub(crate) fn apply(&mut self, command: JointCommand) -> Result<()> {
        let def = &mut self.def;
        match command {
            JointCommand::Motor { speed, torque } => {
                let speed = speed.validate("speed", NO_MINIMUM)?;
                def.motor_torque = validate_force(torque, "torque")?;
                def.motor_speed = speed;
            }
            JointCommand::Spring(spring) => def.elasticity = spring.validate("spring", 0.0)?,
            JointCommand::Length(length) => def.length = Some(length.validate("length", 0.0)?),
            JointCommand::UserData(user_data) => def.user_data = user_data,
        }
        Ok(())
    }

    pub(crate) fn def(&self) -> &JointDef {
        &self.def
    }

    /// The slots of its bodies. The first is always there.
    #[inline]
    pub(crate) fn slots(&self) -> [Option<Slot>; 2] {
        [Some(self.bodies.0), self.bodies.1].map(|body| body.map(|body| Slot::of(body.0)))
    }

    /// The next joint of `body`, which is one of this one's.
    #[inline]
    pub(crate) fn next_of(&self, body: Slot) -> Option<Slot> {
        self.tick.next[self.side_of(body)]
    }

    /// The body at the other end from `body`, unless that is the world.
    #[inline]
    pub(crate) fn opposite(&self, body: Slot) -> Option<Slot> {
        self.slots()[1 - self.side_of(body)]
    }

    /// 0 for its first body, and 1 for its second.
    #[inline]
    pub(crate) fn side_of(&self, body: Slot) -> usize {
        usize::from(Slot::of(self.bodies.0.0) != body)
    }

    pub(crate) fn collides(&self) -> bool {
        self.def.collide.unwrap_or(matches!(self.def.kind, JointKind::Rope | JointKind::Spring))
    }

    /// Whether it acts along the line between its points. With no length there is no such line, and
    /// a rod or a rope is a pin.
    #[inline]
    fn is_distance(&self) -> bool {
        match self.def.kind {
            JointKind::Rod | JointKind::Rope => self.length() >= JOINT_SLOP,
            kind => kind == JointKind::Spring,
        }
    }

    /// The mass that its spring's stiffness and damping are for, given its bodies' inverse masses.
    pub(crate) fn spring_mass(&self, [a, b]: [f32; 2]) -> f32 {
        let is_wheel = self.def.kind == JointKind::Wheel && a > 0.0 && b > 0.0;
        1.0 / if is_wheel { min(a, b) } else { a + b }
    }

    pub(crate) fn scale_impulses(&mut self, factor: f32) {
        self.rows.iter_mut().for_each(|row| row.scale(factor));
    }
}
