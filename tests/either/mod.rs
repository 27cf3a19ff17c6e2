//! What holds for either solver. Each test crate runs these with its own `WORLD_KEYS`.

mod faults;
mod internal_edges;
mod properties;
pub mod runner;
mod tunnelling;
