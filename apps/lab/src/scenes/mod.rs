//! The scenes, each with its name, its parameters and the experiment that it runs.

mod atoms;
mod attractors;
mod conservation;
mod gyroscope;
mod jelly;
mod orbit;
mod orbitals;
mod parameter;
mod pile;
mod random;
mod rolling;
mod sampling;
mod scale;
mod slits;
mod uncertainty;

pub use parameter::{Parameter, Parameters};
pub use sampling::MAX_RESUMED;

use crate::camera::Projection;
use crate::screen::Renderer3d;
use crate::{Camera, Chart};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt::Debug;
use wobble_contracts::{hash::StateHash, hash_fields};
use wobble_core::Vec2;
use wobble_kit::Random;
use wobble_lab_physics::{Body, BodyId, Vec3, World};

/// Every scene.
pub static SCENES: [&Scene; 11] = [
    &orbit::SCENE,
    &jelly::SCENE,
    &pile::SCENE,
    &rolling::SCENE,
    &conservation::SCENE,
    &atoms::SCENE,
    &orbitals::SCENE,
    &uncertainty::SCENE,
    &slits::SCENE,
    &attractors::SCENE,
    &scale::SCENE,
];

/// One of the things that the Lab can show.
#[derive(Debug)]
pub struct Scene {
    /// Its keyword in settings and files.
    pub word: &'static str,
    /// Its title on the screen, which says what it shows.
    pub title: &'static str,
    /// A disclaimer that is drawn on every picture of the scene, or an empty string.
    pub(crate) caveat: &'static str,
    pub(crate) parameters: &'static [Parameter],
    /// The name of its own button, if it has one.
    pub(crate) button: Option<&'static str>,
    pub(crate) camera: Camera,
    pub(crate) build: fn(Parameters, Random) -> Box<dyn Experiment>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}

/// A body's saved state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BodyState {
    pub position: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
}
hash_fields!(BodyState { position, velocity, spin });

/// An experiment's saved state. The default is its start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub bodies: Vec<BodyState>,
    /// How many random samples it has drawn. They can be reproduced from the seed.
    pub samples: u32,
}
hash_fields!(Progress { bodies, samples });

/// The simulation and drawing of one running scene.
pub trait Experiment: StateHash + Debug {
    /// Advances by 1/60 s.
    fn advance(&mut self, parameters: Parameters);

    /// Shows the result of a change that was made during a pause. No time passes.
    fn update_paused(&mut self, _: Parameters) {}

    fn draw(&self, renderer: &mut Renderer3d, parameters: Parameters);

    /// One or two lines of measurements for the top screen.
    fn readout(&self) -> String;

    /// A short hint on what to look for.
    fn hint(&self) -> &'static str;

    fn world(&self) -> Option<&World> {
        None
    }

    fn world_mut(&mut self) -> Option<&mut World> {
        None
    }

    /// Where its bodies or its dots are, in its own units.
    fn points(&self) -> Vec<Vec3> {
        self.world().map_or(Vec::new(), |world| positions(world).collect())
    }

    /// Points that the screen shows as long as the scene is in view.
    fn landmarks(&self) -> Vec<Vec3> {
        self.world().map_or_else(|| [Vec3::ZERO].into(), |world| positions(world).collect())
    }

    fn chart(&self) -> Chart {
        let has_springs = self.world().is_some_and(|world| !world.springs().is_empty());
        Chart::energy(self.world().map(World::energy).unwrap_or_default(), has_springs)
    }

    /// Handles the scene's own button.
    fn press(&mut self) {}

    /// The change of velocity that a poke gives a body. The stylus points `ahead`, and `away` is
    /// the direction across the screen from the stylus to the body.
    fn push(&self, ahead: Vec3, _away: Vec3) -> Vec3 {
        ahead * 160.0
    }

    /// Handles a poke in a scene that has no world. Returns false if it missed.
    fn poke_dots(&mut self, _: &Projection, _pixel: Vec2) -> bool {
        false
    }

    /// The point that the camera follows.
    fn focus(&self) -> Vec3 {
        Vec3::ZERO
    }

    /// Turns or zooms the player's camera to suit the scene.
    fn adjust_camera(&self, camera: Camera) -> Camera {
        camera
    }

    fn progress(&self) -> Progress {
        let motion =
            |&Body { position, velocity, spin, .. }| BodyState { position, velocity, spin };
        let bodies = self.world().map_or(&[][..], World::bodies);
        Progress { bodies: bodies.iter().map(motion).collect(), samples: 0 }
    }

    fn resume(&mut self, progress: &Progress) {
        let bodies = self.world_mut().map_or(&mut [][..], World::bodies_mut);
        for (body, motion) in bodies.iter_mut().zip(&progress.bodies) {
            if !body.is_fixed() {
                body.position = motion.position;
                body.velocity = motion.velocity;
                body.spin = motion.spin;
            }
        }
    }
}

/// Implements `world` and `world_mut` for an [`Experiment`] that has a field `world`.
macro_rules! impl_world_access {
    () => {
        fn world(&self) -> Option<&wobble_lab_physics::World> {
            Some(&self.world)
        }

        fn world_mut(&mut self) -> Option<&mut wobble_lab_physics::World> {
            Some(&mut self.world)
        }
    };
}
use impl_world_access;

fn positions(world: &World) -> impl Iterator<Item = Vec3> {
    world.bodies().iter().map(|body| body.position)
}

fn position_of(world: &World, body: BodyId) -> Vec3 {
    world.bodies()[body.index()].position
}
