//! The toolkit that Wobble's apps are built with.
//!
//! In each step, an [`App`] reads its [`Controls`], handles the last frame's physics events with an
//! [`EventDispatcher`], sends commands to its bodies, and ticks the engine over a [`layout`]. It
//! then draws sprites and text on a [`Canvas`].
//!
//! An editor can add [`widgets`], [`hotkeys`], a [`Plot`], an undo [`History`], and [`storage`] for
//! documents in a line-based [`text`] format.
//!
//! # Stability
//!
//! Everything in this documentation is stable: a program that uses it keeps working with later
//! releases. Three groups of items are public but hidden, and new code should avoid them:
//!
//! - The sprite constants in `art::bits`, `art::icons` and their sibling modules are generated from
//!   the drawings of Wobble's own apps. A sprite's look and size may change in any release.
//! - `layout::flex` re-exports taffy's prelude, and follows the version of taffy that the kit uses.
//! - Names from release 0.1.0 that have since been replaced remain as aliases.

#![no_std]

extern crate alloc;

mod app;
mod area;
pub mod art;
mod backdrop;
mod canvas;
mod compat;
mod controls;
mod dispatcher;
pub mod headline;
mod heap;
mod history;
pub mod hotkeys;
pub mod layout;
mod plot;
mod random;
mod setting;
pub mod storage;
pub mod text;
pub mod time;
mod transform;
pub mod widgets;
mod wrap;

pub use app::{App, BodyReport};
pub use area::Area;
pub use backdrop::Backdrop;
pub use canvas::{Canvas, Paint};
pub use controls::{Contact, Controls, InputChanges, Stylus};
pub use dispatcher::{EventDispatcher, Handler, Subscription, create_quiet_world};
pub use heap::boxed_physics;
pub use history::History;
pub use plot::Plot;
pub use random::Random;
pub use setting::SettingError;
pub use transform::{AffineExt, at, body_transform, whole_pixels};
pub use wrap::{elide, transliterate, wrap};

// Aliases for programs written against release 0.1.0.
#[doc(hidden)]
pub use self::{
    AffineExt as Place, EventDispatcher as Pump, InputChanges as Edges, body_transform as place_of,
    compat::keeping, whole_pixels as whole,
};
