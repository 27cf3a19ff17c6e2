//! Tables that are arrays.

use super::pool::{Entry, PoolHeader, SortKey};
use super::{Memory, Occupants, Pool, PoolStorage, Tables, memory_methods};
use crate::body::DragSolver;
use crate::contract_solver::{FatCircle, NeighbourList, Pair, PairRow, Proxy, Scratch, WordRow};
use crate::stages::{SolverStage, Stages};
use crate::{Body, Collider, Emitter, Event, Handle, Physics, World, Zone};
use core::fmt;
use core::ops::{Deref, DerefMut};
use wobble_contracts::limits;

/// An engine with its memory in place, for a `static` or a field. It dereferences to [`Physics`].
///
/// A new one is all zeros, so as a `static` it adds nothing to a binary and never crosses the
/// stack. For a microcontroller, see also [`SpringStorage`](crate::SpringStorage).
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
    const SOFT_BODIES: usize = 0,
    const DROPS: usize = 0,
>(
    Physics<
        Arrays<
            BODIES,
            COLLIDERS,
            ZONES,
            EMITTERS,
            WORLDS,
            EVENTS,
            CONTACTS,
            JOINTS,
            PARTS,
            SOFT_BODIES,
            DROPS,
            BODIES,
        >,
    >,
);

/// A [`Storage`] with room for a solid world. See [`Capacity`](crate::Capacity) for each number.
#[cfg(feature = "solid")]
pub type SolidStorage<
    const BODIES: usize,
    const CONTACTS: usize,
    const JOINTS: usize = 0,
    const PARTS: usize = 0,
    const COLLIDERS: usize = 16,
> = Storage<BODIES, COLLIDERS, 4, 4, 1, { limits::EVENTS_WAITING }, CONTACTS, JOINTS, PARTS>;

/// A [`SolidStorage`] with room for soft bodies, which count among its bodies, and for water.
#[cfg(feature = "soft")]
pub type SoftStorage<
    const BODIES: usize,
    const CONTACTS: usize,
    const SOFT_BODIES: usize,
    const DROPS: usize,
    const JOINTS: usize = 0,
    const PARTS: usize = 0,
    const COLLIDERS: usize = 16,
> = Storage<
    BODIES,
    COLLIDERS,
    4,
    4,
    1,
    { limits::EVENTS_WAITING },
    CONTACTS,
    JOINTS,
    PARTS,
    SOFT_BODIES,
    DROPS,
>;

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

/// `T` is the length of the solvers' tables: `B`, or zero if no body can touch another.
pub(super) struct Arrays<
    const B: usize,
    const C: usize,
    const Z: usize,
    const E: usize,
    const W: usize,
    const V: usize,
    const K: usize,
    const J: usize,
    const P: usize,
    const S: usize,
    const D: usize,
    const T: usize,
> {
    worlds: ArrayPool<World, W>,
    bodies: ArrayPool<Body, B>,
    colliders: ArrayPool<Collider, C>,
    zones: ArrayPool<Zone, Z>,
    emitters: ArrayPool<Emitter, E>,
    events: [Event; V],
    occupants: Grid<B, Z>,
    proxies: [Proxy; T],
    fat_circles: [FatCircle; T],
    words: [WordRow; T],
    pairs: [PairRow; T],
    neighbours: [NeighbourList; T],
    /// Set only where `T` is zero, so that a [`Storage`] of bodies holds no pointer.
    drag_solver: DragSolver,
    #[cfg(feature = "solid")]
    solid: super::solid::SolidArrays<T, C, K, J, P, S, D>,
}

/// Implements items for every size of [`Storage`] or its arrays.
macro_rules! for_all_sizes {
    ($(impl $($trait:path)?, for $type:ident $(<$last:ident>)? { $($items:tt)* })*) => {$(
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
            const S: usize,
            const D: usize,
            $(const $last: usize,)?
        > $($trait for)? $type<B, C, Z, E, W, V, K, J, P, S, D $(, $last)?> {
            $($items)*
        }
    )*};
}

for_all_sizes! {
    impl Memory, for Arrays<T> {
        memory_methods!();

        fn stages(&self) -> &'static Stages {
            &const {
                let solver = match (T, K) {
                    (_, 1..) => SolverStage::EITHER,
                    (1.., _) => SolverStage::CONTRACT,
                    _ => SolverStage::SPRINGS,
                };
                Stages::new(solver, C, Z, E)
            }
        }

        fn drag_solver(&self) -> DragSolver {
            if T == 0 { self.drag_solver } else { DragSolver::LINKED }
        }

        fn set_drag_solver(&mut self, drag: DragSolver) {
            if T == 0 {
                self.drag_solver = drag;
            }
        }
    }

    impl, for Arrays<T> {
        pub const fn new() -> Self {
            Self {
                worlds: array_pool(),
                bodies: array_pool(),
                colliders: array_pool(),
                zones: array_pool(),
                emitters: array_pool(),
                events: [Event::BLANK; V],
                occupants: Grid([[Handle::NONE; B]; Z]),
                proxies: [Proxy::BLANK; T],
                fat_circles: [FatCircle::BLANK; T],
                words: [[0; _]; T],
                pairs: [[Pair::BLANK; _]; T],
                neighbours: [NeighbourList::BLANK; T],
                drag_solver: DragSolver::NONE,
                #[cfg(feature = "solid")]
                solid: super::solid::SolidArrays::new(),
            }
        }
    }

    impl, for Storage {
        /// An empty engine.
        pub const fn new() -> Self {
            Self(Physics::over(Arrays::new()))
        }

        /// The engine with no solver linked, so it must not be ticked. For the npm package.
        #[doc(hidden)]
        pub fn without_solvers(&mut self) -> *mut Physics {
            super::inert::without_solvers(&mut self.0)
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
