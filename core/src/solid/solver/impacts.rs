//! Impacts: contacts that close fast.
//!
//! They are taken apart from the steady loads, for two reasons. A blow's impulse is a bad first guess
//! for the next slice. And a blow travels: each wave of contacts bounces, and then the contacts that
//! this set closing are the next wave. That is what makes Newton's cradle work.

use super::Solver;
use super::slices::GROUND_SPEED;
use crate::body::{FLOOR_NORMAL_Y, Impact};
use crate::math::{Vec2, max, min, sanitize};
use crate::solid::contacts::{Contact, Link, Pairing};
use crate::solid::twist::Twist;
use crate::{Body, BodyId, ColliderId, Obstacle};

/// Faster closing is always an impact, in px/s.
const HARD: f32 = 50.0;
/// The most waves in a slice. What is left over, the steady loads take.
const WAVES: usize = 32;
/// The most passes over one wave's contacts.
const ROUNDS: usize = 4;
/// The same, while joints are still pushing back.
const JOINTED_ROUNDS: usize = 48;
/// Once a tick has had this many more strikes than it has contacts, blows stop travelling and get
/// one pass each. Else a heap that lands would cost as much as ten ticks.
const SPARE_STRIKES: usize = 64;
/// A wave is done when a pass changes no impulse by more than this share of its closing speed.
const SETTLED: f32 = 0.02;
/// The same for a joint, whose changes shrink slowly under a heavy blow.
const JOINT_SETTLED: f32 = 0.002;

impl Body {
    /// The slowest blow that it bounces from, reports or feels, in px/s.
    #[inline(always)]
    fn slowest_blow(&self) -> f32 {
        let from = |matters: bool, speed: f32| if matters { speed } else { HARD };
        let bounces = from(self.params.restitution > 0.0, self.params.bounce_speed);
        let reports = from(self.params.hit_speed > 0.0, self.params.hit_speed);
        let feels = self.jelly.reacts_to_impacts() || self.is_airborne();
        min(min(bounces, reports), from(feels, self.jelly.def.min_speed))
    }
}

