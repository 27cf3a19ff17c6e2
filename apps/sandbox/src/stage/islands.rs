//! Shapes that joints hold together, which start, move and wrap as one.

use super::{Live, Stage, TOP_SPEED};
use crate::scene::{Joint, Link, ShapeId};
use alloc::vec::Vec;
use wobble_core::{JointId, Result, Vec2};

/// Any joint but a spring that is stretched by this, in px, bears more than the solver can hold.
const TORN: f32 = 80.0;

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

    /// Puts an island that is flying apart back at its start.
    pub(super) fn mend_tears(&mut self) -> Result<()> {
        let is_fast = |live: &Live| live.state.velocity.length() > TOP_SPEED / 2.0;
        let is_torn = |(joint, id): &(&Joint, &JointId)| {
            let is_stretched =
                |[here, there]: [Vec2; 2]| (there - here).length() > joint.length + TORN;
            joint.link != Link::Spring
                && [Some(joint.from), joint.to]
                    .iter()
                    .filter_map(|id| self.live((*id)?))
                    .any(is_fast)
                && self.physics.joint_ends(**id).is_ok_and(is_stretched)
        };
        let torn = self.scene.joints.iter().zip(&self.joints).filter(is_torn);
        let torn: Vec<_> = torn.map(|(joint, _)| self.island_of(joint.from)).collect();
        if torn.is_empty() { Ok(()) } else { self.restart_islands(|island| torn.contains(&island)) }
    }

    /// Their joints are made anew, as the engine would go on pulling as hard as they last did.
    pub(super) fn restart_islands(&mut self, is_meant: impl Fn(usize) -> bool) -> Result<()> {
        for index in 0..self.shapes.len() {
            if is_meant(self.shapes[index].island) {
                self.put(index, self.scene.shapes[index].start)?;
            }
        }
        for index in 0..self.joints.len() {
            let joint = self.scene.joints[index];
            if is_meant(self.island_of(joint.from)) {
                self.physics.destroy(self.joints[index], &mut ())?;
                self.joints[index] = self.create_joint(joint)?;
            }
        }
        self.run_motors()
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
