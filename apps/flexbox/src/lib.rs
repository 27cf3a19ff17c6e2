//! An internal part of `wobble-kit`: the one call into taffy's algorithms.
//!
//! They are generic, so they are compiled in the crate that calls them. This is a crate so that
//! ARM11 builds can leave them unoptimised. An optimiser turns taffy's branches on `Option<f32>`
//! into arithmetic on a `None`'s undefined payload. The result is thrown away, but the payload
//! may be subnormal, which raises the flag that the cross-target check watches.

#![no_std]

use taffy::prelude::{NodeId, Size, TaffyMaxContent, TaffyTree};

/// Lays out `root` and all that is in it, with no limit on its size.
#[inline(never)]
pub fn compute(tree: &mut TaffyTree, root: NodeId) -> taffy::TaffyResult<()> {
    tree.compute_layout(root, Size::MAX_CONTENT)
}
