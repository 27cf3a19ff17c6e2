//! Makes and renews the contacts between two bodies.

use super::contacts::link;
use super::{Role, Solver, SolverBody};
use crate::math::{Vec2, min};
use crate::solid::collision::{Manifold, Sweep};
use crate::solid::contact::{ImpactLaw, Impulses, Other, Schedule, ShapePair, Surface};
use crate::solid::state::StateIndex;
use crate::solid::twist::Twist;
use crate::solid::{Contact, ContactIndex};
use crate::storage::Slot;

/// A normal whose cosine to the last one is below this is of another face.
const SAME_FACE_COSINE: f32 = 0.7;

/// All that makes a contact, besides its manifold.
pub(super) struct ContactDef {
    pub pair: ShapePair,
    pub other_state: StateIndex,
    pub surface: Surface,
    /// The displacements that the manifold was found at, unless they and the time are all zero.
    pub placed: Option<[Twist; 2]>,
    pub impact: ImpactLaw,
    pub resists_rolling: bool,
    pub is_enabled: bool,
}

/// What a pair of shapes had before it is collided again.
#[derive(Clone, Copy)]
pub(super) struct Previous {
    pub index: Option<ContactIndex>,
    /// See [`Sweep::side`].
    pub side: Option<Vec2>,
}

