//! Record, replay and check any [`App`] by tape, with no window.
//!
//! - [`hashes`] and [`check`] are all that a test of your own UI needs: keep a tape and its hashes,
//!   and check one against the other. `examples/test_by_tape.rs` shows how.
//! - A [`Run`] steps an app and hashes each frame; a [`Recorder`] also keeps the tape.
//! - A file of hashes is a [`Header`], then a [`FrameHashes`] for each frame, a line each. A host
//!   writes the lines as it goes, and a [`Checker`] reads them as it goes.

#![no_std]

extern crate alloc;

mod checker;
mod findings;
mod hash_file;
mod run;

pub use checker::Checker;
pub use findings::{CheckError, Remark};
pub use hash_file::{FrameHashes, Header};
pub use run::{Recorder, Run, Summary};
pub use wobble_contracts::tape::Tape;

use alloc::{format, string::String, vec::Vec};
use wobble_kit::App;

/// Plays `tape` on a newly started `app`, and gives the text of its file of hashes.
pub fn hashes(app: impl App, tape: &Tape) -> String {
    let mut file = format!("{}\n", Header::of(&app));
    let mut run = Run::new(app);
    file.extend(tape.inputs().map(|input| format!("{}\n", run.step(&input))));
    file
}

/// Plays `tape` on a newly started `app`, and compares every frame with a file of hashes.
///
/// # Errors
///
/// At the first frame whose state differs, on another frame count, or if the file is damaged. New
/// art is only remarked on.
pub fn check(app: impl App, tape: &Tape, hashes: &str) -> Result<Vec<Remark>, CheckError> {
    let mut checker = Checker::new(&app, hashes.lines().flat_map(|line| line.split('\r')))?;
    let mut run = Run::new(app);
    for input in tape.inputs() {
        checker.compare(run.step(&input))?;
    }
    checker.finish()
}
