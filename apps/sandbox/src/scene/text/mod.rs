//! Reads and writes scene files, in the kit's text format.

mod fields;
mod read;
mod write;

/// The newest version. A scene is written in the oldest one that holds it.
const VERSION: u32 = 2;
const HEADER: &str = "wobble-scene";
const FREEHAND: &str = "freehand";
const BAR: &str = "bar";
