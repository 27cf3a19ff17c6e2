//! The Sandbox: draw anything with the stylus and watch it work. Internal to Wobble.
//!
//! A [`Scene`] is the document. The editor changes it, and a stage keeps the engine in step with it.
//! Lengths are in px, times in seconds and angles in degrees, clockwise; +y is down.

#![no_std]

extern crate alloc;

mod camera;
mod choice;
mod editor;
mod effects;
mod files;
mod form;
mod keys;
mod meter;
mod numbers;
mod paint;
mod play;
mod preferences;
mod presets;
mod recovery;
pub mod scene;

mod stage;
mod tools;
mod ui;

pub use camera::Camera;
pub use choice::Choice;
pub use files::PROTECTED_FILE;
pub use form::{Form, Kind, Outline, Polygon};
pub use preferences::Preferences;
pub use presets::Preset;
pub use scene::Scene;

use alloc::{format, vec::Vec};
use editor::{Outcome, Refusal};
use files::Files;
use play::Play;
use preferences::Command;
use scene::State;
use tools::Toolbox;
use ui::{Action, Page, Showing};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::{Settings, frame::Frame, host::Message, input::Input};
use wobble_core::{Error, Vec2};
use wobble_kit::widgets::{Interaction, Notice, Panel, Phase, Pointer, PointerEvent};
use wobble_kit::{App, BodyReport, Plot, SettingError};

/// The setting that names a preset to start in.
const PRESET: &str = "preset";

/// The Sandbox, as an [`App`].
#[derive(Debug)]
pub struct Sandbox {
    play: Play,
    tools: Toolbox,
    files: Files,
    pointer: Pointer,
    panel: Panel<Action>,
    showing: Showing,
    /// The page that the sheet opens at, and the first saved scene visible.
    last_page: Page,
    first_card: usize,
    /// For how many more frames each command counts as held.
    held: [u32; Command::ALL.len()],
    /// The version of the scene when it was opened.
    opened_version: u32,
    /// For how many frames a newcomer has been shown how to draw, until they do anything.
    invitation: Option<u32>,
    /// What to try in the preset that was opened, until a tool is picked.
    tip: Option<&'static str>,
    notice: Notice,
    art: paint::Art,
    fault: Option<Error>,
}

impl Sandbox {
    /// The last drawing, once the host has found it. The setting `preset` starts that instead.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        SettingError::refuse_unknown(settings, &[PRESET])?;
        let unknown = || {
            SettingError::new(PRESET, format!("there is no such preset; try {}", Preset::words()))
        };
        let preset =
            settings.get(PRESET).map(|word| Preset::named(word).ok_or_else(unknown)).transpose()?;
        let scene = preset.unwrap_or(Preset::Playground).scene();
        let mut sandbox = Self {
            play: Play::new(scene).map_err(|error| SettingError::new(PRESET, error))?,
            tools: Toolbox::new(),
            files: Files::new(preset.is_none()),
            pointer: Pointer::default(),
            panel: Panel::default(),
            showing: Showing::Scene,
            last_page: Page::Toys,
            first_card: 0,
            held: Default::default(),
            opened_version: 0,
            invitation: preset.is_none().then_some(0),
            tip: preset.and_then(Preset::tip),
            notice: Notice::default(),
            art: paint::Art::default(),
            fault: None,
        };
        sandbox.lay_out();
        Ok(sandbox)
    }

    fn point(&mut self, pointer_event: Option<PointerEvent>) -> Outcome {
        match self.panel.update(pointer_event) {
            Some(Interaction::Held(action, point, fraction)) => self.hold(action, point, fraction),
            Some(Interaction::Chosen(action)) => self.choose(action),
            Some(Interaction::Free(pointer_event)) if self.showing.page().is_none() => {
                if pointer_event.phase == Phase::Down {
                    self.showing = Showing::Scene;
                }
                self.tools.follow(pointer_event, &mut self.play)
            }
            _ => Ok(()),
        }
    }

    fn report(&mut self, outcome: Outcome) {
        match outcome {
            Ok(()) => {}
            Err(Refusal::Full(full)) => self.notice.show(&format!(
                "What a lot you have made! It's full: {full}. Delete a little to make room."
            )),
            Err(Refusal::Advice(advice)) => self.notice.show(advice),
            Err(Refusal::Engine(error)) => {
                self.notice.show(&format!("The engine refused that: {error}."));
                self.fault.get_or_insert(error);
            }
        }
    }
}

