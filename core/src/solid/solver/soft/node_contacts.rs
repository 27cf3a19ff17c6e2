//! Contacts of soft bodies: a node against a hull, and a corner or a node against an edge.

use super::anchor::{Anchor, Movers};
use super::obstacles::{Plane, Surface};
use super::{MAX_DEPTH, PATH_MARGIN, Particles, Solver, closing_speed};
use crate::body::{FLOOR_NORMAL_Y, Impact, Motion};
use crate::filter::Filter;
use crate::math::{Bounds, Vec2, clamp, limit, max, min};
use crate::solid::collision::Hull;
use crate::solid::list::List;
use crate::solid::simd::Real;
use crate::solid::soft::{EdgePoint, NODE_RADIUS, SoftBody};
use crate::{BodyId, Handle, Obstacle};

/// The part of a soft body that a contact is on.
#[derive(Clone, Copy, Debug)]
enum Feature {
    /// A node, which was `distance` from the anchor along `normal` when it was found.
    Node { node: u8, normal: Vec2, distance: f32 },
    /// The edge that starts at a node, against a point of `radius`. The contact moves on to the next
    /// edge when the point does.
    Edge { node: u8, radius: f32 },
}

#[derive(Clone, Copy, Debug)]
pub struct NodeContact {
    feature: Feature,
    anchor: Anchor,
    other: Obstacle,
    mesh: u16,
    friction: f32,
    belt_speed: f32,
}

/// Where a contact is in one microstep.
struct Touch {
    point: EdgePoint,
    /// Toward the soft body.
    normal: Vec2,
    separation: f32,
}

impl NodeContact {
    pub const UNUSED: Self = Self {
        feature: Feature::Node { node: 0, normal: Vec2::ZERO, distance: 0.0 },
        anchor: Anchor::UNUSED,
        other: Obstacle::Body(BodyId(Handle::NONE)),
        mesh: 0,
        friction: 0.0,
        belt_speed: 0.0,
    };

    /// Puts back a node that is too deep, and returns where the contact is then. `ahead` is how far
    /// the anchor will move in this microstep, in `h`.
    #[inline(always)]
    fn locate(
        &mut self,
        mesh: &mut SoftBody,
        [position, velocity]: [Vec2; 2],
        h: f32,
    ) -> Option<Touch> {
        match &mut self.feature {
            &mut Feature::Node { node, normal, distance: first } => {
                let own = &mut mesh.nodes[usize::from(node)];
                let mut distance = (*own - position).dot(normal);
                let least = min((1.0 - MAX_DEPTH) * NODE_RADIUS, first);
                if distance < least {
                    *own += normal * (least - distance);
                    distance = least;
                }
                Some(Touch {
                    point: EdgePoint::node(node),
                    normal,
                    separation: distance - NODE_RADIUS,
                })
            }
            Feature::Edge { node, radius } => {
                // How far along an edge the point will be, and whether it is behind it.
                let project = |node: u8| {
                    let [start, end] = mesh.edge(node).map(usize::from);
                    let edge = mesh.nodes[end] - mesh.nodes[start];
                    let offset = position - mesh.nodes[start];
                    let ahead = offset + (velocity - mesh.velocities[start]) * h;
                    (ahead.dot(edge) / (edge.length_squared() + 1e-6), edge.cross(offset) > 0.0)
                };
                let (mut fraction, was_behind) = project(*node);
                if !(0.0..=1.0).contains(&fraction) {
                    *node = if fraction < 0.0 { mesh.previous(*node) } else { mesh.edge(*node)[1] };
                    let (next, is_behind) = project(*node);
                    // Off a convex corner, that corner's own contact keeps the two apart.
                    if !((0.0..=1.0).contains(&next) || was_behind && is_behind) {
                        return None;
                    }
                    fraction = clamp(next, 0.0, 1.0);
                }
                let point = EdgePoint { nodes: mesh.edge(*node), fraction: fraction.quantized() };
                let normal = -mesh.normal(point.nodes);
                let distance = (point.interpolate(&mesh.nodes) - position).dot(normal);
                Some(Touch { point, normal, separation: distance - *radius - NODE_RADIUS })
            }
        }
    }
}

