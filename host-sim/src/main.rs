//! The `wobble` command: a window, a headless replay, the Lab's shots, and op scripts.

mod cli;
mod files;
mod gif;
mod ops;
mod outcome;
mod play;
mod replay;
mod shot;
mod terminal;

use clap::Parser;
use cli::{Cli, Command, DEFAULT_APP};
use std::process::ExitCode;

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
            terminal::print_stderr(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}
