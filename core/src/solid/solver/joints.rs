//! The joints' part in a microstep.

use super::{JointTree, Solver};
use crate::math::Rotation;
use crate::solid::joint::{Frame, JointConstraint, JointNode};
use crate::solid::list::span;
use crate::solid::state::StateIndex;
use crate::storage::Slot;
use crate::{Event, JointId};

impl Solver<'_, '_, '_> {
    /// Where a body will be `ahead` seconds from now if it keeps its velocity.
    #[inline(always)]
    pub(super) fn frame(&self, slot: Slot, ahead: f32) -> Frame {
        let body = &self.solver_bodies[slot];
        let state = &self.states[slot];
        let velocity = (state.free_velocity - self.force_change(slot)).quantized();
        let displacement = state.displacement + state.free_velocity.quantized() * ahead;
        Frame {
            reference: body.reference,
            displacement,
            velocity,
            rotation: Rotation::new(body.reference.angular + displacement.angular),
            local_centre: self.bodies.in_slot(slot).1.local_centre(),
        }
    }

    /// The frame of a joint's immovable body, or of the world.
    #[inline(always)]
    pub(super) fn ground_frame(&self, constraint: &JointConstraint, ahead: f32) -> Frame {
        let (_, joint) = self.joints.in_slot(constraint.joint);
        let other = constraint.states[0].slot().and_then(|parent| joint.opposite(parent));
        match other.filter(|_| constraint.states[1] == StateIndex::GROUND) {
            Some(slot) => self.frame(slot, ahead),
            None => Frame::WORLD,
        }
    }

    /// Measures the joints that need it in this microstep, and moves their impulses to the new
    /// rows. Unless it `is_warm`, the velocities do not have those impulses yet.
    #[inline(never)]
    pub(super) fn linearize_joints(&mut self, is_warm: bool) {
        let is_new_substep = !is_warm || self.microstep_in_substep() == 0;
        // The microsteps' impulses come at their starts, and the second of the three is the middle.
        let to_middle = (1.0 - self.microstep_in_substep() as f32) * self.microstep.h;
        if is_new_substep {
            for island in 0..self.islands.len() {
                for place in self.islands[island].springs() {
                    for slot in self.joint_constraints[place]
                        .states
                        .into_iter()
                        .filter_map(StateIndex::slot)
                    {
                        self.nodes[slot.index()].frame = self.frame(slot, to_middle);
                    }
                    self.linearize_joint(place, to_middle, is_warm);
                    self.joint_constraints[place]
                        .factorize_alone(self.nodes, JointNode::inverse_mass);
                }
            }
        }
        for tree in 0..self.trees.len() {
            let JointTree { bodies, joints, mut is_fast, .. } = self.trees[tree];
            if is_new_substep {
                is_fast = self.joint_constraints[span(joints)].iter().any(JointConstraint::is_fast);
            } else if !is_fast {
                continue;
            }
            self.trees[tree].is_fast = is_fast;
            self.trees[tree].is_factorized = false;
            let ahead = if is_fast { 0.0 } else { to_middle };
            for &slot in &self.tree_bodies[span(bodies)] {
                self.nodes[slot.index()].frame = self.frame(slot, ahead);
                self.nodes[slot.index()].unpushed = self.states[slot].displacement;
            }
            span(joints).for_each(|place| self.linearize_joint(place, ahead, is_warm));
            for &slot in &self.tree_bodies[span(bodies)] {
                self.states[slot].velocity += self.nodes[slot.index()].set_damper(self.microstep.h);
            }
        }
    }

    /// Linearizes a joint at its nodes' frames, which are for `ahead` seconds from now.
    #[inline(never)]
    fn linearize_joint(&mut self, place: usize, ahead: f32, is_warm: bool) {
        let mut step = self.microstep;
        step.time += ahead;
        let ground = self.ground_frame(&self.joint_constraints[place], ahead);
        let constraint = &mut self.joint_constraints[place];
        let (_, joint) = self.joints.in_slot(constraint.joint);
        if is_warm {
            constraint.warm_start(-1.0, self.nodes, &mut self.states);
        }
        let frames = frames(constraint, joint.slots(), self.nodes, &ground);
        let geometry = constraint.linearize(joint, frames, self.nodes, &step);

        constraint.add_tension(joint.kind(), &geometry, self.nodes);
        constraint.warm_start(1.0, self.nodes, &mut self.states);
    }

    /// Readies an island's joints for this microstep. The line search has removed `reduction` of
    /// their transient impulses.
    #[inline(always)]
    pub(super) fn begin_joints(&mut self, island: usize, reduction: f32) {
        let island = &self.islands[island];
        for constraint in &mut self.joint_constraints[span(island.joints)] {
            constraint.begin_microstep(reduction, self.nodes, &self.microstep);
        }
        for tree in &self.trees[span(island.trees)] {
            for &slot in self.tree_bodies[tree.bodies()].iter().filter(|_| reduction > 0.0) {
                self.nodes[slot.index()].reduce_transient(reduction);
            }
            if tree.is_mesh {
                for joint in &mut self.joint_constraints[tree.joints()] {
                    joint.stabilize(self.nodes, &self.microstep);
                }
            }
        }
    }

    /// Solves an island's joints for the velocities: one Gauss-Seidel sweep over the springs, and
    /// then each tree.
    #[inline(never)]
    pub(super) fn solve_joints(&mut self, island: usize) {
        for spring in &mut self.joint_constraints[self.islands[island].springs()] {
            spring.apply_given_impulses(self.nodes, &mut self.states);
            spring.solve_spring(self.nodes, &mut self.states);
        }
        span(self.islands[island].trees).for_each(|tree| self.solve_tree_velocities(tree));
    }

    /// Solves the trees of these bodies, after an impulse that took them to be free.
    pub(super) fn solve_trees_again(&mut self, states: [StateIndex; 2]) {
        for slot in states.into_iter().filter_map(StateIndex::slot) {
            if let Some(tree) = self.solver_bodies[slot].tick.tree {
                self.solve_tree_velocities(tree.into());
            }
        }
    }

    #[inline(always)]
    fn solve_tree_velocities(&mut self, tree: usize) {
        let tree = &mut self.trees[tree];
        let bodies = &*self.solver_bodies;
        let system = tree.system(
            &self.tree_bodies,
            self.nodes,
            &mut self.joint_constraints,
            self.sparse_blocks,
        );
        system.solve_velocities(self.states.reborrow(), |slot| bodies[slot].mass);
    }

    /// Changes the twists that a tree's nodes were loaded with, to give its joints the motions that
    /// they aim at.
    #[inline(always)]
    pub(super) fn solve_tree(&mut self, tree: usize) {
        self.trees[tree]
            .system(&self.tree_bodies, self.nodes, &mut self.joint_constraints, self.sparse_blocks)
            .solve();
    }

    /// Gives new islands the work that [`finish_joints`](Self::finish_joints) would have left them.
    pub(super) fn sum_joint_work(&mut self) {
        for island in self.islands.iter_mut().filter(|island| !island.is_solved_directly) {
            let joints = self.joint_constraints[span(island.joints)].iter();
            island.joint_work = joints.map(|joint| joint.work_at_frames(self.nodes)).sum();
        }
    }

    /// Ends a microstep: sums the work for the next line search, and breaks what is overloaded.
    #[inline(never)]
    pub(super) fn finish_joints(&mut self, is_last: bool) {
        for island in 0..self.islands.len() {
            let mut work = 0.0;
            for place in span(self.islands[island].joints) {
                work +=
                    self.joint_constraints[place].finish_microstep(&self.states, self.microstep.h);
                if is_last || self.summary.any_breakable_joint {
                    self.measure_strain(place);
                }
            }
            for tree in &self.trees[span(self.islands[island].trees)] {
                for &slot in &self.tree_bodies[tree.bodies()] {
                    let node = &mut self.nodes[slot.index()];
                    work += node.transient_work(self.states[slot].velocity);
                    node.unpushed += self.states[slot].velocity * self.microstep.h;
                }
            }
            self.islands[island].joint_work = work;
        }
    }

    #[inline(always)]
    fn measure_strain(&mut self, place: usize) {
        let constraint = &mut self.joint_constraints[place];
        let (handle, joint) = self.joints.in_slot_mut(constraint.joint);
        if joint.tick.is_broken || !constraint.measure_strain(joint, self.microstep.inverse_h) {
            return;
        }
        joint.tick.is_broken = true;
        self.summary.any_broken_joint = true;
        constraint.factorize_alone(self.nodes, JointNode::inverse_mass);
        self.trees
            .iter_mut()
            .for_each(|tree| tree.is_factorized &= !tree.joints().contains(&place));

        let (body, strain, anchor) = (joint.bodies().0, joint.strain(), joint.def().point_a);
        let frame = self.frame(Slot::of(body.0), 0.0);
        let centre = (frame.reference + frame.displacement).linear();
        let point = (centre + frame.rotation.apply(anchor - frame.local_centre)).sanitized();
        self.events.record(Event::Break { joint: JointId(handle), body, point, strain });
    }
}

/// The frames of a joint's first and second body.
#[inline(always)]
pub(super) fn frames<'a>(
    constraint: &JointConstraint,
    slots: [Option<Slot>; 2],
    nodes: &'a [JointNode],
    ground: &'a Frame,
) -> [&'a Frame; 2] {
    slots.map(|slot| match slot.filter(|&slot| constraint.states.contains(&slot.into())) {
        Some(slot) => &nodes[slot.index()].frame,
        None => ground,
    })
}
