//! What an app asks of its host, and what the host tells it.
//!
//! An app touches no file. Its [`Request`]s leave in a frame, and each is answered by a [`Message`]
//! in a later input, in order. A tape holds the messages, so a replay serves no requests.

use crate::hash::{StateHash, StateHasher};
use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// The largest file that is loaded or saved.
pub const MAX_FILE_BYTES: usize = 512 << 10;

/// A file or folder among those that a host keeps for apps, such as `sandbox/scenes/Car.txt`.
///
/// It is relative, cannot escape the host's folder, and is valid on every host's file system.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "tape", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "tape", serde(try_from = "String"))]
pub struct Path(String);

impl Path {
    const MAX_BYTES: usize = 200;

    /// Parses names that are separated by slashes.
    ///
    /// # Errors
    ///
    /// If a name is empty, starts with a dot, ends with a dot or a space, or has a character that
    /// an SD card refuses.
    pub fn new(text: impl Into<String>) -> Result<Self, BadPath> {
        let text = text.into();
        let is_refused =
            |character: char| character.is_control() || r#"\:*?"<>|"#.contains(character);
        let is_bad =
            |name: &str| name.is_empty() || name.starts_with('.') || name.ends_with(['.', ' ']);
        if text.len() > Self::MAX_BYTES || text.contains(is_refused) || text.split('/').any(is_bad)
        {
            return Err(BadPath(text));
        }
        Ok(Self(text))
    }

    /// The names, with slashes between them.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Path {
    type Error = BadPath;

    fn try_from(text: String) -> Result<Self, BadPath> {
        Self::new(text)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Text that is not a valid [`Path`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadPath(String);

impl fmt::Display for BadPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?} cannot be the name of a file", self.0)
    }
}

impl core::error::Error for BadPath {}

/// Something that an app wants done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Read a file. The answer is `Loaded` or `Missing`.
    Load(Path),
    /// Write this text as a file. The answer is `Done`.
    Save(Path, String),
    /// Remove a file. The answer is `Done`.
    Remove(Path),
    /// List the files in a folder. The answer is `Listed`.
    List(Path),
    /// Go back to the menu of apps. The answer is `Menu`.
    Menu,
}

/// Something that a host tells an app.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "tape", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "tape", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Message {
    /// A file, and its text.
    Loaded(Path, String),
    /// There is no such file.
    Missing(Path),
    /// The file was saved or removed.
    Done(Path),
    /// A folder, and the names of its files in order. One that does not exist has none. A host
    /// also sends it unasked, when a folder that was listed before may have changed.
    Listed(Path, Vec<String>),
    /// A request about this path failed, for this cause, and changed nothing.
    Failed(Path, String),
    /// A key that the host has no use for was typed; or any key, while the frame wants text.
    /// The keys that have no letter are in [`key`].
    Typed(char),
    /// This frame may be the last, so the app should request any saves now.
    Closing,
    /// The player wants the menu of apps. The launcher acts on it, and closes the app.
    Menu,
}

/// The ASCII control characters that stand for keys in [`Message::Typed`].
pub mod key {
    /// Backspace.
    pub const BACKSPACE: char = '\u{8}';
    /// Enter.
    pub const ENTER: char = '\n';
    /// The system's shortcut for redo: Ctrl+Y, Ctrl+Shift+Z or Cmd+Shift+Z.
    pub const REDO: char = '\u{19}';
    /// The system's shortcut for undo: Ctrl+Z or Cmd+Z.
    pub const UNDO: char = '\u{1a}';
    /// Escape. It is typed only while the frame wants text or wants Escape.
    pub const ESCAPE: char = '\u{1b}';
}

/// Where a host keeps apps' files. An error is a cause, in words for the player.
pub trait Store {
    /// A file's text, if there is such a file.
    fn load(&mut self, file: &Path) -> Result<Option<String>, String>;

    /// Writes a file. If that fails or is cut off, what it held before can still be loaded.
    fn save(&mut self, file: &Path, text: &str) -> Result<(), String>;

    /// Removes a file, if it exists.
    fn remove(&mut self, file: &Path) -> Result<(), String>;

    /// The names of the files in a folder, in any order.
    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String>;

    /// Does what an app asks, and gives the message for its next input.
    fn serve(&mut self, request: &Request) -> Message {
        let fits = |text: &str| match text.len() {
            0..=MAX_FILE_BYTES => Ok(()),
            _ => Err(format!("it is over {} KiB", MAX_FILE_BYTES >> 10)),
        };
        let (path, answer) = match request {
            Request::Menu => return Message::Menu,
            Request::Load(file) => {
                let answer = |text: Option<String>| match text {
                    Some(text) => fits(&text).map(|()| Message::Loaded(file.clone(), text)),
                    None => Ok(Message::Missing(file.clone())),
                };
                (file, self.load(file).and_then(answer))
            }
            Request::Save(file, text) => {
                let saved = fits(text).and_then(|()| self.save(file, text));
                (file, saved.map(|()| Message::Done(file.clone())))
            }
            Request::Remove(file) => {
                (file, self.remove(file).map(|()| Message::Done(file.clone())))
            }
            Request::List(folder) => {
                let answer = |mut names: Vec<String>| {
                    names.sort_unstable();
                    names.dedup();
                    Message::Listed(folder.clone(), names)
                };
                (folder, self.list(folder).map(answer))
            }
        };
        answer.unwrap_or_else(|cause| Message::Failed(path.clone(), cause))
    }
}

/// An in-memory store, for tests and for runs that must not touch the user's files.
impl Store for alloc::collections::BTreeMap<Path, String> {
    fn load(&mut self, file: &Path) -> Result<Option<String>, String> {
        Ok(self.get(file).cloned())
    }

    fn save(&mut self, file: &Path, text: &str) -> Result<(), String> {
        self.insert(file.clone(), text.into());
        Ok(())
    }

    fn remove(&mut self, file: &Path) -> Result<(), String> {
        Self::remove(self, file);
        Ok(())
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String> {
        let files = self.keys().filter_map(|file| file.0.rsplit_once('/'));
        Ok(files.filter(|(parent, _)| *parent == folder.0).map(|(_, name)| name.into()).collect())
    }
}

impl StateHash for Request {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Load(file) => hasher.word(0).add(&file.0),
            Self::Save(file, text) => hasher.word(1).add(&file.0).add(text),
            Self::Remove(file) => hasher.word(2).add(&file.0),
            Self::List(folder) => hasher.word(3).add(&folder.0),
            Self::Menu => hasher.word(4),
        };
    }
}
