//! The Sandbox: draw anything with the stylus and watch it work. Internal to Wobble.
//!
//! A [`Scene`] is the document. The `Editor` changes it, and the `Simulation` keeps the physics
//! engine in step with it. Lengths are in px, times in seconds and angles in degrees, clockwise; +y
//! is down.

#![no_std]

extern crate alloc;

mod camera;
mod choice;
mod editor;
mod effects;
mod energy_plot;
mod files;
mod geometry;
mod input;
mod math;
mod preferences;
mod presets;
pub mod puzzles;
mod recovery;
mod render;
pub mod scene;
mod simulation;
mod tools;
mod ui;
mod water_sounds;
mod workspace;

pub use camera::Camera;
pub use choice::Choice;
pub use files::PROTECTED_FILE;
pub use geometry::{Bar, ConvexPart, Kind, Outline, Polygon, ShapeGeometry};
pub use preferences::Preferences;
pub use presets::Preset;
pub use puzzles::Puzzles;
pub use scene::Scene;

use alloc::{format, string::String, string::ToString, vec::Vec};
use editor::{EditError, EditResult};
use files::Files;
use preferences::Command;
use scene::State;
use tools::Toolbox;
use ui::{Action, Page, UiState};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::{Settings, frame::Frame, host::Message, input::Input};
use wobble_core::{Error, Vec2};
use wobble_kit::widgets::{Interaction, Notice, Panel, Phase, Pointer, PointerEvent, ScrollList};
use wobble_kit::{App, BodyReport, Plot, SettingError};
use workspace::Workspace;

/// The settings that start in a scene: a preset's name, or a scene file's text.
const PRESET: &str = "preset";
const SCENE: &str = "scene";

/// The Sandbox, as an [`App`].
#[derive(Debug)]
pub struct Sandbox {
    workspace: Workspace,
    tools: Toolbox,
    files: Files,
    pointer: Pointer,
    panel: Panel<Action>,
    ui_state: UiState,
    /// The page that the menu reopens at.
    last_page: Page,
    /// The list of saved scenes.
    cards: ScrollList,
    /// A scene that is being saved, to scroll to once it is listed.
    card_to_reveal: Option<String>,
    /// For how many more frames each command counts as held.
    held: [u32; Command::ALL.len()],
    /// The version of the scene when it was opened.
    opened_version: u32,
    /// The frame of the drawing tutorial's animation, which plays until the first input.
    tutorial: Option<u32>,
    /// The opened preset's tip, which is shown until a tool is picked.
    tip: Option<&'static str>,
    notice: Notice,
    /// The last hint, and the version of the scene that it was given for.
    hint: Option<(&'static str, u32)>,
    /// Says on the top screen that the start has changed, which is too common to cover the scene.
    start_notice: Notice,
    art: render::Art,
    fault: Option<Error>,
}

impl Sandbox {
    /// Creates the Sandbox. It resumes the autosaved drawing, unless the setting `preset` names a
    /// scene to start in, or the setting `scene` gives the text of one.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        SettingError::refuse_unknown(settings, &[PRESET, SCENE])?;
        let unknown = || {
            SettingError::new(PRESET, format!("there is no such preset; try {}", Preset::words()))
        };
        let preset =
            settings.get(PRESET).map(|word| Preset::named(word).ok_or_else(unknown)).transpose()?;
        let (setting, scene) = match (preset, settings.get(SCENE)) {
            (Some(_), Some(_)) => {
                return Err(SettingError::new(SCENE, format!("give it or {PRESET}, not both")));
            }
            (_, Some(text)) => (SCENE, text.parse().map_err(|it| SettingError::new(SCENE, it))?),
            (_, None) => (PRESET, preset.unwrap_or(Preset::Playground).scene()),
        };
        let resumes = settings.iter().next().is_none();
        let mut sandbox = Self {
            workspace: Workspace::new(scene).map_err(|error| SettingError::new(setting, error))?,
            tools: Toolbox::new(),
            files: Files::new(resumes),
            pointer: Pointer::default(),
            panel: Panel::default(),
            ui_state: UiState::Scene,
            last_page: Page::Toys,
            cards: ui::card_list(),
            card_to_reveal: None,
            held: Default::default(),
            opened_version: 0,
            tutorial: resumes.then_some(0),
            tip: preset.and_then(Preset::tip),
            notice: Notice::default(),
            hint: None,
            start_notice: Notice::default(),
            art: render::Art::default(),
            fault: None,
        };
        if setting == SCENE {
            sandbox.tip = sandbox.driving_tip();
        }
        sandbox.lay_out();
        Ok(sandbox)
    }

    fn handle_pointer(&mut self, pointer_event: Option<PointerEvent>, input: &Input) -> EditResult {
        let pointer_event = self.scroll_cards(input.buttons, pointer_event);
        match self.panel.update(pointer_event) {
            Some(Interaction::Held(action, point, fraction)) => self.hold(action, point, fraction),
            Some(Interaction::Chosen(action)) => self.choose(action),
            Some(Interaction::Free(pointer_event)) if self.ui_state.page().is_none() => {
                if pointer_event.phase == Phase::Down {
                    // A touch this soon after a tray has closed aims at where things will be.
                    if self.ui_state == UiState::Scene && self.workspace.selected.is_none() {
                        self.workspace.drop_lift();
                    }
                    self.ui_state = UiState::Scene;
                }
                self.tools.handle_pointer(pointer_event, &mut self.workspace)
            }
            _ => Ok(()),
        }
    }

