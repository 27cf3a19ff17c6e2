//! Capacities, handles, and records that are cut off or malformed.

use crate::runner::Runner;
use wobble_contracts::wire::{Command, Key, Kind};
use wobble_core::{Capacity, Handle, Storage, ops};
use wobble_op_script::Script;

fn bytes(words: &[f64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_script_holds_4096_bodies_and_256_of_each_other_kind_and_refuses_the_next() {
    let mut runner = Runner(Script::new());
    for (kind, keys, room) in [
        ("world", "", 256),
        ("body", "world=world0", 4096),
        ("collider", "world=world0 shape=circle", 256),
        ("zone", "world=world1 shape=circle", 256),
        ("emitter", "world=world0", 256),
    ] {
        let script: String = (0..=room).map(|nth| format!("{kind} {kind}{nth} {keys}\n")).collect();
        assert_eq!(runner.run(&script), format!("{kind}{room} refused\n"));
    }
    assert_eq!(runner.run("tick 1\ndestroy body7\nbody again world=world9\nevents"), "events 0\n");
}

#[test]
fn a_generation_wraps_after_4096_reuses() {
    let mut runner = Runner::sized(Capacity::new().bodies(1), "world w");
    (0..4095).for_each(|_| drop(runner.run("body b world=w\ndestroy b")));
    assert_eq!(runner.run("body b world=w\nprint b handle"), "b handle=0x2fff0001\n");
    assert_eq!(runner.run("destroy b\nbody b world=w\nprint b handle"), "b handle=0x20000001\n");
}

#[test]
fn apply_stops_at_a_cut_off_record_or_a_bad_argument_count() {
    let impulse = f64::from(Command::Impulse.number());
    for (after, runs_on) in [
        (vec![0.0, impulse, 1.0, 5.0], true),
        (vec![0.0, impulse, 17.0], false),
        (vec![0.0, impulse, -1.0], false),
        (vec![0.0, impulse, f64::NAN], false),
        (vec![0.0, impulse, 16.0, 1.0], false),
    ] {
        let mut physics = Storage::<1>::new();
        let Handle(world) = ops::create(&mut physics, Kind::World.number(), &[]).unwrap();
        // A lone key and a part of a word trail the one whole pair.
        let mut params =
            bytes(&[Key::World.number().into(), world.into(), Key::Vx.number().into()]);
        params.extend([1, 2, 3]);
        let body = ops::create(&mut physics, Kind::Body.number(), &params).unwrap();

        let record = [body.0.into(), impulse, 1.0, 10.0];
        ops::apply(&mut physics, &bytes(&[&record[..], &after, &record].concat()));
        let vx = ops::query(&physics, 5, body, [0.0; 4]);
        assert_eq!(vx, if runs_on { 20.0 } else { 10.0 }, "{after:?}");
    }
}

#[test]
fn the_wire_has_the_contracts_numbers() {
    use wobble_contracts::wire::{EventKind, Op, Query};
    fn check<T: Copy>(all: &[T], number: fn(T) -> u32, in_contract: u32, first_of_ours: u32) {
        let wanted = (1..=in_contract).chain(first_of_ours..).take(all.len());
        assert!(all.iter().map(|&it| number(it)).eq(wanted));
    }
    check(Key::ALL, Key::number, 100, 1000);
    check(Command::ALL, Command::number, 17, 128);
    check(EventKind::ALL, EventKind::number, 6, 128);
    check(Query::ALL, Query::number, 14, 128);
    assert_eq!(Op::ALL.iter().map(|op| op.number()).collect::<Vec<_>>(), [52, 53, 54, 55, 56]);
    for (name, number) in [("restitution", 20), ("anchor", 45), ("pivot", 77), ("ownerSpeed", 100)]
    {
        assert_eq!(Key::from_name(name).map(Key::number), Some(number));
    }
}
