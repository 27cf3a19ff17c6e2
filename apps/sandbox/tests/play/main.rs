//! Plays the Sandbox as a person would, and checks the results against physics.

mod building;
mod console;
mod endurance;
mod player;
mod presets;
mod running;
mod saving;
mod text;
mod view;
