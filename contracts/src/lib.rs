//! What crosses a boundary in Wobble.
//!
//! - [`wire`] and [`limits`]: the numbers of the `ui.physics` contract.
//! - [`hash`]: the canonical hash that runs are compared by.
//! - With the `alloc` feature, `input` and `frame`: what a host gives an app each frame, and what
//!   it gets back; and `host`: the files that an app asks for.
//! - With the `tape` feature, `tape`: a run's inputs as a file.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
pub mod frame;
pub mod hash;
#[cfg(feature = "alloc")]
pub mod host;
#[cfg(feature = "alloc")]
pub mod input;
pub mod limits;
#[cfg(feature = "alloc")]
mod settings;
mod surface;
#[cfg(feature = "tape")]
pub mod tape;
pub mod wire;

#[cfg(feature = "alloc")]
pub use settings::Settings;
pub use surface::Surface;

/// Frames a second: an app takes one input and one tick for each.
pub const FRAME_RATE: u32 = 60;
