//! Water between a body and another surface, in a gap that is thinner than a drop or two.
//!
//! Real water seeps into such a gap and is squeezed out of it. Drops would seal a light body to the
//! floor, and bear a heavy one like ball bearings.

use super::anchor::Anchor;
use super::{DropContact, Solver, SolverDrop};
use crate::Shape;
use crate::math::{Vec2, max, min, sqrt};
use crate::solid::soft::{SoftBody, Water};
use crate::storage::Slot;

/// A drop is at the mouth of a gap if it is this near to both sides, in drop sizes.
const MOUTH_DISTANCE: f32 = 0.75;
/// It is in a film if the sine between the sides is below this, and they are no further apart than
/// this, in drop sizes.
const MAX_FILM_SINE: f32 = 0.3;
const MAX_FILM_THICKNESS: f32 = 2.0;
const MIN_WEDGE_SINE: f32 = 0.05;
/// Water seeps slowly, and would turn the pressure of a blow into a kick. So it does not while the
/// drop or the body is faster than this, in drop sizes a second.
const MAX_SEEPING_SPEED: f32 = 10.0;
/// A body that sinks leans its normal outward by this slope, to squeeze out the film beneath it.
const SQUEEZE_SLOPE: f32 = 0.4;

impl Solver<'_, '_, '_> {
    /// Finds the gaps between each body and the surfaces whose contacts come before its own.
    pub(super) fn find_gaps(
        &self,
        contacts: &mut [DropContact],
        drops: &mut [SolverDrop],
        meshes: &[SoftBody],
        water: &Water,
    ) {
        drops.iter_mut().for_each(|drop| drop.nearest = u32::MAX);
        let mut start = 0;
        while let Some(first) = contacts.get(start) {
            // Each body's contacts are together.
            let holder = first.anchor.holder();
            let count =
                contacts[start..].iter().take_while(|it| it.anchor.holder() == holder).count();
            let (earlier, own) = contacts[..start + count].split_at_mut(start);
            if let Some(slot) = own[0].anchor.slot(meshes) {
                self.find_gaps_of_body(slot, earlier, own, drops, water);
            }
            for place in start..start + count {
                let nearest = &mut drops[contacts[place].drop as usize].nearest;
                if contacts
                    .get(*nearest as usize)
                    .is_none_or(|it| contacts[place].distance < it.distance)
                {
                    *nearest = place as u32;
                }
            }
            start += count;
        }
    }

    /// Gives a body the pressure of the water that would seep into its gaps. That is the mean
    /// pressure of the drops at a gap's mouths.
    fn find_gaps_of_body(
        &self,
        slot: Slot,
        earlier: &mut [DropContact],
        own: &mut [DropContact],
        drops: &[SolverDrop],
        water: &Water,
    ) {
        let size = water.drop_size();
        // The sine between the sides of a mouth. Its sign tells which way the gap runs.
        let mouth = |contact: &DropContact, wall: &DropContact| {
            let sine = wall.normal.cross(contact.normal);
            let is_near = max(contact.distance, wall.distance) < MOUTH_DISTANCE * size;
            (is_near && sine.abs() >= MAX_FILM_SINE && wall.normal.dot(contact.normal) < 0.5)
                .then_some(sine)
        };
        let wall_of = |contact: &DropContact| drops[contact.drop as usize].nearest as usize;
        let is_slow = |velocity: Vec2| velocity.length() < MAX_SEEPING_SPEED * size;
        for place in 0..own.len() {
            let contact = own[place];
            let Some(&wall) = earlier.get(wall_of(&contact)) else { continue };
            let Some(sine) = mouth(&contact, &wall) else {
                let is_film = wall.normal.dot(contact.normal) < -0.9
                    && contact.distance + wall.distance < MAX_FILM_THICKNESS * size;
                if is_film && self.needs_squeezing(slot, water) {
                    self.squeeze(&mut own[place], &wall, drops[contact.drop as usize].position);
                }
                continue;
            };
            if !(is_slow(drops[contact.drop as usize].velocity)
                && is_slow(self.states[slot].velocity.linear()))
            {
                continue;
            }
            let inward = wall.normal.perpendicular() * if sine < 0.0 { 1.0 } else { -1.0 };
            let shares_mouth = |other: &&DropContact| {
                earlier.get(wall_of(other)).is_some_and(|it| {
                    it.normal.dot(wall.normal) > 0.7 && mouth(other, it).is_some()
                })
            };
            let position = drops[contact.drop as usize].position;
            let to_middle = (contact.bounds.centre() - position).dot(inward) - contact.distance;
            let half_size = wall.bounds.half_size();
            let to_end = (wall.bounds.centre() - position).dot(inward)
                + (half_size.x * inward.x.abs() + half_size.y * inward.y.abs());
            let length = max(min(2.0 * to_middle, to_end), 0.0);
            let drop_count = own.iter().filter(shares_mouth).count() as f32;
            let seepage =
                (wall.normal * (length * water.pressure_scale() / drop_count)).sanitized();
            // A drop in a corner can rest on both sides with no pressure, so the next one's is used.
            let others = own.iter().map(|it| it.drop).filter(|&it| it != contact.drop);
            let distance =
                |&it: &u32| (drops[it as usize].position - position).length_squared().to_bits();
            let source = others.min_by_key(distance).unwrap_or(contact.drop);
            for (side, seepage) in
                [(&mut own[place], seepage), (&mut earlier[wall_of(&contact)], -seepage)]
            {
                side.seepage += seepage;
                side.seepage_source = source;
            }
        }
    }

    /// Whether the body is heavier than the most water that it could displace. A ball parts the
    /// film by its shape, and leaning its contacts would only spin it.
    fn needs_squeezing(&self, slot: Slot, water: &Water) -> bool {
        let (_, body) = self.bodies.in_slot(slot);
        // A body of several parts may be a boat.
        let half_size = self.solver_bodies[slot].bounds.half_size();
        let has_parts = self.parts.of(slot).len() > 1;
        let displaced = if has_parts { 4.0 * half_size.x * half_size.y } else { body.shape.area() };
        body.mass() > water.def.density * displaced && !matches!(body.shape, Shape::Circle { .. })
    }

    /// Leans the contact of a body with a drop at `position`, if the body lies on that drop.
    fn squeeze(&self, contact: &mut DropContact, wall: &DropContact, position: Vec2) {
        let gravity = self.substep.gravity;
        if contact.normal.dot(gravity) <= 0.7 * gravity.length() {
            return;
        }
        let tangent = contact.normal.perpendicular();
        // Toward the open end of a wedge, or else away from the body's middle.
        let opening = wall.normal.dot(tangent);
        let off_middle = (position - contact.bounds.centre()).dot(tangent);
        let outward = if opening.abs() > MIN_WEDGE_SINE { opening } else { off_middle };
        let slope = if outward < 0.0 { -SQUEEZE_SLOPE } else { SQUEEZE_SLOPE };
        let normal = (contact.normal + tangent * slope) * (1.0 / sqrt(1.0 + slope * slope));
        if let Anchor::Rigid { start, arm, .. } = &mut contact.anchor {
            let shift = (contact.normal - normal) * contact.distance;
            *start += shift;
            *arm += shift;
        }
        contact.normal = normal;
    }
}
