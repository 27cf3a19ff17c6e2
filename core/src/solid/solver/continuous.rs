//! Continuous collision: what keeps shapes from passing through each other.
//!
//! Speculative contacts stop whatever lies on a body's predicted path. A body that is knocked off
//! that path, or that turns far, has its contacts found again before it moves on. Last, a body that
//! is crushed against a collider has the centre of each part kept out of it.

use super::Solver;
use crate::Shape;
use crate::math::{Bounds, Rotation, Vec2, limit, min};
use crate::solid::collision::for_each_hull;
use crate::solid::contact::Schedule;
use crate::solid::twist::Twist;
use crate::solid::{Contact, ContactIndex};
use crate::storage::Slot;

/// How many times in one microstep a body that was knocked off its path can knock another off.
const MAX_CHAIN_REACTION: usize = 4;
/// Within a tick, a body may spin faster than its own limit, but by no more than this, in radians.
const MAX_TURN_PER_MICROSTEP: f32 = 1.0;
/// Gauss-Seidel sweeps over the late contacts in a microstep.
const LATE_SWEEPS: usize = 2;
/// The fraction of its inner radius that a crushed part's centre is kept from a collider.
const CORE_FRACTION: f32 = 0.5;
/// A centre that is stopped is left this much further off, in px.
const CLEARANCE: f32 = 0.01;
/// How often a stopped centre slides on along what stopped it.
const MAX_SLIDES: usize = 2;

/// Where a centre first comes too near a collider.
#[derive(Clone, Copy)]
struct Obstruction {
    fraction: f32,
    normal: Vec2,
    /// The centre's translation as that collider sees it.
    relative: Vec2,
}

