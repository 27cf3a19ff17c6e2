//! A bump allocator that puts the engine's tables in the caller's buffer.
//!
//! The core collects each table from an iterator, which carries no context. The cursor is therefore
//! a global, and is locked while one engine is being laid out.

use core::alloc::Layout;
use core::ptr::{self, NonNull};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use wobble_core::{Backed, Backing, Capacity, Physics};

/// The alignment of the first table, which is the most that any table needs.
pub(crate) const TABLE_ALIGNMENT: usize = 16;

static IS_LOCKED: AtomicBool = AtomicBool::new(false);
/// Where the tables start, or null while they are only being measured.
static START: AtomicPtr<u8> = AtomicPtr::new(ptr::null_mut());
/// The bytes taken so far. It stays at `usize::MAX` after an overflow.
static USED: AtomicUsize = AtomicUsize::new(0);

pub(crate) type ArenaPhysics = Physics<Backed<Arena>>;

pub(crate) struct Arena;

impl Backing for Arena {
    type Table<T: Send + Sync + 'static> = Table<T>;
}

/// The bytes that the tables take, or `usize::MAX` if no buffer could hold them.
pub(crate) fn measure(capacity: Capacity) -> usize {
    // SAFETY: nothing is written without a start.
    unsafe { lay_out(ptr::null_mut(), capacity) }.1
}

/// Makes an empty engine with its tables at `start`, and counts their bytes.
///
/// # Safety
///
/// `start` is null, or is aligned to [`TABLE_ALIGNMENT`] and has [`measure`]'s bytes, which nothing
/// else uses while the engine lives.
pub(crate) unsafe fn lay_out(start: *mut u8, capacity: Capacity) -> (ArenaPhysics, usize) {
    lock();
    START.store(start, Relaxed);
    USED.store(0, Relaxed);
    let physics = ArenaPhysics::allocate(capacity);
    let used = USED.load(Relaxed);
    IS_LOCKED.store(false, Release);
    (physics, used)
}

fn lock() {
    #[cfg(target_has_atomic = "8")]
    while IS_LOCKED.swap(true, Acquire) {
        core::hint::spin_loop();
    }
    // A Cortex-M0 cannot swap atomically, so there the caller keeps these calls apart.
    #[cfg(not(target_has_atomic = "8"))]
    let _ = IS_LOCKED.load(Acquire);
}

/// Takes room for an array. It is null while measuring.
fn reserve(item: Layout, length: usize) -> *mut u8 {
    let offset = USED.load(Relaxed).checked_next_multiple_of(item.align()).unwrap_or(usize::MAX);
    USED.store(offset.saturating_add(item.size().saturating_mul(length)), Relaxed);
    let start = START.load(Relaxed);
    if start.is_null() { start } else { start.wrapping_add(offset) }
}

/// A slice of the caller's buffer. It is empty while measuring.
pub(crate) struct Table<T: 'static>(&'static mut [T]);

impl<T> FromIterator<T> for Table<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        const { assert!(align_of::<T>() <= TABLE_ALIGNMENT) };
        let items = items.into_iter();
        // The core's iterators know their lengths.
        let room = items.size_hint().0;
        let Some(start) = NonNull::new(reserve(Layout::new::<T>(), room).cast::<T>()) else {
            return Self(&mut []);
        };
        let mut length = 0;
        for item in items.take(room) {
            // SAFETY: `lay_out` was given the bytes that the same reservations measured.
            unsafe { start.add(length).write(item) };
            length += 1;
        }
        // SAFETY: these items have just been written, and no other table overlaps them.
        Self(unsafe { NonNull::slice_from_raw_parts(start, length).as_mut() })
    }
}

impl<T> AsRef<[T]> for Table<T> {
    fn as_ref(&self) -> &[T] {
        self.0
    }
}

impl<T> AsMut<[T]> for Table<T> {
    fn as_mut(&mut self) -> &mut [T] {
        self.0
    }
}
