//! Drives the five ops from arbitrary bytes, for the property tests and the fuzzer.

use fastrand::Rng;
use wobble_contracts::Surface;
use wobble_contracts::wire::{Command, JointKind, Key, Kind, Query, Solver};
use wobble_core::{Capacity, Handle, ops};
use wobble_op_script::{Engine, Wobble};

/// The size of the engine that takes the calls.
pub const CAPACITY: Capacity = Capacity::new()
    .bodies(40)
    .colliders(8)
    .zones(2)
    .emitters(2)
    .worlds(2)
    .events(64)
    .contacts(60)
    .joints(8)
    .parts(8);
const NODES: u32 = 3;

/// Numbers that find faults, and ordinary ones that get a scene moving.
const NOTABLE: [f64; 16] = [
    f64::NAN,
    f64::INFINITY,
    3e38,
    -3e38,
    1e39,
    1e-40,
    1e-9,
    1e9,
    -1e9,
    1e-5,
    -0.0,
    0.3,
    -1.0,
    300.0,
    -2500.0,
    60_000.0,
];

const JOINT_KEYS: &[Key] = &[
    Key::Length,
    Key::Stiffness,
    Key::Damping,
    Key::MotorSpeed,
    Key::MotorTorque,
    Key::MotorForce,
    Key::LowerAngle,
    Key::UpperAngle,
    Key::LowerTranslation,
    Key::UpperTranslation,
    Key::AxisX,
    Key::AxisY,
    Key::BreakStrain,
    Key::Collide,
];

/// Each object gets one of these, since a draw from all keys would seldom find them.
const SOLID_OPTIONS: [Key; 5] =
    [Key::Kinematic, Key::RollingResistance, Key::ContactEvents, Key::SurfaceSpeed, Key::OneWay];

/// The bytes that stand for a notable number, a handle, or the eight bytes after them. A lower
/// byte stands for itself.
const FIRST_NOTABLE: u8 = 128;
const FIRST_HANDLE: u8 = 192;
const RAW: u8 = 255;

/// Reads `input` as calls, each an op, an argument and a count of words, then the words.
///
/// # Panics
///
/// If any answer is not finite, but for the NaN of a missing home.
pub fn run_calls(input: &[u8]) {
    run_calls_with(input, |_| {});
}

/// As [`run_calls`], but lends the engine to `after_call` each time.
pub fn run_calls_with(input: &[u8], mut after_call: impl FnMut(&mut Wobble)) {
    let mut engine = Wobble::new(CAPACITY);
    let mut handles = vec![Handle::NONE];
    (0..NODES).for_each(|_| _ = engine.create_node());
    let mut input = input.iter().copied();
    while let (Some(op), Some(argument), Some(count)) = (input.next(), input.next(), input.next()) {
        let words: Vec<f64> = (0..count % 64).map(|_| word(&mut input, &handles)).collect();
        let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.truncate(bytes.len().saturating_sub(usize::from(count / 64)));
        let handle = handles[usize::from(argument) % handles.len()];
        let four = std::array::from_fn(|place| words.get(place).copied().unwrap_or(0.0));
        match op % 8 {
            0 | 1 => {
                handles.extend(ops::create(&mut engine.physics, (argument % 8).into(), &bytes))
            }
            2 => ops::apply(&mut engine.physics, &bytes),
            3 => engine.destroy(handle.0),
            4 => assert_answers_finite(&engine, handle, four),
            5 => {
                let surface = Surface::ALL[usize::from(argument / 128)];
                engine.place_node(u32::from(argument) % NODES + 1, surface, four.map(|n| n as f32));
            }
            6 => _ = engine.set_rate(u32::from(argument) * 4),
            _ => (0..argument % 4 + 1).for_each(|_| engine.tick()),
        }
        after_call(&mut engine);
        if op % 8 == 7 {
            assert_finite(&mut engine, &handles);
        }
    }
    assert_finite(&mut engine, &handles);
}

fn word(input: &mut impl Iterator<Item = u8>, handles: &[Handle]) -> f64 {
    match input.next().unwrap_or(0) {
        RAW => f64::from_le_bytes(std::array::from_fn(|_| input.next().unwrap_or(0))),
        byte @ FIRST_HANDLE.. => handles[usize::from(byte - FIRST_HANDLE) % handles.len()].0.into(),
        byte @ FIRST_NOTABLE.. => NOTABLE[usize::from(byte) % NOTABLE.len()],
        byte => byte.into(),
    }
}

