//! Soft bodies and water in a snapshot: a mesh after its body, and drops after their world's
//! contacts.

use super::{Droplet, SoftBody};
use crate::snapshot::{Loader, Sink, State};
use crate::storage::{Slot, SoftState, SoftTables};
use crate::{Body, Error, Handle, Result};

impl SoftState<'_> {
    pub(crate) fn write_mesh<S: Sink>(&self, body: Handle, sink: &mut S) {
        self.bodies.of(Slot::of(body)).iter().for_each(|mesh| mesh.write(sink));
    }

    pub(crate) fn write_drops<S: Sink>(&self, world: Slot, sink: &mut S) {
        self.drops.of(world).write(sink);
    }

    /// Refuses unless `other` has room for all of this.
    pub(crate) fn check_fits(&self, other: &Self) -> Result<()> {
        if self.bodies.items.len() > other.bodies.capacity {
            return Err(Error::over_limit("soft bodies", other.bodies.capacity));
        }
        if self.drops.items.len() > other.drops.capacity {
            return Err(Error::over_limit("drops", other.drops.capacity));
        }
        Ok(())
    }
}

impl SoftTables<'_> {
    pub(crate) fn copy_from(&mut self, source: &SoftState<'_>) {
        self.bodies.fill_from(source.bodies.items.iter());
        self.drops.fill_from(source.drops.items.iter());
    }
}

impl Loader<'_, '_> {
    #[inline(never)]
    pub(crate) fn load_mesh(&mut self, world: Slot, handle: Handle, body: &Body) -> Result<()> {
        self.totals.soft_bodies += 1;
        let capacity = self.tables.solid.soft.state().bodies.capacity;
        if self.totals.soft_bodies > capacity {
            return Err(Error::over_limit("soft bodies", capacity));
        }
        self.reader.require(body.mass.is_movable(), &"is soft, but has no mass")?;
        let mut mesh: SoftBody = self.reader.field(&"a soft body")?;
        mesh.attach(Slot::of(handle), world, body);
        if self.is_storing() {
            self.tables.solid.soft.tables().bodies.push(mesh);
        }
        Ok(())
    }

    pub(crate) fn load_drops(&mut self, world: Slot) -> Result<()> {
        let count = usize::from(self.reader.field::<u16>(&"the number of drops")?);
        self.totals.drops += count;
        let capacity = self.tables.solid.soft.state().drops.capacity;
        if self.totals.drops > capacity {
            return Err(Error::over_limit("drops", capacity));
        }
        for _ in 0..count {
            let drop = Droplet { world, ..self.reader.field(&"a drop")? };
            if self.is_storing() {
                self.tables.solid.soft.tables().drops.push(drop);
            }
        }
        Ok(())
    }
}
