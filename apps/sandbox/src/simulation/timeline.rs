use super::ShapeBody;
use crate::scene::{Shape, ShapeId, State};
use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::FRAME_RATE;
use wobble_contracts::hash::{StateHash, StateHasher};

/// The rewind buffer: a snapshot for each of the last ten seconds' frames in which anything moved.
/// It takes at most 4 MB.
#[derive(Debug, Default)]
pub struct Timeline {
    /// The snapshots, oldest first. Each is sorted by shape id.
    snapshots: VecDeque<Vec<(ShapeId, State)>>,
    /// How many frames the player has rewound from the latest snapshot.
    back: usize,
}

impl Timeline {
    const FRAMES: usize = 10 * FRAME_RATE as usize;

    /// How many frames there are to go back through.
    pub fn frames(&self) -> usize {
        self.snapshots.len().saturating_sub(1)
    }

    pub fn back(&self) -> usize {
        self.back
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Discards the snapshots after the current one. Call it before a tick.
    pub(super) fn begin(&mut self, shapes: &[Shape], shape_body: &[ShapeBody]) {
        self.snapshots.truncate(self.snapshots.len() - core::mem::take(&mut self.back));
        if self.snapshots.is_empty() {
            self.record(shapes, shape_body);
        }
    }

    pub(super) fn record(&mut self, shapes: &[Shape], shape_body: &[ShapeBody]) {
        let oldest = (self.frames() == Self::FRAMES).then(|| self.snapshots.pop_front()).flatten();
        let mut snapshot = oldest.unwrap_or_default();
        snapshot.clear();
        snapshot.reserve_exact(shapes.len());
        snapshot.extend(
            shapes.iter().zip(shape_body).map(|(shape, shape_body)| (shape.id, shape_body.state)),
        );
        self.snapshots.push_back(snapshot);
    }

    /// Moves to `back` frames before the latest snapshot. Returns whether the position changed.
    pub(super) fn seek(&mut self, back: usize) -> bool {
        let back = back.min(self.frames());
        core::mem::replace(&mut self.back, back) != back
    }

    /// A shape's state in the current snapshot, or its start state if it did not exist yet.
    pub(super) fn state_of(&self, shape: &Shape) -> State {
        let snapshot = &self.snapshots[self.frames() - self.back];
        snapshot
            .binary_search_by_key(&shape.id, |(id, _)| *id)
            .map_or(shape.start, |found| snapshot[found].1)
    }
}

/// Each snapshot was hashed while it was the current state.
impl StateHash for Timeline {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.snapshots.len() as u32).word(self.back as u32);
    }
}
