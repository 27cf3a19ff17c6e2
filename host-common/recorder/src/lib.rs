//! Records what any Rust UI does with Wobble's core, so that the run can be played again to the
//! same bits by `wobble replay`, or checked against a golden file in a test.
//!
//! A [`Recorder`] stands in for your engine, and has the same methods.
//!
//! ```
//! use wobble_core::{BodyDef, Storage, WorldDef, vec2};
//! use wobble_recorder::Recorder;
//!
//! let mut physics = Recorder::new(Storage::<8>::new());
//! let world = physics.create_world(&WorldDef::new())?;
//! physics.create_body(world, &BodyDef::new().position(vec2(40.5, 0.0)))?;
//! for _ in 0..60 {
//!     physics.tick(&mut ());
//! }
//! let recording = physics.stop();
//! assert!(recording.tape.ends_with("body body1 world=world1 x=40.5 y=0\ntick 60\nend 60\n"));
//! # Ok::<(), wobble_core::Error>(())
//! ```

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod commands;
mod definitions;
mod difference;
#[cfg(feature = "std")]
mod golden;
mod recorder;
#[cfg(feature = "soft")]
mod soft;
#[cfg(feature = "solid")]
mod solid;
mod statements;
mod transcript;

pub use commands::Recordable;
pub use recorder::Recorder;

use alloc::string::String;

/// A finished recording, as the text of its two files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// Every call and every layout, as an op script. `wobble replay` plays it.
    pub tape: String,
    /// The state hash after each tick. `wobble replay --check` compares a replay with it.
    pub hashes: String,
}
