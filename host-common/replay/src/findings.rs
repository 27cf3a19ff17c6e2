//! The errors and remarks that a check reports.

use alloc::string::String;
use core::{error::Error, fmt};

/// The most characters of a file's word that a message repeats.
const MAX_QUOTED: usize = 80;

/// Why a check failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError {
    /// The file cannot be read as hashes, so nothing is known about the run.
    #[non_exhaustive]
    Damaged {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The file is of another app.
    #[non_exhaustive]
    OtherApp {
        /// The file's app.
        recorded: String,
        /// The run's app.
        running: String,
    },
    /// The same revisions of the app and the core reached a different state.
    #[non_exhaustive]
    Differs {
        /// The first frame that differs.
        frame: u32,
        /// The file's hash of the state.
        expected: u64,
        /// The run's hash of the state.
        actual: u64,
    },
    /// Another revision of the app reached a different state, which is expected.
    #[non_exhaustive]
    Retuned {
        /// The first frame that differs.
        frame: u32,
        /// The file's revision.
        recorded: u32,
        /// The app's revision.
        running: u32,
    },
    /// Another revision of the core reached a different state, which is expected.
    #[non_exhaustive]
    OtherCore {
        /// The first frame that differs.
        frame: u32,
        /// The file's revision of the core.
        recorded: u32,
        /// This core's revision.
        running: u32,
    },
    /// The run goes on after the file ends.
    #[non_exhaustive]
    RunIsLonger {
        /// Frames in the file.
        recorded: u32,
    },
    /// The file goes on after the run ends.
    #[non_exhaustive]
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
                let recorded: String = recorded.chars().take(MAX_QUOTED).collect();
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
            Self::OtherCore { frame, recorded, running } => write!(
                out,
                "frame {frame} differs because the core changed: the hashes are of its revision \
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
    #[non_exhaustive]
    NewArt {
        /// The first frame whose picture differs.
        frame: u32,
    },
    /// Another revision of the app reached the same states.
    #[non_exhaustive]
    NewRevision {
        /// The file's revision.
        recorded: u32,
        /// The app's revision.
        running: u32,
    },
    /// Another revision of the core reached the same states.
    #[non_exhaustive]
    NewCore {
        /// The file's revision of the core.
        recorded: u32,
        /// This core's revision.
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
            Self::NewCore { recorded, running } => write!(
                out,
                "the hashes are of the core's revision {recorded}, and still hold for {running}"
            ),
        }
    }
}
