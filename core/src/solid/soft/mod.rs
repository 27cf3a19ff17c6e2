//! Soft bodies and water: their state, and the calls that make and read them. `solver/soft` moves
//! them, and `docs/soft-method.md` derives how.

mod body;
mod elasticity;
mod engine;
mod flow;
mod mesh;
mod outline;
mod snapshot;
mod water;

pub(crate) use body::{NODE_RADIUS, Patch, RigidMotion};
pub use body::{SoftBody, SoftDef};
pub(crate) use elasticity::{Crush, Prediction};
pub use flow::Flow;
pub(crate) use flow::{Port, run_ports};
pub(crate) use mesh::Mesh;
pub(crate) use outline::{EdgePoint, Tangle};
pub use water::{Droplet, Water, WaterDef};
