//! The two kinds of line in a file of hashes.

use alloc::{format, string::String};
use core::fmt;
use wobble_kit::App;

/// The first word of the file.
const MAGIC: &str = "wobble-hashes";
/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;
/// The length of a hash, so that a line which was cut off is not read as a different hash.
const HEX_DIGITS: usize = 16;

/// The first line of a file of hashes: `wobble-hashes v1 core=1 revision=4 app=nexus`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The app's name.
    pub app: String,
    /// The app's revision.
    pub revision: u32,
    /// The core's [`REVISION`](wobble_core::REVISION).
    pub core: u32,
}

impl Header {
    /// The header for a run of `app`.
    pub fn of(app: &(impl App + ?Sized)) -> Self {
        Self::new(app.name(), app.revision())
    }

    /// The header for a run, on this core, of something that is not an [`App`].
    pub fn new(app: &str, revision: u32) -> Self {
        Self { app: app.into(), revision, core: wobble_core::REVISION }
    }

    pub(crate) fn parse(line: &str) -> Result<Self, String> {
        let malformed = || {
            format!(
                "not a file of hashes: expected `{MAGIC} v{VERSION} core=N revision=N app=NAME` and a line feed"
            )
        };
        let (start, app) = line.split_once("app=").unwrap_or((line, ""));
        let mut words = start.split_whitespace();
        words.next().filter(|word| *word == MAGIC).ok_or_else(malformed)?;
        let mut number = |prefix| words.next()?.strip_prefix(prefix)?.parse::<u32>().ok();
        match (number("v"), number("core="), number("revision=")) {
            (Some(VERSION), Some(core), Some(revision))
                if !app.is_empty() && !app.contains('\r') =>
            {
                Ok(Self { app: app.into(), revision, core })
            }
            (Some(version), ..) if version > VERSION => {
                Err(format!("version {version} needs a newer Wobble; this reads up to {VERSION}"))
            }
            _ => Err(malformed()),
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { app, revision, core } = self;
        write!(out, "{MAGIC} v{VERSION} core={core} revision={revision} app={app}")
    }
}

/// One frame's two hashes. As a line of a file it reads `FRAME STATE PICTURE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameHashes {
    /// Which frame, counted from 0.
    pub frame: u32,
    /// The hash of everything that later frames depend on.
    pub state: u64,
    /// The hash of the `Frame`: what is drawn and heard, not its pixels.
    pub picture: u64,
}

impl FrameHashes {
    /// The hashes of a frame that has no picture, such as a tick of a recording.
    pub fn of_state(frame: u32, state: u64) -> Self {
        Self { frame, state, picture: 0 }
    }

    pub(crate) fn parse(line: &str) -> Option<Self> {
        let hash =
            |word: &str| u64::from_str_radix(word, 16).ok().filter(|_| word.len() == HEX_DIGITS);
        let mut words = line.split_whitespace();
        let frame = words.next()?.parse().ok()?;
        let state = hash(words.next()?)?;
        let picture = hash(words.next()?)?;
        words.next().is_none().then_some(Self { frame, state, picture })
    }
}

impl fmt::Display for FrameHashes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {:0HEX_DIGITS$x} {:0HEX_DIGITS$x}", self.frame, self.state, self.picture)
    }
}
