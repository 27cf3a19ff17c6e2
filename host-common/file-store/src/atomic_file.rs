//! Writes a file so that no reader ever sees half of it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// The suffix of a file that is still being written. Nothing reads it.
pub const TEMP_SUFFIX: &str = ".part";
/// The suffix of a complete file that is about to replace the old one.
pub const PENDING_SUFFIX: &str = ".new";
/// The suffix of the previous version of a file.
pub const BACKUP_SUFFIX: &str = ".bak";

/// How an [`AtomicFile`] replaces a file that already has its name.
///
/// A 3DS cannot rename a file over another. So `Delete` and `BackUp` take four steps, and a loss of
/// power between any two leaves a complete file:
///
/// 1. The contents are written to `NAME.part`.
/// 2. That is renamed to `NAME.new`, which is therefore always complete.
/// 3. `NAME` is deleted, or renamed to `NAME.bak`.
/// 4. `NAME.new` is renamed to `NAME`. If this step is interrupted, the next write finishes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// Renames over the old file in one step, and touches no other file. It fails on a 3DS.
    Overwrite,
    /// Deletes the old file first.
    Delete,
    /// Keeps the old file as `NAME.bak`.
    BackUp,
}

/// A file that takes its name when it is committed. Dropping it leaves the old file as it was.
#[derive(Debug)]
pub struct AtomicFile {
    /// Declared before `temp`, so that it is closed first: a 3DS cannot delete an open file.
    file: File,
    temp: TempPath,
    path: PathBuf,
    replace: Replace,
}

/// [`fs::rename`], which tests replace with one that behaves like a 3DS's.
type Rename<'a> = &'a dyn Fn(&Path, &Path) -> io::Result<()>;

impl AtomicFile {
    /// Starts a temporary file in the folder of `path`, which must exist.
    ///
    /// # Errors
    ///
    /// If the temporary file cannot be created.
    pub fn create(path: &Path, replace: Replace) -> io::Result<Self> {
        let (file, temp) = if replace == Replace::Overwrite {
            create_unique(path)?
        } else {
            finish_interrupted_commit(path)?;
            let temp = with_suffix(path, TEMP_SUFFIX);
            (File::create(&temp)?, temp)
        };
        let temp = TempPath { path: temp, is_renamed: false };
        Ok(Self { file, temp, path: path.into(), replace })
    }

    /// Writes and commits a whole file, and creates its folder if that is missing.
    ///
    /// # Errors
    ///
    /// If any step fails.
    pub fn write(path: &Path, text: &str, replace: Replace) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = Self::create(path, replace)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    }

    /// The temporary file.
    pub fn as_file(&self) -> &File {
        &self.file
    }

    /// Flushes the contents to the disk, and gives the file its name.
    ///
    /// # Errors
    ///
    /// If the disk refuses either.
    pub fn commit(self) -> io::Result<()> {
        self.commit_with(&|from, to| fs::rename(from, to))
    }

    fn commit_with(self, rename: Rename) -> io::Result<()> {
        let Self { file, temp, path, replace } = self;
        let synced = file.sync_all();
        // A 3DS cannot rename or delete an open file.
        drop(file);
        synced?;
        if replace == Replace::Overwrite || !path.exists() {
            return temp.rename(&path, rename);
        }
        let pending = with_suffix(&path, PENDING_SUFFIX);
        temp.rename(&pending, rename)?;
        if replace == Replace::BackUp {
            back_up(&path, rename)?;
        } else {
            fs::remove_file(&path)?;
        }
        rename(&pending, &path)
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

/// Deletes a temporary file when dropped, unless it was renamed.
#[derive(Debug)]
struct TempPath {
    path: PathBuf,
    is_renamed: bool,
}

impl TempPath {
    fn rename(mut self, to: &Path, rename: Rename) -> io::Result<()> {
        rename(&self.path, to)?;
        self.is_renamed = true;
        Ok(())
    }
}

impl Drop for TempPath {
    fn drop(&mut self) {
        if !self.is_renamed {
            // The failure that led here matters more than a failure to clean up.
            fs::remove_file(&self.path).ok();
        }
    }
}

/// Creates a hidden file beside `path`, under a name that no other writer has.
fn create_unique(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut number = 0_u64;
    loop {
        let temp = path.with_file_name(format!(".wobble-{number}{TEMP_SUFFIX}"));
        match File::create_new(&temp) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            file => return Ok((file?, temp)),
        }
    }
}

