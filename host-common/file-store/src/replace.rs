//! Replaces a file safely where a rename cannot overwrite, as on a 3DS.

use crate::file_system::{FileSystem, if_found};
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// The suffix of a file that is still being written. Nothing reads it.
pub const TEMP_SUFFIX: &str = ".part";
/// The suffix of a complete file that is about to replace the old one.
pub const PENDING_SUFFIX: &str = ".new";
/// The suffix of the previous version of a file.
pub const BACKUP_SUFFIX: &str = ".bak";

/// What becomes of the file that [`write_file`] replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OldFile {
    /// It is deleted.
    Delete,
    /// It is kept as `NAME.bak`.
    BackUp,
}

/// Writes a whole file, and creates its folder if that is missing.
///
/// A loss of power between any two of these steps leaves a complete file:
///
/// 1. The text is written to `NAME.part`.
/// 2. That is renamed to `NAME.new`, which is therefore always complete.
/// 3. `NAME` is deleted, or renamed to `NAME.bak`.
/// 4. `NAME.new` is renamed to `NAME`. If this step is interrupted, the next write finishes it.
///
/// # Errors
///
/// If any step fails.
pub fn write_file(
    files: &dyn FileSystem,
    path: &Path,
    text: &dyn Display,
    old_file: OldFile,
) -> io::Result<()> {
    path.parent().map_or(Ok(()), |folder| files.create_folder(folder))?;
    resolve_pending(files, path)?;
    let temp = with_suffix(path, TEMP_SUFFIX);
    let written = files.write(&temp, text).and_then(|()| commit(files, &temp, path, old_file));
    if written.is_err() {
        // The failure that led here matters more than a failure to clean up.
        clean_up_write(files, path).ok();
    }
    written
}

fn commit(files: &dyn FileSystem, temp: &Path, path: &Path, old_file: OldFile) -> io::Result<()> {
    if !files.exists(path)? {
        return files.rename(temp, path);
    }
    let pending = with_suffix(path, PENDING_SUFFIX);
    files.rename(temp, &pending)?;
    match old_file {
        OldFile::Delete => files.remove(path)?,
        OldFile::BackUp => back_up(files, path)?,
    }
    files.rename(&pending, path)
}

/// Removes `path`, if it exists, and keeps its contents as `NAME.bak`.
pub fn remove_with_backup(files: &dyn FileSystem, path: &Path) -> io::Result<()> {
    resolve_pending(files, path)?;
    if files.exists(path)? { back_up(files, path) } else { Ok(()) }
}

/// The name of the file that was being written, if `name` is left from an interrupted write.
pub fn interrupted_write(name: &str) -> Option<&str> {
    name.strip_suffix(TEMP_SUFFIX).or(name.strip_suffix(PENDING_SUFFIX))
}

/// Finishes or undoes an interrupted write of `path`, and removes what is left of it.
///
/// # Errors
///
/// If the file system refuses.
pub fn clean_up_write(files: &dyn FileSystem, path: &Path) -> io::Result<()> {
    if_found(files.remove(&with_suffix(path, TEMP_SUFFIX)))?;
    resolve_pending(files, path)
}

/// Completes a write that stopped after step 3, or undoes one that stopped after step 2.
fn resolve_pending(files: &dyn FileSystem, path: &Path) -> io::Result<()> {
    let pending = with_suffix(path, PENDING_SUFFIX);
    if !files.exists(&pending)? {
        Ok(())
    } else if files.exists(path)? {
        files.remove(&pending)
    } else {
        files.rename(&pending, path)
    }
}

fn back_up(files: &dyn FileSystem, path: &Path) -> io::Result<()> {
    let backup = with_suffix(path, BACKUP_SUFFIX);
    if_found(files.remove(&backup))?;
    files.rename(path, &backup)
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
