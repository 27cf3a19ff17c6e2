//! Nexus as a player meets it: inputs go in through `App`, and bodies and frames come out.

mod endurance;
mod letters;
mod player;
mod settings;
mod solid;
mod toys;
