//! Puzzles: draw, pin and pour until the ball reaches the star, or the glass is full.
//!
//! A puzzle is a [`Scene`] with a goal. In an `Attempt` the player adds to a `Plan` while time
//! stands still, and a `Run` then plays that in the Sandbox's simulation.

mod attempt;
mod banner;
mod catalog;
mod celebration;
mod dock;
mod draw;
mod grid;
mod hint;
mod hud;
mod input;
mod land;
mod own;
mod placement;
mod plan;
mod progress;
mod run;
mod screens;

pub use catalog::BUILT_IN;
pub use hint::solution;
pub use progress::{Progress, Score};

use crate::editor::{EditError, EditResult};
use crate::scene::{Droplet, Scene, State};
use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
use attempt::Attempt;
use banner::Banner;
use celebration::Celebration;
use grid::{Grid, Level, Slot};
use hint::Ghost;
use plan::Tool;
use progress::ProgressFile;
use run::Steering;
use wobble_contracts::frame::{Frame, Sound};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::host::{Message, Request};
use wobble_contracts::{Settings, hash_fields, input::Input};
use wobble_core::{Error, Vec2};
use wobble_kit::art::Atlas;
use wobble_kit::storage::FileEvent;
use wobble_kit::widgets::{Notice, Panel, Pointer};
use wobble_kit::{App, Backdrop, BodyReport, SettingError};

/// The settings that start in a puzzle: a built-in one's number or name, or a scene file's text.
const PUZZLE: &str = "puzzle";
const SCENE: &str = "scene";

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Leave,
    Page(usize),
    Open(Slot),
    Grid,
    Next,
    /// Ends a stroke or a run, or else leaves the puzzle.
    Back,
    /// Starts a run, or ends it.
    Go,
    Hint,
    Undo,
    Redo,
    Clear,
    Pick(Tool),
    Steer(i8),
}

/// The puzzle that is open.
#[derive(Debug)]
struct Playing {
    level: Level,
    banner: Banner,
    attempt: Attempt,
    celebration: Option<Celebration>,
}
hash_fields!(Playing { attempt, celebration } skip { level, banner });

impl Playing {
    fn is_idle(&self) -> bool {
        self.attempt.run().is_none() && self.attempt.stroke.is_none()
    }
}

/// The puzzles, as an [`App`].
#[derive(Debug)]
pub struct Puzzles {
    grid: Grid,
    playing: Option<Box<Playing>>,
    progress_file: ProgressFile,
    pointer: Pointer,
    panel: Panel<Action>,
    notice: Notice,
    /// This frame's requests for the host, and its sounds apart from the scene's.
    requests: Vec<Request>,
    sounds: Vec<Sound>,
    frame: u32,
    banner: Banner,
    backdrop: Backdrop,
    atlas: Atlas,
    fault: Option<Error>,
}

impl Puzzles {
    /// Creates the app. It opens on the grid of puzzles, unless the setting `puzzle` gives the number
    /// or the name of one, or the setting `scene` gives the text of a scene file that has a goal.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        SettingError::refuse_unknown(settings, &[PUZZLE, SCENE])?;
        let mut puzzles = Self {
            grid: Grid::new(),
            playing: None,
            progress_file: ProgressFile::default(),
            pointer: Pointer::default(),
            panel: Panel::default(),
            notice: Notice::default(),
            requests: Vec::new(),
            sounds: Vec::new(),
            frame: 0,
            banner: Banner::new("Puzzles"),
            backdrop: Backdrop::default(),
            atlas: Atlas::load(),
            fault: None,
        };
        for (name, value) in settings.iter() {
            let level = match name {
                _ if puzzles.playing.is_some() => {
                    Err(format!("give {PUZZLE} or {SCENE}, not both"))
                }
                PUZZLE => catalog::find(value).and_then(Level::built_in),
                _ => value.parse::<Scene>().map_err(|error| error.to_string()).and_then(Level::own),
            };
            level
                .and_then(|level| puzzles.play(level))
                .map_err(|it| SettingError::new(name, it))?;
        }
        puzzles.lay_out();
        Ok(puzzles)
    }

    fn play(&mut self, level: Level) -> Result<(), String> {
        let attempt = Attempt::new(level.scene.clone(), level.land.clone());
        let mut attempt = attempt.map_err(|error| format!("The engine refused it: {error}."))?;
        // The first puzzle shows a newcomer how to play.
        if level.number == Some(0) && self.progress().score(&level.key).is_none() {
            attempt.ghost = Some(Ghost::new(&level.scene));
        }
        let banner =
            Banner::new(if level.scene.name.is_empty() { "Puzzle" } else { &level.scene.name });
        self.playing = Some(Box::new(Playing { level, banner, attempt, celebration: None }));
        self.notice = Notice::default();
        Ok(())
    }

    fn handle_messages(&mut self, messages: &[Message]) {
        if let Some(failure) = self.progress_file.update(messages, &mut self.requests) {
            self.notice.show(&failure);
        }
        for message in messages {
            if let Some(FileEvent::Failed(reason)) =
                self.grid.folder.handle_message(message, &mut self.requests)
            {
                self.notice.show(&reason);
            }
            if matches!(message, Message::Listed(..)) && self.grid.shows_saved() {
                self.grid.turn_to(self.grid.page);
            }
        }
    }

    fn advance(&mut self, steering: Steering) -> EditResult {
        let Some(playing) = &mut self.playing else {
            self.grid.folder.load_visible(self.grid.saved_range(), &mut self.requests);
            self.grid.read_next();
            return Ok(());
        };
        let outcome = playing.attempt.step(steering);
        match (playing.attempt.score(), &mut playing.celebration) {
            (None, celebration) => *celebration = None,
            (Some(_), Some(celebration)) => celebration.step(&mut self.sounds),
            (Some(score), celebration) => {
                *celebration = Some(Celebration::new(score, &playing.level.scene.puzzle.rules));
                self.progress_file.record(&playing.level.key, score, &mut self.requests);
            }
        }
        outcome
    }

    fn report(&mut self, outcome: EditResult) {
        match outcome {
            Ok(()) => {}
            Err(EditError::Hint(advice)) => self.notice.show(advice),
            Err(EditError::LimitExceeded(limit)) => {
                self.notice.show(&format!("It's full: {limit}."))
            }
            Err(EditError::Engine(error)) => {
                self.notice.show(&format!("The engine refused that: {error}."));
                self.fault.get_or_insert(error);
            }
        }
    }

    fn lay_out(&mut self) {
        let has_next = self.next().is_some();
        let widgets = &mut self.panel.widgets;
        widgets.clear();
        match &self.playing {
            None => self.grid.lay_out(&self.progress_file.progress, widgets),
            Some(playing) => {
                dock::lay_out(&playing.attempt, widgets);
                playing.celebration.iter().for_each(|it| it.lay_out(has_next, widgets));
            }
        }
    }

    /// The best score of each solved puzzle.
    pub fn progress(&self) -> &Progress {
        &self.progress_file.progress
    }
}

