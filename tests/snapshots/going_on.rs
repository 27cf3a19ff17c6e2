//! An engine that is replaced by its own snapshot at every step is compared with one left alone.

use crate::{INTERFACE, MACHINERY, POND, ROOMY, empty, played, snapshot_of};
use fastrand::Rng;
use wobble_core::{BodyDef, Physics, Shape, WorldDef, vec2};
use wobble_op_script::{Engine, Script, Wobble};
use wobble_tests::any_bytes::{CAPACITY, plausible_calls, run_calls_with};
use wobble_tests::any_snapshot::saved;
use wobble_tests::scenes::{Family, random_scene, with_solid_solver};

/// Moves an engine's state into a spare one, which holds an older state and stale caches.
fn reload(physics: &mut Box<Physics>, spare: &mut Box<Physics>) -> Vec<u8> {
    let bytes = saved(physics);
    spare.load(&bytes).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(spare.state_hash(), physics.state_hash());
    std::mem::swap(physics, spare);
    bytes
}

/// What a line of a script left behind.
#[derive(PartialEq)]
struct Step {
    printed: String,
    poses: Vec<[f32; 8]>,
    snapshot: Vec<u8>,
}

/// Plays `text`. With a `spare`, the engine is reloaded after each line and every few ticks.
fn trace(text: &str, mut spare: Option<Box<Physics>>) -> Vec<Step> {
    let mut script = Script::on(Wobble::new(ROOMY));
    let mut ticks = 0_u32;
    let mut interrupt = |engine: &mut Wobble| {
        if let Some(spare) = &mut spare {
            reload(&mut engine.physics, spare);
        }
    };
    let step = |line| {
        let mut printed = String::new();
        let mut after_tick = |engine: &mut Wobble| {
            ticks += 1;
            if ticks < 60 || ticks.is_multiple_of(23) {
                interrupt(engine);
            }
        };
        script.run_line_with(line, &mut printed, &mut after_tick).unwrap();
        let engine = script.engine();
        interrupt(engine);
        let poses = (1..80).filter_map(|node| engine.pose(node)).collect();
        Step { printed, poses, snapshot: saved(&engine.physics) }
    };
    text.lines().chain(["events"]).map(step).collect()
}

#[track_caller]
fn assert_goes_on_the_same(name: &str, text: &str) {
    let spare = empty(ROOMY.bodies(333).colliders(70).worlds(5).contacts(3000));
    let [straight, reloaded] = [trace(text, None), trace(text, Some(spare))];
    for ((straight, reloaded), line) in straight.iter().zip(&reloaded).zip(1..) {
        assert_eq!(reloaded.printed, straight.printed, "{name}, line {line}");
        assert_eq!(reloaded.poses, straight.poses, "{name}, line {line}");
        assert!(reloaded == straight, "{name}, line {line}: the snapshots differ");
    }
}

#[test]
fn every_kind_of_state_goes_on_the_same() {
    let after = "tick 3\nprint crate grounded\ndo knob release\nbody next world=ui\nprint next handle\ntick 400\n";
    assert_goes_on_the_same("interface", &format!("{INTERFACE}{after}"));
    assert_goes_on_the_same("solid interface", &with_solid_solver(&format!("{INTERFACE}{after}")));
    assert_goes_on_the_same("both", &format!("{INTERFACE}{MACHINERY}{after}contacts shop"));
}

#[test]
fn soft_bodies_and_water_go_on_the_same() {
    let after =
        "tick 20\ndo blob release\ndestroy slab\ndo tap flow 0\ntick 200\nprint plug dropsPassed";
    assert_goes_on_the_same("pond", &format!("{POND}{after}"));
    assert_goes_on_the_same(
        "two ponds",
        &format!(
            "{POND}{}{after}",
            POND.replace("world pond", "world lake").replace("=pond", "=lake")
        ),
    );
}

#[test]
fn random_scenes_go_on_the_same_under_both_solvers() {
    for family in [Family::Motion, Family::Walls, Family::Zones, Family::Emitters] {
        for seed in 0..12 {
            let text = random_scene(family, seed);
            assert_goes_on_the_same(&format!("{family:?} {seed}"), &text);
            assert_goes_on_the_same(&format!("solid {family:?} {seed}"), &with_solid_solver(&text));
        }
    }
}

