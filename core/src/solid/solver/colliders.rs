//! Contacts between bodies and colliders.

use super::Solver;
use super::narrow_phase::{ContactDef, Previous};
use crate::math::{Bounds, Vec2, min};
use crate::solid::collision::{Hull, Manifold, Outline, Sweep};
use crate::solid::contact::{ImpactLaw, Other, ShapePair, Surface, contacts_of};
use crate::solid::state::StateIndex;
use crate::solid::twist::Twist;
use crate::storage::Slot;
use crate::{Body, Collider, ColliderId, Handle};

/// A part that sticks out of another's surface by less than this, in px, is flush with it.
pub(super) const FLUSH_DISTANCE: f32 = 0.05;
/// Two normals with a cosine above this are the same.
pub(super) const PARALLEL_COSINE: f32 = 0.999_99;
/// A one-way collider stops a body only where the normal's cosine to its own up is above this,
const ONE_WAY_COSINE: f32 = 0.5;
/// and only if the body is no deeper than this when they first meet, in px.
const ONE_WAY_DEPTH: f32 = 1.0;

/// A part of a collider that a part of a body may touch.
struct Candidate {
    collider: Slot,
    part: u8,
    outline: Outline,
    manifold: Manifold,
    /// `None` if they have a contact that is still good.
    previous: Option<Previous>,
    is_moving: bool,
    is_enabled: bool,
}

impl Candidate {
    /// Whether `other` lies wholly behind this one's surface, and would only make a ghost
    /// collision: it is the end of the next segment, or the side of the next tile.
    fn hides(&self, other: &Self) -> bool {
        let normal = self.manifold.normal;
        self.is_enabled
            && (self.collider == other.collider || !(self.is_moving || other.is_moving))
            && normal.dot(other.manifold.normal) < PARALLEL_COSINE
            && other.outline.support(normal) < self.manifold.surface_height() + FLUSH_DISTANCE
    }
}

/// If a part is near more than this many, they are compared in several sets.
type Candidates = heapless::Vec<Candidate, 16>;

impl Collider {
    /// Whether it stands in the way of a body that may come to anywhere in `area`.
    #[inline(always)]
    pub(super) fn blocks(&self, own: Handle, body: &Body, area: &Bounds) -> bool {
        self.filter().touches(body.filter)
            && body.ghost != Some(ColliderId(own))
            && self.swept_bounds().overlaps(area)
    }

    /// Whether it stops a body at a surface with this normal, `progress` into the tick.
    pub(super) fn faces(&self, normal: Vec2, progress: f32) -> bool {
        !self.solid.is_one_way
            || self.solid.rotation_at(progress).apply(Vec2::UP).dot(normal) > ONE_WAY_COSINE
    }
}