/// Collects the contacts of one soft body.
struct Finder<'a, 'lists> {
    mesh: &'a SoftBody,
    place: u16,
    /// Around its path, with the margin.
    area: Bounds,
    friction: f32,
    contacts: &'a mut List<'lists, NodeContact>,
    missed: &'a mut u32,
    margin: f32,
    seconds: f32,
}

impl Finder<'_, '_> {
    fn add(
        &mut self,
        feature: Feature,
        anchor: Anchor,
        other: Obstacle,
        [friction, belt_speed]: [f32; 2],
    ) {
        let friction = (self.friction + friction) / 2.0;
        let contact =
            NodeContact { feature, anchor, other, mesh: self.place, friction, belt_speed };
        *self.missed += u32::from(!self.contacts.try_push(contact));
    }

    /// Returns whether it found any contact.
    #[inline(never)]
    fn visit_hull(&mut self, surface: &Surface, hull: &Hull) -> bool {
        let bounds = surface.swept_bounds(hull, self.seconds);
        if !bounds.overlaps(&self.area) {
            return false;
        }
        let before = self.contacts.len();
        let near = bounds.grown(self.margin + NODE_RADIUS);
        let material = [surface.friction, surface.belt_speed];
        let mesh = self.mesh;
        for (node, (&position, &velocity)) in (0..).zip(mesh.outline().iter().zip(&mesh.velocities))
        {
            if Bounds::between(position, position + velocity * self.seconds).overlaps(&near)
                && let Some(Plane { normal, distance }) = surface.plane(
                    hull,
                    [position, velocity],
                    NODE_RADIUS,
                    self.margin,
                    self.seconds,
                )
            {
                let anchor = surface.anchor(position - normal * distance);
                self.add(Feature::Node { node, normal, distance }, anchor, surface.id, material);
            }
        }
        for &arm in hull.points() {
            let corner = surface.origin + arm;
            if let Some((node, normal, distance)) =
                self.edge_near([corner, surface.velocity.at(arm)], hull.radius)
                && surface.faces(-normal, distance)
            {
                let feature = Feature::Edge { node, radius: hull.radius };
                self.add(feature, surface.anchor(corner), surface.id, material);
            }
        }
        self.contacts.len() > before
    }

    /// The edge that a point of `radius` may meet, the normal out of it, and their distance.
    #[inline(always)]
    fn edge_near(&self, [position, velocity]: [Vec2; 2], radius: f32) -> Option<(u8, Vec2, f32)> {
        let path = Bounds::between(position, position + velocity * self.seconds).grown(radius);
        if !path.overlaps(&self.area) {
            return None;
        }
        let (point, separation) = self.mesh.separation(position);
        let closing = (point.interpolate(&self.mesh.velocities) - velocity).dot(separation.normal);
        let distance = separation.distance - radius;
        let is_near = distance - max(closing, 0.0) * self.seconds < self.margin + NODE_RADIUS;
        is_near.then_some((point.nodes[0], separation.normal, distance))
    }

    /// Finds the nodes of another soft body that may meet this one's edges.
    #[inline(never)]
    fn visit_mesh(&mut self, other: &SoftBody, place: Option<u16>, id: BodyId, friction: f32) {
        for (node, (&position, &velocity)) in
            (0..).zip(other.outline().iter().zip(&other.velocities))
        {
            if let Some((edge, ..)) = self.edge_near([position, velocity], NODE_RADIUS) {
                let anchor = match place {
                    Some(mesh) => Anchor::Soft { point: EdgePoint::node(node), mesh },
                    None => Anchor::Fixed { start: position, velocity: Vec2::ZERO },
                };
                let feature = Feature::Edge { node: edge, radius: NODE_RADIUS };
                self.add(feature, anchor, Obstacle::Body(id), [friction, 0.0]);
            }
        }
    }

