//! The linear system of the joints that connect a set of bodies.
//!
//! A tree of joints is solved by block Gaussian elimination from the leaves to the root, and joints
//! that form loops by a sparse factorization. Both are exact.

use super::sparse::{SparseBlock, SparseSystem};
use super::{JointConstraint, JointNode};
use crate::solid::state::BodyStates;
use crate::solid::twist::Twist;
use crate::storage::Slot;

/// Changes of the active set visit at most about this many joints in one solve. After that, rows
/// are only turned off.
const PIVOT_BUDGET: usize = 2048;
/// Following arcs may ask for this fraction of a tree's kinetic energy in a microstep. It takes
/// more only near a singular pose, such as a bridge pulled straight, where it would throw the
/// bodies.
const MAX_CURVATURE_WORK: f64 = 0.05;

pub(crate) struct TreeSystem<'a> {
    pub bodies: &'a [Slot],
    /// By slot.
    pub nodes: &'a mut [JointNode],
    /// The tree's joints, each before all that are further from the root. The loops come last.
    pub joints: &'a mut [JointConstraint],
    pub loop_count: usize,
    /// Whether its loops are too many to factorize. Each is then relaxed once before the tree is solved.
    pub is_mesh: bool,
    pub blocks: &'a mut [SparseBlock],
    pub is_factorized: &'a mut bool,
}

impl TreeSystem<'_> {
    /// Solves for the velocities, by the primal-dual active set method: solve, correct the rows'
    /// modes, and solve again.
    #[inline(always)]
    pub fn solve_velocities(self, states: BodyStates<'_>, mass: impl Fn(Slot) -> Twist) {
        // With slices of length one, the compiler removes the loops from this copy of `pivot`.
        if let ([body], [joint]) = (self.bodies, &mut *self.joints) {
            let may_be_singular = joint.is_fast();
            let single = TreeSystem {
                bodies: &[*body],
                nodes: self.nodes,
                joints: core::slice::from_mut(joint),
                loop_count: 0,
                is_mesh: false,
                blocks: &mut [],
                is_factorized: self.is_factorized,
            };
            return single.pivot(may_be_singular, states, mass);
        }
        self.solve_many_velocities(states, mass);
    }

    #[inline(never)]
    fn solve_many_velocities(self, states: BodyStates<'_>, mass: impl Fn(Slot) -> Twist) {
        let may_be_singular = !self.is_mesh;
        self.pivot(may_be_singular, states, mass);
    }

    #[inline(always)]
    fn pivot(
        mut self,
        mut may_be_singular: bool,
        mut states: BodyStates<'_>,
        mass: impl Fn(Slot) -> Twist,
    ) {
        // A chain of slack ropes is pulled taut one rope at a time.
        let count = self.joints.len();
        let is_out_of_pivots = |pivot: usize| pivot >= count + 4 || pivot * count > PIVOT_BUDGET;
        for pivot in 0.. {
            for joint in &mut *self.joints {
                joint.apply_given_impulses(self.nodes, &mut states);
                joint.aim_at_velocities();
            }
            for &slot in self.bodies {
                self.nodes[slot.index()].load_damped(states[slot].velocity);
            }
            self.solve();
            for &slot in self.bodies {
                states[slot].velocity = self.nodes[slot.index()].store_damped();
            }
            self.joints.iter_mut().for_each(JointConstraint::accept_solution);
            if may_be_singular && self.is_near_singular(&states, &mass) {
                may_be_singular = false;
                self.joints.iter_mut().for_each(JointConstraint::ignore_curvature);
                continue;
            }
            let changes =
                self.joints.iter_mut().map(|it| it.update_modes(&states, is_out_of_pivots(pivot)));
            if !changes.fold(false, |any, has_changed| any | has_changed) {
                break;
            }
            *self.is_factorized = false;
        }
    }

    #[inline(always)]
    fn is_near_singular(&self, states: &BodyStates<'_>, mass: impl Fn(Slot) -> Twist) -> bool {
        let mut energy = Twist::ZERO;
        for &slot in self.bodies {
            let free = states[slot].free_velocity.quantized();
            energy += mass(slot) * free * free;
        }
        let work: f64 = self.joints.iter().map(JointConstraint::curvature_work).sum();
        work.abs() > MAX_CURVATURE_WORK * 0.5 * f64::from(energy.sum())
    }

    /// Changes the twists that the nodes were loaded with, to give each joint the motions that it
    /// aims at.
    #[inline(always)]
    pub fn solve(&mut self) {
        let was_factorized = core::mem::replace(self.is_factorized, true);
        if let [only] = self.joints {
            if !was_factorized {
                only.factorize_alone(self.nodes, JointNode::damped_inverse_mass);
            }
            return only.relax(self.nodes);
        }
        if self.loop_count > 0 && !self.is_mesh {
            let mut sparse = self.sparse();
            if !was_factorized {
                sparse.factorize();
            }
            return sparse.solve();
        }
        let mut elimination = self.split();
        if !was_factorized {
            elimination.factorize();
        }
        elimination.solve();
    }

    #[inline(always)]
    pub fn sparse(&mut self) -> SparseSystem<'_> {
        SparseSystem {
            bodies: self.bodies,
            nodes: self.nodes,
            joints: self.joints,
            blocks: self.blocks,
        }
    }

    #[inline(always)]
    fn split(&mut self) -> Elimination<'_> {
        let (branches, loops) = self.joints.split_at_mut(self.joints.len() - self.loop_count);
        Elimination { bodies: self.bodies, nodes: self.nodes, branches, loops }
    }
}

struct Elimination<'a> {
    bodies: &'a [Slot],
    nodes: &'a mut [JointNode],
    branches: &'a mut [JointConstraint],
    loops: &'a mut [JointConstraint],
}

impl Elimination<'_> {
    #[inline(always)]
    fn for_each_node(&mut self, visit: impl Fn(&mut JointNode)) {
        self.bodies.iter().for_each(|slot| visit(&mut self.nodes[slot.index()]));
    }

    #[inline(never)]
    fn factorize(&mut self) {
        self.for_each_node(JointNode::release);
        self.branches.iter_mut().rev().for_each(|joint| joint.factorize(self.nodes));
        self.loops
            .iter_mut()
            .for_each(|joint| joint.factorize_alone(self.nodes, JointNode::damped_inverse_mass));
    }

    #[inline(never)]
    fn solve(&mut self) {
        self.loops.iter_mut().for_each(|joint| joint.relax(self.nodes));
        self.for_each_node(JointNode::begin_elimination);
        self.branches.iter_mut().rev().for_each(|joint| joint.eliminate(self.nodes));
        self.branches.iter_mut().for_each(|joint| joint.back_substitute(self.nodes));
        self.for_each_node(JointNode::end_elimination);
    }
}
