//! The rewind buffer.

use super::Simulation;
use super::moment::Pose;
use super::packed::{PackedState, Particles};
use crate::scene::{Scene, Shape, ShapeId};
use alloc::{collections::VecDeque, rc::Rc, vec::Vec};
use wobble_contracts::FRAME_RATE;
use wobble_contracts::hash::{StateHash, StateHasher};

/// One frame of the past.
#[derive(Debug)]
pub struct Snapshot {
    /// The shapes' ids in order, which snapshots share until a shape is added or deleted.
    ids: Rc<[ShapeId]>,
    states: Vec<PackedState>,
    pub particles: Particles,
}

impl Snapshot {
    pub(super) fn of(simulation: &Simulation) -> Self {
        Self {
            ids: simulation.ids.clone(),
            states: simulation.shapes.iter().map(|now| PackedState::new(now.state)).collect(),
            particles: Particles::of(simulation),
        }
    }

    /// A shape's pose, or its start if it did not exist yet.
    pub(super) fn pose_of(&self, shape: &Shape) -> Pose {
        let Ok(found) = self.ids.binary_search(&shape.id) else { return Pose::start_of(shape) };
        let state = self.states[found].unpacked();
        Pose { state, outline: self.particles.outline(shape.id, state.position) }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + self.particles.bytes()
    }
}

/// A snapshot for each of the last ten seconds' frames in which anything moved. A scene that is
/// crowded with both shapes and water gets fewer seconds, so that it takes no more room.
#[derive(Debug, Default)]
pub struct Timeline {
    /// Oldest first.
    snapshots: VecDeque<Snapshot>,
    bytes: usize,
    /// How many frames the player has rewound from the latest snapshot.
    back: usize,
}

impl Timeline {
    const FRAMES: usize = 10 * FRAME_RATE as usize;
    /// What ten seconds of the most shapes take, which is 3 MB.
    const BYTES: usize = (Self::FRAMES + 1) * Scene::SHAPES * size_of::<PackedState>();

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

    pub(super) fn is_empty(&self) -> bool {
        self.snapshots.is_empty()
    }

    /// Discards the snapshots after the current one.
    pub(super) fn forget_future(&mut self) {
        for _ in 0..core::mem::take(&mut self.back) {
            self.bytes -= self.snapshots.pop_back().map_or(0, |snapshot| snapshot.bytes());
        }
    }

    pub(super) fn push(&mut self, snapshot: Snapshot) {
        self.bytes += snapshot.bytes();
        self.snapshots.push_back(snapshot);
        while self.frames() > Self::FRAMES || self.bytes > Self::BYTES {
            self.bytes -= self.snapshots.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    /// Moves to `back` frames before the latest snapshot. Returns whether the position changed.
    pub(super) fn seek(&mut self, back: usize) -> bool {
        let back = back.min(self.frames());
        core::mem::replace(&mut self.back, back) != back
    }

    /// The snapshot that the player has rewound to. There must be one.
    pub(super) fn current(&self) -> &Snapshot {
        &self.snapshots[self.frames() - self.back]
    }
}

/// Each snapshot was hashed while it was the current state.
impl StateHash for Timeline {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.snapshots.len() as u32).word(self.back as u32);
    }
}
