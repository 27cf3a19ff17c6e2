use super::names::EXTENSION;
use super::reply::{FileEvent, parse_reply, save_failed};
use alloc::{format, string::ToString, vec::Vec};
use core::{fmt::Display, str::FromStr};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::host::{Message, Path, Request};

/// How many file names are tried before autosaving is disabled.
const ATTEMPTS: u32 = 9;

/// A file that is read at the start and saved without being asked, such as the settings.
///
/// If `NAME.txt` cannot be read, `NAME-2.txt` takes its place, and so on.
#[derive(Clone, Debug)]
pub struct AutosaveFile {
    stem: &'static str,
    attempt: u32,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Loading(Path),
    Ready { file: Path, is_dirty: bool },
    Disabled,
}

impl AutosaveFile {
    /// Requests the file whose path, without its extension, is `stem`.
    pub fn open(stem: &'static str, requests: &mut Vec<Request>) -> Self {
        let mut autosave = Self { stem, attempt: 0, state: State::Disabled };
        autosave.try_next(requests);
        autosave
    }

    fn try_next(&mut self, requests: &mut Vec<Request>) {
        self.attempt += 1;
        let number = if self.attempt > 1 { format!("-{}", self.attempt) } else { "".into() };
        let file = Path::new(format!("{}{number}{EXTENSION}", self.stem)).ok();
        let file = file.filter(|_| self.attempt <= ATTEMPTS);
        requests.extend(file.clone().map(Request::Load));
        self.state = file.map_or(State::Disabled, State::Loading);
    }

    /// Handles a host message. Returns an event if the message was about this file.
    pub fn handle_message<T>(
        &mut self,
        message: &Message,
        requests: &mut Vec<Request>,
    ) -> Option<FileEvent<T>>
    where
        T: FromStr<Err: Display>,
    {
        match (&mut self.state, message) {
            (State::Loading(file), _) => match parse_reply(message, file)? {
                Ok(found) => {
                    self.state = State::Ready { file: file.clone(), is_dirty: false };
                    found.map(FileEvent::Loaded)
                }
                Err(reason) => {
                    // If the host can read no file at all, every fallback fails too. Report only
                    // the first failure.
                    let should_report = self.attempt == 1 || matches!(message, Message::Loaded(..));
                    self.try_next(requests);
                    should_report.then_some(FileEvent::Failed(reason))
                }
            },
            (State::Ready { file, is_dirty }, Message::Failed(path, cause)) if path == file => {
                *is_dirty = true;
                Some(save_failed(file, cause))
            }
            _ => None,
        }
    }

    /// Marks the document as changed since the last save.
    pub fn mark_dirty(&mut self) {
        if let State::Ready { is_dirty, .. } = &mut self.state {
            *is_dirty = true;
        }
    }

    /// Saves the document if it is marked dirty.
    pub fn save<T: Display>(&mut self, document: impl FnOnce() -> T, requests: &mut Vec<Request>) {
        if let State::Ready { file, is_dirty: is_dirty @ true } = &mut self.state {
            requests.push(Request::Save(file.clone(), document().to_string()));
            *is_dirty = false;
        }
    }
}

impl StateHash for AutosaveFile {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.attempt).word(match self.state {
            State::Loading(_) => 0,
            State::Disabled => 1,
            State::Ready { is_dirty, .. } => 2 + u32::from(is_dirty),
        });
    }
}
