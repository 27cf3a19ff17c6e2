//! The core against the contract: its cases, its reference, and the faults it must not have.

mod between_ticks;
mod cases;
mod cleanup;
mod corrections;
mod differential;
#[path = "../either/mod.rs"]
mod either;
mod limits;
mod rest;
mod rooms;
mod script_errors;
mod small_storage;
mod typed_api;
mod vertices;

use either::runner;

const WORLD_KEYS: &str = "";
