//! Scenes whose outcome a textbook gives.

use crate::runner::{Runner, UNDAMPED, assert_near};
use crate::{G, ROOM, assert_within};

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    for radius in [8.0_f32, 20.0] {
        let mut runner = Runner::new(&format!(
            "{ROOM}\nbody b world=w shape=circle radius={radius} x=0 y=-{radius} vx=300 {UNDAMPED}
            tick 180"
        ));
        let [vx, spin] = runner.get("b", ["vx", "spin"]);
        assert_near([vx, spin.to_radians() * radius], [200.0, 200.0], 0.02);
    }
}

/// A body on a slope that falls to the right by `degrees`, with a friction of 0.5.
fn on_slope(shape: &str, degrees: f32) -> Runner {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Runner::new(&format!(
        "world w gravityY={G} sleep=0
        collider slope world=w shape=box halfWidth=3000 halfHeight=10 angle={degrees} friction=0.5
        body b world=w {shape} x={} y={} angle={degrees} friction=0.5 maxSpin=99999 {UNDAMPED}",
        20.0 * sin,
        -20.0 * cos
    ))
}

#[test]
fn a_box_holds_on_a_slope_up_to_its_friction_and_then_slides_as_theory_says() {
    let square = "shape=box halfWidth=10 halfHeight=10";
    // The angle of friction is 26.565°.
    for degrees in [5.0, 20.0, 26.0, 26.4] {
        let mut runner = on_slope(square, degrees);
        let start = runner.get("b", ["x", "y"]);
        // It is set down with no load on it, and slips until friction has caught up.
        runner.run("tick 60");
        let seated = runner.get("b", ["x", "y"]);
        assert_near(seated, start, 0.2);
        runner.run("tick 600");
        assert_near(runner.get("b", ["x", "y"]), seated, 0.005);
    }
    for degrees in [27.0_f32, 30.0, 40.0] {
        let mut runner = on_slope(square, degrees);
        let [before, after] = runner.numbers("tick 30\nprint b speed\ntick 60\nprint b speed")[..]
        else {
            unreachable!()
        };
        let (sin, cos) = degrees.to_radians().sin_cos();
        assert_within(after - before, G * (sin - 0.5 * cos), 0.005);
    }
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_of_a_sliders_acceleration() {
    let speed = on_slope("shape=circle radius=10", 20.0).numbers("tick 60\nprint b speed")[0];
    assert_within(speed, 2.0 / 3.0 * G * 20_f32.to_radians().sin(), 0.005);
}

#[test]
fn a_ball_bounces_to_the_height_that_its_restitution_gives() {
    for (restitution, bounces) in [(1.0_f32, 10), (0.7, 2)] {
        let mut runner = Runner::new(&format!(
            "{ROOM}\nbody b world=w shape=circle radius=10 y=-210 restitution={restitution} {UNDAMPED}"
        ));
        let mut heights = vec![200.0];
        while heights.len() <= bounces {
            let [vy] = runner.get("b", ["vy"]);
            let [y, after] = runner.numbers("tick 1\nprint b y vy")[..] else { unreachable!() };
            heights.extend((vy < 0.0 && after >= 0.0).then_some(-y - 10.0));
        }
        assert_within(heights[bounces], 200.0 * restitution.powi(2 * bounces as i32), 0.03);
    }
}

#[test]
fn billiard_balls_part_at_right_angles() {
    let ball = format!("world=w shape=circle radius=10 restitution=1 friction=0 {UNDAMPED}");
    for speed in [200.0, 1500.0, 5000.0] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\nbody cue {ball} x=-111 y=-10 vx={speed}\nbody b {ball} x=0 y=0\ntick 60"
        ));
        // They meet at 30° to the cue ball's path.
        let (sin, cos) = 30_f32.to_radians().sin_cos();
        assert_near(
            runner.get("b", ["vx", "vy"]),
            [speed * cos * cos, speed * cos * sin],
            speed * 0.01,
        );
        assert_near(
            runner.get("cue", ["vx", "vy"]),
            [speed * sin * sin, -speed * cos * sin],
            speed * 0.01,
        );
    }
}

