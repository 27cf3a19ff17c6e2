//! Writing, so that no file is ever left half-written.

use super::location::{is_stdout, is_stream, resolve};
use crate::terminal;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use wobble_file_store::AtomicFile;

/// A file that the user asked for. It appears when it is finished; dropping it leaves the old one.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Sink>,
}

enum Sink {
    File(AtomicFile),
    /// Written directly, because a rename would replace the stream instead of reaching its reader.
    Stream(Box<dyn Write>),
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if is_stdout(path) {
            return Ok(Self::Stream(Box::new(terminal::take_stdout())));
        }
        if is_stream(path) {
            return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?)));
        }
        let real = resolve(path)?;
        // Opening the old file checks that we may change it, which a rename would not.
        let old = real.exists().then(|| File::options().write(true).open(&real)).transpose()?;
        let file = AtomicFile::create(&real)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        Ok(Self::File(file))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::File(file) => file,
            Self::Stream(stream) => stream,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Output {
    /// Starts the file, so a path that cannot be written is refused before any work is done.
    pub fn create(path: &Path) -> Result<Self> {
        let sink = Sink::open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), writer: BufWriter::new(sink) })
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
