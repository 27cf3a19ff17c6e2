//! The checks of the arithmetic, whose answers IEEE 754 fixes, and of `libm`.
//!
//! Every operand passes through `black_box`, so that the processor computes the result and the
//! compiler does not.

use super::Check;
use crate::math::{atan2, sin_cos, sqrt, tan};
use crate::random::Random;
use core::hint::black_box;
use wobble_contracts::hash::{StateHash, StateHasher};

/// How many arguments are tried in each range.
const SAMPLES: usize = 128;

/// These ranges reach each way in which `libm` reduces an argument.
const ANGLES: &[[f32; 2]] = &[[-0.8, 0.8], [-8.0, 8.0], [-1e3, 1e3], [-1e8, 1e8]];
const SLOPES: &[[f32; 2]] = &[[-0.5, 0.5], [-3.0, 3.0], [-1e4, 1e4]];
pub(super) const EXPONENTS: &[[f32; 2]] = &[[-0.01, 0.0], [-1.1, 0.0], [-20.0, 0.0]];
const SQUARES: &[[f32; 2]] = &[[0.0, 1e-6], [0.0, 4.0], [0.0, 1e18]];

const OTHER_LIBM: &str = "This version of libm computes it differently: see `cargo tree -i libm`.";

pub(super) const CHECKS: &[Check] = &[
    Check {
        name: "rounding",
        compute: rounding,
        expected: 0x3f80_0000_3f80_0001,
        cause: "The floating-point unit is not set to round to nearest.",
    },
    Check {
        name: "(a + b) - a",
        compute: absorbed_sum,
        expected: 0,
        cause: "Floats have excess precision, as on an x87 without SSE2, or sums are reordered.",
    },
    Check {
        name: "a * a - b",
        compute: product_and_sum,
        expected: 0,
        cause: "The compiler fuses multiplications with additions.",
    },
    Check {
        name: "a / 3",
        compute: || u64::from((black_box(5.0_f32) / 3.0).to_bits()),
        expected: 0x3fd5_5555,
        cause: "The compiler replaces divisions with multiplications.",
    },
    Check {
        name: "the square root",
        compute: || hash_over(SQUARES, sqrt),
        expected: 0x48ac_6087_b5e9_04c1,
        cause: "It is not correctly rounded.",
    },
    Check {
        name: "libm::sincosf",
        compute: || hash_over(ANGLES, |angle| <[f32; 2]>::from(sin_cos(angle))),
        expected: 0x6aea_727c_b542_7f99,
        cause: OTHER_LIBM,
    },
    Check {
        name: "libm::tanf",
        compute: || hash_over(ANGLES, tan),
        expected: 0x530d_021a_b7b7_ae1c,
        cause: OTHER_LIBM,
    },
    Check {
        name: "libm::atanf",
        compute: || hash_over(SLOPES, libm::atanf),
        expected: 0xd8d2_8326_0661_42fa,
        cause: OTHER_LIBM,
    },
    Check {
        name: "libm::atan2f",
        compute: || hash_over(SLOPES, |y| [atan2(y, 0.7), atan2(y, -1.3)]),
        expected: 0x8170_8f4c_0a45_2b41,
        cause: OTHER_LIBM,
    },
    Check {
        name: "libm::expf",
        compute: || hash_over(EXPONENTS, libm::expf),
        expected: 0x270b_8c59_2357_926b,
        cause: OTHER_LIBM,
    },
    Check {
        name: "libm::floorf",
        compute: || hash_over(SLOPES, libm::floorf),
        expected: 0xbe04_85e7_7417_0b25,
        cause: OTHER_LIBM,
    },
];

/// The first sum is half way between two floats, and the second is nearer to the upper one.
fn rounding() -> u64 {
    let [tie, above] = [0.5, 0.75].map(|share| black_box(1.0) + black_box(share * f32::EPSILON));
    u64::from(tie.to_bits()) << 32 | u64::from(above.to_bits())
}

/// Each small term is lost when its sum is rounded. `libm` computes with `f64` too.
fn absorbed_sum() -> u64 {
    let [a, b] = black_box([1.0, f32::EPSILON / 4.0]);
    let [c, d] = black_box([1.0, f64::EPSILON / 4.0]);
    u64::from((a + b - a).to_bits()) | (c + d - c).to_bits()
}

/// Each square loses its last term when it is rounded, unless it is fused with the subtraction.
fn product_and_sum() -> u64 {
    let [a, b] = black_box([1.0 + f32::EPSILON, 1.0 + 2.0 * f32::EPSILON]);
    let [c, d] = black_box([1.0 + f64::EPSILON, 1.0 + 2.0 * f64::EPSILON]);
    u64::from((a * a - b).to_bits()) | (c * c - d).to_bits()
}

/// A hash of `function` at the same random arguments every time.
pub(super) fn hash_over<T: StateHash>(ranges: &[[f32; 2]], function: fn(f32) -> T) -> u64 {
    let mut random = Random::new(1);
    let mut hasher = StateHasher::new();
    for &range in ranges {
        for _ in 0..SAMPLES {
            hasher.add(&function(black_box(random.between(range))));
        }
    }
    hasher.finish()
}
