//! What keeps a light link steady under a heavy load.
//!
//! A taut joint turns its bodies back into line as a stiff spring would. Where that spring is too
//! stiff for a slice to follow, a brake takes its step implicitly. It can only take energy away.

use super::ends::Ends;
use crate::math::{Vec2, limit};
use crate::solid::contacts::Pace;
use crate::solid::lanes::Lanes;
use crate::solid::twist::Twist;

/// The most k·h² that one joint's strain may put on a motion unbraked. At 4 in all, it would grow.
const MOST_STRESS: f32 = 0.25;
/// The furthest that an arm turns in a slice, in radians. Further, and the last slice's impulse
/// would be a wild guess.
const MOST_TURN: f32 = 0.25;

/// What the brakes have done in this slice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Brakes {
    /// To each body's spin.
    spins: [f32; 2],
    /// The impulse across a link.
    across: f32,
}

/// What to add to a speed that a brake has already changed by `done`, under a k·h² of `stress`.
#[inline(always)]
fn brake(speed: f32, done: f32, stress: f32) -> Option<f32> {
    (stress > MOST_STRESS).then(|| ((speed - done) * (MOST_STRESS / stress) - speed).coarse())
}

impl Brakes {
    /// Brakes the spin of each body that is tied off its centre. `load` is the joint's impulse.
    #[inline(always)]
    pub fn hold_spins(&mut self, ends: &Ends, load: f32, speeds: &mut [Twist; 2], pace: &Pace) {
        for ((speed, done), twist) in speeds.iter_mut().zip(&mut self.spins).zip(ends.twists) {
            if twist > 0.0 {
                let braking = brake(speed.turn, *done, load * pace.h * twist).unwrap_or(0.0);
                let spin = limit(speed.turn + braking, MOST_TURN * pace.rate);
                *done += spin - core::mem::replace(&mut speed.turn, spin);
            }
        }
    }

    /// Brakes the ends of a link as they pass each other along `aside`. `stress` is its k·h² for a
    /// unit mass, and `give` is what a unit impulse that way adds to their speed.
    #[inline(always)]
    pub fn hold_across(
        &mut self,
        ends: &Ends,
        (aside, give): (Vec2, f32),
        stress: f32,
        speeds: &mut [Twist; 2],
    ) {
        let speed = ends.relative(speeds).linear().dot(aside);
        if let Some(change) = brake(speed, self.across * give, stress * give) {
            let impulse = change / give;
            ends.apply(speeds, aside * impulse, 0.0);
            self.across += impulse;
        }
    }

    /// Adds what they have done to `changes`. `aside` is across the link, if it is one.
    #[inline(always)]
    pub fn add_to(&self, ends: &Ends, aside: Option<Vec2>, changes: &mut [Twist; 2]) {
        if let Some(aside) = aside.filter(|_| self.across != 0.0) {
            ends.apply(changes, aside * self.across, 0.0);
        }
        changes.iter_mut().zip(self.spins).for_each(|(change, spin)| change.turn += spin);
    }
}
