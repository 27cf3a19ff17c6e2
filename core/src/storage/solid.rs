//! The solid solver's tables, in place or allocated.

use super::allocated::{BackedPool, pool, slots, table};
use super::in_place::{ArrayPool, array_pool};
use super::{Backing, Capacity, Grouped, GroupedTable, GroupedTableMut, Pool, PoolMut};
use crate::Joint;
use crate::solid::{BatchRoom, Contact, Mover, OwnedPart, Track};
use wide::f32x4;

/// The tables that are state.
#[derive(Debug)]
pub struct SolidState<'a> {
    pub joints: Pool<'a, Joint>,
    pub contacts: GroupedTable<'a, Contact>,
    pub parts: GroupedTable<'a, OwnedPart>,
}

#[derive(Debug)]
pub struct SolidTables<'a> {
    pub joints: PoolMut<'a, Joint>,
    pub contacts: GroupedTableMut<'a, Contact>,
    pub parts: GroupedTableMut<'a, OwnedPart>,
    pub scratch: SolidScratch<'a>,
}

/// Room to work in, which keeps nothing from one tick to the next.
#[derive(Debug)]
pub struct SolidScratch<'a> {
    pub movers: &'a mut [Mover],
    /// By slot. It takes one more than there are bodies, which an array's type cannot say.
    pub tracks: &'a mut [[Track; 2]],
    pub awake: &'a mut [u16],
    pub keys: &'a mut [u64],
    pub order: &'a mut [u32],
    pub batches: &'a mut [BatchRoom],
}

pub struct SolidArrays<const B: usize, const K: usize, const J: usize, const P: usize> {
    joints: ArrayPool<Joint, J>,
    contacts: ([Contact; K], usize),
    parts: ([OwnedPart; P], usize),
    movers: [Mover; B],
    tracks: [[Track; 2]; B],
    awake: [u16; B],
    keys: [u64; B],
    order: [u32; K],
    batches: [BatchRoom; K],
}

pub struct SolidBacked<B: Backing> {
    joints: BackedPool<B, Joint>,
    contacts: (B::Table<Contact>, usize),
    parts: (B::Table<OwnedPart>, usize),
    movers: B::Table<Mover>,
    tracks: B::Table<[Track; 2]>,
    awake: B::Table<u16>,
    keys: B::Table<u64>,
    order: B::Table<u32>,
    batches: B::Table<BatchRoom>,
}

macro_rules! table_methods {
    () => {
        pub fn state(&self) -> SolidState<'_> {
            SolidState {
                joints: self.joints.pool(),
                contacts: GroupedTable::new(self.contacts.0.as_ref(), self.contacts.1),
                parts: GroupedTable::new(self.parts.0.as_ref(), self.parts.1),
            }
        }

        pub fn tables(&mut self) -> SolidTables<'_> {
            SolidTables {
                joints: self.joints.pool_mut(),
                contacts: GroupedTableMut {
                    table: self.contacts.0.as_mut(),
                    len: &mut self.contacts.1,
                },
                parts: GroupedTableMut { table: self.parts.0.as_mut(), len: &mut self.parts.1 },
                scratch: SolidScratch {
                    movers: self.movers.as_mut(),
                    tracks: self.tracks.as_mut(),
                    awake: self.awake.as_mut(),
                    keys: self.keys.as_mut(),
                    order: self.order.as_mut(),
                    batches: self.batches.as_mut(),
                },
            }
        }
    };
}

impl<const B: usize, const K: usize, const J: usize, const P: usize> SolidArrays<B, K, J, P> {
    pub const fn new() -> Self {
        Self {
            joints: array_pool(),
            contacts: ([Contact::BLANK; K], 0),
            parts: ([OwnedPart::BLANK; P], 0),
            movers: [Mover::BLANK; B],
            tracks: [[Track::STILL; 2]; B],
            awake: [0; B],
            keys: [0; B],
            order: [0; K],
            batches: [[f32x4::ZERO; _]; K],
        }
    }

    table_methods!();
}

impl<B: Backing> SolidBacked<B> {
    pub fn new(capacity: &Capacity) -> Self {
        /// More than 65,535 bodies can touch.
        const MOST: u32 = 1 << 20;
        let [contacts, parts] = [capacity.contacts, capacity.parts].map(|n| n.min(MOST) as usize);
        let bodies = if contacts > 0 { slots(capacity.bodies) } else { 0 };
        Self {
            joints: pool::<B, _>(slots(capacity.joints)),
            contacts: (table(Contact::BLANK, contacts), 0),
            parts: (table(OwnedPart::BLANK, parts), 0),
            movers: table(Mover::BLANK, bodies),
            tracks: table([Track::STILL; 2], bodies / 2 + 1),
            awake: table(0, bodies),
            keys: table(0, bodies),
            order: table(0, contacts),
            batches: table([f32x4::ZERO; _], contacts),
        }
    }

    table_methods!();
}
