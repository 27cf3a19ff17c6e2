//! A setup as it runs.

use crate::camera::Lens;
use crate::scenes::Experiment;
use crate::screen::{Pen, Scope, hue};
use crate::{Camera, Chart, Setup};
use alloc::{boxed::Box, string::String, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};
use wobble_kit::Plot;
use wobble_lab_physics::{Hand, Vec3, World};

/// The plot has this many samples, this many frames apart.
const PLOT_LENGTH: usize = 40;
const PLOT_INTERVAL: u32 = 5;
/// The stylus reaches a body this near to it on the top screen, in pixels.
const REACH: f32 = 36.0;
/// A poke fades to nothing this far from the body that it lands on, in px.
const POKE_SPREAD: f32 = 42.0;

/// A scene, with its dials set, as it runs.
#[derive(Debug)]
pub struct Bench {
    /// Its progress is as it was when the bench was made, and is not kept up.
    pub(crate) setup: Setup,
    pub(crate) plot: Plot<4>,
    /// The names of the plot's lines. A scene with none has a histogram.
    pub(crate) legend: Option<[&'static str; 4]>,
    experiment: Box<dyn Experiment>,
    frames: u32,
}

impl Bench {
    /// Starts where `setup` left off.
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

    /// The simulation alone, which the instruction counter knows by this name.
    #[inline(never)]
    fn tick(&mut self) {
        self.experiment.advance(self.setup.dials);
    }

    /// What a file would keep of it.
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

    /// What it has to plot now.
    pub fn chart(&self) -> Chart {
        self.experiment.chart()
    }

    /// The line of measurements on the top screen.
    pub fn readout(&self) -> String {
        self.experiment.readout()
    }

    pub(crate) fn remark(&self) -> &'static str {
        self.experiment.remark()
    }

    /// The player's `camera`, as the scene moves it.
    pub fn framed(&self, camera: Camera) -> Camera {
        self.experiment.frame(camera)
    }

    pub(crate) fn restart(&mut self) {
        *self = Self::new(self.setup.clone());
    }

    pub(crate) fn turn(&mut self, dial: usize, value: f32) {
        let is_new = core::mem::replace(&mut self.setup.dials[dial], value) != value;
        if is_new && self.setup.scene.dials[dial].restarts {
            self.restart();
        }
    }

    pub(crate) fn press(&mut self) {
        self.experiment.press();
    }

    /// The free body that shows nearest to `pixel`, or the front one of those that are under it.
    fn body_at(&self, lens: &Lens, pixel: Vec2) -> Option<(u16, Vec3)> {
        let bodies = (0..).zip(self.world()?.bodies()).filter(|(_, body)| !body.is_fixed());
        let misses = bodies.map(|(index, body)| {
            let seen = lens.project(body.position);
            let miss = max((vec2(seen.x, seen.y) - pixel).length() - body.radius * lens.zoom, 0.0);
            (miss - seen.z, index, body.position)
        });
        let (miss, index, position) = misses.min_by(|a, b| (a.0 + 0.0).total_cmp(&(b.0 + 0.0)))?;
        (miss < REACH).then_some((index, position))
    }

    /// Shoves the bodies at `pixel` away. False if there are none.
    pub(crate) fn poke(&mut self, lens: &Lens, pixel: Vec2) -> bool {
        let shove = self.experiment.poke(lens.ahead());
        let Some(((_, centre), world)) = self.body_at(lens, pixel).zip(self.experiment.world_mut())
        else {
            return false;
        };
        for body in world.bodies_mut().iter_mut().filter(|body| !body.is_fixed()) {
            let nearness = 1.0 - (body.position - centre).length() / POKE_SPREAD;
            body.velocity = (body.velocity + shove * max(nearness, 0.0)).snapped();
        }
        true
    }

    /// Takes hold of the body at `pixel`. False if there is none.
    pub(crate) fn grab(&mut self, lens: &Lens, pixel: Vec2) -> bool {
        let hand = self.body_at(lens, pixel).map(|(body, target)| Hand { body, target });
        self.hold(hand);
        hand.is_some()
    }

    /// Leads the body that is held to `pixel`, neither nearer nor farther.
    pub(crate) fn drag(&mut self, lens: &Lens, pixel: Vec2) {
        let hand = self.world().and_then(World::hand);
        self.hold(hand.map(|hand| Hand { target: lens.under(pixel, hand.target), ..hand }));
    }

    /// Lets go of the body that is held: as it flies, or else at rest.
    pub(crate) fn release(&mut self, throws: bool) {
        if let Some(world) = self.experiment.world_mut()
            && let Some(hand) = world.hand()
        {
            world.hold(None);
            if !throws {
                world.bodies_mut()[usize::from(hand.body)].velocity = Vec3::ZERO;
            }
        }
    }

    fn hold(&mut self, hand: Option<Hand>) {
        self.experiment.world_mut().into_iter().for_each(|world| world.hold(hand));
    }

    pub(crate) fn lens(&self, camera: Camera, size: Vec2) -> Lens {
        Lens::new(&self.framed(camera), size * 0.5)
    }

    pub(crate) fn draw(&self, pen: &mut Pen, lens: Lens) {
        self.experiment.draw(&mut Scope::new(pen, lens, self.setup.has_effect), self.setup.dials);
    }

    /// Adds what every picture of it ends with.
    pub(crate) fn finish_picture(&self, pen: &mut Pen, size: Vec2) {
        pen.corner_caption(self.setup.scene.caveat, size, hue::GREEN);
        if self.setup.has_effect {
            pen.glass(size);
        }
    }
}

impl StateHash for Bench {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.setup).add(&*self.experiment).add(&self.frames);
    }
}
