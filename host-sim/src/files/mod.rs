//! The files that a command reads and writes.

mod conflicts;
mod input;
mod location;
mod output;

pub use conflicts::Claims;
pub use input::{lines, open, read_tape};
pub use location::{default_data_folder, is_stream};
pub use output::Output;
