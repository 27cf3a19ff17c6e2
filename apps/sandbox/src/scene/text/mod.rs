//! The scene file, in the kit's form of text.

mod fields;
mod read;
mod write;

/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;
const HEADER: &str = "wobble-scene";
const FREEHAND: &str = "freehand";
