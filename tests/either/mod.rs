//! What holds for either solver. Each test crate runs these with its own `WORLD_KEYS`.

mod drag_rules;
mod faults;
mod internal_edges;
mod properties;
mod responsive;
pub mod runner;
mod tunnelling;
