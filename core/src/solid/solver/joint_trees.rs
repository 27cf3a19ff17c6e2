//! Sorts the joints into trees, the joints that close their loops, and springs.

use super::Solver;
use crate::JointKind;
use crate::solid::joint::{BLOCKS_PER_JOINT, JointConstraint, JointNode, SparseBlock, TreeSystem};
use crate::solid::list::{List, span};
use crate::solid::state::StateIndex;
use crate::storage::Slot;
use core::ops::Range;

/// Bodies that joints other than springs connect, and a spanning tree of those joints. Any number
/// of them may be joined to the ground.
#[derive(Clone, Copy, Debug)]
pub struct JointTree {
    /// In `tree_bodies`.
    pub(super) bodies: [u16; 2],
    /// In `joint_constraints`. A joint comes before all that are further from the root.
    pub(super) joints: [u16; 2],
    /// Where the joints that close loops among its bodies start. They come last.
    pub(super) first_loop: u16,
    /// Whether its loops are too many to factorize. A projection would then only move the error from
    /// joint to joint, so a mesh is stabilized instead.
    pub(super) is_mesh: bool,
    pub(super) is_factorized: bool,
    /// Whether it is linearized in every microstep of this substep, and not just once.
    pub(super) is_fast: bool,
    pub(super) is_in_impact: bool,
    /// Whether its island has contacts.
    pub(super) may_be_pushed: bool,
}

impl JointTree {
    pub const UNUSED: Self = Self {
        bodies: [0; 2],
        joints: [0; 2],
        first_loop: 0,
        is_mesh: false,
        is_factorized: false,
        is_fast: false,
        is_in_impact: false,
        may_be_pushed: false,
    };

    #[inline(always)]
    pub(super) fn bodies(&self) -> Range<usize> {
        span(self.bodies)
    }

    #[inline(always)]
    fn loop_count(&self) -> usize {
        usize::from(self.joints[1] - self.first_loop)
    }

    #[inline(always)]
    pub(super) fn system<'a>(
        &'a mut self,
        bodies: &'a List<'_, Slot>,
        nodes: &'a mut [JointNode],
        joints: &'a mut List<'_, JointConstraint>,
        blocks: &'a mut [[SparseBlock; BLOCKS_PER_JOINT]],
    ) -> TreeSystem<'a> {
        TreeSystem {
            bodies: &bodies[self.bodies()],
            nodes,
            joints: &mut joints[self.joints()],
            loop_count: self.loop_count(),
            is_mesh: self.is_mesh,
            blocks: blocks[self.joints()].as_flattened_mut(),
            is_factorized: &mut self.is_factorized,
        }
    }

    #[inline(always)]
    pub(super) fn joints(&self) -> Range<usize> {
        span(self.joints)
    }
}

