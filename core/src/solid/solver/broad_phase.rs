//! Finds what the bodies that have moved may meet in the rest of the tick.

use super::Solver;
use super::body::{Material, PredictedPath};
use crate::Shape;
use crate::math::{Bounds, Rotation, Vec2, max, min, sqrt, vec2};
use crate::solid::PlacedHull;
use crate::solid::collision::rotated_half_size;
use crate::storage::Slot;

/// No contact is good for a longer turn than this, in radians.
const MAX_TURN: f32 = 0.5;
/// A slow body's contacts are found where it will be after this fraction of the tick. Under a half,
/// their normals would lag its motion, and feed energy into its rocking.
const LOOKAHEAD: f32 = 0.75;

impl Solver<'_, '_, '_> {
    /// Finds the contacts of the moved bodies, and empties their list.
    #[inline(never)]
    pub(super) fn find_contacts(&mut self) {
        if self.moved.is_empty() {
            return;
        }
        self.predict_paths();
        // Colliders come first, in case there is not room for everything.
        for place in 0..self.moved.len() {
            self.collide_with_colliders(self.moved[place]);
        }
        self.find_pairs();
        self.clear_moved();
    }

    pub(super) fn clear_moved(&mut self) {
        self.moved.iter().for_each(|&slot| self.solver_bodies[slot].is_finding_contacts = false);
        self.moved.clear();
    }

    /// Only the moved bodies are in the tree, so a few that move among many cost little.
    #[inline(never)]
    fn find_pairs(&mut self) {
        let bodies = &*self.solver_bodies;
        let tangible = self.moved.iter().copied().filter(|&slot| bodies[slot].is_tangible());
        self.body_tree.build(tangible, |slot| bodies[slot].bounds);
        for node in 0..self.body_tree.leaf_nodes() {
            self.near_nodes.clear();
            self.body_tree.query_later_nodes(node, &mut |later| self.near_nodes.push(later));
            for leaf in self.body_tree.leaves_of(node) {
                let near = &mut self.near_bodies;
                let slot =
                    self.body_tree.query_leaf(leaf, &self.near_nodes, &mut |it| near.push(it));
                if !near.is_empty() {
                    self.collide_with_near_bodies(slot);
                }
            }
        }
        if self.moved.len() < self.bodies.len() {
            let all = self.body_tree.bounds();
            let mut slots = self.bodies.slots();
            while let Some(slot) = self.next_unmoved_neighbour(&mut slots, all) {
                self.place(slot);
                self.collide_with_near_bodies(slot);
            }
        }
    }

    /// Finds the next body that has not moved but is near some that have, and lists those.
    #[inline(always)]
    fn next_unmoved_neighbour(
        &mut self,
        slots: &mut impl Iterator<Item = Slot>,
        all: Bounds,
    ) -> Option<Slot> {
        let bodies = &*self.solver_bodies;
        for slot in slots {
            let body = &bodies[slot];
            if body.bounds.overlaps(&all) && !body.is_finding_contacts && body.is_tangible() {
                self.body_tree.query(&body.bounds, &mut |moved| self.near_bodies.push(moved));
                if !self.near_bodies.is_empty() {
                    return Some(slot);
                }
            }
        }
        None
    }

    #[inline(never)]
    fn collide_with_near_bodies(&mut self, slot: Slot) {
        while let Some(other) = self.near_bodies.pop() {
            self.collide_bodies(slot, other);
        }
    }

    /// Takes each moved body to go on straight from here at its velocity, and bounds that path.
    #[inline(never)]
    fn predict_paths(&mut self) {
        let time = self.microstep.time;
        let time_left = self.time_left();
        let half_margin = self.margin / 2.0;
        for place in 0..self.moved.len() {
            let slot = self.moved[place];
            let local = self.place(slot);
            let body = &mut self.solver_bodies[slot];
            let state = &self.states[slot];
            let bounds = local.moved(body.centre());
            let (_, stored) = self.bodies.in_slot_mut(slot);
            if self.is_colliding_late {
                stored.solid.are_contacts_valid = false;
                body.path.start = state.displacement - state.velocity * time;
                body.path.deadline = f32::MAX;
            } else {
                stored.solid.reference = body.reference;
                stored.solid.bounds = bounds;
            }
            body.tick.has_new_contacts = true;
            self.summary.any_moved_immovable_body |= !body.is_movable();
            body.path.velocity.assign(state.velocity);
            let mut margin = half_margin + body.guide_margin;
            let turn = body.sweep.angular.abs();
            if turn > 0.0 {
                margin += min(turn, 1.0) * body.radius;
                body.path.limit_turn(turn, body.radius, time, time_left);
            }
            body.bounds = bounds.swept(body.sweep.linear()).grown(margin);
        }
    }

    /// Has a body's contacts found again before a shape that will turn by `turn` in the rest of the
    /// tick has curved away from them, at `radius` from its centre, by the body's tolerance.
    #[inline(always)]
    pub(super) fn limit_turn(&mut self, slot: Slot, turn: f32, radius: f32) {
        let time_left = self.time_left();
        self.solver_bodies[slot].path.limit_turn(turn, radius, self.microstep.time, time_left);
    }

    #[inline(always)]
    pub(super) fn time_left(&self) -> f32 {
        self.duration - self.microstep.time
    }

    /// Turns a body's hulls to the pose that its contacts are found at: where it is now, where it
    /// had its last impact in this microstep, or a little ahead if it may be rocking. Returns their
    /// bounds, from its centre of mass.
    #[inline(always)]
    fn place(&mut self, slot: Slot) -> Bounds {
        let time_left = self.time_left();
        let body = &mut self.solver_bodies[slot];
        let state = &self.states[slot];
        let (_, stored) = self.bodies.in_slot(slot);
        body.sweep = state.velocity * time_left;
        if body.is_circle {
            body.sweep.angular = 0.0;
        }
        body.tick.placed_until = self.microsteps_done as u16 + 1;
        body.placed = state.displacement;
        if self.is_colliding_late {
            body.placed += state.velocity * max(body.impact_time - self.microstep.time, 0.0);
        } else if !body.is_fast {
            body.placed += state.velocity * (self.duration * LOOKAHEAD);
        }
        body.material = Material::of(stored);
        body.part_count = 0;
        let angle = body.reference.angular + body.placed.angular;
        let placed = &mut self.body_hulls[slot.index()];
        placed.bounds = match stored.shape {
            Shape::None => Bounds::POINT,
            Shape::Circle { radius } => {
                placed.hull.set_circle(Vec2::ZERO, radius);
                Bounds::square(Vec2::ZERO, radius)
            }
            Shape::Box { half_size, corner } => {
                let rotation = Rotation::new(angle);
                placed.hull.set_box(Vec2::ZERO, half_size, corner, rotation);
                let inner = rotated_half_size(half_size - vec2(corner, corner), rotation);
                Bounds::centred(Vec2::ZERO, inner).grown(corner)
            }
            Shape::Parts(bulk) => {
                let range = self.parts.range(slot);
                body.first_part = range.start as u32;
                body.part_count = range.len() as u8;
                let rotation = Rotation::new(angle);
                let position = -rotation.apply(bulk.centre);
                let mut all = Bounds::POINT;
                for (owned, placed) in
                    self.parts.items[range.clone()].iter().zip(&mut self.part_hulls[range])
                {
                    placed.hull.set_transformed(&owned.part.0, rotation, position);
                    placed.bounds = placed.hull.bounds();
                    all = all.union(placed.bounds);
                }
                all
            }
        };
        placed.bounds
    }

    /// The hulls of a body that has been placed.
    #[inline(always)]
    pub(super) fn hulls(&self, slot: Slot) -> &[PlacedHull] {
        let body = &self.solver_bodies[slot];
        match body.part_count {
            0 => core::slice::from_ref(&self.body_hulls[slot.index()]),
            count => &self.part_hulls[body.first_part as usize..][..count.into()],
        }
    }
}

impl PredictedPath {
    #[inline(always)]
    fn limit_turn(&mut self, turn: f32, radius: f32, now: f32, time_left: f32) {
        let tolerance = min(self.tolerance, MAX_TURN * MAX_TURN * radius);
        if turn > 1e-3 && turn * turn * radius > tolerance {
            self.deadline = min(self.deadline, now + time_left * sqrt(tolerance / radius) / turn);
        }
    }
}
