//! Takes the bodies into the solver at the start of a tick, and gives them back at its end.

use super::{Role, STIR, Solver};
use crate::body::Motion;
use crate::filter::Filter;
use crate::math::{Bounds, Rotation, Vec2, min, sanitize};
use crate::solid::shapes::{for_each_hull, turned_half};
use crate::solid::twist::Twist;
use crate::solid::{OwnedPart, Track};
use crate::storage::GroupedTable;
use crate::{Body, BodyId, Shape};

impl Solver<'_, '_, '_> {
    #[inline(never)]
    pub(super) fn load_bodies(&mut self, wakes_all: bool) {
        for slot in self.bodies.slots().map(crate::storage::Slot::number) {
            let (handle, body) = self.bodies.in_slot_mut(crate::solid::slot_from_number(slot));
            if wakes_all {
                body.solid.invalidate();
            }
            let ((role, give), reach) = (Role::of(body), body.shape.bounding_radius());
            let (centre, angle) = (body.centre_of_mass(), body.angle);
            let is_awake = !body.solid.is_asleep;
            let is_circle = matches!(body.shape, Shape::Circle { .. });
            let is_tangible = match &body.motion {
                Motion::Parked => false,
                Motion::Flying(flight) => flight.is_solid(),
                _ => true,
            } && !matches!(body.shape, Shape::None);

            let (mut speed, mut slack) = (Twist::ZERO, 0.0);
            let mut is_lively = body.motion.is_scripted();
            match role {
                Role::Scripted if is_awake => {
                    body.advance_tick(
                        BodyId(handle),
                        (&self.step, self.substeps),
                        self.random,
                        self.events,
                    );
                    speed = Twist::new(
                        (body.centre_of_mass() - centre) * (1.0 / self.seconds),
                        body.spin,
                    );
                }
                Role::Plain | Role::Guided if is_awake => {
                    body.hold_to_limits(&self.step);
                    speed = Twist::new(body.velocity, body.spin);
                    if role == Role::Guided {
                        slack = body.pulled_travel(&self.step, self.seconds);
                    }
                }
                _ => {}
            }

            let standing = &mut body.solid;
            let travel = speed * self.seconds;
            let mut shift = Twist::new(centre - standing.centre, angle - standing.angle);
            let ahead = travel.size(reach) + slack;
            let is_stirred =
                is_awake && (is_lively || !standing.is_known || shift.size(reach) + ahead > STIR);
            if is_stirred {
                // Contacts that were made for a fast approach are good for this tick only.
                is_lively |= ahead > STIR;
                (standing.centre, standing.angle, standing.is_known) = (centre, angle, !is_lively);
                body.fit_bounds(slot, self.parts);
                shift = Twist::ZERO;
            }
            if !is_circle {
                slack += min(travel.turn.abs(), 1.0) * reach;
            }

            let (mover, standing) = (&mut self.movers[slot], &body.solid);
            self.tracks[usize::from(slot)] = Track { speed, shift };
            mover.bounds = standing.bounds.swept(travel.linear()).grown(self.margin / 2.0 + slack);
            (mover.centre, mover.angle, mover.reach) = (standing.centre, standing.angle, reach);
            (mover.free, mover.travel, mover.slack) = (speed, travel.linear(), slack);
            (mover.role, mover.give, mover.friction) = (role, give, body.params.friction);
            mover.filter = if is_tangible { body.filter } else { Filter::NONE };
            (mover.first_contact, mover.first_joint, mover.colours) = (0, 0, 0);
            (mover.is_circle, mover.is_awake) = (is_circle, is_awake);
            mover.has_parts = matches!(body.shape, Shape::Parts(_));
            (mover.is_stirred, mover.is_by_wall, mover.has_met_floor) = (is_stirred, false, false);

            self.awake[self.awake_count] = slot;
            self.awake_count += usize::from(is_awake);
            self.census.stirred += usize::from(is_stirred);
            self.census.any_asleep |= !is_awake;
            self.census.any_ghost |= body.ghost.is_some();
            self.census.any_view |= body.has_views();
        }
    }

    /// Starts the tick of each body that is awake, now that it is known what it touches.
    #[inline(never)]
    pub(super) fn ready_bodies(&mut self) {
        for &slot in &self.awake[..self.awake_count] {
            let ((handle, body), mover) = (
                self.bodies.in_slot_mut(crate::solid::slot_from_number(slot)),
                &mut self.movers[slot],
            );
            if body.solid.is_asleep {
                (body.solid.is_asleep, body.solid.still) = (false, 0.0);
            }
            (mover.gain, mover.decay) = (Twist::ZERO, Twist::new([1.0; 2].into(), 1.0));
            match mover.role {
                Role::Plain => {
                    body.pass_time(&self.step, self.substeps);
                    let (gain, [linear, angular]) = body.plain_forces(&self.slice);
                    mover.gain = Twist::new(gain, 0.0);
                    mover.decay = Twist::new([linear; 2].into(), angular);
                }
                Role::Guided if mover.is_alone() && body.local_centre() == Vec2::ZERO => {
                    body.advance_tick(
                        BodyId(handle),
                        (&self.step, self.substeps),
                        self.random,
                        self.events,
                    );
                    let shift = Twist::new(body.position - mover.centre, body.angle - mover.angle);
                    self.tracks[usize::from(slot)] = Track { speed: Twist::ZERO, shift };
                    mover.role = Role::Alone;
                }
                Role::Guided => {
                    body.pass_time(&self.step, self.substeps);
                    self.census.any_guided = true;
                }
                Role::Parked | Role::Scripted | Role::Alone => {}
            }
        }
    }

    #[inline(never)]
    pub(super) fn store_bodies(&mut self) {
        let was_awake = core::mem::take(&mut self.awake_count);
        for place in 0..was_awake {
            let slot = self.awake[place];
            let is_guarded = self.guard(slot);
            let ((_, body), mover) = (
                self.bodies.in_slot_mut(crate::solid::slot_from_number(slot)),
                &mut self.movers[slot],
            );
            let Track { speed, shift } = self.tracks[usize::from(slot)];
            if matches!(mover.role, Role::Plain | Role::Guided) {
                (body.velocity, body.spin) = (speed.linear(), speed.turn);
                if mover.has_met_floor {
                    body.meet_floor();
                }
                body.hold_to_limits(&self.step);
            }
            if matches!(mover.role, Role::Plain | Role::Guided) || is_guarded {
                body.place(mover.centre + shift.linear(), mover.angle + shift.turn);
            }
            if self.may_sleep {
                mover.is_awake = !body.is_drowsy(mover, self.seconds);
            }
            self.awake[self.awake_count] = slot;
            self.awake_count += usize::from(mover.is_awake);
        }
        if self.awake_count < was_awake {
            self.put_islands_to_sleep();
        }
    }

    /// Ends the ghosts that bodies have got clear of. Returns whether there were any.
    pub(super) fn end_ghosts(&mut self) -> bool {
        let mut any = false;
        if self.census.any_ghost {
            self.bodies.for_each(|handle, body| {
                let around = |body: &Body| {
                    Bounds::square(body.centre_of_mass(), body.shape.bounding_radius())
                };
                if body.end_ghost(BodyId(handle), around, self.colliders, self.events) {
                    body.solid.invalidate();
                    any = true;
                }
            });
        }
        any
    }
}

impl Body {
    /// Works out what follows from where it stands.
    #[inline]
    fn fit_bounds(&mut self, slot: u16, parts: GroupedTable<'_, OwnedPart>) {
        let standing = &mut self.solid;
        if let Shape::None | Shape::Circle { .. } = self.shape {
            standing.bounds = Bounds::square(standing.centre, self.shape.bounding_radius());
            return;
        }
        standing.rotation = Rotation::new(standing.angle);
        if let Shape::Box { half_size, .. } = self.shape {
            let half = turned_half(half_size, standing.rotation);
            standing.bounds = Bounds::centred(standing.centre, half);
            return;
        }
        standing.bounds = Bounds::EMPTY;
        for_each_hull(
            (slot, &self.shape),
            parts,
            (standing.centre, standing.rotation),
            |_, hull| {
                standing.bounds = standing.bounds.union(hull.bounds());
            },
        );
    }

    #[inline]
    pub(super) fn place(&mut self, centre: Vec2, angle: f32) {
        self.angle = sanitize(angle);
        self.position = self.centre_offset().map_or(centre, |offset| centre - offset).sanitized();
    }
}
