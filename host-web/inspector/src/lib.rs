//! What tools need from an engine and pages do not. Internal to the npm package.
//!
//! This module imports the memory of a running `wobble-web-engine`, and works on its state in
//! place. A page that uses no tool therefore downloads none of this code. Each export takes the
//! address that the engine's `wobble_storage_ptr` returns.

// It compiles elsewhere only to be linted.
#![cfg_attr(target_arch = "wasm32", no_std)]
// Exported names, and pointers from the host.
#![allow(unsafe_code)]

#[allow(dead_code, reason = "only the engine has a table of views")]
#[path = "../../engine/src/storage.rs"]
mod storage;

use storage::EngineStorage;
use wobble_core::Physics;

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
    unsafe { &mut *storage.cast::<EngineStorage>() }
}

#[unsafe(no_mangle)]
extern "C" fn revision() -> u32 {
    wobble_core::REVISION
}

#[unsafe(no_mangle)]
unsafe extern "C" fn state_hash(storage: *mut u8) -> u64 {
    // SAFETY: the host passes its engine's address.
    unsafe { physics(storage) }.state_hash()
}
