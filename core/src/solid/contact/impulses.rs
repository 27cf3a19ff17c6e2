//! A contact's impulses, in their steady and their transient part.

use crate::math::{min, sanitize};
use crate::snapshot::state;
use crate::solid::simd::Real;

/// A body that is crushed asks for impulses without end. Their steady part is held to this, in
/// px/s.
const MAX_STEADY_IMPULSE: f32 = 3e4;

/// The impulses of the last microstep: at the two points, and then of friction.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Impulses<T> {
    pub total: [T; 3],
    /// The part that has lasted for some ticks. The rest is transient.
    pub steady: [T; 3],
}

impl Impulses<f32> {
    pub const ZERO: Self = Self { total: [0.0; 3], steady: [0.0; 3] };
    /// From one tick to the next, a steady impulse grows by at most this factor, and a little more.
    const STEADY_GROWTH: f32 = 1.5;

    #[inline(always)]
    pub fn normal(&self) -> f32 {
        self.total[0] + self.total[1]
    }

    #[inline(always)]
    pub fn steady_normal(&self) -> f32 {
        self.steady[0] + self.steady[1]
    }

    /// Starts a tick by dividing the total into its steady and its transient part. Returns whether
    /// it is all steady.
    #[inline(always)]
    pub fn update_steady(&mut self, seed: f32) -> bool {
        let limit = Self::STEADY_GROWTH * self.steady_normal() + seed;
        let is_steady = self.normal() <= limit && self.normal() <= MAX_STEADY_IMPULSE;
        self.steady = self.total;
        if !is_steady {
            let fraction = min(limit, MAX_STEADY_IMPULSE) / self.normal();
            self.steady.iter_mut().for_each(|steady| *steady = (*steady * fraction).quantized());
        }
        is_steady
    }

    pub fn scale(&mut self, factor: f32) {
        self.total = self.total.map(|total| sanitize(total * factor));
        self.steady = self.steady.map(|steady| sanitize(steady * factor));
    }
}

impl<T: Real> Impulses<T> {
    #[inline(always)]
    pub fn transient(&self) -> [T; 3] {
        let of = |row: usize| self.total[row] - self.steady[row];
        [of(0), of(1), of(2)]
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        let size = |[first, second, friction]: [T; 3]| first + second + friction.abs();
        !T::ZERO.is_any_below(self.total[0])
            && !T::ZERO.is_any_below(size(self.total) + size(self.steady))
    }

    /// Removes a fraction of the transient part. That is above zero, or a lane is left as it is.
    #[inline(always)]
    pub fn reduce_transient<const TWO: bool>(&mut self, fraction: T) {
        let transient = self.transient();
        let mut reduce = |row: usize| {
            let reduced = (self.total[row] - transient[row] * fraction).quantized();
            self.total[row] = if T::IS_SCALAR {
                reduced
            } else {
                T::ZERO.if_below(fraction, reduced, self.total[row])
            };
        };
        reduce(0);
        if TWO {
            reduce(1);
        }
        reduce(2);
    }
}

type StoredImpulses = Impulses<f32>;
state!(fixed StoredImpulses { total, steady });
