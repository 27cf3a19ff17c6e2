//! Watches the contacts that close fast, and queues each in the microstep in which it touches.

use super::{Role, Solver, SolverBody};
use crate::solid::contact::{Microstep, Schedule};
use crate::solid::list::List;
use crate::solid::state::{BodyStates, StateIndex};
use crate::solid::{Contact, ContactIndex};
use crate::storage::Slot;

/// Finds the contacts that may have an impact.
struct ImpactFinder<'a, 'list> {
    contacts: &'a mut [Contact],
    bodies: &'a mut [SolverBody],
    states: BodyStates<'a>,
    watched: &'a mut List<'list, ContactIndex>,
    queue: &'a mut List<'list, ContactIndex>,
    has_swept: bool,
    step: Microstep,
}

impl ImpactFinder<'_, '_> {
    /// Watches a contact that closes fast, and queues it if it will touch within this microstep.
    #[inline(always)]
    fn check(&mut self, index: ContactIndex) {
        let contact = &mut self.contacts[index];
        if contact.is_at_impact_limit() || contact.tick.is_queued || contact.tick.is_in_impact {
            return;
        }
        let velocities = contact.states.map(|it| self.states[it].impact_velocity(self.has_swept));
        if contact.closing_speed(&velocities) <= contact.impact.speed {
            return;
        }
        if !core::mem::replace(&mut contact.tick.is_watched, true) {
            self.watched.push(index);
        }
        let speeds = contact.normal_speeds(&velocities);
        let separations = contact.separations(&self.states, self.step.time);
        let touches = |point: usize| separations[point] + speeds[point] * self.step.h < 0.0;
        if (touches(0) || touches(1))
            && contact.is_active()
            && contact.tick.schedule != Schedule::Idle
        {
            contact.tick.is_queued = true;
            self.queue.push(index);
            for slot in contact.states.into_iter().filter_map(StateIndex::slot) {
                self.bodies[slot].queued_count += 1;
            }
        }
    }
}

impl<'a> Solver<'a, '_, '_> {
    /// Watches a contact that is closing fast, or may be before the tick is over.
    #[inline(always)]
    pub(super) fn watch_if_closing(&mut self, index: ContactIndex) {
        let contact = &self.contacts[index];
        let closing = contact.closing_speed(&self.impact_velocities(contact.states));
        let is_guided = |state: StateIndex| {
            state.slot().is_some_and(|it| self.solver_bodies[it].role == Role::Guided)
        };
        let gained = self.steady_seed * self.microsteps as f32 / 2.0;
        if closing > contact.impact.speed
            || contact.impulses.normal() == 0.0
                && (closing + gained > contact.impact.speed
                    || self.summary.any_guided && contact.states.into_iter().any(is_guided))
        {
            self.watch(index);
        }
    }

    #[inline(always)]
    pub(super) fn watch(&mut self, index: ContactIndex) {
        let contact = &mut self.contacts[index];
        if !contact.tick.is_watched && !contact.is_at_impact_limit() {
            contact.tick.is_watched = true;
            self.watched.push(index);
        }
    }

    /// Lends what finding impacts needs, so that a loop can keep it in registers.
    #[inline(always)]
    fn finder(&mut self) -> ImpactFinder<'_, 'a> {
        ImpactFinder {
            contacts: self.contacts,
            bodies: self.solver_bodies,
            states: self.states.reborrow(),
            watched: &mut self.watched,
            queue: &mut self.impact_queue,
            has_swept: self.has_swept,
            step: self.microstep,
        }
    }

    #[inline(always)]
    pub(super) fn queue_if_closing(&mut self, index: ContactIndex) {
        self.finder().check(index);
    }

    #[inline(never)]
    pub(super) fn resolve_impacts(&mut self) {
        let mut finder = self.finder();
        // Those that are at their impact limit drop out.
        for place in 0..finder.watched.take_len() {
            let index = finder.watched[place];
            if !finder.contacts[index].is_at_impact_limit() {
                finder.watched.push(index);
                finder.check(index);
            }
        }
        if !self.impact_queue.is_empty() {
            self.resolve_queued_impacts();
        }
    }

    /// Queues the impacts that a body's new velocity leads to.
    #[inline(always)]
    pub(super) fn check_contacts_of(&mut self, slot: Slot) {
        let mut finder = self.finder();
        let mut next = finder.bodies[slot].tick.first_contact;
        while let Some((index, contact)) = next.follow(finder.contacts) {
            next = contact.next_of(slot);
            finder.check(index);
        }
    }
}
