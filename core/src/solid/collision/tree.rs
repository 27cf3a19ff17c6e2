//! A packed R-tree: boxes are sorted along a Morton curve, and each node holds four neighbours.
//!
//! Building one is a sort, so it is built anew rather than kept up to date.

use crate::math::{Bounds, vec2};
use crate::solid::simd::HAS_SIMD;
use crate::storage::Slot;
use core::ops::Range;
use wide::f32x4;

const FAN_OUT: usize = 4;
/// Enough for 65,536 leaves.
const MAX_LEVELS: usize = 8;
/// The side of a cell of the curve, in px. The curve repeats after 65,536 cells.
const CELL_SIZE: f32 = 2.0;

/// The boxes of four children.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct TreeNode {
    low_x: [f32; FAN_OUT],
    low_y: [f32; FAN_OUT],
    high_x: [f32; FAN_OUT],
    high_y: [f32; FAN_OUT],
}

impl TreeNode {
    pub const UNUSED: Self =
        Self { low_x: [0.0; _], low_y: [0.0; _], high_x: [0.0; _], high_y: [0.0; _] };

    #[inline(always)]
    fn new(children: [Bounds; FAN_OUT]) -> Self {
        Self {
            low_x: children.map(|it| it.low.x),
            low_y: children.map(|it| it.low.y),
            high_x: children.map(|it| it.high.x),
            high_y: children.map(|it| it.high.y),
        }
    }

    #[inline(always)]
    fn child(&self, lane: usize) -> Bounds {
        Bounds {
            low: vec2(self.low_x[lane], self.low_y[lane]),
            high: vec2(self.high_x[lane], self.high_y[lane]),
        }
    }

    fn bounds(&self) -> Bounds {
        self.child(0).union(self.child(1)).union(self.child(2).union(self.child(3)))
    }

    /// Visits each child from `first` on that overlaps `area`.
    #[inline(always)]
    fn for_each_overlap(&self, first: usize, area: &Bounds, mut visit: impl FnMut(usize)) {
        if !HAS_SIMD {
            for lane in 0..FAN_OUT {
                if lane >= first && self.child(lane).overlaps(area) {
                    visit(lane);
                }
            }
            return;
        }
        let on_axis = |low: [f32; 4], high: [f32; 4], from: f32, to: f32| {
            f32x4::from(low).simd_le(f32x4::splat(to))
                & f32x4::splat(from).simd_le(f32x4::from(high))
        };
        let x = on_axis(self.low_x, self.high_x, area.low.x, area.high.x);
        let y = on_axis(self.low_y, self.high_y, area.low.y, area.high.y);
        let mut lanes = (x & y).to_bitmask() & u32::MAX << first;
        while lanes != 0 {
            visit(lanes.trailing_zeros() as usize);
            lanes &= lanes - 1;
        }
    }
}

/// Leaves are visited in the order of the curve, which does not depend on what other leaves there
/// are.
pub(crate) struct BoundsTree<'a> {
    /// For each leaf, its place on the curve above its slot.
    keys: &'a mut [u64],
    /// The nodes that hold the leaves, and then each level above them. There is room for a node
    /// for each key.
    nodes: &'a mut [TreeNode],
    level_starts: [usize; MAX_LEVELS],
    /// An empty tree has none.
    levels: usize,
    leaves: usize,
}

impl<'a> BoundsTree<'a> {
    /// Takes the memory to be a tree of `leaves` that an earlier [`build`](Self::build) left there.
    pub fn new(keys: &'a mut [u64], nodes: &'a mut [TreeNode], leaves: usize) -> Self {
        let mut tree = Self { keys, nodes, level_starts: [0; _], levels: 0, leaves };
        tree.lay_out(leaves);
        tree
    }

    fn lay_out(&mut self, leaves: usize) {
        self.leaves = leaves;
        self.levels = 0;
        let mut start = 0;
        let mut count = leaves;
        while count > 1 || count == 1 && self.levels == 0 {
            count = count.div_ceil(FAN_OUT);
            self.level_starts[self.levels] = start;
            self.levels += 1;
            start += count;
        }
    }

    #[inline]
    pub fn build(&mut self, slots: impl Iterator<Item = Slot>, bounds: impl Fn(Slot) -> Bounds) {
        let mut count = 0;
        for (key, slot) in self.keys.iter_mut().zip(slots) {
            *key = u64::from(morton_code(&bounds(slot))) << 16 | slot.index() as u64;
            count += 1;
        }
        self.lay_out(count);
        let keys = &mut self.keys[..count];
        keys.sort_unstable();
        for (node, keys) in self.nodes.iter_mut().zip(keys.chunks(FAN_OUT)) {
            let leaf = |lane| keys.get(lane).map_or(Bounds::EMPTY, |&key| bounds(slot_of(key)));
            *node = TreeNode::new(core::array::from_fn(leaf));
        }
        for level in 1..self.levels {
            let (below, above) = self.nodes.split_at_mut(self.level_starts[level]);
            let below = below[self.level_starts[level - 1]..].chunks(FAN_OUT);
            for (node, children) in above.iter_mut().zip(below) {
                let child = |lane| children.get(lane).map_or(Bounds::EMPTY, TreeNode::bounds);
                *node = TreeNode::new(core::array::from_fn(child));
            }
        }
    }

