//! Plays the Sandbox as a person would, and checks the results against physics.

mod building;
mod console;
mod endurance;
mod keeping;
mod looking;
mod player;
mod presets;
mod running;
mod text;
