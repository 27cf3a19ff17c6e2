//! The exports that only the build with the solid solver has.

use crate::{engine, physics};
use core::fmt::Write;
use wobble_core::{Error, Handle};

/// Why the last create was refused, and then a zero byte.
pub type Refusal = heapless::String<200>;

/// Writes the reason for a refusal. A full table gets no text, because the host knows its limit.
pub fn explain(error: Option<Error>, refusal: &mut Refusal) {
    refusal.clear();
    if let Some(error) = error.filter(|error| !matches!(error, Error::Full(_))) {
        let _ = write!(refusal, "{error}");
    }
    let _ = refusal.push('\0');
}

#[unsafe(no_mangle)]
extern "C" fn wobble_refusal_ptr() -> *const u8 {
    engine().refusal.as_ptr()
}

/// Whether an object still exists. A joint can break while the host is not listening for events.
#[unsafe(no_mangle)]
extern "C" fn wobble_is_live(handle: u32) -> bool {
    physics().world_of(Handle(handle)).is_ok()
}
