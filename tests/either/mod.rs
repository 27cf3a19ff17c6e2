//! What holds for either solver. Each test crate runs these with its own `WORLD_KEYS`.

mod faults;
mod properties;
mod seams;
pub mod session;
mod tunnelling;
