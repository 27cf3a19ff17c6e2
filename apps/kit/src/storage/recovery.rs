//! Saves a copy of unsaved work when another document replaces it.

use super::names::{document_path, free_name};
use alloc::{collections::VecDeque, format, string::String, string::ToString, vec::Vec};
use core::{fmt::Display, str::FromStr};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::host::{Message, Path, Request};

/// A document that [`Recovery`] can protect.
pub trait Recoverable: FromStr + Display {
    /// A hash of the player's work. It must not change when the document is saved and loaded.
    fn fingerprint(&self) -> u64;

    /// Whether the document holds anything that the player made.
    fn has_user_work(&self) -> bool;

    /// The name under which the document was last saved, if it records one.
    fn saved_name(&self) -> Option<&str> {
        None
    }

    /// The text of a copy that is saved under the given name.
    fn text_as(&self, _name: &str) -> String {
        self.to_string()
    }
}

/// Saves replaced documents in a folder as "Unsaved 1", "Unsaved 2" and so on.
#[derive(Debug)]
pub struct Recovery<T> {
    folder: &'static str,
    queue: VecDeque<T>,
    state: State,
    /// The fingerprints of the documents that are known to have a saved copy.
    saved: Vec<u64>,
    /// The folder's files when it was last listed.
    listed: Vec<String>,
}

/// The reply that the first document in the queue is waiting for.
#[derive(Debug)]
enum State {
    Idle,
    /// The saved document of the same name, which may already hold the same work.
    Comparing(Path),
    /// The folder's listing, to choose a free name.
    Listing,
    Saving {
        file: Path,
        name: String,
    },
}

impl<T: Recoverable> Recovery<T> {
    /// Creates a recovery that saves its copies in `folder`.
    pub const fn new(folder: &'static str) -> Self {
        Self {
            folder,
            queue: VecDeque::new(),
            state: State::Idle,
            saved: Vec::new(),
            listed: Vec::new(),
        }
    }

    /// Whether a copy has yet to be saved. Do not overwrite the autosave while this is true.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Records that `document` can be opened again, so it needs no copy.
    pub fn mark_saved(&mut self, document: &T) {
        self.saved.push(document.fingerprint());
    }

    /// Queues a copy of a document that is about to be replaced, if it holds unsaved work.
    pub fn protect(&mut self, document: T) {
        if document.has_user_work() && !self.saved.contains(&document.fingerprint()) {
            self.queue.push_back(document);
        }
    }

    /// Starts to save the next document in the queue. Call it every frame.
    pub fn update(&mut self, requests: &mut Vec<Request>) {
        if let (State::Idle, Some(document)) = (&self.state, self.queue.front()) {
            match document.saved_name().and_then(|name| document_path(self.folder, name).ok()) {
                Some(file) => {
                    requests.push(Request::Load(file.clone()));
                    self.state = State::Comparing(file);
                }
                None => self.list(requests),
            }
        }
    }

    /// Handles a host message. When a save ends, returns the copy's name or the cause of failure.
    pub fn handle_message(
        &mut self,
        message: &Message,
        requests: &mut Vec<Request>,
    ) -> Option<Result<String, String>> {
        // Replacing or removing any file in the folder may have destroyed a saved copy.
        if let Message::Done(file) = message
            && file.as_str().rsplit_once('/').is_some_and(|(folder, _)| folder == self.folder)
            && !self.is_waiting_for(file)
        {
            self.saved.clear();
        }
        // So may another program, which only a listing shows.
        if let Message::Listed(folder, files) = message
            && folder.as_str() == self.folder
        {
            let mut files = files.clone();
            files.sort_unstable();
            if self.listed.iter().any(|file| files.binary_search(file).is_err()) {
                self.saved.clear();
            }
            self.listed = files;
        }
        let document = self.queue.front()?;
        let is_same = |saved: T| saved.fingerprint() == document.fingerprint();
        match (&self.state, message) {
            (State::Comparing(file), Message::Loaded(path, text))
                if path == file && text.parse().is_ok_and(is_same) =>
            {
                self.finish(true)
            }
            (
                State::Comparing(file),
                Message::Loaded(path, _) | Message::Missing(path) | Message::Failed(path, _),
            ) if path == file => self.list(requests),
            (State::Listing, Message::Listed(folder, files)) if folder.as_str() == self.folder => {
                let name = free_name(files, |number| format!("Unsaved {number}"));
                let file = document_path(self.folder, &name).ok()?;
                requests.push(Request::Save(file.clone(), document.text_as(&name)));
                self.state = State::Saving { file, name };
            }
            (State::Saving { file, name }, Message::Done(path)) if path == file => {
                let name = name.clone();
                // The new listing lets the app's `DocumentFolder` show the copy.
                requests.extend(Path::new(self.folder).map(Request::List));
                self.finish(true);
                return Some(Ok(name));
            }
            (_, Message::Failed(path, cause)) if self.is_waiting_for(path) => {
                self.finish(false);
                return Some(Err(cause.clone()));
            }
            _ => {}
        }
        None
    }

    fn is_waiting_for(&self, path: &Path) -> bool {
        match &self.state {
            State::Idle => false,
            State::Comparing(file) | State::Saving { file, .. } => path == file,
            State::Listing => path.as_str() == self.folder,
        }
    }

    fn list(&mut self, requests: &mut Vec<Request>) {
        requests.extend(Path::new(self.folder).map(Request::List));
        self.state = State::Listing;
    }

    fn finish(&mut self, is_saved: bool) {
        if let Some(document) = self.queue.pop_front()
            && is_saved
        {
            self.mark_saved(&document);
        }
        self.state = State::Idle;
    }
}

impl<T> StateHash for Recovery<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.queue.len() as u32).add(&self.saved);
    }
}
