//! Random short scenes, played on Wobble and on the reference.

use wobble_core::Capacity;
use wobble_op_script::{Script, Wobble};
use wobble_tests::compare::{agreeing_lines, first_difference};
use wobble_tests::reference::Reference;
use wobble_tests::scenes::{Family, perturbed, random_scene};

const SCENES: u64 = 300;

fn on_reference(script: &str) -> String {
    Script::on(Reference::default()).run(script).unwrap()
}

/// Wobble may differ from the reference only where the reference differs from itself when its inputs
/// move by a rounding error: a sample that was just pushed out rests at a depth of exactly zero.
/// `most_excused` keeps that from hiding a real difference.
fn check(family: Family, most_excused: usize) {
    let mut excused = 0;
    for seed in 0..SCENES {
        let script = random_scene(family, seed);
        let want = on_reference(&script);
        let got = Script::on(Wobble::new(Capacity::new())).run(&script).unwrap();
        let Some(difference) = first_difference(&want, &got, 1.0) else { continue };
        let agreed = agreeing_lines(&want, &got, 1.0);
        let rounding_decides = (0..100).any(|perturbation| {
            agreeing_lines(&want, &on_reference(&perturbed(&script, perturbation)), 0.5) <= agreed
        });
        assert!(rounding_decides, "{family:?} scene {seed}, {difference}\n{script}");
        excused += 1;
    }
    assert!(excused <= most_excused, "rounding decided {excused} of {SCENES} scenes");
}

#[test]
fn anchors_jelly_flights_hops_and_grabs_agree() {
    check(Family::Motion, 0);
}

#[test]
fn bodies_that_collide_agree() {
    check(Family::Pairs, 3);
}

#[test]
fn colliders_owners_and_ghosts_agree() {
    check(Family::Walls, 20);
}

#[test]
fn zones_agree() {
    check(Family::Zones, 0);
}

#[test]
fn emitters_agree() {
    check(Family::Emitters, 0);
}

#[test]
fn the_comparison_notices_a_small_difference() {
    let script = random_scene(Family::Motion, 0);
    let heavier = script.replace("world w ", "world w gravityY=1000 ").replace("maxSpeed", "1000");
    assert!(first_difference(&on_reference(&script), &on_reference(&heavier), 1.0).is_some());
    assert!(first_difference("b x=1 mode=0", "b x=1.04 mode=0", 1.0).is_none());
    assert!(first_difference("b x=1 mode=0", "b x=1.06 mode=0", 1.0).is_some());
    assert!(first_difference("b x=1 mode=0", "b x=1 mode=1", 1.0).is_some());
    assert!(first_difference("events 0\nevents 0", "events 0", 1.0).is_some());
}

/// Circles of radius 6 to 9 on a lattice, from `left`, at up to `speed` px/s.
fn lattice(name: &str, count: u16, left: f32, spacing: f32, speed: i32) -> String {
    let mut rng = fastrand::Rng::with_seed(5);
    let body = |nth: u16| {
        let [x, y] = [nth % 7, nth / 7].map(|place| f32::from(place) * spacing + rng.f32());
        let radius = 6.0 + 3.0 * rng.f32();
        let [vx, vy] = [(); 2].map(|()| rng.i32(-speed..speed));
        let x = left + x;
        format!(
            "body {name}{nth} world=w shape=circle radius={radius} x={x} y={y} vx={vx} vy={vy}\n"
        )
    };
    (0..count).map(body).collect()
}

/// Compares the first `count` bodies named `b` with the reference.
fn check_many(bodies: &str, count: u16, ticks: u32) {
    let prints: String = (0..count).map(|nth| format!("print b{nth} x y vx vy spin\n")).collect();
    let script = format!("world w\n{bodies}tick {ticks}\n{prints}");
    let got = Script::on(Wobble::new(Capacity::new().bodies(600))).run(&script).unwrap();
    assert_eq!(first_difference(&on_reference(&script), &got, 1.0), None);
}

#[test]
fn many_bodies_agree_however_they_overlap() {
    // The closer they are, the sooner rounding takes over.
    for (spacing, ticks) in [(30.0, 12), (15.0, 2), (11.0, 1)] {
        for count in [150, 600] {
            check_many(&lattice("b", count, 0.0, spacing, 200), count, ticks);
        }
    }
}

#[test]
fn a_dense_heap_leaves_the_rest_of_its_world_exact() {
    for spacing in [1.0, 9.0] {
        let heap = lattice("heap", 200, -900.0, spacing, 200);
        check_many(&(heap + &lattice("b", 150, 0.0, 18.0, 60)), 150, 4);
    }
}
