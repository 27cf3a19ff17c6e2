//! Starts the page's sessions. Each keeps its tape and its hashes, for the visitor to download.

use crate::page::{self, Storage};
use alloc::{format, string::String, string::ToString};
use wobble_contracts::{Settings, tape::Tape};
use wobble_kit::App;
use wobble_launcher::{Menu, SharedStore};
use wobble_sandbox::Scene;
use wobble_session::Session;

/// Any app, with its files in the browser's storage.
pub type PageSession = Session<Menu, SharedStore<Storage>>;

/// The app of a tape that names none, as in `wobble replay`.
const DEFAULT_APP: &str = "nexus";

/// Starts the app called `name`, and records it.
pub fn record(name: &str, settings: Settings) -> Result<PageSession, String> {
    let app = Menu::start(name, &settings).map_err(|error| error.to_string())?;
    Ok(Session::record(app, settings, wobble_launcher::shared_store(Storage)).with_hashes(0))
}

/// Starts a scene in the Sandbox, or in Puzzles if it has a goal, and records it.
pub fn record_scene(text: &str) -> Result<PageSession, String> {
    let scene = text.parse::<Scene>().map_err(|error| error.to_string())?;
    let app = if scene.puzzle.goals.is_empty() { "sandbox" } else { "puzzles" };
    record(app, Settings::new().with("scene", text))
}

/// Starts replaying the tape in `file`.
pub fn replay(file: &[u8]) -> Result<PageSession, String> {
    let (tape, warnings) = Tape::parse(file).map_err(|error| {
        format!("line {}, column {}: {}", error.line, error.column, error.cause)
    })?;
    let name = tape.app().unwrap_or(DEFAULT_APP);
    let app = Menu::start(name, tape.settings()).map_err(|error| error.to_string())?;
    warnings.iter().for_each(|warning| page::warn(warning.to_string().as_bytes()));
    if tape.app().is_none() {
        page::warn(format!("the tape names no app, so it plays in {DEFAULT_APP}").as_bytes());
    }
    let store = wobble_launcher::shared_store(Storage).copy_name("Before the tape");
    Ok(Session::replay(app, tape, store).with_hashes(0))
}

/// The file of the session's tape. A replay's is cut where it has got to, as its hashes are.
pub fn played_tape(session: &PageSession) -> Result<String, String> {
    let tape = session.tape();
    let frames = session.summary().frames;
    if frames >= tape.frames() {
        return Ok(tape.to_string());
    }
    let mut played = Tape::new(session.app().name(), tape.settings().clone());
    for input in tape.inputs().take(frames as usize) {
        played.push(&input).map_err(|error| error.to_string())?;
    }
    Ok(played.to_string())
}
