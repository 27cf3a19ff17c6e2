//! The Lab: 3D physics on a phosphor screen. Internal to Wobble.
//!
//! A [`Setup`] is the document: one of the [`SCENES`], its dials, a camera and a [`Shot`]. A
//! [`Bench`] runs one. The [`Lab`] puts controls round a bench, and a [`Take`] films one.

#![no_std]

extern crate alloc;

mod bench;
mod camera;
mod chart;
mod files;
mod scenes;
mod screen;
mod setup;
mod shot;
mod take;
mod ui;

pub use bench::Bench;
pub use camera::Camera;
pub use chart::{Chart, Histogram};
pub use files::PROTECTED_FILE;
pub use scenes::{SCENES, Scene};
pub use setup::Setup;
pub use shot::{Key, MOVES, Move, Shot};
pub use take::Take;

use alloc::vec::Vec;
use files::Files;
use screen::Sheet;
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
    bench: Bench,
    is_paused: bool,
    /// How far through the shot the timeline is, and whether the camera is following it.
    playhead: f32,
    follows_shot: bool,
    is_throwing: bool,
    /// The pad says how it is used, until anything is.
    is_untouched: bool,
    /// Where the stylus is, while a stroke that began on the pad goes on.
    stylus: Option<Vec2>,
    /// What it is on otherwise.
    pressed: Option<Action>,
    page: Page,
    pointer: Pointer,
    panel: Panel<Action>,
    controls: Vec<Control>,
    files: Files,
    notice: Notice,
    sounds: Vec<Sound>,
    sheet: Sheet,
}

impl Lab {
    /// The setup that `settings` give. With none, it is the last one, once the host has found it.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        let mut lab = Self {
            bench: Bench::new(Setup::default().with(settings)?),
            is_paused: false,
            playhead: 0.0,
            follows_shot: settings.get("shot").is_some(),
            is_throwing: false,
            is_untouched: true,
            stylus: None,
            pressed: None,
            page: Page::Bench,
            pointer: Pointer::default(),
            panel: Panel::default(),
            controls: Vec::new(),
            files: Files::new(settings.iter().next().is_none()),
            notice: Notice::default(),
            sounds: Vec::new(),
            sheet: Sheet::new(DENSITY),
        };
        lab.lay_out();
        Ok(lab)
    }

    /// What it is running.
    pub fn bench(&self) -> &Bench {
        &self.bench
    }

    /// The shot's camera while it follows that, and else the player's.
    pub fn camera(&self) -> Camera {
        let setup = &self.bench.setup;
        if self.follows_shot { setup.shot.camera_at(self.playhead) } else { setup.camera }
    }

    /// The notice visible.
    pub fn notice(&self) -> Option<&str> {
        self.notice.text()
    }

    /// The point of the touch screen that is `fraction` of the way along the live control of this name.
    pub fn find(&self, name: &str, fraction: f32) -> Option<Vec2> {
        let is_it = |control: &&Control| control.name == name && control.action.is_some();
        self.controls.iter().rfind(is_it).map(|control| control.along(fraction))
    }

    /// Whether the shot has the camera and has not come to its end.
    fn is_playing(&self) -> bool {
        self.follows_shot && self.playhead < 1.0
    }

    fn play_shot(&mut self) {
        let shot = &self.bench.setup.shot;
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
        self.obey(input);
        if self.follows_shot {
            self.play_shot();
        }
        if !self.is_paused {
            self.bench.step();
        }
        if input.messages.contains(&Message::Closing) {
            self.files.autosave(&self.bench);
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
        hasher.add(&self.bench).add(&[self.is_paused, self.follows_shot, self.is_throwing]);
        hasher.add(&self.playhead).add(&self.stylus).add(&self.page);
        hasher.add(&self.pointer).add(&self.panel).add(&self.files);
    }

    /// Seen from the front, as the report has no z.
    fn bodies(&self) -> Vec<BodyReport> {
        let Some(world) = self.bench.world() else { return Vec::new() };
        let report = |(index, body): (u16, &wobble_lab_physics::Body)| {
            let is_held = world.hand().is_some_and(|hand| hand.body == index);
            let mode = if is_held { Mode::Grabbed } else { Mode::Free };
            BodyReport::new([body.position.x, body.position.y], body.velocity.length(), mode, None)
        };
        (0..).zip(world.bodies()).map(report).collect()
    }
}
