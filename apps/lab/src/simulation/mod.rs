//! Runs a setup.

mod stylus;

use crate::camera::Projection;
use crate::scenes::{Experiment, Progress};
use crate::screen::{Pen, Renderer3d, colors};
use crate::{Camera, Chart, Setup};
use alloc::{boxed::Box, string::String, vec::Vec};
use stylus::Hold;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::Vec2;
use wobble_kit::Plot;
use wobble_lab_physics::{Vec3, World};

/// The plot has this many samples, this many frames apart.
const PLOT_LENGTH: usize = 40;
const PLOT_INTERVAL: u32 = 5;
/// The fraction of the camera's lag that is left after a frame.
const LAG_DECAY: f32 = 0.9;
/// The most dots that a paused scene samples again when a parameter restarts it.
const MAX_RESAMPLED: u32 = 1100;
/// A push that waits in a paused scene is drawn on this many bodies at most, and as long as the
/// distance that it adds in this many seconds.
const MAX_ARROWS: usize = 64;
const ARROW_SECONDS: f32 = 0.15;

/// A running scene.
#[derive(Debug)]
pub struct Simulation {
    /// The setup that it started from. Its `progress` is not updated; see [`saved`](Self::saved).
    pub(crate) setup: Setup,
    pub(crate) plot: Plot<4>,
    /// The names of the plot's lines. A scene with none has a histogram.
    pub(crate) legend: Option<[&'static str; 4]>,
    experiment: Box<dyn Experiment>,
    frames: u32,
    run: u32,
    hold: Option<Hold>,
    /// From the scene's focus to the camera's, which catches up after a drag.
    camera_lag: Vec3,
    /// Whether something has changed since the last step.
    is_stale: bool,
    /// The bodies' velocities before they were pushed, if that was after the last step.
    before_push: Vec<Vec3>,
}

impl Simulation {
    /// Creates a simulation that resumes from the progress in `setup`.
    pub fn new(mut setup: Setup) -> Self {
        let mut experiment = setup.experiment();
        experiment.resume(&core::mem::take(&mut setup.progress));
        let legend = match experiment.chart() {
            Chart::Lines(names, _) => Some(names),
            Chart::Bars(_) => None,
        };
        Self {
            setup,
            plot: Plot::new(PLOT_LENGTH),
            legend,
            experiment,
            frames: 0,
            run: 0,
            hold: None,
            camera_lag: Vec3::ZERO,
            is_stale: true,
            before_push: Vec::new(),
        }
    }

    /// Advances by 1/60 s.
    pub fn step(&mut self) {
        if self.frames.is_multiple_of(PLOT_INTERVAL)
            && let Chart::Lines(_, values) = self.chart()
        {
            self.plot.push(values);
        }
        self.tick();
        self.frames = self.frames.wrapping_add(1);
        self.is_stale = false;
        self.before_push.clear();
        if self.camera_lag != Vec3::ZERO {
            self.camera_lag = (self.camera_lag * LAG_DECAY).snapped();
        }
    }

    /// Takes the place of [`step`](Self::step) in a pause. It shows changes, but no time passes.
    pub(crate) fn step_paused(&mut self) {
        if core::mem::take(&mut self.is_stale) {
            self.experiment.update_paused(self.setup.parameters);
        }
    }

    /// Advances only the physics. The instruction counter finds this function by the name `tick`.
    #[inline(never)]
    fn tick(&mut self) {
        self.experiment.advance(self.setup.parameters);
    }

    /// The setup to save, including the current progress.
    pub fn saved(&self) -> Setup {
        Setup { progress: self.experiment.progress(), ..self.setup.clone() }
    }

    /// Its bodies, if the engine moves them.
    pub fn world(&self) -> Option<&World> {
        self.experiment.world()
    }

    /// Where its bodies or the dots visible are, in the scene's own units.
    pub fn points(&self) -> Vec<Vec3> {
        self.experiment.points()
    }

    /// The current values for the chart.
    pub fn chart(&self) -> Chart {
        self.experiment.chart()
    }

