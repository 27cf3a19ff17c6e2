//! The scenes, by name.

use crate::{RADIUS, RATE, Scene, Shape, State, Wall};
use fastrand::Rng;

/// Half the thickness of a wall.
const WALL: f32 = 50.0;
/// The speed of the sliding disc, and of each sparse circle, in px/s.
const SPEED: f32 = 300.0;
/// A pile has this long to fall asleep, in seconds.
const BEDTIME: u32 = 30;

impl Scene {
    /// `tower`, `pyramid`, `disc`, or one of `circles-N`, `boxes-N`, `mixed-N`, `sparse-N` and
    /// `asleep-N` with N from 1 to 4,096.
    pub fn named(name: &str) -> Option<Self> {
        let sized = name.rsplit_once('-').and_then(|(family, count)| {
            Some((family, count.parse().ok().filter(|count| (1..=4096).contains(count))?))
        });
        Some(match (name, sized) {
            ("tower", _) => stack(|_| 1),
            ("pyramid", _) => stack(|row| 10 - row),
            ("disc", _) => disc(),
            (_, Some(("circles", count))) => pile(&[Shape::Circle], count),
            (_, Some(("boxes", count))) => pile(&[Shape::Box], count),
            (_, Some(("mixed", count))) => pile(&[Shape::Circle, Shape::Box], count),
            (_, Some(("sparse", count))) => sparse(count),
            (_, Some(("asleep", count))) => Self {
                sleeps: true,
                untimed_ticks: BEDTIME * RATE,
                ..pile(&[Shape::Circle], count)
            },
            _ => return None,
        })
    }
}

/// Four thick walls around the rectangle from (0, −height) to (width, 0), and bodies of the
/// contract's default material.
fn bin(width: f32, height: f32, bodies: impl IntoIterator<Item = (Shape, State)>) -> Scene {
    let (middle_x, middle_y) = (width / 2.0, -height / 2.0);
    let (across, up) = (middle_x + 2.0 * WALL, height / 2.0 + 2.0 * WALL);
    Scene {
        gravity: 1450.0,
        walls: vec![
            Wall { centre: [middle_x, WALL], half_size: [across, WALL] },
            Wall { centre: [-WALL, middle_y], half_size: [WALL, up] },
            Wall { centre: [width + WALL, middle_y], half_size: [WALL, up] },
            Wall { centre: [middle_x, -height - WALL], half_size: [across, WALL] },
        ],
        bodies: bodies.into_iter().collect(),
        restitution: 0.3,
        linear_damping: 0.08,
        angular_damping: 0.7,
        sleeps: false,
        untimed_ticks: 0,
    }
}

fn still(x: f32, height: u32) -> State {
    ([x, -(height as f32)], 0.0, [0.0; 2])
}

fn undamped(scene: Scene) -> Scene {
    Scene { linear_damping: 0.0, angular_damping: 0.0, ..scene }
}

/// `shapes` by turns on a jittered 18 px lattice, that fall into a bin.
fn pile(shapes: &[Shape], count: u32) -> Scene {
    let (mut rng, columns) = (Rng::with_seed(1), (2 * count).isqrt());
    let states = (0..count).map(|nth| {
        let (row, column) = (nth / columns, nth % columns);
        still((9 + 18 * column + 9 * (row % 2)) as f32 + 1.8 * (rng.f32() - 0.5), 30 + 18 * row)
    });
    bin((18 * columns + 9) as f32, 4000.0, shapes.iter().copied().cycle().zip(states))
}

/// Circles 64 px apart that fly about a closed box.
fn sparse(count: u32) -> Scene {
    let (mut rng, columns) = (Rng::with_seed(1), (count - 1).isqrt() + 1);
    let bodies = (0..count).map(|nth| {
        let [x, y] = [nth % columns, nth / columns].map(|cell| (32 + 64 * cell) as f32);
        let (sin, cos) = (rng.f32() * std::f32::consts::TAU).sin_cos();
        (Shape::Circle, ([x, -y], 0.0, [SPEED * cos, SPEED * sin]))
    });
    let side = (64 * columns) as f32;
    Scene { gravity: 0.0, restitution: 1.0, ..undamped(bin(side, side, bodies)) }
}

/// Ten centred rows of touching boxes.
fn stack(boxes_in_row: fn(u32) -> u32) -> Scene {
    let bodies = (0..10).flat_map(|row| {
        (0..boxes_in_row(row)).map(move |nth| {
            (Shape::Box, still((1008 + 16 * nth - 8 * boxes_in_row(row)) as f32, 8 + 16 * row))
        })
    });
    bin(2000.0, 1000.0, bodies)
}

/// A circle that slides along the floor with no spin.
fn disc() -> Scene {
    undamped(bin(4000.0, 1000.0, [(Shape::Circle, ([100.0, -RADIUS], 0.0, [SPEED, 0.0]))]))
}
