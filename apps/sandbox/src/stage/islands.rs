//! Shapes that joints hold together, which start, move and wrap as one.

use super::Stage;
use crate::scene::ShapeId;
use alloc::vec::Vec;

impl Stage {
    pub(super) fn find_islands(&mut self) {
        let mut leaders: Vec<_> = (0..self.shapes.len()).collect();
        for joint in &self.scene.joints {
            if let [Some(from), Some(to)] =
                [Some(joint.from), joint.to].map(|id| self.scene.index_of(id?))
            {
                let [from, to] = [from, to].map(|index| leader(&mut leaders, index));
                leaders[from.max(to)] = from.min(to);
            }
        }
        for (index, live) in self.shapes.iter_mut().enumerate() {
            live.island = leader(&mut leaders, index);
        }
    }

    pub(super) fn island_of(&self, id: ShapeId) -> usize {
        self.live(id).map_or(0, |live| live.island)
    }

    /// The places of this shape and of all that it is joined to.
    pub fn joined(&self, id: ShapeId) -> impl Iterator<Item = usize> {
        let island = self.live(id).map(|live| live.island);
        (0..self.shapes.len()).filter(move |index| Some(self.shapes[*index].island) == island)
    }

    /// Whether the background or a fixed shape holds this shape's island.
    pub(super) fn is_moored(&self, id: ShapeId) -> bool {
        let mut tied = self.scene.joints.iter().filter(|joint| joint.to.is_none());
        tied.any(|joint| self.island_of(joint.from) == self.island_of(id))
            || self.joined(id).any(|index| self.scene.shapes[index].stuff.is_fixed)
    }
}

fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}
