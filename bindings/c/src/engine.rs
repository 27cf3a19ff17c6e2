//! The opaque engine: its place in the caller's memory, and its last error.

use crate::arena::{self, ArenaPhysics, TABLE_ALIGNMENT};
use crate::capacity::WobbleCapacity;
use crate::failure::{Failure, Result};
use crate::pointers;
use crate::views::HostViews;
use core::cell::{Cell, RefCell};
use core::ffi::{CStr, c_char, c_void};
use core::fmt::Write;
use core::ptr;
use wobble_core::{Capacity, Physics};

/// What an engine's memory must be aligned to. `malloc` and an array of `uint64_t` both are.
pub const WOBBLE_ALIGNMENT: usize = 8;

/// The engine, and the most padding that can lie between it and its tables.
const HEADER_BYTES: usize = size_of::<WobbleEngine>() + TABLE_ALIGNMENT;
const _: () = assert!(align_of::<WobbleEngine>() <= WOBBLE_ALIGNMENT);

/// Every world, the objects in them, and the queue of events.
pub struct WobbleEngine {
    /// Its own address. The tables are found by pointer, so a moved copy must be refused.
    address: usize,
    /// The last call's name and its failure.
    failure: Cell<Option<(&'static str, Failure)>>,
    message: RefCell<heapless::String<160>>,
    /// It is borrowed while a callback runs.
    state: RefCell<(ArenaPhysics, HostViews)>,
}

impl WobbleEngine {
    /// # Safety
    ///
    /// `engine` is null, or points to readable memory of an engine's size.
    unsafe fn get<'a>(engine: *const Self) -> Option<&'a Self> {
        let engine = pointers::item(engine, "engine").ok()?;
        // SAFETY: the memory is readable, and any bits are a `usize`.
        let address = unsafe { (*engine.as_ptr()).address };
        if address != engine.addr().get() {
            return None;
        }
        // SAFETY: only `wobble_init` writes an engine's address into it.
        Some(unsafe { engine.as_ref() })
    }

    /// Runs the body of the export `name`, and records how it went. A failure returns zero.
    ///
    /// # Safety
    ///
    /// As for [`Self::get`].
    pub(crate) unsafe fn call<T: Default>(
        engine: *const Self,
        name: &'static str,
        body: impl FnOnce(&mut Physics, &mut HostViews) -> Result<T>,
    ) -> T {
        // SAFETY: the caller's promise is the same.
        let Some(engine) = (unsafe { Self::get(engine) }) else { return T::default() };
        let result = match engine.state.try_borrow_mut().as_deref_mut() {
            Ok((physics, views)) => body(physics, views),
            Err(_) => Err(Failure::Reentered),
        };
        engine.failure.set(result.as_ref().err().map(|&failure| (name, failure)));
        result.unwrap_or_default()
    }
}

/// The bytes of memory that an engine of this capacity needs. Returns 0 for a capacity that
/// `wobble_init` would refuse, and that call says why.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_size(capacity: *const WobbleCapacity) -> usize {
    // SAFETY: the header's contract.
    unsafe { plan(capacity) }.map_or(0, |(_, bytes)| bytes)
}

/// Makes an empty engine in `size` bytes of `memory`, which must then stay where it is. There is
/// nothing to shut down: free or reuse the memory when you have finished.
///
/// If it fails, it returns NULL and sets `*error` to a static message. `error` may be NULL.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_init(
    memory: *mut c_void,
    size: usize,
    capacity: *const WobbleCapacity,
    error: *mut *const c_char,
) -> *mut WobbleEngine {
    // SAFETY: the header's contract.
    let result = unsafe { init(memory, size, capacity) };
    if let Ok(error) = pointers::item(error, "error") {
        // SAFETY: the header's contract.
        unsafe { error.write(result.err().map_or(ptr::null(), CStr::as_ptr)) };
    }
    result.unwrap_or(ptr::null_mut())
}

/// Why the last call on this engine failed, or NULL if it succeeded. The text lasts until the
/// engine's next call.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_error(engine: *const WobbleEngine) -> *const c_char {
    // SAFETY: the header's contract.
    let Some(engine) = (unsafe { WobbleEngine::get(engine) }) else {
        return c"`engine` is null, has moved, or did not come from wobble_init".as_ptr();
    };
    let Some((name, failure)) = engine.failure.get() else { return ptr::null() };
    let mut message = engine.message.borrow_mut();
    message.clear();
    let _ = write!(message, "{name}: {failure}");
    while message.push('\0').is_err() {
        message.pop();
    }
    message.as_ptr().cast()
}

/// The core's capacity, and the bytes that it takes.
unsafe fn plan(
    capacity: *const WobbleCapacity,
) -> core::result::Result<(Capacity, usize), &'static CStr> {
    let capacity =
        pointers::item(capacity, "capacity").or(Err(c"`capacity` is null or misaligned"))?;
    // SAFETY: the header's contract.
    let capacity = unsafe { capacity.read() }.validate()?;
    let bytes = arena::measure(capacity).saturating_add(HEADER_BYTES);
    if bytes > isize::MAX as usize {
        return Err(c"the capacity needs more memory than this machine can address");
    }
    Ok((capacity, bytes))
}

unsafe fn init(
    memory: *mut c_void,
    size: usize,
    capacity: *const WobbleCapacity,
) -> core::result::Result<*mut WobbleEngine, &'static CStr> {
    // SAFETY: the header's contract.
    let (capacity, bytes) = unsafe { plan(capacity) }?;
    if memory.is_null() {
        return Err(c"`memory` is null");
    }
    if !memory.addr().is_multiple_of(WOBBLE_ALIGNMENT) {
        return Err(c"`memory` is not aligned to WOBBLE_ALIGNMENT");
    }
    if size < bytes {
        return Err(c"`size` is less than wobble_size gives for this capacity");
    }

    let engine = memory.cast::<WobbleEngine>();
    let tables = engine.wrapping_add(1).cast::<u8>();
    let tables = tables.map_addr(|address| address.next_multiple_of(TABLE_ALIGNMENT));
    // SAFETY: the memory is aligned, and holds the engine, the padding and the tables.
    unsafe {
        engine.write(WobbleEngine {
            address: engine.addr(),
            failure: Cell::new(None),
            message: RefCell::default(),
            state: RefCell::new((arena::lay_out(tables, capacity).0, HostViews::NONE)),
        });
    }
    Ok(engine)
}
