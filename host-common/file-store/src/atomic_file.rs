//! Writes a file on a computer so that no reader ever sees half of it.
//!
//! The contents go to a hidden draft, which its writer keeps locked. The system releases the locks
//! of a process that is killed, so a draft that can be locked has been abandoned.

use crate::file_system::if_found;
use crate::replace::{TEMP_SUFFIX, with_suffix};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

/// A draft's name is this, a process id, a hyphen, a number and [`TEMP_SUFFIX`].
const DRAFT_PREFIX: &str = ".wobble-";
/// A [`DraftFolder`] has the name of the draft that holds its lock, and then this.
const FOLDER_SUFFIX: &str = ".d";

/// A file that takes its name when it is committed. Dropping it leaves the old file as it was.
///
/// It renames over the old file in one step, which a 3DS cannot do.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    draft: PathBuf,
    path: PathBuf,
    is_committed: bool,
}

impl AtomicFile {
    /// Starts a draft in the folder of `path`, which must exist, and removes any drafts that killed
    /// processes have left there.
    ///
    /// # Errors
    ///
    /// If the draft cannot be created.
    pub fn create(path: &Path) -> io::Result<Self> {
        remove_abandoned_drafts(&path.with_file_name("."));
        let (file, draft) = create_draft(path)?;
        Ok(Self { file, draft, path: path.into(), is_committed: false })
    }

    /// The draft.
    pub fn as_file(&self) -> &File {
        &self.file
    }

    /// Flushes the contents to the disk, and gives the file its name.
    ///
    /// # Errors
    ///
    /// If the disk refuses either.
    pub fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.draft, &self.path)?;
        self.is_committed = true;
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if !self.is_committed {
            // The failure that led here matters more than a failure to clean up.
            fs::remove_file(&self.draft).ok();
        }
    }
}

/// A hidden folder for files that are not finished. Dropping it removes it with all that it holds.
#[derive(Debug)]
pub struct DraftFolder {
    path: PathBuf,
    /// An empty draft that is never committed. Not every system can lock a folder.
    _lock: AtomicFile,
}

impl DraftFolder {
    /// Creates one in `parent`, and removes any drafts that killed processes have left there.
    ///
    /// # Errors
    ///
    /// If the folder cannot be created.
    pub fn create(parent: &Path) -> io::Result<Self> {
        let lock = AtomicFile::create(&parent.join(DRAFT_PREFIX))?;
        let path = with_suffix(&lock.draft, FOLDER_SUFFIX);
        fs::create_dir(&path).map(|()| Self { path, _lock: lock })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for DraftFolder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.path).ok();
    }
}

/// Creates and locks a draft beside `path`, under a name that no other writer has.
fn create_draft(path: &Path) -> io::Result<(File, PathBuf)> {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);
    let process = std::process::id();
    loop {
        let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
        let draft = path.with_file_name(format!("{DRAFT_PREFIX}{process}-{number}{TEMP_SUFFIX}"));
        let file = match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            file => file?,
        };
        // On a file system without locks, nobody else can lock the draft to remove it either.
        file.lock().ok();
        // Another process may have removed it in the moment before it was locked.
        if draft.try_exists()? {
            return Ok((file, draft));
        }
    }
}

/// Removes the drafts that killed processes have left in `folder`, as far as it can.
pub fn remove_abandoned_drafts(folder: &Path) {
    // An export may write thousands of files to one folder, so each folder is listed only once.
    static CLEANED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEANED.lock().is_ok_and(|mut cleaned| cleaned.insert(folder.into())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().map_while(Result::ok) {
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
            && if_found(fs::remove_dir_all(with_suffix(&entry.path(), FOLDER_SUFFIX))).is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn is_draft(name: &str) -> bool {
    let middle = name.strip_prefix(DRAFT_PREFIX).and_then(|rest| rest.strip_suffix(TEMP_SUFFIX));
    let numbers = middle.and_then(|middle| middle.split_once('-'));
    numbers
        .is_some_and(|(process, number)| process.parse::<u32>().and(number.parse::<u32>()).is_ok())
}
