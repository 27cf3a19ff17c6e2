//! A joint's 3×3 block of a tree's factorization.
//!
//! Eliminating a joint leaves its parent with the inverse mass matrix that it has while that joint
//! holds it. A spring, or a loop joint of a mesh, is the same block, solved on its own.

use super::JointConstraint;
use crate::solid::joint::ldl::Ldl;
use crate::solid::joint::node::{JointNode, Matrix, Vector, add_scaled, dot, widen};
use crate::solid::state::BodyStates;
use core::array::from_fn;

impl JointConstraint {
    /// Factorizes the block for bodies with these inverse mass matrices.
    #[inline(always)]
    fn factorize_with(&mut self, parent: &Matrix, child: &Matrix) {
        let times =
            |matrix: &Matrix, vector: Vector| -> Vector { from_fn(|at| dot(matrix[at], vector)) };
        let rows = &self.rows;
        let of_parent: [Vector; 3] = from_fn(|row| times(parent, rows[row].parent));
        let of_child: [Vector; 3] = from_fn(|row| times(child, rows[row].child()));
        let entry = |a: usize, b: usize| {
            dot(rows[a].parent, of_parent[b]) + dot(rows[a].child(), of_child[b])
        };
        let invert = |row: usize, pivot: f64| match rows[row].is_active() {
            true => 1.0 / (if pivot > 0.0 { pivot } else { 0.0 } + rows[row].compliance()),
            false => 0.0,
        };
        self.factor = Ldl::new(entry, invert);
        let [l10, l20, l21] = self.factor.lower;
        let middle = add_scaled(of_parent[1], of_parent[0], -l10);
        let last = add_scaled(add_scaled(of_parent[2], of_parent[0], -l20), middle, -l21);
        self.responses = [of_parent[0], middle, last];
    }

    /// Factorizes a joint of a tree, after all the joints below it.
    #[inline(always)]
    pub(crate) fn factorize(&mut self, nodes: &mut [JointNode]) {
        let [parent, child] = self.nodes(nodes);
        self.factorize_with(&parent.articulated, &child.articulated);
        let Some(parent) = self.node_mut(0, nodes) else { return };
        for (response, inverse_pivot) in self.responses.into_iter().zip(self.factor.inverse_pivots)
        {
            for (row, part) in parent.articulated.iter_mut().zip(response) {
                *row = add_scaled(*row, response, -part * inverse_pivot);
            }
        }
    }

    /// Factorizes it as if nothing else held its bodies.
    #[inline(always)]
    pub(crate) fn factorize_alone(
        &mut self,
        nodes: &[JointNode],
        inverse_mass: fn(&JointNode) -> Vector,
    ) {
        let [parent, child] = self.nodes(nodes).map(|node| {
            let [x, y, angular] = inverse_mass(node);
            [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, angular]]
        });
        self.factorize_with(&parent, &child);
    }

    #[inline(always)]
    pub(super) fn residuals(&self, parent: Vector, child: Vector) -> Vector {
        from_fn(|row| self.wanted[row] - self.rows[row].motion(parent, child))
    }

    /// The pass from the leaves to the root.
    #[inline(always)]
    pub(crate) fn eliminate(&mut self, nodes: &mut [JointNode]) {
        let [parent, child] = self.nodes(nodes);
        let residuals = self.residuals(parent.trial, child.trial);
        self.solution = self.factor.divide_by_pivots(self.factor.substitute_forward(residuals));
        let Some(parent) = self.node_mut(0, nodes) else { return };
        for (response, impulse) in self.responses.into_iter().zip(self.solution) {
            parent.trial = add_scaled(parent.trial, response, impulse);
        }
    }

    /// The pass from the root to the leaves, which finds the impulses and gives them to the nodes.
    #[inline(always)]
    pub(crate) fn back_substitute(&mut self, nodes: &mut [JointNode]) {
        let on_parent = self.nodes(nodes)[0].impulse;
        let from_above = self.factor.divide_by_pivots(self.responses.map(|it| dot(it, on_parent)));
        self.solution =
            self.factor.substitute_back(from_fn(|row| self.solution[row] - from_above[row]));
        self.add_solution_to(nodes);
    }

    /// Adds what its solution applies to each node's impulse.
    #[inline(always)]
    pub(crate) fn add_solution_to(&self, nodes: &mut [JointNode]) {
        for (side, impulse) in self.body_impulses(self.solution).into_iter().enumerate() {
            if let Some(node) = self.node_mut(side, nodes) {
                node.impulse = add_scaled(node.impulse, impulse, 1.0);
            }
        }
    }

    /// Solves a spring for the velocities.
    #[inline(always)]
    pub(crate) fn solve_spring(&mut self, nodes: &[JointNode], states: &mut BodyStates<'_>) {
        let [parent, child] = states.pair(self.states, |it| it.velocity).map(widen);
        self.aim_at_velocities();
        self.solution = self.factor.solve(self.residuals(parent, child));
        self.apply(self.solution, nodes, states);
        self.accept_solution();
    }

    /// Solves it as if no other joint held its bodies.
    #[inline(always)]
    pub(crate) fn relax(&mut self, nodes: &mut [JointNode]) {
        let [parent, child] = self.nodes(nodes);
        self.solution = self.factor.solve(self.residuals(parent.twist, child.twist));
        for (side, impulse) in self.body_impulses(self.solution).into_iter().enumerate() {
            if let Some(node) = self.node_mut(side, nodes) {
                node.push(impulse);
            }
        }
    }
}
