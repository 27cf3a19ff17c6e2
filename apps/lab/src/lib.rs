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
mod timeline;
mod ui;
mod undo;
mod visibility;

pub use camera::Camera;
pub use chart::{Chart, Histogram};
pub use files::PROTECTED_FILE;
pub use scenes::{SCENES, Scene};
pub use setup::Setup;
pub use shot::{Keyframe, MOVES, Move, Shot};
pub use shot_player::ShotPlayer;
pub use simulation::Simulation;

use alloc::{string::String, vec::Vec};
use files::Files;
use screen::SpriteSheet;
use timeline::Timeline;
use ui::{Action, Control, Page, Ripple};
use undo::Version;
use visibility::Visibility;
use wobble_contracts::frame::{Frame, Sound};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::{Settings, host::Message, input::Input, wire::Mode};
use wobble_core::Vec2;
use wobble_kit::storage::Recoverable;
use wobble_kit::widgets::{Notice, Panel, Pointer, ScrollList};
use wobble_kit::{App, BodyReport, History, SettingError};

/// Texels of the sprites for each pixel of the console's, as in the kit's art.
const DENSITY: u8 = 2;

/// The Lab, as an [`App`].
#[derive(Debug)]
pub struct Lab {
    /// The settings that it was started with.
    settings: Settings,
    simulation: Simulation,
    is_paused: bool,
    timeline: Timeline,
    history: History<Version>,
    /// Whether the stroke in progress has moved a slider.
    is_sliding: bool,
    /// Whether the last edit replaced keys that the player had set.
    has_dropped_keys: bool,
    visibility: Visibility,
    is_throwing: bool,
    /// Whether to show the pad's hint, which stays until the first touch.
    is_untouched: bool,
    /// The stylus's position, during a stroke that began on the pad.
    stylus: Option<Vec2>,
    ripple: Option<Ripple>,
    /// The action of the control that is being pressed.
    pressed: Option<Action>,
    page: Page,
    pointer: Pointer,
    panel: Panel<Action>,
    controls: Vec<Control>,
    is_layout_stale: bool,
    files: Files,
    file_list: ScrollList,
    /// A file that is being saved, to scroll to once it is listed.
    file_to_reveal: Option<String>,
    /// The name under which the setup was opened or last saved.
    file_name: Option<String>,
    notice: Notice,
    sounds: Vec<Sound>,
    sprite_sheet: SpriteSheet,
}

impl Lab {
    /// Creates the Lab with the setup that `settings` describe. With no settings, it resumes the
    /// autosaved setup.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        let plays = settings.get("shot").is_some();
        let mut lab = Self {
            settings: settings.clone(),
            simulation: Simulation::new(Setup::default().with(settings)?),
            is_paused: false,
            timeline: if plays { Timeline::playing() } else { Timeline::default() },
            history: History::new(undo::DEPTH),
            is_sliding: false,
            has_dropped_keys: false,
            visibility: Visibility::default(),
            is_throwing: false,
            is_untouched: true,
            stylus: None,
            ripple: None,
            pressed: None,
            page: Page::Main,
            pointer: Pointer::default(),
            panel: Panel::default(),
            controls: Vec::new(),
            is_layout_stale: false,
            files: Files::new(),
            file_list: ScrollList::new(ui::FILE_LIST, 1, ui::FILE_ROW_HEIGHT),
            file_to_reveal: None,
            file_name: None,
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

    /// The camera that the player sees through, which may be the shot's.
    pub fn camera(&self) -> Camera {
        self.timeline.camera(&self.simulation.setup)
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

    /// The setup to save. It has the view on show, unless a shot is moving the camera.
    fn document(&self) -> Setup {
        let setup = self.simulation.saved();
        if self.timeline.is_playing() { setup } else { Setup { camera: self.camera(), ..setup } }
    }

    fn open(&mut self, setup: Setup) {
        self.simulation.start(setup);
        self.page = Page::Main;
        self.timeline = Timeline::default();
        self.is_paused = false;
        self.file_name = None;
    }

    /// Opens the `last` setup. A Lab that was given settings takes only the player's shot and
    /// options from it, as on a change of scene.
    fn resume(&mut self, last: Setup) {
        if self.settings.iter().next().is_none() {
            return self.open(last);
        }
        let mut setup = Setup { has_effect: last.has_effect, ..self.simulation.setup.clone() };
        if last.has_user_work() {
            setup.shot = last.shot.clone();
            self.files.protect_autosave(last);
        }
        if let Ok(setup) = setup.with(&self.settings) {
            self.simulation.apply(setup);
        }
    }

    fn advance(&mut self) {
        self.is_layout_stale |= self.timeline.step(&self.simulation.setup.shot);
        if self.is_paused {
            self.simulation.step_paused();
        } else {
            self.simulation.step();
        }
        let camera = (!self.timeline.is_playing()).then(|| self.camera());
        self.is_layout_stale |= self.visibility.step(&self.simulation, camera);
    }
}

impl App for Lab {
    fn name(&self) -> &str {
        "lab"
    }

    fn revision(&self) -> u32 {
        3
    }

    fn step(&mut self, input: &Input) {
        self.sounds.clear();
        self.notice.step();
        self.ripple = self.ripple.and_then(Ripple::aged);
        self.is_layout_stale = !input.messages.is_empty();
        if let Some(last) = self.files.handle_messages(&input.messages, &mut self.notice) {
            self.resume(last);
        }
        self.handle_input(input);
        self.advance();
        let is_closing = input.messages.contains(&Message::Closing);
        if self.files.update(&self.simulation.setup.shot, is_closing) {
            self.files.autosave(&self.document());
        }
        if self.is_layout_stale {
            self.lay_out();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.paint(frame);
        frame.sounds.extend_from_slice(&self.sounds);
        frame.requests.extend_from_slice(&self.files.requests);
        frame.wants_text = self.page.wants_text();
        frame.wants_escape = self.page != Page::Main;
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.simulation).add(&[self.is_paused, self.is_sliding, self.is_throwing]);
        hasher.add(&self.timeline).add(&self.history).add(&self.visibility);
        hasher.add(&self.stylus).add(&self.page).add(&self.file_name);
        hasher.add(&self.pointer).add(&self.panel).add(&self.files);
        hasher.add(&self.file_list).add(&self.file_to_reveal);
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
