//! The joints' part in a tick.

use super::{Mover, Solver};
use crate::math::{Vec2, max};
use crate::solid::contacts::GROUND;
use crate::solid::joints::{End, tame_wild_guesses};
use crate::{Event, JointId};

/// The most passes over the joints in a slice. A chain needs them when its load is heavy.
const ROUNDS: usize = 12;
/// The joints are solved once a pass changes no speed by more than this, in px/s.
const SETTLED: f32 = 0.05;

impl Solver<'_, '_, '_> {
    /// Gives each body the list of its joints.
    pub(super) fn link_joints(&mut self) {
        self.joints.for_each(|handle, joint| {
            for (end, slot) in joint.slots().into_iter().enumerate() {
                let Some(mover) = self.movers.get_mut(slot) else { continue };
                if mover.first_joint == 0 {
                    (mover.pivots, mover.joints) = (Vec2::ZERO, 0);
                }
                if let Some(pivot) = joint.pivot(end) {
                    mover.pivots += pivot
                        - self
                            .bodies
                            .in_slot(crate::solid::slot_from_number(slot))
                            .1
                            .local_centre();
                }
                mover.joints += 1;
                joint.next[end] = core::mem::replace(&mut mover.first_joint, handle.slot());
            }
        });
    }

    /// Whether a joint between two bodies lets them pass through each other.
    pub(super) fn are_joined_apart(&self, [slot, other]: [u16; 2]) -> bool {
        let mut next = self.movers[slot].first_joint;
        while next != 0 {
            let (_, joint) = self.joints.in_slot(crate::solid::slot_from_number(next));
            let (after, end) = joint.onward(slot);
            if end == other && !joint.collides() {
                return true;
            }
            next = after;
        }
        false
    }

    pub(super) fn ready_joints(&mut self) {
        for rank in 0..self.joints.len() {
            let slots = self.joints.at(rank).1.slots();
            let is_active =
                slots.iter().any(|&slot| self.movers.get(slot).is_some_and(Mover::is_active));
            self.census.any_joint_awake |= is_active;
            if is_active && self.joints.at(rank).1.is_driving(&self.pace) {
                for slot in slots.into_iter().filter(|&slot| slot != GROUND) {
                    self.bodies.in_slot_mut(crate::solid::slot_from_number(slot)).1.solid.still =
                        0.0;
                }
            }
            let ends = is_active.then(|| slots.map(|slot| self.end(slot)));
            self.joints.at_mut(rank).1.ready(ends, self.tracks);
        }
    }

    fn end(&self, slot: u16) -> End {
        let Some(mover) = self.movers.get(slot) else { return End::GROUND };
        let local_centre =
            self.bodies.in_slot(crate::solid::slot_from_number(slot)).1.local_centre();
        let hub = mover.pivots * (1.0 / f32::from(mover.joints));
        End {
            centre: mover.centre,
            angle: mover.angle,
            local_centre,
            give: mover.give,
            hub: hub.sanitized(),
        }
    }

    #[inline(never)]
    pub(super) fn warm_up_joints(&mut self) {
        if self.census.any_joint_awake {
            self.joints.for_each(|_, joint| joint.warm_up(self.tracks, &self.pace));
            tame_wild_guesses(&mut self.joints, self.tracks, &self.pace);
        }
    }

    #[inline(never)]
    pub(super) fn solve_joints(&mut self) {
        if !self.census.any_joint_awake {
            return;
        }
        let count = self.joints.len();
        for round in 0..ROUNDS {
            // There and back, so that a pull gets along a chain whichever end it was built from.
            let ranks = (0..count).map(|nth| if round % 2 == 0 { nth } else { count - 1 - nth });
            let changes =
                ranks.map(|rank| self.joints.at_mut(rank).1.solve(self.tracks, &self.pace));
            if changes.fold(0.0, max) < SETTLED {
                break;
            }
        }
        for rank in 0..count {
            self.finish_joint(rank);
            self.joints.at_mut(rank).1.pull_together(self.tracks, &self.pace);
        }
    }

    /// Lets the joints of a body that is being struck hold it. The blow comes `delay` into the slice.
    /// Returns the most that one of them changed, in px/s.
    pub(super) fn hold_against_blow(&mut self, slot: u16, delay: f32) -> f32 {
        let (mut most, mut next) =
            (0.0, self.movers.get(slot).map_or(0, |mover| mover.first_joint));
        while next != 0 {
            let (_, joint) = self.joints.in_slot_mut(crate::solid::slot_from_number(next));
            let slots = joint.slots().map(usize::from);
            let before = slots.map(|slot| self.tracks[slot].speed);
            most = max(most, joint.solve(self.tracks, &self.pace));
            for (slot, before) in slots.into_iter().zip(before) {
                let track = &mut self.tracks[slot];
                track.shift = track.shift - (track.speed - before) * delay;
            }
            next = joint.onward(slot).0;
        }
        most
    }

    fn finish_joint(&mut self, rank: usize) {
        let (handle, joint) = self.joints.at_mut(rank);
        let Some(changes) = joint.finish(self.tracks, &self.pace) else { return };
        // A joint's lever arms change with each slice, so it makes its own first guess.
        for (slot, change) in joint.slots().into_iter().zip(changes) {
            if let Some(mover) = self.movers.get_mut(slot) {
                mover.free = mover.free + change;
            }
        }
        if joint.is_broken() {
            let (body, slot) = (joint.bodies().0, joint.slots()[0]);
            let centre = self.movers[slot].centre + self.tracks[usize::from(slot)].shift.linear();
            let (point, strain) = ((centre + joint.first_arm()).sanitized(), joint.strain());
            self.events.record(Event::Break { joint: JointId(handle), body, point, strain });
            self.census.any_joint_broken = true;
        }
    }
}
