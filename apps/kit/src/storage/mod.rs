//! Saving and loading documents through the host. A file that cannot be read is never overwritten.
//!
//! A document is any type with `FromStr` and `Display`. Apps do no I/O themselves, so each type
//! here pushes [`Request`](wobble_contracts::host::Request)s on a list that the app puts in its
//! frame, and must be given every message from the host.
//!
//! - [`AutosaveFile`] is one file that is loaded at the start and saved automatically.
//! - [`DocumentFolder`] is a folder of documents that the player names.
//! - [`Recovery`] and [`SharedStore`] copy unsaved work into that folder before it is overwritten.

mod autosave;
mod folder;
mod names;
mod recovery;
mod reply;
mod shared_store;

pub use autosave::AutosaveFile;
pub use folder::{Content, DocumentFolder, Entry};
pub use names::save_as_new;
pub use recovery::{Recoverable, Recovery};
pub use reply::FileEvent;
pub use shared_store::{ProtectedFile, SharedStore};
