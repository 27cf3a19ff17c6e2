use super::{
    BALL, CRATE, TURNS, position, run_until_asleep, set_velocity, under_gravity, velocity,
};
use crate::laws::Orientation;
use crate::runner::{Runner, assert_near};
use crate::{G, ROOM};

/// A thick platform, a thin one and one with no thickness, each with its top at y=−60.
fn platforms(turn: Orientation) -> [String; 3] {
    let slab = |half: f32| {
        format!("shape=box halfWidth=100 halfHeight={half} {}", turn.pose(0.0, half - 60.0, 0.0))
    };
    let centre = turn.apply(0.0, -60.0);
    let line = format!(
        "shape=chain radius=0 angle={} pointX={} pointY={y} pointX={} pointY={y}",
        turn.degrees,
        centre.x - 100.0,
        centre.x + 100.0,
        y = centre.y,
    );
    [slab(15.0), slab(1.0), line].map(|shape| format!("collider platform world=w oneWay=1 {shape}"))
}

/// Each platform, at each turn, with a crate and then a ball named `b` at `y`.
fn for_each_scene(y: f32, check: impl Fn(&mut Runner, Orientation)) {
    for turn in TURNS {
        for platform in platforms(turn) {
            for shape in [CRATE, BALL] {
                let body = format!("body b {shape} restitution=0 {}", turn.pose(0.0, y, 0.0));
                let scene = format!("{}\n{platform}\n{body}", turn.floor());
                println!("{scene}");
                check(&mut under_gravity(turn, &scene), turn);
            }
        }
    }
}

#[test]
fn a_body_jumps_up_through_a_platform_and_lands_on_it() {
    for speed in [480.0, 1500.0] {
        for_each_scene(-10.0, |runner, turn| {
            set_velocity(runner, turn, "b", [0.0, -speed]);
            runner.run("tick 18");
            assert_near(velocity(runner, turn, "b"), [0.0, 0.3 * G - speed], 0.1);
            run_until_asleep(runner, "b");
            assert_near(position(runner, turn, "b"), [0.0, -70.0], 0.1);
        });
    }
}

#[test]
fn a_jump_that_falls_short_comes_back_down() {
    for height in [35.0, 48.0, 52.0, 56.0, 58.0] {
        for_each_scene(-10.0, |runner, turn| {
            set_velocity(runner, turn, "b", [0.0, -(2.0 * G * height).sqrt()]);
            run_until_asleep(runner, "b");
            assert_near(position(runner, turn, "b"), [0.0, -10.0], 0.1);
        });
    }
}

#[test]
fn a_platform_stops_a_fast_fall() {
    for_each_scene(-300.0, |runner, turn| {
        set_velocity(runner, turn, "b", [0.0, 3500.0]);
        runner.run("tick 30");
        assert_near(position(runner, turn, "b"), [0.0, -70.0], 0.1);
    });
}

#[test]
fn a_body_passes_through_a_platform_from_the_side() {
    for platform in platforms(TURNS[0]) {
        for shape in [CRATE, BALL] {
            let mut runner = Runner::new(&format!(
                "world w gravityY=0\n{platform}\nbody b {shape} x=-150 y=-57 vx=300 contactEvents=1 hitSpeed=1\ntick 60"
            ));
            assert_near(runner.get("b", ["x", "y", "vx"]), [150.0, -57.0, 300.0], 0.01);
            assert_eq!(runner.run("events"), "events 0\n");
        }
    }
}

#[test]
fn a_platform_holds_a_light_crate_under_a_heavy_one_that_lands() {
    for platform in platforms(TURNS[0]) {
        let [one_way, plain] = [1, 0].map(|flag| {
            let scene = format!(
                "{ROOM}\n{platform} oneWay={flag}\nbody light {CRATE} mass=1 y=-70
                body heavy {CRATE} mass=100 y=-200\ntick 120"
            );
            Runner::new(&scene).get("light", ["x", "y"])
        });
        assert_near(one_way, plain, 0.01);
        assert!(one_way[1] < -69.0, "{one_way:?}");
    }
}

#[test]
fn a_rising_platform_picks_a_body_up_and_a_sinking_one_passes_it() {
    for (from, step, want) in [(20.0, -1.0, -52.0), (-50.0, 1.0, -10.0)] {
        let mut runner = Runner::new(&format!(
            "{ROOM}\nbody b {CRATE} y=-10
            collider platform world=w oneWay=1 shape=box halfWidth=50 halfHeight=2 y={from}\ntick 60"
        ));
        for tick in 1..=60_u8 {
            runner
                .run(&format!("do platform move 0 {} nan\ntick 1", from + step * f32::from(tick)));
        }
        assert_near(runner.get("b", ["x", "y"]), [0.0, want], 0.1);
    }
}
