//! Bytes that are damaged, forged or too large.

use crate::{INTERFACE, MACHINERY, POND, ROOMY, empty, played, snapshot_of};
use fastrand::Rng;
use wobble_core::Error;
use wobble_tests::any_snapshot::{load_and_use, mend, saved};

const BALL: &str = "world w\nbody ball world=w shape=circle radius=7.5 x=123.25";

/// The message with which a busy engine refuses `bytes`, having changed nothing.
fn refusal(bytes: &[u8]) -> String {
    let mut script = played(INTERFACE);
    let physics = &mut script.engine().physics;
    let before = saved(physics);
    let error = physics.load(bytes).unwrap_err();
    assert!(saved(physics) == before);
    error.to_string()
}

/// The ball's snapshot with the first `old` number replaced, and where that was.
fn forged(old: f32, new: f32) -> (Vec<u8>, usize) {
    let mut bytes = snapshot_of(BALL);
    let offset = bytes.windows(4).position(|it| it == old.to_le_bytes()).unwrap();
    bytes[offset..][..4].copy_from_slice(&new.to_le_bytes());
    mend(&mut bytes);
    (bytes, offset)
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused() {
    let bytes = snapshot_of(BALL);
    let mut physics = empty(Default::default());
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(matches!(physics.load(&damaged), Err(Error::Snapshot(_))), "bit {bit}");
    }
    for length in 0..bytes.len() {
        let mut cut = bytes[..length].to_vec();
        assert!(physics.load(&cut).is_err(), "{length} bytes");
        mend(&mut cut);
        assert!(physics.load(&cut).is_err(), "{length} mended bytes");
    }
    assert_eq!(physics.worlds().count(), 0);
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    let bytes = snapshot_of(BALL);
    let length = bytes.len();
    let edited = |offset: usize| {
        let mut bytes = bytes.clone();
        bytes[offset] += 1;
        bytes
    };
    let (nan, x) = forged(123.25, f32::NAN);
    let cases = [
        (b"wobble-scene 1\n".to_vec(), 0, "the header is not that of a Wobble snapshot"),
        (edited(8), 8, "the format version is not known to this release"),
        (bytes[..99].to_vec(), 99, "the file is cut short"),
        ([&bytes[..], b"\n"].concat(), length, "the file is longer than its header says"),
        (edited(70), length - 4, "the checksum does not match, so the bytes are damaged"),
        (nan, x, "Body.position is not a finite number"),
        (forged(123.25, 1e20).0, x, "Body.position is out of range"),
        (forged(7.5, -7.5).0, x - 2, "a body has an impossible shape"),
    ];
    for (bytes, offset, words) in cases {
        assert_eq!(refusal(&bytes), format!("snapshot, byte {offset}: {words}"));
    }
}

#[test]
fn a_snapshot_of_another_revision_loads() {
    for revision in [1_u32, wobble_core::REVISION + 1] {
        let mut bytes = snapshot_of(BALL);
        bytes[12..16].copy_from_slice(&revision.to_le_bytes());
        mend(&mut bytes);
        let mut physics = empty(Default::default());
        physics.load(&bytes).unwrap();
        assert!(saved(&physics) == snapshot_of(BALL));
    }
}

#[test]
fn a_field_from_a_later_release_is_refused_and_not_dropped() {
    let mut bytes = snapshot_of(BALL);
    let last_options = bytes.len() - 5;
    bytes[last_options] = 1;
    mend(&mut bytes);
    assert!(refusal(&bytes).ends_with("has a field that is not known to this release"));
}

#[test]
fn an_engine_that_is_too_small_says_what_it_lacks() {
    let bytes = snapshot_of(&format!("{INTERFACE}{MACHINERY}{POND}"));
    let cases = [
        (ROOMY.soft_bodies(1), "more than 1 soft bodies"),
        (ROOMY.drops(5), "more than 5 drops"),
        (ROOMY.worlds(1), "no room for another world"),
        (ROOMY.bodies(12), "no room for another body"),
        (ROOMY.colliders(2), "no room for another collider"),
        (ROOMY.zones(0), "no room for another zone"),
        (ROOMY.emitters(0), "no room for another emitter"),
        (ROOMY.joints(4), "no room for another joint"),
        (ROOMY.contacts(3), "more than 3 contacts"),
        (ROOMY.contacts(0), "more than 0 contacts"),
        (ROOMY.parts(1), "more than 1 parts in the engine"),
        (ROOMY.events(2), "more than 2 waiting events"),
    ];
    for (capacity, message) in cases {
        let mut physics = empty(capacity);
        assert_eq!(physics.load(&bytes).unwrap_err().to_string(), message);
        assert!(saved(&physics) == snapshot_of(""));
    }
}

#[test]
fn a_short_buffer_is_refused_and_a_long_one_keeps_its_end() {
    let mut script = played(BALL);
    let physics = &script.engine().physics;
    let length = physics.snapshot_len();
    let mut buffer = vec![7; length + 3];
    assert!(matches!(physics.save(&mut buffer[..length - 1]), Err(Error::OverLimit { .. })));
    assert!(buffer.iter().all(|&byte| byte == 7));
    assert_eq!(physics.save(&mut buffer), Ok(length));
    assert_eq!(buffer[length..], [7; 3]);
}

#[test]
fn forged_snapshots_are_refused_or_harmless() {
    const NUMBERS: [f32; 8] = [0.0, -1.0, 1e-40, 1e-6, 4e9, -4e9, 1e30, f32::MIN];
    let originals = [INTERFACE, MACHINERY, POND].map(snapshot_of);
    let is_taken = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = originals[seed as usize % originals.len()].clone();
        for _ in 0..rng.u8(1..4) {
            let offset = rng.usize(20..bytes.len() - 4);
            match rng.u8(..4) {
                0 => bytes[offset] = rng.u8(..4),
                1 => bytes[offset] ^= 1 << rng.u8(..8),
                2 => bytes[offset] = rng.u8(..),
                _ => bytes[offset..][..4]
                    .copy_from_slice(&rng.choice(NUMBERS).unwrap().to_le_bytes()),
            }
        }
        load_and_use(&bytes)
    };
    let taken = (0..1500).filter(is_taken).count();
    assert!((150..1350).contains(&taken), "{taken} were taken, so one outcome was barely tried");
}