/// Removes `path`, if it exists, and keeps its contents as `NAME.bak`.
pub fn remove_with_backup(path: &Path) -> io::Result<()> {
    finish_interrupted_commit(path)?;
    if path.exists() { back_up(path, &|from, to| fs::rename(from, to)) } else { Ok(()) }
}

/// Completes a commit that stopped after step 3, or undoes one that stopped after step 2.
fn finish_interrupted_commit(path: &Path) -> io::Result<()> {
    let pending = with_suffix(path, PENDING_SUFFIX);
    match (pending.exists(), path.exists()) {
        (true, true) => fs::remove_file(pending),
        (true, false) => fs::rename(pending, path),
        (false, _) => Ok(()),
    }
}

fn back_up(path: &Path, rename: Rename) -> io::Result<()> {
    let backup = with_suffix(path, BACKUP_SUFFIX);
    if_found(fs::remove_file(&backup))?;
    rename(path, &backup)
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Turns the error for a missing file into `None`.
pub fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;
    use tempfile::TempDir;

    fn rename_like_a_3ds(from: &Path, to: &Path) -> io::Result<()> {
        if to.exists() { Err(ErrorKind::AlreadyExists.into()) } else { fs::rename(from, to) }
    }

    fn uncommitted(folder: &TempDir, text: &str, replace: Replace) -> AtomicFile {
        let mut file = AtomicFile::create(&folder.path().join("a"), replace).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file
    }

    /// Every file in the folder as `NAME=TEXT`, sorted.
    fn contents(folder: &TempDir) -> Vec<String> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let path = entry.unwrap().path();
            let text = fs::read_to_string(&path).unwrap();
            format!("{}={text}", path.file_name().unwrap().display())
        };
        let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(describe).collect();
        files.sort();
        files
    }

    #[test]
    fn a_file_is_replaced_where_a_rename_fails_if_its_target_exists() {
        for (replace, expected) in
            [(Replace::Delete, &["a=three"][..]), (Replace::BackUp, &["a.bak=two", "a=three"])]
        {
            let folder = TempDir::new().unwrap();
            for text in ["one", "two", "three"] {
                uncommitted(&folder, text, replace).commit_with(&rename_like_a_3ds).unwrap();
            }
            assert_eq!(contents(&folder), expected);
        }
    }

    #[test]
    fn a_commit_that_stops_at_any_rename_leaves_a_complete_file_for_the_next_write() {
        for (replace, renames_allowed, expected) in [
            (Replace::Overwrite, 0, &["a=old"][..]),
            (Replace::Delete, 0, &["a=old"]),
            (Replace::Delete, 1, &["a=new"]),
            (Replace::BackUp, 0, &["a=old"]),
            (Replace::BackUp, 1, &["a=old"]),
            (Replace::BackUp, 2, &["a.bak=old", "a=new"]),
        ] {
            let folder = TempDir::new().unwrap();
            uncommitted(&folder, "old", replace).commit().unwrap();
            let renames = Cell::new(0);
            let failing_rename = |from: &Path, to: &Path| {
                if renames.replace(renames.get() + 1) == renames_allowed {
                    return Err(io::Error::other("the card was removed"));
                }
                rename_like_a_3ds(from, to)
            };
            uncommitted(&folder, "new", replace).commit_with(&failing_rename).unwrap_err();
            drop(uncommitted(&folder, "abandoned", replace));
            assert_eq!(contents(&folder), expected, "{replace:?} after {renames_allowed}");
        }
    }

    #[test]
    fn overwriting_writers_do_not_disturb_each_other_or_files_of_similar_names() {
        let folder = TempDir::new().unwrap();
        for name in ["a", "a.bak", "a.new", "a.part"] {
            fs::write(folder.path().join(name), "mine").unwrap();
        }
        let first = uncommitted(&folder, "first", Replace::Overwrite);
        let second = uncommitted(&folder, "second", Replace::Overwrite);
        second.commit().unwrap();
        first.commit().unwrap();
        assert_eq!(contents(&folder), ["a.bak=mine", "a.new=mine", "a.part=mine", "a=first"]);
    }
}
