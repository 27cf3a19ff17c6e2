//! Carries an impact through the joints of the bodies that it strikes.

use super::{JointTree, Solver};
use crate::solid::joint::JointConstraint;
use crate::solid::list::span;

impl Solver<'_, '_, '_> {
    /// Adds to the bodies of an impact all that joints connect to them, and what those joints do.
    #[inline(never)]
    pub(super) fn let_trees_respond(&mut self) {
        for place in 0..self.impact_bodies.len() {
            if let Some(tree) = self.solver_bodies[self.impact_bodies[place]].tick.tree
                && !core::mem::replace(&mut self.trees[usize::from(tree)].is_in_impact, true)
            {
                self.respond_to_impact(tree.into());
            }
        }
    }

    /// Counts the trees' responses to an impact, times `scale`, in their joints' strain.
    #[inline(never)]
    pub(super) fn add_impact_to_joints(&mut self, scale: f32) {
        for &slot in self.impact_bodies.iter() {
            let Some(tree) = self.solver_bodies[slot].tick.tree else { continue };
            let tree = &mut self.trees[usize::from(tree)];
            if core::mem::take(&mut tree.is_in_impact) {
                self.joint_constraints[tree.joints()]
                    .iter_mut()
                    .for_each(|it| it.add_impact(scale));
            }
        }
    }

    fn respond_to_impact(&mut self, tree: usize) {
        let JointTree { bodies, joints, .. } = self.trees[tree];
        for place in span(bodies) {
            self.add_to_impact(self.tree_bodies[place]);
        }
        loop {
            for &slot in &self.tree_bodies[span(bodies)] {
                self.nodes[slot.index()].load(self.changes[slot.index()].impact);
            }
            self.joint_constraints[span(joints)]
                .iter_mut()
                .for_each(JointConstraint::aim_at_no_change);
            self.solve_tree(tree);
            let joints = self.joint_constraints[span(joints)].iter_mut();
            if !joints.fold(false, |any, joint| any | joint.release_infeasible_rows()) {
                break;
            }
            self.trees[tree].is_factorized = false;
        }
        for &slot in &self.tree_bodies[span(bodies)] {
            self.changes[slot.index()].impact = self.nodes[slot.index()].solved();
        }
    }
}
