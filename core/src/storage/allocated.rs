//! Tables from the caller's allocator.

use super::pool::{Entry, PoolHeader, SortKey};
use super::{Memory, Object, Occupants, Pool, PoolStorage, Tables, memory_methods};
use crate::body::DragSolver;
use crate::contract_solver::{FatCircle, NeighbourList, Pair, PairRow, Proxy, Scratch, WordRow};
use crate::definition::definition;
use crate::stages::Stages;
use crate::{Body, Collider, Emitter, Event, Handle, Physics, World, Zone};
use core::fmt;
use wobble_contracts::limits;

definition! {
    /// How many of each thing an engine from [`Physics::allocate`] holds. No kind of object
    /// holds more than 65,535.
    Capacity {
        /// Bodies, over all worlds.
        bodies: u32 = 64,
        /// Colliders, over all worlds.
        colliders: u32 = 16,
        /// Zones, over all worlds. Each takes four bytes for every body.
        zones: u32 = 4,
        /// Emitters, over all worlds.
        emitters: u32 = 4,
        /// Worlds.
        worlds: u32 = 1,
        /// Events that can wait to be taken. The contract's 1,024 is also the most.
        events: u32 = 1024,
    }
    solid {
        /// Contacts, over all solid worlds: one for each two convex pieces that touch or soon may.
        /// Six for each body is enough for a dense pile.
        contacts: u32 = 0,
        /// Joints, over all worlds.
        joints: u32 = 0,
        /// The parts of bodies that are made of them, over all worlds.
        parts: u32 = 0,
        /// The bodies that are soft, over all worlds. They need the `soft` feature.
        soft_bodies: u32 = 0,
        /// Drops of water, over all worlds. They need the `soft` feature.
        drops: u32 = 0,
    }
}

/// Where [`Physics::allocate`] gets its tables. The core has no allocator of its own.
pub trait Backing: 'static {
    /// An owned slice, such as `Box<[T]>`.
    type Table<T: Send + Sync + 'static>: AsRef<[T]> + AsMut<[T]> + FromIterator<T> + Send + Sync;
}

pub(super) type BackedPool<B, T> =
    PoolStorage<<B as Backing>::Table<Entry<T>>, <B as Backing>::Table<SortKey>>;

/// The tables of an engine from [`Physics::allocate`].
pub struct Backed<B: Backing> {
    worlds: BackedPool<B, World>,
    bodies: BackedPool<B, Body>,
    colliders: BackedPool<B, Collider>,
    zones: BackedPool<B, Zone>,
    emitters: BackedPool<B, Emitter>,
    events: B::Table<Event>,
    occupants: B::Table<Handle>,
    proxies: B::Table<Proxy>,
    fat_circles: B::Table<FatCircle>,
    words: B::Table<WordRow>,
    pairs: B::Table<PairRow>,
    neighbours: B::Table<NeighbourList>,
    #[cfg(feature = "solid")]
    solid: super::solid::SolidBacked<B>,
}

impl<B: Backing> Memory for Backed<B> {
    memory_methods!();

    fn stages(&self) -> &'static Stages {
        &Stages::ALL
    }

    fn drag_solver(&self) -> DragSolver {
        DragSolver::LINKED
    }

    fn set_drag_solver(&mut self, _: DragSolver) {}
}

impl<B: Backing> Physics<Backed<B>> {
    /// An empty engine whose tables come from `B`, for an allocator of your own. A reference to it
    /// coerces to `&mut Physics`. With the global allocator, `Physics::boxed` is shorter.
    ///
    /// ```
    /// use wobble_core::{Backed, Backing, Capacity, Physics};
    ///
    /// struct Vectors;
    /// impl Backing for Vectors {
    ///     type Table<T: Send + Sync + 'static> = Vec<T>;
    /// }
    ///
    /// let physics: &mut Physics = &mut Physics::<Backed<Vectors>>::allocate(Capacity::new());
    /// assert_eq!(physics.worlds().count(), 0);
    /// ```
    pub fn allocate(capacity: Capacity) -> Self {
        let bodies = slots(capacity.bodies);
        Self::over(Backed {
            worlds: pool::<B, _>(slots(capacity.worlds)),
            bodies: pool::<B, _>(bodies),
            colliders: pool::<B, _>(slots(capacity.colliders)),
            zones: pool::<B, _>(slots(capacity.zones)),
            emitters: pool::<B, _>(slots(capacity.emitters)),
            events: table(Event::BLANK, slots(capacity.events).min(limits::EVENTS_WAITING)),
            occupants: table(Handle::NONE, slots(capacity.zones) * bodies),
            proxies: table(Proxy::BLANK, bodies),
            fat_circles: table(FatCircle::BLANK, bodies),
            words: table([0; _], bodies),
            pairs: table([Pair::BLANK; _], bodies),
            neighbours: table(NeighbourList::BLANK, bodies),
            #[cfg(feature = "solid")]
            solid: super::solid::SolidBacked::new(&capacity),
        })
    }
}

impl Physics {
    /// How many of each thing it has room for, wherever its tables are.
    pub fn capacity(&self) -> Capacity {
        let memory = &self.memory;
        let capacity = Capacity::new()
            .worlds(memory.worlds().entries.len() as u32)
            .bodies(memory.bodies().entries.len() as u32)
            .colliders(memory.colliders().entries.len() as u32)
            .zones(memory.zones().entries.len() as u32)
            .emitters(memory.emitters().entries.len() as u32)
            .events(memory.events().len() as u32);
        #[cfg(feature = "solid")]
        let capacity = capacity
            .joints(memory.solid().joints.entries.len() as u32)
            .contacts(memory.solid().contacts.capacity as u32)
            .parts(memory.solid().parts.capacity as u32);
        #[cfg(feature = "soft")]
        let capacity = capacity
            .soft_bodies(memory.solid().soft.state().bodies.capacity as u32)
            .drops(memory.solid().soft.state().drops.capacity as u32);
        capacity
    }
}

impl<B: Backing> fmt::Debug for Backed<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Backed").finish_non_exhaustive()
    }
}

pub(super) fn slots(count: u32) -> usize {
    (count as usize).min(limits::SLOTS)
}

pub(super) fn table<T: Clone, C: FromIterator<T>>(entry: T, length: usize) -> C {
    core::iter::repeat_n(entry, length).collect()
}

pub(super) fn pool<B: Backing, T: Object + Send + Sync>(length: usize) -> BackedPool<B, T> {
    PoolStorage {
        header: PoolHeader::EMPTY,
        entries: table(Entry::UNUSED, length),
        order: table(SortKey::UNUSED, length),
    }
}
