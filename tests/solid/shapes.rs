use crate::runner::{Runner, UNDAMPED, assert_near, points};
use crate::{DENT, G, ROOM, assert_within};
use fastrand::Rng;
use std::f32::consts::PI;
use wobble_core::Obstacle;

const TRIANGLE: &str = "pointX=-20 pointY=10 pointX=20 pointY=10 pointX=0 pointY=-20";
const L_BLOCK: &str =
    "part=box halfWidth=5 halfHeight=20 part=box halfWidth=10 halfHeight=5 partX=15 partY=15";

#[test]
fn each_shape_rests_on_its_true_surface() {
    for (shape, height) in [
        ("shape=circle radius=9".into(), 9.0),
        ("shape=box halfWidth=20 halfHeight=7 corner=3 angle=20".into(), 7.0),
        ("shape=capsule halfWidth=20 radius=6 angle=60".into(), 6.0),
        (format!("shape=polygon {TRIANGLE} angle=-15"), 10.0),
        (format!("shape=polygon {TRIANGLE} radius=2"), 12.0),
        (L_BLOCK.into(), 20.0),
    ] {
        for floor in [
            "shape=box y=50 halfWidth=900 halfHeight=50".into(),
            format!("shape=chain radius=3{}", points([(-900.0, 3.0), (1.0, 3.0), (900.0, 3.0)])),
            format!("shape=polygon{}", points([(-900.0, 0.0), (0.0, 99.0), (900.0, 0.0)])),
        ] {
            let mut runner = Runner::new(&format!(
                "world w\ncollider c world=w {floor}\nbody b world=w {shape} y=-60\ntick 400"
            ));
            assert_near(runner.get("b", ["y", "sleeping"]), [-height, 1.0], 0.02);
        }
    }
}

#[test]
fn mass_and_inertia_are_those_of_the_outline() {
    // The area, and the polar moment of area about the centroid.
    let capsule =
        40.0 * 12.0 * (1600.0 + 144.0) / 12.0 + PI * 36.0 * (18.0 + 400.0 + 40.0 * 8.0 / PI);
    for (shape, area, moment) in [
        ("part=circle radius=10 partX=70".into(), 100.0 * PI, 5000.0 * PI),
        ("part=box halfWidth=20 halfHeight=5 partAngle=33".into(), 400.0, 400.0 * 425.0 / 3.0),
        ("shape=capsule halfWidth=20 radius=6".into(), 480.0 + 36.0 * PI, capsule),
        (format!("shape=polygon {TRIANGLE}"), 600.0, 600.0 * (1600.0 + 2.0 * 1300.0) / 36.0),
        (L_BLOCK.into(), 600.0, 400.0 * 425.0 / 3.0 + 200.0 * 125.0 / 3.0 + 400.0 / 3.0 * 450.0),
    ] {
        let mut runner =
            Runner::new(&format!("world w\nbody b world=w {shape} spin={}", 180.0 / PI));
        assert_within(runner.get("b", ["mass"])[0], area, 1e-4);
        assert_within(runner.get("w", ["angularMomentum"])[0], moment, 1e-4);
    }
}

#[test]
fn a_body_of_parts_turns_about_its_centre_of_mass() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0\nbody b world=w {L_BLOCK} spin=180 {UNDAMPED}\ntick 60"
    ));
    // That is at (5, 5), so half a turn takes its position to (10, 10).
    assert_near(runner.get("b", ["x", "y", "angle"]), [10.0, 10.0, 180.0], 0.01);
}

#[test]
fn a_ball_rests_in_the_hollow_of_a_cup() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody cup world=w y=-3 pickable=1 part=box halfWidth=30 halfHeight=3 \
            part=capsule partX=-30 partY=-20 halfHeight=18 radius=3 part=capsule partX=30 partY=-20 halfHeight=18 radius=3
        body b world=w shape=circle radius=10 x=0 y=-25 vx=150\ntick 400"
    ));
    let ([x, y], [cup]) = (runner.get("b", ["x", "y"]), runner.get("cup", ["x"]));
    assert!((x - cup).abs() < 17.1 && (y + 16.0).abs() < 0.02, "{x} {y}");
    assert_eq!(
        runner.run(&format!("pick w {cup} -30 0 0\npick w {} -30 0 0", cup + 30.0)),
        "pick -\npick cup\n"
    );
}

