//! All of Wobble's 3DS host that needs no console, so that any machine can test it.
//!
//! [`run`] is the main loop. It gives each [`Reading`] of a [`Console`] to the [`Host`], which plays
//! the app and handles the menu and the SD [`Card`]. A [`Mesh`] turns what they drew into quads for
//! the GPU, and [`Textures`] keeps their images in the GPU's layout.

mod card;
mod controls;
mod crash;
mod host;
mod journal;
mod letterbox;
mod main_loop;
mod menu;
mod mesh;
mod notices;
mod options;
mod overlay;
mod reading_queue;
mod tape_list;
mod tape_size;
mod tapes;
mod texture;
mod tilt;
mod timing;

pub use card::{Card, Job, Spawn};
pub use controls::Reading;
pub use crash::{crash_advice, crash_report};
pub use host::{Host, Start};
pub use main_loop::{Console, Drawn, MAX_SOUND_BUFFERS, SOUND_BUFFER_SAMPLES, run};
pub use mesh::{Batch, Corner, Eye, Mesh, Pass, Quad};
pub use reading_queue::ReadingQueue;
pub use texture::{Texture, TextureError, Textures};
pub use timing::RenderTimes;
pub use wobble_file_store::NativeFileSystem;
