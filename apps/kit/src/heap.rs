use alloc::boxed::Box;
use wobble_core::{Capacity, Physics};

/// Creates an empty engine on the heap, as [`Physics::boxed`] does.
pub fn boxed_physics(capacity: Capacity) -> Box<Physics> {
    Physics::boxed(capacity)
}
