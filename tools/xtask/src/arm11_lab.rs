//! What each scene of the Lab costs a 3DS, and what its screen effect adds.

use crate::arm11::{Counts, Detail};
use crate::machine::TARGET_DIR;
use crate::shell;
use anyhow::{Context, Result, ensure};
use std::{fs, path::PathBuf};

/// Instructions in any one frame.
const BUDGET: u64 = 2_000_000;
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

        let mean = |counts: &Counts, part: usize| {
            counts.frames.iter().map(|parts| parts[part]).sum::<u64>() / counts.frames.len() as u64
        };
        let frames = counts.frames.iter().map(|parts| parts[0]).zip(0..);
        let (busiest, frame) = frames.max().context("no frames")?;
        let (simulation, effect) =
            (mean(&counts, 1), mean(&counts, 0).saturating_sub(mean(&plain, 0)));
        println!("{name} arm11 instructions={busiest} simulation={simulation} effect={effect}");
        if detail == Detail::Profile {
            println!("  in frame {frame}");
            counts.print_profile(0);
        }
        if busiest >= BUDGET || effect > simulation {
            excesses.push(name);
        }
    }
    let names = excesses.join(", ");
    ensure!(excesses.is_empty(), "over {BUDGET}, or with more effect than simulation: {names}");
    Ok(())
}
