//! `cargo xtask cross`: runs every op script and tape on every machine, and compares each frame.

use crate::machine::{ARM11, InputKind, Machine, Mode, OTHERS, REFERENCE};
use crate::{random_scripts, shell};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::thread;

/// A decaying value underflows on every frame, so only the first few underflows are shown.
const UNDERFLOWS_SHOWN: usize = 3;
/// An injected fault has to be caught in this one short tape.
const FAULT_TAPE: &str = "tests/tapes/nexus-two-pops.tape.json";

struct Case {
    kind: InputKind,
    file: PathBuf,
    /// What the reference machine printed.
    expected: String,
}

impl Case {
    /// The snapshots that the reference machine printed, as comments for the end of the script.
    /// Another machine loads them as it goes.
    fn carried_snapshots(&self) -> String {
        self.expected
            .lines()
            .filter(|line| is_snapshot(line))
            .flat_map(|line| ["\n# ", line])
            .collect()
    }

    /// A console flushes a subnormal to +0 where qemu keeps its sign, so a run that underflows
    /// under qemu proves nothing about a console. Tapes and the solid solver must not underflow.
    fn forbids_underflow(&self) -> bool {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        self.kind == InputKind::Tape || name.starts_with("solid-")
    }
}

/// With [`Mode::HashWithFault`], only the ARM11 runs one tape, to show that the check can fail.
pub fn check(mode: Mode) -> Result<()> {
    REFERENCE.build()?;
    let mut cases = Vec::new();
    for (kind, files) in [
        (InputKind::Ops, shell::files("tests", ".ops")?),
        (InputKind::Ops, random_scripts::write()?),
        (InputKind::Tape, shell::files("tests", ".tape.json")?),
    ] {
        for file in files {
            if mode == Mode::Hash || file.ends_with(FAULT_TAPE) {
                cases.push(Case { kind, expected: REFERENCE.run(kind, &file, Mode::Hash)?, file });
            }
        }
    }
    let lines = || cases.iter().flat_map(|case| case.expected.lines());
    let frames = lines().filter(|line| is_frame(line)).count();
    let snapshots = lines().filter(|line| is_snapshot(line)).count();
    println!(
        "{:<14} {frames} frames and {snapshots} snapshots in {} files",
        REFERENCE.name,
        cases.len()
    );

    let machines: &[Machine] = if mode == Mode::Hash { &OTHERS } else { &[ARM11] };
    let mut failure_count = 0;
    thread::scope(|scope| {
        let mut runs = Vec::new();
        for machine in machines {
            machine.build()?;
            runs.push((machine.name, scope.spawn(|| compare(machine, &cases, mode))));
        }
        for (name, run) in runs {
            let failures = run.join().expect("a comparison does not panic")?;
            if failures.is_empty() {
                println!("{name:<14} the same bits");
            }
            failures.iter().for_each(|failure| println!("{name:<14} {failure}"));
            failure_count += failures.len();
        }
        anyhow::Ok(())
    })?;
    ensure!(failure_count == 0, "{failure_count} of the comparisons failed");
    Ok(())
}

fn compare(machine: &Machine, cases: &[Case], mode: Mode) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    for case in cases {
        let actual = machine.run_with(case.kind, &case.file, &case.carried_snapshots(), mode)?;
        let mut found = Vec::from_iter(first_difference(&case.expected, &actual));
        if machine.name == ARM11.name && case.forbids_underflow() {
            let underflows = actual.lines().filter_map(|line| line.strip_prefix("# "));
            found.extend(underflows.take(UNDERFLOWS_SHOWN).map(String::from));
        }
        failures.extend(found.iter().map(|failure| format!("{}: {failure}", case.file.display())));
    }
    Ok(failures)
}

/// A frame's line starts with its number. What a script prints is quoted with `>`.
fn is_frame(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit())
}

fn is_snapshot(line: &str) -> bool {
    line.starts_with("snapshot ")
}

fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let lines = |text| str::lines(text).filter(|line| !line.starts_with('#')).chain(["the end"]);
    let mut frame = 0;
    for (expected, actual) in lines(expected).zip(lines(actual)) {
        if expected != actual && is_snapshot(expected) {
            return Some(format!("the snapshot before frame {frame} differs"));
        }
        if expected != actual {
            return Some(format!("frame {frame} differs: `{actual}`, not `{expected}`"));
        }
        frame += usize::from(is_frame(expected));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::first_difference;

    #[test]
    fn a_changed_hash_and_a_run_that_ends_early_are_both_differences() {
        let run = "0 aa\n> ball x=1\n1 bb\n";
        assert_eq!(first_difference(run, "0 aa\n# underflow in frame 0\n> ball x=1\n1 bb\n"), None);
        let changed = first_difference(run, "0 aa\n> ball x=1\n1 bc\n");
        assert_eq!(changed.unwrap(), "frame 1 differs: `1 bc`, not `1 bb`");
        assert_eq!(first_difference(run, "").unwrap(), "frame 0 differs: `the end`, not `0 aa`");
    }
}
