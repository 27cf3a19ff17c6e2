//! Reads the whole state in the order of `save`, and checks what its objects say of each other.

use super::directory::Directory;
use super::{Reader, State, Text};
use crate::body::DragSolver;
use crate::events::EventRing;
use crate::physics::MAX_TICK_RATE;
use crate::stages::Stages;
use crate::storage::{Object, PoolMut, Slot, Tables};
use crate::{Body, BodyId, Collider, Error, Handle, Physics, Result, World, Zone};
use core::num::NonZeroU32;
use wobble_contracts::limits;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    /// Changes nothing.
    Check,
    /// Cannot fail on bytes that have been checked.
    Store,
}

pub(crate) struct Directories<'a> {
    worlds: Directory<'a>,
    pub bodies: Directory<'a>,
    pub colliders: Directory<'a>,
    zones: Directory<'a>,
    emitters: Directory<'a>,
    pub joints: Directory<'a>,
}

pub(crate) struct Loader<'a, 'memory> {
    pub reader: Reader<'a>,
    pub tables: Tables<'memory>,
    stages: &'static Stages,
    pass: Pass,
    /// How many of each have been read, over all worlds.
    #[cfg(feature = "solid")]
    pub totals: crate::solid::Totals,
}

impl Physics {
    #[inline(never)]
    pub(super) fn read_state(&mut self, reader: Reader<'_>, pass: Pass) -> Result<()> {
        let mut loader = Loader {
            reader,
            stages: self.memory.stages(),
            tables: self.memory.tables(),
            pass,
            #[cfg(feature = "solid")]
            totals: crate::solid::Totals::default(),
        };
        loader.reader.begin(&"the tick rate");
        let tick_rate = loader.reader.read()?;
        loader.reader.require((1..=MAX_TICK_RATE).contains(&tick_rate), Reader::OUT_OF_RANGE)?;
        loader.load_worlds()?;
        let events = loader.load_events()?;

        loader.reader.begin(&"the end of the state");
        loader.reader.options(0)?;
        loader.reader.require(loader.reader.is_finished(), &"is followed by more bytes")?;
        if loader.is_storing() {
            self.tick_rate = NonZeroU32::new(tick_rate);
            self.events = events;
            self.memory.set_drag_solver(DragSolver::LINKED);
        }
        Ok(())
    }
}

impl<'a, 'memory> Loader<'a, 'memory> {
    pub fn is_storing(&self) -> bool {
        self.pass == Pass::Store
    }

    fn load_worlds(&mut self) -> Result<()> {
        let directories = self.load_directories()?;
        let Directories { worlds, bodies, colliders, zones, emitters, joints } = &directories;
        #[cfg(feature = "solid")]
        self.clear_solid_tables();
        self.load_objects(
            worlds,
            None,
            |it| &mut it.worlds,
            |loader, handle, world| loader.load_contents(&directories, Slot::of(handle), world),
        )?;
        let all = [worlds, bodies, colliders, zones, emitters, joints];
        all.iter().try_for_each(|directory| directory.finish(&mut self.reader))
    }

