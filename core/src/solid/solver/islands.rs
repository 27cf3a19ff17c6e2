//! Islands: bodies that contacts or joints connect. An island wakes and sleeps as one, and has one
//! line search. An immovable body wakes those that it touches, but is not part of their islands.

use super::refinement::MAX_REFINED_BODIES;
use super::{Role, Solver, SolverBody};
use crate::Body;
use crate::body::Motion;
use crate::math::{Vec2, min};
use crate::solid::contact::Other;
use crate::solid::list::{List, span};
use crate::solid::state::{BodyState, StateIndex};
use crate::solid::twist::Twist;
use crate::storage::Slot;
use core::ops::Range;

/// How long a whole island must be still before it sleeps, in seconds.
pub(super) const TIME_TO_SLEEP: f32 = 0.5;
/// A body that touches something is still while it stays this near one pose, in px. It can rock by
/// nearly that much on contacts that it keeps.
const SLEEP_DISTANCE: f32 = 0.3;
/// One with an anchor should come nearer to its home.
const GUIDED_SLEEP_DISTANCE: f32 = 0.1;
/// One that touches nothing may be drifting, or only starting to fall.
const UNCONSTRAINED_SLEEP_DISTANCE: f32 = 0.005;

#[derive(Clone, Copy, Debug)]
pub struct Island {
    /// In `awake`.
    bodies: [u16; 2],
    /// In `trees`.
    pub(super) trees: [u16; 2],
    /// In `joint_constraints`: those of the trees, and then the springs.
    pub(super) joints: [u16; 2],
    pub(super) first_spring: u16,
    pub(super) has_contacts: bool,
    /// See `refinement`.
    pub(super) is_refinable: bool,
    /// Whether its bodies are all but at rest under steady loads. It then has no transient impulses
    /// to search along, and no body that can stray.
    pub(super) is_quasi_static: bool,
    /// Whether one pass solves it, since it is no more than a tree of joints.
    pub(super) is_solved_directly: bool,
    /// How many constraints have been solved in refining it in this tick.
    pub(super) refinement_cost: u32,
    /// The joints' part in the slope of the next line search.
    pub(super) joint_work: f64,
}

impl Island {
    pub const UNUSED: Self = Self {
        bodies: [0; 2],
        trees: [0; 2],
        joints: [0; 2],
        first_spring: 0,
        has_contacts: false,
        is_refinable: false,
        is_quasi_static: false,
        is_solved_directly: false,
        refinement_cost: 0,
        joint_work: 0.0,
    };

    #[inline(always)]
    pub(super) fn bodies(&self) -> Range<usize> {
        span(self.bodies)
    }

    #[inline(always)]
    pub(super) fn springs(&self) -> Range<usize> {
        span([self.first_spring, self.joints[1]])
    }

    #[inline(always)]
    pub(super) fn has_joints(&self) -> bool {
        self.joints[0] != self.joints[1]
    }
}

