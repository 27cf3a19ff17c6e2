//! Seeded random op scripts, which make the cross-target check a property test too.

#[allow(dead_code, reason = "only the tests perturb a scene")]
#[path = "../../../tests/src/scenes.rs"]
mod scenes;

use crate::machine::TARGET_DIR;
use anyhow::Result;
use scenes::{Family, random_scene};
use std::{fs, path::PathBuf};

const FAMILIES: [Family; 5] =
    [Family::Motion, Family::Pairs, Family::Walls, Family::Zones, Family::Emitters];
const SEEDS: u64 = 5;

/// Writes each scene once for each solver, and returns the files.
pub fn write() -> Result<Vec<PathBuf>> {
    let folder = PathBuf::from(TARGET_DIR).join("random");
    fs::create_dir_all(&folder)?;
    let mut files = Vec::new();
    for family in FAMILIES {
        for seed in 0..SEEDS {
            let scene = random_scene(family, seed);
            for (solver, script) in
                [("solid", scenes::with_solid_solver(&scene)), ("contract", scene)]
            {
                let file = folder.join(format!("{family:?}-{seed}-{solver}.ops"));
                fs::write(&file, script)?;
                files.push(file);
            }
        }
    }
    Ok(files)
}