    #[inline(always)]
    fn node(&self, level: usize, index: usize) -> &TreeNode {
        &self.nodes[self.level_starts[level % MAX_LEVELS] + index]
    }

    /// Around every leaf.
    pub fn bounds(&self) -> Bounds {
        self.levels.checked_sub(1).map_or(Bounds::EMPTY, |root| self.node(root, 0).bounds())
    }

    /// Visits each leaf that overlaps `area`.
    #[inline(always)]
    pub fn query(&self, area: &Bounds, visit: &mut impl FnMut(Slot)) {
        if let Some(root) = self.levels.checked_sub(1) {
            self.visit_children::<0>(root, 0, 0, area, &mut |leaf| visit(slot_of(self.keys[leaf])));
        }
    }

    /// How many nodes hold leaves.
    #[inline(always)]
    pub fn leaf_nodes(&self) -> usize {
        self.leaves.div_ceil(FAN_OUT)
    }

    #[inline(always)]
    pub fn leaves_of(&self, node: usize) -> Range<usize> {
        FAN_OUT * node..(FAN_OUT * (node + 1)).min(self.leaves)
    }

    /// Visits each later node of leaves that overlaps this one. Its leaves share that search.
    #[inline(always)]
    pub fn query_later_nodes(&self, mut index: usize, visit: &mut impl FnMut(u16)) {
        if self.levels < 2 {
            return;
        }
        let area = self.node(1, index / FAN_OUT).child(index % FAN_OUT);
        for level in 1..self.levels {
            let [parent, first] = [index / FAN_OUT, index % FAN_OUT + 1];
            if first < FAN_OUT {
                self.visit_children::<1>(level, parent, first, &area, &mut |it| visit(it as u16));
            }
            index = parent;
        }
    }

    /// Visits each later leaf that overlaps `leaf`, in its own node and in `later_nodes`. Returns
    /// its slot.
    #[inline(always)]
    pub fn query_leaf(
        &self,
        leaf: usize,
        later_nodes: &[u16],
        visit: &mut impl FnMut(Slot),
    ) -> Slot {
        let area = self.nodes[leaf / FAN_OUT].child(leaf % FAN_OUT);
        self.visit_leaves(leaf / FAN_OUT, leaf % FAN_OUT + 1, &area, visit);
        for &node in later_nodes {
            self.visit_leaves(node.into(), 0, &area, visit);
        }
        slot_of(self.keys[leaf])
    }

    #[inline(always)]
    fn visit_leaves(&self, node: usize, first: usize, area: &Bounds, visit: &mut impl FnMut(Slot)) {
        self.nodes[node].for_each_overlap(
            first,
            area,
            #[inline(always)]
            |lane| visit(slot_of(self.keys[FAN_OUT * node + lane])),
        );
    }

    /// Visits the index of each child at the `LOWEST` level that is below a node and overlaps
    /// `area`.
    #[inline(always)]
    fn visit_children<const LOWEST: usize>(
        &self,
        level: usize,
        index: usize,
        first: usize,
        area: &Bounds,
        visit: &mut impl FnMut(usize),
    ) {
        self.node(level, index).for_each_overlap(
            first,
            area,
            #[inline(always)]
            |lane| {
                let child = FAN_OUT * index + lane;
                match level > LOWEST {
                    true => self.visit_node::<LOWEST>(level - 1, child, area, visit),
                    false => visit(child),
                }
            },
        );
    }

    #[inline(never)]
    fn visit_node<const LOWEST: usize>(
        &self,
        level: usize,
        index: usize,
        area: &Bounds,
        visit: &mut impl FnMut(usize),
    ) {
        self.visit_children::<LOWEST>(level, index, 0, area, visit);
    }
}

#[inline(always)]
fn slot_of(key: u64) -> Slot {
    Slot::from_index(key as u16)
}

/// Interleaves the bits of the column and the row of the cell that holds the centre.
#[inline(always)]
fn morton_code(bounds: &Bounds) -> u32 {
    /// Keeps the curve's longest jumps away from the origin, where most scenes are.
    const ORIGIN_CELL: u32 = 0x5555;
    let cell = |doubled: f32| {
        ((doubled / (2.0 * CELL_SIZE)) as i32 as u32).wrapping_add(ORIGIN_CELL) & 0xffff
    };
    let centre = bounds.low + bounds.high;
    // A perfect shuffle of the word's two halves.
    let swap = |bits: u32, (shift, mask): (u32, u32)| {
        let differing = (bits ^ bits >> shift) & mask;
        bits ^ differing ^ differing << shift
    };
    let stages = [(8, 0x0000_ff00), (4, 0x00f0_00f0), (2, 0x0c0c_0c0c), (1, 0x2222_2222)];
    stages.into_iter().fold(cell(centre.x) | cell(centre.y) << 16, swap)
}
