//! Soft bodies and water: their state, and the calls that make and read them. `solver/soft` moves
//! them, and `docs/soft-method.md` derives how.

mod body;
mod drops;
mod elasticity;
mod engine;
mod mesh;
mod outline;
mod ports;
mod snapshot;
mod water;

pub(crate) use body::{NODE_RADIUS, Patch, RigidMotion};
pub use body::{SoftBody, SoftDef};
pub(crate) use elasticity::{Crush, Prediction};
use engine::wake_bodies_near;
pub(crate) use engine::{enclose_drops, wake_particles};
pub(crate) use mesh::Mesh;
pub(crate) use outline::{EdgePoint, Tangle};
pub use ports::Flow;
pub(crate) use ports::Port;
pub use water::{Droplet, Water, WaterDef};
