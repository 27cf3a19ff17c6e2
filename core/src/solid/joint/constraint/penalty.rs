//! A joint's part in the sparse factorization, where each active row is a very stiff damper.

use super::JointConstraint;
use crate::solid::joint::node::{JointNode, Matrix, add_scaled};
use core::array::from_fn;

impl JointConstraint {
    /// Works out the impulse that each row gives for a unit of residual.
    #[inline(always)]
    pub(crate) fn set_stiffness(&mut self) {
        self.stiffness = self
            .rows
            .each_ref()
            .map(|row| if row.is_active() { 1.0 / row.compliance() } else { 0.0 });
    }

    /// Adds one block of Jᵀ C⁻¹ J. `sides` picks the parent (0) or the child (1), for the block's rows
    /// and then for its columns.
    pub(crate) fn add_stiffness(&self, sides: [usize; 2], block: &mut Matrix) {
        for (row, stiffness) in self.rows.iter().zip(self.stiffness) {
            let jacobians = [row.parent, row.child().map(|it| -it)];
            for (sum, part) in block.iter_mut().zip(jacobians[sides[0]]) {
                *sum = add_scaled(*sum, jacobians[sides[1]], part * stiffness);
            }
        }
    }

    /// Takes as its solution the impulses that the dampers give at the nodes' twists.
    #[inline(always)]
    pub(crate) fn solve_penalty(&mut self, nodes: &[JointNode]) {
        let [parent, child] = self.nodes(nodes);
        let residuals = self.residuals(parent.twist, child.twist);
        self.solution = from_fn(|row| residuals[row] * self.stiffness[row]);
    }
}
