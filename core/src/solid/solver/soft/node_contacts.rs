//! Contacts of soft bodies: a node against a hull, and a corner or a node against an edge.

use super::anchor::{Anchor, Movers};
use super::obstacles::{Plane, Surface};
use super::{Particles, Solver, closing_speed, confine};
use crate::body::{FLOOR_NORMAL_Y, Impact, Motion};
use crate::filter::Filter;
use crate::math::{Bounds, LARGEST, Vec2, limit, max, min, sqrt};
use crate::solid::collision::{Hull, Outline};
use crate::solid::list::List;
use crate::solid::simd::Real;
use crate::solid::soft::{Crush, EdgePoint, NODE_RADIUS, SoftBody, Tangle};
use crate::solid::solver::colliders::{FLUSH_DISTANCE, PARALLEL_COSINE};
use crate::{BodyId, Handle, Obstacle};

/// A point has a contact with an edge if its path comes this near to being beside it, in px.
const EDGE_MARGIN: f32 = 2.0;
/// One that is further behind an edge than this fraction of its length has gone round the body.
const MAX_EDGE_DEPTH: f32 = 0.3;

/// A contact with less separation than this is closed, in px.
const TOUCHING: f32 = 0.05;

/// A contact that stops a node by less than this, in px/s, cannot crush a triangle at once.
const CRUSHING_SPEED: f32 = 250.0;

/// The part of a soft body that a contact is on.
#[derive(Clone, Copy, Debug)]
enum Feature {
    /// A node, which was `distance` from the anchor along `normal` when it was found.
    Node { node: u8, normal: Vec2, distance: f32 },
    /// An edge, against a point that is no further than `depth` behind it.
    Edge { nodes: [u8; 2], depth: f32 },
}

#[derive(Clone, Copy, Debug)]
pub struct NodeContact {
    feature: Feature,
    anchor: Anchor,
    other: Obstacle,
    mesh: u16,
    friction: f32,
    belt_speed: f32,
    /// The [`Touch::place`] where it stuck, unless it is open or sliding.
    stuck_at: Option<f32>,
}

/// Where a contact is in one microstep.
struct Touch {
    point: EdgePoint,
    /// Toward the soft body.
    normal: Vec2,
    separation: f32,
    /// How far the soft body has slid along the other, in units of `length` px.
    place: f32,
    length: f32,
}

impl NodeContact {
    pub const UNUSED: Self = Self {
        feature: Feature::Node { node: 0, normal: Vec2::ZERO, distance: 0.0 },
        anchor: Anchor::UNUSED,
        other: Obstacle::Body(BodyId(Handle::NONE)),
        mesh: 0,
        friction: 0.0,
        belt_speed: 0.0,
        stuck_at: None,
    };

    /// Puts back a node that is too deep, and returns where the contact is in a microstep of `h`.
    #[inline(always)]
    fn locate(
        &self,
        mesh: &mut SoftBody,
        [position, velocity]: [Vec2; 2],
        h: f32,
    ) -> Option<Touch> {
        match self.feature {
            Feature::Node { node, normal, distance: first } => {
                let own = &mut mesh.nodes[usize::from(node)];
                let distance = confine(own, [position, normal], NODE_RADIUS, first);
                Some(Touch {
                    point: EdgePoint::node(node),
                    normal,
                    separation: distance - NODE_RADIUS,
                    place: normal.cross(*own - position),
                    length: 1.0,
                })
            }
            Feature::Edge { nodes, depth } => {
                let [start, end] = nodes.map(usize::from);
                let edge = mesh.nodes[end] - mesh.nodes[start];
                let offset = position - mesh.nodes[start];
                let inverse_length = 1.0 / sqrt(edge.length_squared() + 1e-6);
                let tangent = (edge * inverse_length).sanitized();
                let distance = offset.cross(tangent);
                // A point that passes the end of the edge does not touch it.
                let ahead = offset + (velocity - mesh.velocities[start]) * h;
                let fraction = (ahead.dot(tangent) * inverse_length).quantized();
                ((0.0..=1.0).contains(&fraction) && distance > -depth).then(|| Touch {
                    point: EdgePoint { nodes, fraction },
                    normal: tangent.perpendicular(),
                    place: offset.dot(tangent) * inverse_length,
                    length: 1.0 / inverse_length,
                    separation: distance - NODE_RADIUS,
                })
            }
        }
    }
}

