//! Snapshots as bytes: a loaded engine goes on as the saved one does, and bad bytes do no harm.

mod going_on;
mod refusals;

use wobble_core::{Capacity, Physics};
use wobble_op_script::{Script, Wobble};

const INTERFACE: &str = include_str!("interface.ops");
const MACHINERY: &str = include_str!("machinery.ops");
const POND: &str = include_str!("pond.ops");

/// Room for every scene here.
const ROOMY: Capacity = Capacity::new()
    .bodies(400)
    .colliders(64)
    .zones(8)
    .emitters(8)
    .worlds(8)
    .contacts(4000)
    .joints(400)
    .parts(128)
    .soft_bodies(4)
    .drops(200);

fn empty(capacity: Capacity) -> Box<Physics> {
    Wobble::new(capacity).physics
}

fn played(text: &str) -> Script {
    let mut script = Script::on(Wobble::new(ROOMY));
    let printed = script.run(text).unwrap();
    assert!(!printed.contains("refused"), "{printed}");
    script
}

fn snapshot_of(text: &str) -> Vec<u8> {
    wobble_tests::any_snapshot::saved(&played(text).engine().physics)
}
