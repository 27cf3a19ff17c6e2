//! Wobble's folder on the SD card.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use wobble_contracts::tape::{Tape, Warning};
use wobble_file_store::{AtomicFile, Folder, Replace};
use wobble_launcher::SharedStore;

const TAPE_SUFFIX: &str = ".tape.json";
const HASHES_SUFFIX: &str = ".hashes";
/// The largest tape that an Old 3DS has the memory to read, in MiB. Its own recordings are under 3.
const MAX_TAPE_MIB: u64 = 4;

/// The apps' files. An app that began as a replay has not read them, so they need protection.
pub type CardStore = SharedStore<Folder>;

/// Wobble's folder on the card. Every error is a sentence for the owner.
#[derive(Debug)]
pub struct Card {
    folder: PathBuf,
}

impl Card {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The files that apps keep, beside the tapes.
    pub fn store(&self) -> CardStore {
        wobble_launcher::shared_store(Folder::new(self.folder.clone(), cause))
            .copy_name("Before replay")
    }

    /// The tapes' file names, in order. A folder that cannot be read has none.
    pub fn tapes(&self) -> Vec<String> {
        // macOS leaves a hidden `._` file beside each file that it copies to a card.
        let is_tape = |file: &String| stem(file).is_some() && !file.starts_with('.');
        let mut tapes: Vec<_> = self.files().filter(is_tape).collect();
        tapes.sort_by_key(|file| file.to_lowercase());
        tapes
    }

    /// A file name for a recording of `app`, numbered after all others, so that it replaces none.
    pub fn new_tape_name(&self, app: &str) -> String {
        let number = |file: String| {
            let file = file.to_lowercase();
            file.strip_prefix(app)?.strip_prefix('-')?.split('.').next()?.parse::<u32>().ok()
        };
        let last = self.files().filter_map(number).max().unwrap_or(0);
        format!("{app}-{:03}{TAPE_SUFFIX}", u64::from(last) + 1)
    }

    pub fn read_tape(&self, file: &str) -> Result<(Tape, Vec<Warning>), String> {
        let read = || {
            let mut source = File::open(self.folder.join(file))?;
            if source.metadata()?.len() > MAX_TAPE_MIB << 20 {
                let cause = format!("it is over {MAX_TAPE_MIB} MiB, the most a console reads");
                return Err(io::Error::other(cause));
            }
            let mut bytes = Vec::new();
            source.read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = read().map_err(|error| format!("Can't read {file}: {}", cause(&error)))?;
        Tape::parse(&bytes).map_err(|error| format!("{file}:{error}"))
    }

    /// Writes `file` atomically, in place of any file of that name.
    pub fn write(&self, file: &str, text: &str) -> Result<(), String> {
        AtomicFile::write(&self.folder.join(file), text, Replace::Delete)
            .map_err(|error| format!("Can't write {file}: {}", cause(&error)))
    }

    fn files(&self) -> impl Iterator<Item = String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().map_while(Result::ok);
        entries.filter_map(|entry| entry.file_name().into_string().ok())
    }
}

/// A tape's file name without its suffix, which may be in upper or lower case.
pub fn stem(file: &str) -> Option<&str> {
    let (stem, suffix) = file.split_at_checked(file.len().checked_sub(TAPE_SUFFIX.len())?)?;
    suffix.eq_ignore_ascii_case(TAPE_SUFFIX).then_some(stem)
}

/// The name of the file of hashes beside a tape.
pub fn hashes_name(tape: &str) -> String {
    format!("{}{HASHES_SUFFIX}", stem(tape).unwrap_or(tape))
}

fn cause(error: &io::Error) -> String {
    match (error.kind(), error.raw_os_error()) {
        (ErrorKind::StorageFull, _) => "the SD card is full".into(),
        (_, None) => error.to_string(),
        // libctru has no errno for these, and passes on the system's own code.
        (_, Some(code)) => format!("is the SD card in, and unlocked? (error {code:#x})"),
    }
}
