//! The contract's solver and the contract's reference, which both take op scripts.

use crate::{Repetition, nexus};
use anyhow::{Context, Result};
use wobble_bench_scenes::{Scene, TIMED_TICKS, micros_of};
use wobble_op_script::{Engine, Script, Wobble};

/// Timed when no scene is named.
pub const DEFAULT_SCENES: [&str; 11] = [
    "nexus",
    "circles-25",
    "circles-100",
    "circles-300",
    "circles-1000",
    "boxes-100",
    "boxes-300",
    "sparse-1000",
    "tower",
    "pyramid",
    "after-peak-1000",
];

/// A scene as op scripts.
pub struct Scripts {
    setup: String,
    /// The commands that run before a tick, by the tick's number.
    commands: fn(u32) -> String,
}

impl Scripts {
    pub fn named(name: &str) -> Option<Self> {
        if name == "nexus" {
            return Some(Self { setup: nexus::script(), commands: nexus::commands });
        }
        let setup = if let Some(count) = name.strip_prefix("after-peak-") {
            let pile = Scene::named(&format!("circles-{count}"))?;
            let all_but_one = (1..pile.bodies.len()).map(|index| format!("destroy b{index}\n"));
            pile.script("") + &all_but_one.collect::<String>()
        } else {
            Scene::named(name).filter(|scene| !scene.sleeps)?.script("")
        };
        Some(Self { setup, commands: |_| String::new() })
    }
}

/// The mean time of one of Wobble's ticks, in µs.
pub fn time(name: &str) -> Result<f64> {
    time_on(Wobble::default(), name)
}

#[cfg(feature = "reference")]
pub fn compare(name: &str, repetition: Repetition) -> Result<String> {
    use wobble_tests::reference::Reference;
    let [ours, peer] =
        repetition.best_times(|| Ok([time(name)?, time_on(Reference::default(), name)?]))?;
    Ok(format!("ratio={:.1} wobble_us={ours:.2} peer_us={peer:.2}", peer / ours))
}

#[cfg(not(feature = "reference"))]
pub fn compare(_: &str, _: Repetition) -> Result<String> {
    anyhow::bail!("this build has no `reference` feature; use --solver solid, or --alone")
}

/// Reading the scripts is not timed.
fn time_on(engine: impl Engine, name: &str) -> Result<f64> {
    let scripts = Scripts::named(name).with_context(|| format!("there is no scene `{name}`"))?;
    let mut script = Script::on(engine);
    let mut micros = 0.0;
    script.run(&scripts.setup)?;
    for tick in (0..TIMED_TICKS).step_by(nexus::IMPULSE_INTERVAL as usize) {
        script.run(&(scripts.commands)(tick))?;
        micros += micros_of(|| (0..nexus::IMPULSE_INTERVAL).for_each(|_| script.engine().tick()));
    }
    Ok(micros / f64::from(TIMED_TICKS))
}
