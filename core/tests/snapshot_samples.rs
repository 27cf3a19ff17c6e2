//! Stored snapshots keep loading, and mean the same under any features.
//!
//! The samples are what the op scripts of the same names in `tests/snapshots` left behind when each
//! format version was new. Never write them again.

use wobble_core::{Body, Mode, Physics, Storage, vec2};

const INTERFACE_V1: &[u8] = include_bytes!("samples/interface-v1.snapshot");
const MACHINERY_V1: &[u8] = include_bytes!("samples/machinery-v1.snapshot");
#[cfg(feature = "soft")]
const POND_V1: &[u8] = include_bytes!("samples/pond-v1.snapshot");

/// The header has the revision here, and the checksum is last.
const REVISION: std::ops::Range<usize> = 12..16;

type Engine = Storage<16, 8, 1, 1, 2, 32, 32, 8, 4>;

fn loaded(snapshot: &[u8]) -> Box<Engine> {
    let mut physics = Box::new(Engine::new());
    physics.load(snapshot).unwrap();
    physics
}

fn bodies(physics: &Physics) -> Vec<&Body> {
    let (world, _) = physics.worlds().next().unwrap();
    physics.bodies(world).map(|(_, body)| body).collect()
}

#[track_caller]
fn assert_saves_the_same_state(physics: &Physics, sample: &[u8]) {
    let mut bytes = vec![0; physics.snapshot_len()];
    physics.save(&mut bytes).unwrap();
    assert_eq!(bytes[REVISION], wobble_core::REVISION.to_le_bytes());
    assert!(bytes[REVISION.end..bytes.len() - 4] == sample[REVISION.end..sample.len() - 4]);
}

#[test]
fn a_contract_world_loads_whole_in_any_build() {
    let mut physics = loaded(INTERFACE_V1);
    assert_saves_the_same_state(&physics, INTERFACE_V1);
    let [card, knob, _badge, _crate, _ball, flyer, parked] = bodies(&physics)[..] else {
        panic!("the sample has seven bodies");
    };
    assert!(card.is_airborne() && parked.is_parked());
    assert_eq!((card.home(), parked.position()), (Some(vec2(50.0, 40.0)), vec2(10.0, 10.0)));
    assert_eq!([knob.mode(), flyer.mode()], [Mode::Grabbed, Mode::Flight]);
    assert_eq!(knob.snap_points(), [vec2(-80.0, 0.0), vec2(0.0, 0.0), vec2(80.0, 0.0)]);

    // The flight was to take 48 ticks, and had taken 6.
    (0..42).for_each(|_| physics.tick(&mut ()));
    assert_eq!(bodies(&physics)[5].position(), vec2(300.0, 60.0));
}

#[cfg(feature = "solid")]
#[test]
fn a_solid_world_loads_whole() {
    let mut physics = loaded(MACHINERY_V1);
    assert_saves_the_same_state(&physics, MACHINERY_V1);
    let (world, _) = physics.worlds().next().unwrap();
    assert_eq!(physics.joints(world).count(), 4, "one of the five has broken");
    assert!(physics.contacts(world).count() > 4 && bodies(&physics)[0].is_asleep());

    let car = |physics: &Physics| bodies(physics)[5].position().x;
    let before = car(&physics);
    (0..30).for_each(|_| physics.tick(&mut ()));
    // Its wheel of 12 px turns by 200° a second.
    assert!((car(&physics) - before - 20.9).abs() < 1.0, "{}", car(&physics) - before);
}

#[cfg(feature = "soft")]
#[test]
fn soft_bodies_and_water_load_whole() {
    static PHYSICS: std::sync::Mutex<wobble_core::SoftStorage<4, 64, 2, 80, 1, 4>> =
        std::sync::Mutex::new(Storage::new());
    let mut physics = PHYSICS.lock().unwrap();
    physics.load(POND_V1).unwrap();
    assert_saves_the_same_state(&physics, POND_V1);
    let (world, _) = physics.worlds().next().unwrap();
    let is_soft = physics.bodies(world).map(|(id, _)| physics.soft_body(id).is_ok());
    assert!(is_soft.eq([true, true, false]));
    assert_eq!(bodies(&physics)[0].mode(), Mode::Grabbed);

    // The basin is 160 px wide, and its floor is at 104.
    (0..30).for_each(|_| physics.tick(&mut ()));
    let drops = physics.drops(world).iter().map(|drop| drop.position());
    assert!(drops.filter(|at| (0.0..160.0).contains(&at.x) && at.y < 104.0).count() > 20);
}

#[cfg(not(feature = "solid"))]
#[test]
fn a_build_without_the_solid_solver_refuses_a_solid_world_by_name() {
    let error = Engine::new().load(MACHINERY_V1).unwrap_err().to_string();
    assert!(error.ends_with("needs the `solid` feature, which this build lacks"), "{error}");
}
