//! Physical laws, as seeded property tests over random scenes.
//!
//! `WOBBLE_SEEDS=1000 cargo test --release --test solid laws` tries more scenes.

mod energy;
mod examples;
mod inelastic;
mod locality;
mod rigidity;
mod symmetry;
mod tunnelling;

use crate::runner::Runner;
use fastrand::Rng;
use wobble_core::{Capacity, Vec2, vec2};

/// Runs `check` for each seed, and fails with what it found wrong in all of them.
#[track_caller]
fn for_seeds(count: u64, check: impl Fn(&mut Rng) -> Result<(), String>) {
    let count = std::env::var("WOBBLE_SEEDS").map_or(count, |it| it.parse().unwrap());
    let failure = |seed| Some(format!("seed {seed}: {}", check(&mut Rng::with_seed(seed)).err()?));
    let failures: Vec<_> = (0..count).filter_map(failure).collect();
    assert!(failures.is_empty(), "{} of {count} failed\n{}", failures.len(), failures.join("\n"));
}

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
use ensure;

fn between(rng: &mut Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * rng.f32()
}

/// As likely in each factor of ten.
fn log_between(rng: &mut Rng, least: f32, most: f32) -> f32 {
    least * (most / least).powf(rng.f32())
}

fn roomy(script: &str) -> Runner {
    Runner::sized(Capacity::new().bodies(400).colliders(64), script)
}

/// A turn and perhaps a mirror image, which take a scene's own axes to the world's.
#[derive(Clone, Copy, Debug)]
pub struct Orientation {
    pub degrees: f32,
    pub mirror: f32,
}

impl Orientation {
    const UPRIGHT: Self = Self { degrees: 0.0, mirror: 1.0 };

    pub fn random(rng: &mut Rng) -> Self {
        let degrees = if rng.bool() { 90 * rng.u16(..4) } else { rng.u16(..360) };
        Self { degrees: degrees.into(), mirror: if rng.bool() { 1.0 } else { -1.0 } }
    }

    pub fn apply(self, x: f32, y: f32) -> Vec2 {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        vec2(cos * x * self.mirror - sin * y, sin * x * self.mirror + cos * y)
    }

    /// A vector of the world in the scene's own axes.
    pub fn undo(self, [x, y]: [f32; 2]) -> Vec2 {
        vec2(self.apply(1.0, 0.0).dot(vec2(x, y)), self.apply(0.0, 1.0).dot(vec2(x, y)))
    }

    /// Two keys, such as `vx` and `vy`, for a vector of the scene.
    pub fn keys(self, [x_key, y_key]: [&str; 2], x: f32, y: f32) -> String {
        let vector = self.apply(x, y);
        format!("{x_key}={} {y_key}={}", vector.x, vector.y)
    }

    pub fn pose(self, x: f32, y: f32, angle: f32) -> String {
        format!("{} angle={}", self.keys(["x", "y"], x, y), self.degrees + angle * self.mirror)
    }

    pub fn point(self, x: f32, y: f32) -> String {
        self.keys(["pointX", "pointY"], x, y)
    }

    pub fn world(self, gravity: f32) -> String {
        format!("world w {}", self.keys(["gravityX", "gravityY"], 0.0, gravity))
    }

    /// A floor whose top is at y=0.
    pub fn floor(self) -> String {
        let pose = self.pose(0.0, 50.0, 0.0);
        format!("collider floor world=w shape=box halfWidth=2000 halfHeight=50 {pose}")
    }
}