    /// Takes a hint away once the player has made an edit, because it would cover the result.
    fn drop_stale_hint(&mut self) {
        let version = self.workspace.editor.version();
        if let Some((advice, _)) = self.hint.take_if(|(_, given_for)| *given_for != version)
            && self.notice.text() == Some(advice)
        {
            self.notice = Notice::default();
        }
    }

    fn report(&mut self, outcome: EditResult) {
        match outcome {
            Ok(()) => {}
            Err(EditError::LimitExceeded(limit)) => self.notice.show(&format!(
                "What a lot you have made! It's full: {limit}. Delete a little to make room."
            )),
            Err(EditError::Hint(advice)) => {
                self.notice.show(advice);
                self.hint = Some((advice, self.workspace.editor.version()));
            }
            Err(EditError::Engine(error)) => {
                self.notice.show(&format!("The engine refused that: {error}."));
                self.fault.get_or_insert(error);
            }
        }
    }
}

/// Accessors for tests.
impl Sandbox {
    /// The scene, with every shape in its start state.
    pub fn scene(&self) -> &Scene {
        self.workspace.scene()
    }

    /// The current state of each shape.
    pub fn states(&self) -> Vec<State> {
        self.workspace.simulation().states()
    }

    /// The water as it is now.
    pub fn drops(&self) -> Vec<scene::Droplet> {
        self.workspace.simulation().droplets().collect()
    }

    /// The outline of the shape at `index` in the world. It is empty unless the shape runs as a
    /// soft body.
    pub fn outline(&self, index: usize) -> &[Vec2] {
        let simulation = self.workspace.simulation();
        simulation.outline(&simulation.shapes()[index])
    }

    /// How many shapes are awake.
    pub fn awake(&self) -> usize {
        self.workspace
            .simulation()
            .shapes()
            .iter()
            .filter(|shape_body| !shape_body.is_asleep)
            .count()
    }

    /// The touch screen's view.
    pub fn camera(&self) -> Camera {
        self.workspace.camera
    }

    /// Where the cursor is, while it shows.
    pub fn cursor(&self) -> Option<Vec2> {
        self.pointer.cursor()
    }

    /// The plot of kinetic, height, spring and total energy.
    pub fn energy(&self) -> &Plot<4> {
        &self.workspace.energy_plot.plot
    }

    /// The least energy that the plot's scale spans.
    pub fn least_energy(&self) -> f32 {
        self.workspace.energy_plot.least
    }

    /// The visible notice, or else the one about the start.
    pub fn notice(&self) -> Option<&str> {
        self.notice.text().or(self.start_notice())
    }

    /// The visible notice about the start.
    pub fn start_notice(&self) -> Option<&str> {
        self.start_notice.text()
    }

    /// The mass of each shape. A box of 32 by 32 px weighs about 1.
    pub fn masses(&self) -> Vec<f32> {
        let simulation = self.workspace.simulation();
        let bodies = simulation.shapes().iter().flat_map(|it| simulation.physics().body(it.body));
        bodies.map(wobble_core::Body::mass).collect()
    }

    /// Finds the frontmost enabled widget with this name, and returns the point `fraction` of the
    /// way along it.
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
        5
    }

    fn step(&mut self, input: &Input) {
        self.workspace.effects.step();
        self.notice.step();
        self.start_notice.step();
        let (pressed, pointer_event) = self.pointer.read(input);
        let is_pointing = pointer_event.is_some_and(|pointer_event| pointer_event.phase.is_down());

        let outcomes = [
            self.files.handle_messages(&input.messages, &mut self.workspace, &mut self.notice),
            self.handle_presses(pressed, input),
            self.handle_pointer(pointer_event, input),
            self.advance(input),
        ];
        outcomes.into_iter().for_each(|outcome| self.report(outcome));
        self.drop_stale_hint();
        if !is_pointing {
            self.workspace.editor.end_edit();
        }
        let is_new = pointer_event.is_none() && self.workspace.editor.version() == 0;
        self.tutorial = self.tutorial.filter(|_| is_new).map(|frame| frame.wrapping_add(1));
        self.load_thumbnails();
        self.files.autosave(
            &self.workspace,
            is_pointing,
            input.messages.contains(&Message::Closing),
        );
        self.lay_out();
    }

    fn draw(&self, frame: &mut Frame) {
        self.paint(frame);
        frame.sounds.extend_from_slice(&self.workspace.effects.sounds);
        frame.requests.extend_from_slice(&self.files.requests);
        frame.wants_text = matches!(self.ui_state, UiState::Naming(_));
        frame.wants_escape = self.can_go_back();
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher
            .add(&self.workspace)
            .add(&self.tools)
            .add(&self.files)
            .add(&self.pointer)
            .add(&self.panel);
        hasher
            .add(&self.ui_state)
            .add(&self.last_page)
            .add(&self.cards)
            .add(&self.card_to_reveal)
            .add(&self.held);
    }

    fn bodies(&self) -> Vec<BodyReport> {
        BodyReport::all(self.workspace.simulation().physics())
    }

    fn scene_setting(&self) -> Option<(&'static str, String)> {
        Some((SCENE, self.workspace.document().to_string()))
    }
}
