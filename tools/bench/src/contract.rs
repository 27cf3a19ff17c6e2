//! The contract's solver and the contract's reference, which both take op scripts.

use crate::nexus;
use anyhow::{Context, Result};
use wobble_bench_scenes::{Scene, TIMED_TICKS, micros_of};
use wobble_op_script::{Engine, Script, Wobble};

/// Timed when no scene is named.
pub const USUAL: [&str; 11] = [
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
pub struct Play {
    setup: String,
    /// What happens before a tick, by the tick's number.
    stir: fn(u32) -> String,
}

impl Play {
    pub fn named(name: &str) -> Option<Self> {
        if name == "nexus" {
            return Some(Self { setup: nexus::script(), stir: nexus::stir });
        }
        let setup = if let Some(count) = name.strip_prefix("after-peak-") {
            let pile = Scene::named(&format!("circles-{count}"))?;
            let all_but_one = (1..pile.bodies.len()).map(|nth| format!("destroy b{nth}\n"));
            pile.script("") + &all_but_one.collect::<String>()
        } else {
            Scene::named(name).filter(|scene| !scene.sleeps)?.script("")
        };
        Some(Self { setup, stir: |_| String::new() })
    }
}

/// The mean time of one of Wobble's ticks, in µs.
pub fn time(name: &str) -> Result<f64> {
    time_on(Wobble::default(), name)
}

#[cfg(feature = "reference")]
pub fn compare(name: &str) -> Result<String> {
    use wobble_tests::reference::Reference;
    let [ours, peer] =
        crate::best_times(|| Ok([time(name)?, time_on(Reference::default(), name)?]))?;
    Ok(format!("ratio={:.1} wobble_us={ours:.2} peer_us={peer:.2}", peer / ours))
}

#[cfg(not(feature = "reference"))]
pub fn compare(_: &str) -> Result<String> {
    anyhow::bail!("this build has no `reference` feature; use --solver solid, or --alone")
}

/// Reading the scripts is not timed.
fn time_on(engine: impl Engine, name: &str) -> Result<f64> {
    let play = Play::named(name).with_context(|| format!("there is no scene `{name}`"))?;
    let (mut script, mut micros) = (Script::on(engine), 0.0);
    script.run(&play.setup)?;
    for tick in (0..TIMED_TICKS).step_by(nexus::STIR_INTERVAL as usize) {
        script.run(&(play.stir)(tick))?;
        micros += micros_of(|| (0..nexus::STIR_INTERVAL).for_each(|_| script.engine().tick()));
    }
    Ok(micros / f64::from(TIMED_TICKS))
}
