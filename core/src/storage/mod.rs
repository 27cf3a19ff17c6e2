//! The caller's memory: in place with [`Storage`], or from an allocator with [`Backing`].
//!
//! Both hold the same tables. The engine reaches them through [`Memory`], which keeps the
//! capacities out of its type.

mod pool;

pub(crate) use pool::{Members, Object, Pool, PoolMut};

use crate::contract_solver::{Neighbourhood, Pair, PairRow, Proxy, Scratch, Spot};
use crate::definition::definition;
use crate::{Body, Collider, Emitter, Event, Physics, World, Zone};
use core::fmt;
use core::ops::{Deref, DerefMut};
use pool::{Ledger, Member, Slot};
use wobble_contracts::limits;
use wobble_contracts::wire::{Handle, Kind};

/// An engine with its memory in place, for a `static` or a field. It dereferences to [`Physics`].
///
/// A new one is all zeros, so as a `static` it adds nothing to a binary and never crosses the
/// stack.
///
/// ```
/// use std::sync::Mutex;
/// use wobble_core::{Storage, WorldDef};
///
/// static PHYSICS: Mutex<Storage<64>> = Mutex::new(Storage::new());
///
/// let world = PHYSICS.lock().unwrap().create_world(&WorldDef::new());
/// assert!(world.is_ok());
/// ```
pub struct Storage<
    const BODIES: usize,
    const COLLIDERS: usize = 16,
    const ZONES: usize = 4,
    const EMITTERS: usize = 4,
    const WORLDS: usize = 1,
    const EVENTS: usize = { limits::EVENTS_WAITING },
>(Physics<Arrays<BODIES, COLLIDERS, ZONES, EMITTERS, WORLDS, EVENTS>>);

definition! {
    /// How many of each thing an engine from [`Physics::allocate`] holds. No kind holds more than
    /// 65,535.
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
}

/// Where [`Physics::allocate`] gets its tables. The core has no allocator of its own.
pub trait Backing: 'static {
    /// An owned slice, such as `Box<[T]>`.
    type Table<T: Send + Sync + 'static>: AsRef<[T]> + AsMut<[T]> + FromIterator<T> + Send + Sync;
}

/// Every table, for a call that changes the engine.
#[derive(Debug)]
pub struct Tables<'a> {
    pub worlds: PoolMut<'a, World>,
    pub bodies: PoolMut<'a, Body>,
    pub colliders: PoolMut<'a, Collider>,
    pub zones: PoolMut<'a, Zone>,
    pub emitters: PoolMut<'a, Emitter>,
    pub events: &'a mut [Event],
    pub occupants: Occupants<&'a mut [Handle]>,
    pub scratch: Scratch<'a>,
}

/// The bodies inside each zone, in the order they entered: a row a zone, with room for all bodies.
#[derive(Debug)]
pub struct Occupants<S> {
    rows: S,
    row_length: usize,
}

impl<S: AsRef<[Handle]>> Occupants<S> {
    pub fn row(&self, zone: Handle) -> &[Handle] {
        &self.rows.as_ref()[usize::from(zone.slot() - 1) * self.row_length..][..self.row_length]
    }

    pub fn row_length(&self) -> usize {
        self.row_length
    }
}

impl Occupants<&mut [Handle]> {
    pub fn row_mut(&mut self, zone: Handle) -> &mut [Handle] {
        &mut self.rows[usize::from(zone.slot() - 1) * self.row_length..][..self.row_length]
    }
}

/// The tables of an engine, whatever their sizes. Not implementable outside this crate.
pub trait Memory: Send + Sync {
    fn worlds(&self) -> Pool<'_, World>;
    fn bodies(&self) -> Pool<'_, Body>;
    fn colliders(&self) -> Pool<'_, Collider>;
    fn zones(&self) -> Pool<'_, Zone>;
    fn emitters(&self) -> Pool<'_, Emitter>;
    fn events(&self) -> &[Event];
    fn occupants(&self) -> Occupants<&[Handle]>;
    fn tables(&mut self) -> Tables<'_>;
}

struct Owned<S, O> {
    ledger: Ledger,
    slots: S,
    order: O,
}

impl<S, O> Owned<S, O> {
    fn pool<T>(&self) -> Pool<'_, T>
    where
        S: AsRef<[Slot<T>]>,
        O: AsRef<[Member]>,
    {
        Pool { ledger: &self.ledger, slots: self.slots.as_ref(), order: self.order.as_ref() }
    }

    fn pool_mut<T>(&mut self) -> PoolMut<'_, T>
    where
        S: AsMut<[Slot<T>]>,
        O: AsMut<[Member]>,
    {
        PoolMut { ledger: &mut self.ledger, slots: self.slots.as_mut(), order: self.order.as_mut() }
    }
}

type ArrayPool<T, const N: usize> = Owned<[Slot<T>; N], [Member; N]>;
type BackedPool<B, T> = Owned<<B as Backing>::Table<Slot<T>>, <B as Backing>::Table<Member>>;

const fn array_pool<T, const N: usize>() -> ArrayPool<T, N> {
    Owned { ledger: Ledger::EMPTY, slots: [const { Slot::UNUSED }; N], order: [Member::UNUSED; N] }
}

/// A table whose length is a product, which an array's type cannot say.
struct Grid<const COLUMNS: usize, const ROWS: usize>([[Handle; COLUMNS]; ROWS]);

impl<const COLUMNS: usize, const ROWS: usize> Grid<COLUMNS, ROWS> {
    fn as_ref(&self) -> &[Handle] {
        self.0.as_flattened()
    }

    fn as_mut(&mut self) -> &mut [Handle] {
        self.0.as_flattened_mut()
    }
}

