//! The length of a microstep, and the contact spring that goes with it.

use crate::solid::simd::Real;

/// A contact under a steady load is a spring, whose k·h² is this for a unit mass. So a pile has
/// one state of least energy, and comes to rest in it even when it is jammed between two walls.
const STIFFNESS: f32 = 1.7;
/// The fraction of the way to the spring's depth that a contact moves in a microstep.
const BIAS_RATE: f32 = 0.12;
/// The spring pushes no faster than this, in px/s, so that what it stores comes back as no bounce.
/// These speeds add up along a row of bodies.
const MAX_SPRING_SPEED: f32 = 0.35;

/// What every constraint of a microstep shares. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Microstep<T = f32> {
    /// Its length.
    pub h: T,
    pub inverse_h: T,
    /// From the start of the tick to its start.
    pub time: T,
    /// How far a contact's spring is compressed by each px/s of impulse.
    pub(super) compliance: T,
    /// How fast a contact moves toward that depth, for each px that it is away.
    pub(super) bias_rate: T,
    /// Whether any island may be refined.
    pub may_refine: bool,
}

impl Microstep {
    /// The first of a tick. Contacts are as stiff as `spring_rate` microsteps a second allow, which
    /// is no more than `rate`.
    pub fn new(rate: u32, spring_rate: u32) -> Self {
        let inverse_h = rate as f32;
        let ratio = spring_rate as f32 / inverse_h;
        Self {
            h: 1.0 / inverse_h,
            inverse_h,
            time: 0.0,
            may_refine: false,
            compliance: 1.0 / (STIFFNESS * ratio * ratio * inverse_h),
            bias_rate: BIAS_RATE * ratio * ratio * inverse_h,
        }
    }

    #[inline(always)]
    pub(super) fn splat<T: Real>(&self) -> Microstep<T> {
        let Self { h, inverse_h, time, compliance, bias_rate, may_refine } = *self;
        let [h, inverse_h, time, compliance, bias_rate] =
            [h, inverse_h, time, compliance, bias_rate].map(T::splat);
        Microstep { h, inverse_h, time, compliance, bias_rate, may_refine }
    }
}

impl<T: Real> Microstep<T> {
    /// How fast a contact may close when it is `error` short of its spring's depth.
    #[inline(always)]
    pub(super) fn spring_bias(&self, error: T) -> T {
        (error * self.bias_rate).at_least(T::splat(-MAX_SPRING_SPEED))
    }
}
