//! Plays the host as an owner would, on a simulated console and card.

mod card_faults;
mod controls;
mod fake_card;
mod files;
mod journal;
mod lifecycle;
mod memory;
mod options;
mod pacing;
mod rig;
mod screens;
mod tapes;
