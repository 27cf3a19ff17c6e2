//! A pool's slots, without their objects.
//!
//! All directories come before the first object, and their entries have one size. A reference to an
//! object can therefore be checked against the bytes, with no memory.

use super::{Reader, Sink, State, Text};
use crate::storage::{Object, Pool, PoolMut, Slot, SlotRecord};
use crate::{Error, Handle, Kind, Result};
use core::cell::Cell;
use wobble_contracts::limits;

/// An entry is a generation with this bit, and then the number of the slot that it links to.
const IS_LIVE: u16 = 1 << 15;

/// A slot's number, where 0 is none.
fn link_number(link: Option<Slot>) -> u16 {
    link.map_or(0, Slot::number)
}

fn link(number: u16) -> Option<Slot> {
    number.checked_sub(1).map(Slot::from_index)
}

pub(super) fn write_directory<T: Object, S: Sink>(pool: &Pool<'_, T>, sink: &mut S) {
    let records = pool.slot_records();
    [records.len() as u16, link_number(pool.first_free())].write(sink);
    for SlotRecord { handle, is_live, link } in records {
        let generation = handle.generation() | if is_live { IS_LIVE } else { 0 };
        (u32::from(generation) | u32::from(link_number(link)) << 16).write(sink);
    }
}

pub(crate) struct Directory<'a> {
    kind: Kind,
    name: Text,
    entries: &'a [[u8; 4]],
    first_free: Option<Slot>,
    /// How many of its live objects have yet to be read.
    unread: Cell<usize>,
}

impl<'a> Directory<'a> {
    /// `name` is what errors call one of its objects. It must fit in `capacity` slots.
    pub fn read(reader: &mut Reader<'a>, kind: Kind, name: Text, capacity: usize) -> Result<Self> {
        reader.begin(&"a table of slots");
        let [used, first_free] = reader.read::<[u16; 2]>()?;
        let entries = reader.take(4 * usize::from(used))?.as_chunks().0;
        let directory =
            Self { kind, name, entries, first_free: link(first_free), unread: Cell::new(0) };
        let live = directory.records().filter(|it| it.is_live).count();
        directory.unread.set(live);

        // A walk that ends has visited no slot twice.
        let mut next = directory.first_free;
        for _ in live..entries.len() {
            let record = next.and_then(|slot| directory.record(slot)).filter(|it| !it.is_live);
            next = record.ok_or_else(|| reader.refuse(&"has a broken free list"))?.link;
        }
        reader.require(next.is_none(), &"has a broken free list")?;
        let fits = entries.len() <= capacity.min(limits::SLOTS);
        if fits { Ok(directory) } else { Err(Error::Full(kind)) }
    }

    fn record(&self, slot: Slot) -> Option<SlotRecord> {
        let &[a, b, c, d] = self.entries.get(slot.index())?;
        let generation = u16::from_le_bytes([a, b]);
        Some(SlotRecord {
            handle: Handle::new(self.kind, generation, slot.number()),
            is_live: generation & IS_LIVE != 0,
            link: link(u16::from_le_bytes([c, d])),
        })
    }

    fn records(&self) -> impl Iterator<Item = SlotRecord> {
        (0..self.entries.len() as u16).filter_map(|index| self.record(Slot::from_index(index)))
    }

    /// Whether the pool has ever handed out this slot.
    pub fn has_used(&self, slot: Slot) -> bool {
        slot.index() < self.entries.len()
    }

    /// The handle of the object in `slot`, if there is one and it is in `world`.
    pub fn handle_in(&self, world: Slot, slot: Slot) -> Option<Handle> {
        self.record(slot).filter(|it| it.is_live && it.link == Some(world)).map(|it| it.handle)
    }

    /// Reads which object of `world` comes after `last`, unless the list ends. A world has no
    /// parent, and passes `None`.
    pub fn next_handle(
        &self,
        reader: &mut Reader<'_>,
        world: Option<Slot>,
        last: Handle,
    ) -> Result<Option<Handle>> {
        reader.begin(self.name);
        let Some(slot) = link(reader.read()?) else { return Ok(None) };
        let handle = self.handle_in(world.unwrap_or(slot), slot);
        reader.require(handle.is_some(), &"is not in its table of slots")?;
        reader.require(slot.number() > last.slot(), &"is out of order")?;
        self.unread.set(self.unread.get() - 1);
        Ok(handle)
    }

    /// Refuses unless every live object has been read.
    pub fn finish(&self, reader: &mut Reader<'_>) -> Result<()> {
        reader.begin(self.name);
        reader.require(self.unread.get() == 0, &"is in its table of slots, but in no world")
    }

    /// Gives `pool` these slots, with none of their objects yet.
    pub fn store<T: Object>(&self, pool: &mut PoolMut<'_, T>) {
        pool.restore_slots(self.first_free, self.records());
    }
}
