//! Arithmetic that is written once, for one contact or for four side by side.

use core::ops::{Add, Mul, Sub};
use wide::f32x4;

/// Whether the target has vector instructions. The bits are the same either way.
pub(crate) const HAS_SIMD: bool =
    cfg!(any(target_feature = "sse2", target_arch = "aarch64", target_feature = "simd128"));

/// Adding this and subtracting it again rounds a small number to about a millionth.
const ROUNDING_OFFSET: f32 = 16.0;

/// One `f32`, or four.
pub(crate) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ZERO: Self;
    /// Whether a branch around some work is cheaper than doing it. The bits are the same either
    /// way.
    const IS_SCALAR: bool;

    fn splat(value: f32) -> Self;
    fn abs(self) -> Self;
    fn at_least(self, other: Self) -> Self;
    fn at_most(self, other: Self) -> Self;
    /// `then` where this is below `other`, and `otherwise` elsewhere.
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self;
    fn is_any_below(self, other: Self) -> bool;

    #[inline(always)]
    fn if_negative(self, then: Self, otherwise: Self) -> Self {
        self.if_below(Self::ZERO, then, otherwise)
    }

    #[inline(always)]
    fn is_any_negative(self) -> bool {
        self.is_any_below(Self::ZERO)
    }

    /// Clamps it to ±`size`.
    #[inline(always)]
    fn limited(self, size: Self) -> Self {
        if Self::IS_SCALAR && self.abs().is_any_below(size) {
            return self;
        }
        if Self::IS_SCALAR {
            core::hint::cold_path();
        }
        self.at_most(size).at_least(Self::ZERO - size)
    }

    /// Without this, a residual that shrinks in every pass would become a subnormal number.
    #[inline(always)]
    fn quantized(self) -> Self {
        (self + Self::splat(ROUNDING_OFFSET)) - Self::splat(ROUNDING_OFFSET)
    }
}

impl Real for f32 {
    const ZERO: Self = 0.0;
    const IS_SCALAR: bool = true;

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        crate::math::max(self, other)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        crate::math::min(self, other)
    }

    #[inline(always)]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        if self < other { then } else { otherwise }
    }

    #[inline(always)]
    fn is_any_below(self, other: Self) -> bool {
        self < other
    }
}

impl Real for f32x4 {
    const ZERO: Self = Self::ZERO;
    const IS_SCALAR: bool = false;

    #[inline(always)]
    fn abs(self) -> Self {
        f32x4::abs(self)
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        self.fast_max(other)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        self.fast_min(other)
    }

    #[inline(always)]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        self.simd_lt(other).select(then, otherwise)
    }

    #[inline(always)]
    fn is_any_below(self, other: Self) -> bool {
        self.simd_lt(other).any()
    }
}
