//! Runs other programs, and finds files.

use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A cargo command. `arguments` is split at every space.
pub fn cargo(arguments: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(arguments.split(' '));
    cargo
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "{} failed ({status})", command.get_program().display());
    Ok(())
}

/// Runs `command` with `input` on its standard input, and returns its standard output.
pub fn output(command: &mut Command, input: &str) -> Result<String> {
    Ok(String::from_utf8(bytes(command, input)?)?)
}

/// As [`output`], for output that is not text.
pub fn bytes(command: &mut Command, input: &str) -> Result<Vec<u8>> {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.spawn().with_context(|| cannot_start(command))?;
    let sent = child.stdin.take().context("no pipe")?.write_all(input.as_bytes());
    let output = child.wait_with_output()?;
    ensure!(
        output.status.success(),
        "{} failed ({})",
        command.get_program().display(),
        output.status
    );
    sent?;
    Ok(output.stdout)
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}; .ci/run lists what to install", command.get_program().display())
}

/// The files under `folder`, at any depth, whose names end in `ending`. There is at least one.
pub fn files(folder: &str, ending: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    walk(Path::new(folder), &mut found).with_context(|| format!("cannot list {folder}"))?;
    found.retain(|path| path.to_string_lossy().ends_with(ending));
    found.sort();
    ensure!(!found.is_empty(), "{folder} has no {ending} file");
    Ok(found)
}

fn walk(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() { walk(&path, found)? } else { found.push(path) }
    }
    Ok(())
}
