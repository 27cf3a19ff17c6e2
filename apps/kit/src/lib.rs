//! What Wobble's apps share.

#![no_std]

extern crate alloc;

mod app;
pub mod art;
mod canvas;
mod controls;
mod place;
mod random;
mod setting;
pub mod time;

pub use app::{App, BodyReport};
pub use canvas::{Canvas, Paint};
pub use controls::{Contact, Controls, Edges, Stylus};
pub use place::{Place, at};
pub use random::Random;
pub use setting::SettingError;
