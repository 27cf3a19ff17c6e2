//! Objects that shrink to nothing or are destroyed have no further effect, and lose no event
//! counts.

use crate::runner::Runner;
use wobble_core::{BodyDef, Event, Geometry, Physics, Storage, Vec2, WorldDef, WorldId, ZoneDef};

#[test]
fn a_view_with_no_padded_area_is_no_collider_and_no_zone() {
    for (size, pad, is_there) in [
        ("300 0", 0, false),
        ("0 300", 0, false),
        ("300 20", -10, false),
        ("300 20", -15, false),
        ("300 20", -9, true),
        ("0 0", 10, true),
    ] {
        let scene = format!(
            "world w\nnode n 0 {} 200 {size}\nzone z world=w shape=node node=n pad={pad}
            collider c world=w shape=node node=n pad={pad}
            body b world=w shape=circle radius=10 x=100 y=170\ntick 40",
            if size.starts_with('0') { 100 } else { 0 },
        );
        let mut runner = Runner::new(&scene);
        assert_eq!(runner.run("events"), "events 0\n");
        assert_eq!(runner.get("b", ["y"])[0] < 210.0, is_there, "{scene}");
    }
}

/// A world in which `count` bodies enter a zone at the next tick.
fn busy_world(physics: &mut Physics, count: u32) -> WorldId {
    let world = physics.create_world(&WorldDef::new()).unwrap();
    physics.create_zone(world, &Geometry::circle(Vec2::ZERO, 99.0), &ZoneDef::new()).unwrap();
    (0..count).for_each(|_| _ = physics.create_body(world, &BodyDef::new()).unwrap());
    world
}

/// Drains the queue: how many events were kept, and each overflow.
fn drain(physics: &mut Physics) -> (u32, Vec<(WorldId, u32)>) {
    let mut kept = 0;
    let mut overflows = Vec::new();
    while let Some(event) = physics.take_event() {
        match event {
            Event::Overflow { world, dropped, .. } => overflows.push((world, dropped)),
            _ => kept += 1,
        }
    }
    (kept, overflows)
}

#[test]
fn a_world_destroyed_behind_a_full_queue_still_reports_what_it_dropped() {
    for (taken_first, expected_kept, others_loss) in [(0, 3, 3), (1, 3, 2)] {
        let mut physics = Storage::<16, 0, 2, 0, 2, 4>::new();
        let [other, destroyed] = [6, 5].map(|count| busy_world(&mut physics, count));
        physics.tick(&mut ());
        (0..taken_first).for_each(|_| _ = physics.take_event());
        physics.destroy(destroyed, &mut ()).unwrap();
        assert_eq!(
            drain(&mut physics),
            (expected_kept, vec![(destroyed, 5), (other, others_loss)])
        );
    }
}

#[test]
fn counts_add_up_when_more_worlds_come_and_go_than_the_queue_has_places() {
    let mut physics = Storage::<16, 0, 1, 0, 1, 4>::new();
    for _ in 0..50 {
        let world = busy_world(&mut physics, 7);
        physics.tick(&mut ());
        physics.destroy(world, &mut ()).unwrap();
    }
    let (kept, overflows) = drain(&mut physics);
    assert_eq!(kept + overflows.iter().map(|(_, dropped)| dropped).sum::<u32>(), 50 * 7);
}