impl Solver<'_, '_, '_> {
    /// Gives each body the list of its joints.
    pub(super) fn link_joints(&mut self) {
        let mut any_weld = false;
        self.joints.for_each(|handle, joint| {
            joint.tick = Default::default();
            if self.summary.any_soft_joint && Self::is_soft_joint(self.solver_bodies, joint) {
                return;
            }
            any_weld |= joint.kind() == JointKind::Weld;
            self.summary.any_breakable_joint |= joint.def().break_strain.is_some();
            for (side, slot) in joint.slots().into_iter().enumerate() {
                let Some(slot) = slot else { continue };
                let body = &mut self.solver_bodies[slot];
                joint.tick.next[side] = body.tick.first_joint.replace(Slot::of(handle));
                if body.was_teleported {
                    joint.scale_impulses(0.0);
                }
            }
        });
        if any_weld {
            self.bodies.slots().for_each(|slot| self.find_weld_group(slot));
        }
    }

    /// Marks the bodies that are welded to `first`, unless they have been.
    fn find_weld_group(&mut self, first: Slot) {
        if self.solver_bodies[first].tick.first_joint.is_none()
            || self.solver_bodies[first].tick.weld_group.is_some()
        {
            return;
        }
        // No tree has been grown yet, so their list is free to be the stack of the search.
        self.solver_bodies[first].tick.weld_group = Some(first);
        self.tree_bodies.push(first);
        while let Some(body) = self.tree_bodies.pop() {
            let mut next = self.solver_bodies[body].tick.first_joint;
            while let Some(slot) = next {
                let (_, joint) = self.joints.in_slot(slot);
                next = joint.next_of(body);
                if let Some(other) = joint.opposite(body)
                    && joint.kind() == JointKind::Weld
                    && !joint.collides()
                    && self.solver_bodies[other].tick.weld_group.replace(first).is_none()
                {
                    self.tree_bodies.push(other);
                }
            }
        }
    }

    /// Whether a joint lets two bodies pass through each other, or welds make them one.
    pub(super) fn is_collision_disabled(&self, body: Slot, other: Slot) -> bool {
        let group = self.solver_bodies[body].tick.weld_group;
        if group.is_some() && group == self.solver_bodies[other].tick.weld_group {
            return true;
        }
        let mut next = self.solver_bodies[body].tick.first_joint;
        while let Some(slot) = next {
            let (_, joint) = self.joints.in_slot(slot);
            if joint.opposite(body) == Some(other) && !joint.collides() {
                return true;
            }
            next = joint.next_of(body);
        }
        false
    }

    /// Orders an island's joints: a spanning forest by breadth-first search, and then the springs.
    #[inline(never)]
    pub(super) fn schedule_joints(&mut self, island: usize) {
        let first_tree = self.trees.len() as u16;
        let first_joint = self.joint_constraints.len() as u16;
        for place in self.islands[island].bodies() {
            let body = &self.solver_bodies[self.awake[place]];
            if body.tick.first_joint.is_some() && body.tick.tree.is_none() {
                self.grow_tree(self.awake[place]);
            }
        }
        let first_spring = self.joint_constraints.len() as u16;
        for place in self.islands[island].bodies() {
            let body = self.awake[place];
            self.schedule_joints_of(body, false, |_, _, _| true);
        }
        let island = &mut self.islands[island];
        island.trees = [first_tree, self.trees.len() as u16];
        island.joints = [first_joint, self.joint_constraints.len() as u16];
        island.first_spring = first_spring;
        let trees = &mut self.trees[span(island.trees)];
        trees.iter_mut().for_each(|tree| tree.may_be_pushed = island.has_contacts);
        island.is_solved_directly &=
            island.springs().is_empty() && trees.iter().all(|tree| tree.loop_count() == 0);
    }

    fn grow_tree(&mut self, root: Slot) {
        let first_body = self.tree_bodies.len();
        let first_joint = self.joint_constraints.len();
        self.add_to_tree(root);
        let mut place = first_body;
        while let Some(&body) = self.tree_bodies.get(place) {
            // A spring would take the place of a joint that needs the direct solve more.
            self.schedule_joints_of(body, false, |solver, kind, child| {
                let is_edge = kind != JointKind::Spring
                    && child.is_none_or(|child| solver.solver_bodies[child].tick.tree.is_none());
                if is_edge && let Some(child) = child {
                    solver.add_to_tree(child);
                }
                is_edge
            });
            place += 1;
        }
        let first_loop = self.joint_constraints.len() as u16;
        for place in first_body..self.tree_bodies.len() {
            self.schedule_joints_of(self.tree_bodies[place], true, |_, kind, _| {
                kind != JointKind::Spring
            });
        }
        let mut tree = JointTree {
            first_loop,
            bodies: [first_body as u16, self.tree_bodies.len() as u16],
            joints: [first_joint as u16, self.joint_constraints.len() as u16],
            ..JointTree::UNUSED
        };
        if tree.loop_count() > 0 {
            let mut system = tree.system(
                &self.tree_bodies,
                self.nodes,
                &mut self.joint_constraints,
                self.sparse_blocks,
            );
            tree.is_mesh = system.sparse().analyze().is_none();
        }
        self.trees.push(tree);
    }

    fn add_to_tree(&mut self, slot: Slot) {
        let body = &mut self.solver_bodies[slot];
        body.tick.tree = Some(self.trees.len() as u16);
        self.nodes[slot.index()].reset(body.inverse_mass);
        self.tree_bodies.push(slot);
    }

    /// Schedules those of a body's remaining joints that `accept`, which is given a joint's kind
    /// and its other body, if that is movable.
    #[inline(always)]
    fn schedule_joints_of(
        &mut self,
        body: Slot,
        closes_loop: bool,
        accept: impl Fn(&mut Self, JointKind, Option<Slot>) -> bool,
    ) {
        let mut next = self.solver_bodies[body].tick.first_joint;
        while let Some(slot) = next {
            let (_, joint) = self.joints.in_slot(slot);
            next = joint.next_of(body);
            let child = joint.opposite(body).filter(|&it| self.solver_bodies[it].is_movable());
            if !joint.tick.is_scheduled && accept(self, joint.kind(), child) {
                let (_, joint) = self.joints.in_slot_mut(slot);
                joint.tick.is_scheduled = true;
                let child = child.map_or(StateIndex::GROUND, StateIndex::from);
                self.joint_constraints.push_unset().load(slot, joint, body, child, closes_loop);
            }
        }
    }

    /// Hands the impulses back to the joints, and forgets their order.
    pub(super) fn store_joints(&mut self) {
        for constraint in self.joint_constraints.iter() {
            let (_, joint) = self.joints.in_slot_mut(constraint.joint);
            constraint.store(joint);
            joint.tick.is_scheduled = false;
        }
        self.tree_bodies.iter().for_each(|&slot| self.solver_bodies[slot].tick.tree = None);
        self.joint_constraints.clear();
        self.tree_bodies.clear();
        self.trees.clear();
    }
}
