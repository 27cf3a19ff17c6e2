//! The caller's memory: in place with [`Storage`], or from an allocator with [`Backing`].
//!
//! Both hold the same tables. The engine reaches them through [`Memory`], which keeps the
//! capacities out of its type.

mod allocated;
#[cfg(any(test, feature = "alloc"))]
mod boxed;
#[cfg(feature = "solid")]
mod grouped;
mod in_place;
mod inert;
mod pool;
mod slot;
#[cfg(feature = "soft")]
mod soft;
#[cfg(feature = "solid")]
mod solid;
mod springs;

pub use allocated::{Backed, Backing, Capacity};
#[cfg(feature = "soft")]
pub use in_place::SoftStorage;
#[cfg(feature = "solid")]
pub use in_place::SolidStorage;
pub use in_place::Storage;
pub(crate) use pool::{Object, Pool, PoolMut, PoolSlice, SlotRecord};
pub(crate) use slot::Slot;
#[cfg(feature = "soft")]
pub(crate) use soft::{SoftMemory, SoftState, SoftTables};
pub use springs::SpringStorage;
#[cfg(feature = "solid")]
pub(crate) use {
    grouped::{Grouped, GroupedTable, GroupedTableMut, retain},
    solid::{SolidState, SolidTables},
};

use crate::body::DragSolver;
use crate::contract_solver::Scratch;
use crate::stages::Stages;
use crate::{Body, Collider, Emitter, Event, World, Zone};
use pool::{Entry, PoolHeader, SortKey};
use wobble_contracts::wire::{Handle, Kind};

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
    #[cfg(feature = "solid")]
    pub solid: SolidTables<'a>,
}

/// The bodies inside each zone, in the order they entered: a row a zone, with room for all bodies.
#[derive(Debug)]
pub struct Occupants<S> {
    rows: S,
    row_length: usize,
}

impl<S: AsRef<[Handle]>> Occupants<S> {
    pub fn row(&self, zone: Handle) -> &[Handle] {
        &self.rows.as_ref()[Slot::of(zone).index() * self.row_length..][..self.row_length]
    }
}

impl Occupants<&mut [Handle]> {
    pub fn row_mut(&mut self, zone: Handle) -> &mut [Handle] {
        &mut self.rows[Slot::of(zone).index() * self.row_length..][..self.row_length]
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
    #[cfg(feature = "solid")]
    fn solid(&self) -> SolidState<'_>;
    fn tables(&mut self) -> Tables<'_>;
    fn stages(&self) -> &'static Stages;
    fn drag_solver(&self) -> DragSolver;
    /// Called by whatever can give a body drag rules. A storage that always has them ignores it.
    fn set_drag_solver(&mut self, drag: DragSolver);
}

/// The tables that one pool owns.
pub(crate) struct PoolStorage<S, O> {
    header: PoolHeader,
    entries: S,
    order: O,
}

impl<S, O> PoolStorage<S, O> {
    fn pool<T>(&self) -> Pool<'_, T>
    where
        S: AsRef<[Entry<T>]>,
        O: AsRef<[SortKey]>,
    {
        Pool { header: &self.header, entries: self.entries.as_ref(), order: self.order.as_ref() }
    }

    fn pool_mut<T>(&mut self) -> PoolMut<'_, T>
    where
        S: AsMut<[Entry<T>]>,
        O: AsMut<[SortKey]>,
    {
        PoolMut {
            header: &mut self.header,
            entries: self.entries.as_mut(),
            order: self.order.as_mut(),
        }
    }
}

/// The table methods of [`Memory`], for a struct with a field for each table.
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

        #[cfg(feature = "solid")]
        fn solid(&self) -> super::SolidState<'_> {
            self.solid.state()
        }

        fn tables(&mut self) -> Tables<'_> {
            let row_length = self.proxies.as_ref().len();
            Tables {
                $($pool: self.$pool.pool_mut(),)*
                events: self.events.as_mut(),
                occupants: Occupants { rows: self.occupants.as_mut(), row_length },
                #[cfg(feature = "solid")]
                solid: self.solid.tables(),
                scratch: Scratch {
                    proxies: self.proxies.as_mut(),
                    fat_circles: self.fat_circles.as_mut(),
                    words: self.words.as_mut(),
                    pairs: self.pairs.as_mut(),
                    neighbours: self.neighbours.as_mut(),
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

use memory_methods;

macro_rules! objects {
    ($($type:ident),*) => {$(
        impl Object for $type {
            const KIND: Kind = Kind::$type;
        }
    )*};
}
objects!(World, Body, Collider, Zone, Emitter);

#[cfg(feature = "solid")]
impl Object for crate::Joint {
    const KIND: Kind = Kind::Joint;
}
