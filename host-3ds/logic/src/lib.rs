//! All of Wobble's 3DS host that needs no console, so that any machine can test it.
//!
//! Each frame the shell takes a [`Reading`] of the hardware and gives it to the [`Host`], which
//! plays the app and handles the menu and the SD card. A [`Mesh`] turns what they drew into quads
//! for the GPU, and [`Textures`] keeps their images in the GPU's layout.

mod card;
mod controls;
mod crash;
mod host;
mod menu;
mod mesh;
mod notices;
mod overlay;
mod tapes;
mod texture;
mod tilt;
mod timing;

pub use controls::Reading;
pub use crash::{crash_advice, crash_report};
pub use host::{Host, Start};
pub use mesh::{Batch, Corner, Eye, Mesh, Pass, Quad};
pub use texture::{Texture, TextureError, Textures};
pub use timing::RenderTimes;
