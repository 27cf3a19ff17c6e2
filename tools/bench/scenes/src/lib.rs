//! The benchmarks' scenes as plain data, and the one way that any engine is timed on them.
//!
//! Lengths are in px and angles in radians. +y is down, and the floor is at y = 0.

mod catalogue;
mod script;

use cpu_time::ThreadTime;

/// Ticks in a second.
pub const RATE: u32 = 60;
/// A time is the mean of this many ticks.
pub const TIMED_TICKS: u32 = 600;
/// A circle's radius, and half a box's side.
pub const RADIUS: f32 = 8.0;
/// Slower contacts do not bounce, in px/s.
pub const BOUNCE_SPEED: f32 = 110.0;
/// Two things that touch have the mean of their frictions.
pub const BODY_FRICTION: f32 = 0.4;
/// See [`BODY_FRICTION`].
pub const WALL_FRICTION: f32 = 0.55;
/// Two things that touch have the smaller of their restitutions.
pub const WALL_RESTITUTION: f32 = 1.0;

/// Bodies of one material among fixed walls.
#[derive(Clone, Debug)]
pub struct Scene {
    /// In px/s².
    pub gravity: f32,
    /// The fixed boxes.
    pub walls: Vec<Wall>,
    /// Each body as it starts.
    pub bodies: Vec<(Shape, State)>,
    /// Of every body.
    pub restitution: f32,
    /// Of every body, in 1/s.
    pub linear_damping: f32,
    /// Of every body, in 1/s.
    pub angular_damping: f32,
    /// Whether still bodies may sleep.
    pub sleeps: bool,
    /// Ticks that pass before the clock starts.
    pub untimed_ticks: u32,
}

/// A fixed, upright box.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    /// Its centre.
    pub centre: [f32; 2],
    /// Half its width and height.
    pub half_size: [f32; 2],
}

/// A body's outline, which is [`RADIUS`] in size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A disc.
    Circle,
    /// A sharp square.
    Box,
}

/// A body's position, angle and velocity.
pub type State = ([f32; 2], f32, [f32; 2]);

/// The mean time of a tick in µs, and the bodies after the last.
pub type Outcome = (f64, Vec<State>);

/// A scene as one engine has built it.
pub trait Simulation {
    /// Moves on by 1/[`RATE`] s.
    fn tick(&mut self);
    /// Every body, in the scene's order.
    fn states(&self) -> Vec<State>;
}

impl Scene {
    /// Plays `simulation`, which was just built from this scene, and times `ticks` of it.
    pub fn play(&self, mut simulation: impl Simulation, ticks: u32) -> Outcome {
        (0..self.untimed_ticks).for_each(|_| simulation.tick());
        let micros = micros_of(|| (0..ticks).for_each(|_| simulation.tick()));
        (micros / f64::from(ticks), simulation.states())
    }
}

/// The processor time that `work` takes this thread, in µs. Waiting for a core does not count.
pub fn micros_of(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}
