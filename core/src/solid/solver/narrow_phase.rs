//! Keeps the table of contacts up to date.

use super::Solver;
use crate::math::Vec2;
use crate::solid::Contact;
use crate::solid::contacts::{GROUND, Link, Pairing, Row, Side};
use crate::solid::shapes::{Manifold, for_each_hull};
use crate::storage::{Grouped, retain};

impl Solver<'_, '_, '_> {
    /// Gives each body the list of its contacts.
    #[inline(never)]
    pub(super) fn link_contacts(&mut self) {
        (1..=self.contact_count as Link).for_each(|link| self.link_contact(link));
    }

    #[inline(always)]
    fn link_contact(&mut self, link: Link) {
        let contact = &mut self.contacts[link as usize - 1];
        for (next, slot) in contact.next.iter_mut().zip(contact.pairing.bodies) {
            if let Some(mover) = self.movers.get_mut(slot) {
                *next = core::mem::replace(&mut mover.first_contact, link);
            }
        }
    }

    /// Makes the contacts of the stirred bodies again, and wakes all that they touch or touched.
    #[inline(never)]
    pub(super) fn update_contacts(&mut self, keys: &mut [u64]) {
        for contact in &mut self.contacts[..self.contact_count] {
            let is_stirred = |slot| self.movers.get(slot).is_some_and(|mover| mover.is_stirred);
            contact.is_stale =
                is_stirred(contact.pairing.bodies[0]) | is_stirred(contact.pairing.bodies[1]);
        }
        // Walls come first, in case there is not room for everything.
        self.find_walls();
        self.find_pairs(keys);
        if self.census.any_asleep {
            self.spread_wakefulness();
        }

        let kept = retain(&mut self.contacts[..self.contact_count], |contact| !contact.is_stale);
        if kept < core::mem::replace(&mut self.contact_count, kept) {
            self.bodies
                .slots()
                .map(crate::storage::Slot::number)
                .for_each(|slot| self.movers[slot].first_contact = 0);
            self.link_contacts();
        }
    }

    #[inline(never)]
    pub(super) fn meet_body(&mut self, bodies: [u16; 2]) {
        let (a, b) = (&self.movers[bodies[0]], &self.movers[bodies[1]]);
        if !a.filter.touches(b.filter)
            || !(a.is_movable() || b.is_movable())
            || a.first_joint != 0 && self.are_joined_apart(bodies)
        {
            return;
        }
        let (centre, travel) = (b.centre - a.centre, a.travel - b.travel);
        let (margin, friction) = (self.margin + a.slack + b.slack, (a.friction + b.friction) / 2.0);
        let other = Side::Body { inverse_mass: b.give[0], inverse_inertia: b.give[1], centre };
        let pairing = |pieces| Pairing { bodies, collider: GROUND, pieces };
        if a.is_circle && b.is_circle {
            if let Some(found) = Manifold::of_circles([a.reach, b.reach], centre, travel, margin) {
                self.keep_contact(pairing([0; 2]), &found, other, friction);
            }
            return;
        }

        let [(shape_a, turn_a), (shape_b, turn_b)] = bodies.map(|slot| {
            let (_, body) = self.bodies.in_slot(crate::solid::slot_from_number(slot));
            (body.shape, body.solid.rotation)
        });
        let (parts, has_parts) = (self.parts, a.has_parts || b.has_parts);
        for_each_hull((bodies[0], &shape_a), parts, (Vec2::ZERO, turn_a), |first, own| {
            let area = has_parts.then(|| own.bounds().swept(travel).grown(margin));
            for_each_hull((bodies[1], &shape_b), parts, (centre, turn_b), |second, hull| {
                if area.is_none_or(|area| area.overlaps(&hull.bounds()))
                    && let Some(found) = Manifold::of_hulls(own, hull, travel, margin)
                {
                    self.keep_any_contact(pairing([first, second]), &found, other, friction);
                }
            });
        });
    }

    /// [`keep_contact`](Self::keep_contact), for the callers that are not worth a copy of it.
    #[inline(never)]
    pub(super) fn keep_any_contact(
        &mut self,
        pairing: Pairing,
        found: &Manifold,
        other: Side,
        friction: f32,
    ) {
        self.keep_contact(pairing, found, other, friction);
    }

    /// Renews a contact, which keeps its loads, or adds one.
    #[inline(always)]
    fn keep_contact(&mut self, pairing: Pairing, found: &Manifold, other: Side, friction: f32) {
        let [slot, _] = pairing.bodies;
        let (mut row, is_edge) = Row::new(found, self.movers[slot].give, other, friction);
        let mut link = self.movers[slot].first_contact;
        while link != 0 {
            let contact = &mut self.contacts[link as usize - 1];
            if contact.pairing == pairing {
                row.inherit(is_edge, &contact.row, contact.is_edge);
                (contact.row, contact.is_edge, contact.is_stale) = (row, is_edge, false);
                return;
            }
            link = contact.onward(slot).0;
        }
        let Some(room) = self.contacts.get_mut(self.contact_count) else {
            self.census.missed_contacts = self.census.missed_contacts.saturating_add(1);
            return self
                .bodies
                .in_slot_mut(crate::solid::slot_from_number(slot))
                .1
                .solid
                .invalidate();
        };
        *room = Contact { row, pairing, world: self.id.0.slot(), is_edge, ..Contact::BLANK };
        self.contact_count += 1;
        self.link_contact(self.contact_count as Link);
    }
}
