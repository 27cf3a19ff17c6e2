//! What the inspector is editing.

use super::Workspace;
use crate::geometry::segment::distance_to;
use crate::scene::{Drain, Ground, ShapeId, Tap, Water};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::Vec2;

/// Something that can be inspected. All but shapes go by their index in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Shape(ShapeId),
    Tap(usize),
    Drain(usize),
    /// A piece of terrain that has a belt.
    Conveyor(usize),
}

impl StateHash for Selection {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match *self {
            Self::Shape(id) => hasher.word(0).word(id),
            Self::Tap(index) => hasher.word(1).word(index as u32),
            Self::Drain(index) => hasher.word(2).word(index as u32),
            Self::Conveyor(index) => hasher.word(3).word(index as u32),
        };
    }
}

impl Workspace {
    pub fn selected_shape(&self) -> Option<ShapeId> {
        match self.selected? {
            Selection::Shape(id) => Some(id),
            _ => None,
        }
    }

    /// Where the selected thing is, if it is still there.
    pub fn selected_position(&self) -> Option<Vec2> {
        let scene = self.scene();
        Some(match self.selected? {
            Selection::Shape(id) => self.simulation().shape_body(id)?.state.position,
            Selection::Tap(index) => scene.water.taps.get(index)?.position,
            Selection::Drain(index) => scene.water.drains.get(index)?.position,
            Selection::Conveyor(index) => scene.terrain.get(index)?.bounds().middle(),
        })
    }

    /// How many there are of each thing that is selected by its index.
    pub(super) fn fixture_counts(&self) -> [usize; 3] {
        let scene = self.scene();
        [scene.water.taps.len(), scene.water.drains.len(), scene.terrain.len()]
    }

    /// Drops a selection whose index may stand for something else than when there were `counts`.
    pub(super) fn check_selection(&mut self, counts: [usize; 3]) {
        if self.selected_shape().is_none() && counts != self.fixture_counts() {
            self.selected = None;
        }
    }

    /// The frontmost thing at a world point.
    pub fn thing_at(&self, point: Vec2) -> Option<Selection> {
        /// How far a tap's body reaches behind its mouth, in px.
        const TAP_LENGTH: f32 = 20.0;
        let scene = self.scene();
        let slop = self.pick_radius();
        let is_on_tap = |tap: &Tap| {
            let spine = [tap.position, tap.position - tap.direction() * TAP_LENGTH];
            distance_to(spine, point) < Water::DROP_SIZE + slop
        };
        let is_on_drain = |drain: &Drain| (point - drain.position).length() < drain.radius + slop;
        let is_on_belt = |ground: &Ground| {
            let is_near = |side: &[Vec2; 2]| distance_to(*side, point) < ground.radius() + slop;
            ground.belt_speed().is_some() && ground.points().array_windows().any(is_near)
        };
        let tap = scene.water.taps.iter().rposition(is_on_tap).map(Selection::Tap);
        tap.or_else(|| self.simulation().shapes_at(point, 0.0).next().map(Selection::Shape))
            .or_else(|| scene.water.drains.iter().rposition(is_on_drain).map(Selection::Drain))
            .or_else(|| scene.terrain.iter().rposition(is_on_belt).map(Selection::Conveyor))
            .or_else(|| self.shapes_at(point).next().map(Selection::Shape))
    }
}
