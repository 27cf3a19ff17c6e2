//! What the page must learn from a state that it has just loaded.

use crate::physics;
use crate::views::ViewTable;
use wobble_core::{Handle, WorldId};

/// Writes the handles of the live objects to a buffer with `room` for that many, and counts them.
#[unsafe(no_mangle)]
unsafe extern "C" fn list_objects(storage: *mut u8, start: *mut u32, room: usize) -> usize {
    // SAFETY: the host passes its engine's address, and a buffer of its own.
    let (physics, list) =
        unsafe { (physics(storage), core::slice::from_raw_parts_mut(start, room)) };
    let mut count = 0;
    let mut add = |Handle(handle)| {
        if let Some(place) = list.get_mut(count) {
            *place = handle;
            count += 1;
        }
    };
    for (world, _) in physics.worlds() {
        add(world.into());
        physics.bodies(world).for_each(|(id, _)| add(id.into()));
        physics.colliders(world).for_each(|(id, _)| add(id.into()));
        physics.zones(world).for_each(|(id, _)| add(id.into()));
        physics.emitters(world).for_each(|(id, _)| add(id.into()));
        #[cfg(feature = "solid")]
        physics.joints(world).for_each(|(id, _)| add(id.into()));
    }
    count
}

#[unsafe(no_mangle)]
unsafe extern "C" fn is_listening(storage: *mut u8, world: u32) -> bool {
    // SAFETY: the host passes its engine's address.
    let physics = unsafe { physics(storage) };
    let world = WorldId::from_handle(Handle(world)).and_then(|id| physics.world(id).ok());
    world.is_some_and(|world| world.is_listening())
}

/// Poses every body's views as its last tick left them.
#[unsafe(no_mangle)]
unsafe extern "C" fn pose_bodies(storage: *mut u8, views: *mut u8) {
    // SAFETY: the host passes the addresses of its engine and of that engine's table of views.
    let (physics, views) = unsafe { (physics(storage), &mut *views.cast::<ViewTable>()) };
    physics.interpolate(1.0, views);
}
