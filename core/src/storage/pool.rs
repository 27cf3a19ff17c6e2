//! The slots of one kind of object: who holds each, which is reused next, and the order of a tick.

use crate::{Error, Result};
use core::ops::Range;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::limits;
use wobble_contracts::wire::{Handle, Kind};

/// Something that lives in a pool.
pub trait Object: Clone + StateHash {
    const KIND: Kind;
}

#[derive(Clone, Debug)]
// A fixed tag makes an unused slot all zeros, so that a `static` engine takes no room in a binary.
#[repr(u8)]
pub enum Slot<T> {
    /// `handle` is what the next holder gets. `next` is the slot freed after this one, or 0.
    Free {
        handle: Handle,
        next: u16,
    },
    Live {
        handle: Handle,
        world: u16,
        object: T,
    },
}

impl<T> Slot<T> {
    pub const UNUSED: Self = Self::Free { handle: Handle::NONE, next: 0 };

    #[inline]
    fn live(&mut self) -> (Handle, &mut T) {
        match self {
            Self::Live { handle, object, .. } => (*handle, object),
            Self::Free { .. } => unreachable!("a free slot was listed as live"),
        }
    }
}

/// A live object's world and slot. Sorted, these put each world's objects together in slot order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    world: u16,
    pub slot: u16,
}

impl Member {
    pub const UNUSED: Self = Self { world: 0, slot: 0 };
}

/// A pool's counts. Slots are numbered from 1, and 0 is none.
#[derive(Clone, Copy, Debug)]
pub struct Ledger {
    live: u16,
    /// The highest slot ever handed out.
    used: u16,
    longest_free: u16,
    latest_free: u16,
}

impl Ledger {
    pub const EMPTY: Self = Self { live: 0, used: 0, longest_free: 0, latest_free: 0 };

    /// Where `member` is in the order, or would go. These are here so that all pools share them.
    fn place(&self, order: &[Member], member: Member) -> usize {
        order[..usize::from(self.live)].partition_point(|other| *other < member)
    }

    fn range(&self, order: &[Member], world: u16) -> Range<usize> {
        let order = &order[..usize::from(self.live)];
        order.partition_point(|member| member.world < world)
            ..order.partition_point(|member| member.world <= world)
    }

    fn list(&mut self, order: &mut [Member], member: Member) {
        let place = self.place(order, member);
        order.copy_within(place..usize::from(self.live), place + 1);
        order[place] = member;
        self.live += 1;
    }

    fn unlist(&mut self, order: &mut [Member], member: Member) {
        let place = self.place(order, member);
        order.copy_within(place + 1..usize::from(self.live), place);
        self.live -= 1;
    }
}

#[derive(Debug)]
pub struct Pool<'a, T> {
    pub(super) ledger: &'a Ledger,
    pub(super) slots: &'a [Slot<T>],
    pub(super) order: &'a [Member],
}

#[derive(Debug)]
pub struct PoolMut<'a, T> {
    pub(super) ledger: &'a mut Ledger,
    pub(super) slots: &'a mut [Slot<T>],
    pub(super) order: &'a mut [Member],
}

/// Slot 0 maps past every table.
#[inline]
fn index(slot: u16) -> usize {
    usize::from(slot).wrapping_sub(1)
}

impl<'a, T: Object> Pool<'a, T> {
    #[inline]
    pub fn get(&self, wanted: Handle) -> Result<&'a T> {
        match self.slots.get(index(wanted.slot())) {
            Some(Slot::Live { handle, object, .. }) if *handle == wanted => Ok(object),
            _ => Err(Error::Stale(wanted)),
        }
    }

    /// How many objects are live, over all worlds.
    pub fn len(&self) -> usize {
        self.ledger.live.into()
    }

    /// The slot of the world that an object is in.
    pub fn world_of(&self, wanted: Handle) -> Result<u16> {
        match self.slots.get(index(wanted.slot())) {
            Some(Slot::Live { handle, world, .. }) if *handle == wanted => Ok(*world),
            _ => Err(Error::Stale(wanted)),
        }
    }

    /// Where the objects of the world in slot `world` are in the order.
    fn range(&self, world: u16) -> Range<usize> {
        self.ledger.range(self.order, world)
    }

    /// The objects of the world in slot `world`, in slot order.
    pub fn of_world(&self, world: u16) -> impl Iterator<Item = (Handle, &'a T)> + use<'a, T> {
        self.resolve(self.range(world))
    }

    fn resolve(&self, range: Range<usize>) -> impl Iterator<Item = (Handle, &'a T)> + use<'a, T> {
        let slots = self.slots;
        self.order[range].iter().filter_map(move |member| match &slots[index(member.slot)] {
            Slot::Live { handle, object, .. } => Some((*handle, object)),
            Slot::Free { .. } => None,
        })
    }

    pub fn all(&self) -> impl Iterator<Item = (Handle, &'a T)> + use<'a, T> {
        self.resolve(0..usize::from(self.ledger.live))
    }

    /// The freed slots in the order they are reused, as (the next holder's handle, the next slot).
    fn freed(&self) -> impl Iterator<Item = (Handle, u16)> {
        let link = |slot: u16| match self.slots.get(index(slot)) {
            Some(&Slot::Free { handle, next }) => Some((handle, next)),
            _ => None,
        };
        core::iter::successors(link(self.ledger.longest_free), move |&(_, next)| link(next))
    }

    /// Refuses unless `other` has every slot that this pool has used.
    pub fn check_fits(&self, other: &Pool<'_, T>) -> Result<()> {
        let fits = usize::from(self.ledger.used) <= other.slots.len();
        if fits { Ok(()) } else { Err(Error::Full(T::KIND)) }
    }
}

#[cfg(feature = "solid")]
impl<'a, T> Pool<'a, T> {
    pub fn in_slot(&self, slot: u16) -> Option<(Handle, &'a T)> {
        match self.slots.get(index(slot))? {
            Slot::Live { handle, object, .. } => Some((*handle, object)),
            Slot::Free { .. } => None,
        }
    }

    pub fn was_used(&self) -> bool {
        self.ledger.used > 0
    }
}

impl<T: Object> StateHash for Pool<'_, T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.ledger.live).add(&self.ledger.used);
        for (member, (handle, object)) in self.order.iter().zip(self.all()) {
            hasher.add(&member.world).add(&handle).add(object);
        }
        self.freed().for_each(|(handle, _)| handle.hash_state(hasher));
    }
}

