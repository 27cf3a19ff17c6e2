use super::names::{EXTENSION, document_path, free_name};
use super::reply::{FileEvent, file_name, parse_reply, save_failed};
use crate::transliterate;
use alloc::{collections::BTreeSet, format, string::String, string::ToString, vec::Vec};
use core::{fmt::Display, ops::Range, str::FromStr};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::host::{Message, Path, Request};

/// A folder of documents that the player names. Only the visible ones are kept in memory.
#[derive(Clone, Debug)]
pub struct DocumentFolder<T> {
    folder: &'static str,
    entries: Vec<Entry<T>>,
    has_listing: bool,
    /// Whether an entry may be loaded or awaited.
    holds_content: bool,
    pending: Option<Operation>,
}

/// A document on a [`DocumentFolder`].
#[derive(Clone, Debug)]
pub struct Entry<T> {
    /// Its file's name, without the extension.
    pub name: String,
    /// The name to show. It is in ASCII, and differs from that of every other entry.
    pub label: String,
    /// Its loading state.
    pub content: Content<T>,
    file: Path,
}

/// The loading state of a document.
#[derive(Clone, Debug)]
pub enum Content<T> {
    /// The document has not been requested.
    Unread,
    /// The document has been requested from the host.
    Awaited,
    /// The parsed document.
    Read(T),
    /// The document cannot be read. The string explains why, for the player.
    Unreadable(String),
}

/// A file operation that is waiting for the host's reply.
#[derive(Clone, Debug)]
enum Operation {
    /// Loading the target first, so that a save never overwrites an unreadable or unlisted file.
    Checking {
        name: String,
        file: Path,
        text: String,
        is_expected_to_be_new: bool,
    },
    Saving {
        name: String,
        file: Path,
    },
    Removing(Path),
}

impl<T: FromStr<Err: Display> + Display> DocumentFolder<T> {
    /// The documents in `folder`. It seems empty until it is refreshed.
    pub const fn new(folder: &'static str) -> Self {
        Self {
            folder,
            entries: Vec::new(),
            has_listing: false,
            holds_content: false,
            pending: None,
        }
    }

    /// The documents, sorted by name.
    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    /// Finds a document by name, ignoring case as an SD card does.
    pub fn find(&self, name: &str) -> Option<&Entry<T>> {
        self.position(name).map(|index| &self.entries[index])
    }

    /// The index of the document that [`find`](Self::find) finds.
    pub fn position(&self, name: &str) -> Option<usize> {
        // Another disk may hold both "car" and "Car".
        let exact = self.entries.iter().position(|entry| entry.name == name);
        exact.or_else(|| self.entries.iter().position(|it| it.name.eq_ignore_ascii_case(name)))
    }

    /// The first of `stem 1`, `stem 2` and so on that no listed document has.
    pub fn free_name(&self, stem: &str) -> String {
        let files: Vec<_> = self.entries.iter().map(|entry| file_name(&entry.file)).collect();
        free_name(&files, |number| format!("{stem} {number}"))
    }

    /// Requests a new listing of the folder.
    pub fn refresh(&self, requests: &mut Vec<Request>) {
        requests.extend(Path::new(self.folder).map(Request::List));
    }

