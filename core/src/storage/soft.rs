//! The tables of soft bodies and water, in place or allocated.

use super::allocated::{slots, table};
use super::{Backing, Capacity, Grouped, GroupedTable, GroupedTableMut};
use crate::solid::{DropContact, DropPair, NodeContact, SolverDrop, SolverMesh};
use crate::{Droplet, SoftBody};
use core::fmt;

/// For each soft body and each drop. They are shared, so one may use more.
const CONTACTS_PER_MESH: usize = 96;
const CONTACTS_PER_DROP: usize = 3;
const PAIRS_PER_DROP: usize = 8;

/// The tables that are state.
#[derive(Clone, Copy, Debug)]
pub struct SoftState<'a> {
    pub bodies: GroupedTable<'a, SoftBody>,
    pub drops: GroupedTable<'a, Droplet>,
}

#[derive(Debug)]
pub struct SoftTables<'a> {
    pub bodies: GroupedTableMut<'a, SoftBody>,
    pub drops: GroupedTableMut<'a, Droplet>,
    pub scratch: SoftScratch<'a>,
}

/// Room to work in. No result depends on what it holds at the start of a tick.
#[derive(Debug)]
pub struct SoftScratch<'a> {
    pub meshes: &'a mut [SolverMesh],
    pub node_contacts: &'a mut [NodeContact],
    pub drops: &'a mut [SolverDrop],
    pub drop_keys: &'a mut [u64],
    pub drop_pairs: &'a mut [DropPair],
    pub drop_contacts: &'a mut [DropContact],
}

/// Lends the tables, so that calls which have no use for them do not pay to gather them.
pub trait SoftMemory {
    fn state(&self) -> SoftState<'_>;
    fn tables(&mut self) -> SoftTables<'_>;
}

impl fmt::Debug for dyn SoftMemory + '_ {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state().fmt(formatter)
    }
}

/// Declares the scratch tables, each as `name: [Entry; entries for each; LENGTH] = unused entry`.
macro_rules! soft_tables {
    ($($name:ident: [$entry:ty; $each:expr; $length:ident] = $unused:expr,)*) => {
        pub struct SoftArrays<const MESHES: usize, const DROPS: usize> {
            stored_bodies: ([SoftBody; MESHES], usize),
            stored_drops: ([Droplet; DROPS], usize),
            $($name: [[$entry; $each]; $length],)*
        }

        pub struct SoftBacked<B: Backing> {
            stored_bodies: (B::Table<SoftBody>, usize),
            stored_drops: (B::Table<Droplet>, usize),
            $($name: B::Table<$entry>,)*
        }

        impl<const MESHES: usize, const DROPS: usize> SoftArrays<MESHES, DROPS> {
            pub const fn new() -> Self {
                Self {
                    stored_bodies: ([SoftBody::BLANK; _], 0),
                    stored_drops: ([Droplet::BLANK; _], 0),
                    $($name: [[$unused; _]; _],)*
                }
            }
        }

        impl<B: Backing> SoftBacked<B> {
            pub fn new(capacity: &Capacity) -> Self {
                let lengths = Lengths { MESHES: slots(capacity.soft_bodies), DROPS: slots(capacity.drops) };
                Self {
                    stored_bodies: (table(SoftBody::BLANK, lengths.MESHES), 0),
                    stored_drops: (table(Droplet::BLANK, lengths.DROPS), 0),
                    $($name: table($unused, $each * lengths.$length),)*
                }
            }
        }

        impl<const MESHES: usize, const DROPS: usize> SoftMemory for SoftArrays<MESHES, DROPS> {
            soft_tables!(@methods as_flattened_mut $($name)*);
        }

        impl<B: Backing> SoftMemory for SoftBacked<B> {
            soft_tables!(@methods as_mut $($name)*);
        }
    };
    (@methods $as_slice:ident $($name:ident)*) => {
        fn state(&self) -> SoftState<'_> {
            SoftState {
                bodies: GroupedTable::new(self.stored_bodies.0.as_ref(), self.stored_bodies.1),
                drops: GroupedTable::new(self.stored_drops.0.as_ref(), self.stored_drops.1),
            }
        }

        fn tables(&mut self) -> SoftTables<'_> {
            let (bodies, drops) = (&mut self.stored_bodies, &mut self.stored_drops);
            SoftTables {
                bodies: GroupedTableMut { table: bodies.0.as_mut(), len: &mut bodies.1 },
                drops: GroupedTableMut { table: drops.0.as_mut(), len: &mut drops.1 },
                scratch: SoftScratch { $($name: self.$name.$as_slice(),)* },
            }
        }
    };
}

soft_tables! {
    meshes: [SolverMesh; 1; MESHES] = SolverMesh::UNUSED,
    node_contacts: [NodeContact; CONTACTS_PER_MESH; MESHES] = NodeContact::UNUSED,
    drops: [SolverDrop; 1; DROPS] = SolverDrop::UNUSED,
    drop_keys: [u64; 1; DROPS] = 0,
    drop_pairs: [DropPair; PAIRS_PER_DROP; DROPS] = DropPair::UNUSED,
    drop_contacts: [DropContact; CONTACTS_PER_DROP; DROPS] = DropContact::UNUSED,
}

/// The length of each kind of table in an allocated engine.
#[allow(non_snake_case, reason = "they stand for the constants of `SoftArrays`")]
struct Lengths {
    MESHES: usize,
    DROPS: usize,
}
