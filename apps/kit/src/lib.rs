//! What Wobble's apps share.

#![no_std]

extern crate alloc;

mod app;

pub use app::{App, BodyReport};
