//! Recordings: the Rust recorder, the player, and the stored samples.

mod any_calls;
mod golden_files;
mod samples;

use std::collections::BTreeMap;
use wobble_core::{LayoutBox, Pose, ViewId, Views};
use wobble_op_script::Playback;

/// Views that are wherever a test puts them.
#[derive(Default)]
struct Boxes(BTreeMap<ViewId, LayoutBox>);

impl Views for Boxes {
    fn layout(&self, view: ViewId) -> Option<LayoutBox> {
        self.0.get(&view).copied()
    }

    fn set_pose(&mut self, _: ViewId, _: &Pose) {}

    fn release(&mut self, _: ViewId) {}
}

/// Plays all of `tape`, and checks each tick against `hashes`.
fn replay<'a>(tape: &'a str, hashes: &str) -> Result<Playback<'a>, String> {
    let mut playback = Playback::new(tape).map_err(|error| error.to_string())?;
    let mut lines = hashes.lines().skip(1);
    for tick in 0.. {
        let state = playback.step().map_err(|error| error.to_string())?;
        let line = state.map(|state| format!("{tick} {state:016x} 0000000000000000"));
        if line.as_deref() != lines.next() {
            return Err(format!("tick {tick} differs"));
        }
        if state.is_none() {
            break;
        }
    }
    Ok(playback)
}
