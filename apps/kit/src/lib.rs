//! What Wobble's apps share.

#![no_std]

extern crate alloc;

mod app;
mod setting;

pub use app::{App, BodyReport};
pub use setting::SettingError;
