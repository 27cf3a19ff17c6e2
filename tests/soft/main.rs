//! Soft bodies and water against closed forms and measurements.

mod calls;
mod jelly;
mod joints;
mod mixtures;
mod rig;
mod waking;
mod water;
