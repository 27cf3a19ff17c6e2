//! The program that `cargo xtask cross` builds for every target.
//!
//! Standard input is one line of options, then a file. `tape` or `ops` says what the file is. The
//! program prints every frame's hashes, or with `count` marks each frame for the qemu plugin.
//! `flush` turns on flush-to-zero, and `fault` flips one bit of the float unit's mode.

#![cfg_attr(bare, no_std, no_main)]
#![allow(unsafe_code, reason = "float modes and system calls are out of safe Rust's reach")]

extern crate alloc;

#[cfg(bare)]
mod bare;
mod float_unit;
mod snapshots;

use alloc::{boxed::Box, string::String};
use core::{error::Error, fmt::Display, fmt::Write};
use wobble_contracts::frame::Frame;
use wobble_op_script::{Player, Script, Wobble, is_recording};
use wobble_replay::{Run, Tape};

type Result<T = ()> = core::result::Result<T, Box<dyn Error>>;

/// The frame from which `fault` rounds upward.
const FAULT_FRAME: u32 = 100;

/// The output: one line per frame, and a comment wherever an underflow flag was raised.
#[derive(Default)]
struct Log {
    text: String,
    frames: u32,
    fault: bool,
}

impl Log {
    fn report_underflow(&mut self, when: impl Display) {
        if let Some(flag) = float_unit::take_underflow() {
            let _ = writeln!(self.text, "# {flag} {when}");
        }
    }

    fn quote(&mut self, printed: &str) -> core::fmt::Result {
        printed.lines().try_for_each(|line| writeln!(self.text, "> {line}"))
    }

    fn end_tick(&mut self, engine: &Wobble) {
        let frame = self.frames;
        self.end_frame(format_args!("{frame} {:016x}", engine.physics.state_hash()));
    }

    fn end_frame(&mut self, hashes: impl Display) {
        let _ = writeln!(self.text, "{hashes}");
        let frame = self.frames;
        self.report_underflow(format_args!("in frame {frame}"));
        self.frames += 1;
        if self.fault && self.frames == FAULT_FRAME {
            float_unit::round_upward();
        }
    }
}

#[cfg(not(bare))]
fn main() -> Result {
    use std::io::{Read, stdin};
    let mut input = String::new();
    stdin().read_to_string(&mut input)?;
    print!("{}", run(&input)?);
    Ok(())
}

fn run(input: &str) -> Result<String> {
    let (options, file) = input.split_once('\n').ok_or("the line of options is missing")?;
    let has_option = |name| options.split(' ').any(|option| option == name);
    if has_option("flush") {
        float_unit::flush_to_zero()?;
    }
    let mut log = Log { fault: has_option("fault"), ..Log::default() };
    if has_option("ops") {
        if has_option("count") { count_script(file)? } else { hash_script(file, &mut log)? }
    } else {
        let (tape, _) = Tape::parse(file.as_bytes())?;
        if has_option("count") { count_tape(&tape)? } else { hash_tape(&tape, &mut log)? }
    }
    Ok(log.text)
}

fn hash_script(script: &str, log: &mut Log) -> Result {
    if is_recording(script) {
        return hash_recording(script, log);
    }
    let mut runner = Script::new();
    let mut exchange = snapshots::Exchange::new(script);
    for line in script.lines() {
        let mut printed = String::new();
        runner.run_line_with(line, &mut printed, &mut |engine| {
            let frame = log.frames;
            log.end_tick(engine);
            exchange.after_frame(frame, &mut engine.physics, &mut log.text);
        })?;
        log.quote(&printed)?;
    }
    Ok(())
}

fn hash_recording(recording: &str, log: &mut Log) -> Result {
    let mut player = Player::default();
    for line in recording.lines() {
        let mut printed = String::new();
        player.run_line(line, &mut printed, |engine| log.end_tick(engine))?;
        log.quote(&printed)?;
    }
    Ok(player.finish()?)
}

fn hash_tape(tape: &Tape, log: &mut Log) -> Result {
    let mut run = Run::new(start(tape)?);
    log.report_underflow("while the app started");
    tape.inputs().for_each(|input| log.end_frame(run.step(&input)));
    Ok(())
}

/// Plays as a console does, with no hashing.
fn count_tape(tape: &Tape) -> Result {
    let mut app = start(tape)?;
    let mut frame = Frame::default();
    for input in tape.inputs() {
        mark_frame_boundary();
        app.step(&input);
        frame.clear();
        app.draw(&mut frame);
        core::hint::black_box(&frame);
        mark_frame_boundary();
    }
    Ok(())
}

/// Each frame is one tick and nothing else, in a world with no views.
fn count_script(script: &str) -> Result {
    let mut runner = Script::new();
    for line in script.lines() {
        let Some(ticks) = line.strip_prefix("tick ") else {
            runner.run(line)?;
            continue;
        };
        for _ in 0..ticks.parse::<u32>()? {
            mark_frame_boundary();
            runner.engine().physics.tick(&mut ());
            mark_frame_boundary();
        }
    }
    Ok(())
}

fn start(tape: &Tape) -> Result<Box<dyn wobble_kit::App>> {
    Ok(wobble_launcher::start(tape.app().ok_or("the tape names no app")?, tape.settings())?)
}

/// A system call that the instruction counter watches for.
fn mark_frame_boundary() {
    #[cfg(target_os = "horizon")]
    bare::mark();
}