impl Solver<'_, '_, '_> {
    /// Finds and solves the contacts of the bodies that this microstep would take off their paths.
    #[inline(never)]
    pub(super) fn follow_stray_bodies(&mut self) {
        if !self.summary.any_disturbed_island {
            return;
        }
        self.list_stray_bodies(true);
        for rounds_left in (0..=MAX_CHAIN_REACTION).rev() {
            for place in 0..self.moved.len() {
                self.limit_speed(self.moved[place]);
            }
            if self.moved.is_empty() || rounds_left == 0 {
                return self.clear_moved();
            }
            self.summary.any_stale_contact = true;
            for place in 0..self.moved.len() {
                self.invalidate_contacts(self.moved[place]);
            }
            self.find_contacts();
            let any_woken = core::mem::take(&mut self.summary.any_woken);
            if any_woken {
                self.restart_microstep();
            } else {
                self.resolve_queued_impacts();
                self.solve_late_contacts(true);
            }
            self.list_stray_bodies(any_woken);
        }
    }

    /// Notes that a body may have left its path since the sweep.
    #[inline(always)]
    pub(super) fn mark_pushed(&mut self, slot: Slot) {
        self.disturb(slot);
        if self.has_swept && !core::mem::replace(&mut self.solver_bodies[slot].is_pushed, true) {
            self.pushed.push(slot);
        }
    }

    /// Looks at `all` the awake bodies, or else at those that were pushed.
    #[inline(never)]
    fn list_stray_bodies(&mut self, all: bool) {
        let h = self.microstep.h;
        let end = self.microstep.time + h;
        let microsteps_done = self.microsteps_done as u16;
        let bodies = &mut *self.solver_bodies;
        let states = self.states.by_slot(bodies.len());
        for &slot in if all { &*self.awake } else { &*self.pushed } {
            let state = &states[slot];
            if !state.is_searched() {
                continue;
            }
            let body = &mut bodies[slot];
            let path = &body.path;
            let off_path =
                state.displacement - path.start + state.velocity * h - path.velocity * end;
            // Positive floats compare as their bits do.
            if off_path.bound(path.turn_radius) > path.tolerance
                || path.deadline.to_bits() < end.to_bits()
                    && body.tick.placed_until <= microsteps_done
            {
                body.is_finding_contacts = true;
                self.moved.push(slot);
            }
        }
        while let Some(slot) = self.pushed.pop() {
            self.solver_bodies[slot].is_pushed = false;
        }
    }

    /// A body that is crushed would be squeezed out at any speed.
    fn limit_speed(&mut self, slot: Slot) {
        let most = self.substep.max_speed;
        let state = &mut self.states[slot];
        let spin = limit(state.velocity.angular, MAX_TURN_PER_MICROSTEP * self.microstep.inverse_h);
        let limited = Twist::new(state.velocity.linear().sanitized().capped(most), spin);
        if (limited - state.velocity).bound(1.0) > 1.0 {
            state.free_velocity += limited - state.velocity;
            state.velocity = limited;
        }
    }

    /// Marks a stray body's contacts as stale. One that carries a load still touches, and stays in
    /// the graph unless it has turned too far.
    fn invalidate_contacts(&mut self, slot: Slot) {
        let has_turned =
            self.solver_bodies[slot].path.deadline < self.microstep.time + self.microstep.h;
        self.for_each_contact_of(slot, |solver, index| {
            let contact = &mut solver.contacts[index];
            if contact.tick.schedule == Schedule::Swept {
                solver.graph.read_impulses(contact);
                if contact.impulses.normal() > 0.0 && !has_turned {
                    return;
                }
                solver.remove_from_graph(index);
            }
            solver.contacts[index].tick.is_stale = true;
        });
    }

    /// Its impulse stays in the velocities, but is not repeated in the next microstep.
    fn remove_from_graph(&mut self, index: ContactIndex) {
        self.update_impulses(index);
        let contact = &mut self.contacts[index];
        self.graph.remove(contact);
        if contact.impulses.is_zero() {
            return;
        }
        let [mut total, mut steady] = [[Twist::ZERO; 2]; 2];
        contact.constraint.apply::<true>(&mut total, contact.impulses.total);
        contact.constraint.apply::<true>(&mut steady, contact.impulses.steady);
        for (side, state) in contact.states.into_iter().enumerate() {
            self.states[state].free_velocity += total[side];
            self.states[state].steady_change -= steady[side];
        }
    }

    /// Solves the microstep again, with the islands that late contacts have woken.
    #[cold]
    fn restart_microstep(&mut self) {
        self.unschedule_contacts(|_, _| {});
        self.store_joints();
        self.build_constraints();
        // The velocities had the impulses already, which the warm start has added again.
        for &slot in self.awake.iter() {
            let state = &mut self.states[slot];
            let solved = state.free_velocity;
            state.free_velocity -= core::mem::replace(&mut state.velocity, solved) - solved;
        }
        self.solve_velocities();
    }

    /// Late contacts may join islands, so they stay out of the line search and are not
    /// warm-started.
    #[inline(never)]
    pub(super) fn solve_late_contacts(&mut self, only_fresh: bool) {
        let mut states = self.states.reborrow();
        let step = self.microstep;
        let mut solve = |contact: &mut Contact| match contact.has_two_points {
            true => contact.solve_once::<true>(&mut states, &step),
            false => contact.solve_once::<false>(&mut states, &step),
        };
        let mut any_push = false;
        for sweep in 0..LATE_SWEEPS {
            for &index in self.late.iter() {
                let contact = &mut self.contacts[index];
                if only_fresh && !contact.tick.is_fresh || !contact.is_active() {
                    continue;
                }
                if sweep == 0 {
                    contact.impulses.total = [0.0; 3];
                }
                any_push |= solve(contact);
            }
            if !any_push {
                break;
            }
        }
        if only_fresh || !self.trees.is_empty() {
            for place in 0..self.late.len() {
                let contact = &mut self.contacts[self.late[place]];
                let was_solved = core::mem::take(&mut contact.tick.is_fresh) || !only_fresh;
                if was_solved && !self.trees.is_empty() && contact.impulses.normal() > 0.0 {
                    let states = contact.states;
                    self.solve_trees_again(states);
                }
            }
        }
    }

    /// Follows the centre of each of a body's parts through the tick, and stops it at colliders.
    /// Returns the displacement that is left.
    #[inline(never)]
    pub(super) fn keep_out_of_colliders(&self, slot: Slot) -> Twist {
        let reference = self.solver_bodies[slot].reference;
        let (_, body) = self.bodies.in_slot(slot);
        let displacement = self.states[slot].displacement;
        let mut translation = displacement.linear();
        if let Shape::Parts(_) = body.shape {
            let turn = Rotation::new(displacement.angular);
            for_each_hull(
                &body.shape,
                self.parts.of(slot),
                Rotation::new(reference.angular),
                |hull| {
                    let arm = hull.centre();
                    let wanted = translation + (turn.apply(arm) - arm);
                    translation +=
                        self.slide(slot, reference.linear() + arm, wanted, hull.inner_radius())
                            - wanted;
                },
            );
        } else {
            translation = self.slide(slot, reference.linear(), translation, body.inner_radius());
        }
        Twist::new(translation, displacement.angular)
    }

    /// Returns as much of a centre's translation as the colliders allow.
    fn slide(&self, slot: Slot, from: Vec2, mut translation: Vec2, inner_radius: f32) -> Vec2 {
        for slides_left in (0..=MAX_SLIDES).rev() {
            let Some(hit) =
                self.first_obstruction(slot, from, translation, inner_radius * CORE_FRACTION)
            else {
                break;
            };
            let beyond = hit.relative * (1.0 - hit.fraction);
            translation += match slides_left {
                0 => hit.normal * (CLEARANCE / 10.0) - beyond,
                _ => hit.normal * (CLEARANCE - hit.normal.dot(beyond)),
            };
        }
        translation
    }

    fn first_obstruction(
        &self,
        slot: Slot,
        from: Vec2,
        translation: Vec2,
        radius: f32,
    ) -> Option<Obstruction> {
        let (_, body) = self.bodies.in_slot(slot);
        let area = Bounds::square(from, radius).swept(translation);
        let mut first: Option<Obstruction> = None;
        self.collider_tree.query(&area, &mut |collider_slot| {
            let (handle, collider) = self.colliders.in_slot(collider_slot);
            if !collider.blocks(handle, body, &area) || self.lets_through(collider_slot, slot) {
                return;
            }
            let relative = translation - collider.solid.motion.at(from - collider.position());
            collider.for_each_hull(area, from, 0.0, |_, hull| {
                // One that starts too near comes no nearer. One that was born inside is let out.
                let distance = hull.separation(Vec2::ZERO).distance;
                let radius = min(radius, distance * 0.99);
                if distance > 0.0
                    && let Some(hit) = hull.cast_circle(relative, radius)
                    && collider.faces(hit.normal, 0.0)
                    && first.is_none_or(|first| hit.fraction < first.fraction)
                {
                    first =
                        Some(Obstruction { fraction: hit.fraction, normal: hit.normal, relative });
                }
            });
        });
        first
    }
}