/// Accessors for tests.
impl Puzzles {
    fn attempt(&self) -> Option<&Attempt> {
        self.playing.as_ref().map(|playing| &playing.attempt)
    }

    /// The open puzzle's start, with what the player has added.
    pub fn scene(&self) -> Option<&Scene> {
        self.attempt().map(|attempt| &attempt.plan.scene)
    }

    /// The current state of each shape.
    pub fn states(&self) -> Vec<State> {
        self.attempt().map(|attempt| attempt.workspace.simulation().states()).unwrap_or_default()
    }

    /// The water as it is now.
    pub fn drops(&self) -> Vec<Droplet> {
        self.attempt().map(|it| it.workspace.simulation().droplets().collect()).unwrap_or_default()
    }

    /// The ink that has been used.
    pub fn ink(&self) -> u32 {
        self.attempt().map_or(0, Attempt::ink)
    }

    /// Whether time is passing in the open puzzle.
    pub fn is_running(&self) -> bool {
        self.attempt().is_some_and(|attempt| attempt.run().is_some())
    }

    /// The score of the run that has just been won.
    pub fn score(&self) -> Option<Score> {
        self.attempt()?.score()
    }

    /// The visible notice.
    pub fn notice(&self) -> Option<&str> {
        self.notice.text()
    }

    /// Where the cursor is, while it shows.
    pub fn cursor(&self) -> Option<Vec2> {
        self.pointer.cursor()
    }

    /// The middle of the frontmost enabled button with this name.
    pub fn find(&self, name: &str) -> Option<Vec2> {
        let widget = self.panel.widgets.iter().rfind(|it| it.name == name && it.action.is_some());
        widget.map(|widget| widget.area.middle())
    }

    /// The first command that the engine refused. Play goes on, but it is a bug in this app.
    pub fn fault(&self) -> Option<Error> {
        self.fault
    }
}

impl App for Puzzles {
    fn name(&self) -> &str {
        "puzzles"
    }

    fn revision(&self) -> u32 {
        1
    }

    fn step(&mut self, input: &Input) {
        self.frame = self.frame.wrapping_add(1);
        self.requests.clear();
        self.sounds.clear();
        self.notice.step();
        self.playing.iter_mut().for_each(|playing| playing.attempt.workspace.effects.step());
        self.handle_messages(&input.messages);
        let way = self.handle_input(input);
        let outcome = self.advance(Steering { way, tilt: input.tilt.x });
        self.report(outcome);
        self.lay_out();
    }

    fn draw(&self, frame: &mut Frame) {
        self.paint(frame);
        frame.sounds.extend_from_slice(&self.sounds);
        if let Some(attempt) = self.attempt() {
            frame.sounds.extend_from_slice(&attempt.workspace.effects.sounds);
        }
        frame.requests.extend_from_slice(&self.requests);
        frame.wants_escape = self.playing.is_some();
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.grid).add(&self.playing.as_deref()).add(&self.progress_file);
        hasher.add(&self.pointer).add(&self.panel);
    }

    fn bodies(&self) -> Vec<BodyReport> {
        let physics = self.attempt().map(|attempt| attempt.workspace.simulation().physics());
        physics.map(BodyReport::all).unwrap_or_default()
    }

    /// The puzzle is given as it starts, without the player's plan.
    fn scene_setting(&self) -> Option<(&'static str, String)> {
        let level = &self.playing.as_ref()?.level;
        Some(match level.number {
            Some(_) => (PUZZLE, level.key.clone()),
            None => (SCENE, Scene { view: level.saved_view, ..level.scene.clone() }.to_string()),
        })
    }
}