    fn load_directories(&mut self) -> Result<Directories<'a>> {
        Ok(Directories {
            worlds: self.load_directory(&"a world", |it| &mut it.worlds)?,
            bodies: self.load_directory(&"a body", |it| &mut it.bodies)?,
            colliders: self.load_directory(&"a collider", |it| &mut it.colliders)?,
            zones: self.load_directory(&"a zone", |it| &mut it.zones)?,
            emitters: self.load_directory(&"an emitter", |it| &mut it.emitters)?,
            #[cfg(feature = "solid")]
            joints: self.load_directory(&"a joint", |it| &mut it.solid.joints)?,
            #[cfg(not(feature = "solid"))]
            joints: Directory::read(&mut self.reader, crate::Kind::Joint, &"a joint", 0).map_err(
                |error| {
                    self.reader.begin(&"a joint");
                    let lacks = self.reader.refuse(super::state!(@lacks "solid"));
                    if error == Error::Full(crate::Kind::Joint) { lacks } else { error }
                },
            )?,
        })
    }

    fn load_directory<T: Object>(
        &mut self,
        name: Text,
        pool: for<'t> fn(&'t mut Tables<'memory>) -> &'t mut PoolMut<'memory, T>,
    ) -> Result<Directory<'a>> {
        let pool = pool(&mut self.tables);
        let directory = Directory::read(&mut self.reader, T::KIND, name, pool.capacity())?;
        if self.pass == Pass::Store {
            directory.store(pool);
        }
        Ok(directory)
    }

    /// Reads a list of objects. `rest` checks each against its surroundings, and reads what other
    /// tables hold for it.
    #[inline(never)]
    pub fn load_objects<T: Object + State>(
        &mut self,
        directory: &Directory<'_>,
        world: Option<Slot>,
        pool: for<'t> fn(&'t mut Tables<'memory>) -> &'t mut PoolMut<'memory, T>,
        mut rest: impl FnMut(&mut Self, Handle, &T) -> Result<()>,
    ) -> Result<()> {
        let mut last = Handle::NONE;
        while let Some(handle) = directory.next_handle(&mut self.reader, world, last)? {
            let object = self.reader.read()?;
            rest(self, handle, &object)?;
            if self.is_storing() {
                pool(&mut self.tables).restore_object(handle, world, object);
            }
            last = handle;
        }
        Ok(())
    }

    /// Reads all that is in a world.
    fn load_contents(&mut self, all: &Directories<'_>, slot: Slot, world: &World) -> Result<()> {
        let parent = Some(slot);
        self.load_objects(
            &all.bodies,
            parent,
            |it| &mut it.bodies,
            |loader, handle, body| loader.finish_body(slot, world, handle, body),
        )?;
        self.load_objects(
            &all.colliders,
            parent,
            |it| &mut it.colliders,
            |loader, _, collider| loader.check_collider(world, collider),
        )?;
        self.load_objects(
            &all.zones,
            parent,
            |it| &mut it.zones,
            |loader, handle, zone| loader.load_occupants(&all.bodies, handle, zone),
        )?;
        self.load_objects(&all.emitters, parent, |it| &mut it.emitters, |_, _, _| Ok(()))?;
        #[cfg(feature = "solid")]
        self.load_solid_contents(all, slot, world)?;
        Ok(())
    }

    fn finish_body(
        &mut self,
        _slot: Slot,
        world: &World,
        _handle: Handle,
        body: &Body,
    ) -> Result<()> {
        let is_expected = world.uses_extensions || !body.has_extensions();
        self.reader.require(is_expected, &"has extensions that its world does not expect")?;
        self.stages.check_body(body)?;
        #[cfg(feature = "solid")]
        self.load_solid_body((_slot, world), _handle, body)?;
        Ok(())
    }

    fn check_collider(&self, world: &World, collider: &Collider) -> Result<()> {
        let is_allowed = world.solid.is_solid() || !super::Optional::is_used(&collider.solid);
        self.reader.require(is_allowed, &"needs a solid world")
    }

    /// An occupant may have been destroyed since the last tick, but no two can share a slot.
    fn load_occupants(&mut self, bodies: &Directory<'_>, zone: Handle, of: &Zone) -> Result<()> {
        self.reader.begin(&"a zone's list of bodies");
        let bytes = self.reader.take(4 * of.occupancy())?;
        let handles = bytes.as_chunks().0.iter().map(|&it| Handle(u32::from_le_bytes(it)));
        let is_body =
            |it: Handle| BodyId::from_handle(it).is_some() && bodies.has_used(Slot::of(it));
        self.reader.require(handles.clone().all(is_body), &"names no body")?;
        self.reader.require(are_distinct(handles.clone().map(Slot::of)), &"names a body twice")?;
        if self.is_storing() {
            let row = self.tables.occupants.row_mut(zone);
            row.iter_mut().zip(handles).for_each(|(place, handle)| *place = handle);
        }
        Ok(())
    }

    fn load_events(&mut self) -> Result<EventRing> {
        let count = self.reader.field::<u16>(&"the number of events")?;
        let room = self.tables.events.len().min(limits::EVENTS_WAITING);
        if usize::from(count) > room {
            return Err(Error::over_limit("waiting events", room));
        }
        let mut ring = EventRing::EMPTY;
        for _ in 0..count {
            let event = self.reader.field_in(&"an event", super::ANY_FINITE)?;
            if self.is_storing() {
                ring.push(self.tables.events, event);
            }
        }
        Ok(ring)
    }
}

/// Sweeps a small bitset over the slots, since one for all of them would not fit a small stack.
fn are_distinct(slots: impl Iterator<Item = Slot> + Clone) -> bool {
    const WINDOW: usize = 1024;
    let last_window = slots.clone().max().map_or(0, |slot| slot.index() / WINDOW);
    (0..=last_window).all(|window| {
        let mut seen = [0_u32; WINDOW / 32];
        slots.clone().filter(|slot| slot.index() / WINDOW == window).all(|slot| {
            let word = &mut seen[slot.index() % WINDOW / 32];
            let bit = 1 << (slot.index() % 32);
            core::mem::replace(word, *word | bit) & bit == 0
        })
    })
}
