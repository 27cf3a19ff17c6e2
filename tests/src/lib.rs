//! What the tests share: the contract's reference, its tolerances, and random scenes.

pub mod any_bytes;
pub mod any_snapshot;
pub mod compare;
#[cfg(feature = "reference")]
pub mod reference;
pub mod scenes;
