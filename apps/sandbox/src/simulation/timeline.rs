//! The rewind buffer.

use super::ShapeBody;
use super::moment::Pose;
use crate::scene::{Droplet, Scene, Shape, ShapeId, State};
use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::FRAME_RATE;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{Vec2, vec2};

/// A vector in fixed point, which halves the room that water and jelly take. It spans any world,
/// and any speed.
#[derive(Clone, Copy, Debug)]
struct Packed([i16; 2]);

impl Packed {
    const STEPS_PER_PX: f32 = 8.0;

    fn new(vector: Vec2) -> Self {
        let nearest = |part: f32| (part * Self::STEPS_PER_PX + 0.5_f32.copysign(part)) as i16;
        Self([nearest(vector.x), nearest(vector.y)])
    }

    fn unpacked(self) -> Vec2 {
        vec2(self.0[0].into(), self.0[1].into()) * (1.0 / Self::STEPS_PER_PX)
    }
}

/// One frame of the past.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// Sorted by shape id.
    shapes: Vec<(ShapeId, State)>,
    /// Each soft shape's outline, from its position.
    outlines: Vec<(ShapeId, Vec<Packed>)>,
    /// Each drop's position and velocity.
    drops: Vec<[Packed; 2]>,
}

impl Snapshot {
    const SHAPE_BYTES: usize = size_of::<(ShapeId, State)>();

    pub(super) fn set_shapes(&mut self, shapes: &[Shape], bodies: &[ShapeBody]) {
        self.shapes.clear();
        self.shapes.shrink_to(shapes.len());
        self.shapes.reserve_exact(shapes.len());
        self.shapes.extend(shapes.iter().zip(bodies).map(|(shape, body)| (shape.id, body.state)));
        self.outlines.clear();
    }

    pub(super) fn add_outline(&mut self, id: ShapeId, position: Vec2, outline: &[Vec2]) {
        self.outlines.push((id, outline.iter().map(|it| Packed::new(*it - position)).collect()));
    }

    pub(super) fn set_drops(&mut self, drops: &[wobble_core::Droplet]) {
        let packed = drops.iter().map(|drop| [drop.position(), drop.velocity()].map(Packed::new));
        self.drops = packed.collect();
    }

    /// A shape's pose, or its start if it did not exist yet.
    pub(super) fn pose_of(&self, shape: &Shape) -> Pose {
        let Ok(found) = self.shapes.binary_search_by_key(&shape.id, |(id, _)| *id) else {
            return Pose::start_of(shape);
        };
        let state = self.shapes[found].1;
        let outline = self.outlines.iter().filter(|(id, _)| *id == shape.id);
        let outline = outline.flat_map(|(_, points)| points);
        Pose { state, outline: outline.map(|it| state.position + it.unpacked()).collect() }
    }

    pub(super) fn drops(&self) -> impl Iterator<Item = Droplet> {
        let pairs = self.drops.iter().map(|pair| pair.map(Packed::unpacked));
        pairs.map(|[position, velocity]| Droplet { position, velocity })
    }

    /// About the room that it takes, which is the same figure on every machine.
    fn bytes(&self) -> usize {
        /// An outline's place in the list, and its allocation's header.
        const OUTLINE_BYTES: usize = 48;
        let outlines = self.outlines.iter().map(|(_, it)| OUTLINE_BYTES + size_of_val(&it[..]));
        size_of_val(&self.shapes[..]) + size_of_val(&self.drops[..]) + outlines.sum::<usize>()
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
    /// What ten seconds of the most shapes take, which is 4 MB.
    const BYTES: usize = (Self::FRAMES + 1) * Scene::SHAPES * Snapshot::SHAPE_BYTES;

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

    /// A snapshot to fill in and [`push`](Self::push). It is the oldest one, if that is due to go.
    pub(super) fn spare(&mut self) -> Snapshot {
        if self.frames() == Self::FRAMES { self.take_oldest() } else { Snapshot::default() }
    }

    pub(super) fn push(&mut self, snapshot: Snapshot) {
        self.bytes += snapshot.bytes();
        self.snapshots.push_back(snapshot);
        while self.bytes > Self::BYTES {
            self.take_oldest();
        }
    }

    fn take_oldest(&mut self) -> Snapshot {
        let oldest = self.snapshots.pop_front().unwrap_or_default();
        self.bytes -= oldest.bytes();
        oldest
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
