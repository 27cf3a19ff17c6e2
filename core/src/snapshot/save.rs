//! The order of the whole state. `load` reads it back in the same order.

use super::directory::write_directory;
use super::{Sink, State};
use crate::storage::{Object, Pool, Slot};
use crate::{Handle, Physics};

impl Physics {
    pub(super) fn write_state<S: Sink>(&self, sink: &mut S) {
        let memory = &self.memory;
        self.tick_rate().write(sink);
        write_directory(&memory.worlds(), sink);
        write_directory(&memory.bodies(), sink);
        write_directory(&memory.colliders(), sink);
        write_directory(&memory.zones(), sink);
        write_directory(&memory.emitters(), sink);
        #[cfg(feature = "solid")]
        write_directory(&memory.solid().joints, sink);
        #[cfg(not(feature = "solid"))]
        [0_u16; 2].write(sink);

        write_objects(memory.worlds().all(), sink, |handle, _, sink| {
            self.write_contents(Slot::of(handle), sink);
        });

        (self.events.len as u16).write(sink);
        self.events.waiting(memory.events()).for_each(|event| event.write(sink));
        sink.put_options(0);
    }

    /// Writes all that is in a world.
    fn write_contents<S: Sink>(&self, world: Slot, sink: &mut S) {
        let memory = &self.memory;
        write_objects(memory.bodies().in_world(Some(world)), sink, |_handle, _body, _sink| {
            #[cfg(feature = "solid")]
            self.write_solid_body(_handle, _body, _sink);
        });
        write_plain(&memory.colliders(), world, sink);
        write_objects(memory.zones().in_world(Some(world)), sink, |handle, zone, sink| {
            let occupants = memory.occupants();
            occupants.row(handle)[..zone.occupancy()].iter().for_each(|it| it.write(sink));
        });
        write_plain(&memory.emitters(), world, sink);
        #[cfg(feature = "solid")]
        self.write_solid_contents(world, sink);
    }
}

/// Writes each object after the number of its slot, and then a 0. `rest` writes what other tables
/// hold for an object.
pub(crate) fn write_objects<'a, T: State + 'a, S: Sink>(
    objects: impl Iterator<Item = (Handle, &'a T)>,
    sink: &mut S,
    mut rest: impl FnMut(Handle, &T, &mut S),
) {
    for (handle, object) in objects {
        handle.slot().write(sink);
        object.write(sink);
        rest(handle, object, sink);
    }
    0_u16.write(sink);
}

fn write_plain<T: Object + State, S: Sink>(pool: &Pool<'_, T>, world: Slot, sink: &mut S) {
    write_objects(pool.in_world(Some(world)), sink, |_, _, _| {});
}
