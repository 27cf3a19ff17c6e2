//! One scalar constraint of a joint.

use super::JOINT_SLOP;
use super::node::Vector;
use crate::snapshot::{state, state_enum};

/// A speed this far past a limit or a motor's target changes the row's mode, in px/s or rad/s.
const SPEED_TOLERANCE: f64 = 1e-3;

/// Which piece of its law a row is on. The modes of a tree's rows are its active set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// It has no impulse.
    Off,
    /// It meets its target speed.
    Driving,
    /// Its motor gives all that it has, forward or backward.
    SaturatedForward,
    SaturatedBackward,
    AtLowerLimit,
    AtUpperLimit,
}

/// What a row keeps from tick to tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowState {
    pub impulse: f32,
    pub mode: Mode,
}

impl RowState {
    pub const NEW: Self = Self { impulse: 0.0, mode: Mode::Off };

    pub fn scale(&mut self, factor: f32) {
        self.impulse = to_stored(f64::from(self.impulse) * f64::from(factor));
    }
}

state_enum!(Mode {
    0: Off,
    1: Driving,
    2: SaturatedForward,
    3: SaturatedBackward,
    4: AtLowerLimit,
    5: AtUpperLimit,
});
state!(fixed RowState { impulse, mode });

/// An impulse or a force as a finite and normal `f32`.
#[inline(always)]
pub(super) fn to_stored(value: f64) -> f32 {
    if value.abs() > 1e-18 { value.clamp(-1e30, 1e30) as f32 } else { 0.0 }
}

/// A motor, a spring or a damper, and limits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    /// Its target is this, less `stiffness` times the position.
    pub speed: f64,
    pub stiffness: f64,
    /// How far it falls short of the target for each unit of impulse.
    pub compliance: f64,
    /// At zero it only has limits.
    pub max_impulse: f64,
    /// The least and the most position.
    pub limits: [f64; 2],
}

