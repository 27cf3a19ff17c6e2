use super::limits::{MAX_CONTACTS, MAX_COORDINATE, MAX_FRAMES};
use alloc::string::String;
use core::{error::Error, fmt};

/// Why a file is not a tape. It reads `LINE:COLUMN: CAUSE`, to follow the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    /// In bytes, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", self.line, self.column, self.cause)
    }
}

impl Error for ParseError {}

/// A problem in a file that does not stop the tape from playing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The track of this name holds input that no app is given.
    SkippedTrack(&'static str),
    /// The recorder lost this many frames at the start.
    LostBeginning(u64),
    /// `frames` is not what `masks` adds up to.
    #[non_exhaustive]
    FrameCount {
        /// The value of `frames`.
        stated: i64,
        /// The number of frames that are played.
        played: u32,
    },
    /// This many entries of `touch` are for frames outside the tape.
    TouchesOutOfRange(usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SkippedTrack(name) => write!(out, "skipped `{name}`, a track that no app uses"),
            Self::LostBeginning(frames) => write!(
                out,
                "`startFrame` is {frames}: the beginning was lost, so this may not play as it did"
            ),
            Self::FrameCount { stated, played } => {
                write!(out, "`frames` is {stated}, but `masks` adds up to {played}, which counts")
            }
            Self::TouchesOutOfRange(entries) => {
                write!(out, "skipped {entries} of `touch`'s entries, for frames outside the tape")
            }
        }
    }
}

/// Why a frame cannot be added to a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordError {
    /// The tape has [`Tape::MAX_FRAMES`](super::Tape::MAX_FRAMES) already.
    Full,
    /// The frame has more than 8 live contacts, or more than 8 cancelled ones.
    TooManyTouches,
    /// A contact is past pixel 1,023.
    TouchOutOfRange,
}

impl fmt::Display for RecordError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => {
                write!(out, "over a tape's limit of {MAX_FRAMES} frames (24 hours)")
            }
            Self::TooManyTouches => write!(
                out,
                "over a frame's limit of {MAX_CONTACTS} live and {MAX_CONTACTS} cancelled contacts"
            ),
            Self::TouchOutOfRange => write!(out, "a contact is past pixel {MAX_COORDINATE}"),
        }
    }
}

impl Error for RecordError {}
