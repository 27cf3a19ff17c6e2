//! The benchmarks' stacks and piles, with sleep off so that it cannot hide a creep.

use crate::runner::{Runner, assert_near};
use crate::{DENT, G, ROOM, assert_within};
use wobble_bench_scenes::{RADIUS, Scene};
use wobble_core::{Capacity, Vec2};

fn scene(name: &str, keys: &str) -> Runner {
    let script = Scene::named(name).unwrap().script(keys);
    Runner::sized(Capacity::new().bodies(300), &script)
}

fn places(runner: &mut Runner) -> Vec<Vec2> {
    let physics = &runner.0.engine().physics;
    let (world, _) = physics.worlds().next().unwrap();
    physics.bodies(world).map(|(_, body)| body.position()).collect()
}

/// The furthest that any body gets from its start in 30 s.
fn drift(mut runner: Runner) -> f32 {
    let start = places(&mut runner);
    let drifts = (0..180).flat_map(|_| {
        runner.run("tick 10");
        places(&mut runner).into_iter().zip(&start).map(|(now, &then)| (now - then).length())
    });
    drifts.fold(0.0, f32::max)
}

#[test]
fn a_tower_and_a_pyramid_stand_for_half_a_minute() {
    for (name, most) in [("tower", 2.5), ("pyramid", 1.0)] {
        let drift = drift(scene(name, "sleep=0"));
        assert!(drift < most, "the {name} drifted {drift} px");
    }
}

#[test]
fn a_tower_stands_at_a_low_tick_rate_or_with_one_substep() {
    for (rate, substeps) in [(60, 1), (50, 2), (30, 2), (30, 1), (20, 2)] {
        let mut runner = scene("tower", &format!("sleep=0 substeps={substeps}"));
        runner.0.engine().physics.set_tick_rate(rate).unwrap();
        runner.run("do b9 impulse 5 0 0");
        let drift = drift(runner);
        assert!(drift < 2.5, "{drift} px at {rate} ticks a second of {substeps} substeps");
    }
}

#[test]
fn a_crooked_tower_that_is_nudged_comes_to_rest() {
    let mut runner = Runner::new(ROOM);
    for (nth, x) in [0.0, 0.6, -0.4, 0.3, -0.7, 0.5, 0.0, -0.3, 0.8, -0.5].into_iter().enumerate() {
        let y = -8.2 - 16.2 * nth as f32;
        runner.run(&format!("body b{nth} world=w shape=box halfWidth=8 halfHeight=8 x={x} y={y}"));
    }
    runner.run("tick 60\ndo b9 impulse 15 0 0\ntick 900");
    let [x, y, sleeping] = runner.get("b9", ["x", "y", "sleeping"]);
    assert!(x.abs() < 2.5 && sleeping == 1.0, "{x} {sleeping}");
    // Ten boxes' weight is on the floor, and 45 between boxes, which dent twice as easily.
    assert_near([y], [-152.0 + (10.0 + 2.0 * 45.0) * DENT], 0.02);
}

#[test]
fn a_house_of_posts_and_beams_stands_and_sleeps() {
    let mut runner = Runner::new(ROOM);
    for storey in 0..5 {
        let (y, wood) = (-16 - 42 * storey, "world=w shape=box corner=1 linearDamping=0");
        runner.run(&format!(
            "body left {wood} halfWidth=5 halfHeight=16 x=-20 y={y}
            body right {wood} halfWidth=5 halfHeight=16 x=20 y={y}
            body beam {wood} halfWidth=30 halfHeight=5 x=0 y={}",
            y - 21
        ));
    }
    runner.run("tick 300");
    assert_near(runner.get("beam", ["x", "y"]), [0.0, -205.0], 1.0);
    assert_eq!(runner.get("beam", ["sleeping"]), [1.0]);
}

#[test]
fn a_pile_of_300_comes_to_rest_without_sinking() {
    for (keys, most) in [("sleep=0", 0.06), ("sleep=0 substeps=8", 0.01)] {
        let mut runner = scene("circles-300", keys);
        runner.run("tick 600");
        let centres = places(&mut runner);
        let pairs = (0..300).flat_map(|a| (0..a).map(move |b| (a, b)));
        let overlaps = pairs.map(|(a, b)| 2.0 * RADIUS - (centres[a] - centres[b]).length());
        let worst = overlaps.chain(centres.iter().map(|it| it.y + RADIUS)).fold(0.0, f32::max);
        assert!(worst < most * RADIUS, "{worst} px with {keys}");
        let speeds = (0..300).map(|nth| runner.get(&format!("b{nth}"), ["speed"])[0]);
        assert!(speeds.fold(0.0, f32::max) < 0.5);
    }
}

#[test]
fn piles_fall_asleep() {
    for name in
        ["circles-300", "boxes-100", "boxes-300", "mixed-100", "mixed-300", "tower", "pyramid"]
    {
        assert_eq!(scene(name, "").numbers("tick 900\nprint b0 sleeping"), [1.0], "{name}");
    }
}

#[test]
fn the_floor_carries_the_whole_weight() {
    let mut runner = scene("pyramid", "");
    runner.run("tick 300");
    let physics = &runner.0.engine().physics;
    let on_floor =
        physics.contacts(physics.worlds().next().unwrap().0).filter(|it| it.point.y > -0.1);
    assert_within(on_floor.map(|it| -it.force * it.normal.y).sum(), 55.0 * 256.0 * G, 0.005);
}

#[test]
fn a_light_box_carries_one_a_hundred_times_as_heavy() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody light world=w shape=box halfWidth=20 halfHeight=10 x=0 y=-10
        body heavy world=w shape=box halfWidth=20 halfHeight=10 x=0 y=-30 density=100\ntick 600"
    ));
    let [x, y, sleeping] = runner.get("heavy", ["x", "y", "sleeping"]);
    assert!(x.abs() < 0.5 && sleeping == 1.0, "{x} {sleeping}");
    assert_near([y], [-30.0 + 2.0 * 101.0 * DENT], 0.02);
}
