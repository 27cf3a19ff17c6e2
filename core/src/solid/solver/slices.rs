//! The slices of a tick: forces, impacts, joints, contacts, and then motion.

use super::{Role, Solver};
use crate::body::FLOOR_NORMAL_Y;
use crate::math::{Vec2, sanitize};
use crate::solid::Track;
use crate::solid::contacts::{GROUND, Link, Schedule};
use crate::solid::twist::Twist;
use crate::{BodyId, Event};

/// The speed of the body that stands for every collider. See `Side::Ground`.
pub(super) const GROUND_SPEED: Twist = Twist::new(Vec2::ZERO, 1.0);

impl Solver<'_, '_, '_> {
    /// Gives each contact that has work to do its turn, and watches those that may have an impact.
    #[inline(never)]
    pub(super) fn ready_contacts(&mut self, schedule: &mut Schedule<'_>) {
        self.tracks[usize::from(GROUND)] = Track { speed: GROUND_SPEED, shift: Twist::ZERO };
        for link in 1..=self.contact_count as Link {
            let contact = &mut self.contacts[link as usize - 1];
            let [first, second] = contact.pairing.bodies;
            let (a, b) = (&self.movers[first], self.movers.get(second));
            (contact.strike.is_watched, contact.strike.is_in_wave) = (false, false);
            if !(a.is_active() || b.is_some_and(|b| b.is_active())) {
                Schedule::leave_out(contact);
                continue;
            }
            let is_stirred = a.is_stirred || b.is_some_and(|b| b.is_stirred);
            let colour = schedule.enter(contact, a.colours | b.map_or(0, |b| b.colours));
            for slot in [first, second] {
                if let Some(mover) = self.movers.get_mut(slot).filter(|it| it.is_movable()) {
                    mover.colours |= colour;
                }
            }
            if is_stirred {
                self.watch_if_near_impact(link);
            }
        }
        schedule.close(&self.contacts[..self.contact_count]);
    }

    #[inline(never)]
    pub(super) fn run_slices(&mut self, schedule: &mut Schedule<'_>) {
        let slices = self.slices;
        for &slot in &self.awake[..self.awake_count] {
            let (mover, track) = (&mut self.movers[slot], &mut self.tracks[usize::from(slot)]);
            mover.free = (track.speed + mover.gain) * mover.decay;
            track.speed = mover.free;
        }
        self.guide_bodies(false, true);
        schedule.pass::<true>(self.contacts, self.tracks, &self.pace);

        for done in 1..=slices {
            self.warm_up_joints();
            self.take_impacts();
            self.solve_joints();
            schedule.pass::<false>(self.contacts, self.tracks, &self.pace);
            self.move_bodies(done < slices);
            self.tracks[usize::from(GROUND)].shift.turn = done as f32 * self.pace.h;
            self.guide_bodies(true, done < slices);
        }
    }

    /// Ends a slice, and starts the next. What the contacts did to each body is done again, which is
    /// the same as applying each contact's load again, and far less work.
    #[inline(never)]
    fn move_bodies(&mut self, goes_on: bool) {
        for &slot in &self.awake[..self.awake_count] {
            let (mover, track) = (&mut self.movers[slot], &mut self.tracks[usize::from(slot)]);
            let speed = track.speed;
            track.shift = track.shift + speed * self.pace.h;
            if goes_on {
                let added = speed - mover.free;
                mover.free = (speed + mover.gain) * mover.decay;
                track.speed = mover.free + added;
            } else {
                mover.free = speed;
            }
        }
    }

    /// Lets anchors and tethers land the bodies that `have_moved`, and pull those that go on.
    #[inline(always)]
    fn guide_bodies(&mut self, have_moved: bool, go_on: bool) {
        if self.census.any_guided {
            for place in 0..self.awake_count {
                if self.movers[self.awake[place]].role == Role::Guided {
                    self.guide(self.awake[place], have_moved, go_on);
                }
            }
        }
    }

    #[inline(never)]
    fn guide(&mut self, slot: u16, has_moved: bool, goes_on: bool) {
        let (handle, body) = self.bodies.in_slot_mut(crate::solid::slot_from_number(slot));
        let (mover, track) = (&mut self.movers[slot], &mut self.tracks[usize::from(slot)]);
        body.place(mover.centre + track.shift.linear(), mover.angle + track.shift.turn);
        (body.velocity, body.spin) = (mover.free.linear().sanitized(), sanitize(mover.free.turn));
        let height = body.position.y;
        if has_moved && let Some(speed) = body.finish_hop_or_throw(self.random) {
            let (body, position) = (BodyId(handle), body.position);
            self.events.record(Event::Land { body, position, speed: sanitize(speed) });
        }
        track.shift.y += body.position.y - height;
        if goes_on {
            body.pull(&self.step, &self.slice);
        }
        let free = Twist::new(body.velocity, body.spin);
        track.speed = free + (track.speed - core::mem::replace(&mut mover.free, free));
    }

    #[inline(never)]
    pub(super) fn store_contacts(&mut self, schedule: &mut Schedule<'_>) {
        schedule.finish(self.contacts);
        for contact in &mut self.contacts[..self.contact_count] {
            contact.row.scale_loads(1.0);
            let [first, second, _] = contact.row.loads();
            if contact.pairing.collider != 0
                && contact.row.normal().y < FLOOR_NORMAL_Y
                && first + second > 0.0
            {
                self.movers[contact.pairing.bodies[0]].has_met_floor = true;
            }
        }
    }
}
