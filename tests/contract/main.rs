//! The core against the contract: its cases, its reference, and the faults it must not have.

mod cases;
mod corrections;
mod differential;
mod faults;
mod leftovers;
mod limits;
mod pegs;
mod properties;
mod rooms;
mod script_errors;
mod seams;
mod session;
mod tunnelling;
mod typed_api;
