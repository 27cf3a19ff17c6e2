//! The microsteps of a tick: forces, impacts, contacts, joints, and then motion.

use super::{Island, Particles, Role, Solver};
use crate::BodyId;
use crate::math::sanitize;
use crate::solid::state::BodyState;
use crate::solid::twist::Twist;
use crate::storage::Slot;

impl Solver<'_, '_, '_> {
    /// Gathers the awake bodies and their constraints, and warm-starts the current microstep.
    #[inline(never)]
    pub(super) fn build_constraints(&mut self) {
        self.build_islands();
        for island in 0..self.islands.len() {
            let is_quasi_static = self.islands[island].is_quasi_static;
            let search = if is_quasi_static { 0.0 } else { BodyState::SEARCHED };
            self.summary.any_disturbed_island |= !is_quasi_static;
            self.microstep.may_refine |= self.islands[island].is_refinable;
            for place in self.islands[island].bodies() {
                let slot = self.awake[place];
                if !self.solver_bodies[slot].tick.is_started {
                    self.start_body(slot);
                }
                let state = &mut self.states[slot];
                if self.has_swept {
                    state.free_velocity = state.velocity;
                    state.steady_change = Twist::ZERO;
                }
                state.velocity = state.free_velocity;
                state.displacement.w = search;
            }
        }
        if self.awake.is_empty() {
            return;
        }
        self.schedule_contacts();
        self.graph.warm_start(self.contacts, &mut self.states, &self.microstep);
        let states = self.states.by_slot(self.solver_bodies.len());
        for &slot in self.awake.iter() {
            let state = &mut states[slot];
            state.velocity += state.steady_change;
        }
        if !self.trees.is_empty() {
            self.linearize_joints(false);
            self.sum_joint_work();
        }
    }

    #[inline(never)]
    pub(super) fn run_microsteps(&mut self, mut particles: Option<&mut Particles<'_>>) {
        self.is_colliding_late = true;
        while self.microsteps_done < self.microsteps {
            let is_last = self.microsteps_done + 1 == self.microsteps;
            if let Some(particles) = &mut particles {
                self.step_particles(particles);
            }
            self.solve_velocities();
            self.follow_stray_bodies();
            #[cfg(feature = "soft")]
            if particles.is_some() {
                self.limit_jointed_speeds();
            }
            if !self.trees.is_empty() {
                self.finish_joints(is_last);
            }
            self.integrate(is_last);
            self.project_joints();
            if !self.trees.is_empty() && !is_last {
                self.linearize_joints(true);
            }
        }
    }

    pub(super) fn solve_velocities(&mut self) {
        self.resolve_impacts();
        self.resist_rolling();
        let any_large_change = self.graph.sweep(self.contacts, &mut self.states, &self.microstep);
        self.has_swept = true;
        if any_large_change || self.summary.any_disturbed_island {
            self.finish_islands(any_large_change);
        }
        self.solve_late_contacts(false);
    }

    #[inline(never)]
    fn finish_islands(&mut self, any_large_change: bool) {
        for island in 0..self.islands.len() {
            let Island { is_solved_directly, is_quasi_static, .. } = self.islands[island];
            if is_quasi_static {
                let mut slots = self.awake[self.islands[island].bodies()].iter();
                if !(any_large_change && slots.any(|&it| self.states[it].steady_change.w > 0.0)) {
                    continue;
                }
                self.disturb_island(island);
            }
            let reduction = if is_solved_directly { 0.0 } else { self.line_search(island) };
            if self.islands[island].has_joints() {
                self.begin_joints(island, reduction);
                self.solve_joints(island);
            }
            if self.islands[island].is_refinable {
                self.refine_if_unconverged(island);
            }
        }
    }

    /// Ends a microstep, and starts the next. What the constraints did to each body is done again,
    /// which is the same as applying each one's impulse again, and far less work.
    #[inline(never)]
    fn integrate(&mut self, is_last: bool) {
        let h = self.microstep.h;
        let bodies = &*self.solver_bodies;
        let states = self.states.by_slot(bodies.len());
        for &slot in self.awake.iter() {
            let body = &bodies[slot];
            let state = &mut states[slot];
            let velocity = state.velocity;
            state.displacement += velocity * h;
            if is_last {
                state.free_velocity = velocity;
            } else {
                let warm_start = velocity - state.free_velocity;
                let free_velocity = (velocity + body.gain) * body.damping;
                state.free_velocity.assign(free_velocity);
                state.velocity.assign(free_velocity + warm_start);
            }
        }
        self.microsteps_done += 1;
        self.has_swept = false;
        self.microstep.time = self.microsteps_done as f32 * h;
        if self.summary.any_guided {
            for place in 0..self.awake.len() {
                let slot = self.awake[place];
                if self.solver_bodies[slot].role == Role::Guided {
                    self.land_at_home(slot);
                    if !is_last {
                        self.apply_guide(slot);
                    }
                }
            }
        }
    }

    /// What forces have added to a body's velocity in this microstep.
    #[inline(always)]
    pub(super) fn force_change(&self, slot: Slot) -> Twist {
        let body = &self.solver_bodies[slot];
        match body.role {
            _ if !body.tick.is_started => Twist::ZERO,
            Role::Guided => body.gain + self.changes[slot.index()].guide,
            _ => body.gain,
        }
    }

    /// Lets `change` act on a guided body as the solver has it now.
    #[inline(always)]
    fn with_body(&mut self, slot: Slot, change: impl FnOnce(&mut Self)) {
        let (_, body) = self.bodies.in_slot_mut(slot);
        let state = &self.states[slot];
        body.set_mass_pose(self.solver_bodies[slot].reference + state.displacement);
        body.velocity = state.free_velocity.linear().sanitized();
        body.spin = sanitize(state.free_velocity.angular);
        let height = body.position.y;
        change(self);
        let (_, body) = self.bodies.in_slot(slot);
        let state = &mut self.states[slot];
        let free = Twist::new(body.velocity, body.spin);
        state.displacement.y += body.position.y - height;
        state.velocity = free + (state.velocity - state.free_velocity);
        state.free_velocity = free;
    }

    /// Adds a microstep of gravity, anchor, tether and damping to a guided body's velocity.
    #[inline(never)]
    pub(super) fn apply_guide(&mut self, slot: Slot) {
        let before = self.states[slot].free_velocity;
        self.with_body(slot, |solver| {
            let (_, body) = solver.bodies.in_slot_mut(slot);
            #[cfg(feature = "soft")]
            if solver.solver_bodies[slot].tick.coupling == super::body::Coupling::Soft
                && body.tether().is_some()
            {
                return body.apply_guide_without_tether(&solver.substep, solver.microstep.h);
            }
            body.apply_guide(&solver.substep, solver.microstep.h);
        });
        self.changes[slot.index()].guide = self.states[slot].free_velocity - before;
    }

    /// Ends a hop or a throw that has come home.
    #[inline(never)]
    fn land_at_home(&mut self, slot: Slot) {
        if !self.bodies.in_slot(slot).1.is_coming_home() {
            return;
        }
        self.with_body(slot, |solver| {
            let (handle, body) = solver.bodies.in_slot_mut(slot);
            if let Some(speed) = body.finish_hop_or_throw(solver.random, solver.substep.drag) {
                solver.events.record(body.land_event(BodyId(handle), speed));
            }
        });
    }
}
