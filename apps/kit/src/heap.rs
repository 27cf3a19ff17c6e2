use alloc::boxed::Box;
use wobble_core::{Backed, Backing, Capacity, Physics};

struct Heap;

impl Backing for Heap {
    type Table<T: Send + Sync + 'static> = Box<[T]>;
}

/// Creates an empty engine on the heap. Its tables are built in place, so they cannot overflow a
/// small stack.
pub fn boxed_physics(capacity: Capacity) -> Box<Physics> {
    Box::new(Physics::<Backed<Heap>>::allocate(capacity))
}
