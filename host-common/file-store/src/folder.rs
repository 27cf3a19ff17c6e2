//! The apps' files, kept in a folder.

use crate::atomic_file::{AtomicFile, Replace, if_found, remove_with_backup, with_suffix};
use crate::atomic_file::{BACKUP_SUFFIX, PENDING_SUFFIX, TEMP_SUFFIX};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use wobble_contracts::host::{MAX_FILE_BYTES, Path, Store};

/// A [`Store`] on a file system. The first save creates the folder.
///
/// Saving or removing a file keeps its previous text as `NAME.bak`. If an interrupted save left
/// `NAME.new` and no `NAME`, the former is loaded and listed as `NAME`.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    explain: fn(&io::Error) -> String,
}

impl Folder {
    /// The files under `root`. `explain` puts the system's errors in words for the player.
    pub fn new(root: PathBuf, explain: fn(&io::Error) -> String) -> Self {
        Self { root, explain }
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        self.root.join(path.as_str())
    }

    fn read(&self, file: &Path) -> io::Result<Option<String>> {
        let path = self.resolve(file);
        let open = |suffix| if_found(File::open(with_suffix(&path, suffix))).transpose();
        let Some(source) = ["", PENDING_SUFFIX].into_iter().find_map(open) else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        source?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("it is over {} KiB", MAX_FILE_BYTES >> 10)));
        }
        let not_text = |_| io::Error::other("it is not UTF-8 text; save it as UTF-8");
        String::from_utf8(bytes).map(Some).map_err(not_text)
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in if_found(fs::read_dir(self.resolve(folder)))?.into_iter().flatten() {
            let Ok(name) = entry?.file_name().into_string() else { continue };
            if !name.ends_with(TEMP_SUFFIX) && !name.ends_with(BACKUP_SUFFIX) {
                names.push(name.strip_suffix(PENDING_SUFFIX).unwrap_or(&name).to_owned());
            }
        }
        Ok(names)
    }
}

impl Store for Folder {
    fn load(&mut self, file: &Path) -> Result<Option<String>, String> {
        self.read(file).map_err(|error| (self.explain)(&error))
    }

    fn save(&mut self, file: &Path, text: &str) -> Result<(), String> {
        AtomicFile::write(&self.resolve(file), text, Replace::BackUp)
            .map_err(|error| (self.explain)(&error))
    }

    fn remove(&mut self, file: &Path) -> Result<(), String> {
        remove_with_backup(&self.resolve(file)).map_err(|error| (self.explain)(&error))
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String> {
        self.names(folder).map_err(|error| (self.explain)(&error))
    }
}
