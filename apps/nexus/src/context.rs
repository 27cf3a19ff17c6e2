//! The state that every part of the scene shares.

use crate::settings::{Motion, Options};
use crate::sounds::Sounds;
use crate::sparks::{Spark, Sparks};
use crate::world;
use alloc::boxed::Box;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{
    BodyCommand, BodyId, Burst, Capacity, EmitterCommand, Kick, Physics, Result, Solver, WorldId,
};
use wobble_kit::layout::Layout;
use wobble_kit::{Random, boxed_physics, create_quiet_world, headline, time};

const SEED: u32 = 0x5eed_2026;

/// The pocket and the shelf.
const FIXTURES: usize = 2;
/// The maximum number of toys that have a body, including those that are leaving.
pub const TOY_SLOTS: usize = 12;
const CAPACITY: Capacity = Capacity::new()
    .bodies((FIXTURES + headline::MAX_LETTERS + TOY_SLOTS) as u32)
    .colliders(1 + FIXTURES as u32)
    .zones(1)
    .emitters(Spark::ALL.len() as u32)
    .events(256);
/// The solid solver's contact capacity. Only toys collide, and a fast one has many speculative
/// contacts.
const SOLID_CONTACTS: u32 = 24 * TOY_SLOTS as u32;

#[derive(Debug)]
pub struct Context {
    pub physics: Box<Physics>,
    pub world: WorldId,
    pub layout: Layout,
    pub sparks: Sparks,
    pub sounds: Sounds,
    pub random: Random,
    pub motion: Motion,
    /// Frames since the start.
    pub frame: u32,
}

impl Context {
    pub fn new(mut layout: Layout, &Options { motion, solver, .. }: &Options) -> Result<Self> {
        let contacts = if solver == Solver::Solid { SOLID_CONTACTS } else { 0 };
        let mut physics = boxed_physics(CAPACITY.contacts(contacts));
        let world = create_quiet_world(&mut physics, &world::WORLD.solver(solver))?;
        let sparks = Sparks::new(&mut physics, world, &mut layout)?;
        layout.compute();
        let sounds = Sounds::default();
        let random = Random::new(SEED);
        Ok(Self { physics, world, layout, sparks, sounds, random, motion, frame: 0 })
    }

    pub fn begin_frame(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        self.sounds.clear();
    }

    pub fn tick(&mut self) {
        self.physics.tick(&mut self.layout);
    }

    /// Sets a body wobbling: `squash` a second, and `spin` in degrees a second.
    pub fn kick(&mut self, body: BodyId, squash: f32, spin: f32) -> Result<()> {
        self.physics.apply(body, BodyCommand::Kick(Kick::new().squash(squash).spin(spin)))
    }

    pub fn burst(&mut self, spark: Spark, burst: Burst) -> Result<()> {
        self.physics.apply(self.sparks.emitter(spark), EmitterCommand::Burst(burst))
    }

    /// The clock for ambient animation. It stays at 0 when motion is reduced.
    pub fn ambient_frame(&self) -> u32 {
        if self.motion == Motion::Full { self.frame } else { 0 }
    }

    /// An ambient oscillation between −1 and 1, with a `period` and a phase `lead` in seconds.
    #[inline]
    pub fn oscillate(&self, period: f32, lead: f32) -> f32 {
        time::oscillate(self.ambient_frame().wrapping_add(time::frames(lead)), time::frames(period))
    }
}

impl StateHash for Context {
    fn hash_state(&self, hasher: &mut StateHasher) {
        // The layout's boxes and poses are in the engine's bodies too, and no step reads a sound.
        let Self { physics, world: _, layout: _, sparks: _, sounds: _, random, motion, frame } =
            self;
        hasher.add(&**physics).add(random).word(*motion as u32).add(frame);
    }
}
