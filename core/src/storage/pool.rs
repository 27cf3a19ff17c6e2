//! A generational arena for one kind of object, with a free list and an index sorted by world.

use super::Slot;
use crate::{Error, Result};
use core::ops::Range;
use wobble_contracts::limits;
use wobble_contracts::wire::{Handle, Kind};

/// Something that lives in a pool.
pub trait Object: Clone {
    const KIND: Kind;
}

/// The contents of one slot.
#[derive(Clone, Debug)]
// A fixed tag makes an unused entry all zeros, so that a `static` engine takes no room in a binary.
#[repr(u8)]
pub enum Entry<T> {
    /// `handle` is what the slot's next object will get. `next` links the free list.
    Free { handle: Handle, next: Option<Slot> },
    /// `world` is the slot of the object's world. A world is in itself.
    Live { handle: Handle, world: Slot, object: T },
}

impl<T> Entry<T> {
    pub const UNUSED: Self = Self::Free { handle: Handle::NONE, next: None };

    #[inline]
    fn as_live(&self) -> Option<(Handle, &T)> {
        match self {
            Self::Live { handle, object, .. } => Some((*handle, object)),
            Self::Free { .. } => None,
        }
    }

    #[inline]
    fn expect_live_mut(&mut self) -> (Handle, &mut T) {
        match self {
            Self::Live { handle, object, .. } => (*handle, object),
            Self::Free { .. } => unreachable!("a free slot was listed as live"),
        }
    }
}

/// A slot without its object.
#[derive(Clone, Copy, Debug)]
pub struct SlotRecord {
    /// Its object's, or the one that its next object will get.
    pub handle: Handle,
    pub is_live: bool,
    /// The slot of its object's world, or the next free slot.
    pub link: Option<Slot>,
}

/// A live object's world and slot. Sorting by it puts each world's objects together in slot order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey {
    world: Slot,
    slot: Slot,
}

impl SortKey {
    pub const UNUSED: Self = Self { world: Slot::FIRST, slot: Slot::FIRST };
}

/// A pool's counts and the two ends of its free list, which is first in, first out.
#[derive(Clone, Copy, Debug)]
pub struct PoolHeader {
    live: u16,
    /// How many slots have ever been handed out.
    used: u16,
    free_head: Option<Slot>,
    free_tail: Option<Slot>,
}

// These methods do not depend on the object's type, so all pools share one copy of them.
impl PoolHeader {
    pub const EMPTY: Self = Self { live: 0, used: 0, free_head: None, free_tail: None };

    /// Where `key` is in `order`, or where it would be inserted.
    fn position(&self, order: &[SortKey], key: SortKey) -> usize {
        order[..usize::from(self.live)].partition_point(|other| *other < key)
    }

    /// The part of `order` that holds the objects of `world`.
    fn range(&self, order: &[SortKey], world: Slot) -> Range<usize> {
        let order = &order[..usize::from(self.live)];
        order.partition_point(|key| key.world < world)
            ..order.partition_point(|key| key.world <= world)
    }

    fn insert_key(&mut self, order: &mut [SortKey], key: SortKey) {
        let position = self.position(order, key);
        order.copy_within(position..usize::from(self.live), position + 1);
        order[position] = key;
        self.live += 1;
    }

    fn remove_key(&mut self, order: &mut [SortKey], key: SortKey) {
        let position = self.position(order, key);
        order.copy_within(position + 1..usize::from(self.live), position);
        self.live -= 1;
    }
}

/// Shared access to a pool.
#[derive(Debug)]
pub struct Pool<'a, T> {
    pub(super) header: &'a PoolHeader,
    pub(super) entries: &'a [Entry<T>],
    pub(super) order: &'a [SortKey],
}

/// Exclusive access to a pool.
#[derive(Debug)]
pub struct PoolMut<'a, T> {
    pub(super) header: &'a mut PoolHeader,
    pub(super) entries: &'a mut [Entry<T>],
    pub(super) order: &'a mut [SortKey],
}

