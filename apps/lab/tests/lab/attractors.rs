//! The strange attractors, against their published equations.

use crate::{run, simulation};
use wobble_lab_physics::Vec3;

type Point = [f64; 3];

#[test]
fn none_of_288_bodies_leaves_any_attractor_in_60_s() {
    let reaches = [
        ("lorenz", 60.0),
        ("rossler", 30.0),
        ("aizawa", 2.5),
        ("thomas", 8.0),
        ("halvorsen", 20.0),
    ];
    for (flow, reach) in reaches {
        let mut simulation = simulation(&format!("scene=attractors flow={flow}"));
        assert_eq!(simulation.points().len(), 288);
        run(&mut simulation, 60.0, |simulation| {
            assert!(simulation.points().iter().all(|at| at.length() < reach), "{flow}")
        });
        assert!(!simulation.readout().contains("escaped"), "{}", simulation.readout());
        let points = simulation.points();
        let spread = points.iter().map(|at| (*at - points[0]).length()).fold(0.0, f32::max);
        assert!(spread > reach / 4.0, "{flow} has shrunk to {spread}");
    }
}

fn velocity(flow: &str, [x, y, z]: Point) -> Point {
    match flow {
        "lorenz" => [10.0 * (y - x), 28.0 * x - x * z - y, x * y - 8.0 * z / 3.0],
        "rossler" => [-y - z, x + 0.2 * y, 0.2 + z * x - 5.7 * z],
        "aizawa" => [
            (z - 0.7) * x - 3.5 * y,
            3.5 * x + (z - 0.7) * y,
            0.6 + 0.95 * z - z.powi(3) / 3.0 - (x * x + y * y) * (1.0 + 0.25 * z)
                + 0.1 * z * x.powi(3),
        ],
        "thomas" => [y.sin() - 0.18 * x, z.sin() - 0.18 * y, x.sin() - 0.18 * z],
        _ => {
            [[x, y, z], [y, z, x], [z, x, y]].map(|[a, b, c]| -1.4 * a - 4.0 * b - 4.0 * c - b * b)
        }
    }
}

/// By Euler's method, in steps too small for it to matter.
fn carried(flow: &str, start: Vec3, time: f64) -> Vec3 {
    const STEPS: u32 = 4000;
    let step = |at: Point, _| {
        let velocity = velocity(flow, at);
        [0, 1, 2].map(|axis| at[axis] + velocity[axis] * time / f64::from(STEPS))
    };
    (0..STEPS).fold(<[f32; 3]>::from(start).map(f64::from), step).map(|part| part as f32).into()
}

#[test]
fn the_bodies_start_a_quarter_second_apart_on_one_orbit_and_follow_its_equations() {
    let paces =
        [("lorenz", 0.3), ("rossler", 1.2), ("aizawa", 0.55), ("thomas", 4.5), ("halvorsen", 0.4)];
    for (flow, pace) in paces {
        let mut simulation = simulation(&format!("scene=attractors flow={flow}"));
        let start = simulation.points();
        run(&mut simulation, 0.25, |_| {});
        for (pair, moved) in start.windows(2).zip(simulation.points()).step_by(7) {
            let expected = carried(flow, pair[0], pace / 4.0);
            let way = (expected - pair[0]).length();
            assert!((moved - expected).length() < 0.002 * way, "{flow}: {moved:?}, {expected:?}");
            assert!((pair[1] - expected).length() < 0.01 * way, "{flow}: {pair:?}, {expected:?}");
        }
    }
}
