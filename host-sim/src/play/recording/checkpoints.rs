//! Rewrites a recording's file as its tape grows, on a thread that has its own copy of the tape.

use crate::files::Output;
use anyhow::{Context, Error, Result, anyhow};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};
use wobble_contracts::input::Input;
use wobble_replay::Tape;

/// The shortest time between two checkpoints.
const MIN_INTERVAL: Duration = Duration::from_secs(1);
/// A long tape is written less often, so that the disk gets about this many bytes a second.
const WRITE_RATE: u64 = 1 << 20;

pub struct Checkpoints {
    requests: Sender<Request>,
    errors: Receiver<Error>,
    /// How many frames the thread has been given.
    frames: u32,
}

enum Request {
    Append(Input),
    /// Write the tape as complete, and send the result back.
    Finish(Sender<Result<()>>),
}

impl Checkpoints {
    pub fn start(path: &Path, tape: &Tape) -> Self {
        let (requests, inbox) = channel();
        let (outbox, errors) = channel();
        let file = TapeFile { path: path.into(), tape: tape.clone(), written: 0, backup: None };
        thread::spawn(move || file.serve(&inbox, &outbox));
        Self { requests, errors, frames: tape.frames() }
    }

    pub fn follow(&mut self, tape: &Tape) {
        for input in (self.frames..tape.frames()).filter_map(|frame| tape.input(frame)) {
            // `finish` reports a thread that has gone.
            self.requests.send(Request::Append(input)).ok();
        }
        self.frames = tape.frames();
    }

    pub fn take_error(&self) -> Option<Error> {
        self.errors.try_recv().ok()
    }

    /// Waits until all of `tape` is in the file. After a failure, the checkpoints go on.
    pub fn finish(&mut self, tape: &Tape) -> Result<()> {
        self.follow(tape);
        let (reply, result) = channel();
        self.requests.send(Request::Finish(reply)).ok();
        result.recv().unwrap_or_else(|_| Err(anyhow!("the tape's writer has stopped")))
    }
}

struct TapeFile {
    path: PathBuf,
    tape: Tape,
    /// How many frames are in the file.
    written: u32,
    /// A copy of the file that was there before, kept until the recording is complete.
    backup: Option<PathBuf>,
}

impl TapeFile {
    fn serve(mut self, requests: &Receiver<Request>, errors: &Sender<Error>) {
        let mut due = Instant::now();
        let mut is_failing = false;
        loop {
            let request = if self.written == self.tape.frames() {
                requests.recv().map_err(Into::into)
            } else {
                requests.recv_timeout(due.saturating_duration_since(Instant::now()))
            };
            match request {
                Ok(Request::Append(input)) => {
                    self.tape.push(&input).expect("the session's tape took the same input");
                }
                Ok(Request::Finish(reply)) => {
                    reply.send(self.finish()).ok();
                }
                Err(RecvTimeoutError::Timeout) => {
                    let result = self.checkpoint();
                    let was_failing = std::mem::replace(&mut is_failing, result.is_err());
                    if let Some(error) = result.err().filter(|_| !was_failing) {
                        errors.send(error).ok();
                    }
                    due = Instant::now() + self.interval();
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn checkpoint(&mut self) -> Result<()> {
        if self.written == 0 && self.backup.is_none() && self.path.exists() {
            self.backup = Some(back_up(&self.path)?);
        }
        self.write()
    }

    fn finish(&mut self) -> Result<()> {
        self.write()?;
        if let Some(backup) = self.backup.take() {
            // The tape is saved, and a leftover copy does no harm.
            fs::remove_file(backup).ok();
        }
        Ok(())
    }

    fn write(&mut self) -> Result<()> {
        super::write(Output::create(&self.path)?, &self.tape)?;
        self.written = self.tape.frames();
        Ok(())
    }

    fn interval(&self) -> Duration {
        let bytes = fs::metadata(&self.path).map_or(0, |file| file.len());
        Duration::from_secs(bytes / WRITE_RATE).max(MIN_INTERVAL)
    }
}

/// Copies `path` to the first free name of `NAME.bak`, `NAME.2.bak` and so on.
fn back_up(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| match number {
        1 => path.with_added_extension("bak"),
        _ => path.with_added_extension(format!("{number}.bak")),
    });
    let backup = names.find(|name| !name.exists() && !name.is_symlink()).unwrap_or_default();
    fs::copy(path, &backup).with_context(|| format!("cannot back up {}", path.display()))?;
    Ok(backup)
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempfile::TempDir;
    use wobble_contracts::{Settings, input::Touch};

    fn tape(frames: u16) -> Tape {
        let mut tape = Tape::new("nexus", Settings::new());
        for x in 0..frames {
            tape.push(&Input::default().touch(Touch::stylus(x, 9))).unwrap();
        }
        tape
    }

    /// The deadline only turns a hang into a failure.
    fn wait_until(mut condition: impl FnMut() -> bool) {
        let start = Instant::now();
        while !condition() {
            assert!(start.elapsed() < Duration::from_secs(300), "it never happened");
            thread::sleep(Duration::from_millis(5));
        }
    }

    #[test]
    fn an_older_file_is_kept_until_the_recording_is_complete() {
        let folder = TempDir::new().unwrap();
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).ok();
        fs::write(folder.path().join("a"), "older").unwrap();
        fs::write(folder.path().join("a.bak"), "oldest").unwrap();

        let mut checkpoints = Checkpoints::start(&folder.path().join("a"), &tape(3));
        wait_until(|| read("a") == Some(tape(3).to_string()));
        assert_eq!(read("a.2.bak").unwrap(), "older");

        checkpoints.finish(&tape(8)).unwrap();
        assert_eq!(read("a"), Some(tape(8).to_string()));
        assert_eq!((read("a.bak").unwrap(), read("a.2.bak")), ("oldest".into(), None));
    }

    #[test]
    fn a_failure_is_reported_and_a_later_save_has_every_frame() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("missing/a");
        let mut checkpoints = Checkpoints::start(&path, &tape(2));
        wait_until(|| checkpoints.take_error().is_some());
        checkpoints.finish(&tape(4)).unwrap_err();

        fs::create_dir(folder.path().join("missing")).unwrap();
        checkpoints.finish(&tape(6)).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), tape(6).to_string());
    }
}
