//! Arithmetic that is written once, for one contact or for four side by side.

use core::ops::{Add, Mul, Sub};
use wide::f32x4;

/// Whether the target works on four numbers as fast as on one. The bits are the same either way.
pub(crate) const HAS_LANES: bool =
    cfg!(any(target_feature = "sse2", target_arch = "aarch64", target_feature = "simd128"));

/// Adding this and taking it away again rounds a small number to about a millionth.
const COARSE: f32 = 16.0;

pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ZERO: Self;

    fn all(value: f32) -> Self;
    fn larger(self, other: Self) -> Self;
    fn smaller(self, other: Self) -> Self;
    /// `then` where this is below zero, and `otherwise` elsewhere.
    fn if_negative(self, then: Self, otherwise: Self) -> Self;
    fn is_any_negative(self) -> bool;

    /// Without this, what each pass leaves of an error would shrink toward subnormal numbers.
    #[inline(always)]
    fn coarse(self) -> Self {
        (self + Self::all(COARSE)) - Self::all(COARSE)
    }
}

impl Lanes for f32 {
    const ZERO: Self = 0.0;

    #[inline(always)]
    fn all(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        crate::math::max(self, other)
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        crate::math::min(self, other)
    }

    #[inline(always)]
    fn if_negative(self, then: Self, otherwise: Self) -> Self {
        if self < 0.0 { then } else { otherwise }
    }

    #[inline(always)]
    fn is_any_negative(self) -> bool {
        self < 0.0
    }
}

impl Lanes for f32x4 {
    const ZERO: Self = Self::ZERO;

    #[inline(always)]
    fn all(value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.fast_max(other)
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.fast_min(other)
    }

    #[inline(always)]
    fn if_negative(self, then: Self, otherwise: Self) -> Self {
        self.simd_lt(Self::ZERO).select(then, otherwise)
    }

    #[inline(always)]
    fn is_any_negative(self) -> bool {
        self.simd_lt(Self::ZERO).any()
    }
}