impl<T: Object> PoolMut<'_, T> {
    pub fn read(&self) -> Pool<'_, T> {
        Pool { ledger: self.ledger, slots: self.slots, order: self.order }
    }

    /// The object, and the slot of its world.
    #[inline]
    pub fn get(&mut self, wanted: Handle) -> Result<(&mut T, u16)> {
        match self.slots.get_mut(index(wanted.slot())) {
            Some(Slot::Live { handle, world, object }) if *handle == wanted => Ok((object, *world)),
            _ => Err(Error::Stale(wanted)),
        }
    }

    /// The object in a slot that is known to be live, such as a live object's world.
    pub fn in_slot(&mut self, slot: u16) -> &mut T {
        self.slots[index(slot)].live().1
    }

    /// The handle that the next object gets.
    pub fn next_handle(&self) -> Result<Handle> {
        let used = self.ledger.used;
        match self.read().freed().next() {
            Some((handle, _)) => Ok(handle),
            None if usize::from(used) < self.slots.len().min(limits::SLOTS) => {
                Ok(Handle::new(T::KIND, 0, used + 1))
            }
            None => Err(Error::Full(T::KIND)),
        }
    }

    #[cfg_attr(wobble_small, inline(never))]
    pub fn insert(&mut self, world: u16, object: T) -> Result<Handle> {
        let handle = self.next_handle()?;
        let slot = handle.slot();
        let freed = self.read().freed().next();
        match freed {
            Some((_, next)) => self.ledger.longest_free = next,
            None => self.ledger.used = slot,
        }
        self.slots[index(slot)] = Slot::Live { handle, world, object };
        self.ledger.list(self.order, Member { world, slot });
        Ok(handle)
    }

    /// Frees the object's slot, and returns the slot of its world.
    pub fn remove(&mut self, handle: Handle) -> Result<u16> {
        let (slot, (_, world)) = (handle.slot(), self.get(handle)?);
        let successor = Handle::new(T::KIND, handle.generation() + 1, slot);
        self.slots[index(slot)] = Slot::Free { handle: successor, next: 0 };
        if self.ledger.longest_free == 0 {
            self.ledger.longest_free = slot;
        } else if let Slot::Free { next, .. } = &mut self.slots[index(self.ledger.latest_free)] {
            *next = slot;
        }
        self.ledger.latest_free = slot;
        self.ledger.unlist(self.order, Member { world, slot });
        Ok(world)
    }

    /// The objects of the world in slot `world`.
    pub fn members(&mut self, world: u16) -> Members<'_, T> {
        let range = self.read().range(world);
        Members { first: range.start, order: &self.order[range], slots: self.slots }
    }

    /// Becomes a copy of `source`, which must fit.
    pub fn copy_from(&mut self, source: &Pool<'_, T>) {
        let (used, live) = (usize::from(source.ledger.used), usize::from(source.ledger.live));
        if let Some(leftover) = self.slots.get_mut(used..usize::from(self.ledger.used)) {
            leftover.fill(Slot::UNUSED);
        }
        self.slots[..used].clone_from_slice(&source.slots[..used]);
        self.order[..live].copy_from_slice(&source.order[..live]);
        *self.ledger = *source.ledger;
    }
}

/// One world's objects of one kind. An object's rank is its place among them, in slot order.
#[derive(Debug)]
pub struct Members<'a, T> {
    /// How many objects of this kind the worlds before this one have.
    pub first: usize,
    order: &'a [Member],
    slots: &'a mut [Slot<T>],
}

impl<'a, T> Members<'a, T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.order.len()
    }

    #[inline]
    pub fn at(&self, rank: usize) -> (Handle, &T) {
        self.in_slot(self.order[rank].slot)
    }

    /// The object in a slot that is known to be live.
    #[inline]
    pub fn in_slot(&self, slot: u16) -> (Handle, &T) {
        match &self.slots[index(slot)] {
            Slot::Live { handle, object, .. } => (*handle, object),
            Slot::Free { .. } => unreachable!("a free slot was listed as live"),
        }
    }

    #[inline]
    pub fn at_mut(&mut self, rank: usize) -> (Handle, &mut T) {
        self.in_slot_mut(self.order[rank].slot)
    }

    #[inline]
    pub fn in_slot_mut(&mut self, slot: u16) -> (Handle, &mut T) {
        self.slots[index(slot)].live()
    }

    #[cfg(feature = "solid")]
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = u16> + use<'a, T> {
        self.order.iter().map(|member| member.slot)
    }

    /// The rank of a live object of this world.
    pub fn rank_of(&self, handle: Handle) -> Option<usize> {
        let rank = self.order.binary_search_by_key(&handle.slot(), |member| member.slot).ok()?;
        (self.at(rank).0 == handle).then_some(rank)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        (0..self.len()).map(|rank| self.at(rank))
    }

    #[inline]
    pub fn for_each(&mut self, mut visit: impl FnMut(Handle, &mut T)) {
        for rank in 0..self.len() {
            let (handle, object) = self.at_mut(rank);
            visit(handle, object);
        }
    }
}
