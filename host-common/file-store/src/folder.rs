//! The apps' files, kept in a folder.

use crate::file_system::{FileSystem, NativeFileSystem, if_found};
use crate::replace::{BACKUP_SUFFIX, PENDING_SUFFIX, TEMP_SUFFIX};
use crate::replace::{OldFile, remove_with_backup, with_suffix, write_file};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;
use wobble_contracts::host::{MAX_FILE_BYTES, Path, Store};

/// A [`Store`] on a file system. The first save creates the folder.
///
/// Saving or removing a file keeps its previous text as `NAME.bak`. If an interrupted save left
/// `NAME.new` and no `NAME`, the former is loaded and listed as `NAME`.
#[derive(Clone, Debug)]
pub struct Folder {
    files: Arc<dyn FileSystem>,
    root: PathBuf,
    explain: fn(&io::Error) -> String,
}

impl Folder {
    /// The files under `root`. `explain` puts the system's errors in words for the player.
    pub fn new(root: PathBuf, explain: fn(&io::Error) -> String) -> Self {
        Self::on(Arc::new(NativeFileSystem), root, explain)
    }

    /// Like [`new`](Self::new), on any file system.
    pub fn on(
        files: Arc<dyn FileSystem>,
        root: PathBuf,
        explain: fn(&io::Error) -> String,
    ) -> Self {
        Self { files, root, explain }
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        self.root.join(path.as_str())
    }

    fn read(&self, file: &Path) -> io::Result<Option<String>> {
        let path = self.resolve(file);
        let read = |suffix| if_found(self.files.read(&with_suffix(&path, suffix), MAX_FILE_BYTES));
        match ["", PENDING_SUFFIX].into_iter().find_map(|suffix| read(suffix).transpose()) {
            None => Ok(None),
            Some(Err(error)) if error.kind() == ErrorKind::FileTooLarge => {
                Err(io::Error::other(format!("it is over {} KiB", MAX_FILE_BYTES >> 10)))
            }
            Some(bytes) => String::from_utf8(bytes?)
                .map(Some)
                .map_err(|_| io::Error::other("it is not UTF-8 text; save it as UTF-8")),
        }
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<String>> {
        let folder = self.resolve(folder);
        let mut names = Vec::new();
        for name in if_found(self.files.list(&folder))?.unwrap_or_default() {
            match name.strip_suffix(PENDING_SUFFIX) {
                // Where names ignore case, the old file may be spelled differently.
                Some(old) if self.files.exists(&folder.join(old))? => {}
                Some(pending) => names.push(pending.into()),
                None if name.ends_with(TEMP_SUFFIX) || name.ends_with(BACKUP_SUFFIX) => {}
                None => names.push(name),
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
        write_file(&*self.files, &self.resolve(file), &text, OldFile::BackUp)
            .map_err(|error| (self.explain)(&error))
    }

    fn remove(&mut self, file: &Path) -> Result<(), String> {
        remove_with_backup(&*self.files, &self.resolve(file))
            .map_err(|error| (self.explain)(&error))
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String> {
        self.names(folder).map_err(|error| (self.explain)(&error))
    }
}
