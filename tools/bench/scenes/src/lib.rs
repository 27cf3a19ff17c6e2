//! The benchmarks as plain data, and the one way that any engine is timed on them.
//!
//! Lengths are in px and angles in radians. +y is down, and a positive angle is clockwise.

mod benchmark;
mod protocol;
mod scene;
mod script;
mod simulation;
pub mod suite;

pub use benchmark::*;
pub use protocol::*;
pub use scene::*;
pub use simulation::*;

/// Ticks in a second.
pub const RATE: u32 = 60;
/// Box2D and Rapier are tuned for metres, so every length is converted at this scale.
pub const PX_PER_METRE: f32 = 50.0;
/// Slower contacts do not bounce, in px/s.
pub const RESTITUTION_THRESHOLD: f32 = 110.0;

/// The x and y of a point or a vector.
pub type Point = [f32; 2];
