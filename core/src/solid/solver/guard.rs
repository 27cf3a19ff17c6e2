//! The last word on tunnelling.
//!
//! Contacts stop whatever can be foreseen. But a body may be struck in the middle of a tick, or
//! crushed by a far heavier one. So the middle of each of its pieces is followed through the tick,
//! and is never let into a collider.

use super::{STIR, Solver};
use crate::Shape;
use crate::math::{Bounds, Rotation, Vec2, min};
use crate::solid::shapes::for_each_hull;

/// The share of the way from its surface to its middle that a piece may sink.
const SINK: f32 = 0.5;
/// A middle that is stopped is left this far off, in px.
const CLEARANCE: f32 = 0.01;
/// How often a stopped middle slides on along what stopped it.
const SLIDES: usize = 2;

impl Solver<'_, '_, '_> {
    /// Returns whether the body had to be held back.
    #[inline(always)]
    pub(super) fn guard(&mut self, slot: u16) -> bool {
        let (mover, shift) = (&self.movers[slot], self.tracks[usize::from(slot)].shift);
        if !mover.is_movable() || !mover.is_stirred && shift.size(mover.reach) <= STIR {
            return false;
        }
        // Most bodies have stayed well within bounds that no collider is in.
        let is_clear = mover.is_stirred && !mover.is_by_wall && !mover.has_parts && {
            let (middle, half) = (mover.centre + shift.linear(), mover.reach * (1.0 - SINK));
            mover.bounds.grown(-half).contains(middle)
        };
        !is_clear && self.guard_pieces(slot)
    }

    #[inline(never)]
    fn guard_pieces(&mut self, slot: u16) -> bool {
        let (centre, body) =
            (self.movers[slot].centre, self.bodies.in_slot(crate::solid::slot_from_number(slot)).1);
        let before = self.tracks[usize::from(slot)].shift;
        let mut shift = before.linear();
        let turn = if let Shape::Parts(_) = body.shape {
            Rotation::new(before.turn)
        } else {
            Rotation::IDENTITY
        };
        let mut follow = |from: Vec2, girth: f32| {
            let wanted = shift + (turn.apply(from) - from);
            let mut travel = wanted;
            for slides in (0..=SLIDES).rev() {
                let Some((share, normal, against)) =
                    self.first_wall(slot, centre + from, travel, girth)
                else {
                    break;
                };
                travel = match slides {
                    0 => travel - against * (1.0 - share) + normal * (CLEARANCE / 10.0),
                    _ => travel + normal * (CLEARANCE - normal.dot(against) * (1.0 - share)),
                };
            }
            shift += travel - wanted;
        };
        match body.shape {
            Shape::Circle { radius } => follow(Vec2::ZERO, radius),
            Shape::Box { half_size, .. } => follow(Vec2::ZERO, min(half_size.x, half_size.y)),
            _ => for_each_hull(
                (slot, &body.shape),
                self.parts,
                (Vec2::ZERO, body.solid.rotation),
                |_, hull| {
                    let (heart, girth) = hull.heart();
                    follow(heart, girth);
                },
            ),
        }
        let after = &mut self.tracks[usize::from(slot)].shift;
        (after.x, after.y) = (shift.x, shift.y);
        shift != before.linear()
    }

    /// The first collider that the middle of a piece comes too near: at what share of the way, the
    /// normal there, and the travel as that collider sees it.
    fn first_wall(
        &self,
        slot: u16,
        from: Vec2,
        travel: Vec2,
        girth: f32,
    ) -> Option<(f32, Vec2, Vec2)> {
        let (body, pad) =
            (self.bodies.in_slot(crate::solid::slot_from_number(slot)).1, girth * (1.0 - SINK));
        let area = Bounds::square(from, pad).swept(travel);
        let mut first: Option<(f32, Vec2, Vec2)> = None;
        for (handle, collider) in self.colliders.iter() {
            if !collider.blocks(handle, body, &area) {
                continue;
            }
            let against = travel - collider.travel_at(from);
            collider.for_each_hull(area, from, |_, hull| {
                // One that starts too near comes no nearer. One that was born inside is let out.
                let pad = min(pad, hull.separation(Vec2::ZERO).distance - CLEARANCE / 100.0);
                if pad > 0.0
                    && let Some((share, normal)) = hull.cast(Vec2::ZERO, against, pad)
                    && first.is_none_or(|(earliest, ..)| share < earliest)
                {
                    first = Some((share, normal, against));
                }
            });
        }
        first
    }
}
