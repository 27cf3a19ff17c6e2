//! Takes the contacts into the solver, schedules them, and gives them back.

use super::{Solver, SolverBody, TickSummary};
use crate::body::FLOOR_NORMAL_Y;
use crate::math::{limit, max, min};
use crate::solid::contact::{ContactTick, Impulses, Other, Schedule};
use crate::solid::state::{BodyState, StateIndex};
use crate::solid::twist::Twist;
use crate::solid::{Contact, ContactIndex};
use crate::storage::{Slot, retain};

/// Adds a contact to the list of each of its bodies, and visits them.
#[inline(always)]
pub(super) fn link(
    index: ContactIndex,
    contact: &mut Contact,
    bodies: &mut [SolverBody],
    visit: impl Fn(&mut Contact, &SolverBody),
) {
    let mut link_to = |contact: &mut Contact, side: usize, slot: Slot| {
        let body = &mut bodies[slot];
        contact.tick.next[side] = body.tick.first_contact.replace(index);
        body.tick.contact_count = body.tick.contact_count.wrapping_add(1);
        visit(contact, body);
    };
    link_to(contact, 0, contact.pair.body);
    if let Other::Body(other) = contact.pair.other {
        link_to(contact, 1, other);
    }
}

impl Solver<'_, '_, '_> {
    /// Gives each body the list of its contacts. Those of moved bodies are stale until they are
    /// found again.
    #[inline(never)]
    pub(super) fn load_contacts(&mut self) {
        let bodies = &mut *self.solver_bodies;
        for (index, contact) in self.contacts[..self.contact_count].iter_mut().enumerate() {
            if contact.is_removed() {
                self.summary.holes += 1;
                continue;
            }
            contact.tick = ContactTick::NEW;
            link(ContactIndex::new(index), contact, bodies, |contact, body| {
                if body.is_finding_contacts {
                    contact.tick.is_stale = true;
                    if body.was_teleported {
                        contact.impulses = Impulses::ZERO;
                        contact.is_enabled = false;
                    }
                }
            });
        }
        self.summary.any_stale_contact = !self.moved.is_empty();
    }

    /// Puts each contact of an awake body in the graph, and watches those that may have an impact.
    #[inline(never)]
    pub(super) fn schedule_contacts(&mut self) {
        let has_trees = !self.trees.is_empty();
        for index in (0..self.contact_count).map(ContactIndex::new) {
            let contact = &mut self.contacts[index];
            let slot = contact.pair.body;
            let body = &self.solver_bodies[slot];
            if !body.is_awake || !contact.is_active() {
                continue;
            }
            let mut taken = body.tick.colours;
            let mut has_new_contacts = body.tick.has_new_contacts;
            let mut is_jointed = has_trees && body.tick.tree.is_some();
            let colour = match contact.pair.other {
                Other::Collider(_) => self.graph.add(contact, taken),
                Other::Body(other) => {
                    let other = &mut self.solver_bodies[other];
                    taken |= other.tick.colours;
                    has_new_contacts |= other.tick.has_new_contacts;
                    is_jointed |= has_trees && other.tick.tree.is_some();
                    let colour = self.graph.add(contact, taken);
                    if contact.states[1] != StateIndex::GROUND {
                        other.tick.colours |= colour;
                    }
                    colour
                }
            };
            self.solver_bodies[slot].tick.colours |= colour;
            if contact.resists_rolling {
                self.rolling.push(index);
            }
            let is_watchable = has_new_contacts && !contact.is_at_impact_limit();
            // Joints have no steady impulses to balance those of their bodies' contacts.
            if is_jointed {
                contact.impulses.steady = [0.0; 3];
            } else if !contact.impulses.update_steady(self.steady_seed) {
                self.disturb(slot);
            }
            if is_watchable {
                self.watch_if_closing(index);
            }
        }
        self.graph.pack(&mut self.contacts[..self.contact_count]);
    }

    /// Takes every contact out of the graph and off the lists, with the impulses that it has.
    #[inline(always)]
    pub(super) fn unschedule_contacts(&mut self, mut visit: impl FnMut(&mut Self, ContactIndex)) {
        for index in (0..self.contact_count).map(ContactIndex::new) {
            if self.contacts[index].tick.schedule != Schedule::Idle {
                self.update_impulses(index);
                self.contacts[index].unschedule();
                visit(self, index);
            }
        }
        self.graph.clear();
        self.late.clear();
        self.rolling.clear();
    }

    /// Brings a contact's impulses up to date with its batch and with the last line search. It must
    /// not be swept again.
    #[inline(always)]
    pub(super) fn update_impulses(&mut self, index: ContactIndex) {
        let contact = &mut self.contacts[index];
        self.graph.read_impulses(contact);
        let state = &self.states[contact.states[0]];
        if state.is_reduced() && contact.tick.schedule != Schedule::Late {
            let reduction = state.displacement.w - BodyState::SEARCHED;
            match contact.has_two_points {
                true => contact.impulses.reduce_transient::<true>(reduction),
                false => contact.impulses.reduce_transient::<false>(reduction),
            }
        }
    }

    #[inline(never)]
    pub(super) fn store_contacts(&mut self) {
        self.unschedule_contacts(|solver, index| {
            let contact = &solver.contacts[index];
            if let Other::Collider(_) = contact.pair.other
                && contact.is_active()
            {
                let body = &mut solver.solver_bodies[contact.pair.body];
                let [first, second] = contact.separations(&solver.states, solver.duration);
                body.tick.is_crushed |= body.is_deep(min(first, second));
                body.tick.has_met_floor |= contact.constraint.normal().y < FLOOR_NORMAL_Y
                    && contact.impulses.normal() > 0.0;
            }
        });
    }

    /// Closing a hole moves all the later contacts, since no island's order may depend on another's
    /// contacts. So while contacts come and go, holes are left until there are many or room is
    /// short.
    #[inline(never)]
    pub(super) fn remove_stale_contacts(&mut self) {
        let count = self.contact_count;
        let is_short_of_room = count > self.contacts.len() / 2;
        let TickSummary { holes, any_stale_contact, .. } = self.summary;
        let is_due =
            if any_stale_contact { is_short_of_room || holes > count / 2 } else { holes > 0 };
        if is_due {
            self.contact_count = retain(&mut self.contacts[..count], |it| !it.is_removed());
        }
    }

    /// Opposes each rolling contact's relative spin, with a torque in proportion to its load.
    pub(super) fn resist_rolling(&mut self) {
        for &index in self.rolling.iter() {
            self.graph.read_impulses(&mut self.contacts[index]);
            let contact = &self.contacts[index];
            let lever_of = |slot: Slot| {
                let (_, body) = self.bodies.in_slot(slot);
                body.solid.options.rolling_resistance * self.solver_bodies[slot].radius
            };
            let other_lever = contact.pair.other.body().map_or(0.0, lever_of);
            let lever = max(lever_of(contact.pair.body), other_lever);
            let other_spin = match contact.pair.other {
                Other::Body(slot) => self.states[slot].velocity.angular,
                Other::Collider(slot) => {
                    self.colliders.in_slot(slot).1.solid.motion.angular / self.duration
                }
            };
            let spin = self.states[contact.states[0]].velocity.angular - other_spin;
            let [of_a, of_b] = contact.constraint.inverse_inertias;
            if contact.is_active() && of_a + of_b > 0.0 {
                let torque = limit(-spin / (of_a + of_b), lever * contact.impulses.normal());
                for (state, change) in contact.states.into_iter().zip([of_a, -of_b]) {
                    self.states[state]
                        .apply_once(Twist::diagonal(0.0, torque * change).quantized());
                }
            }
        }
    }
}