/// Collects the contacts of one soft body.
struct Finder<'a, 'lists> {
    mesh: &'a SoftBody,
    place: u16,
    has_outline: bool,
    /// Around its path, with the margin.
    area: Bounds,
    friction: f32,
    contacts: &'a mut List<'lists, NodeContact>,
    missed: &'a mut u32,
    /// The places of its contacts with corners, each with the node's offset from the origin of the
    /// corner's hull, and that hull.
    corners: heapless::Vec<(usize, Vec2, Outline), 16>,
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
        let contact = NodeContact {
            feature,
            anchor,
            other,
            mesh: self.place,
            friction,
            belt_speed,
            stuck_at: None,
        };
        *self.missed += u32::from(!self.contacts.try_push(contact));
    }

    /// Returns whether it found any contact.
    #[inline(never)]
    fn visit_hull(&mut self, surface: &Surface, hull: &Hull) -> bool {
        let bounds = surface.swept_bounds(hull, self.seconds);
        if !bounds.overlaps(&self.area) || surface.lets_through(self.mesh, hull) {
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
                let count = self.contacts.len();
                self.add(Feature::Node { node, normal, distance }, anchor, surface.id, material);
                if self.contacts.len() > count && !hull.has_face(normal) {
                    // One that does not fit is kept.
                    let _ = self.corners.push((count, position - surface.origin, hull.outline()));
                }
            }
        }
        for &arm in hull.points() {
            let corner = surface.origin + arm;
            let motion = [corner, surface.velocity.at(arm)];
            self.for_each_edge_near(
                motion,
                hull.radius,
                None,
                |finder, feature, normal, distance| {
                    if surface.faces(-normal, distance) {
                        finder.add(
                            feature,
                            surface.anchor(corner - normal * hull.radius),
                            surface.id,
                            material,
                        );
                    }
                },
            );
        }
        self.contacts.len() > before
    }

    /// Removes each contact whose hull is wholly behind the plane of another of its node's contacts,
    /// from `first` on. It is the end of the next segment or tile, and would trip the node.
    fn remove_hidden_corners(&mut self, first: usize) {
        while let Some((place, arm, hull)) = self.corners.pop() {
            let own = self.contacts[place];
            let Feature::Node { node, normal, .. } = own.feature else { continue };
            let hides = |other: &NodeContact| match other.feature {
                Feature::Node { node: its, normal: out, distance } => {
                    its == node
                        && out.dot(normal) < PARALLEL_COSINE
                        && other.anchor.holder() == own.anchor.holder()
                        && hull.support(out) < arm.dot(out) - distance + FLUSH_DISTANCE
                }
                Feature::Edge { .. } => false,
            };
            if self.contacts[first..self.contacts.len()].iter().any(hides) {
                let last = self.contacts.pop();
                self.contacts[place] = last.unwrap_or(own);
            }
        }
    }

    /// Visits each edge that a point of `radius` may meet, with the normal out of it and their
    /// distance. The point may be the body's `own` node.
    #[inline(always)]
    fn for_each_edge_near(
        &mut self,
        [position, velocity]: [Vec2; 2],
        radius: f32,
        own: Option<u8>,
        mut visit: impl FnMut(&mut Self, Feature, Vec2, f32),
    ) {
        let path = Bounds::between(position, position + velocity * self.seconds).grown(radius);
        if !(self.has_outline && path.overlaps(&self.area)) {
            return;
        }
        let mesh = self.mesh;
        // A point that is inside leaves by the nearest edge.
        let exit = (own.is_none() && mesh.encloses(position))
            .then(|| mesh.separation(position, LARGEST, LARGEST))
            .flatten()
            .map(|(point, _)| point.nodes[0]);
        for node in 0..mesh.outline().len() as u8 {
            let nodes = mesh.edge(node);
            let [start, end] = nodes.map(|it| mesh.nodes[usize::from(it)]);
            let [edge, offset] = [end - start, position - start];
            let (doubled_area, squared) =
                (offset.cross(edge).quantized(), edge.length_squared() + 1e-6);
            let is_behind =
                doubled_area * doubled_area.abs() < -NODE_RADIUS * NODE_RADIUS * squared;
            let is_exit = exit == Some(node);
            if !is_exit && (is_behind || own.is_some_and(|it| nodes.contains(&it))) {
                continue;
            }
            let length = sqrt(squared);
            let height = doubled_area / length;
            let tangent = (edge * (1.0 / length)).sanitized();
            let travel = (velocity - mesh.velocities[usize::from(node)]) * self.seconds;
            let off_middle = (offset + travel * 0.5).dot(tangent) - length / 2.0;
            let is_beside =
                off_middle.abs() < (length + travel.dot(tangent).abs()) / 2.0 + EDGE_MARGIN;
            let distance = height - radius;
            if is_exit || is_beside && distance + min(travel.cross(tangent), 0.0) < self.margin {
                let depth = max(-distance, 0.0) + MAX_EDGE_DEPTH * length + NODE_RADIUS;
                visit(self, Feature::Edge { nodes, depth }, -tangent.perpendicular(), distance);
            }
        }
    }

    /// Finds the nodes of a soft body, which may be this one, that may meet this one's edges.
    #[inline(never)]
    fn visit_mesh(&mut self, other: &SoftBody, place: Option<u16>, id: BodyId, friction: f32) {
        for (node, (&position, &velocity)) in
            (0..).zip(other.outline().iter().zip(&other.velocities))
        {
            let anchor = match place {
                Some(mesh) => Anchor::Soft { point: EdgePoint::node(node), mesh },
                None => Anchor::Fixed { start: position, velocity: Vec2::ZERO },
            };
            let own = (place == Some(self.place)).then_some(node);
            self.for_each_edge_near([position, velocity], 0.0, own, |finder, feature, _, _| {
                finder.add(feature, anchor, Obstacle::Body(id), [friction, 0.0]);
            });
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
        let margin = particles.node_margin;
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
                let mut finder = Finder {
                    mesh,
                    place,
                    has_outline: solver_mesh.has_outline(),
                    area,
                    friction,
                    contacts,
                    missed,
                    corners: heapless::Vec::new(),
                    margin,
                    seconds,
                };
                let first = finder.contacts.len();
                if is_for_colliders {
                    let filter = if solver_mesh.is_scripted { Filter::NONE } else { filter };
                    self.for_each_collider_hull(area, filter, ghost, &mut |surface, hull| {
                        finder.visit_hull(surface, hull);
                    });
                    finder.remove_hidden_corners(first);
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
                finder.remove_hidden_corners(first);
                if !finder.has_outline {
                    continue;
                }
                for (other_place, (other, state)) in (0..).zip(meshes.iter().zip(&**solver_meshes))
                {
                    if other_place != place
                        && state.has_outline()
                        && state.bounds.overlaps(&area)
                        && self.touches_mesh(other, filter)
                        && collides(self, other.body)
                    {
                        let (handle, body) = self.bodies.in_slot(other.body);
                        let place = state.is_moving.then_some(other_place);
                        finder.visit_mesh(other, place, BodyId(handle), body.friction());
                    }
                }
                if solver_mesh.tangle == Tangle::None && mesh.may_touch_itself() {
                    finder.visit_mesh(mesh, Some(place), BodyId(handle), friction);
                }
            }
        }
    }

    /// Colliders are solved last, so that nothing can push a node through one.
    /// A later sweep is only for the soft bodies that are being crushed.
    #[inline(never)]
    pub(super) fn solve_node_contacts(&mut self, particles: &mut Particles<'_>, is_first: bool) {
        let step = self.microstep;
        for contact in particles.node_contacts.iter_mut().rev() {
            let is_crushed =
                |mesh: u16| particles.solver_meshes[usize::from(mesh)].crush.is_possible();
            if !(is_first
                || is_crushed(contact.mesh)
                || contact.anchor.mesh().is_some_and(is_crushed))
            {
                continue;
            }
            let mut movers = Movers {
                states: self.states.reborrow(),
                meshes: particles.meshes,
                time: step.time,
            };
            let [position, velocity] = contact.anchor.motion(&movers);
            let mesh = &mut movers.meshes[usize::from(contact.mesh)];
            let Some(Touch { point, normal, separation, place, length }) =
                contact.locate(mesh, [position, velocity], step.h)
            else {
                continue;
            };
            let relative = point.interpolate(&mesh.velocities) - velocity;
            let closing = -relative.dot(normal);
            let excess = (closing - closing_speed(separation, step.inverse_h)).quantized();
            if excess <= 0.0 {
                contact.stuck_at = contact.stuck_at.filter(|_| separation < TOUCHING);
                continue;
            }
            if excess > CRUSHING_SPEED {
                for mesh in [Some(contact.mesh), contact.anchor.mesh()].into_iter().flatten() {
                    let state = &mut particles.solver_meshes[usize::from(mesh)];
                    state.crush = if state.has_outline() { Crush::LIKELY } else { Crush::NONE };
                }
            }
            let (slot, own) = (mesh.body, mesh.response(&point));
            let push = excess / (own + contact.anchor.response(&movers, normal));
            let tangent = normal.perpendicular();
            // The contacts that are solved after it leave it a little slip, which would add up.
            let place = place - contact.belt_speed * step.time / length;
            let stuck_at = contact.stuck_at.unwrap_or(place);
            let creep = (place - stuck_at) * length * step.inverse_h;
            let slip = (relative.dot(tangent) - contact.belt_speed + creep).quantized();
            let rub = slip / (own + contact.anchor.response(&movers, tangent));
            contact.stuck_at = (rub.abs() < contact.friction * push).then_some(stuck_at);
            let impulse = normal * push - tangent * limit(rub, contact.friction * push);
            contact.anchor.apply_impulse(&mut movers, -impulse);
            movers.meshes[usize::from(contact.mesh)].apply_impulse(&point, impulse);

            let is_floor =
                matches!(contact.other, Obstacle::Collider(_)) && normal.y < FLOOR_NORMAL_Y;
            self.solver_bodies[slot].tick.has_met_floor |= is_floor;
            // A node that already touches is only being pressed on by the rest of its body.
            if separation > TOUCHING {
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
        for contact in particles.node_contacts.iter().rev() {
            if let Feature::Node { node, normal, distance } = contact.feature {
                let plane = contact.anchor.turned_plane(movers, normal);
                let own = &mut movers.meshes[usize::from(contact.mesh)].nodes[usize::from(node)];
                confine(own, plane, NODE_RADIUS, distance);
            }
        }
    }
}
