//! A joint's first guess at a slice's impulse is the last slice's. After a violent blow, those of a
//! machine may no longer balance, and would add energy slice after slice.

use super::{Joint, Work};
use crate::JointKind;
use crate::math::{clamp, sanitize};
use crate::solid::contacts::Pace;
use crate::solid::twist::{Track, Twist};
use crate::storage::PoolSlice;

/// Guesses that would part a joint's ends by more than this in a slice, in px, are wild.
const WILD: f32 = 8.0;

/// Cuts the wild guesses, all by one share, to what leaves the bodies with the least energy.
#[inline]
pub(crate) fn tame_wild_guesses(
    joints: &mut PoolSlice<'_, Joint>,
    tracks: &mut [Track],
    pace: &Pace,
) {
    let mut any = false;
    joints.for_each(|_, joint| {
        joint.is_wild = joint.is_holding() && joint.parting(tracks).size(0.0) * pace.h > WILD;
        any |= joint.is_wild;
    });
    if any {
        cut(joints, tracks);
    }
}

#[cold]
fn cut(joints: &mut PoolSlice<'_, Joint>, tracks: &mut [Track]) {
    let wild = || joints.iter().map(|(_, joint)| joint).filter(|joint| joint.is_wild);
    let power = |tracks: &[Track]| wild().map(|joint| joint.power(tracks)).sum::<f32>();
    let with = power(tracks);
    wild().for_each(|joint| joint.apply_guess(tracks, -1.0));
    let without = power(tracks);
    let share =
        if with > without { clamp(sanitize(without / (without - with)), 0.0, 1.0) } else { 0.0 };
    joints.for_each(|_, joint| {
        if joint.is_wild {
            joint.loads.point = (joint.loads.point * share).sanitized();
            joint.loads.limit = sanitize(joint.loads.limit * share);
            joint.apply_guess(tracks, 1.0);
        }
    });
}

impl Joint {
    /// Whether it is at work, and should add no energy.
    #[inline(always)]
    fn is_holding(&self) -> bool {
        matches!(self.work, Work::Hinge(_) | Work::Link(_)) && self.def.kind != JointKind::Spring
    }

    #[inline(always)]
    fn parting(&self, tracks: &[Track]) -> Twist {
        self.ends.relative(&self.ends.read(tracks, |track| track.speed))
    }

    /// How fast more of its guess would add energy. A motor's part is left out, as it may.
    fn power(&self, tracks: &[Track]) -> f32 {
        let parting = self.parting(tracks).sanitized();
        (parting.linear().dot(self.impulse().0.sanitized()) + parting.turn * self.loads.limit)
            * self.ends.mass
    }

    fn apply_guess(&self, tracks: &mut [Track], times: f32) {
        self.ends.kick(tracks, self.impulse().0 * times, self.loads.limit * times);
    }
}
