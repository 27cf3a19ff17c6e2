//! The scenes of Box2D's own benchmark, with fewer bodies, and one like the Sandbox app's.
//!
//! Box2D's dimensions are in metres with +y up, and are written so here. No scene has restitution.

mod containers;
mod joints;
mod sandbox;
mod stacks;

use crate::{Aabb, Benchmark, Motor, PX_PER_METRE, Point, Shape};

/// In px/s².
const GRAVITY: f32 = 10.0 * PX_PER_METRE;
const SAMPLE_INTERVAL: u32 = 5;

struct Entry {
    name: &'static str,
    build: fn() -> Benchmark,
}

const SUITE: [Entry; 11] = [
    Entry { name: "large-pyramid", build: stacks::large_pyramid },
    Entry { name: "many-pyramids", build: stacks::many_pyramids },
    Entry { name: "joint-grid", build: joints::joint_grid },
    Entry { name: "rain", build: joints::rain },
    Entry { name: "smash", build: stacks::smash },
    Entry { name: "tumbler", build: containers::tumbler },
    Entry { name: "spinner", build: containers::spinner },
    Entry { name: "washer", build: containers::washer },
    Entry { name: "junkyard", build: containers::junkyard },
    Entry { name: "compounds", build: containers::compounds },
    Entry { name: "sandbox", build: sandbox::sandbox },
];

/// The name of each benchmark in the suite.
pub fn names() -> impl Iterator<Item = &'static str> {
    SUITE.iter().map(|entry| entry.name)
}

pub(crate) fn named(name: &str) -> Option<Benchmark> {
    SUITE.iter().find(|entry| entry.name == name).map(|entry| (entry.build)())
}

/// An empty world with no sleep or damping.
fn world(ticks: u32) -> Benchmark {
    Benchmark {
        gravity: GRAVITY,
        ticks,
        sample_interval: Some(SAMPLE_INTERVAL),
        ..Benchmark::default()
    }
}

fn px(metres: f32) -> f32 {
    metres * PX_PER_METRE
}

/// From metres, with +y up.
fn point(x: f32, y: f32) -> Point {
    [px(x), -px(y)]
}

/// The point at `radius` metres from the origin, `angle` anticlockwise from +x.
fn polar(radius: f32, angle: f32) -> Point {
    point(radius * angle.cos(), radius * angle.sin())
}

/// Everything above `floor` and within `half_width` of x = 0, in metres.
fn bounds(half_width: f32, floor: f32) -> Option<Aabb> {
    Some(Aabb { min: [-px(half_width), f32::NEG_INFINITY], max: point(half_width, floor) })
}

/// Its half sizes are in metres.
fn rectangle(centre: Point, half_width: f32, half_height: f32) -> Shape {
    Shape::Box { centre, half_size: [px(half_width), px(half_height)] }
}

fn square(half_side: f32) -> Shape {
    rectangle([0.0; 2], half_side, half_side)
}

fn polygon(points: impl Into<Vec<Point>>) -> Shape {
    Shape::Polygon { points: points.into(), radius: 0.0 }
}

/// From an anticlockwise speed and a torque in N·m. A torque is a mass times an area, and a mass is
/// a density times an area, so the scale counts four times.
fn motor(speed: f32, max_torque: f32) -> Option<Motor> {
    Some(Motor { speed: -speed, max_torque: max_torque * PX_PER_METRE.powi(4) })
}

/// The column and row of each cell of a grid, a row at a time.
fn grid(columns: u32, rows: u32) -> impl Iterator<Item = [f32; 2]> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [column as f32, row as f32]))
}

/// As [`grid`], but a column at a time. The order of creation affects every engine's speed.
fn grid_by_columns(columns: u32, rows: u32) -> impl Iterator<Item = [f32; 2]> {
    grid(rows, columns).map(|[row, column]| [column, row])
}