impl Solver<'_, '_, '_> {
    /// Wakes the bodies that a new, changed or moving collider touches or touched, and has their
    /// contacts found again.
    #[inline(never)]
    pub(super) fn load_colliders(&mut self, is_tree_valid: &mut bool) {
        let mut any_changed = false;
        for slot in self.colliders.slots() {
            let (_, collider) = self.colliders.in_slot(slot);
            if collider.solid.are_contacts_valid && !collider.solid.is_moving() {
                continue;
            }
            any_changed = true;
            let area = collider.swept_bounds().grown(self.margin / 2.0);
            for body in self.bodies.slots() {
                if self.solver_bodies[body].bounds.overlaps(&area) {
                    self.mark_moved(body);
                }
            }
        }
        if any_changed {
            for index in 0..self.contact_count {
                if let ShapePair { body, other: Other::Collider(slot), .. } =
                    self.contacts[index].pair
                    && !self.contacts[index].is_removed()
                    && !self.colliders.in_slot(slot).1.solid.are_contacts_valid
                {
                    self.mark_moved(body);
                }
            }
        }
        if !core::mem::replace(is_tree_valid, true) || any_changed {
            let bounds = |slot| self.colliders.in_slot(slot).1.swept_bounds();
            self.collider_tree.build(self.colliders.slots(), bounds);
        }
        self.summary.any_changed_collider = any_changed;
    }

    /// Puts the colliders where the tick took them.
    pub(super) fn store_colliders(&mut self) {
        if self.summary.any_changed_collider {
            self.colliders.for_each(|_, collider| {
                self.summary.any_moving_collider |= collider.solid.is_moving();
                collider.solid.finish_motion();
            });
        }
    }

    #[inline(always)]
    pub(super) fn collide_with_colliders(&mut self, slot: Slot) {
        let body = &self.solver_bodies[slot];
        if !body.is_movable() || !body.is_tangible() {
            return;
        }
        let area = body.bounds.grown(self.margin / 2.0);
        self.collider_tree.query(&area, &mut |collider| self.near_colliders.push(collider));
        if !self.near_colliders.is_empty() {
            self.solver_bodies[slot].tick.is_near_collider = true;
            for part in 0..self.hulls(slot).len() {
                self.collide_part_with_colliders(slot, part);
            }
            self.near_colliders.clear();
        }
    }

    #[inline(never)]
    fn collide_part_with_colliders(&mut self, slot: Slot, part: usize) {
        let bounds = self.hulls(slot)[part].bounds;
        let body = &self.solver_bodies[slot];
        let velocity = self.states[slot].velocity;
        let time_left = self.time_left();
        let progress = self.microstep.time / self.duration;
        let (centre, radius) = (body.centre(), body.radius);
        let translation = velocity.linear() * time_left;
        let turning = min(velocity.angular.abs() * time_left, 1.0) * body.path.turn_radius;
        let margin = self.margin + body.guide_margin + turning;
        let area = bounds.moved(centre).swept(translation).grown(margin);

        let mut candidates = Candidates::new();
        for place in 0..self.near_colliders.len() {
            let collider_slot = self.near_colliders[place];
            let (handle, collider) = self.colliders.in_slot(collider_slot);
            if !collider.blocks(handle, self.bodies.in_slot(slot).1, &area) {
                continue;
            }
            let mut sweep = Sweep { offset: Vec2::ZERO, translation, margin, side: None };
            if collider.solid.is_moving() {
                let motion = collider.solid.motion * (1.0 - progress);
                let arm = centre - collider.position_at(progress);
                sweep.translation -= motion.at(arm);
                sweep.margin += motion.angular.abs() * radius;
                self.limit_turn(slot, motion.angular.abs(), arm.length() + radius);
            }
            // After a full set has been kept, the collider is looked at again for its other parts.
            let mut first_part = Some(0);
            while let Some(first) = first_part.take() {
                let (_, collider) = self.colliders.in_slot(collider_slot);
                let own = &self.hulls(slot)[part].hull;
                collider.for_each_hull(area, centre, progress, |number, hull| {
                    let pair = ShapePair {
                        body: slot,
                        other: Other::Collider(collider_slot),
                        parts: [part as u8, number],
                    };
                    if number >= first
                        && first_part.is_none()
                        && let Some(candidate) = self.candidate(pair, [own, hull], sweep)
                    {
                        first_part = candidates.push(candidate).is_err().then_some(number);
                    }
                });
                if first_part.is_some() {
                    self.keep_candidates(slot, part, &mut candidates);
                }
            }
        }
        if !candidates.is_empty() {
            self.keep_candidates(slot, part, &mut candidates);
        }
    }

    #[inline(always)]
    fn candidate(
        &self,
        pair: ShapePair,
        [own, hull]: [&Hull; 2],
        mut sweep: Sweep,
    ) -> Option<Candidate> {
        let slot = pair.other.slot();
        let (_, collider) = self.colliders.in_slot(slot);
        let previous = self.previous(pair);
        sweep.side = side_of_segment(own, hull).or(previous.and_then(|it| it.side));
        let manifold = Manifold::of_hulls(own, hull, &sweep)?;

        let was_enabled =
            previous.and_then(|it| it.index).is_some_and(|it| self.contacts[it].is_enabled);
        let is_enabled = !collider.solid.is_one_way
            || collider.faces(manifold.normal, self.microstep.time / self.duration)
                && (was_enabled || manifold.deepest.separation > -ONE_WAY_DEPTH);
        let is_moving = collider.solid.is_moving();
        Some(Candidate {
            collider: slot,
            part: pair.parts[1],
            outline: hull.outline(),
            manifold,
            previous,
            is_moving,
            is_enabled,
        })
    }

    /// Keeps a contact for each candidate that no other hides, and empties the list.
    #[inline(never)]
    fn keep_candidates(&mut self, slot: Slot, part: usize, candidates: &mut Candidates) {
        let mut hidden = 0_u32;
        for (place, candidate) in candidates.iter().enumerate() {
            let mut others = candidates.iter().enumerate().filter(|&(other, _)| other != place);
            if others.any(|(other, by)| hidden >> other & 1 == 0 && by.hides(candidate)) {
                hidden |= 1 << place;
                continue;
            }
            let Some(previous) = candidate.previous else { continue };
            let body = &self.solver_bodies[slot];
            let (_, collider) = self.colliders.in_slot(candidate.collider);
            let motion = collider.solid.motion;
            let arm = body.centre() - collider.position_at(self.microstep.time / self.duration);
            let material = &body.material;
            let recoil_speed =
                collider.def.owner.map_or(f32::MAX, |_| collider.def.recoil.min_speed);
            let def = ContactDef {
                pair: ShapePair {
                    body: slot,
                    other: Other::Collider(candidate.collider),
                    parts: [part as u8, candidate.part],
                },
                other_state: StateIndex::GROUND,
                surface: Surface {
                    inverse_masses: [body.inverse_mass, [0.0; 2]],
                    friction: (material.friction + collider.def.friction) / 2.0,
                    velocity: Some(
                        Twist::new(motion.at(arm), motion.angular) * (1.0 / self.duration),
                    ),
                    belt_speed: collider.solid.surface_speed,
                },
                placed: (self.is_colliding_late || !body.is_fast)
                    .then_some([body.placed, Twist::ZERO]),
                impact: ImpactLaw::new(
                    min(material.restitution, collider.def.restitution),
                    material.bounce_speed,
                    min(material.report_speed, recoil_speed),
                    self.least_impact_speed(),
                ),
                resists_rolling: material.resists_rolling,
                is_enabled: candidate.is_enabled,
            };
            self.keep_contact(&def, previous.index, &candidate.manifold);
        }
        let body = &mut self.solver_bodies[slot];
        let mut enabled = candidates.iter().filter(|it| it.is_enabled);
        body.tick.is_crushed |= enabled.any(|it| body.is_deep(it.manifold.deepest.separation));
        candidates.clear();
    }

    /// Whether a collider is one-way, and has no contact that holds the body.
    pub(super) fn lets_through(&self, collider: Slot, body: Slot) -> bool {
        let first = self.solver_bodies[body].tick.first_contact;
        let mut contacts = contacts_of(self.contacts, body, first).map(|it| &self.contacts[it]);
        self.colliders.in_slot(collider).1.solid.is_one_way
            && !contacts.any(|it| it.is_enabled && it.pair.other == Other::Collider(collider))
    }
}

/// The side of a segment that a polygon's centre is on, if it is beside it. A centre never crosses
/// a collider, so that is the side that it came from.
#[inline(always)]
fn side_of_segment(polygon: &Hull, segment: &Hull) -> Option<Vec2> {
    let &[start, end] = segment.points() else { return None };
    let centre = (polygon.points().len() > 1).then(|| polygon.centre())?;
    let normal = segment.normal(0);
    let is_beside =
        (centre - start).dot(end - start) > 0.0 && (centre - end).dot(end - start) < 0.0;
    is_beside.then(|| if normal.dot(centre - start) < 0.0 { -normal } else { normal })
}
