//! `cargo xtask bench --arm11`: what the busiest frames of the tapes and of a pile cost a 3DS.

use crate::machine::{ARM11, TARGET_DIR};
use crate::shell;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::{fs, path::PathBuf};
use wobble_bench_scenes::{RATE, Scene};

/// Each part's name, and its goal in instructions a frame. An Old 3DS has 4.47 million cycles.
const PARTS: [(&str, u64); 2] = [("nexus", 400_000), ("nexus-physics", 150_000)];
/// The solid solver's piles, which are kept awake, and the goal for a tick of each.
const PILES: [&str; 3] = ["circles-100", "boxes-100", "mixed-100"];
const PILE_GOAL: u64 = 1_000_000;
/// Long enough to fall and to settle.
const PILE_TICKS: u32 = 5 * RATE;
/// The goal for a frame of each of the Sandbox's presets, and how its tapes that have none are named.
const PRESET_GOAL: u64 = 1_500_000;
const FULL_SANDBOX: &str = "sandbox-250-";
/// The part that is a whole frame, and the one that is the core's `tick`.
const ALL: usize = 0;
const PHYSICS: usize = 1;
/// Functions in a profile.
const PROFILE_LENGTH: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Totals,
    /// Also which frame it was, and where its instructions went.
    Profile,
}

/// What the counter saw of one tape or op script.
pub struct Counts {
    file: PathBuf,
    /// For each frame, the instructions of each part.
    pub frames: Vec<[u64; 2]>,
    /// For each part, the instructions of each function in its busiest frame.
    profiles: [BTreeMap<String, u64>; 2],
}

pub fn count(detail: Detail) -> Result<()> {
    ARM11.build()?;
    shell::run(
        shell::cargo("build --quiet --release --package wobble-qemu-counter --target-dir")
            .arg(TARGET_DIR),
    )?;
    let mut tapes = shell::files("tests/tapes", ".tape.json")?;
    tapes.retain(|tape| tape.to_string_lossy().contains("/nexus-"));
    let tapes = tapes.into_iter().map(|tape| Counts::of("tape", tape));
    let tapes = tapes.collect::<Result<Vec<_>>>()?;
    for (part, (name, goal)) in PARTS.into_iter().enumerate() {
        report(name, &tapes, part, goal, detail)?;
    }
    for tape in shell::files("tools/bench/tapes", ".tape.json")? {
        let name = tape.file_prefix().unwrap_or_default().display().to_string();
        let goal = if name.starts_with(FULL_SANDBOX) { u64::MAX } else { PRESET_GOAL };
        report(&name, &[Counts::of("tape", tape)?], ALL, goal, detail)?;
    }
    for name in PILES {
        let script = Scene::named(name).context("no such scene")?.script("solver=solid sleep=0");
        let file = PathBuf::from(format!("{TARGET_DIR}/{name}.ops"));
        fs::write(&file, format!("{script}tick {PILE_TICKS}\n"))?;
        report(name, &[Counts::of("ops", file)?], PHYSICS, PILE_GOAL, detail)?;
    }
    crate::arm11_lab::count(detail)
}

/// Prints the count of one part in the busiest frame of `runs`, its mean and its last.
fn report(name: &str, runs: &[Counts], part: usize, goal: u64, detail: Detail) -> Result<()> {
    let frames = runs.iter().flat_map(|counts| {
        counts.frames.iter().enumerate().map(move |(frame, parts)| (parts[part], frame, counts))
    });
    let (instructions, frame, counts) =
        frames.clone().max_by_key(|found| found.0).context("no frames")?;
    ensure!(instructions > 0, "nothing was counted for {name}; was the core's `tick` inlined?");
    let last = frames.clone().next_back().map_or(0, |found| found.0);
    let mean = frames.clone().map(|found| found.0).sum::<u64>() / frames.count() as u64;
    println!("{name} arm11 instructions={instructions} mean={mean} last={last}");
    if detail == Detail::Profile {
        println!("  in frame {frame} of {}", counts.file.display());
        counts.print_profile(part);
    }
    if instructions >= goal {
        eprintln!("warning: {name} is over its goal of {goal}");
    }
    Ok(())
}

impl Counts {
    /// `job` says what kind of file it is.
    pub fn of(job: &str, file: PathBuf) -> Result<Self> {
        let plugin = format!("{TARGET_DIR}/release/libwobble_qemu_counter.so");
        let report = ARM11.run(&format!("{job} count"), &file, &["-plugin", &plugin])?;
        let mut counts = Self { file, frames: Vec::new(), profiles: Default::default() };
        for line in report.lines() {
            match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
                ["frame", all, physics] => counts.frames.push([all.parse()?, physics.parse()?]),
                ["profile", all, physics, function] => {
                    for (profile, count) in counts.profiles.iter_mut().zip([all, physics]) {
                        *profile.entry(function.into()).or_default() += count.parse::<u64>()?;
                    }
                }
                _ => anyhow::bail!("the counter printed `{line}`"),
            }
        }
        Ok(counts)
    }

    pub fn print_profile(&self, part: usize) {
        let mut functions: Vec<_> =
            self.profiles[part].iter().map(|(name, count)| (count, name)).collect();
        functions.sort();
        for (count, name) in functions.iter().rev().take(PROFILE_LENGTH) {
            println!("  {count:>7} {name}");
        }
    }
}
