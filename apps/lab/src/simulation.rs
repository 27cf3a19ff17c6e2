//! Runs a setup, and lets the stylus poke and drag its bodies.

use crate::camera::Projection;
use crate::scenes::Experiment;
use crate::screen::{Pen, Renderer3d, colors};
use crate::{Camera, Chart, Setup};
use alloc::{boxed::Box, string::String, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};
use wobble_kit::Plot;
use wobble_lab_physics::{BodyId, Drag, Vec3, World};

/// The plot has this many samples, this many frames apart.
const PLOT_LENGTH: usize = 40;
const PLOT_INTERVAL: u32 = 5;
/// A touch picks a body within this distance on the top screen, in pixels.
const PICK_RADIUS: f32 = 36.0;
/// A poke fades to nothing this far from the body that it lands on, in px.
const POKE_SPREAD: f32 = 42.0;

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
        Self { setup, plot: Plot::new(PLOT_LENGTH), legend, experiment, frames: 0 }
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

    /// The line of measurements on the top screen.
    pub fn readout(&self) -> String {
        self.experiment.readout()
    }

    pub(crate) fn hint(&self) -> &'static str {
        self.experiment.hint()
    }

    /// The player's `camera`, adjusted by the scene.
    pub fn adjusted_camera(&self, camera: Camera) -> Camera {
        self.experiment.adjust_camera(camera)
    }

    pub(crate) fn restart(&mut self) {
        *self = Self::new(self.setup.clone());
    }

    pub(crate) fn set_parameter(&mut self, parameter: usize, value: f32) {
        let is_new = core::mem::replace(&mut self.setup.parameters[parameter], value) != value;
        if is_new && self.setup.scene.parameters[parameter].restarts {
            self.restart();
        }
    }

    pub(crate) fn press(&mut self) {
        self.experiment.press();
    }

    /// Picks the dynamic body nearest to `pixel`. Of several under it, the front one wins.
    fn body_at(&self, projection: &Projection, pixel: Vec2) -> Option<(BodyId, Vec3)> {
        let bodies =
            (0..).map(BodyId).zip(self.world()?.bodies()).filter(|(_, body)| !body.is_fixed());
        let misses = bodies.map(|(index, body)| {
            let seen = projection.project(body.position);
            let miss =
                max((vec2(seen.x, seen.y) - pixel).length() - body.radius * projection.zoom, 0.0);
            (miss - seen.z, index, body.position)
        });
        let (miss, index, position) = misses.min_by(|a, b| (a.0 + 0.0).total_cmp(&(b.0 + 0.0)))?;
        (miss < PICK_RADIUS).then_some((index, position))
    }

    /// Pushes the bodies near `pixel` away from the camera. Returns false if there are none.
    pub(crate) fn poke(&mut self, projection: &Projection, pixel: Vec2) -> bool {
        let shove = self.experiment.poke(projection.forward());
        let Some(((_, centre), world)) =
            self.body_at(projection, pixel).zip(self.experiment.world_mut())
        else {
            return false;
        };
        for body in world.bodies_mut().iter_mut().filter(|body| !body.is_fixed()) {
            let nearness = 1.0 - (body.position - centre).length() / POKE_SPREAD;
            body.velocity = (body.velocity + shove * max(nearness, 0.0)).snapped();
        }
        true
    }

    /// Starts to drag the body at `pixel`. Returns false if there is none.
    pub(crate) fn grab(&mut self, projection: &Projection, pixel: Vec2) -> bool {
        let drag = self.body_at(projection, pixel).map(|(body, target)| Drag { body, target });
        self.set_drag(drag);
        drag.is_some()
    }

    /// Moves the drag's target to `pixel`, at the same depth.
    pub(crate) fn move_drag(&mut self, projection: &Projection, pixel: Vec2) {
        let drag = self.world().and_then(World::drag);
        self.set_drag(
            drag.map(|drag| Drag { target: projection.unproject(pixel, drag.target), ..drag }),
        );
    }

    /// Ends the drag. The body keeps its velocity if `throws`, and stops otherwise.
    pub(crate) fn release(&mut self, throws: bool) {
        if let Some(world) = self.experiment.world_mut()
            && let Some(drag) = world.drag()
        {
            world.set_drag(None);
            if !throws {
                world.bodies_mut()[drag.body.index()].velocity = Vec3::ZERO;
            }
        }
    }

    fn set_drag(&mut self, drag: Option<Drag>) {
        self.experiment.world_mut().into_iter().for_each(|world| world.set_drag(drag));
    }

    pub(crate) fn projection(&self, camera: Camera, size: Vec2) -> Projection {
        Projection::new(&self.adjusted_camera(camera), size * 0.5)
    }

    pub(crate) fn draw(&self, pen: &mut Pen, projection: Projection) {
        self.experiment.draw(
            &mut Renderer3d::new(pen, projection, self.setup.has_effect),
            self.setup.parameters,
        );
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
        hasher.add(&self.setup).add(&*self.experiment).add(&self.frames);
    }
}
