//! Islands: groups of shapes that are connected by joints. An island moves and wraps as one.

use super::{IslandId, Simulation};
use crate::scene::ShapeId;
use alloc::vec::Vec;

impl Simulation {
    pub(super) fn find_islands(&mut self) {
        let mut parents: Vec<_> = (0..self.shapes.len()).collect();
        for joint in &self.scene.joints {
            if let [Some(from), Some(to)] =
                [Some(joint.from), joint.to].map(|id| self.scene.index_of(id?))
            {
                let [from, to] = [from, to].map(|index| find_root(&mut parents, index));
                parents[from.max(to)] = from.min(to);
            }
        }
        for (index, shape_body) in self.shapes.iter_mut().enumerate() {
            shape_body.island = IslandId(find_root(&mut parents, index));
        }
    }

    /// The island of the shape with this id.
    pub(super) fn island_of(&self, id: ShapeId) -> Option<IslandId> {
        self.shape_body(id).map(|shape_body| shape_body.island)
    }

    /// The indexes of the shapes in this shape's island.
    pub fn island_members(&self, id: ShapeId) -> impl Iterator<Item = usize> {
        let island = self.island_of(id);
        (0..self.shapes.len()).filter(move |index| Some(self.shapes[*index].island) == island)
    }

    /// Whether this shape's island is joined to the background or contains a fixed shape.
    pub(super) fn is_anchored(&self, id: ShapeId) -> bool {
        let mut tied = self.scene.joints.iter().filter(|joint| joint.to.is_none());
        tied.any(|joint| self.island_of(joint.from) == self.island_of(id))
            || self.island_members(id).any(|index| self.scene.shapes[index].material.is_fixed)
    }
}

/// Finds a root in a union-find forest, with path halving.
fn find_root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
