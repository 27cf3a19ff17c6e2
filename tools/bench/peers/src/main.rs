//! Plays scenes on Box2D and Rapier, each on one thread.
//!
//! Each line of standard input is `ENGINE SUBSTEPS HERTZ SCENE TICKS`, and is answered with a line
//! of JSON.

mod box2d;
mod rapier;

use anyhow::{Context, Result, bail};
use wobble_bench_scenes::Scene;

/// Both peers are tuned for metres.
const PX_PER_METRE: f32 = 50.0;

/// The two settings that decide how far a stack sinks. The rest are each peer's defaults.
#[derive(Clone, Copy)]
struct Firmness {
    substeps: u8,
    /// Of a contact's spring. Both peers double it for a contact with a wall.
    hertz: f32,
}

fn main() -> Result<()> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let [engine, substeps, hertz, name, ticks] =
            line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            bail!("`{line}` is not ENGINE SUBSTEPS HERTZ SCENE TICKS");
        };
        let firmness = Firmness { substeps: number(substeps)?, hertz: number(hertz)? };
        let scene = Scene::named(name).with_context(|| format!("there is no scene `{name}`"))?;
        let ticks = number(ticks)?;
        let outcome = match engine {
            "box2d" => scene.play(box2d::World::new(&scene, firmness), ticks),
            "rapier" => scene.play(rapier::World::new(&scene, firmness), ticks),
            _ => bail!("there is no engine `{engine}`; there are box2d and rapier"),
        };
        println!("{}", serde_json::to_string(&outcome)?);
    }
    Ok(())
}

fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().ok().with_context(|| format!("`{word}` is not a number in range"))
}

fn metres(px: f32) -> f32 {
    px / PX_PER_METRE
}

fn px(metres: f32) -> f32 {
    metres * PX_PER_METRE
}
