//! Saves and loads snapshots, and loads arbitrary bytes, for the property tests and the fuzzer.

use crate::any_bytes::CAPACITY;
use wobble_contracts::Surface;
use wobble_contracts::wire::Query;
use wobble_core::{BodyCommand, BodyDef, Handle, Physics, Shape, ops, vec2};
use wobble_op_script::{Engine, Wobble};

/// Where the header has the length.
const LENGTH: std::ops::Range<usize> = 16..20;
const CHECKSUM_LEN: usize = 4;

/// An engine's snapshot.
///
/// # Panics
///
/// If it is not as long as the engine said.
pub fn saved(physics: &Physics) -> Vec<u8> {
    let mut bytes = vec![0xee; physics.snapshot_len()];
    assert_eq!(physics.save(&mut bytes), Ok(bytes.len()));
    bytes
}

/// Makes the length and the checksum of an edited snapshot right again.
pub fn mend(bytes: &mut [u8]) {
    let length = bytes.len();
    if length >= LENGTH.end + CHECKSUM_LEN {
        bytes[LENGTH].copy_from_slice(&(length as u32).to_le_bytes());
        let (covered, checksum) = bytes.split_at_mut(length - CHECKSUM_LEN);
        checksum.copy_from_slice(&crc32fast::hash(covered).to_le_bytes());
    }
}

/// Mends `input` and loads it. If the engine takes it, this uses and then destroys all that it
/// holds. Returns whether it did.
///
/// # Panics
///
/// If a refusal changes the engine, or if the engine panics.
pub fn load_and_use(input: &[u8]) -> bool {
    let mut bytes = input.to_vec();
    mend(&mut bytes);
    let mut engine = Wobble::new(CAPACITY.zones(4).soft_bodies(3).drops(80));
    for nth in 0..4 {
        let node = engine.create_node();
        engine.place_node(node, Surface::Primary, [0.0, 0.0, 400.0 / (1 + nth * 5) as f32, 300.0]);
    }
    engine.physics.create_world(&Default::default()).unwrap();
    let before = engine.physics.state_hash();
    if engine.physics.load(&bytes).is_err() {
        assert_eq!(engine.physics.state_hash(), before);
        return false;
    }
    assert_eq!(saved(&engine.physics).len(), bytes.len());

    let handles = handles(&engine.physics);
    let ask = |engine: &Wobble| {
        for (&handle, query) in
            handles.iter().flat_map(|it| Query::ALL.iter().map(move |q| (it, q)))
        {
            ops::query(&engine.physics, query.number(), handle, [0.0, -20.0, 50.0, 50.0]);
        }
    };
    ask(&engine);
    (0..4).for_each(|_| engine.tick());
    disturb(&mut engine.physics);
    (0..2).for_each(|_| engine.tick());
    for (nth, handle) in handles.iter().enumerate() {
        engine.destroy(handle.0);
        if nth % 8 == 0 {
            engine.tick();
        }
    }
    engine.events();
    true
}

fn disturb(physics: &mut Physics) {
    for world in physics.worlds().map(|(id, _)| id).collect::<Vec<_>>() {
        for body in physics.bodies(world).map(|(id, _)| id).step_by(2).collect::<Vec<_>>() {
            let impulse = BodyCommand::Impulse { velocity: vec2(300.0, 900.0), spin: 400.0 };
            physics.apply(body, BodyCommand::Release).unwrap();
            physics.apply(body, impulse).unwrap();
        }
        // The engine may be full.
        _ = physics.create_body(world, &BodyDef::new().shape(Shape::circle(30.0)));
    }
}

/// Every object, with each world after what it holds.
fn handles(physics: &Physics) -> Vec<Handle> {
    let mut all = Vec::new();
    for (world, _) in physics.worlds() {
        all.extend(physics.colliders(world).map(|(id, _)| Handle::from(id)).skip(1));
        all.extend(physics.bodies(world).map(|(id, _)| Handle::from(id)));
        all.extend(physics.joints(world).map(|(id, _)| Handle::from(id)));
        all.extend(physics.zones(world).map(|(id, _)| Handle::from(id)));
        all.extend(physics.emitters(world).map(|(id, _)| Handle::from(id)));
        all.push(world.into());
    }
    all
}
