//! Loose bodies in a container, most of them kept moving by a motor or a kinematic body.

use super::{
    bounds, grid, grid_by_columns, motor, point, polar, polygon, px, rectangle, square, world,
};
use crate::{
    Benchmark, Body, Chain, Collider, Filter, Joint, JointKind, Material, Motion, Motor, RATE,
    Shape,
};
use std::f32::consts::{PI, TAU};

/// Of the tumbler and the washer: anticlockwise, in radians a second.
const DRUM_SPEED: f32 = 25.0 * PI / 180.0;

/// Adds a body that a motor turns about its origin.
fn add_rotor(benchmark: &mut Benchmark, body: Body, motor: Option<Motor>) {
    let anchor = body.position;
    let body = benchmark.add_body(body);
    let kind = JointKind::Revolute { limits: None, motor };
    benchmark.joints.push(Joint { kind, body, base: None, anchor });
}

/// 45 by 45 squares, `spacing` apart, about the centre of a drum.
fn drum_contents(half_side: f32, spacing: f32, offset: f32) -> impl Iterator<Item = Body> {
    grid(45, 45).map(move |[column, row]| {
        let position = point(column * spacing - offset, 10.0 + row * spacing - offset);
        Body::new(position, [square(half_side)])
    })
}

/// A hollow square on a motor, at Box2D's own size.
pub fn tumbler() -> Benchmark {
    let mut benchmark = Benchmark { bounds: bounds(15.0, -5.0), ..world(500) };
    let sides = [
        rectangle(point(10.0, 0.0), 0.5, 10.0),
        rectangle(point(-10.0, 0.0), 0.5, 10.0),
        rectangle(point(0.0, 10.0), 10.0, 0.5),
        rectangle(point(0.0, -10.0), 10.0, 0.5),
    ];
    let drum = Body { density: 50.0, ..Body::new(point(0.0, 10.0), sides) };
    add_rotor(&mut benchmark, drum, motor(DRUM_SPEED, 1e8));
    benchmark.bodies.extend(drum_contents(0.125, 0.4, 9.0));
    benchmark
}

/// A kinematic ring of 36 pieces, with four paddles. Box2D's holds 90 by 90 squares.
pub fn washer() -> Benchmark {
    const STEP: f32 = TAU / 36.0;
    let sector = |inner: f32, outer: f32, from: f32, to: f32| {
        polygon([polar(inner, from), polar(outer, from), polar(outer, to), polar(inner, to)])
    };
    let starts = (0..36).map(|index| index as f32 * STEP);
    let ring = starts.clone().map(|at| sector(16.0, 18.0, at - 0.1 * STEP, at + 1.1 * STEP));
    let paddles = starts.step_by(9).map(|at| sector(14.0, 16.0, at, at + STEP));
    let drum = Collider {
        position: point(0.0, 10.0),
        motion: Some(Motion::Rotate { angular_velocity: -DRUM_SPEED }),
        ..Collider::new(ring.chain(paddles).collect::<Vec<_>>())
    };
    Benchmark {
        colliders: vec![drum],
        bodies: drum_contents(0.1, 0.21, 4.95).collect(),
        bounds: bounds(18.0, -8.0),
        ..world(500)
    }
}

/// A bar turns fast through mixed shapes, inside a loop of 360 segments. Box2D's has 6,076 shapes.
pub fn spinner() -> Benchmark {
    const COLUMNS: u32 = 92;
    let material = Material::inelastic(0.1);
    let points = (0..=360).map(|degrees| polar(40.0, ((degrees % 360) as f32).to_radians()));
    let ring = Collider {
        position: point(0.0, 32.0),
        chains: vec![Chain { points: points.collect(), radius: 0.0 }],
        material,
        ..Collider::new([])
    };
    let mut benchmark = Benchmark {
        colliders: vec![ring],
        bounds: bounds(40.0, -8.0),
        first_overlap_tick: 2 * RATE,
        ..world(500)
    };

    let corners = [point(-0.4, -20.0), point(0.4, -20.0), point(0.4, 20.0), point(-0.4, 20.0)];
    let shape = Shape::Polygon { points: corners.to_vec(), radius: px(0.2) };
    let bar = Body {
        material: Material::inelastic(0.0),
        // Its tip reaches through the ring. In Box2D's scene their joint keeps them from colliding.
        filter: Filter { mask: !Filter::COLLIDER.category, ..Filter::BODY },
        ..Body::new(point(0.0, 12.0), [shape])
    };
    // Box2D's torque has no limit, and this one is never reached.
    add_rotor(&mut benchmark, bar, motor(5.0, 1e12));

    let shapes = [
        Shape::Capsule { ends: [point(-0.25, 0.0), point(0.25, 0.0)], radius: px(0.25) },
        Shape::Circle { radius: px(0.35) },
        square(0.35),
    ];
    for ([column, row], shape) in grid(COLUMNS, 16).zip(shapes.iter().cycle()).take(1400) {
        let body = Body::new(point(column / 2.0 - 23.0, 2.0 + row / 2.0), [shape.clone()]);
        benchmark.bodies.push(Body { density: 0.25, material, ..body });
    }
    benchmark
}

/// A floor and two walls of overlapping 1 m tiles.
fn tiled_bin(half_width: u32, height: u32) -> Collider {
    let edge = half_width as f32;
    let floor = (0..=2 * half_width).map(|x| rectangle(point(x as f32 - edge, 0.0), 0.55, 0.5));
    let wall = |x| (1..=height).map(move |y| rectangle(point(x, y as f32), 0.5, 0.55));
    Collider::new(floor.chain(wall(-edge)).chain(wall(edge)).collect::<Vec<_>>())
}

/// 1 for an even row and −1 for an odd one, so that a column does not land as a tower.
fn stagger(row: f32) -> f32 {
    1.0 - 2.0 * (row % 2.0)
}

/// A kinematic block pushes through pentagons. Box2D's has 40 rows of them.
pub fn junkyard() -> Benchmark {
    let pusher = Collider {
        motion: Some(Motion::Oscillate { amplitude: px(60.0), angular_frequency: 0.2 }),
        ..Collider::new([rectangle(point(0.0, 4.0), 2.0, 4.0)])
    };
    // The corners are at multiples of this angle, which are listed in their order round the centre.
    let step = PI * (5.0_f32.sqrt() - 1.0);
    let pentagon = polygon([0.0, 2.0, 4.0, 1.0, 3.0].map(|multiple| polar(0.25, multiple * step)));
    let bodies = grid_by_columns(200, 10).map(|[column, row]| {
        Body::new(point(0.75 * column - 75.0 - 0.1 * stagger(row), 15.0 + row), [pentagon.clone()])
    });
    Benchmark {
        colliders: vec![tiled_bin(80, 50), pusher],
        bodies: bodies.collect(),
        bounds: bounds(80.0, 0.0),
        ..world(500)
    }
}

/// Bodies of two crossed triangles fall into a bin. Box2D's has 150 rows of them.
pub fn compounds() -> Benchmark {
    let triangles = [-1.0, 1.0]
        .map(|side| polygon([point(side, 0.0), point(-0.5 * side, 1.0), point(0.0, 2.0)]));
    let bodies = grid_by_columns(20, 25).map(|[column, row]| Body {
        material: Material::inelastic(0.5),
        ..Body::new(
            point(2.0 * column - 19.0 + 0.25 * stagger(row), 5.575 + 2.25 * row),
            triangles.clone(),
        )
    });
    Benchmark {
        colliders: vec![tiled_bin(40, 100)],
        bodies: bodies.collect(),
        bounds: bounds(40.0, 0.0),
        ..world(500)
    }
}
