//! Arithmetic that gives the same bits on every machine, for apps as well as the core.
//!
//! IEEE 754 fixes + − × ÷ and the square root. The rest comes from `libm`.
//! Nothing here depends on the sign of a zero or produces a subnormal, because machines disagree
//! about both.
//!
//! On a target with no operating system, the helpers with the most callers are not inlined, because
//! a microcontroller runs out of flash long before it runs out of time.

mod bounds;
mod rotation;
mod vec2;

pub use crate::self_test::test_maths as self_test;
pub(crate) use bounds::Bounds;
pub(crate) use rotation::Rotation;
pub use vec2::{Vec2, vec2};

use core::f32::consts::{PI, TAU};

/// The largest magnitude of any number that the engine takes in, stores or reports. A product of
/// four of them is still finite.
pub const LARGEST: f32 = 1e9;

/// State smaller than this is zero. A product of six such numbers is still a normal float.
const SMALLEST: f32 = 1e-6;

/// Below this, in radians, an angle is its own sine and tangent. `libm` says so too, but as
/// compiled for the ARM11 it first divides the angle by 2¹²⁰, which underflows.
const TINY_ANGLE: f32 = 1.0 / 4096.0;

/// Above this, adjacent `f32`s are five turns apart, so an angle counts as zero. That keeps
/// `libm`'s argument reduction for huge angles, 3 KB of code and tables, out of a build.
const HUGE_ANGLE: f32 = 4e8;

/// The bits of the absolute value. They compare as the floats do, and on the ARM11 far more
/// cheaply.
#[inline]
fn magnitude_bits(value: f32) -> u32 {
    value.to_bits() & !(1 << 31)
}

/// `value` made safe to store: zero if it is below 10⁻⁶ or NaN, and clamped to ±[`LARGEST`].
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn sanitize(value: f32) -> f32 {
    #[cold]
    fn sanitize_large(value: f32) -> f32 {
        if value.is_nan() { 0.0 } else { limit(value, LARGEST) }
    }
    let magnitude = magnitude_bits(value);
    if magnitude.wrapping_sub(SMALLEST.to_bits()) <= LARGEST.to_bits() - SMALLEST.to_bits() {
        return value;
    }
    // Zeros are common too, but it is faster overall to keep the other path free of jumps.
    core::hint::cold_path();
    if value.abs() < SMALLEST { 0.0 } else { sanitize_large(value) }
}

/// The former name of [`sanitize`].
#[doc(hidden)]
#[inline]
pub fn tame(value: f32) -> f32 {
    sanitize(value)
}

/// The smaller of two numbers. Unlike `f32::min`, it picks the same of two zeros everywhere.
#[inline]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger of two numbers. Unlike `f32::max`, it picks the same of two zeros everywhere.
#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `value` clamped to `low..=high`.
#[inline]
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// `value` clamped to ±`size`.
#[inline]
pub fn limit(value: f32, size: f32) -> f32 {
    clamp(value, -size, size)
}

/// The number that is `share` of the way from `from` to `to`.
#[inline]
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The square root.
#[cfg(not(all(target_arch = "arm", target_os = "horizon")))]
#[inline]
pub fn sqrt(value: f32) -> f32 {
    libm::sqrtf(value)
}

/// The square root: one instruction, where `libm` takes 53 for the same bits.
#[cfg(all(target_arch = "arm", target_os = "horizon"))]
#[allow(unsafe_code)]
#[inline]
pub fn sqrt(value: f32) -> f32 {
    let root;
    // SAFETY: every 3DS has VFPv2, and the instruction touches only its two registers.
    unsafe {
        core::arch::asm!(
            "vsqrt.f32 {root}, {value}",
            root = lateout(sreg) root,
            value = in(sreg) value,
            options(pure, nomem, nostack),
        );
    }
    root
}

/// The sine and cosine of an angle in radians.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn sin_cos(radians: f32) -> (f32, f32) {
    // Adding zero turns −0 into +0.
    match magnitude_bits(radians) {
        size if size < TINY_ANGLE.to_bits() => (radians + 0.0, 1.0),
        size if size < HUGE_ANGLE.to_bits() => libm::sincosf(radians),
        _ => (0.0, 1.0),
    }
}

/// The tangent of an angle in radians.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn tan(radians: f32) -> f32 {
    match magnitude_bits(radians) {
        size if size < TINY_ANGLE.to_bits() => radians,
        size if size < TAU.to_bits() => libm::tanf(radians),
        _ => {
            let (sin, cos) = sin_cos(radians);
            sin / cos
        }
    }
}

/// The angle of the point (x, y), in radians from −π to π.
pub fn atan2(y: f32, x: f32) -> f32 {
    // Adding zero turns −0 into +0.
    libm::atan2f(y + 0.0, x + 0.0)
}

/// What is left of a quantity that decays at `rate` a second for `seconds`.
pub fn decay(rate: f32, seconds: f32) -> f32 {
    /// At this exponent the result is under 10⁻⁸, and not far beyond it `expf` underflows.
    const MAX_EXPONENT: f32 = 20.0;
    let exponent = rate * seconds;
    if exponent > MAX_EXPONENT { 0.0 } else { libm::expf(-exponent) }
}

/// The same direction as `radians`, from −π to π.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn wrap_angle(radians: f32) -> f32 {
    if radians.abs() <= PI {
        return radians;
    }
    let turns = (radians / TAU + if radians > 0.0 { 0.5 } else { -0.5 }) as i32;
    limit(radians - turns as f32 * TAU, PI)
}

/// An angle in degrees, in radians.
#[inline]
pub fn radians(degrees: f32) -> f32 {
    degrees * (PI / 180.0)
}

/// An angle in radians, in degrees.
#[inline]
pub fn degrees(radians: f32) -> f32 {
    radians * (180.0 / PI)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sanitize_keeps_ordinary_numbers_and_nothing_else() {
        for kept in [1.5, -3e8, 2e-6] {
            assert_eq!(sanitize(kept), kept);
        }
        for dropped in [f32::NAN, -0.0, 9e-7, -1e-40] {
            assert_eq!(sanitize(dropped).to_bits(), 0);
        }
        assert_eq!([sanitize(f32::INFINITY), sanitize(-3e38)], [LARGEST, -LARGEST]);
    }

    #[test]
    fn tiny_angles_give_the_bits_that_libm_does() {
        for angle in [1e-6, -1e-4, TINY_ANGLE.next_down(), TINY_ANGLE, -TINY_ANGLE] {
            assert_eq!((sin_cos(angle), tan(angle)), (libm::sincosf(angle), libm::tanf(angle)));
        }
    }

    #[test]
    fn the_sign_of_a_zero_does_not_turn_an_angle() {
        assert_eq!(atan2(-0.0, -1.0), atan2(0.0, -1.0));
    }

    #[test]
    fn a_wrapped_angle_points_the_same_way() {
        for (angle, wrapped) in [(190.0, -170.0), (-190.0, 170.0), (725.0, 5.0), (-90.0, -90.0)] {
            assert!((degrees(wrap_angle(radians(angle))) - wrapped).abs() < 1e-3, "{angle}");
        }
    }
}
