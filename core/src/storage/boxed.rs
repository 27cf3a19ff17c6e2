//! Tables from the global allocator.

use crate::{Backed, Backing, Capacity, Physics};
use alloc::boxed::Box;

struct Heap;

impl Backing for Heap {
    type Table<T: Send + Sync + 'static> = Box<[T]>;
}

impl Physics {
    /// An empty engine on the heap. Its tables are built in place, so they cannot overflow a small
    /// stack. It needs the `alloc` feature.
    ///
    /// ```
    /// use wobble_core::{Capacity, Physics};
    ///
    /// let physics: Box<Physics> = Physics::boxed(Capacity::new().bodies(4096));
    /// assert_eq!(physics.worlds().count(), 0);
    /// ```
    pub fn boxed(capacity: Capacity) -> Box<Self> {
        Box::new(Physics::<Backed<Heap>>::allocate(capacity))
    }
}
