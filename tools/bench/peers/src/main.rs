//! Runs benchmarks on Box2D and Rapier, each on one thread.
//!
//! Each line of standard input is a `Request` in JSON, and is answered with a line that holds an
//! `Outcome`.

mod box2d;
mod rapier;

use anyhow::{Context, Result};
use wobble_bench_scenes::{Benchmark, Motor, PX_PER_METRE, PeerEngine, Request};

fn main() -> Result<()> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let Request { engine, tuning, benchmark: name, ticks } =
            serde_json::from_str(&line).with_context(|| format!("`{line}` is not a request"))?;
        let benchmark =
            Benchmark::named(&name).with_context(|| format!("there is no scene `{name}`"))?;
        let outcome = match engine {
            PeerEngine::Box2d => benchmark.run(box2d::World::new(&benchmark, tuning), ticks)?,
            PeerEngine::Rapier => benchmark.run(rapier::World::new(&benchmark, tuning), ticks)?,
        };
        println!("{}", serde_json::to_string(&outcome)?);
    }
    Ok(())
}

fn metres(px: f32) -> f32 {
    px / PX_PER_METRE
}

fn px(metres: f32) -> f32 {
    metres * PX_PER_METRE
}

/// In N·m. A density is the same number in both units, so a mass scales as an area does.
fn max_torque(motor: Motor) -> f32 {
    motor.max_torque / PX_PER_METRE.powi(4)
}
