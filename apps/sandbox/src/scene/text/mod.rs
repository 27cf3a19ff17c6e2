//! Reads and writes scene files, in the kit's text format.

mod fields;
mod read;
mod write;

/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;
const HEADER: &str = "wobble-scene";
const FREEHAND: &str = "freehand";
