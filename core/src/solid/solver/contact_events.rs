//! Tells the bodies that ask when they begin and cease to touch something.

use super::{SPECULATIVE_DISTANCE, Solver};
use crate::events::EventWriter;
use crate::math::{Vec2, min};
use crate::solid::contact::{Other, contacts_of};
use crate::solid::queries::TOUCHING_DISTANCE;
use crate::solid::{Contact, ContactIndex};
use crate::storage::{PoolSlice, Slot};
use crate::{Body, BodyId, Collider, ColliderId, Event, Obstacle};

impl Solver<'_, '_, '_> {
    /// A body has one event for each thing that it touches, however many of their parts meet.
    #[inline(never)]
    pub(super) fn report_contact_events(&mut self) {
        if !self.summary.any_contact_events {
            return;
        }
        for slot in self.bodies.slots() {
            if self.bodies.in_slot(slot).1.solid.options.has_contact_events {
                self.for_each_contact_of(slot, |solver, index| solver.report_pair(slot, index));
            }
        }
        for index in (0..self.contact_count).map(ContactIndex::new) {
            self.contacts[index].is_touching = self.is_touching(&self.contacts[index]);
        }
    }

    /// Once it touches, it takes a wider gap to end that, so that a tremor makes no events.
    fn is_touching(&self, contact: &Contact) -> bool {
        let [first, second] = contact.separations(&self.states, self.duration);
        let most = if contact.is_touching { SPECULATIVE_DISTANCE / 2.0 } else { TOUCHING_DISTANCE };
        contact.is_active() && min(first, second) < most
    }

    /// Reports on all of a body's contacts with the same thing, if `index` is the first of them.
    fn report_pair(&mut self, slot: Slot, index: ContactIndex) {
        let other = self.contacts[index].opposite(slot);
        let all = contacts_of(self.contacts, slot, self.solver_bodies[slot].tick.first_contact);
        let same = all.filter(|&it| self.contacts[it].opposite(slot) == other);
        if same.clone().next() != Some(index) {
            return;
        }
        let contacts = same.map(|it| &self.contacts[it]);
        let was_touching = contacts.clone().any(|it| it.is_touching);
        let touching = contacts.clone().find(|it| self.is_touching(it));
        // A bounce begins and ends within one tick.
        let met = touching.or_else(|| contacts.clone().find(|it| it.tick.impact_count > 0));
        let body = BodyId(self.bodies.in_slot(slot).0);
        let other = obstacle(other, self.bodies, self.colliders);
        if let Some(contact) = met.filter(|_| !was_touching) {
            let [point, normal] = self.point_and_normal(contact);
            let normal = if contact.pair.body == slot { normal } else { -normal };
            self.events.record(Event::ContactBegin { body, other, point, normal });
        }
        if touching.is_none() && (was_touching || met.is_some()) {
            self.events.record(Event::ContactEnd { body, other });
        }
    }

    /// The point is on the first body's surface, as it is at the end of the tick.
    fn point_and_normal(&self, contact: &Contact) -> [Vec2; 2] {
        let [first, second] = contact.separations(&self.states, self.duration);
        let constraint = &contact.constraint;
        let anchor = constraint.anchor(constraint.points[usize::from(second < first)].levers[0]);
        let centre = self.bodies.in_slot(contact.pair.body).1.centre_of_mass();
        [(centre + anchor).sanitized(), constraint.normal()]
    }
}

fn obstacle(
    other: Other,
    bodies: &PoolSlice<'_, Body>,
    colliders: &PoolSlice<'_, Collider>,
) -> Obstacle {
    match other {
        Other::Body(slot) => Obstacle::Body(BodyId(bodies.in_slot(slot).0)),
        Other::Collider(slot) => Obstacle::Collider(ColliderId(colliders.in_slot(slot).0)),
    }
}

/// Reports the end of all that `leaving` touches, since it is about to be destroyed.
pub(crate) fn end_contacts(
    leaving: Other,
    contacts: &[Contact],
    bodies: &PoolSlice<'_, Body>,
    colliders: &PoolSlice<'_, Collider>,
    events: &mut EventWriter<'_>,
) {
    let ends = |contact: &Contact| [Other::Body(contact.pair.body), contact.pair.other];
    let mut rest = contacts
        .iter()
        .filter(|it| it.is_touching && !it.is_removed() && ends(it).contains(&leaving));
    while let Some(contact) = rest.next() {
        let [a, b] = ends(contact);
        if rest.clone().any(|later| ends(later) == [a, b]) {
            continue;
        }
        for [own, other] in [[a, b], [b, a]] {
            if let Some((handle, body)) = own.body().map(|slot| bodies.in_slot(slot))
                && body.solid.options.has_contact_events
            {
                let other = obstacle(other, bodies, colliders);
                events.record(Event::ContactEnd { body: BodyId(handle), other });
            }
        }
    }
}
