//! What Wobble's apps share.
//!
//! An [`App`] reads its [`Controls`], hears last frame's events from a [`Pump`], commands its bodies
//! and ticks the engine over a [`layout`]. Then it draws [`art`] on a [`Canvas`] where they are.
//!
//! An app with tools adds [`widgets`], [`hotkeys`], a [`Plot`], a [`History`], and [`keeping`] of
//! documents in [`text`].

#![no_std]

extern crate alloc;

mod app;
mod area;
pub mod art;
mod backdrop;
mod canvas;
mod controls;
pub mod headline;
mod heap;
mod history;
pub mod hotkeys;
pub mod keeping;
pub mod layout;
mod place;
mod plot;
mod pump;
mod random;
mod setting;
pub mod text;
pub mod time;
pub mod widgets;
mod wrap;

pub use app::{App, BodyReport};
pub use area::Area;
pub use backdrop::Backdrop;
pub use canvas::{Canvas, Paint};
pub use controls::{Contact, Controls, Edges, Stylus};
pub use heap::boxed_physics;
pub use history::History;
pub use place::{Place, at, place_of, whole};
pub use plot::Plot;
pub use pump::{Handler, Pump, Subscription, create_quiet_world};
pub use random::Random;
pub use setting::SettingError;
pub use wrap::{elide, wrap};
