//! Tables that are arrays.

use super::pool::{Entry, PoolHeader, SortKey};
use super::{Memory, Occupants, Pool, PoolStorage, Tables, memory_methods};
use crate::contract_solver::{FatCircle, NeighbourList, Pair, PairRow, Proxy, Scratch, WordRow};
use crate::{Body, Collider, Emitter, Event, Handle, Physics, World, Zone};
use core::fmt;
use core::ops::{Deref, DerefMut};
use wobble_contracts::limits;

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
    const CONTACTS: usize = 0,
    const JOINTS: usize = 0,
    const PARTS: usize = 0,
>(Physics<Arrays<BODIES, COLLIDERS, ZONES, EMITTERS, WORLDS, EVENTS, CONTACTS, JOINTS, PARTS>>);

/// A [`Storage`] with room for a solid world. See [`Capacity`](crate::Capacity) for each number.
#[cfg(feature = "solid")]
pub type SolidStorage<
    const BODIES: usize,
    const CONTACTS: usize,
    const JOINTS: usize = 0,
    const PARTS: usize = 0,
    const COLLIDERS: usize = 16,
> = Storage<BODIES, COLLIDERS, 4, 4, 1, { limits::EVENTS_WAITING }, CONTACTS, JOINTS, PARTS>;

pub(super) type ArrayPool<T, const N: usize> = PoolStorage<[Entry<T>; N], [SortKey; N]>;

pub(super) const fn array_pool<T, const N: usize>() -> ArrayPool<T, N> {
    PoolStorage {
        header: PoolHeader::EMPTY,
        entries: [const { Entry::UNUSED }; N],
        order: [SortKey::UNUSED; N],
    }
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
    const K: usize,
    const J: usize,
    const P: usize,
> {
    worlds: ArrayPool<World, W>,
    bodies: ArrayPool<Body, B>,
    colliders: ArrayPool<Collider, C>,
    zones: ArrayPool<Zone, Z>,
    emitters: ArrayPool<Emitter, E>,
    events: [Event; V],
    occupants: Grid<B, Z>,
    proxies: [Proxy; B],
    fat_circles: [FatCircle; B],
    words: [WordRow; B],
    pairs: [PairRow; B],
    neighbours: [NeighbourList; B],
    #[cfg(feature = "solid")]
    solid: super::solid::SolidArrays<B, C, K, J, P>,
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
            const K: usize,
            const J: usize,
            const P: usize,
        > $($trait for)? $type<B, C, Z, E, W, V, K, J, P> {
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
                fat_circles: [FatCircle::BLANK; B],
                words: [[0; _]; B],
                pairs: [[Pair::BLANK; _]; B],
                neighbours: [NeighbourList::BLANK; B],
                #[cfg(feature = "solid")]
                solid: super::solid::SolidArrays::new(),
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