#[test]
fn piles_and_machines_go_on_the_same() {
    assert_goes_on_the_same("boxes", include_str!("../scenes/ten-boxes.ops"));
    assert_goes_on_the_same("joints", include_str!("../scenes/solid-joints.ops"));
    assert_goes_on_the_same("motion", include_str!("../scenes/solid-motion.ops"));
    assert_goes_on_the_same("stacks", include_str!("../scenes/solid-stacks.ops"));
}

/// These calls use the wildest numbers that the engine takes, so the reader's ranges must be wide
/// enough for every state that can be reached.
#[test]
fn whatever_any_calls_leave_behind_loads_and_goes_on_the_same() {
    for seed in 0..300 {
        let calls = plausible_calls(&mut Rng::with_seed(seed), seed % 3 > 0);
        let mut straight = Vec::new();
        run_calls_with(&calls, |engine| straight.push(saved(&engine.physics)));
        let mut straight = straight.into_iter();
        let mut spare = empty(CAPACITY);
        run_calls_with(&calls, |engine| {
            assert!(
                Some(reload(&mut engine.physics, &mut spare)) == straight.next(),
                "seed {seed}"
            );
        });
    }
}

/// Under the contract's solver a box on a floor jitters for ever, and its world rests once that has
/// lasted a second.
#[test]
fn a_loaded_world_comes_to_rest_on_the_same_tick() {
    let ticks_to_rest = |is_reloaded: bool| {
        let mut script =
            played(include_str!("../scenes/ten-boxes.ops").split("\ntick").next().unwrap());
        let physics = &mut script.engine().physics;
        let mut spare = empty(ROOMY);
        (0..2000).position(|_| {
            physics.tick(&mut ());
            if is_reloaded {
                reload(physics, &mut spare);
            }
            physics.worlds().all(|(_, world)| world.is_at_rest())
        })
    };
    assert!(ticks_to_rest(false).is_some());
    assert_eq!(ticks_to_rest(true), ticks_to_rest(false));
}

#[test]
fn the_hash_tells_a_view_from_an_enclosure_before_either_is_laid_out() {
    let hash = |shape| {
        let text = format!("node n 0 0 0 9 9\nworld w\ncollider c world=w shape={shape} node=n");
        played(&text).engine().physics.state_hash()
    };
    assert_ne!(hash("node"), hash("enclosure"));
}

#[test]
fn a_loaded_body_knows_how_long_it_has_been_off_the_floor() {
    let mut script = played(
        "world w\ncollider floor world=w shape=box y=20 halfWidth=99 halfHeight=10
        body b world=w shape=circle radius=10\ntick 9\ndo b impulse 0 -900\ntick 6",
    );
    let mut loaded = empty(ROOMY);
    loaded.load(&saved(&script.engine().physics)).unwrap();
    let (world, _) = loaded.worlds().next().unwrap();
    let seconds = loaded.bodies(world).next().unwrap().1.seconds_since_floor().unwrap();
    assert!((seconds - 0.1).abs() < 0.01, "{seconds}");
}

#[test]
fn the_bytes_depend_on_neither_the_capacities_nor_the_sign_of_a_zero() {
    let bytes = |mut physics: Box<Physics>, zero: f32| {
        let world = physics.create_world(&WorldDef::new().gravity(vec2(zero, 9.0))).unwrap();
        physics.create_body(world, &BodyDef::new().shape(Shape::circle(3.0))).unwrap();
        physics.tick(&mut ());
        saved(&physics)
    };
    assert_eq!(bytes(empty(ROOMY), 0.0), bytes(empty(Default::default()), -0.0));
}

#[test]
fn loading_an_empty_engines_snapshot_empties_a_busy_one() {
    let mut script = played(&format!("{INTERFACE}{MACHINERY}"));
    let physics = &mut script.engine().physics;
    physics.load(&snapshot_of("")).unwrap();
    assert_eq!((physics.worlds().count(), physics.take_event()), (0, None));
    script.run(MACHINERY).unwrap();
    assert!(saved(&script.engine().physics) == snapshot_of(MACHINERY));
}
