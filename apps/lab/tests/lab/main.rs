//! The Lab, against known physics and as a player uses it.

mod attractors;
mod autosave;
mod controls;
mod mechanics;
mod player;
mod quantum;
mod saving;
mod screen;
mod shots;
mod touching;
mod undo;

use wobble_contracts::Settings;
use wobble_lab::{SCENES, Setup, Simulation};

/// Settings for every scene, and for each thing that one of them can show instead.
fn every_scene() -> impl Iterator<Item = String> {
    let variants = [
        "conservation show=gyroscope",
        "atoms show=pencil",
        "atoms show=glider",
        "attractors flow=rossler",
        "scale scale=objects",
        "scale scale=galaxy",
    ];
    SCENES.iter().map(|scene| scene.word).chain(variants).map(|words| format!("scene={words}"))
}

/// Settings from `name=value` words.
fn settings(words: &str) -> Settings {
    let pairs = words.split_whitespace().map(|word| word.split_once('=').unwrap());
    pairs.fold(Settings::new(), |settings, (name, value)| settings.with(name, value))
}

fn setup(words: &str) -> Setup {
    Setup::default().with(&settings(words)).unwrap()
}

fn simulation(words: &str) -> Simulation {
    Simulation::new(setup(words))
}

/// Steps for `seconds`, and has `watch` look at every frame.
fn run(simulation: &mut Simulation, seconds: f32, mut watch: impl FnMut(&Simulation)) {
    for _ in 0..(seconds * 60.0).round() as u32 {
        simulation.step();
        watch(simulation);
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32, fraction: f32) {
    assert!((found - expected).abs() <= expected.abs() * fraction, "{found} is not {expected}");
}
