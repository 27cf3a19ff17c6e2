//! Compares what this build computes with what every standard build does.

mod maths;
mod scenes;

use core::fmt;

/// Checks that this build gives the standard bits, which are those of every other machine.
///
/// It tests the arithmetic, the functions that come from `libm`, and a short scene for each solver.
/// So it notices fused multiply-add, the x87's excess precision, another rounding mode, and a
/// `libm` that rounds differently. Flushing subnormals to zero is allowed. Call it in a test, or at
/// start-up on the thread that will tick.
///
/// It needs no allocator, but builds its scenes on the stack and links the collision code. On a
/// microcontroller, [`math::self_test`](crate::math::self_test) is far smaller.
///
/// ```
/// wobble_core::self_test()?;
/// # Ok::<(), wobble_core::SelfTestError>(())
/// ```
pub fn self_test() -> Result<(), SelfTestError> {
    test_maths()?;
    run(scenes::CHECKS)
}

/// The part of [`self_test`](crate::self_test) that needs no engine: the arithmetic and `libm`.
pub fn test_maths() -> Result<(), SelfTestError> {
    run(maths::CHECKS)
}

/// The first check of [`self_test`] that gave other bits. Its message names the likely cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SelfTestError {
    check: &'static str,
    cause: &'static str,
    expected: u64,
    actual: u64,
}

impl SelfTestError {
    /// What was computed, such as `"libm::expf"`.
    pub fn check(&self) -> &'static str {
        self.check
    }
}

impl fmt::Display for SelfTestError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { check, cause, expected, actual } = self;
        write!(
            formatter,
            "this build does not give Wobble's standard bits: {check} gives {actual:#x}, \
             not {expected:#x}. {cause}"
        )
    }
}

impl core::error::Error for SelfTestError {}

struct Check {
    name: &'static str,
    /// Returns the bits of a result, or a hash of many.
    compute: fn() -> u64,
    expected: u64,
    /// What a failure means, given that the checks before it have passed.
    cause: &'static str,
}

fn run(checks: &[Check]) -> Result<(), SelfTestError> {
    checks.iter().try_for_each(|&Check { name, compute, expected, cause }| {
        let actual = compute();
        let error = SelfTestError { check: name, cause, expected, actual };
        if actual == expected { Ok(()) } else { Err(error) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::string::ToString;

    #[test]
    fn this_build_gives_the_standard_bits() {
        assert_eq!(self_test().map_err(|error| error.to_string()), Ok(()));
    }

    #[test]
    fn a_function_that_is_one_bit_out_for_a_few_arguments_is_named() {
        let exponential = maths::CHECKS.iter().find(|check| check.name == "libm::expf").unwrap();
        let compute = || {
            maths::hash_over(maths::EXPONENTS, |x| match libm::expf(x) {
                result if (-3.0..-2.0).contains(&x) => result.next_up(),
                result => result,
            })
        };
        let message = run(&[Check { compute, ..*exponential }]).unwrap_err().to_string();
        assert!(message.contains("libm::expf gives 0x"), "{message}");
        assert!(message.contains("version of libm"), "{message}");
    }
}
