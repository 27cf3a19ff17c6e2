//! Nexus: a pocket that spills a title and toys across two screens.
//!
//! Lengths are in px, times in seconds and angles in degrees. Points are in console coordinates,
//! which are also the physics world's: the top screen is at (0, 0) and the bottom one at (40, 296).

#![no_std]

extern crate alloc;

mod context;
mod face;
mod gaze;
mod hints;
mod plane;
mod pocket;
mod scene;
mod settings;
mod shelf;
mod sounds;
mod sparks;
mod speech;
mod title;
mod toys;
mod world;

use alloc::vec::Vec;
use scene::Scene;
use settings::Options;
use wobble_contracts::{Settings, frame::Frame, hash::StateHasher, input::Input};
use wobble_core::Error;
use wobble_kit::art::Atlas;
use wobble_kit::{App, BodyReport, Canvas, EventDispatcher, SettingError};

/// The scene, as an [`App`].
#[derive(Debug)]
pub struct Nexus {
    scene: Scene,
    dispatcher: EventDispatcher<Scene, Error>,
    atlas: Atlas,
    fault: Option<Error>,
}

impl Nexus {
    /// Creates the scene with the pocket asleep. The settings are `title`, `tagline`,
    /// `reduced-motion` and `solver`.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        let mut dispatcher = EventDispatcher::default();
        let scene = Scene::new(&Options::read(settings)?, &mut dispatcher)?;
        Ok(Self { scene, dispatcher, atlas: Atlas::load(), fault: None })
    }

    /// The first command that the engine refused. The scene plays on, but it is a bug in Nexus.
    pub fn fault(&self) -> Option<Error> {
        self.fault
    }
}

impl App for Nexus {
    fn name(&self) -> &str {
        "nexus"
    }

    fn revision(&self) -> u32 {
        4
    }

    fn step(&mut self, input: &Input) {
        self.scene.context.begin_frame();
        let outcome = self.dispatcher.deliver(&mut self.scene).and(self.scene.step(input));
        self.fault = self.fault.or(outcome.err());
        self.scene.context.tick();
        self.dispatcher.collect(&mut self.scene.context.physics);
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(&mut Canvas::new(frame, &self.atlas));
        frame.sounds.extend_from_slice(self.scene.context.sounds.started());
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.scene).add(&self.dispatcher);
    }

    fn bodies(&self) -> Vec<BodyReport> {
        BodyReport::all(&self.scene.context.physics)
    }
}
