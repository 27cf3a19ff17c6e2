//! Starts the page's sessions. Each keeps its tape and its hashes, for the visitor to download.

use crate::page::{self, Storage};
use alloc::{boxed::Box, format, string::String, string::ToString};
use wobble_contracts::{Settings, tape::Tape};
use wobble_kit::App;
use wobble_launcher::SharedStore;
use wobble_session::Session;

/// Any app, with its files in the browser's storage.
pub type PageSession = Session<Box<dyn App>, SharedStore<Storage>>;

/// Starts the app called `name`, and records it.
pub fn record(name: &str, settings: Settings) -> Result<PageSession, String> {
    let app = wobble_launcher::start(name, &settings).map_err(|error| error.to_string())?;
    Ok(Session::record(app, settings, wobble_launcher::shared_store(Storage)).with_hashes(0))
}

/// Starts replaying the tape in `file`.
pub fn replay(file: &[u8]) -> Result<PageSession, String> {
    let (tape, warnings) = Tape::parse(file).map_err(|error| {
        format!("line {}, column {}: {}", error.line, error.column, error.cause)
    })?;
    let name = tape.app().ok_or("it does not say which app it is for")?;
    let app = wobble_launcher::start(name, tape.settings()).map_err(|error| error.to_string())?;
    warnings.iter().for_each(|warning| page::warn(warning.to_string().as_bytes()));
    Ok(Session::replay(app, tape, wobble_launcher::shared_store(Storage)).with_hashes(0))
}
