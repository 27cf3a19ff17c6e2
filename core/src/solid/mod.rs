//! The solid solver: exact shapes, persistent contacts, joints and sleep. `docs/solid-method.md`
//! derives the method.
//!
//! Without the `solid` feature, `no_solid.rs` takes this module's place.

mod body;
mod collider;
mod collision;
mod contact;
mod engine;
mod joint;
mod list;
mod queries;
mod simd;
mod snapshot;
#[cfg(feature = "soft")]
mod soft;
mod solver;
mod state;
mod twist;
mod world;

pub(crate) use body::SolidBody;
pub(crate) use collider::SolidCollider;
pub use collision::{Bulk, OwnedPart, Part, PlacedHull, TreeNode};
pub use contact::{BatchShare, Contact, ContactIndex};
pub use joint::{
    BLOCKS_PER_JOINT, Joint, JointCommand, JointConstraint, JointDef, JointNode, SparseBlock,
};
pub(crate) use queries::Probe;
pub use queries::{Energy, Explosion, Momentum, RayHit, Touch};
pub(crate) use snapshot::Totals;
#[cfg(feature = "soft")]
pub(crate) use soft::{Port, enclose_drops, wake_particles};
pub(crate) use solver::run;
pub use solver::{
    BodySearch, CONTACT_LISTS, ContactSearch, Island, JointTree, SolverBody, VelocityChanges,
};
pub use state::BodyState;
pub(crate) use world::SolidWorld;
#[cfg(feature = "soft")]
pub use {
    soft::{Droplet, Flow, SoftBody, SoftDef, Water, WaterDef},
    solver::{DropContact, DropPair, NodeContact, SolverDrop, SolverMesh},
};
