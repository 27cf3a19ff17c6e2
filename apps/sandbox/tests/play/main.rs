//! Plays the Sandbox as a person would, and checks the results against physics.

mod building;
mod clearance;
mod console;
mod drawing;
mod endurance;
mod goals;
mod interface;
mod jelly;
mod machines;
mod player;
mod presets;
mod running;
mod saving;
mod scrolling;
mod start;
mod text;
mod view;
mod water;
mod wet_frames;
