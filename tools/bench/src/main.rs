//! Times Wobble and the contract's reference on the same scenes, in one run.

mod scenes;

use anyhow::{Context, Result};
use clap::Parser;
use scenes::Scene;
use std::time::{Duration, Instant};
use wobble_script::{Engine, Script, Wobble};
use wobble_tests::reference::Reference;

/// A run is this many ticks from the start of the scene.
const TICKS: u32 = 600;
/// Runs go on until both engines have had this many, and this much time has passed.
const LEAST_RUNS: u32 = 3;
const LEAST_TIME: Duration = Duration::from_secs(2);

/// Prints a line a scene: `SCENE solver=contract ratio=R`, R being the peer's time over Wobble's.
#[derive(Parser)]
#[command(name = "cargo xtask bench")]
struct Options {
    /// nexus, tower, pyramid, circles-N, boxes-N, sparse-N or after-peak-N, with N up to 4096
    #[arg(default_values = scenes::USUAL)]
    scenes: Vec<String>,
    /// Run Wobble alone and once, for a profiler
    #[arg(long)]
    alone: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    for name in &options.scenes {
        let scene = scenes::named(name).with_context(|| format!("there is no scene `{name}`"))?;
        if options.alone {
            println!("{name} solver=contract wobble_us={:.2}", run(Wobble::default(), &scene)?);
            continue;
        }
        let (mut ours, mut peer, mut runs) = (f64::INFINITY, f64::INFINITY, 0);
        let start = Instant::now();
        while runs < LEAST_RUNS || start.elapsed() < LEAST_TIME {
            ours = ours.min(run(Wobble::default(), &scene)?);
            peer = peer.min(run(Reference::default(), &scene)?);
            runs += 1;
        }
        println!(
            "{name} solver=contract ratio={:.1} wobble_us={ours:.2} peer_us={peer:.2}",
            peer / ours
        );
    }
    Ok(())
}

/// The mean time of a tick, in µs. Reading the script is not timed.
fn run(engine: impl Engine, scene: &Scene) -> Result<f64> {
    let mut script = Script::on(engine);
    script.run(&scene.script)?;
    let mut spent = Duration::ZERO;
    for tick in 0..TICKS {
        script.run(&(scene.before_tick)(tick))?;
        let start = Instant::now();
        script.engine().tick();
        spent += start.elapsed();
    }
    Ok(spent.as_secs_f64() * 1e6 / f64::from(TICKS))
}
