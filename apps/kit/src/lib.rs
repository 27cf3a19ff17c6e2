//! What Wobble's apps share.
//!
//! An [`App`] reads its [`Controls`], hears last frame's events from a [`Pump`], commands its bodies
//! and ticks the engine over a [`layout`]. Then it draws [`art`] on a [`Canvas`] where they are.

#![no_std]

extern crate alloc;

mod app;
pub mod art;
mod backdrop;
mod canvas;
mod controls;
pub mod headline;
mod heap;
pub mod layout;
mod place;
mod pump;
mod random;
mod setting;
pub mod time;

pub use app::{App, BodyReport};
pub use backdrop::Backdrop;
pub use canvas::{Canvas, Paint};
pub use controls::{Contact, Controls, Edges, Stylus};
pub use heap::boxed_physics;
pub use place::{Place, at, place_of, whole};
pub use pump::{Handler, Pump, Subscription, create_quiet_world};
pub use random::Random;
pub use setting::SettingError;
