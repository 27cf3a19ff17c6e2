//! Passes snapshots from one machine to another.
//!
//! At a few frames of each script, a run prints its snapshot. If the script carries those that
//! another machine printed, the run then throws its own state away and goes on from theirs.

use alloc::{string::String, vec, vec::Vec};
use core::fmt::Write;
use wobble_core::{Physics, Storage};

/// Starts a line of output that is a snapshot, in hexadecimal.
const PRINTED: &str = "snapshot ";
/// The same line as a script carries it, which is a comment to the interpreter.
const CARRIED: &str = "# snapshot ";
const FRAMES: [u32; 5] = [4, 24, 124, 624, 3124];

/// The snapshots from another machine that have yet to be loaded.
pub struct Exchange<'a>(vec::IntoIter<&'a str>);

impl<'a> Exchange<'a> {
    pub fn new(script: &'a str) -> Self {
        let carried: Vec<_> = script.lines().filter_map(|it| it.strip_prefix(CARRIED)).collect();
        Self(carried.into_iter())
    }

    /// A refusal is printed, so it shows as a difference from the other machine.
    pub fn after_frame(&mut self, frame: u32, physics: &mut Physics, out: &mut String) {
        if !FRAMES.contains(&frame) {
            return;
        }
        out.push_str(PRINTED);
        saved(physics).iter().for_each(|byte| _ = write!(out, "{byte:02x}"));
        out.push('\n');
        if let Some(text) = self.0.next() {
            let nothing = saved(&Storage::<0, 0, 0, 0, 0, 0>::new());
            if let Err(error) = physics.load(&nothing).and_then(|()| physics.load(&decode(text))) {
                _ = writeln!(out, "{error}");
            }
        }
    }
}

fn saved(physics: &Physics) -> Vec<u8> {
    let mut bytes = vec![0; physics.snapshot_len()];
    physics.save(&mut bytes).expect("the buffer has the snapshot's length");
    bytes
}

fn decode(text: &str) -> Vec<u8> {
    let pairs = (0..text.len()).step_by(2).map(|start| text.get(start..start + 2));
    pairs.map_while(|pair| u8::from_str_radix(pair?, 16).ok()).collect()
}
