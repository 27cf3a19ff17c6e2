use super::Live;
use crate::scene::{Shape, ShapeId, State};
use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::FRAME_RATE;
use wobble_contracts::hash::{StateHash, StateHasher};

/// The last ten seconds in which anything moved. At most it takes 4 MB.
#[derive(Debug, Default)]
pub struct Timeline {
    /// Oldest first, each in order of id.
    moments: VecDeque<Vec<(ShapeId, State)>>,
    /// How many frames before the last is the moment visible.
    back: usize,
}

impl Timeline {
    const FRAMES: usize = 10 * FRAME_RATE as usize;

    /// How many frames there are to go back through.
    pub fn frames(&self) -> usize {
        self.moments.len().saturating_sub(1)
    }

    pub fn back(&self) -> usize {
        self.back
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Before a tick: makes the moment visible the last.
    pub(super) fn begin(&mut self, shapes: &[Shape], live: &[Live]) {
        self.moments.truncate(self.moments.len() - core::mem::take(&mut self.back));
        if self.moments.is_empty() {
            self.record(shapes, live);
        }
    }

    pub(super) fn record(&mut self, shapes: &[Shape], live: &[Live]) {
        let oldest = (self.frames() == Self::FRAMES).then(|| self.moments.pop_front()).flatten();
        let mut moment = oldest.unwrap_or_default();
        moment.clear();
        moment.reserve_exact(shapes.len());
        moment.extend(shapes.iter().zip(live).map(|(shape, live)| (shape.id, live.state)));
        self.moments.push_back(moment);
    }

    /// Says whether that is another moment than the one visible.
    pub(super) fn seek(&mut self, back: usize) -> bool {
        let back = back.min(self.frames());
        core::mem::replace(&mut self.back, back) != back
    }

    /// A shape that had yet to be made waits where it was made.
    pub(super) fn state_of(&self, shape: &Shape) -> State {
        let moment = &self.moments[self.frames() - self.back];
        moment
            .binary_search_by_key(&shape.id, |(id, _)| *id)
            .map_or(shape.start, |found| moment[found].1)
    }
}

/// Each moment was hashed when it was the present.
impl StateHash for Timeline {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.moments.len() as u32).word(self.back as u32);
    }
}
