//! Box2D and Rapier, which live in a program of their own.

use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use wobble_scenes::Outcome;

/// As that program names them.
pub const PEERS: [&str; 2] = ["box2d", "rapier"];

/// The program, which is built and started when it is first needed. It ends with its input.
#[derive(Default)]
pub struct Peers(Option<(Child, Lines<BufReader<ChildStdout>>)>);

impl Peers {
    /// One run of a scene on one of the [`PEERS`].
    pub fn play(&mut self, peer: &str, scene: &str, ticks: u32) -> Result<Outcome> {
        let (child, answers) = match &mut self.0 {
            Some(running) => running,
            idle => idle.insert(start()?),
        };
        writeln!(child.stdin.as_ref().context("no pipe")?, "{peer} {scene} {ticks}")?;
        let answer = answers.next().with_context(|| format!("{peer} did not finish {scene}"))??;
        Ok(serde_json::from_str(&answer)?)
    }
}

fn start() -> Result<(Child, Lines<BufReader<ChildStdout>>)> {
    let mut child = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--release", "--locked"])
        // From there, cargo reads the flags for Box2D's C.
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/peers"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start cargo to build the peers")?;
    let answers = BufReader::new(child.stdout.take().context("no pipe")?).lines();
    Ok((child, answers))
}
