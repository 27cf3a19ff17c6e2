//! What tools need from an engine and pages do not. Internal to the npm package.
//!
//! This module imports the memory of a running `wobble-web-engine`, and works on its state in
//! place. A page that uses no tool therefore downloads none of this code. Each export takes the
//! address that the engine's `wobble_storage_ptr` returns.

// It compiles elsewhere only to be linted.
#![cfg_attr(target_arch = "wasm32", no_std)]
// Exported names, and pointers from the host.
#![allow(unsafe_code)]

mod figures;
mod objects;
#[path = "../../engine/src/storage.rs"]
mod storage;
#[allow(dead_code, reason = "only the engine makes the table")]
#[path = "../../engine/src/views.rs"]
mod views;

use core::{fmt::Write, slice};
use storage::{EngineStorage, VIEWS};
use wobble_core::Physics;

/// The longest reason for refusing a snapshot. `src/inspector/module.ts` has this number too.
const REASON_BYTES: usize = 256;

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

/// The engine whose state is at an address.
///
/// # Safety
///
/// `storage` comes from the engine that was built with this module, and nothing else uses it.
unsafe fn physics<'a>(storage: *mut u8) -> &'a mut Physics {
    // SAFETY: as above. The state holds no pointers, so it means the same to both modules.
    unsafe { &mut *(*storage.cast::<EngineStorage>()).without_solvers() }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn state_hash(storage: *mut u8) -> u64 {
    // SAFETY: the host passes its engine's address.
    unsafe { physics(storage) }.state_hash()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn snapshot_len(storage: *mut u8) -> usize {
    // SAFETY: the host passes its engine's address.
    unsafe { physics(storage) }.snapshot_len()
}

/// Writes a snapshot to a buffer. Returns its length, or 0 if the buffer is too short.
#[unsafe(no_mangle)]
unsafe extern "C" fn save(storage: *mut u8, start: *mut u8, len: usize) -> usize {
    // SAFETY: the host passes its engine's address, and a buffer of its own.
    let (physics, buffer) = unsafe { (physics(storage), slice::from_raw_parts_mut(start, len)) };
    physics.save(buffer).unwrap_or(0)
}

/// Loads a snapshot, and returns 0. If it is refused, this writes the reason over it, and returns
/// the reason's length. The buffer must have room for [`REASON_BYTES`], however short the snapshot.
#[unsafe(no_mangle)]
unsafe extern "C" fn load(storage: *mut u8, start: *mut u8, len: usize) -> usize {
    // SAFETY: the host passes its engine's address, and a buffer of its own.
    let (physics, buffer) =
        unsafe { (physics(storage), slice::from_raw_parts_mut(start, len.max(REASON_BYTES))) };
    let Err(error) = physics.load(&buffer[..len]) else { return 0 };
    let mut reason = heapless::String::<REASON_BYTES>::new();
    let _ = write!(reason, "{error}");
    buffer[..reason.len()].copy_from_slice(reason.as_bytes());
    reason.len()
}
