//! Files on a computer or an SD card. Internal to Wobble.
//!
//! [`AtomicFile`] writes a file that a user named on a computer. [`write_file`] also works on a 3DS,
//! and [`Folder`] uses it to keep the apps' files.

mod atomic_file;
mod file_system;
mod folder;
mod replace;

pub use atomic_file::{AtomicFile, DraftFolder, remove_abandoned_drafts};
pub use file_system::{FileSystem, NativeFileSystem, if_found};
pub use folder::Folder;
pub use replace::{OldFile, clean_up_write, interrupted_write, write_file};
