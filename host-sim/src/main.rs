//! The `wobble` command: a window, a headless replay, the Lab's shots, and op scripts.

mod cli;
mod files;
mod gif;
mod ops;
mod play;
mod replay;
mod shot;
mod terminal;

use clap::Parser;
use cli::{Cli, Command, DEFAULT_APP};
use std::process::ExitCode;

/// How a command that was understood came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Done = 0,
    /// `--check` found a difference.
    Differs = 1,
    /// Ctrl-C cut it short, with the status that shells give that.
    Interrupted = 130,
}

/// The status for bad input, which clap uses too.
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let Cli { command, play } = Cli::parse();
    let outcome = match command.unwrap_or(Command::Play { app: DEFAULT_APP.into(), options: play })
    {
        Command::Play { app, options } => play::run(&app, &options),
        Command::Ops { file } => ops::run(&file),
        Command::Replay(options) => replay::run(&options),
        Command::Shot(options) => shot::run(&options),
    };
    match outcome {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(error) => {
            terminal::tell(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}
