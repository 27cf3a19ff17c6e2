//! The `wobble` command: a window, a headless replay, the Lab's shots, and op scripts.

mod cli;
mod files;
mod gif;
mod interrupt;
mod memory;
mod message;
mod ops;
mod outcome;
mod play;
mod replay;
mod shot;
mod terminal;
mod text;

use cli::{Cli, Command, DEFAULT_APP};
use outcome::Outcome;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Cli { command, play } = Cli::parse_or_exit();
    let outcome = match command.unwrap_or(Command::Play { app: DEFAULT_APP.into(), options: play })
    {
        Command::Play { app, options } => play::run(&app, &options),
        Command::Ops { file } => ops::run(&file),
        Command::Replay(options) => replay::run(&options),
        Command::Shot(options) => shot::run(&options),
    };
    ExitCode::from(outcome.inspect_err(terminal::print_error).unwrap_or(Outcome::Failed) as u8)
}