impl<'a, T: Object> Pool<'a, T> {
    #[inline]
    pub fn get(&self, wanted: Handle) -> Result<&'a T> {
        match self.entries.get(Slot::of(wanted).index()) {
            Some(Entry::Live { handle, object, .. }) if *handle == wanted => Ok(object),
            _ => Err(Error::Stale(wanted)),
        }
    }

    /// The object in `slot`, if there is one.
    pub fn in_slot(&self, slot: Slot) -> Option<(Handle, &'a T)> {
        self.entries.get(slot.index())?.as_live()
    }

    /// The slot of the world that an object is in.
    pub fn world_of(&self, wanted: Handle) -> Result<Slot> {
        match self.entries.get(Slot::of(wanted).index()) {
            Some(Entry::Live { handle, world, .. }) if *handle == wanted => Ok(*world),
            _ => Err(Error::Stale(wanted)),
        }
    }

    /// The objects of `world`, in slot order. `None` has no objects.
    pub fn in_world(
        &self,
        world: Option<Slot>,
    ) -> impl Iterator<Item = (Handle, &'a T)> + use<'a, T> {
        self.resolve(world.map_or(0..0, |world| self.header.range(self.order, world)))
    }

    /// Every object, by world and then in slot order.
    pub fn all(&self) -> impl Iterator<Item = (Handle, &'a T)> + use<'a, T> {
        self.resolve(0..usize::from(self.header.live))
    }

    fn resolve(&self, range: Range<usize>) -> impl Iterator<Item = (Handle, &'a T)> + use<'a, T> {
        let entries = self.entries;
        self.order[range].iter().filter_map(move |key| entries[key.slot.index()].as_live())
    }

    /// The free list in the order of reuse. Each item is a slot's next handle and its link.
    fn free_list(&self) -> impl Iterator<Item = (Handle, Option<Slot>)> {
        let follow = |link: Option<Slot>| match self.entries.get(link?.index()) {
            Some(&Entry::Free { handle, next }) => Some((handle, next)),
            _ => None,
        };
        core::iter::successors(follow(self.header.free_head), move |&(_, next)| follow(next))
    }

    /// Fails unless `other` has every slot that this pool has used.
    pub fn check_fits(&self, other: &Pool<'_, T>) -> Result<()> {
        let fits = usize::from(self.header.used) <= other.entries.len();
        if fits { Ok(()) } else { Err(Error::Full(T::KIND)) }
    }

    /// Every slot that has ever been handed out.
    pub fn slot_records(&self) -> impl ExactSizeIterator<Item = SlotRecord> {
        self.entries[..usize::from(self.header.used)].iter().map(|entry| match *entry {
            Entry::Free { handle, next } => SlotRecord { handle, is_live: false, link: next },
            Entry::Live { handle, world, .. } => {
                SlotRecord { handle, is_live: true, link: Some(world) }
            }
        })
    }

    pub fn first_free(&self) -> Option<Slot> {
        self.header.free_head
    }
}

impl<T: Object> PoolMut<'_, T> {
    pub fn read(&self) -> Pool<'_, T> {
        Pool { header: self.header, entries: self.entries, order: self.order }
    }

    /// The object, and the slot of its world.
    #[inline]
    pub fn get(&mut self, wanted: Handle) -> Result<(&mut T, Slot)> {
        match self.entries.get_mut(Slot::of(wanted).index()) {
            Some(Entry::Live { handle, world, object }) if *handle == wanted => {
                Ok((object, *world))
            }
            _ => Err(Error::Stale(wanted)),
        }
    }

    /// The object in a slot that is known to be live, such as a live object's world.
    pub fn in_slot(&mut self, slot: Slot) -> &mut T {
        self.entries[slot.index()].expect_live_mut().1
    }

    /// The handle that the next object will get.
    pub fn next_handle(&self) -> Result<Handle> {
        let used = self.header.used;
        match self.read().free_list().next() {
            Some((handle, _)) => Ok(handle),
            None if usize::from(used) < self.entries.len().min(limits::SLOTS) => {
                Ok(Handle::new(T::KIND, 0, Slot::from_index(used).number()))
            }
            None => Err(Error::Full(T::KIND)),
        }
    }

    /// Adds an object to `world`. A world has no parent, and passes `None`.
    #[inline(always)]
    pub fn insert(&mut self, world: Option<Slot>, object: T) -> Result<Handle> {
        let handle = self.next_handle()?;
        let slot = Slot::of(handle);
        let world = world.unwrap_or(slot);
        let reused = self.read().free_list().next();
        match reused {
            Some((_, next)) => self.header.free_head = next,
            None => self.header.used += 1,
        }
        self.entries[slot.index()] = Entry::Live { handle, world, object };
        self.header.insert_key(self.order, SortKey { world, slot });
        Ok(handle)
    }

    /// Frees the object's slot, and returns the slot of its world.
    pub fn remove(&mut self, handle: Handle) -> Result<Slot> {
        let (_, world) = self.get(handle)?;
        let slot = Slot::of(handle);
        let successor = Handle::new(T::KIND, handle.generation() + 1, slot.number());
        self.entries[slot.index()] = Entry::Free { handle: successor, next: None };
        if self.header.free_head.is_none() {
            self.header.free_head = Some(slot);
        } else if let Some(tail) = self.header.free_tail
            && let Entry::Free { next, .. } = &mut self.entries[tail.index()]
        {
            *next = Some(slot);
        }
        self.header.free_tail = Some(slot);
        self.header.remove_key(self.order, SortKey { world, slot });
        Ok(world)
    }

    /// The objects of `world`.
    pub fn in_world(&mut self, world: Slot) -> PoolSlice<'_, T> {
        self.slice(self.header.range(self.order, world))
    }

    /// Every object, by world and then in slot order.
    pub fn all(&mut self) -> PoolSlice<'_, T> {
        self.slice(0..usize::from(self.header.live))
    }

    fn slice(&mut self, range: Range<usize>) -> PoolSlice<'_, T> {
        PoolSlice { start: range.start, order: &self.order[range], entries: self.entries }
    }

    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// Replaces every slot with `records`, which must fit. Each live one must then be given its
    /// object by [`restore_object`](Self::restore_object).
    pub fn restore_slots(
        &mut self,
        first_free: Option<Slot>,
        records: impl Iterator<Item = SlotRecord>,
    ) {
        self.entries[..usize::from(self.header.used)].fill_with(|| Entry::UNUSED);
        *self.header = PoolHeader { free_head: first_free, ..PoolHeader::EMPTY };
        for SlotRecord { handle, is_live, link } in records {
            let slot = Slot::of(handle);
            self.entries[slot.index()] = Entry::Free { handle, next: link };
            self.header.used += 1;
            if !is_live && link.is_none() {
                self.header.free_tail = Some(slot);
            }
        }
    }

    /// A world has no parent, and passes `None`.
    pub fn restore_object(&mut self, handle: Handle, world: Option<Slot>, object: T) {
        let slot = Slot::of(handle);
        let world = world.unwrap_or(slot);
        self.entries[slot.index()] = Entry::Live { handle, world, object };
        self.header.insert_key(self.order, SortKey { world, slot });
    }

    /// Becomes a copy of `source`, which must fit.
    pub fn copy_from(&mut self, source: &Pool<'_, T>) {
        let used = usize::from(source.header.used);
        let live = usize::from(source.header.live);
        if let Some(leftover) = self.entries.get_mut(used..usize::from(self.header.used)) {
            leftover.fill(Entry::UNUSED);
        }
        self.entries[..used].clone_from_slice(&source.entries[..used]);
        self.order[..live].copy_from_slice(&source.order[..live]);
        *self.header = *source.header;
    }
}

