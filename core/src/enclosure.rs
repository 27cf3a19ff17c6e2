//! Keeps bodies inside an [`Enclosure`](crate::Geometry::Enclosure) where its walls cannot: when it
//! shrinks past them, and when a pointer or a crush takes them through.

use crate::body::Motion;
use crate::invalidation::Change;
use crate::math::{Bounds, Vec2, clamp, max, min};
use crate::storage::PoolSlice;
use crate::{Body, Collider, World};
use core::array::from_fn;

/// The walls themselves deal with a body that is no deeper in them than this, in px.
const TOLERANCE: f32 = 1.0;

/// One enclosure, and the bodies that it holds.
pub(crate) struct Enclosure<'a, 'pool> {
    pub collider: &'a Collider,
    pub world: &'a mut World,
    pub bodies: &'a mut PoolSlice<'pool, Body>,
}

impl Enclosure<'_, '_> {
    /// Follows a change of the inside from `old` to `new`.
    ///
    /// If the walls have jumped past a body's centre, every loose body keeps its relative place
    /// along that axis. Clamping alone would put them all on one line.
    #[inline(never)]
    pub fn resize(&mut self, old: Option<Bounds>, new: Bounds) {
        let mut is_rescaled = [false; 2];
        self.relocate(|body| {
            for (axis, is_rescaled) in is_rescaled.iter_mut().enumerate() {
                let [at, low, high] = [body.position, new.low, new.high].map(|it| it.along(axis));
                *is_rescaled |= body.is_loose() && (at < low || at > high);
            }
            None
        });
        self.relocate(|body| {
            let extent = body.extent();
            let position = Vec2::from(from_fn(|axis| match old {
                Some(old) if is_rescaled[axis] && body.is_loose() => {
                    let [from, to] = [old, new].map(|inside| span(inside, extent, axis));
                    let share =
                        (body.position.along(axis) - from[0]) / max(from[1] - from[0], TOLERANCE);
                    to[0] + clamp(share, 0.0, 1.0) * (to[1] - to[0])
                }
                _ => body.position.along(axis),
            }));
            Some(confined(position, new, extent))
                .filter(|&to| (to - body.position).length() > TOLERANCE)
        });
    }

    /// Brings back the bodies that a tick has left in or beyond the walls.
    #[inline(never)]
    pub fn recapture(&mut self, inside: Bounds) {
        self.relocate(|body| {
            // Walls do not stop a carried body. Any other is left to them until it is half way in.
            let is_out = body.motion.is_scripted() || !inside.contains(body.position);
            Some(confined(body.position, inside, body.extent()))
                .filter(|&to| is_out && to != body.position)
        });
    }

    /// Moves each body that it holds to where `place` says, if anywhere.
    fn relocate(&mut self, mut place: impl FnMut(&Body) -> Option<Vec2>) {
        self.bodies.for_each(|_, body| {
            let is_held_in = body.can_be_enclosed() && self.collider.filter().touches(body.filter);
            if let Some(position) = is_held_in.then(|| place(body)).flatten() {
                body.displace(position);
                self.world.invalidate(Change::Body(body));
            }
        });
    }
}

/// The least and the greatest position along an axis that keep `extent` inside. A body that does
/// not fit is centred.
fn span(inside: Bounds, extent: Bounds, axis: usize) -> [f32; 2] {
    let low = (inside.low - extent.low).along(axis);
    let high = (inside.high - extent.high).along(axis);
    let middle = (low + high) / 2.0;
    [min(low, middle), max(high, middle)]
}

fn confined(position: Vec2, inside: Bounds, extent: Bounds) -> Vec2 {
    let along = |axis| {
        let [low, high] = span(inside, extent, axis);
        clamp(position.along(axis), low, high)
    };
    Vec2::from(from_fn(along)).sanitized()
}

impl Body {
    /// Whether a collider could stop it, or a pointer carries it.
    fn can_be_enclosed(&self) -> bool {
        self.shape != crate::Shape::None
            && self.ghost.is_none()
            && match self.motion {
                Motion::Parked | Motion::Flying(_) => false,
                Motion::Held(_) => true,
                _ => self.mass.is_movable(),
            }
    }

    /// Moves it, and takes away any velocity against that move.
    fn displace(&mut self, position: Vec2) {
        let [moved, velocity] = [position - self.position, self.velocity];
        let kept =
            |axis| Some(velocity.along(axis)).filter(|speed| speed * moved.along(axis) >= 0.0);
        self.velocity = Vec2::from(from_fn(|axis| kept(axis).unwrap_or(0.0)));
        self.position = position;
    }
}
