//! The colliders and the rigid bodies that particles may meet.

use super::anchor::Anchor;
use super::{BodyPath, Coupling, Solver};
use crate::convex::Separation;
use crate::filter::Filter;
use crate::math::{Bounds, Rotation, Vec2, max};
use crate::solid::collision::{Hull, Manifold, for_each_hull};
use crate::solid::soft::SoftBody;
use crate::solid::twist::Twist;
use crate::storage::Slot;
use crate::{BodyId, ColliderId, Obstacle};

/// Conservative advancement takes no more steps than this,
const MAX_ADVANCES: usize = 4;
/// and stops this near a surface, in px.
const TOUCHING: f32 = 0.1;
/// A one-way collider stops a particle only if its centre is no deeper than this, in px.
const ONE_WAY_DEPTH: f32 = 1.0;

/// What a collider or a rigid body is to a particle.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub id: Obstacle,
    /// Its hulls and its velocity are measured from here.
    pub origin: Vec2,
    pub velocity: Twist,
    pub friction: f32,
    pub belt_speed: f32,
    /// The furthest that it reaches from its origin, if it is a body.
    pub radius: f32,
    pub has_parts: bool,
    pub is_one_way: bool,
    /// The way that a one-way collider faces.
    up: Vec2,
    /// The slot of a body that is awake. What follows is outside the `Option`, because the optimiser
    /// may compute with the bits of a `None`, which raises the ARM11's flag for subnormal numbers.
    slot: Option<Slot>,
    displacement: Twist,
    inverse_mass: [f32; 2],
    time: f32,
}

/// A plane that keeps a particle out of a hull.
pub(super) struct Plane {
    pub normal: Vec2,
    /// From the particle's centre.
    pub distance: f32,
}

impl Surface {
    /// A point of it, given in the world.
    #[inline(always)]
    pub fn anchor(&self, point: Vec2) -> Anchor {
        let arm = point - self.origin;
        let Self { displacement, inverse_mass, .. } = *self;
        match self.slot {
            Some(slot) => Anchor::Rigid {
                start: point - displacement.at(arm),
                arm,
                turn: displacement.angular,
                inverse_mass,
                slot,
            },
            None => {
                let velocity = self.velocity.at(arm);
                Anchor::Fixed { start: point - velocity * self.time, velocity }
            }
        }
    }

    /// Whether it stops a particle that is `distance` from it along `normal`.
    #[inline(always)]
    pub fn faces(&self, normal: Vec2, distance: f32) -> bool {
        !self.is_one_way || self.up.dot(normal) > 0.5 && distance > -ONE_WAY_DEPTH
    }

    /// Whether a soft body is part of the way through a one-way hull. Its upper nodes would land
    /// there, and leave it impaled.
    #[inline]
    pub fn lets_through(&self, mesh: &SoftBody, hull: &Hull) -> bool {
        let mut is_crossed = false;
        if self.is_one_way {
            mesh.for_each_hull(
                |node| node - self.origin,
                |triangle| {
                    let separation =
                        Manifold::between(triangle, hull, Vec2::ZERO).deepest.separation;
                    is_crossed |= separation < -2.0 * ONE_WAY_DEPTH;
                },
            );
        }
        is_crossed
    }

    /// The plane of a particle that comes within `margin` of a hull in the next `seconds`.
    ///
    /// Any tangent plane keeps it out. Near a corner, the one where it comes nearest does not
    /// also stop it from passing.
    #[inline(always)]
    pub fn plane(
        &self,
        hull: &Hull,
        [position, velocity]: [Vec2; 2],
        radius: f32,
        margin: f32,
        seconds: f32,
    ) -> Option<Plane> {
        let arm = position - self.origin;
        let travel = (velocity - self.velocity.at(arm)) * seconds;
        let mut progress = 0.0;
        for advances_left in (0..=MAX_ADVANCES).rev() {
            let Separation { distance, normal } = hull.separation(arm + travel * progress);
            let approach = -normal.dot(travel);
            if approach < 0.0 && progress > 0.0 {
                return self.plane_beside(hull, arm, travel, normal, radius + margin);
            }
            let gap = distance - radius;
            let last_gap = gap - max(approach, 0.0) * (1.0 - progress);
            if last_gap > margin {
                break;
            }
            if last_gap >= 0.0 || gap <= TOUCHING || advances_left == 0 || hull.has_face(normal) {
                let distance = distance + approach * progress;
                return self.faces(normal, distance).then_some(Plane { normal, distance });
            }
            progress += gap / approach;
        }
        None
    }

