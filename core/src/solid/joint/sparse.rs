//! Solves joints that form loops, by a sparse Cholesky factorization.
//!
//! Every row has a trace of compliance C, so the change Δv of the bodies' twists that removes the
//! residuals r solves (M + Jᵀ C⁻¹ J) Δv = Jᵀ C⁻¹ r. That matrix is positive definite even if joints
//! are redundant, and has a 3×3 block for each pair of joined bodies.
//!
//! A body's *rank* is its place in the breadth-first search that found it. Bodies are eliminated
//! from the last to the first, which is the reverse Cuthill-McKee order.

use super::ldl::Ldl;
use super::node::{Matrix, add_scaled, dot};
use super::{JointConstraint, JointNode};
use crate::storage::Slot;
use core::array::from_fn;
use core::num::NonZeroU32;

/// The room for a factorization, for each of its joints. It bounds the time as well.
pub const BLOCKS_PER_JOINT: usize = 8;

/// A block of the matrix, or of its factor.
///
/// A body's column is a list of blocks by falling rank. It starts with the diagonal block, whose
/// index is the body's rank.
#[derive(Clone, Copy, Debug)]
pub struct SparseBlock {
    entries: Matrix,
    next: Option<NonZeroU32>,
    /// The rank of the body whose rows these are.
    row: u16,
}

impl SparseBlock {
    pub const UNUSED: Self = Self { entries: [[0.0; 3]; 3], next: None, row: 0 };
}

pub(crate) struct SparseSystem<'a> {
    /// By rank.
    pub bodies: &'a [Slot],
    /// By slot.
    pub nodes: &'a mut [JointNode],
    pub joints: &'a mut [JointConstraint],
    pub blocks: &'a mut [SparseBlock],
}

