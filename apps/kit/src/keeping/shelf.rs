use super::{EXTENSION, News, cannot_save, reading};
use alloc::{format, string::String, string::ToString, vec::Vec};
use core::{fmt::Display, ops::Range, str::FromStr};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::host::{Message, Path, Request};

/// A folder of documents that the player names. Only those on show are in memory.
#[derive(Clone, Debug)]
pub struct Shelf<T> {
    folder: &'static str,
    entries: Vec<Entry<T>>,
    errand: Option<Errand>,
}

/// A document on a [`Shelf`].
#[derive(Clone, Debug)]
pub struct Entry<T> {
    /// Its file's name, without the extension.
    pub name: String,
    /// What is known of it.
    pub content: Content<T>,
    file: Path,
}

/// How far a document has been read.
#[derive(Clone, Debug)]
pub enum Content<T> {
    /// It is not on show.
    Unread,
    /// The host has been asked for it.
    Awaited,
    /// Here it is.
    Read(T),
    /// It cannot be read, as this sentence explains.
    Unreadable(String),
}

/// A change that is under way.
#[derive(Clone, Debug)]
enum Errand {
    /// Seeing that a save would replace nothing unreadable.
    Checking {
        name: String,
        file: Path,
        text: String,
    },
    Saving {
        name: String,
        file: Path,
    },
    Removing(Path),
}

impl<T: FromStr<Err: Display> + Display> Shelf<T> {
    /// The documents in `folder`. It seems empty until it is refreshed.
    pub const fn new(folder: &'static str) -> Self {
        Self { folder, entries: Vec::new(), errand: None }
    }

    /// In order of name.
    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    /// The document of this name. An SD card does not tell the cases apart, so nor does this.
    pub fn find(&self, name: &str) -> Option<&Entry<T>> {
        self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    /// Asks what the folder holds now.
    pub fn refresh(&self, requests: &mut Vec<Request>) {
        requests.extend(Path::new(self.folder).map(Request::List));
    }

    /// Forgets the documents outside `range`, and asks for one inside it. Call it every frame.
    pub fn show(&mut self, range: Range<usize>, requests: &mut Vec<Request>) {
        let mut may_ask = self.errand.is_none();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            match entry.content {
                Content::Unread if range.contains(&index) && core::mem::take(&mut may_ask) => {
                    entry.content = Content::Awaited;
                    requests.push(Request::Load(entry.file.clone()));
                }
                Content::Read(_) if !range.contains(&index) => entry.content = Content::Unread,
                _ => {}
            }
        }
    }

    /// Starts to save `document` as `name`.
    ///
    /// # Errors
    ///
    /// If no file can have that name.
    pub fn save(
        &mut self,
        name: &str,
        document: &T,
        requests: &mut Vec<Request>,
    ) -> Result<(), String> {
        let fresh = || Path::new(format!("{}/{name}{EXTENSION}", self.folder)).ok();
        let file = self.find(name).map(|entry| entry.file.clone()).or_else(fresh);
        let file = file.filter(|_| !name.contains('/'));
        let file = file.ok_or_else(|| format!("A file can't be called \"{name}\"."))?;
        requests.push(Request::Load(file.clone()));
        self.errand =
            Some(Errand::Checking { name: name.into(), file, text: document.to_string() });
        Ok(())
    }

    /// Starts to take away the document at `index`.
    pub fn remove(&mut self, index: usize, requests: &mut Vec<Request>) {
        if let Some(Entry { file, .. }) = self.entries.get(index) {
            requests.push(Request::Remove(file.clone()));
            self.errand = Some(Errand::Removing(file.clone()));
        }
    }

    /// Takes a message, and says what the player should know of it.
    pub fn hear(&mut self, message: &Message, requests: &mut Vec<Request>) -> Option<News<T>> {
        match message {
            Message::Listed(folder, names) if folder.as_str() == self.folder => {
                self.entries = names.iter().filter_map(|name| self.entry(name)).collect();
                self.entries.sort_by_cached_key(|entry| entry.name.to_ascii_lowercase());
            }
            Message::Failed(folder, cause) if folder.as_str() == self.folder => {
                return Some(News::Trouble(format!("Can't list {folder}: {cause}.")));
            }
            _ => {}
        }
        for entry in
            self.entries.iter_mut().filter(|entry| matches!(entry.content, Content::Awaited))
        {
            entry.content = match reading(message, &entry.file) {
                Some(Ok(Some(document))) => Content::Read(document),
                Some(Ok(None)) => Content::Unreadable(format!("{} is gone.", entry.name)),
                Some(Err(complaint)) => Content::Unreadable(complaint),
                None => continue,
            };
        }
        self.go_on(message, requests)
    }

    fn go_on(&mut self, message: &Message, requests: &mut Vec<Request>) -> Option<News<T>> {
        let news = match (self.errand.as_mut()?, message) {
            (Errand::Checking { name, file, text }, _) => match reading::<T>(message, file)? {
                Ok(_) => {
                    requests.push(Request::Save(file.clone(), core::mem::take(text)));
                    self.errand = Some(Errand::Saving { name: name.clone(), file: file.clone() });
                    return None;
                }
                Err(complaint) => Some(News::Trouble(complaint + " Pick another name.")),
            },
            (Errand::Saving { name, file }, Message::Done(path)) if path == file => {
                Some(News::Saved(name.clone()))
            }
            (Errand::Saving { file, .. }, Message::Failed(path, cause)) if path == file => {
                Some(cannot_save(file, cause))
            }
            (Errand::Removing(file), Message::Done(path)) if path == file => None,
            (Errand::Removing(file), Message::Failed(path, cause)) if path == file => {
                Some(News::Trouble(format!("Can't remove it: {cause}.")))
            }
            _ => return None,
        };
        self.errand = None;
        self.refresh(requests);
        news
    }

    /// A hidden file, such as the twin that macOS leaves on a card, has no path and so no entry.
    fn entry(&self, file_name: &str) -> Option<Entry<T>> {
        let (name, extension) =
            file_name.split_at_checked(file_name.len().checked_sub(EXTENSION.len())?)?;
        let file = Path::new(format!("{}/{file_name}", self.folder)).ok()?;
        extension.eq_ignore_ascii_case(EXTENSION).then(|| Entry {
            name: name.into(),
            content: Content::Unread,
            file,
        })
    }
}

impl<T> StateHash for Shelf<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.entries.len() as u32).add(&self.errand.is_some());
    }
}
