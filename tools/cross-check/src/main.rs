//! The program that `cargo xtask cross` builds for every target.
//!
//! Standard input is one line of words, then a file. The first word is the job: `tape` and `ops`
//! print every frame's hashes, and with `count` they mark each frame for the instruction counter.
//! `flush` turns on flush-to-zero, and `fault` flips one bit of the float unit's mode.

#![cfg_attr(bare, no_std, no_main)]
#![allow(unsafe_code, reason = "float modes and system calls are out of safe Rust's reach")]

extern crate alloc;

#[cfg(bare)]
mod bare;
mod float_unit;

use alloc::{boxed::Box, string::String};
use core::{error::Error, fmt::Display, fmt::Write};
use wobble_contracts::frame::Frame;
use wobble_op_script::Script;
use wobble_replay::{Run, Tape};

type Result<T = ()> = core::result::Result<T, Box<dyn Error>>;

/// The frame from which `fault` rounds upward.
const FAULT_FRAME: u32 = 100;

/// What is printed: a line a frame, and a comment wherever an underflow flag was raised.
#[derive(Default)]
struct Log {
    text: String,
    frames: u32,
    fault: bool,
}

impl Log {
    fn note_flags(&mut self, when: impl Display) {
        if let Some(flag) = float_unit::take_underflow() {
            let _ = writeln!(self.text, "# {flag} {when}");
        }
    }

    fn end_frame(&mut self, hashes: impl Display) {
        let _ = writeln!(self.text, "{hashes}");
        let frame = self.frames;
        self.note_flags(format_args!("in frame {frame}"));
        self.frames += 1;
        if self.fault && self.frames == FAULT_FRAME {
            float_unit::round_upward();
        }
    }
}

#[cfg(not(bare))]
fn main() -> Result {
    use std::io::{Read, stdin};
    let mut job = String::new();
    stdin().read_to_string(&mut job)?;
    print!("{}", work(&job)?);
    Ok(())
}

fn work(job: &str) -> Result<String> {
    let (words, file) = job.split_once('\n').ok_or("no job")?;
    let asks_for = |wanted| words.split(' ').any(|word| word == wanted);
    if asks_for("flush") {
        float_unit::flush_to_zero()?;
    }
    let mut log = Log { fault: asks_for("fault"), ..Log::default() };
    if asks_for("ops") {
        if asks_for("count") { count_ticks(file)? } else { ops(file, &mut log)? }
    } else {
        let (tape, _) = Tape::parse(file.as_bytes())?;
        if asks_for("count") { count(&tape)? } else { replay(&tape, &mut log)? }
    }
    Ok(log.text)
}

fn ops(script: &str, log: &mut Log) -> Result {
    let mut runner = Script::new();
    for line in script.lines() {
        let mut printed = String::new();
        runner.run_line_with(line, &mut printed, &mut |engine| {
            let (frame, state) = (log.frames, engine.physics.state_hash());
            log.end_frame(format_args!("{frame} {state:016x}"));
        })?;
        printed.lines().try_for_each(|line| writeln!(log.text, "> {line}"))?;
    }
    Ok(())
}

fn replay(tape: &Tape, log: &mut Log) -> Result {
    let mut run = Run::new(start(tape)?);
    log.note_flags("while the app started");
    tape.inputs().for_each(|input| log.end_frame(run.step(&input)));
    Ok(())
}

/// Plays as a console does, with no hashing.
fn count(tape: &Tape) -> Result {
    let (mut app, mut frame) = (start(tape)?, Frame::default());
    for input in tape.inputs() {
        mark_frame_edge();
        app.step(&input);
        frame.clear();
        app.draw(&mut frame);
        core::hint::black_box(&frame);
        mark_frame_edge();
    }
    Ok(())
}

/// Each frame is one tick and nothing else, in a world with no views.
fn count_ticks(script: &str) -> Result {
    let mut runner = Script::new();
    for line in script.lines() {
        let Some(ticks) = line.strip_prefix("tick ") else {
            runner.run(line)?;
            continue;
        };
        for _ in 0..ticks.parse::<u32>()? {
            mark_frame_edge();
            runner.engine().physics.tick(&mut ());
            mark_frame_edge();
        }
    }
    Ok(())
}

fn start(tape: &Tape) -> Result<Box<dyn wobble_kit::App>> {
    Ok(wobble_launcher::start(tape.app().ok_or("the tape names no app")?, tape.settings())?)
}

/// A system call that the instruction counter watches for.
fn mark_frame_edge() {
    #[cfg(target_os = "horizon")]
    bare::mark();
}
