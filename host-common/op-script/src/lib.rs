//! Runs op scripts: the contract's five calls, driven from text. Internal to Wobble.
//!
//! The parser is separate from the engine, so the same script can run on any [`Engine`].

#![no_std]

extern crate alloc;

mod engine;
mod error;
mod script;
mod wobble;

pub use engine::{Engine, POSE_PROPS};
pub use error::ScriptError;
pub use script::{MAX_TICKS, Script};
pub use wobble::Wobble;
