//! Makes any egui widget a body of Wobble's physics.
//!
//! Keep a [`Stage`] in your app, and show widgets through it. egui lays them out as usual, and each
//! is drawn and clicked where its body is.
//!
//! ```
//! use wobble_egui::wobble_core::{BodyCommand, WorldDef};
//! use wobble_egui::{Body, Stage};
//!
//! let mut stage = Stage::new(&WorldDef::new())?;
//! # egui::__run_test_ui(|ui| {
//! stage.show(ui, |ui, stage| {
//!     let save = stage.body(ui, Body::anchored("save").draggable(), |ui| ui.button("Save"));
//!     if let (true, Ok(body)) = (save.inner.clicked(), save.body) {
//!         let _ = stage.physics.apply(body, BodyCommand::Hop { up: 260.0, stretch: 2.0, spin: 0.0 });
//!     }
//! });
//! # });
//! # Ok::<(), wobble_egui::wobble_core::Error>(())
//! ```

mod body;
mod placement;
mod slots;
mod stage;

pub use body::{Body, BodyResponse};
pub use stage::Stage;
pub use {wobble_core, wobble_recorder};
