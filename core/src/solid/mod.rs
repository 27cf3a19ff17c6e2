//! The solid solver: exact shapes, lasting contacts, joints and sleep. `docs/solid.md` has the method.
//!
//! Without the `solid` feature, `no_solid.rs` takes this module's place.

mod contacts;
mod engine;
mod joints;
mod lanes;
mod queries;
mod regime;
mod shapes;
mod solver;
mod standing;
mod twist;

pub use contacts::{BatchRoom, Contact};
pub use joints::{Joint, JointCommand, JointDef};
pub use queries::{Energy, Explosion, Momentum, RayHit, Touch};
pub(crate) use regime::SolidWorld;
pub(crate) use shapes::SolidCollider;
pub use shapes::{Bulk, OwnedPart, Part};
pub use solver::Mover;
pub(crate) use solver::run;
pub(crate) use standing::SolidBody;
pub use twist::Track;

/// This solver numbers slots from 1, and 0 is the ground.
#[inline]
fn slot_from_number(number: u16) -> crate::storage::Slot {
    crate::storage::Slot::from_index(number.wrapping_sub(1))
}
