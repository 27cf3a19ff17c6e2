//! Small, equal bodies in a closed box, which both of Wobble's solvers can run.

use crate::{Benchmark, Body, Collider, Material, Point, RATE, Shape};
use fastrand::Rng;

/// A scene's time is the mean of this many ticks.
pub const TIMED_TICKS: u32 = 600;
/// A circle's radius, and half a box's side.
pub const RADIUS: f32 = 8.0;

/// The contract's default for a body.
const BODY_FRICTION: f32 = 0.4;
/// The contract's default for a collider.
const WALL_MATERIAL: Material = Material { friction: 0.55, restitution: 1.0 };
const WALL_HALF_THICKNESS: f32 = 50.0;
/// The speed of the sliding disc, and of each sparse circle, in px/s.
const SPEED: f32 = 300.0;
/// A pile has this long to fall asleep.
const SETTLING_SECONDS: u32 = 30;

/// Bodies of one size and material among four walls. The floor is at y = 0.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) gravity: f32,
    pub(crate) walls: [Wall; 4],
    /// Each body as it starts.
    pub bodies: Vec<SceneBody>,
    pub(crate) restitution: f32,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
    /// Whether it is left to fall asleep before it is timed.
    pub sleeps: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub centre: Point,
    pub half_size: Point,
}

/// A body of a [`Scene`], which is [`RADIUS`] in size.
#[derive(Clone, Copy, Debug)]
pub struct SceneBody {
    pub(crate) kind: ShapeKind,
    pub(crate) position: Point,
    pub(crate) velocity: Point,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ShapeKind {
    Circle,
    Box,
}

impl Scene {
    /// `tower`, `pyramid`, `disc`, or one of `circles-N`, `boxes-N`, `mixed-N`, `sparse-N` and
    /// `asleep-N` with N from 1 to 4,096.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "tower" => Some(stack(|_| 1)),
            "pyramid" => Some(stack(|row| 10 - row)),
            "disc" => Some(disc()),
            _ => Self::sized(name),
        }
    }

    fn sized(name: &str) -> Option<Self> {
        let (family, count) = name.rsplit_once('-')?;
        let count = count.parse().ok().filter(|count| (1..=4096).contains(count))?;
        Some(match family {
            "circles" => pile(&[ShapeKind::Circle], count),
            "boxes" => pile(&[ShapeKind::Box], count),
            "mixed" => pile(&[ShapeKind::Circle, ShapeKind::Box], count),
            "sparse" => sparse(count),
            "asleep" => Self { sleeps: true, ..pile(&[ShapeKind::Circle], count) },
            _ => return None,
        })
    }

    pub(crate) fn benchmark(&self) -> Benchmark {
        let walls =
            self.walls.map(|wall| Shape::Box { centre: wall.centre, half_size: wall.half_size });
        let material = Material { friction: BODY_FRICTION, restitution: self.restitution };
        let bodies = self.bodies.iter().map(|body| {
            let shape = match body.kind {
                ShapeKind::Circle => Shape::Circle { radius: RADIUS },
                ShapeKind::Box => Shape::Box { centre: [0.0; 2], half_size: [RADIUS; 2] },
            };
            Body { velocity: body.velocity, material, ..Body::new(body.position, [shape]) }
        });
        Benchmark {
            gravity: self.gravity,
            colliders: vec![Collider { material: WALL_MATERIAL, ..Collider::new(walls) }],
            bodies: bodies.collect(),
            linear_damping: self.linear_damping,
            angular_damping: self.angular_damping,
            sleeps: self.sleeps,
            untimed_ticks: if self.sleeps { SETTLING_SECONDS * RATE } else { 0 },
            ticks: TIMED_TICKS,
            ..Benchmark::default()
        }
    }
}

/// Four thick walls around the rectangle from (0, −height) to (width, 0), and bodies of the
/// contract's default material.
fn bin(width: f32, height: f32, bodies: impl IntoIterator<Item = SceneBody>) -> Scene {
    let middle_x = width / 2.0;
    let middle_y = -height / 2.0;
    let half = WALL_HALF_THICKNESS;
    let horizontal = [width / 2.0 + 2.0 * half, half];
    let vertical = [half, height / 2.0 + 2.0 * half];
    Scene {
        gravity: 1450.0,
        walls: [
            Wall { centre: [middle_x, half], half_size: horizontal },
            Wall { centre: [-half, middle_y], half_size: vertical },
            Wall { centre: [width + half, middle_y], half_size: vertical },
            Wall { centre: [middle_x, -height - half], half_size: horizontal },
        ],
        bodies: bodies.into_iter().collect(),
        restitution: 0.3,
        linear_damping: 0.08,
        angular_damping: 0.7,
        sleeps: false,
    }
}

fn at_rest(kind: ShapeKind, x: f32, height: u32) -> SceneBody {
    SceneBody { kind, position: [x, -(height as f32)], velocity: [0.0; 2] }
}

fn undamped(scene: Scene) -> Scene {
    Scene { linear_damping: 0.0, angular_damping: 0.0, ..scene }
}

/// Bodies of each of `kinds` in turn, on a jittered 18 px lattice, that fall into a bin.
fn pile(kinds: &[ShapeKind], count: u32) -> Scene {
    let mut rng = Rng::with_seed(1);
    let columns = (2 * count).isqrt();
    let bodies = (0..count).zip(kinds.iter().cycle()).map(|(index, &kind)| {
        let row = index / columns;
        let column = index % columns;
        let x = (9 + 18 * column + 9 * (row % 2)) as f32 + 1.8 * (rng.f32() - 0.5);
        at_rest(kind, x, 30 + 18 * row)
    });
    bin((18 * columns + 9) as f32, 4000.0, bodies)
}

/// Circles 64 px apart that fly about a closed box.
fn sparse(count: u32) -> Scene {
    let mut rng = Rng::with_seed(1);
    let columns = (count - 1).isqrt() + 1;
    let bodies = (0..count).map(|index| {
        let x = (32 + 64 * (index % columns)) as f32;
        let body = at_rest(ShapeKind::Circle, x, 32 + 64 * (index / columns));
        let (sin, cos) = (rng.f32() * std::f32::consts::TAU).sin_cos();
        SceneBody { velocity: [SPEED * cos, SPEED * sin], ..body }
    });
    let side = (64 * columns) as f32;
    Scene { gravity: 0.0, restitution: 1.0, ..undamped(bin(side, side, bodies)) }
}

/// Ten centred rows of touching boxes.
fn stack(boxes_in_row: fn(u32) -> u32) -> Scene {
    let bodies = (0..10).flat_map(|row| {
        (0..boxes_in_row(row)).map(move |column| {
            let x = (1008 + 16 * column - 8 * boxes_in_row(row)) as f32;
            at_rest(ShapeKind::Box, x, 8 + 16 * row)
        })
    });
    bin(2000.0, 1000.0, bodies)
}

/// A circle that slides along the floor with no spin.
fn disc() -> Scene {
    let disc =
        SceneBody { kind: ShapeKind::Circle, position: [100.0, -RADIUS], velocity: [SPEED, 0.0] };
    undamped(bin(4000.0, 1000.0, [disc]))
}
