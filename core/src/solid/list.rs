//! A growable list in borrowed memory.

use core::ops::{Deref, DerefMut, Index, IndexMut, Range};
use core::slice::SliceIndex;

/// A range that is stored in half the room.
#[inline(always)]
pub(crate) fn span([start, end]: [u16; 2]) -> Range<usize> {
    start.into()..end.into()
}

/// Its owner gives it room for every item that it can hold, so a push cannot fail.
pub(crate) struct List<'a, T> {
    room: &'a mut [T],
    len: usize,
}

impl<'a, T: Copy> List<'a, T> {
    pub fn new(room: &'a mut [T]) -> Self {
        Self { room, len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.room[self.len] = item;
        self.len += 1;
    }

    /// Returns whether there was room, for a list that can fill up.
    #[cfg(feature = "soft")]
    #[inline(always)]
    pub fn try_push(&mut self, item: T) -> bool {
        let has_room = self.len < self.room.len();
        if has_room {
            self.push(item);
        }
        has_room
    }

    #[cfg(feature = "soft")]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Adds an item that still holds whatever was there before.
    #[inline(always)]
    pub fn push_unset(&mut self) -> &mut T {
        self.len += 1;
        &mut self.room[self.len - 1]
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.room[self.len])
    }

    /// Empties it, and returns the length that it had. Its items can be read until others are
    /// pushed.
    #[inline(always)]
    pub fn take_len(&mut self) -> usize {
        core::mem::take(&mut self.len)
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.room[..self.len]
    }
}

impl<T> DerefMut for List<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.len]
    }
}

/// An index is checked against the room alone, which saves a second check in every hot loop.
impl<T, I: SliceIndex<[T]>> Index<I> for List<'_, T> {
    type Output = I::Output;

    #[inline(always)]
    fn index(&self, index: I) -> &I::Output {
        &self.room[index]
    }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for List<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        &mut self.room[index]
    }
}
