//! A joint's part in the conjugate gradient method that closes loops.

use super::JointConstraint;
use crate::solid::joint::node::{JointNode, NodePart, add_scaled, dot};
use core::array::from_fn;

impl JointConstraint {
    /// Starts the conjugate gradient method on a loop joint.
    #[inline(always)]
    pub(crate) fn begin_search(&mut self, nodes: &[JointNode]) {
        let [parent, child] = self.nodes(nodes);
        let residuals = self.residuals(self.wanted, parent.twist, child.twist);
        self.wanted = from_fn(|row| match self.rows[row].is_active() {
            true => residuals[row] - self.rows[row].compliance() * self.solution[row],
            false => 0.0,
        });
        self.direction = [0.0; 3];
    }

    /// The residuals as one length, and their product with the preconditioned residuals.
    #[inline(always)]
    pub(crate) fn residual_norms(&self) -> [f64; 2] {
        [self.error_length(self.wanted), dot(self.wanted, self.solve_block(self.wanted))]
    }

    /// Takes the next search direction, and gives it to the nodes.
    #[inline(always)]
    pub(crate) fn turn_search(&mut self, kept: f64, nodes: &mut [JointNode]) {
        self.direction = add_scaled(self.solve_block(self.wanted), self.direction, kept);
        self.push(NodePart::Response, self.direction, nodes);
    }

    /// Reads the tree's response to that direction. Returns its product with the direction.
    #[inline(always)]
    pub(crate) fn measure_search(&mut self, nodes: &[JointNode]) -> f64 {
        let [parent, child] = self.nodes(nodes);
        self.reaction = from_fn(|index| match &self.rows[index] {
            row if row.is_active() => {
                row.motion(parent.response, child.response)
                    + row.compliance() * self.direction[index]
            }
            _ => 0.0,
        });
        dot(self.reaction, self.direction)
    }

    /// Goes `factor` along the search direction.
    #[inline(always)]
    pub(crate) fn follow_search(&mut self, factor: f64) {
        if self.closes_loop {
            self.solution = add_scaled(self.solution, self.direction, factor);
            self.wanted = add_scaled(self.wanted, self.reaction, -factor);
        } else {
            self.solution = add_scaled(self.solution, self.reaction, factor);
        }
    }
}
