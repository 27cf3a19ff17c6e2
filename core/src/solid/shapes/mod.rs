//! Exact outlines, and where two of them meet.

mod hull;
mod manifold;
mod part;
mod placement;

pub(crate) use hull::Hull;
pub(crate) use manifold::{Manifold, Spot};
pub(crate) use part::for_each_hull;
pub use part::{Bulk, OwnedPart, Part};
pub(crate) use placement::{SolidCollider, turned_half};
