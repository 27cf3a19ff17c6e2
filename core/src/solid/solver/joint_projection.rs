//! Closes the joints that contacts have pushed apart, or that have drifted.

use super::joints::frames;
use super::{JointTree, Solver};
use crate::solid::joint::{JOINT_SLOP, JointConstraint, JointGeometry};
use crate::solid::list::span;
use crate::solid::twist::Twist;
use crate::storage::Slot;

/// One projection corrects a joint by at most this, in px.
const MAX_CORRECTION: f64 = 8.0;
/// The most solves for one correction.
const MAX_CORRECTION_SOLVES: usize = 5;

impl Solver<'_, '_, '_> {
    /// Moves the bodies of each tree that is about to be linearized again, to close its joints. It
    /// adds no speed.
    #[inline(never)]
    pub(super) fn project_joints(&mut self) {
        let is_substep_over = self.microstep_in_substep() == 0;
        for tree in 0..self.trees.len() {
            let JointTree { may_be_pushed, is_fast, .. } = self.trees[tree];
            if may_be_pushed && (is_substep_over || is_fast) {
                self.project_pushes(tree);
            }
            if is_substep_over
                && !self.trees[tree].is_mesh
                && self.trees[tree].joints().any(|place| self.has_drifted(place))
            {
                self.correct_drift(tree);
            }
        }
    }

    /// A contact pushes a body out as if it were free. This keeps the part that its joints allow.
    fn project_pushes(&mut self, tree: usize) {
        let JointTree { bodies, joints, .. } = self.trees[tree];
        let push = |solver: &Self, slot: Slot| {
            (solver.states[slot].displacement - solver.nodes[slot.index()].unpushed).quantized()
        };
        let is_pushed =
            |&slot: &Slot| push(self, slot).bound(self.solver_bodies[slot].radius) > JOINT_SLOP;
        if !self.tree_bodies[span(bodies)].iter().any(is_pushed) {
            return;
        }
        for &slot in &self.tree_bodies[span(bodies)] {
            let push = push(self, slot);
            self.nodes[slot.index()].load(push);
        }
        self.joint_constraints[span(joints)].iter_mut().for_each(JointConstraint::aim_at_no_change);
        self.solve_tree_displacements(tree);
        for &slot in &self.tree_bodies[span(bodies)] {
            let change = self.nodes[slot.index()].solved() - Twist { w: 0.0, ..push(self, slot) };
            self.states[slot].displacement += change;
        }
    }

    /// With other masses than the contacts', it could undo more than they have pushed.
    fn solve_tree_displacements(&mut self, tree: usize) {
        for &slot in &self.tree_bodies[self.trees[tree].bodies()] {
            self.trees[tree].is_factorized &= !self.nodes[slot.index()].suspend_damper();
        }
        for joint in &mut self.joint_constraints[self.trees[tree].joints()] {
            self.trees[tree].is_factorized &= !joint.suspend_damper();
        }
        self.solve_tree(tree);
    }

    #[inline(always)]
    fn has_drifted(&self, place: usize) -> bool {
        self.joint_constraints[place].estimated_error(&self.states, self.microstep.time)
            > JOINT_SLOP.into()
    }

    /// Measures a joint at its nodes' frames. Returns whether that changed its modes.
    #[inline(never)]
    fn measure_errors(&mut self, place: usize) -> bool {
        let ground = self.ground_frame(&self.joint_constraints[place], 0.0);
        let constraint = &mut self.joint_constraints[place];
        let (_, joint) = self.joints.in_slot(constraint.joint);
        let geometry =
            JointGeometry::new(joint, frames(constraint, joint.slots(), self.nodes, &ground));
        constraint.measure_errors(&geometry)
    }

    /// One Newton step, as far as it can be trusted.
    fn correct_drift(&mut self, tree: usize) {
        let JointTree { bodies, joints, .. } = self.trees[tree];
        for &slot in &self.tree_bodies[span(bodies)] {
            self.nodes[slot.index()].frame = self.frame(slot, 0.0);
        }
        let [mut error, mut largest] = [0.0; 2];
        for place in span(joints) {
            self.trees[tree].is_factorized &= !self.measure_errors(place);
            let own = self.joint_constraints[place].measured_error();
            error += own;
            largest = if own > largest { own } else { largest };
        }
        self.solve_correction(tree);
        let constraints = self.joint_constraints[span(joints)].iter();
        let second_order: f64 = constraints.map(|it| it.second_order_error(self.nodes)).sum();
        // A step of t removes t × `error`, and adds up to t² × `second_order`.
        let fraction =
            fraction_of(error, 2.0 * second_order).min(fraction_of(MAX_CORRECTION, largest));
        for &slot in &self.tree_bodies[span(bodies)] {
            self.states[slot].displacement += self.nodes[slot.index()].solved() * fraction;
        }
    }

    /// Finds the displacements that remove the measured errors. Closing one rope of a net can
    /// stretch the next, so it solves again with the limits that it would pass.
    fn solve_correction(&mut self, tree: usize) {
        for solve in 1.. {
            for &slot in &self.tree_bodies[self.trees[tree].bodies()] {
                self.nodes[slot.index()].load(Twist::ZERO);
            }
            self.solve_tree_displacements(tree);
            let joints = self.joint_constraints[self.trees[tree].joints()].iter_mut();
            if solve == MAX_CORRECTION_SOLVES
                || !joints.fold(false, |any, joint| any | joint.enforce_limits_ahead(self.nodes))
            {
                break;
            }
            self.trees[tree].is_factorized = false;
        }
    }
}

/// `part` over `whole`, held to 1 and rounded down to a number that is not tiny.
#[inline(always)]
fn fraction_of(part: f64, whole: f64) -> f32 {
    const STEPS: f32 = 4096.0;
    if whole > part { f32::from((part / whole * f64::from(STEPS)) as u16) / STEPS } else { 1.0 }
}