impl Drive {
    pub const UNLIMITED: f64 = 1e60;
    pub const NONE: Self = Self {
        speed: 0.0,
        stiffness: 0.0,
        compliance: 0.0,
        max_impulse: 0.0,
        limits: [-Self::UNLIMITED, Self::UNLIMITED],
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Law {
    /// It is always off.
    Free,
    /// It always drives its speed to zero.
    Rigid,
    /// It follows its [`Drive`].
    Driven,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Row {
    /// Its speed is this times the parent's velocity, less [`child`](Self::child) times the
    /// child's.
    pub parent: Vector,
    pub child_lever: f64,
    /// What an immovable body's motion adds to that speed.
    pub drift: f64,
    /// Its acceleration while the bodies keep their velocities, which comes of moving on arcs.
    pub curvature: f64,
    /// What each unit of the parent's and the child's squared spin adds to that.
    pub centripetal: [f32; 2],
    /// What the drift and the curvature add to it in this microstep.
    pub bias: f64,
    /// A trace of softness, which keeps a redundant row solvable.
    pub regularization: f64,
    pub impulse: f64,
    /// Its position at the start of the tick, with no displacement.
    pub offset: f64,
    pub law: Law,
    pub mode: Mode,
    /// The drive's target in this microstep, and the speeds that reach its limits.
    target: f64,
    speed_range: [f64; 2],
    pub drive: Drive,
}

impl Row {
    pub const UNUSED: Self = Self {
        parent: [0.0; 3],
        child_lever: 0.0,
        drift: 0.0,
        curvature: 0.0,
        centripetal: [0.0; 2],
        bias: 0.0,
        regularization: 0.0,
        impulse: 0.0,
        offset: 0.0,
        law: Law::Free,
        mode: Mode::Off,
        target: 0.0,
        speed_range: [0.0; 2],
        drive: Drive { limits: [0.0; 2], ..Drive::NONE },
    };

    #[inline(always)]
    pub fn child(&self) -> Vector {
        [self.parent[0], self.parent[1], self.child_lever]
    }

    /// Its speed at these velocities, or its change at these displacements.
    #[inline(always)]
    pub fn motion(&self, parent: Vector, child: Vector) -> f64 {
        self.parent[0] * (parent[0] - child[0])
            + self.parent[1] * (parent[1] - child[1])
            + (self.parent[2] * parent[2] - self.child_lever * child[2])
    }

    /// Whether it is an equation. Otherwise its impulse is given.
    #[inline(always)]
    pub fn is_active(&self) -> bool {
        matches!(self.mode, Mode::Driving | Mode::AtLowerLimit | Mode::AtUpperLimit)
    }

    #[inline(always)]
    pub fn compliance(&self) -> f64 {
        let is_soft = self.law == Law::Driven && self.mode == Mode::Driving;
        self.regularization + if is_soft { self.drive.compliance } else { 0.0 }
    }

    /// Sets a driven row's speeds for a microstep that starts at `position`.
    #[inline(always)]
    pub fn aim(&mut self, position: f64, inverse_h: f64) {
        let [lower, upper] = self.drive.limits.map(|limit| (limit - position) * inverse_h);
        self.target = self.drive.speed - self.drive.stiffness * position;
        self.speed_range =
            [if lower < 0.0 { lower } else { 0.0 }, if upper > 0.0 { upper } else { 0.0 }];
    }

    /// The motion that an active row needs, with no further impulse.
    #[inline(always)]
    pub fn wanted_motion(&self) -> f64 {
        let speed = match self.mode {
            _ if self.law != Law::Driven => 0.0,
            Mode::AtLowerLimit => self.speed_range[0],
            Mode::AtUpperLimit => self.speed_range[1],
            _ => self.target,
        };
        speed - self.bias - self.compliance() * self.impulse
    }

    /// The impulse of a row that is not active.
    #[inline(always)]
    pub fn given_impulse(&self) -> f64 {
        match self.mode {
            Mode::SaturatedForward => self.drive.max_impulse,
            Mode::SaturatedBackward => -self.drive.max_impulse,
            _ => 0.0,
        }
    }

    /// Whether a driven row cannot give `impulse` in its mode, as when a rope would push.
    #[inline(always)]
    pub fn is_infeasible(&self, impulse: f64) -> bool {
        let most = self.drive.max_impulse;
        let driven_at = |speed: f64| {
            let compliance = self.drive.compliance + self.regularization;
            if most > 0.0 { ((self.target - speed) / compliance).clamp(-most, most) } else { 0.0 }
        };
        match self.mode {
            Mode::Driving => impulse.abs() > most,
            Mode::AtLowerLimit => impulse < driven_at(self.speed_range[0]),
            Mode::AtUpperLimit => impulse > driven_at(self.speed_range[1]),
            _ => false,
        }
    }

    /// Whether a driven row that was solved to this motion pushes where it should not.
    #[inline(always)]
    pub fn overshoots(&self, motion: f64) -> bool {
        let excess = motion + self.bias - self.target;
        match self.mode {
            Mode::SaturatedForward => excess > SPEED_TOLERANCE,
            Mode::SaturatedBackward => excess < -SPEED_TOLERANCE,
            _ => self.is_infeasible(self.impulse),
        }
    }

    /// The mode that a driven row should have, now that it was solved to this motion.
    #[inline(always)]
    pub fn next_mode(&self, motion: f64) -> Mode {
        let speed = motion + self.bias;
        let has_drive = self.drive.max_impulse > 0.0;
        let overshoots = self.overshoots(motion);
        match self.mode {
            Mode::Driving if overshoots && self.impulse > 0.0 => Mode::SaturatedForward,
            Mode::Driving if overshoots => Mode::SaturatedBackward,
            _ if overshoots && has_drive => Mode::Driving,
            _ if overshoots => Mode::Off,
            Mode::AtLowerLimit | Mode::AtUpperLimit => self.mode,
            _ if speed < self.speed_range[0] - SPEED_TOLERANCE => Mode::AtLowerLimit,
            _ if speed > self.speed_range[1] + SPEED_TOLERANCE => Mode::AtUpperLimit,
            Mode::Off if has_drive => Mode::Driving,
            mode => mode,
        }
    }

    /// How far `position` is from any that the row allows.
    #[inline(always)]
    pub fn error(&self, position: f64) -> f64 {
        match self.law {
            Law::Free => 0.0,
            Law::Rigid => position,
            Law::Driven => position - position.clamp(self.drive.limits[0], self.drive.limits[1]),
        }
    }

    /// Turns a limit on if it is passed. `lever` turns the error into px.
    #[inline(always)]
    pub fn enforce_limit(&mut self, error: f64, lever: f64) {
        if self.law == Law::Driven && error.abs() * lever > JOINT_SLOP.into() {
            self.mode = if error < 0.0 { Mode::AtLowerLimit } else { Mode::AtUpperLimit };
        }
    }
}
