//! Reads and writes scene files, in the kit's text format.

mod fields;
mod puzzle;
mod read;
mod water;
mod write;

/// The newest version. A scene is written in the oldest one that holds it.
const VERSION: u32 = 3;
const HEADER: &str = "wobble-scene";
const FREEHAND: &str = "freehand";
const BAR: &str = "bar";
const GROUND: &str = "ground";
const CONVEYOR: &str = "conveyor";
const DEFORMED: &str = "deformed";