struct Arrays<
    const B: usize,
    const C: usize,
    const Z: usize,
    const E: usize,
    const W: usize,
    const V: usize,
> {
    worlds: ArrayPool<World, W>,
    bodies: ArrayPool<Body, B>,
    colliders: ArrayPool<Collider, C>,
    zones: ArrayPool<Zone, Z>,
    emitters: ArrayPool<Emitter, E>,
    events: [Event; V],
    occupants: Grid<B, Z>,
    proxies: [Proxy; B],
    spots: [Spot; B],
    keys: [u64; B],
    counts: [[u32; 2]; B],
    pairs: [PairRow; B],
    neighbourhoods: [Neighbourhood; B],
}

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
    spots: B::Table<Spot>,
    keys: B::Table<u64>,
    counts: B::Table<[u32; 2]>,
    pairs: B::Table<PairRow>,
    neighbourhoods: B::Table<Neighbourhood>,
}

macro_rules! memory_methods {
    ($($pool:ident: $object:ty),+) => {
        $(fn $pool(&self) -> Pool<'_, $object> {
            self.$pool.pool()
        })*

        fn events(&self) -> &[Event] {
            self.events.as_ref()
        }

        fn occupants(&self) -> Occupants<&[Handle]> {
            Occupants { rows: self.occupants.as_ref(), row_length: self.proxies.as_ref().len() }
        }

        fn tables(&mut self) -> Tables<'_> {
            let row_length = self.proxies.as_ref().len();
            Tables {
                $($pool: self.$pool.pool_mut(),)*
                events: self.events.as_mut(),
                occupants: Occupants { rows: self.occupants.as_mut(), row_length },
                scratch: Scratch {
                    proxies: self.proxies.as_mut(),
                    spots: self.spots.as_mut(),
                    keys: self.keys.as_mut(),
                    counts: self.counts.as_mut(),
                    pairs: self.pairs.as_mut(),
                    near: self.neighbourhoods.as_mut(),
                },
            }
        }
    };
    () => {
        memory_methods!(
            worlds: World, bodies: Body, colliders: Collider, zones: Zone, emitters: Emitter
        );
    };
}

impl<B: Backing> Memory for Backed<B> {
    memory_methods!();
}

impl<B: Backing> Physics<Backed<B>> {
    /// An empty engine whose tables come from `B`. Boxed, it coerces to `Box<Physics>`.
    ///
    /// ```
    /// use wobble_core::{Backed, Backing, Capacity, Physics};
    ///
    /// struct Heap;
    /// impl Backing for Heap {
    ///     type Table<T: Send + Sync + 'static> = Box<[T]>;
    /// }
    ///
    /// let capacity = Capacity::new().bodies(4096);
    /// let physics: Box<Physics> = Box::new(Physics::<Backed<Heap>>::allocate(capacity));
    /// assert_eq!(physics.worlds().count(), 0);
    /// ```
    pub fn allocate(capacity: Capacity) -> Self {
        fn table<T: Clone, C: FromIterator<T>>(entry: T, length: usize) -> C {
            core::iter::repeat_n(entry, length).collect()
        }
        fn pool<B: Backing, T: Object + Send + Sync>(length: usize) -> BackedPool<B, T> {
            let (slots, order) = (table(Slot::UNUSED, length), table(Member::UNUSED, length));
            Owned { ledger: Ledger::EMPTY, slots, order }
        }
        let slots = |count: u32| (count as usize).min(limits::SLOTS);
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
            spots: table(Spot::BLANK, bodies),
            keys: table(0, bodies),
            counts: table([0; 2], bodies),
            pairs: table([Pair::BLANK; _], bodies),
            neighbourhoods: table(Neighbourhood::BLANK, bodies),
        })
    }
}

impl<B: Backing> fmt::Debug for Backed<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Backed").finish_non_exhaustive()
    }
}

/// Implements items for every size of [`Storage`] or its arrays.
macro_rules! for_all_sizes {
    ($(impl $($trait:path)?, for $type:ident { $($items:tt)* })*) => {$(
        impl<
            const B: usize,
            const C: usize,
            const Z: usize,
            const E: usize,
            const W: usize,
            const V: usize,
        > $($trait for)? $type<B, C, Z, E, W, V> {
            $($items)*
        }
    )*};
}

for_all_sizes! {
    impl Memory, for Arrays {
        memory_methods!();
    }

    impl, for Storage {
        /// An empty engine.
        pub const fn new() -> Self {
            Self(Physics::over(Arrays {
                worlds: array_pool(),
                bodies: array_pool(),
                colliders: array_pool(),
                zones: array_pool(),
                emitters: array_pool(),
                events: [Event::BLANK; V],
                occupants: Grid([[Handle::NONE; B]; Z]),
                proxies: [Proxy::BLANK; B],
                spots: [Spot::BLANK; B],
                keys: [0; B],
                counts: [[0; 2]; B],
                pairs: [[Pair::BLANK; _]; B],
                neighbourhoods: [Neighbourhood::BLANK; B],
            }))
        }
    }

    impl Default, for Storage {
        fn default() -> Self {
            Self::new()
        }
    }

    impl Deref, for Storage {
        type Target = Physics;

        fn deref(&self) -> &Physics {
            &self.0
        }
    }

    impl DerefMut, for Storage {
        fn deref_mut(&mut self) -> &mut Physics {
            &mut self.0
        }
    }

    impl fmt::Debug, for Storage {
        fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.fmt(formatter)
        }
    }
}

macro_rules! objects {
    ($($type:ident),*) => {$(
        impl Object for $type {
            const KIND: Kind = Kind::$type;
        }
    )*};
}
objects!(World, Body, Collider, Zone, Emitter);
