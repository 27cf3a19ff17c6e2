//! Checks the pointers that come from C, as far as a pointer can be checked.

use crate::failure::{Failure, Result};
use core::ptr::NonNull;
use wobble_core::Error;

/// A pointer to one item. `name` is the argument's.
pub(crate) fn item<T>(pointer: *const T, name: &'static str) -> Result<NonNull<T>> {
    let pointer = NonNull::new(pointer.cast_mut()).ok_or(Failure::Null(name))?;
    if pointer.is_aligned() { Ok(pointer) } else { Err(Failure::Misaligned(name)) }
}

/// A pointer to `count` items. It may be null if there are none.
pub(crate) fn array<T>(start: *const T, count: usize, name: &'static str) -> Result<NonNull<[T]>> {
    // This catches a negative count.
    let limit = isize::MAX as usize / size_of::<T>();
    if count > limit {
        return Err(Error::over_limit(name, limit).into());
    }
    let start = if count == 0 { NonNull::dangling() } else { item(start, name)? };
    Ok(NonNull::slice_from_raw_parts(start, count))
}
