//! Collision detection: exact shapes, where two of them meet, and which may.

mod hull;
mod manifold;
mod mass;
mod part;
mod tree;

pub use hull::PlacedHull;
pub(crate) use hull::{Hull, Outline, rotated_half_size};
pub(crate) use manifold::{Manifold, ManifoldPoint, Sweep};
pub use mass::Bulk;
pub(crate) use part::for_each_hull;
pub use part::{OwnedPart, Part};
pub(crate) use tree::BoundsTree;
pub use tree::TreeNode;
