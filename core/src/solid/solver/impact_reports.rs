//! Tells bodies of their impacts, for their jelly and their events.

use super::{Role, Solver};
use crate::body::{FLOOR_NORMAL_Y, Impact};
use crate::math::{Vec2, sanitize};
use crate::solid::ContactIndex;
use crate::solid::contact::{Other, ShapePair};
use crate::solid::twist::Twist;
use crate::storage::Slot;
use crate::{BodyId, ColliderId, Obstacle};

/// What happened at a contact.
pub(super) struct Report {
    pub closing_speed: f32,
    /// How long after the start of the microstep it touched.
    pub delay: f32,
    /// At its two points. They may not both be zero.
    pub impulses: [f32; 2],
    pub restitution: f32,
}

impl Solver<'_, '_, '_> {
    /// Tells a contact's bodies, and a collider's owner, of an impact.
    #[inline(never)]
    pub(super) fn report(&mut self, index: ContactIndex, report: &Report) {
        let contact = &self.contacts[index];
        let ShapePair { body, other, .. } = contact.pair;
        let constraint = &contact.constraint;
        let Report { closing_speed, delay, impulses: [first, second], restitution } = *report;
        let lever = (constraint.points[0].levers[0] * first
            + constraint.points[1].levers[0] * second)
            / (first + second);
        let centre = self.solver_bodies[body].reference
            + self.states[body].displacement
            + self.impact_velocity(body.into()) * delay;
        let point = centre.linear() + constraint.anchor(lever);
        let normal = constraint.normal();
        let [own_share, other_share] = constraint.inverse_masses;
        let impact =
            Impact { normal, closing_speed, velocity_change: own_share * (first + second) };
        let id = |slot| BodyId(self.bodies.in_slot(slot).0);
        match other {
            Other::Body(other) => {
                let [own_id, other_id] = [id(body), id(other)];
                self.notify(body, Obstacle::Body(other_id), point, &impact);
                let velocity_change = other_share * (first + second);
                let opposite = Impact { normal: -normal, velocity_change, closing_speed };
                self.notify(other, Obstacle::Body(own_id), point, &opposite);
            }
            Other::Collider(slot) => {
                let velocity_change = closing_speed * (1.0 + restitution);
                let collider = Obstacle::Collider(ColliderId(self.colliders.in_slot(slot).0));
                self.notify(body, collider, point, &Impact { velocity_change, ..impact });
                self.solver_bodies[body].tick.has_met_floor |= normal.y < FLOOR_NORMAL_Y;
                self.recoil_owner(slot, point.x, closing_speed);
            }
        }
    }

    #[inline(always)]
    pub(super) fn notify(&mut self, slot: Slot, other: Obstacle, point: Vec2, impact: &Impact) {
        let (handle, body) = self.bodies.in_slot_mut(slot);
        if impact.closing_speed < body.report_speed() {
            return;
        }
        body.apply_impact(BodyId(handle), other, point, impact, &self.substep, self.events);
        // An immovable body sleeps through contacts, but its jelly must wobble.
        if body.solid.is_asleep {
            body.solid.invalidate();
        }
    }

    fn recoil_owner(&mut self, collider: Slot, x: f32, closing_speed: f32) {
        let def = &self.colliders.in_slot(collider).1.def;
        let owner = def.owner.filter(|_| closing_speed >= def.recoil.min_speed);
        let Some(index) = owner.and_then(|owner| self.bodies.index_of(owner.0)) else { return };
        let (handle, owner) = self.bodies.at_mut(index);
        let (squash, spin) = def.recoil.of_impact(closing_speed, x < owner.position.x);
        owner.jelly.squash.kick(squash);
        owner.spin = sanitize(owner.spin + spin);
        owner.solid.invalidate();
        let slot = Slot::of(handle);
        let solver_body = &self.solver_bodies[slot];
        if solver_body.tick.is_started && matches!(solver_body.role, Role::Dynamic | Role::Guided) {
            self.states[slot].apply_once(Twist::diagonal(0.0, spin));
        }
    }
}
