//! The core against the contract: its cases, its reference, and the faults it must not have.

mod cases;
mod corrections;
mod differential;
#[path = "../either/mod.rs"]
mod either;
mod leftovers;
mod limits;
mod pegs;
mod rest;
mod rooms;
mod script_errors;
mod typed_api;

use either::session;

const WORLD_KEYS: &str = "";
