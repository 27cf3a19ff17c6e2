use crate::{CheckError, FrameHashes, Header, Remark};
use alloc::{format, string::String, vec::Vec};
use wobble_kit::App;

/// Compares a run with a file of hashes, a frame and a line at a time.
#[derive(Debug)]
pub struct Checker<L> {
    lines: Lines<L>,
    /// The file's revision and the app's, if they differ.
    revisions: Option<(u32, u32)>,
    /// The file's revision of the core and this one's, if they differ.
    cores: Option<(u32, u32)>,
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
        Self::with_header(&Header::of(app), lines)
    }

    /// As [`new`](Self::new), for a run whose own hashes would have the header `running`.
    ///
    /// # Errors
    ///
    /// If the file is not one of hashes, or is for another app.
    pub fn with_header(running: &Header, lines: L) -> Result<Self, CheckError> {
        let mut lines = Lines { lines, number: 0 };
        let header = lines.parse_next(Header::parse)?;
        let Header { app: recorded, revision, core } = header.ok_or_else(|| {
            CheckError::Damaged { line: 1, cause: "not a file of hashes: it is empty".into() }
        })?;
        if recorded != running.app {
            return Err(CheckError::OtherApp { recorded, running: running.app.clone() });
        }
        let revisions = (revision != running.revision).then_some((revision, running.revision));
        let cores = (core != running.core).then_some((core, running.core));
        Ok(Self { lines, revisions, cores, frames: 0, new_art: None })
    }

    /// Compares the run's next frame.
    ///
    /// # Errors
    ///
    /// If its state differs, or the file has no valid line for it.
    pub fn compare(&mut self, actual: FrameHashes) -> Result<(), CheckError> {
        let frame = self.frames;
        let expected = self.read_frame()?.ok_or(CheckError::RunIsLonger { recorded: frame })?;
        if expected.state != actual.state {
            return Err(match (self.cores, self.revisions) {
                (Some((recorded, running)), _) => {
                    CheckError::OtherCore { frame, recorded, running }
                }
                (None, Some((recorded, running))) => {
                    CheckError::Retuned { frame, recorded, running }
                }
                (None, None) => {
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
        let core = self.cores.map(|(recorded, running)| Remark::NewCore { recorded, running });
        Ok(core.into_iter().chain(revision).chain(self.new_art).collect())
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

/// A file's lines, without any byte-order mark, surrounding spaces, blank lines or comments.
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
