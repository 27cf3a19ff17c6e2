//! Islands: groups of shapes that are connected by joints. An island resets, moves and wraps as
//! one.

use super::{IslandId, MAX_SPEED, ShapeBody, Simulation};
use crate::scene::{Joint, JointKind, ShapeId};
use alloc::vec::Vec;
use wobble_core::{JointId, Result, Vec2};

/// Any joint but a spring that is stretched by this, in px, bears more than the solver can hold.
const TORN: f32 = 80.0;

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

    /// Puts an island that is flying apart back at its start.
    pub(super) fn mend_tears(&mut self) -> Result<()> {
        let is_fast = |shape_body: &ShapeBody| shape_body.state.velocity.length() > MAX_SPEED / 2.0;
        let is_torn = |(joint, id): &(&Joint, &JointId)| {
            let is_stretched =
                |[here, there]: [Vec2; 2]| (there - here).length() > joint.length + TORN;
            joint.kind != JointKind::Spring
                && [Some(joint.from), joint.to]
                    .iter()
                    .filter_map(|id| self.shape_body((*id)?))
                    .any(is_fast)
                && self.physics.joint_ends(**id).is_ok_and(is_stretched)
        };
        let torn = self.scene.joints.iter().zip(&self.joints).filter(is_torn);
        let torn: Vec<_> = torn.filter_map(|(joint, _)| self.island_of(joint.from)).collect();
        if torn.is_empty() { Ok(()) } else { self.restart_islands(|island| torn.contains(&island)) }
    }

    /// Resets the chosen islands. Their joints are recreated, to discard the warm-start impulses.
    pub(super) fn restart_islands(&mut self, is_chosen: impl Fn(IslandId) -> bool) -> Result<()> {
        for index in 0..self.shapes.len() {
            if is_chosen(self.shapes[index].island) {
                self.set_state(index, self.scene.shapes[index].start)?;
            }
        }
        for index in 0..self.joints.len() {
            let joint = self.scene.joints[index];
            if self.island_of(joint.from).is_some_and(&is_chosen) {
                self.physics.destroy(self.joints[index], &mut ())?;
                self.joints[index] = self.create_joint(joint)?;
            }
        }
        self.run_motors()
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
