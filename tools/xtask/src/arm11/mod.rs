//! `cargo xtask bench --arm11`: counts a 3DS's instructions per frame, and fails above a ceiling.

mod ceilings;
mod lab;
mod trace;

use crate::machine::{ARM11, InputKind, TARGET_DIR};
use crate::shell;
use anyhow::{Context, Result, ensure};
use ceilings::{Ceilings, Cost};
use std::fs;
use std::path::{Path, PathBuf};
use trace::{Scope, Trace};
use wobble_bench_scenes::{RATE, Scene};

/// The benchmark scenes that are counted under the solid solver, with sleep turned off.
const PILES: [&str; 3] = ["circles-100", "boxes-100", "mixed-100"];
/// A pile falls and settles within this many ticks.
const PILE_TICKS: u32 = 5 * RATE;
/// This tape is counted without the frames that load its scene, which would hide its busiest one.
const WATER: &str = "sandbox-water-400";
const LOADING_FRAMES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Totals,
    /// Also print which frame was the busiest, and its most costly functions.
    Profile,
}

/// Prints the cost of each workload, and collects the failures so that one run shows them all.
struct Report {
    detail: Detail,
    ceilings: Ceilings,
    failures: Vec<String>,
}

pub fn check(detail: Detail) -> Result<()> {
    let mut report = Report { detail, ceilings: Ceilings::read()?, failures: Vec::new() };
    ARM11.build()?;
    trace::build_plugin()?;

    let nexus = tapes_of("nexus")?.into_iter().map(|tape| Trace::record(InputKind::Tape, &tape));
    let nexus = nexus.collect::<Result<Vec<_>>>()?;
    report.add("nexus", &nexus, Scope::Frame)?;
    report.add("nexus-physics", &nexus, Scope::Physics)?;

    for name in PILES {
        let trace = Trace::record(InputKind::Ops, &write_pile_script(name)?)?;
        report.add(name, &[trace], Scope::Physics)?;
    }
    for tape in shell::files("tools/bench/tapes", ".tape.json")? {
        let name = name_of(&tape);
        let trace = Trace::record(InputKind::Tape, &tape)?;
        if name == WATER {
            let traces = [trace.without_first(LOADING_FRAMES)];
            report.add(&name, &traces, Scope::Frame)?;
            report.add(&format!("{name}-physics"), &traces, Scope::Physics)?;
        } else {
            report.add(&name, &[trace], Scope::Frame)?;
        }
    }
    for tape in tapes_of("lab")? {
        let traces = [Trace::record(InputKind::Tape, &tape)?];
        report.add(&name_of(&tape), &traces, Scope::Frame)?;
        report.failures.extend(lab::check_effect(&traces[0])?);
    }

    report.failures.extend(report.ceilings.unused_rows());
    ensure!(report.failures.is_empty(), "\n{}", report.failures.join("\n"));
    Ok(())
}

impl Report {
    /// Adds a workload that is made of all the frames of `traces`.
    fn add(&mut self, name: &str, traces: &[Trace], scope: Scope) -> Result<()> {
        let counts: Vec<_> = traces.iter().flat_map(|trace| trace.counts(scope)).collect();
        let busiest = *counts.iter().max().with_context(|| format!("{name} has no frames"))?;
        ensure!(busiest > 0, "nothing was counted for {name}; was the core's `tick` inlined?");
        let mean = mean(&counts);
        let last = counts[counts.len() - 1];
        println!("{name} arm11 instructions={busiest} mean={mean} last={last}");

        if self.detail == Detail::Profile {
            for trace in traces {
                if let Some(frame) = trace.counts(scope).position(|count| count == busiest) {
                    println!("  in frame {frame} of {}", trace.file.display());
                    trace.print_profile(scope);
                    break;
                }
            }
        }
        self.failures.extend(self.ceilings.check(name, Cost { busiest, mean }));
        Ok(())
    }
}

fn mean(counts: &[u64]) -> u64 {
    counts.iter().sum::<u64>() / counts.len() as u64
}

fn name_of(tape: &Path) -> String {
    tape.file_prefix().unwrap_or_default().display().to_string()
}

fn tapes_of(app: &str) -> Result<Vec<PathBuf>> {
    let mut tapes = shell::files("tests/tapes", ".tape.json")?;
    tapes.retain(|tape| name_of(tape).starts_with(&format!("{app}-")));
    Ok(tapes)
}

fn write_pile_script(name: &str) -> Result<PathBuf> {
    let scene = Scene::named(name).with_context(|| format!("there is no scene called {name}"))?;
    let file = PathBuf::from(format!("{TARGET_DIR}/{name}.ops"));
    fs::write(&file, format!("{}tick {PILE_TICKS}\n", scene.script("solver=solid sleep=0")))?;
    Ok(file)
}
