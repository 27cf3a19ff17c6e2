//! Standard output, standard error and progress reports.

use crate::message;
use anyhow::{Context, Error, Result};
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

static IS_STDOUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// Writes one line to standard error. A failure is ignored, as there is nowhere to report it.
pub fn print_stderr(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", message::sanitize(&line.to_string()));
}

pub fn print_error(error: &Error) {
    print_stderr(format_args!("error: {error:#}"));
}

/// Gives standard output to a file's bytes alone. [`print()`] then writes to standard error.
pub fn take_stdout() -> Stdout {
    IS_STDOUT_TAKEN.store(true, Ordering::Relaxed);
    io::stdout()
}

/// Writes `text` to standard output now, and says whether anyone is still reading it.
pub fn print(text: &str) -> Result<bool> {
    if IS_STDOUT_TAKEN.load(Ordering::Relaxed) {
        text.lines().for_each(print_stderr);
        return Ok(true);
    }
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write to standard output"),
    }
}

/// How far a long job is: one line that changes in a terminal, a line now and then in a log.
pub struct Progress {
    frames: u32,
    started: Instant,
    next_report: Duration,
    in_terminal: bool,
    /// Characters on the terminal's line that have yet to be cleared.
    shown: usize,
}

impl Progress {
    /// A job that ends sooner than this reports no progress.
    const INITIAL_DELAY: Duration = Duration::from_secs(1);
    const TERMINAL_INTERVAL: Duration = Duration::from_millis(100);
    const LOG_INTERVAL: Duration = Duration::from_secs(5);

    pub fn new(frames: u32) -> Self {
        let in_terminal = io::stderr().is_terminal();
        Self {
            frames,
            started: Instant::now(),
            next_report: Self::INITIAL_DELAY,
            in_terminal,
            shown: 0,
        }
    }

    /// Notes that `done` frames, at least one, are done.
    pub fn update(&mut self, done: u32) {
        let elapsed = self.started.elapsed();
        if elapsed < self.next_report || done == self.frames {
            return;
        }
        let frames = self.frames;
        let left = (elapsed * (self.frames - done) / done).as_secs() + 1;
        let percent = 100 * u64::from(done) / u64::from(frames);
        let line = format!("{percent}%, frame {done} of {frames}, about {left} s left");
        if self.in_terminal {
            self.show(&line);
            self.next_report = elapsed + Self::TERMINAL_INTERVAL;
        } else {
            print_stderr(line);
            self.next_report = elapsed + Self::LOG_INTERVAL;
        }
    }

    /// Clears the terminal's line for another message.
    pub fn clear(&mut self) {
        if self.shown > 0 {
            self.show("");
        }
    }

    fn show(&mut self, line: &str) {
        let _ = write!(io::stderr(), "{line:width$}\r", width = self.shown);
        self.shown = line.len();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
