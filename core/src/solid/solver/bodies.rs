//! Takes the bodies into the solver at the start of a tick, and gives them back at its end.

use super::body::{BodyTick, INELASTIC_RESTITUTION};
use super::{Role, SPECULATIVE_DISTANCE, Solver, SolverBody};
use crate::body::Motion;
use crate::filter::Filter;
use crate::math::{Vec2, min, sanitize};
use crate::solid::state::BodyState;
use crate::solid::twist::Twist;
use crate::storage::Slot;
use crate::{Body, BodyId, Shape};

/// A body keeps its contacts from tick to tick until it has moved this far, in px.
const RECYCLE_DISTANCE: f32 = 0.1;
/// One that moves less than this in a tick, in px, may be rocking on its contacts.
const MAX_ROCKING_DISTANCE: f32 = 0.4;
/// A body may leave its predicted path by this fraction of its inner radius before its contacts are
/// found again. Below 1, its centre cannot reach a surface that it has no contact with.
const STRAY_FRACTION: f32 = 0.625;

impl Solver<'_, '_, '_> {
    #[inline(never)]
    pub(super) fn load_bodies(&mut self, wakes_all: bool) {
        let mut summary = self.summary;
        let solver_bodies = &mut *self.solver_bodies;
        let states = self.states.by_slot(solver_bodies.len());
        let half_margin = self.margin / 2.0;
        for slot in self.bodies.slots() {
            let (handle, body) = self.bodies.in_slot_mut(slot);
            if wakes_all {
                body.solid.invalidate();
            }
            let solver_body = &mut solver_bodies[slot];
            solver_body.load(body, half_margin);
            let pose = body.mass_pose();

            let mut velocity = Twist::ZERO;
            let mut is_driven = false;
            match solver_body.role {
                _ if !solver_body.is_awake => {}
                Role::Parked => {}
                Role::Kinematic => {
                    is_driven = body.motion.is_scripted();
                    let id = BodyId(handle);
                    body.advance_tick(id, &self.substep, self.substeps, self.random, self.events);
                    velocity = (body.mass_pose() - pose) * (1.0 / self.duration);
                    is_driven |= velocity != Twist::ZERO;
                }
                role => {
                    // Otherwise they are as the last tick limited them.
                    if !body.solid.are_contacts_valid && !body.is_within_limits(&self.substep) {
                        body.limit_speeds(&self.substep);
                    }
                    velocity = Twist::new(body.velocity, body.spin);
                    if role == Role::Guided {
                        solver_body.guide_margin = body.guide_travel(&self.substep, self.duration);
                    }
                }
            }

            let radius = solver_body.radius;
            let mut displacement = pose - body.solid.reference;
            let ahead = velocity.bound(radius) * self.duration + solver_body.guide_margin;
            let is_slow = !is_driven && ahead <= RECYCLE_DISTANCE;
            solver_body.is_slow = is_slow && body.solid.acceleration.is_none();
            solver_body.is_finding_contacts = solver_body.is_awake
                && (is_driven
                    || !body.solid.are_contacts_valid
                    || displacement.bound(radius) + ahead > RECYCLE_DISTANCE);
            solver_body.is_fast = is_driven || ahead > MAX_ROCKING_DISTANCE;
            if solver_body.is_finding_contacts {
                // Contacts that are found for a fast approach are good for this tick only.
                body.solid.are_contacts_valid = is_slow;
                solver_body.reference = pose;
                displacement = Twist::ZERO;
                self.moved.push(slot);
            }
            solver_body.path.start = displacement;
            states[slot] =
                BodyState { velocity, displacement, free_velocity: velocity, ..BodyState::AT_REST };
            summary.any_ghost |= body.ghost.is_some();
            summary.any_view |= body.has_views();
            summary.any_contact_events |= body.solid.options.has_contact_events;
        }
        self.summary = summary;
    }

    /// Has a movable body's contacts found again at the start of the tick, and wakes it.
    pub(super) fn mark_moved(&mut self, slot: Slot) {
        let solver_body = &mut self.solver_bodies[slot];
        if solver_body.is_movable() {
            let (_, body) = self.bodies.in_slot_mut(slot);
            body.solid.rest_time = 0.0;
            solver_body.is_awake = true;
            if !core::mem::replace(&mut solver_body.is_finding_contacts, true) {
                solver_body.reference = body.mass_pose();
                solver_body.path.start = Twist::ZERO;
                self.states[slot].displacement = Twist::ZERO;
                self.moved.push(slot);
            }
        }
    }

    /// Starts the tick of a body that is awake, now that it is known what it touches.
    #[inline(always)]
    pub(super) fn start_body(&mut self, slot: Slot) {
        let (handle, body) = self.bodies.in_slot_mut(slot);
        let solver_body = &mut self.solver_bodies[slot];
        let state = &mut self.states[slot];
        solver_body.tick.is_started = true;
        if core::mem::take(&mut body.solid.is_asleep) {
            body.solid.rest_time = 0.0;
        }
        let acceleration = body.solid.acceleration.take();
        let [linear, angular] =
            solver_body.inverse_mass.map(|it| if it > 0.0 { 1.0 / it } else { 0.0 });
        solver_body.mass = Twist::diagonal(linear, angular);
        let h = self.microstep.h;
        let mut gain = Twist::ZERO;
        let mut damping = [1.0; 2];
        match solver_body.role {
            Role::Dynamic => {
                body.pass_time(&self.substep, self.substeps);
                gain = self.gravity_gain;
                if acceleration.is_some() || body.gravity_scale() != 1.0 {
                    let gravity = Twist::new(self.substep.gravity * body.gravity_scale(), 0.0);
                    gain = ((gravity + acceleration.unwrap_or_default()) * h).sanitized();
                }
                damping = body.damping_factors(h);
            }
            Role::Guided
                if solver_body.is_unconstrained()
                    && body.local_centre() == Vec2::ZERO
                    && acceleration.is_none() =>
            {
                let before = body.mass_pose();
                body.advance_tick(
                    BodyId(handle),
                    &self.substep,
                    self.substeps,
                    self.random,
                    self.events,
                );
                state.free_velocity = (body.mass_pose() - before) * (1.0 / self.duration);
                solver_body.role = Role::Integrated;
            }
            Role::Guided => {
                body.pass_time(&self.substep, self.substeps);
                gain = (acceleration.unwrap_or_default() * h).sanitized();
                self.summary.any_guided = true;
            }
            Role::Parked | Role::Kinematic | Role::Integrated => {}
        }
        solver_body.gain = gain;
        solver_body.damping = Twist::diagonal(damping[0], damping[1]);
        state.free_velocity = (state.free_velocity + gain) * solver_body.damping;
        if solver_body.role == Role::Guided {
            self.apply_guide(slot);
        }
    }

    #[inline(never)]
    pub(super) fn store_bodies(&mut self) {
        for place in 0..self.awake.len() {
            let slot = self.awake[place];
            let solver_body = &self.solver_bodies[slot];
            if !matches!(solver_body.role, Role::Dynamic | Role::Guided) {
                continue;
            }
            let BodyState { velocity, mut displacement, .. } = self.states[slot];
            let BodyTick { is_crushed, is_near_collider, has_met_floor, .. } = solver_body.tick;
            if is_crushed
                || is_near_collider && solver_body.is_deep(-displacement.bound(solver_body.radius))
            {
                displacement = self.keep_out_of_colliders(slot);
                self.states[slot].displacement = displacement;
            }
            let (_, body) = self.bodies.in_slot_mut(slot);
            body.velocity = velocity.linear();
            body.spin = velocity.angular;
            if has_met_floor {
                body.meet_floor();
            }
            body.limit_speeds(&self.substep);
            body.set_mass_pose(solver_body.reference + displacement);
        }
    }

    /// Ends the ghosts that bodies have got clear of. Returns whether there were any.
    pub(super) fn end_ghosts(&mut self) -> bool {
        let mut any = false;
        if self.summary.any_ghost {
            self.bodies.for_each(|handle, body| {
                let around = Body::bounding_square;
                if body.end_ghost(BodyId(handle), around, self.colliders, self.events) {
                    body.solid.invalidate();
                    any = true;
                }
            });
        }
        any
    }
}

