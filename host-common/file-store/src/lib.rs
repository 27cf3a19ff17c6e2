//! Files on a computer or an SD card. Internal to Wobble.
//!
//! [`AtomicFile`] is how every host writes a file. [`Folder`] uses it to keep the apps' files.

mod atomic_file;
mod folder;

pub use atomic_file::{AtomicFile, Replace};
pub use folder::Folder;
