//! Box2D and Rapier, which run in a program of their own.

use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use wobble_bench_scenes::{ContactTuning, Outcome, PeerEngine, Request};

/// An engine and its settings.
#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    engine: PeerEngine,
    tuning: Option<ContactTuning>,
}

pub const STOCK_BOX2D: Peer = Peer { name: "stock_box2d", engine: PeerEngine::Box2d, tuning: None };
pub const STOCK_RAPIER: Peer =
    Peer { name: "stock_rapier", engine: PeerEngine::Rapier, tuning: None };

/// A tuned peer has the fewest substeps that keep its stacks and piles within the solid solver's
/// own limits. Box2D caps the frequency at an eighth of its substeps' rate.
pub const TUNED_BOX2D: Peer =
    Peer { name: "box2d", tuning: Some(ContactTuning { substeps: 7, hertz: 52.5 }), ..STOCK_BOX2D };
/// See [`TUNED_BOX2D`]. On piles, stock Rapier is slower than this and sinks more.
pub const TUNED_RAPIER: Peer = Peer {
    name: "rapier",
    tuning: Some(ContactTuning { substeps: 3, hertz: 60.0 }),
    ..STOCK_RAPIER
};

/// The program, which is built and started when it is first needed. It ends with its input.
#[derive(Default)]
pub struct Peers(Option<Process>);

struct Process {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Peers {
    /// One run of a benchmark.
    pub fn run(&mut self, peer: Peer, benchmark: &str, ticks: u32) -> Result<Outcome> {
        let Peer { name, engine, tuning } = peer;
        let process = match &mut self.0 {
            Some(running) => running,
            idle => idle.insert(start()?),
        };
        let request = Request { engine, tuning, benchmark: benchmark.to_owned(), ticks };
        let mut pipe = process.child.stdin.as_ref().context("the peers have no standard input")?;
        writeln!(pipe, "{}", serde_json::to_string(&request)?)?;
        let answer = process.answers.next();
        let answer = answer.with_context(|| format!("{name} did not finish {benchmark}"))??;
        serde_json::from_str(&answer)
            .with_context(|| format!("cannot read the result of {name} on {benchmark}"))
    }
}

fn start() -> Result<Process> {
    let mut child = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--release", "--locked"])
        // From there, cargo reads the flags for Box2D's C.
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/peers"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start cargo to build the peers")?;
    let output = child.stdout.take().context("the peers have no standard output")?;
    Ok(Process { child, answers: BufReader::new(output).lines() })
}
