//! The scenes: what each is called, what can be set, and the experiment that it runs.

mod atoms;
mod attractors;
mod conservation;
mod dial;
mod gyroscope;
mod jelly;
mod orbit;
mod orbitals;
mod pile;
mod random;
mod rolling;
mod sampling;
mod scale;
mod slits;
mod uncertainty;

pub use dial::{Dial, Dials};
pub use sampling::MAX_RESUMED;

use crate::screen::Scope;
use crate::{Camera, Chart};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt::Debug;
use wobble_contracts::{hash::StateHash, hash_fields};
use wobble_kit::Random;
use wobble_lab_physics::{Body, Vec3, World};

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
    /// What settings and files call it.
    pub word: &'static str,
    /// What the screen calls it.
    pub title: &'static str,
    /// What the picture must not be shown without.
    pub(crate) caveat: &'static str,
    pub(crate) dials: &'static [Dial],
    /// The name of its own button, if it has one.
    pub(crate) button: Option<&'static str>,
    pub(crate) camera: Camera,
    pub(crate) build: fn(Dials, Random) -> Box<dyn Experiment>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}

/// How a body is moving, as a file keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
}
hash_fields!(Motion { position, velocity, spin });

/// How far an experiment has got. The default is its start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub bodies: Vec<Motion>,
    /// How many random draws it has made. They follow from the seed.
    pub samples: u32,
}
hash_fields!(Progress { bodies, samples });

/// A scene as it runs.
pub trait Experiment: StateHash + Debug {
    /// Advances by 1/60 s.
    fn advance(&mut self, dials: Dials);

    fn draw(&self, scope: &mut Scope, dials: Dials);

    /// A line of what it measures.
    fn readout(&self) -> String;

    /// What to look for, in a few words. A scene's caveat takes its place.
    fn remark(&self) -> &'static str {
        ""
    }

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

    fn chart(&self) -> Chart {
        let has_springs = self.world().is_some_and(|world| !world.springs().is_empty());
        Chart::energy(self.world().map(World::energy).unwrap_or_default(), has_springs)
    }

    /// Does what the scene's own button says.
    fn press(&mut self) {}

    /// The change of velocity that a poke gives, when the stylus points `ahead`.
    fn poke(&self, ahead: Vec3) -> Vec3 {
        ahead * 160.0
    }

    /// The player's camera, as the scene moves it.
    fn frame(&self, camera: Camera) -> Camera {
        camera
    }

    fn progress(&self) -> Progress {
        let motion = |&Body { position, velocity, spin, .. }| Motion { position, velocity, spin };
        let bodies = self.world().map_or(&[][..], World::bodies);
        Progress { bodies: bodies.iter().map(motion).collect(), samples: 0 }
    }

    fn resume(&mut self, progress: &Progress) {
        let bodies = self.world_mut().map_or(&mut [][..], World::bodies_mut);
        for (body, motion) in bodies.iter_mut().zip(&progress.bodies) {
            if !body.is_fixed() {
                Motion { position: body.position, velocity: body.velocity, spin: body.spin } =
                    *motion;
            }
        }
    }
}

/// The two methods of an [`Experiment`] that has a field `world`.
macro_rules! has_a_world {
    () => {
        fn world(&self) -> Option<&wobble_lab_physics::World> {
            Some(&self.world)
        }

        fn world_mut(&mut self) -> Option<&mut wobble_lab_physics::World> {
            Some(&mut self.world)
        }
    };
}
use has_a_world;

fn positions(world: &World) -> impl Iterator<Item = Vec3> {
    world.bodies().iter().map(|body| body.position)
}

fn position_of(world: &World, body: u16) -> Vec3 {
    world.bodies()[usize::from(body)].position
}
