//! Plays the host as an owner would, with a folder for a card.

mod controls;
mod files;
mod lifecycle;
mod rig;
mod screens;
mod tapes;
