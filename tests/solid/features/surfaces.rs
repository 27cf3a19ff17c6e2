//! Conveyors and rolling resistance.

use super::{BALL, CRATE, TURNS, position, run_until_asleep, under_gravity, velocity};
use crate::runner::{Runner, assert_near, points};
use crate::{G, ROOM, assert_within};

#[test]
fn friction_brings_a_crate_up_to_a_belts_speed() {
    for turn in TURNS {
        let mut runner = under_gravity(
            turn,
            &format!(
                "{} surfaceSpeed=200 friction=0.2\nbody b {CRATE} friction=0.2 {}\ntick 30",
                turn.floor(),
                turn.pose(0.0, -10.0, 0.0),
            ),
        );
        assert_near(velocity(&mut runner, turn, "b"), [0.2 * G * 0.5, 0.0], 1.5);
        runner.run("tick 60");
        assert_near(velocity(&mut runner, turn, "b"), [200.0, 0.0], 0.1);
        let slip = 200.0 * 200.0 / (2.0 * 0.2 * G);
        assert_near(position(&mut runner, turn, "b"), [300.0 - slip, -10.0], 1.0);
    }
}

#[test]
fn a_belt_that_starts_wakes_a_stack_and_one_that_stops_lets_it_sleep() {
    let mut runner = Runner::new(&format!("{ROOM}\nbody a {CRATE} y=-10\nbody b {CRATE} y=-30"));
    for speed in [30.0, -2.0] {
        run_until_asleep(&mut runner, "b");
        runner.run(&format!("do floor surfaceSpeed {speed}\ntick 120"));
        assert_near(runner.get("b", ["vx", "sleeping"]), [speed, 0.0], 0.1);
        runner.run("do floor surfaceSpeed 0");
    }
}

#[test]
fn a_belt_runs_clockwise_round_any_shape() {
    let line = [(-300.0, 0.0), (20.0, 0.0), (300.0, 0.0)];
    for shape in [
        "shape=box halfWidth=300 halfHeight=2".into(),
        format!("shape=chain radius=2{}", points(line)),
        format!("shape=chain radius=2{}", points(line.into_iter().rev())),
    ] {
        let mut runner = Runner::new(&format!(
            "world w\ncollider belt world=w {shape} surfaceSpeed=50
            body above {CRATE} y=-12\nbody below {CRATE} y=12 gravityScale=-1\ntick 60"
        ));
        assert_near(
            runner.numbers("print above vx\nprint below vx").try_into().unwrap(),
            [50.0, -50.0],
            0.1,
        );
    }
}

/// A disc ends with a third of the belt's speed, and rolls backward for the rest.
#[test]
fn a_disc_rolls_on_a_belt() {
    let mut runner = Runner::new(&format!("{ROOM} surfaceSpeed=90\nbody b {BALL} y=-10\ntick 60"));
    assert_near(runner.get("b", ["vx", "spin"]), [30.0, -6.0_f32.to_degrees()], 0.5);
}

/// A torque of μ m g r slows a rolling disc at ⅔ μ g.
#[test]
fn rolling_resistance_stops_a_disc_where_theory_says() {
    for turn in TURNS {
        let mut runner = under_gravity(
            turn,
            &format!(
                "{}\nbody b {BALL} rollingResistance=0.1 {} {} spin={}\ntick 60",
                turn.floor(),
                turn.pose(0.0, -10.0, 0.0),
                turn.keys(["vx", "vy"], 200.0, 0.0),
                20.0_f32.to_degrees(),
            ),
        );
        let deceleration = 0.1 * G * 2.0 / 3.0;
        assert_within(velocity(&mut runner, turn, "b")[0], 200.0 - deceleration, 0.02);
        run_until_asleep(&mut runner, "b");
        assert_within(position(&mut runner, turn, "b")[0], 200.0 * 100.0 / deceleration, 0.02);
    }
}

#[test]
fn rolling_resistance_holds_a_disc_on_a_slope_whose_tangent_is_less() {
    let on_slope = |tangent: f32| {
        Runner::new(&format!(
            "world w gravityX={} gravityY={G}\n{}\nbody b {BALL} y=-10 rollingResistance=0.2\ntick 60",
            tangent * G,
            TURNS[0].floor(),
        ))
    };
    assert_within(on_slope(0.3).get("b", ["vx"])[0], 0.1 * G * 2.0 / 3.0, 0.03);
    let mut held = on_slope(0.15);
    run_until_asleep(&mut held, "b");
    assert_near(held.get("b", ["x"]), [0.0], 0.2);
}

#[test]
fn rolling_resistance_turns_a_disc_with_a_plank_that_tilts() {
    let mut runner = Runner::new(&format!(
        "world w\ncollider plank world=w shape=box halfWidth=90 halfHeight=2
        body b {BALL} y=-12 rollingResistance=0.3"
    ));
    (1..=100_u8).for_each(|tick| {
        _ = runner.run(&format!("do plank move 0 0 {}\ntick 1", 0.1 * f32::from(tick)))
    });
    assert_near(runner.get("b", ["angle"]), [10.0], 0.5);
}

#[test]
fn rolling_resistance_does_nothing_in_the_air() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody b {BALL} y=-10.3 gravityScale=0 spin=300 rollingResistance=1\ntick 60"
    ));
    assert_near(runner.get("b", ["spin"]), [300.0], 0.01);
}
