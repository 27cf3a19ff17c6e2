//! Reading within limits, and writing so that no file is ever left half-written.

use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::{self, File};
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use wobble_file_store::{AtomicFile, Replace};
use wobble_replay::Tape;

/// The longest line of an op script or a file of hashes, in bytes.
const MAX_LINE: usize = 1 << 20;

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a tape, and passes on its warnings.
pub fn read_tape(path: &Path) -> Result<Tape> {
    let file = open(path)?;
    let name = path.display();
    let limit = Tape::MAX_BYTES as u64;
    ensure!(file.metadata()?.len() <= limit, "{name}: over a tape's limit of {} MiB", limit >> 20);
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    let (tape, warnings) = Tape::parse(&bytes).map_err(|error| anyhow!("{name}:{error}"))?;
    for warning in warnings {
        crate::terminal::print_stderr(format_args!("warning: {name}: {warning}"));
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
/// comes with the name that an error message uses for it.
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

/// A file that the user asked for. It appears when it is finished; dropping it leaves the old one.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Sink>,
}

enum Sink {
    File(AtomicFile),
    /// A pipe or a device, which is written directly because it must not be replaced.
    Stream(File),
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Renaming over a file that the shell has opened for us would lose what else is in it.
        #[cfg(unix)]
        if path == Path::new("/dev/stdout") {
            use std::os::fd::AsFd;
            return Ok(Self::Stream(io::stdout().as_fd().try_clone_to_owned()?.into()));
        }
        if is_special(path) {
            return File::create(path).map(Self::Stream);
        }
        let real = real_path(path)?;
        let file = AtomicFile::create(&real, Replace::Overwrite)?;
        if real.exists() {
            // Opening the old file checks that we may change it, which a rename would not.
            let old = File::options().write(true).open(&real)?;
            file.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        Ok(Self::File(file))
    }

    fn as_file(&self) -> &File {
        match self {
            Self::File(file) => file.as_file(),
            Self::Stream(file) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.as_file().flush()
    }
}

impl Output {
    /// Starts the file, so a path that cannot be written is refused before any work is done.
    pub fn create(path: &Path) -> Result<Self> {
        let sink = Sink::open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), writer: BufWriter::new(sink) })
    }

    /// Checks that `path` could be written, and changes nothing.
    pub fn check_writable(path: &Path) -> Result<()> {
        Self::create(path).map(drop)
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let (sink, _) = self.writer.into_parts();
        match sink {
            Sink::File(file) => file.commit().with_context(|| cannot_write(&self.path)),
            Sink::Stream(_) => Ok(()),
        }
    }

    fn with_path(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.with_path(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.with_path(&error))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
