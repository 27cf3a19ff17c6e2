//! Calls on the engine as a whole: time, and its state.

use crate::engine::WobbleEngine;
use crate::failure::Failure;
use crate::pointers;
use core::ffi::c_void;

/// Advances every world by one tick: reads the layout, moves the bodies, and writes the poses.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_tick(engine: *mut WobbleEngine) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_tick", |physics, views| {
            physics.tick(views);
            Ok(true)
        })
    }
}

/// Sets the ticks in a second, from 1 to 1,000. A new engine has 60.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_set_tick_rate(engine: *mut WobbleEngine, rate: u32) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_set_tick_rate", |physics, _| {
            physics.set_tick_rate(rate)?;
            Ok(true)
        })
    }
}

/// Whether nothing in any world has moved for a while, so that ticks and drawing can stop until
/// your next call or change of layout.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_is_at_rest(engine: *mut WobbleEngine) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_is_at_rest", |physics, _| {
            Ok(physics.worlds().all(|(_, world)| world.is_at_rest()))
        })
    }
}

/// A hash of the whole state. It is the same on every machine, and for any capacity.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_state_hash(engine: *mut WobbleEngine) -> u64 {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_state_hash", |physics, _| Ok(physics.state_hash()))
    }
}

/// Checks that this build gives the standard bits on this thread, whose floating-point mode your
/// program may have changed. If not, `wobble_error` names what differs. It leaves the engine's
/// state alone, and builds its own scenes on the stack.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_self_test(engine: *mut WobbleEngine) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_self_test", |_, _| {
            wobble_core::self_test().map_err(|error| Failure::OtherBits(error.check()))?;
            Ok(true)
        })
    }
}

/// How many bytes `wobble_save` would write now.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_snapshot_size(engine: *mut WobbleEngine) -> usize {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_snapshot_size", |physics, _| Ok(physics.snapshot_len()))
    }
}

/// Writes the whole state to a buffer of `size` bytes, and returns how many it took. The bytes are
/// the same on every machine.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_save(
    engine: *mut WobbleEngine,
    buffer: *mut c_void,
    size: usize,
) -> usize {
    // SAFETY: the header's contract. The core only reads the bytes that it has written.
    unsafe {
        WobbleEngine::call(engine, "wobble_save", |physics, _| {
            Ok(physics.save(pointers::array(buffer.cast::<u8>(), size, "buffer")?.as_mut())?)
        })
    }
}

/// Replaces the whole state with exactly the bytes that `wobble_save` wrote, on any machine. It
/// refuses a snapshot that is damaged or does not fit. The next tick poses the loaded objects'
/// views, and any other view keeps the pose that it had.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_load(
    engine: *mut WobbleEngine,
    snapshot: *const c_void,
    size: usize,
) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_load", |physics, _| {
            physics.load(pointers::array(snapshot.cast::<u8>(), size, "snapshot")?.as_ref())?;
            Ok(true)
        })
    }
}