impl Solver<'_, '_, '_> {
    /// The slowest closing speed that anything in the world makes something of.
    #[inline(never)]
    pub(super) fn slowest_impact(&self) -> f32 {
        let of_bodies = self.bodies.iter().map(|(_, body)| body.slowest_blow());
        let owned = self.colliders.iter().filter(|(_, collider)| collider.def.owner.is_some());
        let of_owners = owned.map(|(_, collider)| collider.def.recoil.min_speed);
        // Gravity gives a resting body two thirds of this.
        let resting =
            0.5 + 1.5 * (self.step.gravity.x.abs() + self.step.gravity.y.abs()) * self.pace.h;
        max(of_bodies.chain(of_owners).fold(HARD, min), resting)
    }

    #[inline(always)]
    fn speeds(&self, [a, b]: [u16; 2]) -> [Twist; 2] {
        [self.tracks[usize::from(a)].speed, self.tracks[usize::from(b)].speed]
    }

    #[inline(always)]
    fn shifts(&self, [a, b]: [u16; 2]) -> [Twist; 2] {
        [self.tracks[usize::from(a)].shift, self.tracks[usize::from(b)].shift]
    }

    /// Watches a contact that is closing fast, or that is open and may close during the tick.
    #[inline(always)]
    pub(super) fn watch_if_near_impact(&mut self, link: Link) {
        let contact = &self.contacts[link as usize - 1];
        let (row, bodies) = (&contact.row, contact.pairing.bodies);
        let parting = row.parting::<true>(&self.speeds(bodies));
        let closing = -if contact.is_edge { min(parting[0], parting[1]) } else { parting[0] };
        let is_open = row.points[0].load + row.points[1].load == 0.0;
        if closing > self.impact_speed || is_open && closing > -self.impact_speed {
            self.watch(link);
        }
    }

    #[inline(always)]
    fn watch(&mut self, link: Link) {
        let strike = &mut self.contacts[link as usize - 1].strike;
        if !core::mem::replace(&mut strike.is_watched, true) {
            strike.next_watched = core::mem::replace(&mut self.watched, link);
        }
    }

    #[inline(never)]
    pub(super) fn take_impacts(&mut self) {
        let (mut wave, mut link) = (0, self.watched);
        while link != 0 {
            self.enlist(link, &mut wave);
            link = self.contacts[link as usize - 1].strike.next_watched;
        }
        let budget = SPARE_STRIKES + self.contact_count;
        for waves_left in (0..WAVES).rev() {
            if wave == 0 {
                break;
            }
            for round in 1..=JOINTED_ROUNDS {
                let (mut is_settled, mut is_held) = (true, false);
                self.for_each_in(wave, |solver, link| {
                    is_settled &= solver.strike(link);
                    is_held |= solver.census.any_joint_awake && solver.is_held_back(link);
                });
                if !is_held && (is_settled || round >= ROUNDS) || self.strikes > budget {
                    break;
                }
            }
            let mut next = 0;
            self.for_each_in(wave, |solver, link| {
                solver.report(link);
                if waves_left > 0 && solver.strikes <= budget {
                    solver.enlist_neighbours(link, &mut next);
                }
            });
            self.for_each_in(wave, |solver, link| {
                solver.contacts[link as usize - 1].strike.is_in_wave = false
            });
            wave = next;
        }
    }

    #[inline(always)]
    fn for_each_in(&mut self, mut link: Link, mut visit: impl FnMut(&mut Self, Link)) {
        while link != 0 {
            visit(self, link);
            link = self.contacts[link as usize - 1].strike.next_in_wave;
        }
    }

    fn enlist_neighbours(&mut self, struck: Link, wave: &mut Link) {
        for slot in self.contacts[struck as usize - 1].pairing.bodies {
            let mover = self.movers.get(slot).filter(|mover| mover.is_movable());
            let mut link = mover.map_or(0, |mover| mover.first_contact);
            while link != 0 {
                self.enlist(link, wave);
                link = self.contacts[link as usize - 1].onward(slot).0;
            }
        }
    }

    /// Adds a contact to a wave, if it closes fast and will be shut within this slice.
    #[inline(always)]
    fn enlist(&mut self, link: Link, wave: &mut Link) {
        let contact = &self.contacts[link as usize - 1];
        let [first, second] = contact.row.parting::<true>(&self.speeds(contact.pairing.bodies));
        let parting = if contact.is_edge { min(first, second) } else { first };
        if parting < -self.impact_speed && !contact.strike.is_in_wave {
            self.enlist_closing(link, [first, second], wave);
        }
    }

    #[inline(never)]
    fn enlist_closing(&mut self, link: Link, parting: [f32; 2], wave: &mut Link) {
        self.watch(link);
        let contact = &self.contacts[link as usize - 1];
        let bodies = contact.pairing.bodies;
        // It must close both with the steady loads and without: a push against a wall is no impact,
        // and nor is a load that has just been lifted.
        let free =
            bodies.map(|slot| self.movers.get(slot).map_or(GROUND_SPEED, |mover| mover.free));
        let free = contact.row.parting::<true>(&free);
        let gaps = contact.row.gaps::<true>(&self.shifts(bodies)).map(|gap| max(gap, 0.0));
        let closing = [0, 1].map(|point| {
            let closing = -max(parting[point], free[point]);
            let shuts = closing > self.impact_speed && gaps[point] < closing * self.pace.h;
            if shuts && (point == 0 || contact.is_edge) { closing } else { 0.0 }
        });
        let hardest = usize::from(closing[1] > closing[0]);
        if closing[hardest] == 0.0 {
            return;
        }
        let (restitution, bounce_speed) = self.bounce_of(contact.pairing);
        let bounce = if closing[hardest] > bounce_speed { restitution } else { 0.0 };
        let allowed = |point: usize| match closing[point] > 0.0 {
            true => -bounce * closing[point],
            false => gaps[point] * self.pace.rate,
        };
        let allowed = [allowed(0), allowed(1)];
        let strike = &mut self.contacts[link as usize - 1].strike;
        (strike.closing_speed, strike.delay) = (closing[hardest], gaps[hardest] / closing[hardest]);
        (strike.allowed, strike.loads, strike.is_in_wave) = (allowed, [0.0; 3], true);
        strike.next_in_wave = core::mem::replace(wave, link);
    }

    /// The restitution of a pair, and the speed above which it counts.
    fn bounce_of(&self, Pairing { bodies: [a, b], collider, .. }: Pairing) -> (f32, f32) {
        let own = &self.bodies.in_slot(crate::solid::slot_from_number(a)).1.params;
        if collider != 0 {
            let collider = self.colliders.in_slot(crate::solid::slot_from_number(collider)).1;
            return (min(own.restitution, collider.def.restitution), own.bounce_speed);
        }
        let other = &self.bodies.in_slot(crate::solid::slot_from_number(b)).1.params;
        (min(own.restitution, other.restitution), min(own.bounce_speed, other.bounce_speed))
    }

    /// One pass at one impact. Returns whether it was already right.
    #[inline(never)]
    fn strike(&mut self, link: Link) -> bool {
        self.strikes += 1;
        let bodies = self.contacts[link as usize - 1].pairing.bodies;
        let (before, contact) = (self.speeds(bodies), &mut self.contacts[link as usize - 1]);
        let (mut row, strike, mut after) = (contact.row, &mut contact.strike, before);
        row.set_loads(strike.loads);
        match contact.is_edge {
            true => row.solve::<true>(&mut after, strike.allowed, 1.0),
            false => row.solve::<false>(&mut after, strike.allowed, 1.0),
        }
        let (old, new) = (core::mem::replace(&mut strike.loads, row.loads()), row.loads());
        for ((slot, before), after) in bodies.into_iter().zip(before).zip(after) {
            if let Some(mover) = self.movers.get_mut(slot) {
                let (track, change) = (&mut self.tracks[usize::from(slot)], after - before);
                (track.speed, mover.free) = (after, mover.free + change);
                // The new speed is taken for the whole slice, so the time before the impact is given back.
                track.shift = track.shift - change * strike.delay;
            }
        }
        (new[0] - old[0]).abs() + (new[1] - old[1]).abs() < SETTLED * strike.closing_speed
    }

    /// Lets the joints of an impact's bodies answer it. Returns whether they had to.
    #[inline(never)]
    fn is_held_back(&mut self, link: Link) -> bool {
        let Contact { pairing, strike, .. } = self.contacts[link as usize - 1];
        let [first, second] = pairing.bodies.map(|slot| self.hold_against_blow(slot, strike.delay));
        max(first, second) > JOINT_SETTLED * strike.closing_speed
    }

    /// Tells the bodies, and a collider's owner, of an impact.
    fn report(&mut self, link: Link) {
        let contact = &self.contacts[link as usize - 1];
        let (row, strike, pairing) = (&contact.row, &contact.strike, contact.pairing);
        let ([a, b], normal, closing_speed) = (pairing.bodies, row.normal(), strike.closing_speed);
        let [first, second, _] = strike.loads;
        if first + second <= 0.0 {
            return;
        }
        let lever =
            (row.points[0].levers[0] * first + row.points[1].levers[0] * second) / (first + second);
        let Twist { x, y, .. } = self.tracks[usize::from(a)].shift;
        let moved = Vec2 { x, y } + (self.tracks[usize::from(a)].speed.linear() * strike.delay);
        let point = self.movers[a].centre + moved + row.arm(lever);

        let ids = |slot| BodyId(self.bodies.in_slot(crate::solid::slot_from_number(slot)).0);
        if pairing.collider == 0 {
            let [of_a, of_b] = row.moves.map(|share| share * (first + second));
            for (own, other, normal, velocity_change) in
                [(ids(a), ids(b), normal, of_a), (ids(b), ids(a), -normal, of_b)]
            {
                let impact = Impact { normal, closing_speed, velocity_change };
                let (_, body) =
                    self.bodies.in_slot_mut(crate::solid::slot_from_number(own.0.slot()));
                body.apply_impact(
                    own,
                    Obstacle::Body(other),
                    point,
                    &impact,
                    &self.step,
                    self.events,
                );
                self.keep_awake(own.0.slot());
            }
            return;
        }

        let (own, (handle, collider)) =
            (ids(a), self.colliders.in_slot(crate::solid::slot_from_number(pairing.collider)));
        let velocity_change = closing_speed * (1.0 + self.bounce_of(pairing).0);
        let impact = Impact { normal, closing_speed, velocity_change };
        let other = Obstacle::Collider(ColliderId(handle));
        self.bodies.in_slot_mut(crate::solid::slot_from_number(a)).1.apply_impact(
            own,
            other,
            point,
            &impact,
            &self.step,
            self.events,
        );
        self.movers[a].has_met_floor |= normal.y < FLOOR_NORMAL_Y;

        let owner = collider.def.owner.filter(|_| closing_speed >= collider.def.recoil.min_speed);
        if let Some(rank) = owner.and_then(|owner| self.bodies.index_of(owner.0)) {
            let (handle, owner) = self.bodies.at_mut(rank);
            let (squash, spin) =
                collider.def.recoil.of_impact(closing_speed, point.x < owner.position.x);
            owner.jelly.squash.kick(squash);
            owner.spin = sanitize(owner.spin + spin);
            let mover = &mut self.movers[handle.slot()];
            if mover.is_awake && matches!(mover.role, super::Role::Plain | super::Role::Guided) {
                mover.free.turn += spin;
                self.tracks[usize::from(handle.slot())].speed.turn += spin;
            }
            owner.solid.invalidate();
        }
    }

    /// A body that cannot be moved sleeps through contacts, but its jelly must wobble.
    fn keep_awake(&mut self, slot: u16) {
        let (_, body) = self.bodies.in_slot_mut(crate::solid::slot_from_number(slot));
        if body.solid.is_asleep && (body.jelly.reacts_to_impacts() || body.hit_cooldown > 0) {
            body.solid.invalidate();
        }
    }
}
