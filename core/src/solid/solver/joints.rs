//! The joints' part in a tick.

use super::{Mover, Solver};
use crate::math::max;
use crate::solid::joints::End;
use crate::{Event, JointId};

/// The most passes over the joints in a slice. A chain needs them when its load is heavy.
const ROUNDS: usize = 12;
/// The joints are solved once a pass changes no speed by more than this, in px/s.
const SETTLED: f32 = 0.05;
/// The most k·h² that strain may give a body. At 4 it would shake itself apart.
const MOST_STRESS: f32 = 0.5;

impl Solver<'_, '_, '_> {
    /// Gives each body the list of its joints.
    pub(super) fn link_joints(&mut self) {
        self.joints.for_each(|handle, joint| {
            for (slot, next) in joint.slots().into_iter().zip(&mut joint.next) {
                if let Some(mover) = self.movers.get_mut(slot) {
                    mover.stress = [0.0; 2];
                    *next = core::mem::replace(&mut mover.first_joint, handle.slot());
                }
            }
        });
    }

    /// Whether a joint between two bodies lets them pass through each other.
    pub(super) fn are_joined_apart(&self, [slot, other]: [u16; 2]) -> bool {
        let mut next = self.movers[slot].first_joint;
        while next != 0 {
            let (_, joint) = self.joints.in_slot(next);
            let (after, end) = joint.onward(slot);
            if end == other && !joint.collides() {
                return true;
            }
            next = after;
        }
        false
    }

    /// A taut joint turns its bodies back into line as a stiff spring would, and a light link under
    /// a heavy load would swing faster than a slice can follow. Such a body is given just the
    /// inertia and mass that keep it steady. Returns its inverse mass and inertia.
    fn steadied(mover: &Mover) -> [f32; 2] {
        [0, 1].map(|kind| {
            mover.give[kind] / max(mover.give[kind] * mover.stress[kind] / MOST_STRESS, 1.0)
        })
    }

    pub(super) fn ready_joints(&mut self) {
        self.joints.for_each(|_, joint| {
            for (end, slot) in joint.slots().into_iter().enumerate() {
                if let Some(mover) = self.movers.get_mut(slot) {
                    let [sideways, turning] =
                        joint.stress(end, self.bodies.in_slot(slot).1.own_centre(), self.pace.h);
                    mover.stress = [mover.stress[0] + sideways, mover.stress[1] + turning];
                }
            }
        });
        self.joints.for_each(|_, joint| {
            let movers = joint.slots().map(|slot| Some((self.movers.get(slot)?, slot)));
            let is_active = movers.iter().flatten().any(|(mover, _)| mover.is_active());
            self.census.any_joint_awake |= is_active;
            joint.ready(is_active.then(|| {
                movers.map(|mover| {
                    mover.map_or(End::GROUND, |(mover, slot)| End {
                        centre: mover.centre,
                        angle: mover.angle,
                        own_centre: self.bodies.in_slot(slot).1.own_centre(),
                        give: Self::steadied(mover),
                    })
                })
            }));
        });
    }

    #[inline(never)]
    pub(super) fn warm_up_joints(&mut self) {
        if self.census.any_joint_awake {
            self.joints.for_each(|_, joint| joint.warm_up(self.tracks, &self.pace));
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
            self.joints.at(rank).1.pull_together(self.tracks, &self.pace);
            self.finish_joint(rank);
        }
    }

    fn finish_joint(&mut self, rank: usize) {
        let (handle, joint) = self.joints.at_mut(rank);
        let Some(changes) = joint.finish(&self.pace) else { return };
        // A joint's lever arms change with each slice, so it makes its own first guess.
        for (slot, change) in joint.slots().into_iter().zip(changes) {
            if let Some(mover) = self.movers.get_mut(slot) {
                mover.free = mover.free + change;
            }
        }
        if joint.is_broken() {
            let (body, slot) = (joint.bodies().0, joint.slots()[0]);
            let centre = self.movers[slot].centre + self.tracks[usize::from(slot)].shift.linear();
            let (point, strain) = ((centre + joint.first_arm()).tamed(), joint.strain());
            self.events.record(Event::Break { joint: JointId(handle), body, point, strain });
            self.census.any_joint_broken = true;
        }
    }
}
