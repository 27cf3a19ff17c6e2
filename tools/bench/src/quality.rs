//! How well the solid solver and its peers stack, pile and roll.

use crate::metrics::mean_speed;
use crate::peers::Peers;
use crate::solid::{self, overlap_percent};
use anyhow::Result;
use wobble_bench_scenes::{Benchmark, RATE, Sample};
use wobble_core::Vec2;

/// A scene, how long it runs for, and what is measured then.
struct Row {
    scene: &'static str,
    seconds: u32,
    label: &'static str,
    measure: fn(&Benchmark, &Sample) -> f32,
}

const ROWS: [Row; 6] = [
    Row {
        scene: "circles-300",
        seconds: 10,
        label: "worst overlap, % of the radius",
        measure: overlap_percent,
    },
    Row { scene: "circles-300", seconds: 10, label: "mean speed, px/s", measure: mean_speed },
    Row {
        scene: "boxes-300",
        seconds: 10,
        label: "worst overlap, % of half a side",
        measure: overlap_percent,
    },
    Row { scene: "tower", seconds: 30, label: "drift, px", measure: drift },
    Row { scene: "pyramid", seconds: 30, label: "drift, px", measure: drift },
    Row {
        scene: "disc",
        seconds: 2,
        label: "share of its speed left (theory 0.6667)",
        measure: speed_left,
    },
];

/// Prints a Markdown table.
pub fn print(peers: &mut Peers) -> Result<()> {
    println!("| test | {} |\n|---|--:|--:|--:|--:|", solid::ENGINES.join(" | "));
    for Row { scene, seconds, label, measure } in ROWS {
        let benchmark = crate::benchmark(scene)?;
        let outcomes = solid::run_all(scene, seconds * RATE, peers)?;
        let figures = outcomes.map(|outcome| format!("{:.4}", measure(&benchmark, &outcome.end)));
        println!("| `{scene}` at {seconds} s: {label} | {} |", figures.join(" | "));
    }
    Ok(())
}

/// The share of its starting speed that a scene's only body still has.
fn speed_left(benchmark: &Benchmark, sample: &Sample) -> f32 {
    mean_speed(benchmark, sample) / Vec2::from(benchmark.bodies[0].velocity).length()
}

/// The furthest that any body is from where it started.
fn drift(benchmark: &Benchmark, sample: &Sample) -> f32 {
    let bodies = benchmark.bodies.iter().zip(&sample.states);
    let moves = bodies.map(|(body, state)| Vec2::from(state.position) - body.position.into());
    moves.map(Vec2::length).fold(0.0, f32::max)
}
