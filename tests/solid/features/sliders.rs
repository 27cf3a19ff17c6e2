//! Slider and wheel joints.

use super::{BALL, CRATE, TURNS, position, run_until_asleep, under_gravity, velocity};
use crate::laws::Orientation;
use crate::runner::{Runner, UNDAMPED, assert_near};
use crate::{G, assert_within};

fn axis(turn: Orientation, x: f32, y: f32) -> String {
    turn.keys(["axisX", "axisY"], x, y)
}

#[test]
fn a_body_slides_down_a_slider_as_down_a_smooth_slope() {
    for turn in TURNS {
        let mut runner = under_gravity(
            turn,
            &format!(
                "body b {CRATE} mass=2 {}\njoint j world=w type=slider bodyA=b {} {}\ntick 30",
                turn.pose(0.0, 0.0, 0.0),
                turn.point(30.0, 0.0),
                axis(turn, 4.0, 3.0),
            ),
        );
        let speed = 0.6 * G * 0.5;
        assert_near(velocity(&mut runner, turn, "b"), [0.8 * speed, 0.6 * speed], 0.5);
        assert_within(runner.get("j", ["translation"])[0], speed * 0.25, 0.01);
        assert_within(runner.get("j", ["strain"])[0], 0.8 * 2.0 * G, 0.01);
        assert_near(runner.get("b", ["angle"]), [turn.degrees], 0.01);
    }
}

/// A lift that rises at 60 px/s, with a load of `mass` times its own to one side.
fn lift(turn: Orientation, mass: f32) -> Runner {
    under_gravity(
        turn,
        &format!(
            "body lift world=w shape=box halfWidth=40 halfHeight=4 mass=1 {}
        body load {CRATE} mass={mass} {}
        joint j world=w type=slider bodyA=lift {} lowerTranslation=-10 upperTranslation=100 \
        motorSpeed=60 motorForce=1e5",
            turn.pose(0.0, 0.0, 0.0),
            turn.pose(25.0, -14.0, 0.0),
            axis(turn, 0.0, -1.0),
        ),
    )
}

#[test]
fn a_lift_carries_a_load_between_its_limits_and_sleeps_at_each() {
    for turn in TURNS {
        let mut runner = lift(turn, 20.0);
        for (command, limit) in [("", 100.0), ("do j motor -60 1e5", -10.0)] {
            runner.run(command);
            run_until_asleep(&mut runner, "load");
            assert_near(runner.get("j", ["translation"]), [limit], 0.05);
            assert_near([position(&mut runner, turn, "load")[1]], [-14.0 - limit], 0.5);
        }
    }
}

#[test]
fn a_load_rides_a_rising_lift_without_shaking_or_creeping() {
    for (turn, mass) in TURNS.into_iter().zip([20.0, 1.0, 5.0]) {
        let mut runner = lift(turn, mass);
        runner.run("tick 60");
        // The motor's force takes a while to bring both up to speed.
        let lag = 60.0 * 60.0 / (2.0 * (1e5 / (1.0 + mass) - G));
        assert_near(runner.get("j", ["translation"]), [60.0 - lag], 60.0 / 360.0);
        let [start, _] = position(&mut runner, turn, "load");
        for _ in 0..30 {
            runner.run("tick 1");
            assert_near(velocity(&mut runner, turn, "load"), [0.0, -60.0], 0.5);
        }
        assert_near(position(&mut runner, turn, "load"), [start, -104.0 + lag], 0.5);
    }
}

#[test]
fn a_heavy_load_with_restitution_does_not_sink_into_a_lift() {
    let mut runner = Runner::new(&format!(
        "world w gravityY={G}\nbody lift world=w shape=box halfWidth=40 halfHeight=4 mass=1
        body load {CRATE} mass=20 x=25 y=-14 restitution=0.3
        joint j world=w type=slider bodyA=lift axisY=-1 motorSpeed=60 motorForce=1e6\ntick 120"
    ));
    assert_near(runner.get("load", ["y", "vy", "angle"]), [-134.0, -60.0, 0.0], 1.0);
}

#[test]
fn a_sliders_motor_pushes_with_no_more_than_its_force() {
    for (force, want) in [(3.0 * G, -0.25 * G), (G, 0.25 * G)] {
        let mut runner = under_gravity(TURNS[0], &format!(
            "body b {CRATE} mass=2
            joint j world=w type=slider bodyA=b axisY=-1 motorSpeed=3000 motorForce={force}\ntick 30"
        ));
        assert_within(runner.get("b", ["vy"])[0], want, 0.005);
    }
}

