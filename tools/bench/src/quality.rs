//! How well the solid solver and its peers stack, pile and roll.

use crate::peers::Peers;
use crate::{overlap, solid};
use anyhow::Result;
use wobble_bench_scenes::{RATE, Scene, State};
use wobble_core::Vec2;

type Measure = fn(&Scene, &[State]) -> f32;

/// A scene, the seconds that it runs for, and what is measured then.
const ROWS: [(&str, u32, &str, Measure); 6] = [
    ("circles-300", 10, "worst overlap, % of the radius", overlap::worst),
    ("circles-300", 10, "mean speed, px/s", mean_speed),
    ("boxes-300", 10, "worst overlap, % of half a side", overlap::worst),
    ("tower", 30, "drift, px", drift),
    ("pyramid", 30, "drift, px", drift),
    ("disc", 2, "share of its speed left (theory 0.6667)", speed_left),
];

/// Prints a Markdown table.
pub fn print(peers: &mut Peers) -> Result<()> {
    println!("| test | {} |\n|---|--:|--:|--:|--:|", solid::ENGINES.join(" | "));
    for (name, seconds, what, measure) in ROWS {
        let (scene, outcomes) =
            (crate::scene(name)?, solid::play_all(name, seconds * RATE, peers)?);
        let figures = outcomes.map(|(_, states)| format!("{:.4}", measure(&scene, &states)));
        println!("| `{name}` at {seconds} s: {what} | {} |", figures.join(" | "));
    }
    Ok(())
}

fn speed(&(_, _, velocity): &State) -> f32 {
    Vec2::from(velocity).length()
}

fn mean_speed(_: &Scene, states: &[State]) -> f32 {
    states.iter().map(speed).sum::<f32>() / states.len() as f32
}

fn speed_left(scene: &Scene, states: &[State]) -> f32 {
    speed(&states[0]) / speed(&scene.bodies[0].1)
}

/// The furthest that any body is from where it started.
fn drift(scene: &Scene, states: &[State]) -> f32 {
    let moves =
        scene.bodies.iter().zip(states).map(|((_, from), to)| Vec2::from(to.0) - from.0.into());
    moves.map(Vec2::length).fold(0.0, f32::max)
}