#[test]
fn a_fast_near_miss_is_a_miss() {
    for shape in ["shape=circle radius=10", "shape=box halfWidth=10 halfHeight=10"] {
        for x in -140..-100 {
            let mut runner = Runner::new(&format!(
                "world w gravityY=0\nbody b world=w {shape} x=0 y=0
                body shot world=w {shape} x={x} y=-20.4 vx=3000 {UNDAMPED}\ntick 9"
            ));
            assert_near(runner.get("shot", ["vx", "vy"]), [3000.0, 0.0], 0.0);
        }
    }
}

fn cradle(gap: f32, lifted: usize) -> Runner {
    let mut runner = Runner::new(&format!("world w gravityY={G}"));
    for nth in 0..5 {
        let hook = nth as f32 * (20.0 + gap);
        let (sin, cos) = if nth < lifted { 40_f32.to_radians().sin_cos() } else { (0.0, 1.0) };
        let (x, y) = (hook - 100.0 * sin, 100.0 * cos);
        runner.run(&format!(
            "body b{nth} world=w shape=circle radius=10 x={x} y={y} restitution=1 friction=0 bounceSpeed=0 {UNDAMPED}
            joint j{nth} world=w type=rod bodyA=b{nth} pointX={x} pointY={y} pointX={hook} pointY=0"
        ));
    }
    runner
}

#[test]
fn as_many_balls_come_out_of_newtons_cradle_as_went_in() {
    let fall = 100.0 * (1.0 - 40_f32.to_radians().cos());
    for (gap, lifted) in [(0.0, 1), (0.01, 1), (0.5, 1), (0.0, 2), (0.1, 2)] {
        let mut runner = cradle(gap, lifted);
        runner.run("tick 30");
        for nth in 0..5 {
            let [y, speed] = runner.get(&format!("b{nth}"), ["y", "speed"]);
            let share = (100.0 - y + speed * speed / (2.0 * G)) / fall;
            let want = if nth < 5 - lifted { 0.0 } else { 1.0 };
            assert!(
                (share - want).abs() < 0.02,
                "ball {nth} has {share}: gap {gap}, {lifted} lifted"
            );
        }
    }
}

#[test]
fn the_cradle_keeps_its_energy_for_twenty_seconds() {
    for gap in [0.0, 0.1] {
        let mut runner = cradle(gap, 1);
        let [start] = runner.get("w", ["energy"]);
        let swing = start + 5.0 * runner.get("b0", ["mass"])[0] * G * 100.0;
        for _ in 0..1200 {
            assert_within(runner.numbers("tick 1\nprint w energy")[0] - start + swing, swing, 0.02);
        }
    }
}

#[test]
fn collisions_keep_momentum() {
    let mut runner = Runner::new("world w gravityY=0");
    for nth in 0..12 {
        let (sin, cos) = (nth as f32 * 0.52).sin_cos();
        let shape =
            ["circle radius=9", "box halfWidth=12 halfHeight=6", "capsule halfWidth=8 radius=5"]
                [nth % 3];
        runner.run(&format!(
            "body b{nth} world=w shape={shape} x={} y={} vx={} vy={} spin=200 maxSpin=1e6 {UNDAMPED}",
            90.0 * cos,
            90.0 * sin,
            60.0 - 200.0 * cos + 40.0 * sin,
            30.0 - 200.0 * sin - 40.0 * cos,
        ));
    }
    let queries = ["momentumX", "momentumY", "angularMomentum", "energy"];
    let before = runner.get("w", queries);
    runner.run("tick 120");
    let after = runner.get("w", queries);
    (0..2).for_each(|axis| assert_within(after[axis], before[axis], 1e-4));
    assert_within(after[2], before[2], 0.03);
    assert!(after[3] < before[3] * 0.6, "they did not collide");
}
