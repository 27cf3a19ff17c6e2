//! Plays scenes on Box2D and Rapier, each on one thread and with its default settings.
//!
//! Each line of standard input is `ENGINE SCENE TICKS`, and is answered with a line of JSON.

mod box2d;
mod rapier;

use anyhow::{Context, Result, bail};
use wobble_scenes::Scene;

/// Both peers are tuned for metres.
const PX_PER_METRE: f32 = 50.0;

fn main() -> Result<()> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let [engine, name, ticks] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("`{line}` is not ENGINE SCENE TICKS");
        };
        let scene = Scene::named(name).with_context(|| format!("there is no scene `{name}`"))?;
        let ticks = ticks.parse().with_context(|| format!("`{ticks}` is not a number of ticks"))?;
        let outcome = match engine {
            "box2d" => scene.play(box2d::World::new(&scene), ticks),
            "rapier" => scene.play(rapier::World::new(&scene), ticks),
            _ => bail!("there is no engine `{engine}`; there are box2d and rapier"),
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