    /// Unloads the documents outside `range`, and requests at most one inside it. Call it every
    /// frame.
    pub fn load_visible(&mut self, range: Range<usize>, requests: &mut Vec<Request>) {
        if range.is_empty() && !self.holds_content {
            return;
        }
        self.holds_content = !range.is_empty();
        let mut may_ask = self.pending.is_none();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            match entry.content {
                Content::Unread if range.contains(&index) && core::mem::take(&mut may_ask) => {
                    entry.content = Content::Awaited;
                    requests.push(Request::Load(entry.file.clone()));
                }
                Content::Read(_) if !range.contains(&index) => entry.content = Content::Unread,
                Content::Awaited => self.holds_content = true,
                _ => {}
            }
        }
    }

    /// Starts to save `document` as `name`.
    ///
    /// If a file of that name has appeared since the folder was listed, the save fails and the
    /// folder is listed again, because the player has not been asked about replacing it.
    ///
    /// # Errors
    ///
    /// Returns a sentence for the player if `name` is not a valid file name.
    pub fn save(
        &mut self,
        name: &str,
        document: &T,
        requests: &mut Vec<Request>,
    ) -> Result<(), String> {
        let fresh = || document_path(self.folder, name).ok();
        let file = self.find(name).map(|entry| entry.file.clone()).or_else(fresh);
        let file = file.filter(|_| !name.contains('/'));
        let file = file.ok_or_else(|| format!("A file can't be called \"{name}\"."))?;
        requests.push(Request::Load(file.clone()));
        self.pending = Some(Operation::Checking {
            name: name.into(),
            file,
            text: document.to_string(),
            is_expected_to_be_new: self.has_listing && self.find(name).is_none(),
        });
        Ok(())
    }

    /// Starts to remove the document at `index`.
    pub fn remove(&mut self, index: usize, requests: &mut Vec<Request>) {
        if let Some(Entry { file, .. }) = self.entries.get(index) {
            requests.push(Request::Remove(file.clone()));
            self.pending = Some(Operation::Removing(file.clone()));
        }
    }

    /// Handles a host message. Returns an event if there is something to tell the player.
    pub fn handle_message(
        &mut self,
        message: &Message,
        requests: &mut Vec<Request>,
    ) -> Option<FileEvent<T>> {
        match message {
            Message::Listed(folder, names) if folder.as_str() == self.folder => {
                self.set_entries(names);
            }
            Message::Failed(folder, cause) if folder.as_str() == self.folder => {
                return Some(FileEvent::Failed(format!("Can't list {folder}: {cause}.")));
            }
            _ => {}
        }
        for entry in
            self.entries.iter_mut().filter(|entry| matches!(entry.content, Content::Awaited))
        {
            entry.content = match parse_reply(message, &entry.file) {
                Some(Ok(Some(document))) => Content::Read(document),
                Some(Ok(None)) => Content::Unreadable(format!("{} is gone.", entry.name)),
                Some(Err(reason)) => Content::Unreadable(reason),
                None => continue,
            };
        }
        self.advance_pending(message, requests)
    }

    fn advance_pending(
        &mut self,
        message: &Message,
        requests: &mut Vec<Request>,
    ) -> Option<FileEvent<T>> {
        let event = match (self.pending.as_mut()?, message) {
            (Operation::Checking { name, file, text, is_expected_to_be_new }, _) => {
                match parse_reply::<T>(message, file)? {
                    Ok(Some(_)) if *is_expected_to_be_new => Some(FileEvent::Failed(format!(
                        "Not saved: another \"{name}\" has appeared. Save again to replace it."
                    ))),
                    Ok(_) => {
                        requests.push(Request::Save(file.clone(), core::mem::take(text)));
                        self.pending =
                            Some(Operation::Saving { name: name.clone(), file: file.clone() });
                        return None;
                    }
                    Err(reason) => Some(FileEvent::Failed(reason + " Pick another name.")),
                }
            }
            (Operation::Saving { name, file }, Message::Done(path)) if path == file => {
                Some(FileEvent::Saved(name.clone()))
            }
            (Operation::Saving { file, .. }, Message::Failed(path, cause)) if path == file => {
                Some(save_failed(file, cause))
            }
            (Operation::Removing(file), Message::Done(path)) if path == file => None,
            (Operation::Removing(file), Message::Failed(path, cause)) if path == file => {
                Some(FileEvent::Failed(format!("Can't remove it: {cause}.")))
            }
            _ => return None,
        };
        self.pending = None;
        self.refresh(requests);
        event
    }

    fn set_entries(&mut self, file_names: &[String]) {
        self.entries = file_names.iter().filter_map(|name| self.entry(name)).collect();
        self.has_listing = true;
        // Names in ASCII come first, so that each keeps its own spelling as its label.
        self.entries.sort_by_key(|entry| !entry.name.is_ascii());
        let mut taken = BTreeSet::new();
        for entry in &mut self.entries {
            let spelling = transliterate(&entry.name);
            let numbered = (2..).map(|number| format!("{spelling} ({number})"));
            let mut labels = core::iter::once(spelling.clone()).chain(numbered);
            entry.label = labels.find(|label| taken.insert(label.clone())).unwrap_or_default();
        }
        self.entries.sort_by_cached_key(|entry| entry.label.to_ascii_lowercase());
    }

    /// The entry for a listed file. Hidden files, such as macOS's `._` files, are not valid paths
    /// and get none.
    fn entry(&self, file_name: &str) -> Option<Entry<T>> {
        let (name, extension) =
            file_name.split_at_checked(file_name.len().checked_sub(EXTENSION.len())?)?;
        let file = Path::new(format!("{}/{file_name}", self.folder)).ok()?;
        extension.eq_ignore_ascii_case(EXTENSION).then(|| Entry {
            name: name.into(),
            label: String::new(),
            content: Content::Unread,
            file,
        })
    }
}

impl<T> StateHash for DocumentFolder<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.entries.len() as u32).add(&self.pending.is_some());
    }
}
