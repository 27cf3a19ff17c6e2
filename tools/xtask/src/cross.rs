//! `cargo xtask cross`: every case and tape, on every machine, frame by frame.

use crate::machine::{ARM11, Machine, OTHERS, REFERENCE};
use crate::shell;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::thread;

/// A value that decays raises a flag on every frame, and the first few say enough.
const FLAGS_SHOWN: usize = 3;
/// A fault has to show in this one short run.
const FAULT_TAPE: &str = "tests/tapes/nexus-two-pops.tape.json";

/// What to break on the ARM11, to show that the check can fail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    None,
    /// One bit of its rounding mode, from frame 100 on.
    OneBit,
}

struct Job {
    /// `ops` or `tape`.
    kind: &'static str,
    file: PathBuf,
    /// What the reference printed.
    expected: String,
}

pub fn check(fault: Fault) -> Result<()> {
    REFERENCE.build()?;
    let mut jobs = Vec::new();
    for (kind, ending) in [("ops", ".ops"), ("tape", ".tape.json")] {
        for file in shell::files("tests", ending)? {
            if fault == Fault::None || file.ends_with(FAULT_TAPE) {
                jobs.push(Job { kind, expected: REFERENCE.run(kind, &file, &[])?, file });
            }
        }
    }
    let frames =
        jobs.iter().flat_map(|job| job.expected.lines()).filter(|line| is_frame(line)).count();
    println!("{:<14} {frames} frames in {} files", REFERENCE.name, jobs.len());

    let machines: &[Machine] = if fault == Fault::None { &OTHERS } else { &[ARM11] };
    let mut failures = 0;
    thread::scope(|scope| {
        let mut runs = Vec::new();
        for machine in machines {
            machine.build()?;
            runs.push((machine.name, scope.spawn(|| compare(machine, &jobs, fault))));
        }
        for (name, run) in runs {
            let complaints = run.join().expect("a comparison does not panic")?;
            if complaints.is_empty() {
                println!("{name:<14} the same bits");
            }
            complaints.iter().for_each(|complaint| println!("{name:<14} {complaint}"));
            failures += complaints.len();
        }
        anyhow::Ok(())
    })?;
    ensure!(failures == 0, "{failures} of the comparisons failed");
    Ok(())
}

fn compare(machine: &Machine, jobs: &[Job], fault: Fault) -> Result<Vec<String>> {
    let mut complaints = Vec::new();
    for Job { kind, file, expected } in jobs {
        let job = format!("{kind}{}", if fault == Fault::OneBit { " fault" } else { "" });
        let actual = machine.run(&job, file, &[])?;
        // A console flushes to +0 where qemu keeps the sign, so qemu cannot vouch for such a run.
        let is_solid =
            file.file_name().is_some_and(|it| it.to_string_lossy().starts_with("solid-"));
        let vouches = machine.name == ARM11.name && (*kind == "tape" || is_solid);
        let flags = actual.lines().filter_map(|line| line.strip_prefix("# ")).filter(|_| vouches);
        let flags = flags.take(FLAGS_SHOWN).map(String::from);
        let found = first_difference(expected, &actual).into_iter().chain(flags);
        complaints.extend(found.map(|complaint| format!("{}: {complaint}", file.display())));
    }
    Ok(complaints)
}

/// A frame's line starts with its number. What a script prints is quoted with `>`.
fn is_frame(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit())
}

fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let lines = |text| str::lines(text).filter(|line| !line.starts_with('#')).chain(["the end"]);
    let mut frame = 0;
    for (expected, actual) in lines(expected).zip(lines(actual)) {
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
