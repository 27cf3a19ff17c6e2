use crate::{FrameHashes, Header};
use alloc::{format, string::String, vec::Vec};
use core::{error::Error, fmt};
use wobble_kit::App;

/// Compares a run with the lines of a file of hashes, as both go by.
#[derive(Debug)]
pub struct Checker<L> {
    lines: Lines<L>,
    /// The file's revision and the app's, if they differ.
    revisions: Option<(u32, u32)>,
    frames: u32,
    new_art: Option<Remark>,
}

impl<L: Iterator<Item: AsRef<str>>> Checker<L> {
    /// Reads the header, for a run of `app`.
    ///
    /// # Errors
    ///
    /// If the file is not one of hashes, or is for another app.
    pub fn new(app: &(impl App + ?Sized), lines: L) -> Result<Self, CheckError> {
        let mut lines = Lines { lines, number: 0 };
        let header = lines.parse_next(Header::parse)?;
        let Header { app: recorded, revision } = header.ok_or_else(|| CheckError::Damaged {
            line: 1,
            cause: "not a file of hashes: it is empty".into(),
        })?;
        if recorded != app.name() {
            return Err(CheckError::OtherApp { recorded, running: app.name().into() });
        }
        let revisions = (revision != app.revision()).then_some((revision, app.revision()));
        Ok(Self { lines, revisions, frames: 0, new_art: None })
    }

    /// Compares the run's next frame.
    ///
    /// # Errors
    ///
    /// If its state differs, or the file has no sound line for it.
    pub fn compare(&mut self, actual: FrameHashes) -> Result<(), CheckError> {
        let frame = self.frames;
        let expected = self.read_frame()?.ok_or(CheckError::RunIsLonger { recorded: frame })?;
        if expected.state != actual.state {
            return Err(match self.revisions {
                Some((recorded, running)) => CheckError::Retuned { frame, recorded, running },
                None => {
                    CheckError::Differs { frame, expected: expected.state, actual: actual.state }
                }
            });
        }
        if expected.picture != actual.picture {
            self.new_art.get_or_insert(Remark::NewArt { frame });
        }
        Ok(())
    }

    /// Ends the run, and says what differed without failing the check.
    ///
    /// # Errors
    ///
    /// If the file goes on.
    pub fn finish(mut self) -> Result<Vec<Remark>, CheckError> {
        let played = self.frames;
        while self.read_frame()?.is_some() {}
        if self.frames > played {
            return Err(CheckError::RunIsShorter { played, recorded: self.frames });
        }
        let revision =
            self.revisions.map(|(recorded, running)| Remark::NewRevision { recorded, running });
        Ok(revision.into_iter().chain(self.new_art).collect())
    }

    fn read_frame(&mut self) -> Result<Option<FrameHashes>, CheckError> {
        let frame = self.frames;
        let hashes = self.lines.parse_next(|line| match FrameHashes::parse(line) {
            Some(hashes) if hashes.frame == frame => Ok(hashes),
            Some(hashes) => Err(format!("expected frame {frame}, found frame {}", hashes.frame)),
            None => Err(format!("expected frame {frame} and its two hashes of 16 hex digits")),
        })?;
        self.frames = frame.saturating_add(hashes.is_some().into());
        Ok(hashes)
    }
}

/// A file's lines, less what editors and people add: a byte-order mark, spaces, gaps and comments.
#[derive(Debug)]
struct Lines<L> {
    lines: L,
    number: usize,
}

impl<L: Iterator<Item: AsRef<str>>> Lines<L> {
    fn parse_next<T>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, CheckError> {
        for line in &mut self.lines {
            self.number += 1;
            let line = line.as_ref().trim_start_matches('\u{feff}').trim();
            if !line.is_empty() && !line.starts_with('#') {
                let damaged = |cause| CheckError::Damaged { line: self.number, cause };
                return parse(line).map(Some).map_err(damaged);
            }
        }
        Ok(None)
    }
}

/// Why a check failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError {
    /// The file cannot be read as hashes, so nothing is known about the run.
    Damaged {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The file is of another app.
    OtherApp {
        /// The file's app.
        recorded: String,
        /// The run's app.
        running: String,
    },
    /// The same revision of the app reached another state.
    Differs {
        /// The first frame that differs.
        frame: u32,
        /// The file's hash of the state.
        expected: u64,
        /// The run's hash of the state.
        actual: u64,
    },
    /// Another revision of the app reached another state, as it may.
    Retuned {
        /// The first frame that differs.
        frame: u32,
        /// The file's revision.
        recorded: u32,
        /// The app's revision.
        running: u32,
    },
    /// The run goes on after the file ends.
    RunIsLonger {
        /// Frames in the file.
        recorded: u32,
    },
    /// The file goes on after the run ends.
    RunIsShorter {
        /// Frames in the run.
        played: u32,
        /// Frames in the file.
        recorded: u32,
    },
}

impl fmt::Display for CheckError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged { line, cause } => write!(out, "line {line}: {cause}"),
            Self::OtherApp { recorded, running } => {
                write!(out, "the hashes are of the app {recorded:?}, and this is {running:?}")
            }
            Self::Differs { frame, expected, actual } => {
                write!(
                    out,
                    "frame {frame} differs: its state is {actual:016x}, not {expected:016x}"
                )
            }
            Self::Retuned { frame, recorded, running } => write!(
                out,
                "frame {frame} differs because the app was retuned: the hashes are of revision \
                 {recorded}, and this is revision {running}; write them again"
            ),
            Self::RunIsLonger { recorded } => write!(
                out,
                "frame {recorded} has no hashes: they end after {recorded} frames, and the run goes on"
            ),
            Self::RunIsShorter { played, recorded } => write!(
                out,
                "frame {played} was not played: the run has {played} frames, and the hashes {recorded}"
            ),
        }
    }
}

impl Error for CheckError {}

/// A difference that does not fail a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The same states are drawn or heard differently.
    NewArt {
        /// The first frame whose picture differs.
        frame: u32,
    },
    /// Another revision of the app reached the same states.
    NewRevision {
        /// The file's revision.
        recorded: u32,
        /// The app's revision.
        running: u32,
    },
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NewArt { frame } => {
                write!(out, "every state is the same, but the art differs, first on frame {frame}")
            }
            Self::NewRevision { recorded, running } => write!(
                out,
                "the hashes are of revision {recorded}, and still hold for revision {running}"
            ),
        }
    }
}
