//! Any text as an op script: each line runs or is refused by its number, and prints no infinity.

#![no_main]

use wobble_core::Capacity;
use wobble_op_script::{Script, Wobble};

/// Longer waits are allowed, but would only slow the fuzzer down.
const MAX_TICKS: u32 = 20;

fn is_long_wait(line: &str) -> bool {
    let mut words =
        line.split(|it: char| it.is_whitespace() || it == '#').filter(|it| !it.is_empty());
    line.contains("tick") && words.any(|word| word.parse().is_ok_and(|n: u32| n > MAX_TICKS))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let capacity = Capacity::new().bodies(48).worlds(2).contacts(200).joints(16).parts(16);
    let mut script = Script::on(Wobble::new(capacity));
    for (line, number) in text.lines().filter(|line| !is_long_wait(line)).zip(1..) {
        let mut printed = String::new();
        match script.run_line(line, &mut printed) {
            Ok(()) => assert!(!printed.contains("=inf") && !printed.contains("=-inf"), "{printed}"),
            Err(error) => assert!(error.line == number && printed.is_empty()),
        }
    }
});
