//! How far from the origin a scene still behaves as it does there.

use super::{BALL, CRATE};
use crate::runner::{Runner, assert_near};

/// The range of coordinates that the manual states, in px.
const RANGE: f32 = 65_000.0;
const CORNERS: [[f32; 2]; 3] = [[RANGE, RANGE], [-RANGE, RANGE], [RANGE, -RANGE]];

#[test]
fn a_pyramid_stands_and_sleeps_far_from_the_origin() {
    for [x, y] in CORNERS.into_iter().chain([[1e6; 2]]) {
        let mut scene = format!(
            "world w\ncollider floor world=w shape=box x={x} y={} halfWidth=500 halfHeight=50\n",
            y + 50.0
        );
        for row in 0..10_u8 {
            let y = y - 10.0 - 20.0 * f32::from(row);
            for nth in 0..10 - row {
                let x = x + 10.5 * f32::from(row + 2 * nth);
                scene += &format!("body top {CRATE} x={x} y={y}\n");
            }
        }
        let mut runner = Runner::new(&format!("{scene}tick 120"));
        assert_eq!(runner.get("top", ["sleeping"]), [1.0], "at {x}, {y}");
        assert_near(runner.get("top", ["x", "y"]), [x + 94.5, y - 190.0], 0.5);
    }
}

#[test]
fn a_pendulum_keeps_its_length_and_its_swing_at_the_edge_of_the_range() {
    for [x, y] in CORNERS {
        let mut runner = Runner::new(&format!(
            "world w\nbody bob {BALL} x={} y={}\njoint j world=w type=pin bodyA=bob pointX={x} pointY={y}",
            x + 80.0,
            y + 60.0
        ));
        let samples = runner.numbers(&"tick 1\nprint j length\nprint bob y\n".repeat(600));
        let (samples, _) = samples.as_chunks();
        let gap = samples.iter().map(|&[gap, _]| gap).fold(0.0, f32::max);
        let highest = samples[480..].iter().map(|&[_, y]| y).fold(f32::MAX, f32::min);
        assert!(gap < 0.02, "{gap}");
        assert_near([highest - y], [60.0], 0.1);
    }
}

/// A position is rounded once a tick, to 1/256 px.
#[test]
fn a_slow_body_keeps_its_speed_at_the_edge_of_the_range() {
    for speed in [0.2, 1.0, 5.0, 50.0] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\nbody b {BALL} x={RANGE} vx={speed}\ntick 120"
        ));
        assert_near([(runner.get("b", ["x"])[0] - RANGE) / 2.0], [speed], 0.12);
    }
}
