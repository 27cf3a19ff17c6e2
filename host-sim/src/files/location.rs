//! Where a path leads.

use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The name for standard output on the command line.
const STDOUT: &str = "-";

/// Where the apps keep their files without `--data`, if the user has a home folder.
pub fn default_data_folder() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.data_dir().join("wobble"))
}

/// Whether `path` is standard output, a pipe or a device, which must not be replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
    is_special || is_stdout(path) || is_descriptor(path)
}

/// Whether `path` is standard output, under any name.
pub fn is_stdout(path: &Path) -> bool {
    path == STDOUT || is_same_file(path, Path::new(STDOUT))
}

/// Whether `path` names a file that the shell has opened for this process.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|prefix| path.starts_with(prefix))
}

/// Whether what is written to `path` is thrown away.
pub fn is_null(path: &Path) -> bool {
    file_id(path).is_some_and(|id| Some(id) == file_id(Path::new("/dev/null")))
}

/// Whether both paths lead to one file or folder, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (file_id(one), file_id(other)) {
        (Some(id), Some(other_id)) => id == other_id && !is_null(one),
        (None, None) => comparable(one).is_some_and(|real| Some(real) == comparable(other)),
        _ => false,
    }
}

/// Whether `path` is `folder` or is inside it. Neither need exist yet.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    resolve(path).is_ok_and(|real| real.ancestors().any(|part| is_same_file(part, folder)))
}

/// `path` with every link and `..` followed, as far as it exists.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
            match fs::read_link(&path) {
                Ok(target) => resolve(&folder.join(target)),
                Err(_) => Ok(resolve(folder)?.join(name)),
            }
        }
        resolved => resolved,
    }
}

/// The resolved path, in lower case where file systems usually ignore case.
fn comparable(path: &Path) -> Option<PathBuf> {
    let real = resolve(path).ok()?;
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    Some(if ignores_case { real.to_string_lossy().to_lowercase().into() } else { real })
}

/// The device and inode of an existing file. It is not opened, as that would disturb a pipe.
#[cfg(unix)]
fn file_id(path: &Path) -> Option<(u64, u64)> {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};
    let metadata = if [STDOUT, "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == *name) {
        fs::File::from(io::stdout().as_fd().try_clone_to_owned().ok()?).metadata()
    } else {
        fs::metadata(path)
    };
    metadata.ok().map(|metadata| (metadata.dev(), metadata.ino()))
}

/// Other systems compare paths instead.
#[cfg(not(unix))]
fn file_id(_: &Path) -> Option<(u64, u64)> {
    None
}
