//! Impacts: contacts that close fast enough to bounce or to be reported.
//!
//! Contacts that bounce at once and share bodies are one impact. It is compressed until nothing
//! closes, and then gives back the restitution's share of those impulses, as Poisson's hypothesis
//! has it. The contacts that this sets closing are the next impact, which is how one travels
//! through Newton's cradle. A contact that does not bounce is only reported, and left to the sweep.

use super::impact_reports::Report;
use super::{Solver, VelocityChanges};
use crate::math::{max, min};
use crate::solid::state::StateIndex;
use crate::solid::twist::Twist;
use crate::solid::{Contact, ContactIndex};
use crate::storage::Slot;

/// The most contacts in one impact. Any more are the next.
pub(super) const MAX_CONTACTS: usize = 8;
/// The Gauss-Seidel sweeps over them take no more steps than this.
const MAX_STEPS: usize = 2 * MAX_CONTACTS;
/// They are solved once a sweep changes no impulse by more than this fraction of its closing speed.
const TOLERANCE: f32 = 0.02;

/// One contact's part in an impact.
#[derive(Clone, Copy)]
pub(super) struct Closing {
    index: ContactIndex,
    /// Of its faster point, in px/s.
    speed: f32,
    /// How long after the start of the microstep that point touches.
    delay: f32,
    /// How fast each point opens, plus the speed at which one that does not touch yet may close.
    residuals: [f32; 2],
    impulses: [f32; 2],
}

impl Closing {
    pub const NONE: Self = Self {
        index: ContactIndex::FIRST,
        speed: 0.0,
        delay: 0.0,
        residuals: [0.0; 2],
        impulses: [0.0; 2],
    };
}

/// Lets `edit` work on what the impact adds to the velocities of a contact's bodies.
#[inline(always)]
fn with_impact_changes<R>(
    bodies: &mut [VelocityChanges],
    contact: &Contact,
    edit: impl FnOnce(&mut [Twist; 2]) -> R,
) -> R {
    let other = contact.states[1].slot();
    let of_other = other.map_or(Twist::ZERO, |it| bodies[it.index()].impact);
    let mut changes = [bodies[contact.pair.body.index()].impact, of_other];
    let result = edit(&mut changes);
    bodies[contact.pair.body.index()].impact.set_motion(changes[0]);
    if let Some(other) = other {
        bodies[other.index()].impact.set_motion(changes[1]);
    }
    result
}

