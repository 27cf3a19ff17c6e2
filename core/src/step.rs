use crate::World;
use crate::body::DragSolver;
use crate::math::{Vec2, decay};
use crate::snapshot::state;

/// The values that all bodies of a world share during a substep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepContext {
    /// The length of the substep, in seconds.
    pub h: f32,
    /// Substeps in a second.
    pub rate: f32,
    pub gravity: Vec2,
    pub max_speed: f32,
    pub drag: DragSolver,
}

impl StepContext {
    pub fn new(world: &World, tick_rate: u32) -> Self {
        Self::with_drag(world, tick_rate, DragSolver::LINKED)
    }

    pub fn with_drag(world: &World, tick_rate: u32, drag: DragSolver) -> Self {
        let rate = (tick_rate * world.def.substeps) as f32;
        Self {
            h: 1.0 / rate,
            rate,
            gravity: world.def.gravity,
            max_speed: world.def.max_speed,
            drag,
        }
    }

    /// Converts a duration to whole substeps: rounded down, and at least one.
    #[inline]
    pub fn wait(&self, seconds: f32) -> u32 {
        ((seconds * self.rate) as u32).max(1)
    }
}

/// What damping multiplies a body's velocities by in one substep. Cached, because `exp` is slow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DampingFactors {
    /// The substep length that the factors were computed for.
    pub h: f32,
    pub linear: f32,
    pub angular: f32,
}

// Its body knows the damping, and works out the factors.
state!(fixed DampingFactors { h } derived { linear: 0.0, angular: 0.0 });

impl DampingFactors {
    pub fn new(linear_damping: f32, angular_damping: f32, h: f32) -> Self {
        Self { h, linear: decay(linear_damping, h), angular: decay(angular_damping, h) }
    }
}
