//! A table in which each owner's items are together and in their own order.

use super::Slot;
use core::ops::Range;

pub trait Grouped: Copy {
    const BLANK: Self;

    /// The slot of the object that it belongs to.
    fn owner(&self) -> Slot;
}

#[derive(Debug)]
pub struct GroupedTable<'a, T> {
    pub items: &'a [T],
    pub capacity: usize,
}

impl<T> Clone for GroupedTable<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for GroupedTable<'_, T> {}

impl<'a, T: Grouped> GroupedTable<'a, T> {
    pub fn new(table: &'a [T], len: usize) -> Self {
        Self { items: &table[..len], capacity: table.len() }
    }

    /// Where an owner's items are.
    pub fn range(&self, owner: Slot) -> Range<usize> {
        self.items.partition_point(|item| item.owner() < owner)
            ..self.items.partition_point(|item| item.owner() <= owner)
    }

    pub fn of(&self, owner: Slot) -> &'a [T] {
        &self.items[self.range(owner)]
    }

    pub fn room(&self) -> usize {
        self.capacity - self.items.len()
    }
}

#[derive(Debug)]
pub struct GroupedTableMut<'a, T> {
    pub(super) table: &'a mut [T],
    pub(super) len: &'a mut usize,
}

#[cfg(feature = "soft")]
impl<'a, T: Grouped> GroupedTableMut<'a, T> {
    pub fn into_items(self) -> &'a mut [T] {
        &mut self.table[..*self.len]
    }

    /// An owner's items.
    pub fn into_group(self, owner: Slot) -> &'a mut [T] {
        let range = self.read().range(owner);
        &mut self.table[range]
    }
}

impl<T: Grouped> GroupedTableMut<'_, T> {
    pub fn read(&self) -> GroupedTable<'_, T> {
        GroupedTable::new(self.table, *self.len)
    }

    /// Lends `change` an owner's items with all the free room after them, and their count. It
    /// returns the new count.
    pub fn edit(&mut self, owner: Slot, change: impl FnOnce(&mut [T], usize) -> usize) {
        let Range { start, end } = self.read().range(owner);
        let later = *self.len - end;
        let aside = self.table.len() - later;
        self.table.copy_within(end..*self.len, aside);
        let end = start + change(&mut self.table[start..aside], end - start);
        self.table.copy_within(aside.., end);
        *self.len = end + later;
    }

    pub fn clear(&mut self) {
        *self.len = 0;
    }

    /// Adds an item after its owner's others. There must be room for it.
    pub fn push(&mut self, item: T) {
        let place = self.read().range(item.owner()).end;
        self.table.copy_within(place..*self.len, place + 1);
        self.table[place] = item;
        *self.len += 1;
    }

    /// Becomes a copy of `items`, which must fit.
    pub fn fill_from<'a>(&mut self, items: impl Iterator<Item = &'a T>)
    where
        T: 'a,
    {
        *self.len = 0;
        for (own, item) in self.table.iter_mut().zip(items) {
            *own = *item;
            *self.len += 1;
        }
    }
}

/// Moves the items that `keep` wants to the front, in their order, and counts them.
pub fn retain<T: Copy>(items: &mut [T], mut keep: impl FnMut(&T) -> bool) -> usize {
    let mut kept = 0;
    for place in 0..items.len() {
        if keep(&items[place]) {
            if kept < place {
                items[kept] = items[place];
            }
            kept += 1;
        }
    }
    kept
}
