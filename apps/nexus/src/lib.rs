//! Nexus: a pocket that spills a title and toys across two screens.

#![no_std]

use wobble_contracts::frame::{Color, Frame};
use wobble_contracts::{Settings, hash::StateHasher, input::Input};
use wobble_kit::{App, SettingError};

const GROUND: Color = Color::hex(0x17_1226);

/// The scene.
#[derive(Debug)]
pub struct Nexus {
    frame: u32,
}

impl Nexus {
    /// The scene, asleep.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        SettingError::refuse_unknown(settings, &["title", "tagline", "reduced-motion"])?;
        Ok(Self { frame: 0 })
    }
}

impl App for Nexus {
    fn name(&self) -> &str {
        "nexus"
    }

    fn revision(&self) -> u32 {
        1
    }

    fn step(&mut self, _: &Input) {
        self.frame = self.frame.wrapping_add(1);
    }

    fn draw(&self, frame: &mut Frame) {
        for screen in &mut frame.screens {
            screen.background = GROUND;
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.frame);
    }
}
