//! The Lab: 3D physics on a phosphor screen. Internal to Wobble.
//!
//! A [`Setup`] is the document: one of the [`SCENES`], its parameters, a camera, and a [`Shot`],
//! which is a camera animation. A [`Simulation`] runs a setup. The [`Lab`] adds the controls, and a
//! [`ShotPlayer`] draws a shot's frames for export.

#![no_std]

extern crate alloc;

mod camera;
mod chart;
mod files;
mod scenes;
mod screen;
mod setup;
mod shot;
mod shot_player;
mod simulation;
mod ui;

pub use camera::Camera;
pub use chart::{Chart, Histogram};
pub use files::PROTECTED_FILE;
pub use scenes::{SCENES, Scene};
pub use setup::Setup;
pub use shot::{Keyframe, MOVES, Move, Shot};
pub use shot_player::ShotPlayer;
pub use simulation::Simulation;

use alloc::vec::Vec;
use files::Files;
use screen::SpriteSheet;
use ui::{Action, Control, Page};
use wobble_contracts::frame::{Frame, Sound};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::{FRAME_RATE, Settings, host::Message, input::Input, wire::Mode};
use wobble_core::Vec2;
use wobble_kit::widgets::{Notice, Panel, Pointer};
use wobble_kit::{App, BodyReport, SettingError};

/// Texels of the sprites for each pixel of the console's, as in the kit's art.
const DENSITY: u8 = 2;

/// The Lab, as an [`App`].
#[derive(Debug)]
pub struct Lab {
    simulation: Simulation,
    is_paused: bool,
    /// The position in the shot, from 0 to 1.
    playhead: f32,
    /// Whether the shot controls the camera.
    follows_shot: bool,
    is_throwing: bool,
    /// Whether to show the pad's hint, which stays until the first touch.
    is_untouched: bool,
    /// The stylus's position, during a stroke that began on the pad.
    stylus: Option<Vec2>,
    /// The action of the control that is being pressed.
    pressed: Option<Action>,
    page: Page,
    pointer: Pointer,
    panel: Panel<Action>,
    controls: Vec<Control>,
    files: Files,
    notice: Notice,
    sounds: Vec<Sound>,
    sprite_sheet: SpriteSheet,
}

impl Lab {
    /// Creates the Lab with the setup that `settings` describe. With no settings, it resumes the
    /// autosaved setup.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        let mut lab = Self {
            simulation: Simulation::new(Setup::default().with(settings)?),
            is_paused: false,
            playhead: 0.0,
            follows_shot: settings.get("shot").is_some(),
            is_throwing: false,
            is_untouched: true,
            stylus: None,
            pressed: None,
            page: Page::Main,
            pointer: Pointer::default(),
            panel: Panel::default(),
            controls: Vec::new(),
            files: Files::new(settings.iter().next().is_none()),
            notice: Notice::default(),
            sounds: Vec::new(),
            sprite_sheet: SpriteSheet::new(DENSITY),
        };
        lab.lay_out();
        Ok(lab)
    }

    /// The running scene.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The shot's camera while it follows that, and else the player's.
    pub fn camera(&self) -> Camera {
        let setup = &self.simulation.setup;
        if self.follows_shot { setup.shot.camera_at(self.playhead) } else { setup.camera }
    }

    /// The notice visible.
    pub fn notice(&self) -> Option<&str> {
        self.notice.text()
    }

    /// Finds the enabled control with this name, and returns the point `fraction` of the way along
    /// it.
    pub fn find(&self, name: &str, fraction: f32) -> Option<Vec2> {
        let is_it = |control: &&Control| control.name == name && control.action.is_some();
        self.controls.iter().rfind(is_it).map(|control| control.along(fraction))
    }

    /// Whether the shot controls the camera and has not ended.
    fn is_playing(&self) -> bool {
        self.follows_shot && self.playhead < 1.0
    }

    fn play_shot(&mut self) {
        let shot = &self.simulation.setup.shot;
        self.playhead += 1.0 / (shot.seconds * FRAME_RATE as f32);
        if self.playhead >= 1.0 {
            self.playhead = if shot.loops { self.playhead - 1.0 } else { 1.0 };
        }
    }
}

impl App for Lab {
    fn name(&self) -> &str {
        "lab"
    }

    fn revision(&self) -> u32 {
        1
    }

    fn step(&mut self, input: &Input) {
        self.sounds.clear();
        self.notice.step();
        if let Some(setup) = self.files.handle_messages(&input.messages, &mut self.notice) {
            self.open(setup);
        }
        self.handle_input(input);
        if self.follows_shot {
            self.play_shot();
        }
        if !self.is_paused {
            self.simulation.step();
        }
        if input.messages.contains(&Message::Closing) {
            self.files.autosave(&self.simulation);
        }
        self.lay_out();
    }

    fn draw(&self, frame: &mut Frame) {
        self.paint(frame);
        frame.sounds.extend_from_slice(&self.sounds);
        frame.requests.extend_from_slice(&self.files.requests);
        frame.wants_text = matches!(self.page, Page::Naming(_));
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.simulation).add(&[self.is_paused, self.follows_shot, self.is_throwing]);
        hasher.add(&self.playhead).add(&self.stylus).add(&self.page);
        hasher.add(&self.pointer).add(&self.panel).add(&self.files);
    }

    /// Reports x and y only, because a report has no z.
    fn bodies(&self) -> Vec<BodyReport> {
        let Some(world) = self.simulation.world() else { return Vec::new() };
        let report = |(index, body): (usize, &wobble_lab_physics::Body)| {
            let is_held = world.drag().is_some_and(|drag| drag.body.index() == index);
            let mode = if is_held { Mode::Grabbed } else { Mode::Free };
            BodyReport::new([body.position.x, body.position.y], body.velocity.length(), mode, None)
        };
        world.bodies().iter().enumerate().map(report).collect()
    }
}
