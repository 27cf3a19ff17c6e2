//! Wobble's folder on the SD card.

use crate::tape_size::{MAX_BYTES, TapeSize};
use std::any::Any;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use wobble_file_store::{FileSystem, Folder, OldFile};
use wobble_file_store::{clean_up_write, if_found, interrupted_write, write_file};
use wobble_launcher::SharedStore;

pub const TAPE_SUFFIX: &str = ".tape.json";
pub const HASHES_SUFFIX: &str = ".hashes";

/// The system's results for a full card and for a name that is taken. libctru has no errno for
/// them, so it stores the result itself in `errno`.
const CARD_FULL: i32 = 0xC860_44D2_u32.cast_signed();
const NAME_TAKEN: i32 = 0xC820_44BE_u32.cast_signed();

/// The apps' files. An app that began as a replay has not read them, so they need protection.
pub type CardStore = SharedStore<Folder>;

/// Work for another thread.
pub type Job = Box<dyn FnOnce() + Send>;

/// Starts a job on another thread. Dropping the result waits for the job to end.
pub type Spawn = fn(Job) -> Box<dyn Any>;

/// Wobble's folder on the card. Every error is a sentence for the owner.
#[derive(Clone, Debug)]
pub struct Card {
    files: Arc<dyn FileSystem>,
    folder: PathBuf,
    spawn: Spawn,
}

impl Card {
    /// The `folder` of `files`. Writes that no frame should wait for go through `spawn`.
    pub fn new(files: Arc<dyn FileSystem>, folder: impl Into<PathBuf>, spawn: Spawn) -> Self {
        Self { files, folder: folder.into(), spawn }
    }

    pub(crate) fn folder(&self) -> Folder {
        Folder::on(self.files.clone(), self.folder.clone(), cause)
    }

    /// The files that apps keep, beside the tapes.
    pub(crate) fn store(&self) -> CardStore {
        wobble_launcher::shared_store(self.folder()).copy_name("Before replay")
    }

    /// The names of the files that end in `suffix`, without it and in order.
    pub(crate) fn stems(&self, suffix: &str) -> Result<Vec<String>, String> {
        let names = self.names()?;
        // macOS leaves a hidden `._` file beside each file that it copies to a card.
        let visible = names.iter().filter(|name| !name.starts_with('.'));
        let mut stems: Vec<_> = visible.filter_map(|name| stem(name, suffix)).collect();
        stems.sort_by_key(|stem| stem.to_lowercase());
        Ok(stems.into_iter().map(String::from).collect())
    }

    /// A stem for a recording of `app`, numbered after all others, so that it replaces none.
    pub(crate) fn new_stem(&self, app: &str) -> Result<String, String> {
        let number = |file: String| {
            let file = file.to_lowercase();
            file.strip_prefix(app)?.strip_prefix('-')?.split('.').next()?.parse::<u64>().ok()
        };
        let last = self.names()?.into_iter().filter_map(number).max().unwrap_or(0);
        Ok(format!("{app}-{:03}", u128::from(last) + 1))
    }

    pub(crate) fn exists(&self, file: &str) -> Result<bool, String> {
        self.files.exists(&self.folder.join(file)).map_err(failure("read", file))
    }

    /// The bytes of a tape or a journal, if the console has the memory to parse them.
    pub(crate) fn read_json(&self, file: &str) -> Result<Vec<u8>, String> {
        let read = self.files.read(&self.folder.join(file), MAX_BYTES);
        let json = read.map_err(failure("read", file))?;
        match TapeSize::of(&json).excess() {
            Some(excess) => Err(format!("Can't read {file}: {excess}")),
            None => Ok(json),
        }
    }

    /// Writes `file` atomically, in place of any file of that name.
    pub(crate) fn write(&self, file: &str, text: &dyn Display) -> Result<(), String> {
        write_file(&*self.files, &self.folder.join(file), text, OldFile::Delete)
            .map_err(failure("write", file))
    }

    /// Adds `text` to `file` on another thread.
    pub(crate) fn append_in_background(&self, file: String, text: String) -> BackgroundWrite {
        let Self { files, folder, spawn } = self.clone();
        let outcome = Arc::new(OnceLock::new());
        let shared = Arc::clone(&outcome);
        let thread = spawn(Box::new(move || {
            let append = |()| files.append(&folder.join(&file), &text);
            let written = files.create_folder(&folder).and_then(append);
            shared.get_or_init(|| written.map_err(failure("write", &file)));
        }));
        BackgroundWrite { outcome, _thread: thread }
    }

    pub(crate) fn remove(&self, file: &str) -> Result<(), String> {
        let removed = if_found(self.files.remove(&self.folder.join(file)));
        removed.map(drop).map_err(failure("remove", file))
    }

    /// Finishes or undoes the writes of tapes and hashes that a loss of power has interrupted.
    pub(crate) fn clean_up(&self) -> Result<(), String> {
        for file in self.names()?.iter().filter_map(|name| interrupted_write(name)) {
            if stem(file, TAPE_SUFFIX).or(stem(file, HASHES_SUFFIX)).is_some() {
                clean_up_write(&*self.files, &self.folder.join(file))
                    .map_err(failure("recover", file))?;
            }
        }
        Ok(())
    }

    fn names(&self) -> Result<Vec<String>, String> {
        let names = if_found(self.files.list(&self.folder));
        names.map(Option::unwrap_or_default).map_err(failure("read", "Wobble's folder"))
    }
}

/// A write on another thread. Dropping it waits for the write to end.
#[derive(Debug)]
pub struct BackgroundWrite {
    outcome: Arc<OnceLock<Result<(), String>>>,
    _thread: Box<dyn Any>,
}

impl BackgroundWrite {
    /// How the write ended, once it has.
    pub fn outcome(&self) -> Option<Result<(), String>> {
        self.outcome.get().cloned()
    }
}

/// A file's name without `suffix`, which may be in upper or lower case.
fn stem<'a>(file: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = file.split_at_checked(file.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(stem)
}

fn failure(verb: &str, file: &str) -> impl Fn(io::Error) -> String {
    move |error| format!("Can't {verb} {file}: {}", cause(&error))
}

fn cause(error: &io::Error) -> String {
    match (error.kind(), error.raw_os_error()) {
        (ErrorKind::StorageFull | ErrorKind::WriteZero, _) | (_, Some(CARD_FULL)) => {
            "the SD card is full".into()
        }
        (ErrorKind::AlreadyExists, _) | (_, Some(NAME_TAKEN)) => {
            "another file or folder is in its way".into()
        }
        (ErrorKind::NotFound, _) => "it is not on the SD card".into(),
        (ErrorKind::InvalidFilename | ErrorKind::InvalidInput, _) => {
            "the SD card does not allow that name".into()
        }
        (ErrorKind::FileTooLarge, _) => {
            format!("it is over {} MiB, the most a console reads", MAX_BYTES >> 20)
        }
        (_, None) => error.to_string(),
        (_, Some(code)) => format!("is the SD card in, and unlocked? (error {code:#x})"),
    }
}
