//! `wobble ops`.

use crate::{files, outcome::Outcome, terminal};
use anyhow::Result;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use wobble_op_script::Player;

pub fn run(path: &Path) -> Result<Outcome> {
    if path == Path::new("-") {
        answer(io::stdin().lock(), "<stdin>")
    } else {
        answer(BufReader::new(files::open(path)?), &path.display().to_string())
    }
}

/// Answers each line before the next is read, so that another program can drive it interactively.
fn answer(reader: impl BufRead, name: &str) -> Result<Outcome> {
    let mut player = Player::default();
    for line in files::lines(reader, name.into()) {
        let mut printed = String::new();
        let ran = player.run_line(&line?, &mut printed, |_| {});
        ran.map_err(|error| files::script_error(name, error))?;
        if !terminal::print(&printed)? {
            return Ok(Outcome::Done);
        }
    }
    player.finish().map_err(|error| files::script_error(name, error))?;
    Ok(Outcome::Done)
}
