//! Random short scenes, played on Wobble and on the reference.

use wobble_core::Capacity;
use wobble_script::{Script, Wobble};
use wobble_tests::compare::{agreeing_lines, first_difference};
use wobble_tests::reference::Reference;
use wobble_tests::scenes::{Family, nudged, random_scene};

const SCENES: u64 = 300;

fn on_reference(script: &str) -> String {
    Script::on(Reference::default()).run(script).unwrap()
}

/// Wobble may part from the reference only where the reference parts from itself when its inputs
/// move by a rounding: a sample that was just pushed out rests at a depth of exactly zero.
/// `most_excused` keeps that from hiding a real difference.
fn check(family: Family, most_excused: usize) {
    let mut excused = 0;
    for seed in 0..SCENES {
        let script = random_scene(family, seed);
        let want = on_reference(&script);
        let got = Script::on(Wobble::new(Capacity::new())).run(&script).unwrap();
        let Some(difference) = first_difference(&want, &got, 1.0) else { continue };
        let agreed = agreeing_lines(&want, &got, 1.0);
        let rounding_decides = (0..100).any(|nudge| {
            agreeing_lines(&want, &on_reference(&nudged(&script, nudge)), 0.5) <= agreed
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