#[test]
fn a_fast_body_stops_at_a_sliders_limit() {
    let mut runner = Runner::new(&format!(
        "world w\nbody b {CRATE} vx=3000\njoint j world=w type=slider bodyA=b upperTranslation=70"
    ));
    for _ in 0..10 {
        assert!(runner.numbers("tick 1\nprint j translation")[0] < 70.1);
    }
    assert_near(runner.get("b", ["x", "vx"]), [70.0, 0.0], 0.1);
}

/// On a smooth rod that turns at ω, r = r₀ cosh ωt.
#[test]
fn a_sliders_axis_turns_with_its_second_body() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0
        body rod world=w shape=box halfWidth=200 halfHeight=2 kinematic=1 spin={spin}
        body bead {BALL} x=20 vy=40 spin={spin}
        joint j world=w type=slider bodyA=bead bodyB=rod\ntick 60",
        spin = 2.0_f32.to_degrees()
    ));
    let radius = 20.0 * 2.0_f32.cosh();
    assert_near(runner.get("j", ["translation"]), [radius - 20.0], 0.75);
    assert_near(
        runner.get("bead", ["x", "y"]),
        [2.0_f32.cos() * radius, 2.0_f32.sin() * radius],
        0.75,
    );
    assert_near(runner.get("bead", ["angle"]), [2.0_f32.to_degrees()], 0.1);
}

#[test]
fn a_slider_between_free_bodies_keeps_their_momentum_and_energy() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0\nbody a {CRATE} mass=1 x=40 vy=90\nbody b {CRATE} mass=3 vy=-30
        joint j world=w type=slider bodyA=a bodyB=b\ntick 1"
    ));
    let [energy] = runner.get("w", ["energy"]);
    runner.run("tick 120");
    assert_near(runner.get("w", ["momentumX", "momentumY"]), [0.0; 2], 0.05);
    assert_within(runner.get("w", ["angularMomentum"])[0], 3600.0, 0.02);
    assert_within(runner.get("w", ["energy"])[0], energy, 0.02);
}

#[test]
fn a_suspension_settles_where_hookes_law_or_its_limit_says() {
    for (keys, want) in [("", G / 100.0), ("upperTranslation=5", 5.0)] {
        let mut runner = under_gravity(
            TURNS[0],
            &format!(
                "body b {BALL} mass=7 vx=50 spin=90
            joint j world=w type=wheel bodyA=b stiffness=100 damping=15 {keys}\ntick 180"
            ),
        );
        assert_near(runner.get("j", ["translation"]), [want], 0.05);
        assert_near(runner.get("b", ["x", "y", "spin"]), [0.0, want, 90.0], 0.05);
        assert_within(runner.get("w", ["springEnergy"])[0], 350.0 * want * want, 0.02);
    }
}

#[test]
fn a_car_sits_on_its_suspension_drives_and_brakes() {
    for turn in TURNS {
        let mut scene = format!(
            "{} friction=1\nbody car world=w shape=box halfWidth=40 halfHeight=6 mass=10 {UNDAMPED} {}\n",
            turn.floor(),
            turn.pose(0.0, -30.0, 0.0),
        );
        for (name, x) in [("rear", -30.0), ("front", 30.0)] {
            scene += &format!(
                "body {name} {BALL} mass=1 friction=1 {}
                joint {name}_axle world=w type=wheel bodyA={name} bodyB=car {} stiffness=150 damping=10\n",
                turn.pose(x, -10.0, 0.0), axis(turn, 0.0, 1.0),
            );
        }
        let mut runner = under_gravity(turn, &scene);
        run_until_asleep(&mut runner, "car");
        // Each spring is sized for the whole chassis, and carries half of it.
        let sag = G / 150.0 / 2.0;
        assert_near(runner.get("rear_axle", ["translation"]), [-sag], 0.1);
        assert_near(position(&mut runner, turn, "car"), [0.0, sag - 30.0], 0.1);

        runner.run("do rear_axle motor 720 4e4\ntick 180");
        assert_near(velocity(&mut runner, turn, "car"), [720.0_f32.to_radians() * 10.0, 0.0], 1.0);
        assert_within(runner.get("front", ["spin"])[0], 720.0, 0.01);
        runner.run("do rear_axle motor 0 4e4");
        run_until_asleep(&mut runner, "car");
    }
}
