//! What every part of the scene works with.

use crate::settings::{Choices, Motion};
use crate::sounds::Sounds;
use crate::sparks::{Spark, Sparks};
use crate::{room, toys};
use alloc::boxed::Box;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{
    BodyCommand, BodyId, Burst, Capacity, EmitterCommand, Kick, Physics, Result, Solver, WorldId,
};
use wobble_kit::layout::Layout;
use wobble_kit::{Paint, Random, boxed_physics, create_quiet_world, headline, time};

const SEED: u32 = 0x5eed_2026;

/// The pocket and the shelf.
const FIXTURES: usize = 2;
const CAPACITY: Capacity = Capacity::new()
    .bodies((FIXTURES + headline::MAX_LETTERS + toys::SLOTS) as u32)
    .colliders(1 + FIXTURES as u32)
    .zones(1)
    .emitters(Spark::ALL.len() as u32)
    .events(256);
/// Only toys meet anything, and a fast one has many neighbours that it soon may.
const SOLID_CONTACTS: u32 = 24 * toys::SLOTS as u32;

/// Paints for each plane of the scene, from the farthest in stereo to the nearest. The backdrop
/// is behind them all.
pub mod plane {
    use super::Paint;
    use wobble_contracts::frame::Priority::{Decoration, Particle};

    pub const HAZE: Paint = Paint::PLAIN.depth(-0.6).additive().priority(Decoration);
    pub const GLASS: Paint = Paint::PLAIN;
    pub const TOYS: Paint = Paint::PLAIN.depth(0.2);
    pub const LETTERS: Paint = Paint::PLAIN.depth(0.4);
    pub const SPARKS: Paint = Paint::PLAIN.depth(0.9).priority(Particle);
}

#[derive(Debug)]
pub struct Stage {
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

impl Stage {
    pub fn new(mut layout: Layout, &Choices { motion, solver, .. }: &Choices) -> Result<Self> {
        let contacts = if solver == Solver::Solid { SOLID_CONTACTS } else { 0 };
        let mut physics = boxed_physics(CAPACITY.contacts(contacts));
        let world = create_quiet_world(&mut physics, &room::WORLD.solver(solver))?;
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

    /// The frame for what moves by itself. It stands still when motion is reduced.
    pub fn ambient_frame(&self) -> u32 {
        if self.motion == Motion::Full { self.frame } else { 0 }
    }

    /// An ambient swing between −1 and 1 that takes `period` seconds and starts `lead` early.
    #[inline]
    pub fn oscillate(&self, period: f32, lead: f32) -> f32 {
        time::oscillate(self.ambient_frame().wrapping_add(time::frames(lead)), time::frames(period))
    }
}

impl StateHash for Stage {
    fn hash_state(&self, hasher: &mut StateHasher) {
        // The layout's boxes and poses are in the engine's bodies too, and no step reads a sound.
        let Self { physics, world: _, layout: _, sparks: _, sounds: _, random, motion, frame } =
            self;
        hasher.add(&**physics).add(random).word(*motion as u32).add(frame);
    }
}
