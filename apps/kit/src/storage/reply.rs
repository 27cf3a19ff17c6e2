//! Interprets the host's replies to file requests.

use alloc::{format, string::String};
use core::{fmt::Display, str::FromStr};
use wobble_contracts::host::{Message, Path};

/// The outcome of a file operation.
#[derive(Clone, Debug, PartialEq)]
pub enum FileEvent<T> {
    /// The document that was autosaved last time has been loaded.
    Loaded(T),
    /// The document of this name has been saved.
    Saved(String),
    /// The operation failed. The string is a sentence for the player.
    Failed(String),
}

/// Parses the reply to a load of `file`: a document, `Ok(None)` if the file is missing, or an
/// error for the player. Returns `None` if `message` is about something else.
pub(super) fn parse_reply<T>(message: &Message, file: &Path) -> Option<Result<Option<T>, String>>
where
    T: FromStr<Err: Display>,
{
    let content = match message {
        Message::Loaded(path, text) if path == file => {
            text.parse().map(Some).map_err(|error| format!("{error}"))
        }
        Message::Missing(path) if path == file => Ok(None),
        Message::Failed(path, cause) if path == file => Err(cause.clone()),
        _ => return None,
    };
    let explain = |cause| format!("Can't read {}: {cause}. It is left as it is.", file_name(file));
    Some(content.map_err(explain))
}

pub(super) fn save_failed<T>(file: &Path, cause: &str) -> FileEvent<T> {
    FileEvent::Failed(format!("Can't save {}: {cause}.", file_name(file)))
}

pub(super) fn file_name(file: &Path) -> &str {
    file.as_str().rsplit('/').next().unwrap_or_default()
}
