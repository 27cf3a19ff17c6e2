//! Wobble's own puzzles, which are the scene files in `puzzles/`.

use alloc::{format, string::String};

macro_rules! puzzles {
    ($($key:literal)*) => {
        [$(($key, include_str!(concat!("../../puzzles/", $key, ".txt")))),*]
    };
}

/// Each puzzle's key and its scene file, from the easiest. Progress is stored by key, so a key never
/// changes.
pub const BUILT_IN: &[(&str, &str)] = &puzzles![
    "nudge" "bridge" "ramp" "pour" "brake" "seesaw" "pin" "tilt"
    "squeeze" "slide" "gutter" "hammock" "float" "bucket" "delivery" "doorbell"
    "slosh" "eureka" "hammer" "lift" "drive" "portal" "halfpipe" "finale"
];

/// The index of the puzzle with this number or key.
pub fn find(name: &str) -> Result<usize, String> {
    let by_number = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let by_key = || BUILT_IN.iter().position(|(key, _)| key.eq_ignore_ascii_case(name));
    by_number.filter(|index| *index < BUILT_IN.len()).or_else(by_key).ok_or_else(|| {
        format!("there is no such puzzle; try a number from 1 to {}", BUILT_IN.len())
    })
}
