//! Shape casts and overlap tests.

use super::{BALL, CRATE, TURNS};
use crate::runner::{Runner, assert_near, points};
use wobble_op_script::Script;

/// The name of what is met, and then the point, the normal and the fraction.
fn cast(runner: &mut Runner, line: &str) -> (String, [f32; 5]) {
    let statement = format!("cast probe {line}");
    let name = runner.run(&statement).split(' ').nth(1).unwrap().to_owned();
    (name, runner.numbers(&statement).try_into().unwrap())
}

#[test]
fn a_cast_finds_the_first_point_of_contact() {
    let diagonal = 200.0_f32.sqrt();
    let wall = "shape=box halfWidth=10 halfHeight=90 x=110";
    for (probe, target, want) in [
        (BALL.into(), "shape=circle radius=10 x=100 y=12", [92.0, 6.0, -0.8, -0.6, 84.0]),
        (BALL.into(), wall, [100.0, 0.0, -1.0, 0.0, 90.0]),
        (
            BALL.into(),
            "shape=box halfWidth=10 halfHeight=10 x=110 y=16",
            [100.0, 6.0, -0.8, -0.6, 92.0],
        ),
        (format!("{CRATE} angle=45"), wall, [100.0, 0.0, -1.0, 0.0, 100.0 - diagonal]),
        (CRATE.into(), "shape=circle radius=5 x=100 y=3", [95.0, 3.0, -1.0, 0.0, 85.0]),
        (
            "world=w part=circle radius=2 partY=-30 part=circle radius=2 partX=20 partY=30".into(),
            wall,
            [100.0, 30.0, -1.0, 0.0, 78.0],
        ),
    ] {
        for kind in ["body", "collider"] {
            let mut runner = Runner::new(&format!(
                "world w\nbody behind {CRATE} x=170\n{kind} it world=w {target}\nbody probe {probe} x=40"
            ));
            let (name, [x, y, nx, ny, fraction]) = cast(&mut runner, "0 0 200 0");
            assert_eq!(name, "it", "{probe} at {target}");
            assert_near([x, y, nx, ny, fraction * 200.0], want, 0.01);
            assert_eq!(cast(&mut runner, "0 0 70 0"), ("-".into(), [0.0; 5]));
        }
    }
}

#[test]
fn a_shape_that_rests_on_a_floor_can_be_cast_along_it_or_away_but_not_into_it() {
    for turn in TURNS {
        for shape in [CRATE, BALL] {
            let pose = turn.pose(0.0, -10.0, 0.0);
            let mut runner =
                Runner::new(&format!("world w\n{}\nbody probe {shape} {pose}", turn.floor()));
            let from = turn.apply(0.0, -9.99);
            for (x, y, want) in [(300.0, -9.99, "-"), (0.0, -90.0, "-"), (50.0, 0.0, "floor")] {
                let to = turn.apply(x, y);
                let (name, [.., fraction]) =
                    cast(&mut runner, &format!("{} {} {} {}", from.x, from.y, to.x, to.y));
                assert_eq!((name.as_str(), fraction), (want, 0.0));
            }
        }
    }
}

#[test]
fn a_long_cast_finds_a_thin_wall_and_a_floor_at_a_shallow_angle() {
    let mut runner = Runner::new(&format!(
        "world w\nbody probe {CRATE}
        collider wall world=w shape=chain radius=0{}
        collider floor world=w shape=box y=1010 halfWidth=9000 halfHeight=10",
        points([(5000.0, -50.0), (5000.0, 50.0)])
    ));
    let (name, [x, .., fraction]) = cast(&mut runner, "0 0 100000 0");
    assert_eq!(name, "wall");
    assert_near([x, fraction * 1e5], [5000.0, 4990.0], 0.05);
    let (name, [.., fraction]) = cast(&mut runner, "0 988 8000 992");
    assert_eq!(name, "floor");
    assert_near([fraction], [0.5], 0.001);
}

#[test]
fn overlaps_lists_colliders_and_then_bodies_by_their_exact_shapes() {
    let mut runner = Runner::new(&format!(
        "world w\nbody probe world=w shape=box halfWidth=40 halfHeight=2 mask=1
        body right {BALL} x=45\nbody below {BALL} y=45\nbody corner {BALL} x=48 y=10
        body parked {BALL} asleep=1\nbody masked {BALL} layer=2
        collider post world=w shape=circle radius=3 x=-30
        collider room world=w shape=chain closed=1 radius=1{}",
        points([(-99.0, -99.0), (99.0, -99.0), (99.0, 99.0), (-99.0, 99.0)])
    ));
    for (pose, want) in [
        ("0 0 nan", "overlaps 2\noverlap post\noverlap right\n"),
        ("0 0 90", "overlaps 1\noverlap below\n"),
        ("90 -98 0", "overlaps 1\noverlap room\n"),
        ("0 -50 0", "overlaps 0\n"),
    ] {
        assert_eq!(runner.run(&format!("overlaps probe {pose}")), want);
    }
    runner.run("do post teleport 0 -50 nan");
    assert_eq!(runner.run("overlaps probe 0 -50 0"), "overlaps 1\noverlap post\n");
}

#[test]
fn a_query_with_no_shape_or_bad_numbers_finds_nothing() {
    let mut runner = Runner::new(&format!(
        "world w\nbody probe {BALL}\nbody it {BALL} x=50\nbody bare world=w\nbody gone {BALL}\ndestroy gone"
    ));
    for statement in [
        "probe nan 0 99 0",
        "probe 0 0 inf 0",
        "probe 0 0 0 0",
        "bare 0 0 99 0",
        "gone 0 0 99 0",
        "w 0 0 99 0",
    ] {
        assert!(runner.run(&format!("cast {statement}")).starts_with("cast - "), "{statement}");
    }
    for statement in
        ["probe nan 0 0", "probe 50 0 inf", "probe 3e38 0 0", "bare 50 0 0", "gone 50 0 0"]
    {
        assert_eq!(runner.run(&format!("overlaps {statement}")), "overlaps 0\n", "{statement}");
    }
    let error = Script::new().run("cast probe 0 0").unwrap_err().to_string();
    assert!(error.contains("expected `cast BODY X0 Y0 X1 Y1`"), "{error}");
}

#[test]
fn a_contract_world_answers_shape_queries_and_ignores_the_solid_options() {
    let run = |body: &str, collider: &str, commands: &str| {
        let mut script = Script::new();
        let printed = script.run(&format!(
            "world w\nbody b {BALL} y=-50 {body}
            collider floor world=w shape=box y=10 halfWidth=99 halfHeight=10 {collider}
            {commands}\ntick 90\nevents\noverlaps b 0 0 0\ncast b 0 -30 0 30"
        ));
        (printed.unwrap(), script.engine().physics.state_hash())
    };
    let plain = run("", "", "");
    assert!(plain.0.starts_with("events 0\noverlaps 1\noverlap floor\ncast floor "), "{}", plain.0);
    let commands = "do b force 1e6 0\ndo b torque 1e6\ndo floor surfaceSpeed 9";
    let body = "kinematic=1 contactEvents=1 rollingResistance=1";
    assert_eq!(run(body, "oneWay=1 surfaceSpeed=50", commands), plain);
}
