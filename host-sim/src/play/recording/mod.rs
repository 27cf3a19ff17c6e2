//! A tape on its way to a file, which a process that is killed leaves playable.

mod checkpoints;

use crate::files::{self, Output};
use anyhow::{Context, Error, Result};
use checkpoints::Checkpoints;
use std::io::Write;
use std::path::{Path, PathBuf};
use wobble_replay::Tape;

pub struct Recording {
    path: PathBuf,
    destination: Destination,
}

enum Destination {
    File(Checkpoints),
    /// A stream is opened once and written once, as its reader expects a single tape.
    Stream(Option<Output>),
}

impl Recording {
    /// Starts from `tape`, the run so far. A path that cannot be written is refused.
    pub fn start(path: &Path, tape: &Tape) -> Result<Self> {
        let output = Output::create(path)?;
        let destination = if files::is_stream(path) {
            Destination::Stream(Some(output))
        } else {
            Destination::File(Checkpoints::start(path, tape))
        };
        Ok(Self { path: path.into(), destination })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes note of the frames that `tape` has gained. It never waits for the disk.
    pub fn follow(&mut self, tape: &Tape) {
        if let Destination::File(checkpoints) = &mut self.destination {
            checkpoints.follow(tape);
        }
    }

    /// Why the tape so far could not be written, once for each spell of failures.
    pub fn take_error(&self) -> Option<Error> {
        match &self.destination {
            Destination::File(checkpoints) => checkpoints.take_error(),
            Destination::Stream(_) => None,
        }
    }

    /// Writes the complete tape. After a failure, the recording can go on.
    pub fn save(&mut self, tape: &Tape) -> Result<()> {
        match &mut self.destination {
            Destination::File(checkpoints) => checkpoints.finish(tape),
            Destination::Stream(output) => {
                let closed = || format!("cannot write {}: it is closed", self.path.display());
                write(output.take().with_context(closed)?, tape)
            }
        }
    }
}

/// Saves `tape` in the system's temporary folder, and gives its path.
pub fn save_elsewhere(tape: &Tape) -> Result<PathBuf> {
    let (_, path) =
        tempfile::Builder::new().prefix("wobble-").suffix(".tape.json").tempfile()?.keep()?;
    write(Output::create(&path)?, tape)?;
    Ok(path)
}

fn write(mut output: Output, tape: &Tape) -> Result<()> {
    write!(output, "{tape}")?;
    output.finish()
}
