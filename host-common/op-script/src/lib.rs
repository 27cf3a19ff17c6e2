//! Runs op scripts: the contract's five calls, driven from text. Internal to Wobble.
//!
//! The parser is separate from the engine, so the same script can run on any [`Engine`].
//! A [`Player`] also runs recordings, which only Wobble's core can play, and a [`Playback`] steps
//! through a whole file.

#![no_std]

extern crate alloc;

mod capacity;
mod engine;
mod error;
mod instance;
mod nodes;
mod playback;
mod player;
mod script;
mod setters;
mod wobble;
mod words;

pub use engine::{Engine, POSE_PROPS};
pub use error::ScriptError;
pub use instance::Instance;
pub use nodes::Node;
pub use playback::Playback;
pub use player::{Player, RECORDING_VERSION, is_recording};
pub use script::{MAX_TICKS, Script};
pub use wobble::Wobble;
