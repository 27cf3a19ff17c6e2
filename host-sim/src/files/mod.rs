//! The files that a command reads and writes.

mod conflicts;
mod input;
mod location;
mod output;

pub use conflicts::Claims;
pub use input::{Playable, lines, open, read_playable, script_error};
pub use location::{default_data_folder, is_stream};
pub use output::Output;
