//! Islands: groups of shapes that are connected by joints.

use super::{JointKind, Scene, State};
use crate::math::{Rounded, turned};
use alloc::vec::Vec;
use wobble_core::Vec2;

impl Scene {
    /// For each shape, the index of the first shape of its island.
    pub(crate) fn island_roots(&self) -> Vec<usize> {
        let mut parents: Vec<_> = (0..self.shapes.len()).collect();
        for joint in &self.joints {
            if let [Some(from), Some(to)] =
                [Some(joint.from), joint.to].map(|id| self.index_of(id?))
            {
                let [from, to] = [from, to].map(|index| find_root(&mut parents, index));
                parents[from.max(to)] = from.min(to);
            }
        }
        (0..parents.len()).map(|index| find_root(&mut parents, index)).collect()
    }

    /// The indexes of the shapes that are in one island with the shape at `index`.
    pub(crate) fn island(&self, index: usize) -> Vec<usize> {
        let roots = self.island_roots();
        (0..roots.len()).filter(|other| roots[*other] == roots[index]).collect()
    }

    /// Whether any of these shapes is fixed, or joined to the background.
    pub(crate) fn is_anchored(&self, members: &[usize]) -> bool {
        let is_tied = |id| self.joints.iter().any(|joint| joint.to.is_none() && joint.from == id);
        let mut shapes = members.iter().map(|index| &self.shapes[*index]);
        shapes.any(|shape| shape.material.is_fixed || is_tied(shape.id))
    }

    /// Turns the starts of some shapes about `pivot`, shifts them, and brings them to rest. Their
    /// anchors on the background move with them.
    pub(crate) fn move_shapes(&mut self, members: &[usize], pivot: Vec2, turn: f32, shift: Vec2) {
        let moved = |point: Vec2| pivot + shift + turned(point - pivot, turn);
        for &index in members {
            let shape = &mut self.shapes[index];
            let State { position, angle, .. } = shape.start;
            shape.start = State { angle: angle + turn, ..State::at(moved(position)) }.rounded();
            for joint in &mut self.joints {
                if joint.from == shape.id && joint.to.is_none() && joint.kind != JointKind::Pin {
                    joint.to_anchor = moved(joint.to_anchor).rounded();
                    joint.travel = turned(joint.travel, turn).rounded();
                }
            }
        }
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
