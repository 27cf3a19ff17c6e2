//! Plays the puzzles through their input, as a player does.

mod cheating;
mod files;
mod format;
mod own;
mod player;
mod playing;
mod solutions;
mod water;
