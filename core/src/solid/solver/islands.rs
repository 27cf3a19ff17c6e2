//! Sleep. Bodies that contacts or joints connect are an island, and wake and sleep together. A body
//! that cannot be moved wakes those that it touches, but is not part of their islands.

use super::{Mover, Role, Solver};
use crate::Body;
use crate::body::Motion;
use crate::math::{Vec2, min};
use crate::solid::twist::Twist;

/// How long a whole island must be still before it sleeps, in seconds.
const SLEEP_AFTER: f32 = 0.5;
/// A body that touches something is still while it stays this near one place, in px.
const STILL: f32 = 0.1;
/// One that touches nothing may be drifting, or only starting to fall.
const STILL_ALONE: f32 = 0.005;

impl Body {
    /// Counts a tick of `seconds`, and returns whether it has been still for long enough to sleep.
    #[inline]
    pub(super) fn is_drowsy(&mut self, mover: &Mover, seconds: f32) -> bool {
        let is_busy = matches!(self.motion, Motion::Held(_) | Motion::Flying(_) | Motion::Hopping)
            || mover.role != Role::Parked && self.jelly.is_wobbling();
        let (place, standing) = (Twist::new(self.position, self.angle), &mut self.solid);
        let most = if mover.is_alone() { STILL_ALONE } else { STILL };
        // A body with no shape may still show its angle.
        if is_busy || (place - standing.still_at).size(mover.reach + 1.0) > most {
            (standing.still, standing.still_at) = (0.0, place);
        } else {
            standing.still = min(standing.still + seconds, SLEEP_AFTER);
        }
        standing.still >= SLEEP_AFTER
    }
}

impl Solver<'_, '_, '_> {
    /// Marks and lists every body that is connected to one on the list of those awake.
    #[inline(never)]
    pub(super) fn spread_wakefulness(&mut self) {
        let mut place = 0;
        while place < self.awake_count {
            let slot = self.awake[place];
            let (mut contact, mut joint) =
                (self.movers[slot].first_contact, self.movers[slot].first_joint);
            while contact != 0 {
                let (next, other) = self.contacts[contact as usize - 1].onward(slot);
                self.wake(other);
                contact = next;
            }
            while joint != 0 {
                let (next, other) =
                    self.joints.in_slot(crate::solid::slot_from_number(joint)).1.onward(slot);
                self.wake(other);
                joint = next;
            }
            place += 1;
        }
    }

    /// Does nothing to the ground, or to a body that cannot be moved.
    #[inline(always)]
    pub(super) fn wake(&mut self, slot: u16) {
        if let Some(mover) = self.movers.get_mut(slot).filter(|it| !it.is_awake && it.is_movable())
        {
            mover.is_awake = true;
            self.awake[self.awake_count] = slot;
            self.awake_count += 1;
        }
    }

    /// Only the bodies that are not yet still are listed as awake. All that they do not reach sleep.
    pub(super) fn put_islands_to_sleep(&mut self) {
        self.spread_wakefulness();
        for slot in self
            .bodies
            .slots()
            .map(crate::storage::Slot::number)
            .filter(|&slot| !self.movers[slot].is_awake)
        {
            let (_, body) = self.bodies.in_slot_mut(crate::solid::slot_from_number(slot));
            // Its time is set back if a blow or a broken joint has disturbed it since it was loaded.
            if !body.solid.is_asleep && body.solid.still > 0.0 {
                body.solid.is_asleep = true;
                if self.movers[slot].is_movable() {
                    (body.velocity, body.spin) = (Vec2::ZERO, 0.0);
                }
            }
        }
    }
}
