use wobble_contracts::hash::{StateHash, StateHasher};

/// Identifies a body by the order in which it was added to its world. Bodies are never removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BodyId(pub u16);

impl BodyId {
    /// The body's index in [`World::bodies`](crate::World::bodies).
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl StateHash for BodyId {
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.0.hash_state(hasher);
    }
}