#[test]
fn a_plank_tips_only_if_its_middle_is_past_the_edge() {
    for (x, stays) in [(-0.5, true), (0.5, false)] {
        let mut runner = Runner::new(&format!(
            "world w\ncollider ledge world=w shape=box x=-100 y=50 halfWidth=100 halfHeight=50
            body b world=w shape=box halfWidth=40 halfHeight=3 x={x} y=-3\ntick 240"
        ));
        assert_eq!(runner.get("b", ["y"])[0] < 0.0, stays);
    }
}

#[test]
fn a_box_slides_over_a_row_of_loose_boxes() {
    for (start, vx) in [(0.0, 200.0), (3.3, 20.0), (7.0, 900.0)] {
        let mut runner = Runner::new(ROOM);
        for nth in 0..60 {
            runner.run(&format!(
                "body t{nth} world=w shape=box halfWidth=10 halfHeight=10 x={} y=-10 friction=0",
                20 * nth
            ));
        }
        runner.run(&format!(
            "body b world=w shape=box halfWidth=8 halfHeight=8 x={start} y=-28 vx={vx} friction=0 {UNDAMPED}\ntick 60"
        ));
        assert_near(runner.get("b", ["vx", "y"]), [vx, -28.0], 0.5);
    }
}

#[test]
fn a_ball_keeps_its_energy_round_a_bowl_of_segments() {
    let arc = (0..32)
        .map(|nth| (nth as f32 * PI / 31.0).sin_cos())
        .map(|(sin, cos)| (-150.0 * cos, 150.0 * sin));
    let mut runner = Runner::new(&format!(
        "world w\ncollider bowl world=w shape=chain radius=2 friction=0{}
        body b world=w shape=circle radius=10 x=-118 y=70 friction=0 {UNDAMPED}",
        points(arc)
    ));
    let highest = (0..100).map(|_| runner.numbers("tick 1\nprint b x")[0]).fold(0.0, f32::max);
    // Each bend of 5.8° takes 1% of the energy.
    assert!((105.0..118.0).contains(&highest), "{highest}");
}

#[test]
fn a_heap_of_every_shape_settles_with_no_more_than_dents() {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let bin = points([
            (-110.0, -900.0),
            (-110.0, -30.0),
            (0.0, 0.0),
            (110.0, -30.0),
            (110.0, -900.0),
        ]);
        let mut runner = Runner::new(&format!(
            "world w gravityY=1450\ncollider bin world=w shape=chain radius=1{bin}"
        ));
        for nth in 0..48 {
            let shape = match nth % 6 {
                0 => format!("shape=circle radius={}", rng.u8(5..16)),
                1 => format!("shape=box halfWidth={} halfHeight=6", rng.u8(5..22)),
                2 => "shape=box halfWidth=14 halfHeight=10 corner=4".into(),
                3 => "shape=capsule halfWidth=15 radius=4".into(),
                4 => format!("shape=polygon {TRIANGLE}"),
                _ => L_BLOCK.into(),
            };
            let (x, y) = (nth % 3 * 70 - 70, -70 - nth / 3 * 62);
            runner
                .run(&format!("body b{nth} world=w {shape} x={x} y={y} angle={}", rng.u16(..360)));
        }
        runner.run("tick 900");
        let physics = &runner.0.engine().physics;
        let (world, _) = physics.worlds().next().unwrap();
        assert!(
            physics.bodies(world).all(|(_, body)| body.is_asleep() && body.position().y < 0.0),
            "seed {seed}"
        );
        let touches: Vec<_> = physics.contacts(world).collect();
        for touch in &touches {
            let pair = touches.iter().filter(|it| (it.body, it.other) == (touch.body, touch.other));
            let force: f32 = pair.map(|it| it.force).sum();
            // With its turning, a corner of these shapes gives at most five times as easily as a
            // centre.
            let give = |body| 5.0 / physics.body(body).unwrap().mass();
            let other = if let Obstacle::Body(other) = touch.other { give(other) } else { 0.0 };
            let dent = DENT / G * force * (give(touch.body) + other);
            assert!(touch.depth < 0.1 + dent.min(0.65), "seed {seed}: {touch:?}, {dent} px");
        }
    }
}
