use super::{EXTENSION, News, cannot_save, reading};
use alloc::{format, string::ToString, vec::Vec};
use core::{fmt::Display, str::FromStr};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::host::{Message, Path, Request};

/// How many names are tried before a host's files are given up on.
const ATTEMPTS: u32 = 9;

/// A file that is read at the start and saved without being asked, such as the settings.
///
/// If `NAME.txt` cannot be read, `NAME-2.txt` takes its place, and so on.
#[derive(Clone, Debug)]
pub struct Kept {
    stem: &'static str,
    attempt: u32,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Loading(Path),
    Ready { file: Path, is_stale: bool },
    Lost,
}

impl Kept {
    /// Asks for the file whose path, without its extension, is `stem`.
    pub fn open(stem: &'static str, requests: &mut Vec<Request>) -> Self {
        let mut kept = Self { stem, attempt: 0, state: State::Lost };
        kept.try_next(requests);
        kept
    }

    fn try_next(&mut self, requests: &mut Vec<Request>) {
        self.attempt += 1;
        let number = if self.attempt > 1 { format!("-{}", self.attempt) } else { "".into() };
        let file = Path::new(format!("{}{number}{EXTENSION}", self.stem)).ok();
        let file = file.filter(|_| self.attempt <= ATTEMPTS);
        requests.extend(file.clone().map(Request::Load));
        self.state = file.map_or(State::Lost, State::Loading);
    }

    /// Takes a message, and says what it meant if it was about this file.
    pub fn hear<T>(&mut self, message: &Message, requests: &mut Vec<Request>) -> Option<News<T>>
    where
        T: FromStr<Err: Display>,
    {
        match (&mut self.state, message) {
            (State::Loading(file), _) => match reading(message, file)? {
                Ok(found) => {
                    self.state = State::Ready { file: file.clone(), is_stale: false };
                    found.map(News::Found)
                }
                Err(complaint) => {
                    // Where the host can read nothing, the stand-ins fail too, and are no news.
                    let is_news = self.attempt == 1 || matches!(message, Message::Loaded(..));
                    self.try_next(requests);
                    is_news.then_some(News::Trouble(complaint))
                }
            },
            (State::Ready { file, is_stale }, Message::Failed(path, cause)) if path == file => {
                *is_stale = true;
                Some(cannot_save(file, cause))
            }
            _ => None,
        }
    }

    /// Notes that the document is no longer what the file holds.
    pub fn touch(&mut self) {
        if let State::Ready { is_stale, .. } = &mut self.state {
            *is_stale = true;
        }
    }

    /// Saves the document, if it has been touched since it was last saved.
    pub fn save<T: Display>(&mut self, document: impl FnOnce() -> T, requests: &mut Vec<Request>) {
        if let State::Ready { file, is_stale: is_stale @ true } = &mut self.state {
            requests.push(Request::Save(file.clone(), document().to_string()));
            *is_stale = false;
        }
    }
}

impl StateHash for Kept {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.attempt).word(match self.state {
            State::Loading(_) => 0,
            State::Lost => 1,
            State::Ready { is_stale, .. } => 2 + u32::from(is_stale),
        });
    }
}
