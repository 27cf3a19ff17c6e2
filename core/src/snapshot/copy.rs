//! Copying the whole state from one engine to another.

use crate::events::EventRing;
use crate::invalidation::Change;
use crate::{Error, Physics, Result};

impl Physics {
    /// Becomes a copy of `source`. From then on both give the same bits. A second engine is the
    /// quickest snapshot: copy into it to save, and back out of it to restore. For bytes, use
    /// [`save`](Self::save).
    ///
    /// The capacities may differ. It is refused, with nothing changed, unless this engine has every
    /// slot that `source` has ever used, and room for its waiting events. Freed slots count, since
    /// they decide the next ids: copying and hashing visit their links, and so cost a little for
    /// each slot of the source's peak.
    ///
    /// Views are not told. The next tick poses them, but releasing those of objects that the copy
    /// does not have is up to the caller.
    pub fn copy_from(&mut self, source: &Self) -> Result<()> {
        let from = &source.memory;
        let to = &self.memory;
        from.worlds().check_fits(&to.worlds())?;
        from.bodies().check_fits(&to.bodies())?;
        from.colliders().check_fits(&to.colliders())?;
        from.zones().check_fits(&to.zones())?;
        from.emitters().check_fits(&to.emitters())?;
        #[cfg(feature = "solid")]
        from.solid().check_fits(&to.solid(), source.worlds().any(|(_, it)| it.solid.is_solid))?;
        from.bodies().all().try_for_each(|(_, body)| to.stages().check_body(body))?;
        if source.events.len > to.events().len() {
            return Err(Error::OverLimit { what: "waiting events", limit: to.events().len() });
        }

        self.memory.set_drag_solver(from.drag_solver());
        let mut tables = self.memory.tables();
        tables.worlds.copy_from(&from.worlds());
        tables.bodies.copy_from(&from.bodies());
        tables.colliders.copy_from(&from.colliders());
        tables.zones.copy_from(&from.zones());
        tables.emitters.copy_from(&from.emitters());
        #[cfg(feature = "solid")]
        tables.solid.copy_from(&from.solid());
        for (handle, zone) in from.zones().all() {
            let inside = ..zone.occupancy();
            tables.occupants.row_mut(handle)[inside]
                .copy_from_slice(&from.occupants().row(handle)[inside]);
        }
        self.events = EventRing::EMPTY;
        for &event in source.events.waiting(from.events()) {
            self.events.push(tables.events, event);
        }
        self.tick_rate = source.tick_rate;
        tables.worlds.all().for_each(|_, world| world.invalidate(Change::Copied));
        Ok(())
    }
}
