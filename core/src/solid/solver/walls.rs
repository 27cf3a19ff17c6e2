//! Contacts between bodies and colliders.

use super::Solver;
use crate::math::{Bounds, Vec2};
use crate::solid::contacts::{GROUND, Pairing, Side};
use crate::solid::shapes::{Hull, Manifold, for_each_hull};
use crate::solid::twist::Twist;
use crate::{Body, Collider, ColliderId, Handle};

/// A piece that sticks out of another's surface by less than this, in px, is flush with it.
const FLUSH: f32 = 0.05;
/// Two normals with a cosine above this are the same.
const PARALLEL: f32 = 0.999_99;

/// A piece of a collider that a piece of a body may touch.
struct Candidate {
    collider: u16,
    piece: u8,
    hull: Hull,
    found: Manifold,
    is_moving: bool,
}

impl Candidate {
    /// Whether `other` lies wholly behind this one's surface, and would only make a snag: it is the
    /// end of the next segment, or the side of the next tile.
    fn hides(&self, other: &Self) -> bool {
        let normal = self.found.normal;
        (self.collider == other.collider || !(self.is_moving || other.is_moving))
            && normal.dot(other.found.normal) < PARALLEL
            && other.hull.reach_along(normal) < self.found.floor() + FLUSH
    }
}

/// One piece of a body is near this many at most before seams are mended in more than one go.
type Candidates = heapless::Vec<Candidate, 16>;

impl Collider {
    /// Whether it stands in the way of a body that may come to anywhere in `area`.
    #[inline(always)]
    pub(super) fn blocks(&self, own: Handle, body: &Body, area: &Bounds) -> bool {
        self.swept_bounds().overlaps(area)
            && self.filter().touches(body.filter)
            && body.ghost != Some(ColliderId(own))
    }
}

impl Solver<'_, '_, '_> {
    /// Stirs and wakes the bodies that a new, changed or moving collider touches or touched.
    #[inline(never)]
    pub(super) fn heed_colliders(&mut self) {
        let mut any = false;
        for collider in self.colliders.slots().map(crate::storage::Slot::number) {
            let (_, collider) = self.colliders.in_slot(crate::solid::slot_from_number(collider));
            if collider.solid.is_known && !collider.solid.is_moving() {
                continue;
            }
            any = true;
            let area = collider.swept_bounds().grown(self.margin / 2.0);
            for slot in self.bodies.slots().map(crate::storage::Slot::number) {
                if self.movers[slot].bounds.overlaps(&area) {
                    self.stir(slot);
                }
            }
        }
        for place in 0..if any { self.contact_count } else { 0 } {
            let Pairing { bodies: [slot, _], collider, .. } = self.contacts[place].pairing;
            if collider != 0
                && !self
                    .colliders
                    .in_slot(crate::solid::slot_from_number(collider))
                    .1
                    .solid
                    .is_known
            {
                self.stir(slot);
            }
        }
    }

    fn stir(&mut self, slot: u16) {
        let mover = &mut self.movers[slot];
        if mover.is_movable() {
            self.census.stirred += usize::from(!core::mem::replace(&mut mover.is_stirred, true));
            self.bodies.in_slot_mut(crate::solid::slot_from_number(slot)).1.solid.still = 0.0;
            self.wake(slot);
        }
    }

    /// Puts the colliders where the tick took them.
    pub(super) fn move_colliders(&mut self) {
        self.colliders.for_each(|_, collider| {
            self.census.any_collider_moved |= collider.solid.is_moving();
            collider.solid.arrive();
        });
    }

    #[inline(never)]
    pub(super) fn find_walls(&mut self) {
        for rank in 0..self.colliders.len() {
            let area = self.colliders.at(rank).1.swept_bounds().grown(self.margin / 2.0);
            for &slot in &self.awake[..self.awake_count] {
                let mover = &mut self.movers[slot];
                mover.is_by_wall |= mover.bounds.overlaps(&area);
            }
        }
        for place in 0..self.awake_count {
            let slot = self.awake[place];
            let mover = &self.movers[slot];
            if mover.is_by_wall && mover.is_stirred && mover.is_movable() {
                let (_, body) = self.bodies.in_slot(crate::solid::slot_from_number(slot));
                let (shape, pose) = (body.shape, (Vec2::ZERO, body.solid.rotation));
                for_each_hull((slot, &shape), self.parts, pose, |piece, hull| {
                    self.meet_walls(slot, piece, hull);
                });
            }
        }
    }

    #[inline(never)]
    fn meet_walls(&mut self, slot: u16, piece: u8, own: &Hull) {
        let mover = &self.movers[slot];
        let (centre, own_travel, reach) = (mover.centre, mover.travel, mover.reach);
        let margin = self.margin + mover.slack;
        let area = own.bounds().moved(centre).swept(own_travel).grown(margin);
        let mut candidates = Candidates::new();
        for rank in 0..self.colliders.len() {
            let (handle, collider) = self.colliders.at(rank);
            if !collider.blocks(
                handle,
                self.bodies.in_slot(crate::solid::slot_from_number(slot)).1,
                &area,
            ) {
                continue;
            }
            let travel = own_travel - collider.travel_at(centre);
            let margin = margin + collider.solid.travel.turn.abs() * reach;
            // The collider is looked at again after a full list has been kept.
            let mut next = Some(0);
            while let Some(first) = next.take() {
                let (handle, collider) = self.colliders.at(rank);
                collider.for_each_hull(area, centre, |number, hull| {
                    if number >= first
                        && next.is_none()
                        && let Some(found) = Manifold::of_hulls(own, hull, travel, margin)
                    {
                        let is_moving = collider.solid.is_moving();
                        let (collider, hull) = (handle.slot(), *hull);
                        let candidate =
                            Candidate { collider, piece: number, hull, found, is_moving };
                        next = candidates.push(candidate).is_err().then_some(number);
                    }
                });
                if next.is_some() {
                    self.keep_walls(slot, piece, &mut candidates);
                }
            }
        }
        self.keep_walls(slot, piece, &mut candidates);
    }

    /// Keeps a contact for each candidate that no other hides, and empties the list.
    fn keep_walls(&mut self, slot: u16, piece: u8, candidates: &mut Candidates) {
        let mut hidden = 0_u32;
        for (place, candidate) in candidates.iter().enumerate() {
            let mut others = candidates.iter().enumerate().filter(|&(other, _)| other != place);
            if others.any(|(other, by)| hidden >> other & 1 == 0 && by.hides(candidate)) {
                hidden |= 1 << place;
                continue;
            }
            let (mover, (_, collider)) = (
                &self.movers[slot],
                self.colliders.in_slot(crate::solid::slot_from_number(candidate.collider)),
            );
            let travel = Twist::new(collider.travel_at(mover.centre), collider.solid.travel.turn);
            let ground = Side::Ground(travel * (1.0 / self.seconds));
            let friction = (mover.friction + collider.def.friction) / 2.0;
            let (bodies, pieces) = ([slot, GROUND], [piece, candidate.piece]);
            let pairing = Pairing { bodies, collider: candidate.collider, pieces };
            self.keep_any_contact(pairing, &candidate.found, ground, friction);
        }
        candidates.clear();
    }
}
