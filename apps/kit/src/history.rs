//! Undo and redo.

use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};

/// The undo and redo stacks of a document.
#[derive(Clone, Debug)]
pub struct History<T> {
    past: VecDeque<T>,
    future: Vec<T>,
    depth: usize,
}

impl<T> History<T> {
    /// A history that can undo `depth` edits.
    pub const fn new(depth: usize) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), depth }
    }

    /// Records the version from before an edit, and clears the redo stack.
    pub fn record(&mut self, before: T) {
        self.future.clear();
        self.past.push_back(before);
        if self.past.len() > self.depth {
            self.past.pop_front();
        }
    }

    /// Returns the previous version, if there is one, and pushes `present` on the redo stack.
    pub fn undo(&mut self, present: T) -> Option<T> {
        self.past.pop_back().inspect(|_| self.future.push(present))
    }

    /// Returns the last undone version, if there is one, and pushes `present` on the undo stack.
    pub fn redo(&mut self, present: T) -> Option<T> {
        self.future.pop().inspect(|_| self.past.push_back(present))
    }

    /// Forgets each earlier version that `keep` rejects.
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.past.retain(keep);
    }

    /// Forgets the last edit if `is_unchanged` holds for the version from before it.
    pub fn forget_last_if(&mut self, is_unchanged: impl FnOnce(&T) -> bool) {
        self.past.pop_back_if(|before| is_unchanged(before));
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is an edit to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}

/// Each version was hashed while it was current, so only the stack lengths are hashed here.
impl<T> StateHash for History<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.past.len() as u32).word(self.future.len() as u32);
    }
}
