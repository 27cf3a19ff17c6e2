//! What holds for every scene and every input.

use crate::runner::{Runner, engine, points};
use fastrand::Rng;
use wobble_core::Capacity;
use wobble_op_script::Script;
use wobble_tests::any_bytes::{plausible_calls, run_calls};
use wobble_tests::scenes::{Family, random_scene};

#[test]
fn any_bytes_into_any_op_give_only_finite_answers() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        run_calls(&std::iter::repeat_with(|| rng.u8(..)).take(2000).collect::<Vec<_>>());
        run_calls(&plausible_calls(&mut rng, !crate::WORLD_KEYS.is_empty()));
    }
}

/// A room of `count` bodies of very mixed sizes and layers, thrown about, among many colliders.
fn busy_room(rng: &mut Rng, count: usize) -> String {
    let room = points([(0.0, 0.0), (500.0, 0.0), (500.0, 400.0), (250.0, 440.0), (0.0, 400.0)]);
    let mut script = format!(
        "node p 0 0 0 9 9\nworld w gravityY=1450\nemitter e world=w view=p\ndo e stream 20 0 0 9 9
        collider room world=w shape=chain closed=1 radius=3{room}
        zone z world=w shape=circle x=250 y=300 radius=90\n"
    );
    for nth in 0..12 {
        let x = 200 + 9 * nth;
        let y = 330 + nth % 3;
        let option = ["", "oneWay=1", "surfaceSpeed=80"][nth % 3];
        script += &format!(
            "collider c{nth} world=w shape=box x={x} y={y} halfWidth=5 halfHeight=4 {option}\n"
        );
    }
    for nth in 0..count {
        let size = [3, 6, 8, 8, 8, 8, 12, 14, 70][rng.usize(..if nth < 40 { 9 } else { 8 })];
        let shape = if rng.bool() { "circle" } else { "box" };
        let x = rng.u32(20..480);
        let y = rng.u32(20..380);
        let vx = rng.i32(-900..900);
        let layer = rng.u8(1..4);
        let option = ["", "contactEvents=1", "", "rollingResistance=0.1"][nth % 4];
        script += &format!(
            "body b{nth} world=w shape={shape} radius={size} halfWidth={size} halfHeight=7 x={x} y={y} \
            vx={vx} layer={layer} mask={} hitSpeed=200 pulseStiffness=200 pulseDamping=9 asleep={} \
            {option}\n",
            [1, 3, 3, 3][rng.usize(..4)],
            u8::from(rng.u8(..10) == 0),
        );
    }
    script
}

fn random_command(rng: &mut Rng, count: usize) -> String {
    let nth = rng.usize(..count);
    let x = rng.u32(0..500);
    let y = rng.u32(0..400);
    match rng.u8(..40) {
        0 => format!("destroy b{nth}"),
        1 => format!("body b{nth} world=w shape=circle radius=9 x={x} y={y}"),
        2..8 => format!("do b{nth} teleport {x} {y} nan"),
        8..12 => format!("do b{nth} launch {x} {y} 250 200 0.2 0 0 0 0.3 2 {}", x % 2),
        12..16 => format!("do b{nth} press 0 {}", 1 + x % 3),
        16 => "events".into(),
        17..20 => format!("do b{nth} force {x}000 -{y}000 {x} {y}"),
        20 => format!("do c{} surfaceSpeed {x}", nth % 12),
        _ => format!("do b{nth} impulse {x} -{y}0 500"),
    }
}

/// A copy starts with no lists of near colliders, so this also shows that whatever the broad phase
/// remembers never changes a result.
#[test]
fn restoring_a_snapshot_and_going_on_gives_the_same_bits() {
    for (seed, count) in [(0, 12), (1, 30), (2, 60), (3, 150), (4, 320), (5, 150)] {
        let mut rng = Rng::with_seed(seed);
        let scene = busy_room(&mut rng, count);
        let mut straight = Runner::sized(Capacity::new().bodies(400), &scene);
        let mut restored = Runner::sized(Capacity::new().bodies(512).colliders(30), &scene);
        let mut snapshot = engine(Capacity::new().bodies(333).zones(1).worlds(3)).physics;
        for tick in 0..150 {
            snapshot.copy_from(&restored.0.engine().physics).unwrap();
            assert_eq!(snapshot.state_hash(), straight.hash());
            restored.run("do b0 impulse 50 50\ndestroy b1\ntick 1");
            restored.0.engine().physics.copy_from(&snapshot).unwrap();

            let script = random_command(&mut rng, count) + "\ntick 1";
            assert_eq!(restored.run(&script), straight.run(&script));
            assert_eq!(restored.hash(), straight.hash(), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_snapshot_keeps_flights_grabs_and_particles() {
    for family in [Family::Motion, Family::Walls, Family::Zones, Family::Emitters] {
        for seed in 0..40 {
            let script = random_scene(family, seed);
            let mut spare = engine(Capacity::new().bodies(9)).physics;
            let mut runner = Runner::new("");
            let mut printed = String::new();
            for line in script.lines() {
                printed += &runner.run(line);
                let physics = &mut runner.0.engine().physics;
                spare.copy_from(physics).unwrap();
                std::mem::swap(physics, &mut spare);
            }
            assert_eq!(printed, Runner::new("").run(&script), "{family:?} {seed}");
        }
    }
}

#[test]
fn a_world_is_unmoved_by_the_other_worlds() {
    let scene = busy_room(&mut Rng::with_seed(9), 80);
    let mut alone = Runner::sized(Capacity::new().bodies(200), &scene);
    let other = scene.replace("world w", "world other").replace("world=w", "world=other");
    let other = other.replace("body b", "body o").replace("gravityY=1450", "gravityY=-300");
    let mut shared = Runner::sized(Capacity::new().bodies(200).colliders(30).worlds(2), &other);
    shared.run(&scene);
    let print: String = (0..80).map(|nth| format!("print b{nth} x y angle\n")).collect();
    for nth in 0..60 {
        shared.run(&format!("destroy o{nth}"));
        assert_eq!(shared.run(&format!("tick 2\n{print}")), alone.run(&format!("tick 2\n{print}")));
    }
}

#[test]
fn the_hash_notices_the_smallest_change() {
    let hash = |x: f32| Runner::new(&format!("world w\nbody b world=w x={x}\ntick 1")).hash();
    assert_ne!(hash(100.0), hash(100.0_f32.next_up()));
    assert_eq!(hash(0.0), hash(-0.0));
    assert_eq!(Script::new().engine().physics.state_hash(), Runner::new("").hash());
}