impl Solver<'_, '_, '_> {
    #[inline(always)]
    pub(super) fn impact_velocity(&self, state: StateIndex) -> Twist {
        self.states[state].impact_velocity(self.has_swept)
    }

    #[inline(always)]
    pub(super) fn impact_velocities(&self, [a, b]: [StateIndex; 2]) -> [Twist; 2] {
        [self.impact_velocity(a), self.impact_velocity(b)]
    }

    #[inline(never)]
    pub(super) fn resolve_queued_impacts(&mut self) {
        while let Some(index) = self.impact_queue.pop() {
            let contact = &mut self.contacts[index];
            contact.tick.is_queued = false;
            for slot in contact.states.into_iter().filter_map(StateIndex::slot) {
                self.solver_bodies[slot].queued_count -= 1;
            }
            let Some(closing) = self.closing(index) else { continue };
            let contact = &self.contacts[index];
            if closing.speed <= contact.impact.bounce_speed {
                if contact.tick.impact_count == 0 {
                    self.report_inelastic(&closing);
                }
            } else if self.is_alone(contact) {
                self.bounce_alone(&closing);
            } else {
                self.closings.push(closing);
                self.bounce_together();
            }
        }
    }

    /// A contact's part in an impact, if it closes fast and will touch within this microstep.
    #[inline(always)]
    fn closing(&self, index: ContactIndex) -> Option<Closing> {
        let contact = &self.contacts[index];
        if contact.is_at_impact_limit() {
            return None;
        }
        let speeds = contact.normal_speeds(&self.impact_velocities(contact.states));
        let threshold = contact.impact.speed;
        if speeds[0] + threshold >= 0.0 && speeds[1] + threshold >= 0.0 {
            return None;
        }
        let separations = contact.separations(&self.states, self.microstep.time);
        let h = self.microstep.h;
        // It must also have been closing before this microstep's forces: a push against a wall is
        // no impact, however hard.
        let forced =
            |state: StateIndex| state.slot().map_or(Twist::ZERO, |it| self.force_change(it));
        let changes = [forced(contact.states[0]), forced(contact.states[1])];
        let forced = contact.constraint.normal_motion::<true>(&changes);
        let mut closing = Closing { index, residuals: speeds, ..Closing::NONE };
        for point in 0..contact.point_count() {
            let gap = max(separations[point], 0.0);
            let speed = -speeds[point];
            if gap >= speed * h {
                closing.residuals[point] += gap * self.microstep.inverse_h;
            } else if speed + min(forced[point], 0.0) > threshold && speed > closing.speed {
                closing.speed = speed;
                closing.delay = gap / speed;
            }
        }
        (closing.speed > 0.0).then_some(closing)
    }

    /// Reports an impact as if its two bodies were free, and watches what they may be pushed into.
    #[inline(never)]
    fn report_inelastic(&mut self, closing: &Closing) {
        let contact = &mut self.contacts[closing.index];
        contact.tick.impact_count = 1;
        let states = contact.states;
        let impulses = contact.stop([0.0; 2], &mut [Twist::ZERO; 2], closing.residuals);
        let Closing { speed: closing_speed, delay, .. } = *closing;
        if impulses != [0.0; 2] {
            self.report(
                closing.index,
                &Report { closing_speed, delay, impulses, restitution: 0.0 },
            );
        }
        for slot in states.into_iter().filter_map(StateIndex::slot) {
            self.for_each_contact_of(slot, |solver, index| {
                if solver.contacts[index].impulses.steady_normal() == 0.0 {
                    solver.watch(index);
                }
            });
        }
    }

    /// Whether no joint and no other waiting contact can take part in a contact's impact.
    #[inline(always)]
    fn is_alone(&self, contact: &Contact) -> bool {
        contact.states.into_iter().filter_map(StateIndex::slot).all(|slot| {
            let body = &self.solver_bodies[slot];
            body.queued_count == 0 && body.tick.tree.is_none()
        })
    }

    /// What [`bounce_together`](Self::bounce_together) comes to for one contact.
    #[inline(always)]
    fn bounce_alone(&mut self, closing: &Closing) {
        let contact = &self.contacts[closing.index];
        let states = contact.states;
        let scale = 1.0 + contact.impact.restitution;
        let mut changes = [Twist::ZERO; 2];
        let impulses = contact.stop([0.0; 2], &mut changes, closing.residuals.map(|it| it * scale));
        let load = impulses[0] + impulses[1];
        contact.constraint.add_friction(load, &self.impact_velocities(states), &mut changes);
        self.count_impact(closing, impulses, closing.delay);
        for (state, change) in states.into_iter().zip(changes) {
            if let Some(slot) = state.slot() {
                self.apply_impact(slot, change, closing.delay);
            }
        }
        self.contacts[closing.index].tick.is_in_impact = true;
        states
            .into_iter()
            .filter_map(StateIndex::slot)
            .for_each(|slot| self.check_contacts_of(slot));
        self.contacts[closing.index].tick.is_in_impact = false;
    }

    /// Solves the impact that starts from the one contact in `closings`.
    #[inline(never)]
    fn bounce_together(&mut self) {
        let any_tree = self.gather();
        self.compress();
        if any_tree {
            self.let_trees_respond();
        }
        let scale = self.impulse_scale();
        let delay = self.closings.iter().map(|it| it.delay).fold(f32::MAX, min);
        for &slot in self.impact_bodies.iter() {
            let change = &mut self.changes[slot.index()].impact;
            change.assign(*change * scale);
        }
        if any_tree {
            self.add_impact_to_joints(scale);
        }
        for place in 0..self.closings.len() {
            let closing = self.closings[place];
            let impulses = closing.impulses.map(|it| it * scale);
            let contact = &self.contacts[closing.index];
            let velocities = self.impact_velocities(contact.states);
            with_impact_changes(self.changes, contact, |changes| {
                contact.constraint.add_friction(impulses[0] + impulses[1], &velocities, changes);
            });
            self.count_impact(&closing, impulses, delay);
        }
        if any_tree {
            // Friction has acted as if the bodies were free.
            self.let_trees_respond();
            self.add_impact_to_joints(1.0);
        }
        for place in 0..self.impact_bodies.len() {
            let slot = self.impact_bodies[place];
            self.solver_bodies[slot].is_in_impact = false;
            self.apply_impact(slot, self.changes[slot.index()].impact, delay);
        }
        for place in 0..self.impact_bodies.take_len() {
            self.check_contacts_of(self.impact_bodies[place]);
        }
        while let Some(closing) = self.closings.pop() {
            self.contacts[closing.index].tick.is_in_impact = false;
        }
    }

    #[inline(always)]
    fn count_impact(&mut self, closing: &Closing, impulses: [f32; 2], delay: f32) {
        let contact = &mut self.contacts[closing.index];
        contact.tick.impact_count += 1;
        let is_wanted = contact.impact.is_reported || contact.states[1] == StateIndex::GROUND;
        if is_wanted && impulses[0] + impulses[1] > 0.0 {
            let restitution = contact.impact.restitution;
            self.report(
                closing.index,
                &Report { closing_speed: closing.speed, delay, impulses, restitution },
            );
        }
    }

    #[inline(always)]
    fn apply_impact(&mut self, slot: Slot, change: Twist, delay: f32) {
        let body = &mut self.solver_bodies[slot];
        body.impact_time = max(body.impact_time, self.microstep.time + delay);
        let change = change.quantized();
        let state = &mut self.states[slot];
        state.apply_once(change);
        // The new velocity is taken for the whole microstep, so the time before the impact is given
        // back.
        state.displacement -= change * delay;
        self.mark_pushed(slot);
    }

    /// Adds the bouncing contacts that bodies connect to the first. Returns whether any of the
    /// bodies has joints.
    #[inline(always)]
    fn gather(&mut self) -> bool {
        self.contacts[self.closings[0].index].tick.is_in_impact = true;
        let mut any_tree = false;
        let mut place = 0;
        while place < self.closings.len() {
            let states = self.contacts[self.closings[place].index].states;
            for slot in states.into_iter().filter_map(StateIndex::slot) {
                if self.add_to_impact(slot) {
                    let body = &self.solver_bodies[slot];
                    any_tree |= body.tick.tree.is_some();
                    // The count includes this contact, unless it is the first, which has left the
                    // queue.
                    if body.queued_count <= u32::from(place > 0) {
                        continue;
                    }
                    self.for_each_contact_of(slot, |solver, index| {
                        let contact = &solver.contacts[index];
                        let tick = &contact.tick;
                        if tick.is_queued && !tick.is_in_impact && !contact.is_at_impact_limit() {
                            solver.add_if_bouncing(index);
                        }
                    });
                }
            }
            place += 1;
        }
        any_tree
    }

    /// Returns false if it is in the impact already.
    #[inline(always)]
    pub(super) fn add_to_impact(&mut self, slot: Slot) -> bool {
        let body = &mut self.solver_bodies[slot];
        let is_new = !core::mem::replace(&mut body.is_in_impact, true);
        if is_new {
            self.changes[slot.index()].impact = Twist::ZERO;
            self.impact_bodies.push(slot);
        }
        is_new
    }

    #[inline(never)]
    fn add_if_bouncing(&mut self, index: ContactIndex) {
        if self.closings.len() < MAX_CONTACTS
            && let Some(closing) = self.closing(index)
            && closing.speed > self.contacts[index].impact.bounce_speed
        {
            self.contacts[index].tick.is_in_impact = true;
            self.closings.push(closing);
        }
    }

    /// Finds the impulses that stop the contacts from closing, as if there were no joints.
    #[inline(always)]
    fn compress(&mut self) {
        let bodies = &mut *self.changes;
        let sweeps = if self.closings.len() == 1 { 1 } else { MAX_STEPS / self.closings.len() };
        for _ in 0..sweeps {
            let mut has_converged = true;
            for closing in self.closings.iter_mut() {
                let contact = &self.contacts[closing.index];
                let old = closing.impulses;
                let new = with_impact_changes(bodies, contact, |changes| {
                    contact.stop(old, changes, closing.residuals)
                });
                closing.impulses = new;
                let change = (new[0] - old[0]).abs() + (new[1] - old[1]).abs();
                has_converged &= change < TOLERANCE * closing.speed;
            }
            if has_converged {
                break;
            }
        }
    }

    /// What the impulses are multiplied by. The kinetic energy is a parabola in that factor: it is
    /// least at the end of compression, and back where it started at twice that. So the impact adds
    /// no energy, however far the sweeps got and whatever the joints did.
    #[inline(never)]
    fn impulse_scale(&self) -> f32 {
        let mut curvature = Twist::ZERO;
        for &slot in self.impact_bodies.iter() {
            let change = self.changes[slot.index()].impact.quantized();
            curvature += self.solver_bodies[slot].mass * change * change;
        }
        let curvature = f64::from(curvature.sum());
        let [mut slope, mut total, mut restitution] = [0.0_f64; 3];
        for Closing { index, impulses, residuals, .. } in self.closings.iter() {
            let contact = &self.contacts[*index];
            let mass = f64::from(self.reduced_mass(contact));
            let impulse = mass * f64::from(impulses[0] + impulses[1]);
            slope -= mass * f64::from(impulses[0] * residuals[0] + impulses[1] * residuals[1]);
            total += impulse;
            restitution += impulse * f64::from(contact.impact.restitution);
        }
        // Joints may leave the bodies no way to give.
        let can_give = curvature > slope * 1e-5 && slope > 0.0 && total > 0.0;
        if can_give { (slope / curvature * (1.0 + restitution / total)) as f32 } else { 0.0 }
    }
}
