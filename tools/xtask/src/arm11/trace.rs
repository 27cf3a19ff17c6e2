//! Runs a tape or an op script under the qemu plugin in `tools/qemu-counter`, and reads its output.

use crate::machine::{ARM11, InputKind, Mode, TARGET_DIR};
use crate::shell;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How many functions a profile lists.
const PROFILE_LENGTH: usize = 30;

/// Which of a frame's instructions are counted.
#[derive(Clone, Copy)]
pub enum Scope {
    Frame,
    /// Only those inside the core's or the Lab's `tick`.
    Physics,
}

#[derive(Clone, Copy, Default)]
struct Instructions {
    frame: u64,
    physics: u64,
}

impl Instructions {
    fn within(self, scope: Scope) -> u64 {
        match scope {
            Scope::Frame => self.frame,
            Scope::Physics => self.physics,
        }
    }
}

/// The instruction counts of one tape or op script.
pub struct Trace {
    pub file: PathBuf,
    frames: Vec<Instructions>,
    /// Each function's instructions, in the busiest frame of each scope.
    profile: BTreeMap<String, Instructions>,
}

pub fn build_plugin() -> Result<()> {
    let mut cargo = shell::cargo("build --quiet --release --package wobble-qemu-counter");
    shell::run(cargo.args(["--target-dir", TARGET_DIR]))
}

impl Trace {
    pub fn record(kind: InputKind, file: &Path) -> Result<Self> {
        let output = ARM11.run(kind, file, Mode::Count)?;
        let mut trace = Self { file: file.into(), frames: Vec::new(), profile: BTreeMap::new() };
        for line in output.lines() {
            match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
                ["frame", frame, physics] => {
                    let counts = Instructions { frame: frame.parse()?, physics: physics.parse()? };
                    trace.frames.push(counts);
                }
                ["profile", frame, physics, function] => {
                    let sum = trace.profile.entry(function.into()).or_default();
                    sum.frame += frame.parse::<u64>()?;
                    sum.physics += physics.parse::<u64>()?;
                }
                _ => bail!("the qemu plugin printed `{line}`"),
            }
        }
        Ok(trace)
    }

    /// Leaves out the first frames. The profile is still that of the busiest frame of all.
    pub fn without_first(mut self, frames: usize) -> Self {
        self.frames.drain(..frames.min(self.frames.len()));
        self
    }

    /// The number of instructions in each frame.
    pub fn counts(&self, scope: Scope) -> impl Iterator<Item = u64> {
        self.frames.iter().map(move |instructions| instructions.within(scope))
    }

    pub fn print_profile(&self, scope: Scope) {
        let mut functions: Vec<_> =
            self.profile.iter().map(|(name, count)| (count.within(scope), name)).collect();
        functions.sort();
        for (count, name) in functions.iter().rev().take(PROFILE_LENGTH) {
            println!("  {count:>7} {name}");
        }
    }
}
