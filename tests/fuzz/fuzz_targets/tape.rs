//! Any bytes as a tape: they are refused, or they give a tape that is written back without loss.

#![no_main]

use wobble_contracts::tape::Tape;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok((tape, _)) = Tape::parse(file) else { return };
    assert_eq!(tape.input(tape.frames().saturating_sub(1)).is_some(), tape.frames() > 0);
    let (again, warnings) = Tape::parse(tape.to_string().as_bytes()).expect("our own file");
    assert!(warnings.is_empty(), "{warnings:?}");
    assert_eq!(again, tape);
});