/// Consecutive live objects of a pool, usually those of one world.
///
/// An object can be reached by its [`Slot`], or by its index: its position in the slice, which has
/// no holes and is in slot order.
#[derive(Debug)]
pub struct PoolSlice<'a, T> {
    start: usize,
    order: &'a [SortKey],
    entries: &'a mut [Entry<T>],
}

impl<'a, T> PoolSlice<'a, T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Where these objects are among the live objects of all worlds.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.len()
    }

    #[inline]
    pub fn at(&self, index: usize) -> (Handle, &T) {
        self.in_slot(self.order[index].slot)
    }

    #[inline]
    pub fn at_mut(&mut self, index: usize) -> (Handle, &mut T) {
        self.in_slot_mut(self.order[index].slot)
    }

    /// The object in a slot that is known to be live.
    #[inline]
    pub fn in_slot(&self, slot: Slot) -> (Handle, &T) {
        self.entries[slot.index()].as_live().expect("a free slot was listed as live")
    }

    #[inline]
    pub fn in_slot_mut(&mut self, slot: Slot) -> (Handle, &mut T) {
        self.entries[slot.index()].expect_live_mut()
    }

    #[cfg(feature = "solid")]
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<'a, T> {
        self.order.iter().map(|key| key.slot)
    }

    /// The index of an object, if it is live and in this world.
    pub fn index_of(&self, handle: Handle) -> Option<usize> {
        let index = self.order.binary_search_by_key(&Slot::of(handle), |key| key.slot).ok()?;
        (self.at(index).0 == handle).then_some(index)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        (0..self.len()).map(|index| self.at(index))
    }

    #[inline]
    pub fn for_each(&mut self, mut visit: impl FnMut(Handle, &mut T)) {
        for index in 0..self.len() {
            let (handle, object) = self.at_mut(index);
            visit(handle, object);
        }
    }
}