impl SparseSystem<'_> {
    /// Lays out the blocks that the factor will have. Returns `None` if they do not fit.
    #[inline(never)]
    pub fn analyze(&mut self) -> Option<()> {
        for (rank, slot) in (0..).zip(self.bodies) {
            self.nodes[slot.index()].rank = rank;
            self.blocks[usize::from(rank)] = SparseBlock { row: rank, ..SparseBlock::UNUSED };
        }
        let mut count = self.bodies.len();
        for joint in 0..self.joints.len() {
            if let [Some(a), Some(b)] = self.ranks(joint) {
                self.insert(a.max(b).into(), a.min(b), &mut count)?;
            }
        }
        // Eliminating a body couples all of its neighbours. The next of them to go inherits the rest.
        for rank in (0..self.bodies.len()).rev() {
            let Some(mut source) = self.next(rank) else { continue };
            let mut target = usize::from(self.blocks[source].row);
            while let Some(next) = self.next(source) {
                source = next;
                target = self.insert(target, self.blocks[source].row, &mut count)?;
            }
        }
        Some(())
    }

    /// Finds or adds the block for `row`, in the column of the block `after`.
    fn insert(&mut self, mut after: usize, row: u16, count: &mut usize) -> Option<usize> {
        while let Some(next) = self.next(after).filter(|&next| self.blocks[next].row >= row) {
            after = next;
        }
        if self.blocks[after].row == row {
            return Some(after);
        }
        let added = *count;
        let next = self.blocks[after].next;
        *self.blocks.get_mut(added)? = SparseBlock { next, row, ..SparseBlock::UNUSED };
        self.blocks[after].next = NonZeroU32::new(added as u32);
        *count += 1;
        Some(added)
    }

    #[inline(always)]
    fn next(&self, block: usize) -> Option<usize> {
        self.blocks[block].next.map(|next| next.get() as usize)
    }

    /// The block for `row`, which is `block` or comes later in its column.
    #[inline(always)]
    fn find(&self, mut block: usize, row: u16) -> usize {
        while self.blocks[block].row != row
            && let Some(next) = self.next(block)
        {
            block = next;
        }
        block
    }

    /// The ranks of a joint's parent and child. The ground has none.
    #[inline(always)]
    fn ranks(&self, joint: usize) -> [Option<u16>; 2] {
        self.joints[joint].states.map(|state| Some(self.nodes[state.slot()?.index()].rank))
    }

    #[inline(always)]
    fn node(&mut self, rank: impl Into<usize>) -> &mut JointNode {
        &mut self.nodes[self.bodies[rank.into()].index()]
    }

    #[inline(never)]
    pub fn factorize(&mut self) {
        self.assemble();
        for rank in (0..self.bodies.len()).rev() {
            let diagonal = self.blocks[rank].entries;
            let mass = self.node(rank).damped_mass();
            // No pivot is less than the body's own mass, except by rounding.
            let invert =
                |row: usize, pivot: f64| 1.0 / if pivot > mass[row] { pivot } else { mass[row] };
            let factor = Ldl::new(|row, column| diagonal[row][column], invert);
            self.node(rank).factor = factor;
            let mut block = rank;
            while let Some(next) = self.next(block) {
                block = next;
                let entries = &mut self.blocks[block].entries;
                *entries = entries.map(|row| factor.substitute_forward(row));
            }
            let mut block = rank;
            while let Some(next) = self.next(block) {
                block = next;
                self.update_neighbour(block, &factor);
            }
        }
    }

    /// Writes M + Jᵀ C⁻¹ J into the blocks.
    fn assemble(&mut self) {
        for rank in 0..self.bodies.len() {
            let [x, y, angular] = self.node(rank).damped_mass();
            self.blocks[rank].entries = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, angular]];
            let mut block = rank;
            while let Some(next) = self.next(block) {
                block = next;
                self.blocks[block].entries = [[0.0; 3]; 3];
            }
        }
        for joint in 0..self.joints.len() {
            self.joints[joint].set_stiffness();
            let ranks = self.ranks(joint);
            let later = usize::from(ranks[1] > ranks[0]);
            for sides in [[0, 0], [1, 1], [1 - later, later]] {
                if let [Some(row), Some(column)] = sides.map(|side| ranks[side]) {
                    let block = self.find(column.into(), row);
                    self.joints[joint].add_stiffness(sides, &mut self.blocks[block].entries);
                }
            }
        }
    }

    /// Subtracts the Schur complement of an eliminated body from the column of one neighbour.
    /// `source` is that neighbour's block in the eliminated column.
    #[inline(always)]
    fn update_neighbour(&mut self, mut source: usize, factor: &Ldl) {
        let scaled = self.blocks[source].entries.map(|row| factor.divide_by_pivots(row));
        let transposed: Matrix = from_fn(|column| from_fn(|row| -scaled[row][column]));
        let mut target = usize::from(self.blocks[source].row);
        loop {
            let SparseBlock { entries, row, .. } = self.blocks[source];
            target = self.find(target, row);
            for (sum, row) in self.blocks[target].entries.iter_mut().zip(entries) {
                *sum = add_scaled(*sum, transposed[0], row[0]);
                *sum = add_scaled(*sum, transposed[1], row[1]);
                *sum = add_scaled(*sum, transposed[2], row[2]);
            }
            let Some(next) = self.next(source) else { break };
            source = next;
        }
    }

    /// Changes the nodes' twists, and gives each joint the impulses that do so.
    #[inline(never)]
    pub fn solve(&mut self) {
        self.bodies.iter().for_each(|slot| self.nodes[slot.index()].begin_elimination());
        for joint in &mut *self.joints {
            joint.solve_penalty(self.nodes);
            joint.add_solution_to(self.nodes);
        }
        for rank in (0..self.bodies.len()).rev() {
            let node = self.node(rank);
            let partial =
                node.factor.divide_by_pivots(node.factor.substitute_forward(node.impulse));
            node.trial = partial;
            let mut block = rank;
            while let Some(next) = self.next(block) {
                block = next;
                let SparseBlock { entries, row, .. } = self.blocks[block];
                let impulse = &mut self.node(row).impulse;
                *impulse = from_fn(|part| impulse[part] - dot(entries[part], partial));
            }
        }
        for rank in 0..self.bodies.len() {
            let mut sum = [0.0; 3];
            let mut block = rank;
            while let Some(next) = self.next(block) {
                block = next;
                let SparseBlock { entries, row, .. } = self.blocks[block];
                let change = self.node(row).trial;
                sum = (0..3).fold(sum, |sum, part| add_scaled(sum, entries[part], change[part]));
            }
            let node = self.node(rank);
            let partial = add_scaled(node.trial, node.factor.divide_by_pivots(sum), -1.0);
            node.trial = node.factor.substitute_back(partial);
            node.twist = add_scaled(node.twist, node.trial, 1.0);
        }
        self.joints.iter_mut().for_each(|joint| joint.solve_penalty(self.nodes));
    }
}
