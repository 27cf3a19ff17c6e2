//! One small scene for each kind of fault that the laws rule out.

use super::roomy;
use crate::runner::{UNDAMPED, assert_near, points};

const SQUARE: &str = "world=w shape=box halfWidth=10 halfHeight=10 restitution=0";

#[test]
fn a_heavy_box_that_falls_on_a_light_one_does_not_rebound() {
    let mut runner = roomy(&format!(
        "world w\ncollider floor world=w shape=box y=220 halfWidth=5000 halfHeight=20
        body light {SQUARE} y=190 mass=1\nbody heavy {SQUARE} x=3 y=70 mass=100\ntick 55"
    ));
    assert_near(runner.get("heavy", ["y"]), [170.0], 2.0);
}

#[test]
fn a_hammer_and_the_row_that_it_strikes_share_its_momentum() {
    let row = (0..20).map(|nth| format!("body b{nth} {SQUARE} {UNDAMPED} x={}\n", 10 + 20 * nth));
    let mut runner = roomy(&format!(
        "world w gravityY=0
        body hammer {SQUARE} {UNDAMPED} halfWidth=100 halfHeight=100 x=-150 vx=300 density=8
        {}tick 60",
        row.collect::<String>()
    ));
    let speed = 300.0 * 320_000.0 / 328_000.0;
    for body in ["hammer", "b19"] {
        assert_near(runner.get(body, ["vx"]), [speed], 1.0);
    }
}

#[test]
fn a_motor_that_has_pressed_on_its_limit_reverses_within_two_ticks() {
    let mut runner = roomy(&format!(
        "world w\nbody arm world=w shape=box halfWidth=30 halfHeight=3 x=30 mass=1 {UNDAMPED}
        joint j world=w type=pin bodyA=arm pointX=0 pointY=0 lowerAngle=-30 upperAngle=135 \
        motorSpeed=720 motorTorque=1e9\ntick 120\ndo j motor -720 1e9\ntick 10"
    ));
    // It turns 12° a tick, for 8 to 10 ticks.
    let [angle] = runner.get("arm", ["angle"]);
    assert!((14.9..=39.0).contains(&angle), "{angle}");
}

#[test]
fn a_struck_ball_passes_its_speed_to_the_next_in_the_same_tick() {
    let ball = format!("world=w shape=circle radius=5 restitution=1 friction=0 {UNDAMPED}");
    let mut runner = roomy(&format!(
        "world w gravityY=0\nbody a {ball} x=-30 vx=4000\nbody b {ball}\nbody c {ball} x=25\ntick 10"
    ));
    for (body, want) in [("a", [-10.0, 0.0]), ("b", [15.0, 0.0])] {
        assert_near(runner.get(body, ["x", "vx"]), want, 1.0);
    }
    // The first ball closes 20 px and the second 15 px before the third moves.
    assert_near(runner.get("c", ["x", "vx"]), [25.0 + 4000.0 / 6.0 - 35.0, 4000.0], 1.0);
}

#[test]
fn a_sliver_stays_above_a_floor_with_no_thickness_under_a_ram() {
    let mut runner = roomy(&format!(
        "world w\ncollider floor world=w shape=chain radius=0{}
        body thin world=w shape=polygon{} x=3 y=170 angle=66 mass=1
        body ram world=w shape=box halfWidth=30 halfHeight=20 y=60 mass=10 restitution=0
        tick 1\ndo ram grab 0 60 0 0 1\ndo ram drag 0 300 0\ntick 120\ndo ram release\ntick 60",
        points([(-2000.0, 200.0), (0.0, 200.0), (2000.0, 200.0)]),
        points([(-20.0, 0.5), (20.0, 0.5), (0.0, -0.5)]),
    ));
    let [y] = runner.get("thin", ["y"]);
    assert!(y < 200.0, "{y}");
}

#[test]
fn a_pyramid_under_upward_gravity_sleeps_within_two_seconds() {
    let mut script = String::from(
        "world w gravityY=-1450\ncollider floor world=w shape=box y=-50 halfWidth=2000 halfHeight=50\n",
    );
    let places =
        (0..10).flat_map(|row| (0..10 - row).map(move |nth| [-8 * row - 16 * nth, 8 + 16 * row]));
    for (nth, [x, y]) in places.enumerate() {
        script += &format!("body b{nth} world=w shape=box halfWidth=8 halfHeight=8 x={x} y={y}\n");
    }
    let mut runner = roomy(&script);
    for ticks in [120, 1680] {
        runner.run(&format!("tick {ticks}"));
        assert_eq!(runner.get("b54", ["speed", "sleeping"]), [0.0, 1.0]);
        assert_near(runner.get("b54", ["x", "y"]), [-72.0, 152.0], 1.0);
    }
}

#[test]
fn a_paddle_that_turns_forty_degrees_a_tick_strikes_a_ball_upward() {
    let mut runner = roomy(&format!(
        "world w gravityY=0
        collider bat world=w shape=box halfWidth=80 halfHeight=2 angle=40 friction=0
        body ball world=w shape=circle radius=4 x=55 y=-120 vy=1000 restitution=0.5 friction=0 {UNDAMPED}
        tick 3\ndo bat move 0 0 0\ntick 1\ndo bat move 0 0 -40\ntick 8"
    ));
    let [vy] = runner.get("ball", ["vy"]);
    assert!(vy < 0.0, "{vy}");
}

#[test]
fn two_welds_in_a_room_add_no_energy() {
    let mut runner = roomy(&format!(
        "world w\ncollider room world=w shape=chain closed=1 radius=4{}
        body a world=w shape=capsule halfWidth=18.6 radius=2.7 x=357 y=123 angle=118 density=4 friction=0 vx=46 vy=173
        body free world=w shape=circle radius=16.1 x=201 y=201 angle=39 vx=183 vy=173
        body b world=w shape=polygon{} x=279 y=279 angle=296 density=0.25 friction=0 vx=-150 vy=-77
        joint j world=w type=weld bodyA=a bodyB=b pointX=316.5 pointY=201
        joint k world=w type=weld bodyA=b pointX=279 pointY=276",
        points([(0.0, 0.0), (480.0, 0.0), (480.0, 480.0), (0.0, 480.0)]),
        points([(20.5, 0.0), (-10.25, 19.04), (-10.25, -19.04)]),
    ));
    let [start] = runner.get("w", ["energy"]);
    for tick in 0..19 {
        let energy = runner.numbers("tick 1\nprint w energy")[0];
        assert!(energy <= start, "{energy} from {start} at tick {tick}");
    }
}

#[test]
fn a_cantilever_of_sixteen_welded_boxes_stays_level_and_sleeps() {
    let mut script = String::from("world w\n");
    for nth in 0..16 {
        let x = 20 * nth;
        let previous = if nth > 0 { format!("bodyB=b{}", nth - 1) } else { String::new() };
        script += &format!(
            "body b{nth} world=w shape=box halfWidth=10 halfHeight=4 x={} mass=1
            joint j world=w type=weld bodyA=b{nth} {previous} pointX={x} pointY=0\n",
            x + 10
        );
    }
    let mut runner = roomy(&format!("{script}tick 600"));
    assert_near(runner.get("b15", ["y"]), [0.0], 3.0);
    assert_eq!(runner.get("b15", ["sleeping"]), [1.0]);
}