    /// Finds its own nodes that may meet its edges from outside.
    #[inline(never)]
    fn visit_itself(&mut self, id: BodyId) {
        let mesh = self.mesh;
        for (node, &position) in (0..).zip(mesh.outline()) {
            let before = mesh.previous(node);
            let adjacent = [mesh.previous(before), before, node, mesh.edge(node)[1]];
            let is_facing = |edge: u8| {
                let [start, end] = mesh.edge(edge).map(|it| mesh.nodes[usize::from(it)]);
                !adjacent.contains(&edge) && (position - start).cross(end - start) > 0.0
            };
            let (point, distance) = mesh.nearest_edge(position, is_facing);
            let relative = point.interpolate(&mesh.velocities) - mesh.velocities[usize::from(node)];
            if distance < self.margin + relative.length() * self.seconds {
                let anchor = Anchor::Soft { point: EdgePoint::node(node), mesh: self.place };
                let feature = Feature::Edge { node: point.nodes[0], radius: NODE_RADIUS };
                self.add(feature, anchor, Obstacle::Body(id), [self.friction, 0.0]);
            }
        }
    }
}

impl Solver<'_, '_, '_> {
    /// The layers of a soft body, which has none while it flies through things.
    pub(super) fn mesh_filter(&self, mesh: &SoftBody) -> Filter {
        let (_, body) = self.bodies.in_slot(mesh.body);
        match &body.motion {
            Motion::Flying(flight) if !flight.is_solid() => Filter::NONE,
            _ => body.filter,
        }
    }

    pub(super) fn touches_mesh(&self, mesh: &SoftBody, filter: Filter) -> bool {
        self.mesh_filter(mesh).touches(filter)
    }

    #[inline(never)]
    pub(super) fn find_node_contacts(&mut self, particles: &mut Particles<'_>) {
        let Particles {
            meshes, solver_meshes, node_contacts, near_bodies, missed_contacts, ..
        } = particles;
        node_contacts.clear();
        let seconds = self.time_left();
        // A node that is struck moves for one microstep before it is seen to stray.
        let speeds = self.awake.iter().map(|&slot| self.states[slot].velocity.bound(0.0));
        let margin = PATH_MARGIN + speeds.fold(particles.top_speed, max) * self.microstep.h;
        // Colliders come first, in case there is not room for everything.
        for is_for_colliders in [true, false] {
            for (place, (mesh, solver_mesh)) in (0..).zip(meshes.iter().zip(&**solver_meshes)) {
                if !solver_mesh.is_moving {
                    continue;
                }
                let (handle, body) = self.bodies.in_slot(mesh.body);
                let (filter, ghost, friction) =
                    (self.mesh_filter(mesh), body.ghost, body.friction());
                let area = solver_mesh.bounds.grown(margin + NODE_RADIUS);
                let (contacts, missed) = (&mut *node_contacts, &mut *missed_contacts);
                let mut finder =
                    Finder { mesh, place, area, friction, contacts, missed, margin, seconds };
                if is_for_colliders {
                    let filter = if solver_mesh.is_scripted { Filter::NONE } else { filter };
                    self.for_each_collider_hull(area, filter, ghost, &mut |surface, hull| {
                        finder.visit_hull(surface, hull);
                    });
                    continue;
                }
                let collides =
                    |solver: &Self, other| !solver.is_soft_collision_disabled(mesh.body, other);
                self.for_each_body_hull(
                    area,
                    filter,
                    &collides,
                    near_bodies,
                    &mut |surface, hull| finder.visit_hull(surface, hull),
                );
                for (other_place, (other, state)) in (0..).zip(meshes.iter().zip(&**solver_meshes))
                {
                    if other_place != place
                        && state.is_present
                        && state.bounds.overlaps(&area)
                        && self.touches_mesh(other, filter)
                        && collides(self, other.body)
                    {
                        let (handle, body) = self.bodies.in_slot(other.body);
                        let place = state.is_moving.then_some(other_place);
                        finder.visit_mesh(other, place, BodyId(handle), body.friction());
                    }
                }
                if mesh.may_touch_itself() {
                    finder.visit_itself(BodyId(handle));
                }
            }
        }
    }

    /// Colliders are solved last, so that nothing can push a node through one.
    #[inline(never)]
    pub(super) fn solve_node_contacts(&mut self, particles: &mut Particles<'_>) {
        let step = self.microstep;
        for contact in particles.node_contacts.iter_mut().rev() {
            let mut movers = Movers {
                states: self.states.reborrow(),
                meshes: particles.meshes,
                time: step.time,
            };
            let [position, velocity] = contact.anchor.motion(&movers);
            let mesh = &mut movers.meshes[usize::from(contact.mesh)];
            let Some(Touch { point, normal, separation }) =
                contact.locate(mesh, [position, velocity], step.h)
            else {
                continue;
            };
            let relative = point.interpolate(&mesh.velocities) - velocity;
            let closing = -relative.dot(normal);
            let excess = (closing - closing_speed(separation, step.inverse_h)).quantized();
            if excess <= 0.0 || contact.is_on_own_edge(&point) {
                continue;
            }
            let (slot, own) = (mesh.body, mesh.response(&point));
            let push = excess / (own + contact.anchor.response(&movers, normal));
            let tangent = normal.perpendicular();
            let slip = (relative.dot(tangent) - contact.belt_speed).quantized();
            let rub = slip / (own + contact.anchor.response(&movers, tangent));
            let impulse = normal * push - tangent * limit(rub, contact.friction * push);
            contact.anchor.apply_impulse(&mut movers, -impulse);
            movers.meshes[usize::from(contact.mesh)].apply_impulse(&point, impulse);

            let is_floor =
                matches!(contact.other, Obstacle::Collider(_)) && normal.y < FLOOR_NORMAL_Y;
            self.solver_bodies[slot].tick.has_met_floor |= is_floor;
            // A node that already touches is only being pressed on by the rest of its body.
            if separation > NODE_RADIUS * 0.1 {
                self.report_node_impact(slot, contact.other, position, normal, closing);
            }
        }
    }

    #[inline(never)]
    fn report_node_impact(
        &mut self,
        slot: super::Slot,
        other: Obstacle,
        point: Vec2,
        normal: Vec2,
        closing_speed: f32,
    ) {
        let own = BodyId(self.bodies.in_slot(slot).0);
        if other == Obstacle::Body(own) {
            return;
        }
        let impact = Impact { normal, closing_speed, velocity_change: closing_speed };
        self.notify(slot, other, point, &impact);
        if let Obstacle::Body(other) = other {
            let opposite = Impact { normal: -normal, ..impact };
            self.notify(super::Slot::of(other.0), Obstacle::Body(own), point, &opposite);
        }
    }

    pub(super) fn confine_nodes(&mut self, particles: &mut Particles<'_>) {
        let time = self.microstep.time;
        let movers = &mut Movers { states: self.states.reborrow(), meshes: particles.meshes, time };
        for contact in particles.node_contacts.iter_mut().rev() {
            if let Feature::Node { .. } = contact.feature {
                let motion = contact.anchor.motion(movers);
                contact.locate(&mut movers.meshes[usize::from(contact.mesh)], motion, 0.0);
            }
        }
    }
}

impl NodeContact {
    /// Whether a contact of a body with itself has moved on to an edge of its own node.
    #[inline(always)]
    fn is_on_own_edge(&self, edge: &EdgePoint) -> bool {
        matches!(self.anchor, Anchor::Soft { point, mesh } if mesh == self.mesh && edge.nodes.contains(&point.nodes[0]))
    }
}
