//! Wobble's folder on the SD card.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use wobble_contracts::tape::{Tape, Warning};
use wobble_file_store::Folder;

const TAPE_SUFFIX: &str = ".tape.json";
const HASHES_SUFFIX: &str = ".hashes";
/// Marks a file that is still being written.
const DRAFT_SUFFIX: &str = ".part";
/// The largest tape that an Old 3DS has the memory to read, in MiB. Its own longest is under 3.
const MAX_TAPE_MIB: u64 = 4;

/// Its errors are sentences for the owner.
#[derive(Debug)]
pub struct Card {
    folder: PathBuf,
}

impl Card {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The files that apps keep, beside the tapes.
    pub fn store(&self) -> Folder {
        Folder::new(self.folder.clone(), cause)
    }

    /// The tapes' file names, in order. A folder that cannot be read has none.
    pub fn tapes(&self) -> Vec<String> {
        // macOS leaves a hidden twin beside each file that it copies to a card.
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

    /// Writes all of `text` under another name first, so that `file` is never half-written.
    pub fn write(&self, file: &str, text: &str) -> Result<(), String> {
        let draft = self.folder.join(format!("{file}{DRAFT_SUFFIX}"));
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let mut out = File::create(&draft)?;
            out.write_all(text.as_bytes())?;
            out.sync_all()?;
            // The console cannot rename a file that is open.
            drop(out);
            fs::rename(&draft, self.folder.join(file))
        };
        write().map_err(|error| {
            // If this fails too, the first failure is still the one to tell.
            fs::remove_file(&draft).ok();
            format!("Can't write {file}: {}", cause(&error))
        })
    }

    fn files(&self) -> impl Iterator<Item = String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().map_while(Result::ok);
        entries.filter_map(|entry| entry.file_name().into_string().ok())
    }
}

/// A tape's file name without its suffix, which a card keeps in any case.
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
