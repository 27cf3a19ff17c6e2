//! Boxes that start in contact with each other.

use super::{bounds, grid, grid_by_columns, point, rectangle, square, world};
use crate::{Benchmark, Body, Chain, Collider};

/// Boxes of 1 m, with `base` of them in the bottom row, whose left end is at (`left`, `floor`).
fn pyramid(base: u32, left: f32, floor: f32) -> impl Iterator<Item = Body> {
    grid(base, base).filter(move |[column, row]| column + row < base as f32).map(
        move |[column, row]| {
            Body::new(point(left + 0.5 + column + row / 2.0, floor + 0.5 + row), [square(0.5)])
        },
    )
}

/// Box2D's has a base of 100.
pub fn large_pyramid() -> Benchmark {
    Benchmark {
        colliders: vec![Collider::new([rectangle(point(0.0, -1.0), 100.0, 1.0)])],
        bodies: pyramid(60, -30.0, 0.0).collect(),
        bounds: bounds(100.0, 0.0),
        ..world(300)
    }
}

/// Pyramids with a base of 10, on floors that are bare segments. Box2D's has 20 by 20 of them.
pub fn many_pyramids() -> Benchmark {
    const COUNT: u32 = 6;
    const SPACING: f32 = 11.0;
    let half_width = COUNT as f32 * SPACING / 2.0;
    let floors = (0..COUNT).map(|row| Chain {
        points: [-half_width, half_width].map(|x| point(x, row as f32 * SPACING)).to_vec(),
        radius: 0.0,
    });
    let pyramids = grid(COUNT, COUNT)
        .flat_map(|[column, row]| pyramid(10, column * SPACING - half_width + 0.5, row * SPACING));
    Benchmark {
        colliders: vec![Collider { chains: floors.collect(), ..Collider::new([]) }],
        bodies: pyramids.collect(),
        bounds: bounds(half_width, 0.0),
        ..world(300)
    }
}

/// A heavy box flies into a block of small ones, with no gravity. Box2D's block is 120 by 80, and
/// starts asleep.
pub fn smash() -> Benchmark {
    const SIDE: f32 = 0.4;
    let projectile = Body {
        velocity: point(40.0, 0.0),
        density: 8.0,
        ..Body::new(point(-20.0, 0.0), [square(4.0)])
    };
    let block = grid_by_columns(60, 40).map(|[column, row]| {
        Body::new(point(30.0 + column * SIDE, (row - 20.0) * SIDE), [square(SIDE / 2.0)])
    });
    Benchmark {
        gravity: 0.0,
        bodies: [projectile].into_iter().chain(block).collect(),
        ..world(300)
    }
}
