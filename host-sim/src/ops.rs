//! `wobble ops`.

use crate::{files, outcome::Outcome, terminal};
use anyhow::{Result, anyhow};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use wobble_op_script::{Script, ScriptError};

pub fn run(path: &Path) -> Result<Outcome> {
    if path == Path::new("-") {
        answer(io::stdin().lock(), "<stdin>")
    } else {
        answer(BufReader::new(files::open(path)?), &path.display().to_string())
    }
}

/// Answers each line before the next is read, so that another program can drive it interactively.
fn answer(reader: impl BufRead, name: &str) -> Result<Outcome> {
    let mut script = Script::new();
    for line in files::lines(reader, name.into()) {
        let mut printed = String::new();
        let ran = script.run_line(&line?, &mut printed);
        ran.map_err(|ScriptError { line, cause, .. }| anyhow!("{name}:{line}: {cause}"))?;
        if !terminal::print(&printed)? {
            break;
        }
    }
    Ok(Outcome::Done)
}