    /// The lines of measurements on the top screen.
    pub fn readout(&self) -> String {
        self.experiment.readout()
    }

    pub(crate) fn hint(&self) -> &'static str {
        self.experiment.hint()
    }

    pub(crate) fn landmarks(&self) -> Vec<Vec3> {
        self.experiment.landmarks()
    }

    /// The player's `camera`, adjusted by the scene.
    pub fn adjusted_camera(&self, camera: Camera) -> Camera {
        self.experiment.adjust_camera(Camera { target: camera.target + self.focus(), ..camera })
    }

    /// The point that the camera follows.
    fn focus(&self) -> Vec3 {
        self.hold.map_or_else(|| self.experiment.focus() + self.camera_lag, |hold| hold.focus)
    }

    /// The number of this run. It changes whenever the scene is built again.
    pub(crate) fn run(&self) -> u32 {
        self.run
    }

    /// Builds `setup` as the run with this number.
    pub(crate) fn replace(&mut self, setup: Setup, run: u32) {
        *self = Self { run, ..Self::new(setup) };
    }

    /// Starts a new run of `setup`.
    pub(crate) fn start(&mut self, setup: Setup) {
        self.replace(setup, self.run.wrapping_add(1));
    }

    pub(crate) fn restart(&mut self) {
        self.start(self.setup.clone());
    }

    pub(crate) fn reseed(&mut self) {
        self.start(Setup { seed: self.setup.seed.wrapping_add(1), ..self.setup.clone() });
    }

    /// Takes the settings of another version of this run. The camera and the bodies stay.
    pub(crate) fn apply(&mut self, setup: Setup) {
        self.is_stale |= setup.parameters != self.setup.parameters;
        self.setup = Setup { camera: self.setup.camera, progress: Progress::default(), ..setup };
    }

    pub(crate) fn set_parameter(&mut self, parameter: usize, value: f32, is_paused: bool) {
        self.setup.parameters[parameter] = value;
        self.is_stale = true;
        if self.setup.scene.parameters[parameter].restarts {
            // No dots arrive during a pause, so the new ones are sampled at once.
            let samples = if is_paused { self.experiment.progress().samples } else { 0 };
            let progress = Progress { samples: samples.min(MAX_RESAMPLED), ..Progress::default() };
            self.start(Setup { progress, ..self.setup.clone() });
        }
    }

    pub(crate) fn projection(&self, camera: Camera, size: Vec2) -> Projection {
        Projection::new(&self.adjusted_camera(camera), size * 0.5)
    }

    pub(crate) fn draw(&self, pen: &mut Pen, projection: Projection) {
        let mut renderer = Renderer3d::new(pen, projection, self.setup.has_effect);
        self.experiment.draw(&mut renderer, self.setup.parameters);
        if !self.before_push.is_empty() {
            self.draw_pushes(&mut renderer);
        }
    }

    /// Marks the bodies that were pushed during a pause.
    fn draw_pushes(&self, renderer: &mut Renderer3d) {
        let bodies = self.world().into_iter().flat_map(World::bodies).zip(&self.before_push);
        let pushed = bodies.filter(|(body, before)| body.velocity != **before);
        let stride = pushed.clone().count().div_ceil(MAX_ARROWS).max(1);
        for (body, before) in pushed.step_by(stride) {
            let push = (body.velocity - *before).snapped();
            renderer.dot(body.position, 2.0, colors::AMBER);
            renderer.arrow(body.position, push * ARROW_SECONDS, colors::AMBER);
        }
    }

    /// Draws the last layers of every picture: the scene's caveat and the screen effect.
    pub(crate) fn finish_picture(&self, pen: &mut Pen, size: Vec2) {
        pen.corner_caption(self.setup.scene.caveat, size, colors::GREEN);
        if self.setup.has_effect {
            pen.overlay(size);
        }
    }
}

impl StateHash for Simulation {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.setup).add(&*self.experiment).add(&self.frames).add(&self.run);
        hasher.add(&self.hold).add(&self.camera_lag).add(&self.is_stale);
    }
}
