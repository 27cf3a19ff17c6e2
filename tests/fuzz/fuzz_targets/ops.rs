//! Any bytes into any op: no panic, no hang, and no answer that is not finite.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| wobble_tests::any_bytes::run_calls(input));
