//! The float unit's mode and flags: MXCSR on x86-64, FPSCR on the ARM11.

use core::hint::black_box;

/// Turns on flush-to-zero, and proves that it works and that an underflow is noticed.
pub fn flush_to_zero() -> Result<(), &'static str> {
    register::write(register::FLUSHING);
    let flushed = black_box(black_box(f32::MIN_POSITIVE) / 3.0).to_bits() == 0;
    let noticed = take_underflow().is_some();
    if flushed && noticed { Ok(()) } else { Err("this machine does not flush to zero") }
}

/// Whether a subnormal has come out of or gone into any operation since this was last asked.
pub fn take_underflow() -> Option<&'static str> {
    let flags = register::read();
    register::write(flags & !(register::UNDERFLOW | register::SUBNORMAL_INPUT));
    if flags & register::UNDERFLOW != 0 {
        Some("underflow")
    } else {
        (flags & register::SUBNORMAL_INPUT != 0).then_some("subnormal input")
    }
}

/// Flips the one bit that turns rounding to nearest into rounding upward.
pub fn round_upward() {
    register::write(register::read() ^ register::ROUND_UPWARD);
}

#[cfg(target_arch = "x86_64")]
mod register {
    use core::arch::asm;

    /// Flush to zero and denormals are zero, with every exception masked as usual.
    pub const FLUSHING: u32 = 0x9fc0;
    pub const UNDERFLOW: u32 = 1 << 4;
    pub const SUBNORMAL_INPUT: u32 = 1 << 1;
    pub const ROUND_UPWARD: u32 = 1 << 14;

    pub fn read() -> u32 {
        let mut value = 0_u32;
        // SAFETY: it stores four bytes in `value`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value) };
        value
    }

    pub fn write(value: u32) {
        // SAFETY: Rust assumes the default mode; that Wobble does not is what is being tested.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const value) };
    }
}

#[cfg(target_arch = "arm")]
mod register {
    use core::arch::asm;

    /// Flush to zero, default NaN and round to nearest, as every thread on a 3DS starts.
    pub const FLUSHING: u32 = 0x0300_0000;
    pub const UNDERFLOW: u32 = 1 << 3;
    pub const SUBNORMAL_INPUT: u32 = 1 << 7;
    pub const ROUND_UPWARD: u32 = 1 << 22;

    pub fn read() -> u32 {
        let value;
        // SAFETY: it only reads a register.
        unsafe { asm!("vmrs {}, fpscr", out(reg) value) };
        value
    }

    pub fn write(value: u32) {
        // SAFETY: Rust assumes the default mode; that Wobble does not is what is being tested.
        unsafe { asm!("vmsr fpscr, {}", in(reg) value) };
    }
}

/// The other targets run only in their default mode.
#[cfg(not(any(target_arch = "x86_64", target_arch = "arm")))]
mod register {
    pub const FLUSHING: u32 = 0;
    pub const UNDERFLOW: u32 = 1;
    pub const SUBNORMAL_INPUT: u32 = 2;
    pub const ROUND_UPWARD: u32 = 0;

    pub fn read() -> u32 {
        0
    }

    pub fn write(_: u32) {}
}