/// What a person would see, for tests.
impl Sandbox {
    /// What has been made, as it starts.
    pub fn scene(&self) -> &Scene {
        self.play.scene()
    }

    /// Each of its shapes as it is now.
    pub fn states(&self) -> Vec<State> {
        self.play.stage().shapes().iter().map(|live| live.state).collect()
    }

    /// How many of them are awake.
    pub fn awake(&self) -> usize {
        self.play.stage().shapes().iter().filter(|live| !live.is_asleep).count()
    }

    /// The touch screen's view.
    pub fn camera(&self) -> Camera {
        self.play.camera
    }

    /// Where the cursor is, while it shows.
    pub fn cursor(&self) -> Option<Vec2> {
        self.pointer.cursor()
    }

    /// The plot of kinetic, height, spring and total energy.
    pub fn energy(&self) -> &Plot<4> {
        &self.play.meter.plot
    }

    /// The notice visible.
    pub fn notice(&self) -> Option<&str> {
        self.notice.text()
    }

    /// The point of the touch screen that is `fraction` of the way along the front widget of this name.
    pub fn find(&self, name: &str, fraction: f32) -> Option<Vec2> {
        let widget = self
            .panel
            .widgets
            .iter()
            .rfind(|widget| widget.name == name && widget.action.is_some())?;
        let [from, to] = widget.track();
        Some(from + (to - from) * fraction)
    }

    /// The first command that the engine refused. Play goes on, but it is a bug in the Sandbox.
    pub fn fault(&self) -> Option<Error> {
        self.fault
    }
}

impl App for Sandbox {
    fn name(&self) -> &str {
        "sandbox"
    }

    fn revision(&self) -> u32 {
        1
    }

    fn step(&mut self, input: &Input) {
        self.play.effects.step();
        self.notice.step();
        let (pressed, pointer_event) = self.pointer.read(input);
        let is_pointing = pointer_event.is_some_and(|pointer_event| pointer_event.phase.is_down());

        let outcomes = [
            self.files.handle_message(&input.messages, &mut self.play, &mut self.notice),
            self.press(pressed, input),
            self.point(pointer_event),
            self.steer(input),
        ];
        outcomes.into_iter().for_each(|outcome| self.report(outcome));
        if !is_pointing {
            self.play.editor.end_edit();
        }
        let is_new = pointer_event.is_none() && self.play.editor.version() == 0;
        self.invitation = self.invitation.filter(|_| is_new).map(|frame| frame.wrapping_add(1));
        self.fetch_cards();
        self.files.keep(&self.play, is_pointing, input.messages.contains(&Message::Closing));
        self.lay_out();
    }

    fn draw(&self, frame: &mut Frame) {
        self.paint(frame);
        frame.sounds.extend_from_slice(&self.play.effects.sounds);
        frame.requests.extend_from_slice(&self.files.requests);
        frame.wants_text = matches!(self.showing, Showing::Naming(_));
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher
            .add(&self.play)
            .add(&self.tools)
            .add(&self.files)
            .add(&self.pointer)
            .add(&self.panel);
        hasher.add(&self.showing).add(&self.last_page).word(self.first_card as u32).add(&self.held);
    }

    fn bodies(&self) -> Vec<BodyReport> {
        BodyReport::all(self.play.stage().physics())
    }
}
