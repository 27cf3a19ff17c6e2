use alloc::boxed::Box;
use wobble_core::{Backed, Backing, Capacity, Physics};

struct Heap;

impl Backing for Heap {
    type Table<T: Send + Sync + 'static> = Box<[T]>;
}

/// An empty engine whose tables are built on the heap, so that none crosses a small stack.
pub fn boxed_physics(capacity: Capacity) -> Box<Physics> {
    Box::new(Physics::<Backed<Heap>>::allocate(capacity))
}
