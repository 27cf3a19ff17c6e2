//! The Lab, against known physics and as a player uses it.

mod attractors;
mod controls;
mod mechanics;
mod player;
mod quantum;
mod saving;
mod screen;
mod shots;

use wobble_contracts::Settings;
use wobble_lab::{Bench, Setup};

/// Settings from `name=value` words.
fn settings(words: &str) -> Settings {
    let pairs = words.split_whitespace().map(|word| word.split_once('=').unwrap());
    pairs.fold(Settings::new(), |settings, (name, value)| settings.with(name, value))
}

fn setup(words: &str) -> Setup {
    Setup::default().with(&settings(words)).unwrap()
}

fn bench(words: &str) -> Bench {
    Bench::new(setup(words))
}

/// Steps for `seconds`, and has `watch` look at every frame.
fn run(bench: &mut Bench, seconds: f32, mut watch: impl FnMut(&Bench)) {
    for _ in 0..(seconds * 60.0).round() as u32 {
        bench.step();
        watch(bench);
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32, fraction: f32) {
    assert!((found - expected).abs() <= expected.abs() * fraction, "{found} is not {expected}");
}