impl Solver<'_, '_, '_> {
    /// Keeps awake what an immovable body that has moved touches, touched or is joined to.
    pub(super) fn wake_neighbours_of_immovable_bodies(&mut self) {
        if !self.summary.any_moved_immovable_body {
            return;
        }
        for slot in self.bodies.slots() {
            let body = &self.solver_bodies[slot];
            if body.tick.has_new_contacts && !body.is_movable() {
                self.for_each_neighbour(slot, |solver, other| {
                    solver.solver_bodies[other].is_awake = true;
                    solver.bodies.in_slot_mut(other).1.solid.rest_time = 0.0;
                });
            }
        }
    }

    /// Visits the movable bodies that a body has contacts or joints with.
    #[inline(always)]
    fn for_each_neighbour(&mut self, slot: Slot, mut visit: impl FnMut(&mut Self, Slot)) {
        let mut visit_movable = |solver: &mut Self, other: Option<Slot>| {
            if let Some(other) = other.filter(|&other| solver.solver_bodies[other].is_movable()) {
                visit(solver, other);
            }
        };
        self.for_each_contact_of(slot, |solver, index| {
            visit_movable(solver, solver.contacts[index].opposite(slot).body());
        });
        let mut next = self.solver_bodies[slot].tick.first_joint;
        while let Some(joint) = next {
            let (_, joint) = self.joints.in_slot(joint);
            next = joint.next_of(slot);
            visit_movable(self, joint.opposite(slot));
        }
    }

    /// Lists the island of every awake body by breadth-first search, and wakes all of it.
    #[inline(never)]
    pub(super) fn build_islands(&mut self) {
        for &slot in self.awake.iter() {
            self.solver_bodies[slot].tick.island = None;
            self.solver_bodies[slot].tick.colours = 0;
        }
        self.awake.clear();
        self.islands.clear();
        for seed in self.bodies.slots() {
            let body = &self.solver_bodies[seed];
            if body.is_awake && body.tick.island.is_none() {
                self.grow_island(seed);
            }
        }
    }

    #[inline(always)]
    fn grow_island(&mut self, seed: Slot) {
        let number = self.islands.len() as u16;
        let start = self.awake.len();
        let bodies = &mut *self.solver_bodies;
        let contacts = &*self.contacts;
        let mut island = Island { is_quasi_static: true, ..Island::UNUSED };
        let mut has_joints = false;
        let add = |bodies: &mut [SolverBody], awake: &mut List<'_, Slot>, slot: Slot| {
            let body = &mut bodies[slot];
            if body.tick.island.is_none() && body.is_movable() {
                body.tick.island = Some(number);
                body.is_awake = true;
                awake.push(slot);
            }
        };
        bodies[seed].tick.island = Some(number);
        self.awake.push(seed);
        let mut place = start + usize::from(!bodies[seed].is_movable());
        while place < self.awake.len() {
            let slot = self.awake[place];
            place += 1;
            let body = &bodies[slot];
            island.is_quasi_static &= body.is_slow && body.role == Role::Dynamic;
            island.is_refinable |= body.is_inelastic;
            let mut next_joint = body.tick.first_joint;
            let mut next = body.tick.first_contact;
            island.has_contacts |= !next.is_end();
            while let Some((_, contact)) = next.follow(contacts) {
                let [first, second] = contact.tick.next;
                if contact.pair.body != slot {
                    next = second;
                    add(bodies, &mut self.awake, contact.pair.body);
                } else {
                    next = first;
                    if let Other::Body(other) = contact.pair.other {
                        add(bodies, &mut self.awake, other);
                    }
                }
            }
            while let Some(joint) = next_joint {
                let (_, joint) = self.joints.in_slot(joint);
                has_joints = true;
                next_joint = joint.next_of(slot);
                if let Some(other) = joint.opposite(slot) {
                    add(bodies, &mut self.awake, other);
                }
            }
        }
        island.is_quasi_static &= !has_joints;
        island.is_solved_directly = !island.has_contacts;
        island.is_refinable &= self.awake.len() - start <= MAX_REFINED_BODIES;
        island.bodies = [start as u16, self.awake.len() as u16];
        self.islands.push(island);
        if has_joints {
            self.schedule_joints(number.into());
        }
    }

    /// Ends the quasi-static state of a body's island, if it has one.
    #[inline(always)]
    pub(super) fn disturb(&mut self, slot: Slot) {
        if !self.states[slot].is_searched()
            && let Some(island) = self.solver_bodies[slot].tick.island
        {
            self.disturb_island(island.into());
        }
    }

    #[inline(never)]
    pub(super) fn disturb_island(&mut self, island: usize) {
        self.islands[island].is_quasi_static = false;
        self.summary.any_disturbed_island = true;
        for &slot in &self.awake[self.islands[island].bodies()] {
            self.states[slot].displacement.w = BodyState::SEARCHED;
        }
    }

    /// Puts to sleep each island whose bodies have all been still for long enough.
    #[inline(never)]
    pub(super) fn update_sleep(&mut self) {
        if !self.may_sleep {
            return;
        }
        for constraint in self.joint_constraints.iter().filter(|it| it.is_motor_running()) {
            for slot in constraint.states.into_iter().filter_map(StateIndex::slot) {
                self.bodies.in_slot_mut(slot).1.solid.rest_time = 0.0;
            }
        }
        for island in self.islands.iter() {
            let slots = &self.awake[island.bodies()];
            let mut rest_time = TIME_TO_SLEEP;
            for &slot in slots {
                let (_, body) = self.bodies.in_slot_mut(slot);
                body.update_rest_time(&self.solver_bodies[slot], self.duration);
                rest_time = min(rest_time, body.solid.rest_time);
            }
            for &slot in slots.iter().filter(|_| rest_time >= TIME_TO_SLEEP) {
                let (_, body) = self.bodies.in_slot_mut(slot);
                body.solid.is_asleep = true;
                if self.solver_bodies[slot].is_movable() {
                    body.velocity = Vec2::ZERO;
                    body.spin = 0.0;
                }
            }
        }
    }
}

impl Body {
    #[inline]
    fn update_rest_time(&mut self, solver_body: &SolverBody, seconds: f32) {
        let is_driven = self.is_kinematic() && (self.velocity != Vec2::ZERO || self.spin != 0.0);
        let is_busy = matches!(self.motion, Motion::Held(_) | Motion::Flying(_) | Motion::Hopping)
            || solver_body.role != Role::Parked && (is_driven || self.jelly.is_wobbling());
        let pose = Twist::new(self.position, self.angle);
        let solid = &mut self.solid;
        let most = match solver_body.role {
            _ if solver_body.is_unconstrained() => UNCONSTRAINED_SLEEP_DISTANCE,
            Role::Dynamic => SLEEP_DISTANCE,
            _ => GUIDED_SLEEP_DISTANCE,
        };
        // A body with no shape may still show its angle.
        if is_busy || (pose - solid.rest_pose).bound(solver_body.radius + 1.0) > most {
            solid.rest_time = 0.0;
            solid.rest_pose = pose;
        } else {
            solid.rest_time = min(solid.rest_time + seconds, TIME_TO_SLEEP);
        }
    }
}