impl SolverBody {
    /// Starts a tick with what does not depend on the body's motion.
    #[inline(always)]
    fn load(&mut self, body: &mut Body, half_margin: f32) {
        self.role = Role::of(body);
        self.inverse_mass = self.role.inverse_mass(body);
        self.is_awake = !body.solid.is_asleep;
        self.was_teleported = core::mem::take(&mut body.solid.was_teleported);
        self.is_inelastic = body.params.restitution < INELASTIC_RESTITUTION;
        self.is_circle = matches!(body.shape, Shape::Circle { .. });
        self.radius = body.shape.bounding_radius();
        self.guide_margin = 0.0;
        self.impact_time = 0.0;
        self.bounds = body.solid.bounds.grown(half_margin);
        self.reference = body.solid.reference;
        self.tick = BodyTick::NEW;

        let is_tangible = match &body.motion {
            Motion::Parked => false,
            Motion::Flying(flight) => flight.is_solid(),
            _ => true,
        } && !matches!(body.shape, Shape::None);
        self.filter = if is_tangible { body.filter } else { Filter::NONE };
        self.path.velocity = Twist::ZERO;
        self.path.turn_radius = if self.is_circle { 0.0 } else { self.radius };
        self.path.tolerance = match is_tangible && self.role != Role::Kinematic {
            true => STRAY_FRACTION * (SPECULATIVE_DISTANCE + body.inner_radius()),
            false => f32::MAX,
        };
        self.path.deadline = f32::MAX;
    }
}

impl Body {
    #[inline]
    pub(in crate::solid) fn set_mass_pose(&mut self, pose: Twist) {
        let centre = pose.linear();
        self.angle = sanitize(pose.angular);
        self.position = self.centre_offset().map_or(centre, |offset| centre - offset).sanitized();
    }

    /// Half the thickness of its thinnest part.
    #[inline]
    pub(super) fn inner_radius(&self) -> f32 {
        match self.shape {
            Shape::None => 0.0,
            Shape::Circle { radius } => radius,
            Shape::Box { half_size, .. } => min(half_size.x, half_size.y),
            Shape::Parts(bulk) => bulk.inner_radius,
        }
    }
}