fn assert_answers_finite(engine: &Wobble, handle: Handle, arguments: [f64; 4]) {
    for &query in Query::ALL {
        let answer = engine.query(query.number(), handle.0, arguments);
        let no_home = answer.is_nan() && matches!(query, Query::AnchorX | Query::AnchorY);
        assert!(answer.is_finite() || no_home, "{query:?} of {handle:?} is {answer}");
    }
}

fn assert_finite(engine: &mut Wobble, handles: &[Handle]) {
    for &handle in handles {
        assert_answers_finite(engine, handle, [0.0; 4]);
    }
    for pose in (1..=NODES).filter_map(|node| engine.pose(node)) {
        assert!(pose.iter().all(|prop| prop.is_finite()), "{pose:?}");
    }
    for event in engine.events() {
        assert!(event.iter().all(|word| word.is_finite()), "{event:?}");
    }
}

/// Input for [`run_calls`] that mostly makes sense, so that bodies exist, move and collide.
pub fn plausible_calls(rng: &mut Rng, solid: bool) -> Vec<u8> {
    let value = |rng: &mut Rng| match rng.u8(..8) {
        0..3 => vec![rng.u8(FIRST_NOTABLE..FIRST_HANDLE)],
        3 => vec![rng.u8(FIRST_HANDLE..RAW)],
        4 | 5 => vec![rng.u8(..3)],
        _ => vec![rng.u8(..60)],
    };
    let number = |number: u32| [&[RAW][..], &f64::from(number).to_le_bytes()].concat();
    let pair = |key: Key, value: Vec<u8>| [number(key.number()), value];
    let any_handle = |rng: &mut Rng| vec![rng.u8(FIRST_HANDLE..RAW)];
    let solver = if solid { Solver::Solid } else { Solver::Contract };
    let mut calls = vec![0, Kind::World.number() as u8, 2];
    calls.extend(pair(Key::Solver, number(solver.number())).concat());
    calls.extend([5, 0, 4, 10, 10, 30, 30]);
    for _ in 0..60 {
        let (op, argument, words) = match rng.u8(..10) {
            0..3 => {
                let kind = [2, 2, 2, 3, 3, 4, 5, 7, 7][rng.usize(..if solid { 9 } else { 7 })];
                let shape = [1, 2, 3, 128, 129][rng.usize(..if solid { 5 } else { 3 })];
                let mut pairs = vec![
                    pair(Key::World, vec![FIRST_HANDLE + 1]),
                    pair(Key::View, vec![1]),
                    pair(Key::Shape, number(shape)),
                    pair(Key::HitSpeed, vec![1]),
                    pair(Key::Type, number(rng.choice(JointKind::ALL).unwrap().number())),
                    pair(Key::BodyA, any_handle(rng)),
                    pair(if rng.bool() { Key::BodyB } else { Key::Pad }, any_handle(rng)),
                ];
                pairs.extend(
                    [Key::Radius, Key::HalfWidth, Key::HalfHeight].map(|it| pair(it, vec![20])),
                );
                for _ in 0..if kind == 7 { 2 } else { rng.u8(..4) } {
                    pairs.extend([pair(Key::PointX, value(rng)), pair(Key::PointY, value(rng))]);
                }
                pairs.push(pair(rng.choice(SOLID_OPTIONS).unwrap(), value(rng)));
                let keys = if kind == 7 { JOINT_KEYS } else { &Key::ALL[1..] };
                (0..rng.u8(..15))
                    .for_each(|_| pairs.push(pair(keys[rng.usize(..keys.len())], value(rng))));
                (0, kind, pairs.concat())
            }
            3..7 => {
                let command = Command::ALL[rng.usize(..Command::ALL.len())];
                let count = rng.u8(..12);
                let mut words = vec![any_handle(rng), number(command.number()), vec![count]];
                (0..count).for_each(|_| words.push(value(rng)));
                (2, 0, words)
            }
            7 => (rng.u8(3..7), rng.u8(..), (0..4).map(|_| value(rng)).collect()),
            _ => (7, rng.u8(..), Vec::new()),
        };
        calls.extend([op, argument, words.len() as u8]);
        calls.extend(words.concat());
    }
    calls
}
