//! The operations that a disk and an SD card have in common.

use std::fmt::{Debug, Display};
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

/// Bytes written at a time. Each write to an SD card has a high fixed cost.
const BUFFER_BYTES: usize = 64 << 10;

/// A file system, which tests replace with one that fails as a 3DS's card does.
///
/// No file stays open between calls, because a 3DS cannot rename or remove an open file.
pub trait FileSystem: Debug + Send + Sync {
    /// Whether a file or folder has this path.
    fn exists(&self, path: &Path) -> io::Result<bool>;

    /// A file's contents. One of more than `limit` bytes gives [`ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// Creates or empties a file, writes `text`, and flushes it to the medium.
    fn write(&self, path: &Path, text: &dyn Display) -> io::Result<()>;

    /// Adds `text` to the end of a file, which it may create, and flushes it to the medium.
    fn append(&self, path: &Path, text: &str) -> io::Result<()>;

    /// Renames a file. On a 3DS it fails if `to` exists.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Removes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Creates a folder and its parents, unless they exist.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// The names in a folder that are valid UTF-8, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
}

/// The file system of [`std::fs`].
#[derive(Clone, Copy, Debug)]
pub struct NativeFileSystem;

impl FileSystem for NativeFileSystem {
    fn exists(&self, path: &Path) -> io::Result<bool> {
        path.try_exists()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        if size <= limit {
            let mut bytes = Vec::with_capacity(size);
            // A device or a growing file is longer than its size says.
            if file.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit {
                return Ok(bytes);
            }
        }
        Err(ErrorKind::FileTooLarge.into())
    }

    fn write(&self, path: &Path, text: &dyn Display) -> io::Result<()> {
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES, File::create(path)?);
        write!(writer, "{text}")?;
        writer.into_inner()?.sync_all()
    }

    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut file = File::options().create(true).append(true).open(path)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into_string().ok()));
        names.filter_map(Result::transpose).collect()
    }
}

/// Turns the error for a missing file into `None`.
pub fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
