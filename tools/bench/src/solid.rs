//! The solid solver on piles and stacks, beside peers that are tuned to be as stiff as it is.

use crate::peers::{Peers, STOCK_BOX2D, TUNED_BOX2D, TUNED_RAPIER};
use crate::{Repetition, metrics, wobble};
use anyhow::Result;
use wobble_bench_scenes::{Benchmark, Outcome, RADIUS, Sample};

/// Timed when no scene is named.
pub const DEFAULT_SCENES: [&str; 8] = [
    "circles-100",
    "circles-300",
    "circles-1000",
    "boxes-100",
    "boxes-300",
    "sparse-1000",
    "pyramid",
    "asleep-300",
];

pub const ENGINES: [&str; 4] = ["wobble", TUNED_BOX2D.name, TUNED_RAPIER.name, STOCK_BOX2D.name];

/// One run on each of the [`ENGINES`].
pub fn run_all(name: &str, ticks: u32, peers: &mut Peers) -> Result<[Outcome; 4]> {
    Ok([
        wobble::run(&crate::benchmark(name)?, ticks)?,
        peers.run(TUNED_BOX2D, name, ticks)?,
        peers.run(TUNED_RAPIER, name, ticks)?,
        peers.run(STOCK_BOX2D, name, ticks)?,
    ])
}

/// The ratios to the faster tuned peer and to the fastest of all, and each engine's time and
/// deepest overlap at the end.
pub fn compare(name: &str, peers: &mut Peers, repetition: Repetition) -> Result<String> {
    let benchmark = crate::benchmark(name)?;
    let mut overlaps = [0.0; _];
    let times @ [ours, box2d, rapier, stock] = repetition.best_times(|| {
        let outcomes = run_all(name, benchmark.ticks, peers)?;
        overlaps = outcomes.each_ref().map(|outcome| overlap_percent(&benchmark, &outcome.end));
        Ok(outcomes.map(|outcome| outcome.micros))
    })?;
    let tuned = box2d.min(rapier);
    let mut line = format!("ratio={:.2} to_fastest={:.2}", tuned / ours, tuned.min(stock) / ours);
    for ((engine, micros), overlap) in ENGINES.iter().zip(times).zip(overlaps) {
        line += &format!(" {engine}_us={micros:.2} {engine}_overlap={overlap:.1}%");
    }
    Ok(line)
}

/// The deepest overlap, as a percentage of [`RADIUS`].
pub fn overlap_percent(benchmark: &Benchmark, sample: &Sample) -> f32 {
    metrics::max_overlap(benchmark, sample) / RADIUS * 100.0
}