    /// The plane along a path from `arm` that passes a hull on the side of `outward`.
    #[cold]
    fn plane_beside(
        &self,
        hull: &Hull,
        arm: Vec2,
        travel: Vec2,
        outward: Vec2,
        reach: f32,
    ) -> Option<Plane> {
        let across = travel.perpendicular() * travel.cross(outward);
        let normal = Separation::from_circle(across, 0.0, || outward).normal;
        let distance = arm.dot(normal) - hull.outline().support(normal);
        (distance < reach && self.faces(normal, distance)).then_some(Plane { normal, distance })
    }

    /// Around a hull of it in the world, wherever the next `seconds` take that.
    #[inline]
    pub fn swept_bounds(&self, hull: &Hull, seconds: f32) -> Bounds {
        let bounds = hull.bounds();
        let [arm, half_size] = [bounds.centre(), bounds.half_size()];
        let turning = self.velocity.angular.abs() * (half_size.x + half_size.y) * seconds;
        bounds.moved(self.origin).swept(self.velocity.at(arm) * seconds).grown(turning)
    }
}

impl Hull {
    /// Whether `normal` is that of a face, and not of a corner.
    #[inline]
    pub(super) fn has_face(&self, normal: Vec2) -> bool {
        self.normals().contains(&normal)
    }
}

impl Solver<'_, '_, '_> {
    /// Visits the hulls of the colliders that may reach into `area`, other than `ghost`.
    pub(super) fn for_each_collider_hull(
        &self,
        area: Bounds,
        filter: Filter,
        ghost: Option<ColliderId>,
        visit: &mut dyn FnMut(&Surface, &Hull),
    ) {
        let progress = self.microstep.time / self.duration;
        for (handle, collider) in self.colliders.iter() {
            if !(collider.swept_bounds().overlaps(&area)
                && collider.filter().touches(filter)
                && ghost != Some(ColliderId(handle)))
            {
                continue;
            }
            let solid = &collider.solid;
            let surface = Surface {
                id: Obstacle::Collider(ColliderId(handle)),
                origin: collider.position_at(progress),
                velocity: solid.motion * (1.0 / self.duration),
                friction: collider.def.friction,
                belt_speed: solid.surface_speed,
                radius: 0.0,
                has_parts: false,
                is_one_way: solid.is_one_way,
                up: solid.rotation_at(progress).apply(Vec2::UP),
                slot: None,
                displacement: Twist::ZERO,
                inverse_mass: [0.0; 2],
                time: self.microstep.time,
            };
            collider.for_each_hull(area, surface.origin, progress, |_, hull| visit(&surface, hull));
        }
    }

    /// Visits the hulls of the rigid bodies that may reach into `area` and that `accept`. It lists
    /// the awake ones for which a visit returns true, and lets them be pushed.
    pub(super) fn for_each_body_hull(
        &mut self,
        area: Bounds,
        filter: Filter,
        accept: &dyn Fn(&Self, Slot) -> bool,
        near_bodies: &mut heapless::VecView<BodyPath>,
        visit: &mut dyn FnMut(&Surface, &Hull) -> bool,
    ) {
        for slot in self.bodies.slots() {
            let solver_body = &self.solver_bodies[slot];
            if !(solver_body.bounds.overlaps(&area)
                && solver_body.filter.touches(filter)
                && accept(self, slot))
            {
                continue;
            }
            let (handle, body) = self.bodies.in_slot(slot);
            let state = &self.states[slot];
            let pose = solver_body.reference + state.displacement;
            let is_started = solver_body.tick.is_started;
            // One that was moved for the whole tick at once can no longer be pushed.
            let is_pushed = solver_body.role != super::Role::Integrated;
            let inverse_mass = if is_pushed { solver_body.inverse_mass } else { [0.0; 2] };
            let surface = Surface {
                id: Obstacle::Body(BodyId(handle)),
                origin: pose.linear(),
                velocity: state.velocity,
                friction: body.params.friction,
                belt_speed: 0.0,
                radius: solver_body.radius,
                has_parts: self.parts.of(slot).len() > 1,
                is_one_way: false,
                up: Vec2::UP,
                slot: is_started.then_some(slot),
                displacement: state.displacement,
                inverse_mass,
                time: self.microstep.time,
            };
            // A body of several parts may be a vessel round particles that are clear of its walls.
            let mut is_near = surface.has_parts;
            for_each_hull(&body.shape, self.parts.of(slot), Rotation::new(pose.angular), |hull| {
                is_near |= visit(&surface, hull);
            });
            if is_near && is_started && near_bodies.iter().all(|it| it.slot != slot) {
                // A full list has the contacts found again in every microstep.
                let _ = near_bodies.push(self.body_path(slot));
                self.solver_bodies[slot].tick.coupling = Coupling::NearParticles;
                self.disturb(slot);
            }
        }
    }
}
