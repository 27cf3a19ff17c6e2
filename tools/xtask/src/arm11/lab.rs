//! Checks that the Lab's screen effect costs no more than the simulation that it decorates.

use super::trace::{Scope, Trace};
use super::{mean, name_of};
use crate::machine::{InputKind, TARGET_DIR};
use anyhow::{Context, Result};
use std::{fs, path::Path};

/// Costs are compared over windows of this many frames, so that a part of a tape with a costly
/// simulation cannot hide a part with a cheap one.
const WINDOW: usize = 30;
/// A scene at rest simulates nothing, and its effect may still cost this many instructions.
const EFFECT_AT_REST: u64 = 500;
/// This text is in every tape that starts in a given scene.
const SCENE_SETTING: &str = r#""settings":{"scene":"#;

/// Mean instructions per frame over one window.
struct Window {
    effect: u64,
    simulation: u64,
}

impl Window {
    fn allowed_effect(&self) -> u64 {
        self.simulation.max(EFFECT_AT_REST)
    }
}

/// Plays the tape of `trace` again with the effect off, and returns a failure if that saves too
/// much. A tape that does not start in a given scene is skipped.
pub fn check_effect(trace: &Trace) -> Result<Option<String>> {
    let tape = fs::read_to_string(&trace.file)?;
    if !tape.contains(SCENE_SETTING) {
        return Ok(None);
    }
    let file = Path::new(TARGET_DIR).join("no-effect.tape.json");
    fs::write(&file, tape.replace(SCENE_SETTING, r#""settings":{"effect":"off","scene":"#))?;

    let with_effect = window_means(trace, Scope::Frame);
    let without_effect = window_means(&Trace::record(InputKind::Tape, &file)?, Scope::Frame);
    let windows = window_means(trace, Scope::Physics).into_iter().enumerate();
    let windows = windows.map(|(index, simulation)| Window {
        effect: with_effect[index].saturating_sub(without_effect[index]),
        simulation,
    });

    let name = name_of(&trace.file);
    let worst = windows
        .max_by_key(|window| 1000 * window.effect / window.allowed_effect())
        .with_context(|| format!("{name} has fewer than {WINDOW} frames"))?;
    println!("{name} arm11 effect={} simulation={}", worst.effect, worst.simulation);
    let is_too_costly = worst.effect > worst.allowed_effect();
    Ok(is_too_costly.then(|| format!("{name}: the effect costs more than the simulation")))
}

fn window_means(trace: &Trace, scope: Scope) -> Vec<u64> {
    trace.counts(scope).collect::<Vec<_>>().chunks_exact(WINDOW).map(mean).collect()
}
