use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};

/// The earlier and the undone versions of a document.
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

    /// Notes the version from before an edit. What was undone can no longer be redone.
    pub fn record(&mut self, before: T) {
        self.future.clear();
        self.past.push_back(before);
        if self.past.len() > self.depth {
            self.past.pop_front();
        }
    }

    /// Trades the present version for the one before it, if there is one.
    pub fn undo(&mut self, present: T) -> Option<T> {
        self.past.pop_back().inspect(|_| self.future.push(present))
    }

    /// Trades the present version for the one that was last undone, if there is one.
    pub fn redo(&mut self, present: T) -> Option<T> {
        self.future.pop().inspect(|_| self.past.push_back(present))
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

/// Each version was hashed while it was the present one, so their number says enough.
impl<T> StateHash for History<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.past.len() as u32).word(self.future.len() as u32);
    }
}
