//! The solid solver against closed-form physics, and against the faults that it must not have.

mod closed_forms;
#[path = "../either/mod.rs"]
mod either;
mod features;
mod joints;
mod laws;
mod machines;
mod moving_colliders;
mod queries;
mod shapes;
mod shared_features;
mod sleep;
mod stacks;
mod typed_api;

use either::runner;

const WORLD_KEYS: &str = "solver=solid";

const G: f32 = 1450.0;
/// How far a body's own weight presses it into the floor: g·h² over the contact spring's stiffness,
/// for six microsteps a tick.
const DENT: f32 = G / (360.0 * 360.0) / 1.7;
/// A world with the benchmarks' gravity, and a floor whose top is at y=0.
const ROOM: &str = "world w gravityY=1450
    collider floor world=w shape=box x=0 y=50 halfWidth=9000 halfHeight=50";

#[track_caller]
fn assert_within(got: f32, want: f32, share: f32) {
    assert!((got - want).abs() <= (want * share).abs(), "got {got}, want {want} within {share}");
}
