//! What each scene of the Lab costs a 3DS, and what its screen effect adds.

use crate::arm11::{Counts, Detail};
use crate::machine::TARGET_DIR;
use crate::shell;
use anyhow::{Context, Result, ensure};
use std::{fs, path::PathBuf};

/// Instructions in any one frame.
const BUDGET: u64 = 2_000_000;
/// The effect is held to the simulation over each stretch of this many frames, so that a costly
/// part of a tape cannot hide a cheap one.
const STRETCH: usize = 30;
/// A scene at rest simulates nothing, and its scan lines and haloes may still cost this.
const EFFECT_AT_REST: u64 = 500;
/// How a tape that starts in a scene says so.
const SCENE: &str = r#""settings":{"scene":"#;

pub fn count(detail: Detail) -> Result<()> {
    let mut excesses = Vec::new();
    for tape in shell::files("tests/tapes", ".tape.json")? {
        let text = fs::read_to_string(&tape)?;
        let name = tape.file_prefix().context("no name")?.to_string_lossy().into_owned();
        if !name.starts_with("lab-") || !text.contains(SCENE) {
            continue;
        }
        let plain = PathBuf::from(TARGET_DIR).join("no-effect.tape.json");
        fs::write(&plain, text.replace(SCENE, r#""settings":{"effect":"off","scene":"#))?;
        let (counts, plain) = (Counts::of("tape", tape)?, Counts::of("tape", plain)?);

        let frames = counts.frames.iter().map(|[all, _]| *all).zip(0..);
        let (busiest, frame) = frames.max().context("no frames")?;
        let stretches = counts.frames.chunks_exact(STRETCH).zip(plain.frames.chunks_exact(STRETCH));
        let costs: Vec<_> = stretches
            .map(|(with, without)| (mean(with, 0).saturating_sub(mean(without, 0)), mean(with, 1)))
            .collect();
        let share =
            |&&(effect, simulation): &&(u64, u64)| 1000 * effect / simulation.max(EFFECT_AT_REST);
        let (effect, simulation) = *costs.iter().max_by_key(share).context("too few frames")?;
        println!("{name} arm11 instructions={busiest} effect={effect} simulation={simulation}");
        if detail == Detail::Profile {
            println!("  in frame {frame}");
            counts.print_profile(0);
        }
        if busiest >= BUDGET || effect > simulation.max(EFFECT_AT_REST) {
            excesses.push(name);
        }
    }
    let names = excesses.join(", ");
    ensure!(excesses.is_empty(), "over {BUDGET}, or with more effect than simulation: {names}");
    Ok(())
}

fn mean(frames: &[[u64; 2]], part: usize) -> u64 {
    frames.iter().map(|parts| parts[part]).sum::<u64>() / frames.len() as u64
}
