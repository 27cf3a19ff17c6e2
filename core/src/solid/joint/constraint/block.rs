//! A joint's 3×3 block of a tree's factorization.
//!
//! Eliminating a joint leaves its parent with the inverse mass matrix that it has while that joint
//! holds it. A spring, or a joint that closes a loop, is the same block, solved on its own.

use super::JointConstraint;
use crate::solid::joint::node::{JointNode, NodePart, Vector, add_scaled, dot, widen};
use crate::solid::joint::row::Row;
use crate::solid::state::BodyStates;
use core::array::from_fn;

impl JointConstraint {
    /// Factorizes the block for bodies with these inverse mass matrices.
    #[inline(always)]
    fn factorize_with(&mut self, parent: &[Vector; 3], child: &[Vector; 3]) {
        let times = |matrix: &[Vector; 3], vector: Vector| -> Vector {
            from_fn(|at| dot(matrix[at], vector))
        };
        let rows = &self.rows;
        let of_parent: [Vector; 3] = from_fn(|row| times(parent, rows[row].parent));
        let of_child: [Vector; 3] = from_fn(|row| times(child, rows[row].child()));
        let entry = |a: usize, b: usize| {
            dot(rows[a].parent, of_parent[b]) + dot(rows[a].child(), of_child[b])
        };
        let invert = |row: &Row, pivot: f64| match row.is_active() {
            true => 1.0 / (if pivot > 0.0 { pivot } else { 0.0 } + row.compliance()),
            false => 0.0,
        };
        let [k10, k20] = [entry(1, 0), entry(2, 0)];
        let first = invert(&rows[0], entry(0, 0));
        let [l10, l20] = [k10 * first, k20 * first];
        let second = invert(&rows[1], entry(1, 1) - l10 * k10);
        let k21 = entry(2, 1) - l20 * k10;
        let l21 = k21 * second;
        let third = invert(&rows[2], entry(2, 2) - l20 * k20 - l21 * k21);
        self.lower = [l10, l20, l21];
        self.inverse_pivots = [first, second, third];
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
        for (response, inverse_pivot) in self.responses.into_iter().zip(self.inverse_pivots) {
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
    pub(super) fn residuals(&self, wanted: Vector, parent: Vector, child: Vector) -> Vector {
        from_fn(|row| wanted[row] - self.rows[row].motion(parent, child))
    }

    #[inline(always)]
    fn substitute_forward(&self, [first, second, third]: Vector) -> Vector {
        let [l10, l20, l21] = self.lower;
        let second = second - l10 * first;
        let third = third - l20 * first - l21 * second;
        let [a, b, c] = self.inverse_pivots;
        [first * a, second * b, third * c]
    }

    #[inline(always)]
    fn substitute_back(&self, [first, second, third]: Vector) -> Vector {
        let [l10, l20, l21] = self.lower;
        let second = second - l21 * third;
        [first - l10 * second - l20 * third, second, third]
    }

    /// The pass from the leaves to the root.
    #[inline(always)]
    pub(crate) fn eliminate(&mut self, part: NodePart, nodes: &mut [JointNode]) {
        let [parent, child] = self.nodes(nodes);
        let wanted = if let NodePart::Twist = part { self.wanted } else { [0.0; 3] };
        let partial = self.substitute_forward(self.residuals(wanted, parent.trial, child.trial));
        *self.unknowns(part) = partial;
        let Some(parent) = self.node_mut(0, nodes) else { return };
        for (response, impulse) in self.responses.into_iter().zip(partial) {
            parent.trial = add_scaled(parent.trial, response, impulse);
        }
    }

    /// The pass from the root to the leaves, which finds the impulses and gives them to the nodes.
    #[inline(always)]
    pub(crate) fn back_substitute(&mut self, part: NodePart, nodes: &mut [JointNode]) {
        let on_parent = self.nodes(nodes)[0].impulse;
        let partial = *self.unknowns(part);
        let impulses = self.substitute_back(from_fn(|row| {
            partial[row] - dot(self.responses[row], on_parent) * self.inverse_pivots[row]
        }));
        *self.unknowns(part) = impulses;
        for (side, impulse) in self.body_impulses(impulses).into_iter().enumerate() {
            if let Some(node) = self.node_mut(side, nodes) {
                node.impulse = add_scaled(node.impulse, impulse, 1.0);
            }
        }
    }

    #[inline(always)]
    fn unknowns(&mut self, part: NodePart) -> &mut Vector {
        match part {
            NodePart::Twist => &mut self.solution,
            NodePart::Response => &mut self.reaction,
        }
    }

    #[inline(always)]
    pub(super) fn solve_block(&self, residuals: Vector) -> Vector {
        self.substitute_back(self.substitute_forward(residuals))
    }

    #[inline(always)]
    pub(super) fn push(&self, part: NodePart, impulses: Vector, nodes: &mut [JointNode]) {
        for (side, impulse) in self.body_impulses(impulses).into_iter().enumerate() {
            if let Some(node) = self.node_mut(side, nodes) {
                node.push(part, impulse);
            }
        }
    }

    /// Solves a spring for the velocities.
    #[inline(always)]
    pub(crate) fn solve_spring(&mut self, nodes: &[JointNode], states: &mut BodyStates<'_>) {
        let [parent, child] = states.pair(self.states, |it| it.velocity).map(widen);
        self.aim_at_velocities();
        self.solution = self.solve_block(self.residuals(self.wanted, parent, child));
        self.apply(self.solution, nodes, states);
        self.accept_solution();
    }

    /// Solves it as if no other joint held its bodies.
    #[inline(always)]
    pub(crate) fn relax(&mut self, nodes: &mut [JointNode]) {
        let [parent, child] = self.nodes(nodes);
        self.solution = self.solve_block(self.residuals(self.wanted, parent.twist, child.twist));
        self.push(NodePart::Twist, self.solution, nodes);
    }
}
