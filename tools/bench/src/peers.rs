//! Box2D and Rapier, which live in a program of their own.

use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use wobble_bench_scenes::Outcome;

/// An engine, and the two settings that decide how far its stacks sink.
#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    engine: &'static str,
    substeps: u8,
    contact_hertz: f32,
}

/// Each with the fewest substeps that keep its stacks and its pile within the solid solver's own
/// limits, and then Box2D as it comes, which does not. Rapier as it comes is slower and sinks more.
pub const PEERS: [Peer; 3] = [
    // Box2D holds the frequency to an eighth of its substeps' rate.
    Peer { name: "box2d", engine: "box2d", substeps: 7, contact_hertz: 52.5 },
    Peer { name: "rapier", engine: "rapier", substeps: 3, contact_hertz: 60.0 },
    Peer { name: "stock_box2d", engine: "box2d", substeps: 4, contact_hertz: 30.0 },
];

/// The program, which is built and started when it is first needed. It ends with its input.
#[derive(Default)]
pub struct Peers(Option<(Child, Lines<BufReader<ChildStdout>>)>);

impl Peers {
    /// One run of a scene on one of the [`PEERS`].
    pub fn play(&mut self, peer: Peer, scene: &str, ticks: u32) -> Result<Outcome> {
        let Peer { name, engine, substeps, contact_hertz } = peer;
        let (child, answers) = match &mut self.0 {
            Some(running) => running,
            idle => idle.insert(start()?),
        };
        let mut pipe = child.stdin.as_ref().context("no pipe")?;
        writeln!(pipe, "{engine} {substeps} {contact_hertz} {scene} {ticks}")?;
        let answer = answers.next().with_context(|| format!("{name} did not finish {scene}"))??;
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