impl Solver<'_, '_, '_> {
    /// Both bodies have been placed.
    #[inline(always)]
    pub(super) fn collide_bodies(&mut self, first: Slot, second: Slot) {
        let [lower, higher] = [first.min(second), first.max(second)];
        let [a, b] = [&self.solver_bodies[lower], &self.solver_bodies[higher]];
        if !a.filter.touches(b.filter)
            || a.tick.first_joint.is_some()
                && b.tick.first_joint.is_some()
                && self.is_collision_disabled(lower, higher)
        {
            return;
        }
        let ([body, other], [a, b]) = match [a.is_movable(), b.is_movable()] {
            [true, _] => ([lower, higher], [a, b]),
            [false, true] => ([higher, lower], [b, a]),
            [false, false] => return,
        };
        let sweep = self.sweep_between([a, b]);
        let pair = |parts| ShapePair { body, other: Other::Body(other), parts };
        if a.is_circle && b.is_circle {
            if let Some(manifold) = Manifold::of_circles([a.radius, b.radius], &sweep)
                && let Some(previous) = self.previous(pair([0; 2]))
            {
                self.keep_body_contact(pair([0; 2]), previous.index, &manifold);
            }
            return;
        }
        let counts = [a.part_count.max(1), b.part_count.max(1)];
        if !b.is_movable() {
            let turn = b.sweep.angular.abs();
            let radius = min(b.path.turn_radius, sweep.offset.length() + a.radius);
            self.limit_turn(body, turn, radius);
        }
        if counts == [1; 2] {
            return self.collide_parts(pair([0; 2]), &sweep);
        }
        for part in 0..counts[0] {
            let area = self.hulls(body)[usize::from(part)].bounds.swept(sweep.translation);
            let area = area.grown(sweep.margin).moved(-sweep.offset);
            for other_part in 0..counts[1] {
                if self.hulls(other)[usize::from(other_part)].bounds.overlaps(&area) {
                    self.collide_parts(pair([part, other_part]), &sweep);
                }
            }
        }
    }

    #[inline(never)]
    fn collide_parts(&mut self, pair: ShapePair, sweep: &Sweep) {
        let Some(previous) = self.previous(pair) else { return };
        let hull = |slot: Slot, part: u8| &self.hulls(slot)[usize::from(part)].hull;
        let [a, b] = [hull(pair.body, pair.parts[0]), hull(pair.other.slot(), pair.parts[1])];
        if let Some(manifold) = &Manifold::of_hulls(a, b, &Sweep { side: previous.side, ..*sweep })
        {
            self.keep_body_contact(pair, previous.index, manifold);
        }
    }

    #[inline(never)]
    fn keep_body_contact(
        &mut self,
        pair: ShapePair,
        previous: Option<ContactIndex>,
        manifold: &Manifold,
    ) {
        let other = pair.other.slot();
        let [a, b] = [&self.solver_bodies[pair.body], &self.solver_bodies[other]];
        let [of_a, of_b] = [&a.material, &b.material];
        let def = ContactDef {
            pair,
            other_state: if b.is_movable() { other.into() } else { StateIndex::GROUND },
            surface: Surface {
                inverse_masses: [a.inverse_mass, b.inverse_mass],
                friction: (of_a.friction + of_b.friction) / 2.0,
                velocity: (!b.is_movable()).then(|| self.states[other].velocity),
                belt_speed: 0.0,
            },
            placed: (self.is_colliding_late || !(a.is_fast && b.is_fast))
                .then(|| [a.placed, if b.is_movable() { b.placed } else { Twist::ZERO }]),
            impact: ImpactLaw::new(
                min(of_a.restitution, of_b.restitution),
                min(of_a.bounce_speed, of_b.bounce_speed),
                min(of_a.report_speed, of_b.report_speed),
                self.least_impact_speed(),
            ),
            resists_rolling: of_a.resists_rolling | of_b.resists_rolling,
            is_enabled: true,
        };
        self.keep_contact(&def, previous, manifold);
    }

    /// Gravity gives a resting body two thirds of this, in px/s.
    #[inline(always)]
    pub(super) fn least_impact_speed(&self) -> f32 {
        0.75 * self.steady_seed
    }

    /// The motion is taken at the smaller body, where the larger one's turn is a translation.
    #[inline(always)]
    fn sweep_between(&self, [a, b]: [&SolverBody; 2]) -> Sweep {
        let offset = ((b.reference - a.reference) + (b.placed - a.placed)).linear();
        let [turn_a, turn_b] = [a.sweep.angular, b.sweep.angular];
        let mut translation = a.sweep.linear() - b.sweep.linear();
        let mut turning = turn_a.abs() * a.radius + turn_b.abs() * b.radius;
        if (a.radius - b.radius).abs() * 3.0 > a.radius + b.radius {
            translation +=
                offset.perpendicular() * if a.radius > b.radius { turn_a } else { turn_b };
            turning = (turn_a.abs() + turn_b.abs()) * min(a.radius, b.radius);
        }
        let turning = min(turning, a.radius + b.radius);
        let margin = self.margin + a.guide_margin + b.guide_margin + turning;
        Sweep { offset, translation, margin, side: None }
    }

    /// `None` if the pair has a contact that is still good.
    #[inline(always)]
    pub(super) fn previous(&self, pair: ShapePair) -> Option<Previous> {
        let count = |slot: Slot| self.solver_bodies[slot].tick.contact_count;
        let body =
            pair.other.body().filter(|&other| count(other) < count(pair.body)).unwrap_or(pair.body);
        let mut next = self.solver_bodies[body].tick.first_contact;
        while let Some((index, contact)) = next.follow(self.contacts) {
            if contact.pair == pair {
                let side = (contact.impulses.normal() > 0.0).then(|| contact.constraint.normal());
                return contact.tick.is_stale.then_some(Previous { index: Some(index), side });
            }
            next = contact.next_of(body);
        }
        Some(Previous { index: None, side: None })
    }

    /// Renews a contact, which keeps its impulses, or adds one.
    #[inline(always)]
    pub(super) fn keep_contact(
        &mut self,
        def: &ContactDef,
        previous: Option<ContactIndex>,
        manifold: &Manifold,
    ) {
        let index = previous.unwrap_or(ContactIndex::new(self.contact_count));
        if previous.is_none() && self.contact_count == self.contacts.len() {
            self.summary.missed_contacts = self.summary.missed_contacts.saturating_add(1);
            return self.bodies.in_slot_mut(def.pair.body).1.solid.invalidate();
        }
        let contact = &mut self.contacts[index];
        if previous.is_none() {
            contact.begin(Slot::of(self.id.0), def.pair);
            link(index, contact, self.solver_bodies, |_, _| {});
            self.contact_count += 1;
        }
        contact.states = [def.pair.body.into(), def.other_state];
        contact.is_enabled = def.is_enabled;
        contact.resists_rolling = def.resists_rolling;
        contact.impact = def.impact;
        contact.tick.is_stale = false;
        contact.set_manifold(manifold, &def.surface);
        if let Some(placed) = &def.placed {
            match contact.has_two_points {
                true => contact.constraint.rebase::<true>(placed, self.microstep.time),
                false => contact.constraint.rebase::<false>(placed, self.microstep.time),
            }
        }
        if self.is_colliding_late {
            self.schedule_late(index);
        }
    }

    #[inline(never)]
    fn schedule_late(&mut self, index: ContactIndex) {
        let contact = &mut self.contacts[index];
        if !contact.is_enabled {
            return;
        }
        contact.tick.is_fresh = true;
        if core::mem::replace(&mut contact.tick.schedule, Schedule::Late) != Schedule::Late {
            self.late.push(index);
        }
        for slot in contact.states.into_iter().filter_map(StateIndex::slot) {
            let body = &mut self.solver_bodies[slot];
            self.summary.any_woken |= !core::mem::replace(&mut body.is_awake, true);
            if body.role == Role::Integrated {
                body.role = Role::Dynamic;
            }
            self.mark_pushed(slot);
        }
        self.watch(index);
        self.queue_if_closing(index);
    }
}

impl Contact {
    /// Replaces the constraint, and carries the impulses over to its points.
    #[inline(always)]
    fn set_manifold(&mut self, manifold: &Manifold, surface: &Surface) {
        let constraint = &mut self.constraint;
        if manifold.normal.dot(constraint.normal()) < SAME_FACE_COSINE {
            self.impulses = Impulses::ZERO;
        }
        let old_lever = constraint.points[0].levers[0];
        constraint.set(manifold, surface);
        let has_two_points = manifold
            .other
            .as_ref()
            .is_some_and(|point| constraint.set_second_point(point, surface));
        if core::mem::replace(&mut self.has_two_points, has_two_points) == has_two_points {
            return;
        }
        if !has_two_points {
            constraint.clear_second_point();
        }
        let distance = |point: usize| (constraint.points[point].levers[0] - old_lever).abs();
        let is_second = has_two_points && distance(1) < distance(0);
        for [first, second, _] in [&mut self.impulses.total, &mut self.impulses.steady] {
            let sum = *first + *second;
            *first = if is_second { 0.0 } else { sum };
            *second = if is_second { sum } else { 0.0 };
        }
    }
}
