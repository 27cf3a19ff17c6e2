//! Reading within limits, and writing so that no file is ever left half-written.

use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::{self, File};
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;
use wobble_replay::Tape;

/// The longest line of an op script or a file of hashes, in bytes.
const MAX_LINE: usize = 1 << 20;

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a tape, and passes on its warnings.
pub fn read_tape(path: &Path) -> Result<Tape> {
    let (file, name) = (open(path)?, path.display());
    let limit = Tape::MAX_BYTES as u64;
    ensure!(file.metadata()?.len() <= limit, "{name}: over a tape's limit of {} MiB", limit >> 20);
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    let (tape, warnings) = Tape::parse(&bytes).map_err(|error| anyhow!("{name}:{error}"))?;
    for warning in warnings {
        crate::terminal::tell(format_args!("warning: {name}: {warning}"));
    }
    Ok(tape)
}

/// The lines of `reader` as they arrive, with their endings. An error starts `NAME:LINE`.
pub fn lines(mut reader: impl BufRead, name: String) -> impl Iterator<Item = Result<String>> {
    let mut read_line = move || {
        let mut line = Vec::new();
        reader.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        ensure!(line.len() <= MAX_LINE, "over a line's limit of {} MiB", MAX_LINE >> 20);
        let line = String::from_utf8(line).ok().context("not UTF-8 text; save it as UTF-8")?;
        Ok(Some(line).filter(|line| !line.is_empty()))
    };
    (1_u64..).map_while(move |number| {
        read_line().with_context(|| format!("{name}:{number}")).transpose()
    })
}

/// Refuses a command that would write over a file that it reads, or write one twice. Each path
/// comes with what the user knows it as.
pub fn ensure_distinct(paths: &[(&str, Option<&Path>)]) -> Result<()> {
    let mut seen: Vec<(&str, PathBuf)> = Vec::new();
    for &(role, path) in paths {
        let Some(path) = path.filter(|path| !is_special(path)) else { continue };
        let Ok(real) = real_path(path) else { continue };
        if let Some((other, _)) = seen.iter().find(|(_, other)| *other == real) {
            bail!("{} is both {other} and {role}; give each its own file", path.display());
        }
        seen.push((role, real));
    }
    Ok(())
}

/// Whether `path` is a pipe, a device or a folder, which must not be replaced.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// `path` with every link followed, though its last part need not exist yet.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

/// A file that appears, whole, when it is finished. If it is dropped, what was there stays.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    /// Where it is being written and where it will go. A pipe or a device has neither.
    draft: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// Starts the file, so a path that cannot be written is refused before any work is done.
    pub fn create(path: &Path) -> Result<Self> {
        let start = || -> io::Result<_> {
            // Renaming over a file that the shell has opened for us would lose what else is in it.
            #[cfg(unix)]
            if path == Path::new("/dev/stdout") {
                use std::os::fd::AsFd;
                return Ok((io::stdout().as_fd().try_clone_to_owned()?.into(), None));
            }
            if is_special(path) {
                return Ok((File::create(path)?, None));
            }
            let real = real_path(path)?;
            let folder = real.parent().unwrap_or(&real);
            let draft = tempfile::Builder::new()
                .prefix(".wobble-")
                .make_in(folder, |path| File::create_new(path))?;
            let (file, draft) = draft.into_parts();
            if real.exists() {
                // Opening it shows that we may change it, which a rename would not ask.
                let older = File::options().write(true).open(&real)?;
                file.set_permissions(older.metadata()?.permissions())?;
            }
            Ok((file, Some((draft, real))))
        };
        let (file, draft) = start().with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), writer: BufWriter::new(file), draft })
    }

    /// Refuses now a path that could not be written later, and changes nothing.
    pub fn probe(path: &Path) -> Result<()> {
        Self::create(path).map(drop)
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Some((draft, real)) = self.draft else { return Ok(()) };
        let file = self.writer.into_inner()?;
        file.sync_all()
            .and_then(|()| Ok(draft.persist(real)?))
            .with_context(|| cannot_write(&self.path))
    }

    fn name_in(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.name_in(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.name_in(&error))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
