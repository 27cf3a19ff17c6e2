//! Builds a benchmark in an engine, runs it and times it.

use crate::{Benchmark, Body, Collider, Joint, Point, Transform};
use anyhow::Result;
use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};

/// One engine's world.
pub trait Simulation {
    /// The engine's name for a static or kinematic body.
    type Collider;
    /// The engine's name for a dynamic body.
    type Body: Copy;

    /// Creates a static or kinematic body.
    fn add_collider(&mut self, collider: &Collider) -> Result<Self::Collider>;
    /// Creates a dynamic body.
    fn add_body(&mut self, body: &Body) -> Result<Self::Body>;
    /// Joins `body` to `base`, or to the world. Neither has moved yet.
    fn add_joint(
        &mut self,
        joint: &Joint,
        body: Self::Body,
        base: Option<Self::Body>,
    ) -> Result<()>;
    /// Moves a kinematic body to `target` during the next tick.
    fn move_collider(&mut self, collider: &Self::Collider, target: Transform) -> Result<()>;
    /// Advances by 1/[`RATE`](crate::RATE) s.
    fn tick(&mut self) -> Result<()>;
    /// Where a body is now.
    fn state(&self, body: Self::Body) -> Result<State>;
}

/// A body at one moment.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct State {
    /// Of its origin.
    pub position: Point,
    /// About its origin.
    pub angle: f32,
    /// Of its centre of mass, in px/s.
    pub velocity: Point,
}

/// The bodies at one moment.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Sample {
    /// How many ticks have passed.
    pub tick: u32,
    /// Every body that has been created, in the benchmark's order.
    pub states: Vec<State>,
}

/// The result of one run.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Outcome {
    /// The mean time of a tick, in µs.
    pub micros: f64,
    /// The samples before the last, in order.
    pub samples: Vec<Sample>,
    /// The sample after the last tick.
    pub end: Sample,
}

impl Benchmark {
    /// Builds this in an empty `simulation`, and times `ticks` of it. Moving kinematic bodies and
    /// creating late bodies are timed, as in Box2D's benchmark. Taking samples is not.
    pub fn run(&self, simulation: impl Simulation, ticks: u32) -> Result<Outcome> {
        let mut run = Run::new(self, simulation)?;
        run.advance(self.untimed_ticks)?;
        let last_tick = self.untimed_ticks + ticks;
        let mut micros = 0.0;
        let mut samples = Vec::new();
        loop {
            let interval = self.sample_interval.unwrap_or(ticks).min(last_tick - run.tick);
            let mut result = Ok(());
            micros += micros_of(|| result = run.advance(interval));
            result?;
            let sample = run.sample()?;
            if run.tick == last_tick {
                return Ok(Outcome { micros: micros / f64::from(ticks), samples, end: sample });
            }
            samples.push(sample);
        }
    }
}

struct Run<'a, S: Simulation> {
    benchmark: &'a Benchmark,
    simulation: S,
    colliders: Vec<S::Collider>,
    bodies: Vec<S::Body>,
    joint_count: usize,
    tick: u32,
}

impl<'a, S: Simulation> Run<'a, S> {
    fn new(benchmark: &'a Benchmark, mut simulation: S) -> Result<Self> {
        let colliders = benchmark.colliders.iter().map(|it| simulation.add_collider(it));
        let colliders = colliders.collect::<Result<_>>()?;
        let mut run =
            Self { benchmark, simulation, colliders, bodies: Vec::new(), joint_count: 0, tick: 0 };
        run.spawn()?;
        Ok(run)
    }

    /// Creates the bodies and joints that are due.
    fn spawn(&mut self) -> Result<()> {
        let bodies = &self.benchmark.bodies[self.bodies.len()..];
        for body in bodies.iter().take_while(|body| body.spawn_tick <= self.tick) {
            self.bodies.push(self.simulation.add_body(body)?);
        }
        let joints = &self.benchmark.joints[self.joint_count..];
        for joint in joints.iter().take_while(|joint| joint.body.0 < self.bodies.len()) {
            let base = joint.base.map(|base| self.bodies[base.0]);
            self.simulation.add_joint(joint, self.bodies[joint.body.0], base)?;
            self.joint_count += 1;
        }
        Ok(())
    }

    fn advance(&mut self, ticks: u32) -> Result<()> {
        for _ in 0..ticks {
            self.spawn()?;
            self.tick += 1;
            for (collider, handle) in self.benchmark.colliders.iter().zip(&self.colliders) {
                if collider.motion.is_some() {
                    self.simulation.move_collider(handle, collider.transform(self.tick))?;
                }
            }
            self.simulation.tick()?;
        }
        Ok(())
    }

    fn sample(&self) -> Result<Sample> {
        let states = self.bodies.iter().map(|&body| self.simulation.state(body));
        Ok(Sample { tick: self.tick, states: states.collect::<Result<_>>()? })
    }
}

/// The processor time that `work` takes this thread, in µs. Waiting for a core does not count.
pub fn micros_of(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}
