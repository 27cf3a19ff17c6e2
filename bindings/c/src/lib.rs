//! The core as a static library for C. `include/wobble.h` is generated from this crate, so the
//! comments of its exports are written for C programmers.
//!
//! All exports share one safety contract, which the header states: a pointer is null, or it points
//! to as much memory as the call is told of.

// Only a build that cannot unwind can do without `std`. The `c` profile is one.
#![cfg_attr(panic = "abort", no_std)]
#![allow(unsafe_code, reason = "exported names, and pointers from C")]

mod arena;
mod capacity;
mod engine;
mod failure;
mod features;
mod objects;
mod pointers;
mod state;
mod views;

#[cfg(target_endian = "big")]
compile_error!("the ops take little-endian numbers, and this crate passes C's own to them");

/// No input makes the engine panic, so this is reached only if its memory was overwritten.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // On a bare ARM board, the C library's `abort` would bring in signals and a heap.
    #[cfg(target_arch = "arm")]
    // SAFETY: an undefined instruction traps, and does not return.
    unsafe {
        core::arch::asm!("udf #0", options(noreturn, nomem, nostack))
    }
    #[cfg(not(target_arch = "arm"))]
    {
        unsafe extern "C" {
            safe fn abort() -> !;
        }
        abort()
    }
}
