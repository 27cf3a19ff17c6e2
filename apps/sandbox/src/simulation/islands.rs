//! The island of each body. An island moves and wraps as one.

use super::{IslandId, Simulation};
use crate::scene::ShapeId;

impl Simulation {
    pub(super) fn find_islands(&mut self) {
        for (shape_body, root) in self.shapes.iter_mut().zip(self.scene.island_roots()) {
            shape_body.island = IslandId(root);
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
}
