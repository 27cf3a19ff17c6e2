//! Empty, in place of the crate that gives `std` its `getrandom` on the 3DS.
//!
//! Wobble takes no randomness from the system, so it needs none of it, and the build has one git
//! dependency fewer. A `HashMap`, whose order would differ from run to run, fails to link.

#![no_std]
