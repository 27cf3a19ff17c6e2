//! Any bytes as a snapshot, with the checksum mended: refused with nothing changed, or safe to use.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    wobble_tests::any_snapshot::load_and_use(input);
});
