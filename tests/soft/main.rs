//! Soft bodies and water against closed forms and measurements.

mod calls;
mod jelly;
mod joints;
mod mixtures;
mod rig;
mod script;
mod surroundings;
mod waking;
mod water;
