//! The mesh that gives a soft body its shape. Its [`Body`] is the rigid motion that fits it best.

use super::Mesh;
use super::elasticity::Element;
use super::mesh::{signed_area, turn};
use crate::definition::definition;
use crate::math::{Bounds, Rotation, Vec2, atan2, clamp, max, sanitize, sqrt};
use crate::snapshot::{NOT_NEGATIVE, Reader, Sink, State};
use crate::solid::Bulk;
use crate::solid::twist::Twist;
use crate::storage::{Grouped, Slot};
use crate::{Body, BodyDef, Error, Result, Shape};
use wobble_contracts::limits::{SOFT_NODES, SOFT_TRIANGLES};

/// How far a soft body reaches past its outline, in px. It tells the sides of a thin line apart.
pub(crate) const NODE_RADIUS: f32 = 0.5;
/// The gravity that softness is measured under, in px/s².
const STANDARD_GRAVITY: f32 = 980.0;
const SOFTNESS_RANGE: [f32; 2] = [0.002, 0.25];

definition! {
    /// What makes a body soft: see [`BodyDef::soft`].
    SoftDef<'a> {
        /// Up to 64 corners of a polygon that does not cross itself, measured from the body's
        /// position. Without them, the body's circle or box is its outline.
        outline: &'a [Vec2] = &[],
        /// About the fraction by which a square of it is squashed by its own weight, at any size and under
        /// a gravity of 980 px/s². It is clamped to 0.002-0.25.
        softness: f32 = 0.04; at least 0.0,
        /// How fast its wobble dies away, as a fraction of critical damping.
        damping: f32 = 0.25; at least 0.0,
    }
}

/// The deforming mesh of a soft body.
#[derive(Clone, Copy, Debug)]
pub struct SoftBody {
    pub(crate) body: Slot,
    pub(crate) world: Slot,
    node_count: u8,
    edge_count: u8,
    triangle_count: u8,
    triangles: [[u8; 3]; SOFT_TRIANGLES],
    pub(super) elements: [Element; SOFT_TRIANGLES],
    /// In the body's frame.
    pub(super) rest_nodes: [Vec2; SOFT_NODES],
    pub(crate) nodes: [Vec2; SOFT_NODES],
    pub(crate) velocities: [Vec2; SOFT_NODES],
    /// Each node's fraction of the mass, and the inverse of that.
    pub(super) masses: [f32; SOFT_NODES],
    pub(crate) inverse_masses: [f32; SOFT_NODES],
    /// Of the whole body.
    pub(crate) inverse_mass: f32,
    pub(super) rest_area: f32,
    /// For each unit of density, in px²/s².
    pub(super) shear_modulus: f32,
    /// Rayleigh's two kinds of damping: how fast all but its rigid motion decays, in 1/s, and its
    /// viscosity over its shear modulus, in seconds.
    pub(super) drag: f32,
    pub(super) retardation_time: f32,
    /// Its body's centre of mass and angle when they last agreed with the nodes.
    pose: Twist,
}

/// The mass and the mean motion of some of a soft body's nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RigidMotion {
    /// The mass and the inertia are for each unit of the whole body's mass.
    pub mass: f32,
    pub inertia: f32,
    pub centre: Vec2,
    pub velocity: Twist,
}

/// Some of a soft body's nodes, a bit for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch(u64);

impl Iterator for Patch {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let node = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        node
    }
}

impl RigidMotion {
    pub const NONE: Self =
        Self { mass: 0.0, inertia: 0.0, centre: Vec2::ZERO, velocity: Twist::ZERO };
}

impl SoftBody {
    /// A mesh at rest, in the frame of a body that it has yet to be given to.
    pub(crate) fn new(def: &BodyDef<'_>, soft: &SoftDef<'_>) -> Result<Self> {
        let SoftDef { outline, softness, damping } = soft.validated()?;
        let def = def.validated()?;
        if def.kinematic || def.mass.unwrap_or(def.density) == 0.0 {
            return Err(Error::Missing("a soft body's mass"));
        }
        let mut new = Self::at_rest(&Mesh::new(outline, def.shape)?);
        // The mean stress in a square of side L is ρgL/2, and Young's modulus is 4μ. A floor that
        // grips its base makes it 1.4 times as stiff.
        let size = sqrt(new.rest_area);
        let softness = clamp(softness, SOFTNESS_RANGE[0], SOFTNESS_RANGE[1]);
        new.shear_modulus = STANDARD_GRAVITY * size / (1.4 * 8.0 * softness);
        // On a floor, its lowest mode is a quarter of a wave whose speed is 2√μ.
        let frequency = core::f32::consts::PI * sqrt(new.shear_modulus) / size;
        new.drag = sanitize(0.5 * damping * frequency);
        new.retardation_time = sanitize(1.5 * damping / frequency);
        Ok(new)
    }

    /// Each node has a third of the mass of each of its triangles.
    fn at_rest(mesh: &Mesh) -> Self {
        let mut new = Self::BLANK;
        new.node_count = mesh.nodes.len() as u8;
        new.edge_count = mesh.edge_count as u8;
        new.triangle_count = mesh.triangles.len() as u8;
        new.triangles[..mesh.triangles.len()].copy_from_slice(&mesh.triangles);
        new.rest_nodes[..mesh.nodes.len()].copy_from_slice(&mesh.nodes);
        new.nodes = new.rest_nodes;
        new.rest_area = new.area();
        for &triangle in &mesh.triangles {
            let third = turn(mesh.corners(triangle)) / (6.0 * new.rest_area);
            triangle.into_iter().for_each(|node| new.masses[usize::from(node)] += third);
        }
        new.all().for_each(|node| new.inverse_masses[node] = 1.0 / new.masses[node]);
        for (element, &triangle) in new.elements.iter_mut().zip(&mesh.triangles) {
            let inverse_masses = triangle.map(|node| new.inverse_masses[usize::from(node)]);
            *element = Element::new(mesh.corners(triangle), inverse_masses);
        }
        new
    }

    pub(super) fn attach(&mut self, slot: Slot, world: Slot, body: &Body) {
        self.body = slot;
        self.world = world;
        self.inverse_mass = body.mass.inverse;
    }

    /// The shape to give its body. It must not have been given to one yet.
    pub(crate) fn shape(&self) -> Shape {
        let RigidMotion { inertia, centre, .. } = self.rigid_motion(self.all());
        Shape::Parts(Bulk {
            area: self.rest_area,
            unit_inertia: inertia,
            bounding_radius: self.radius_from(centre),
            inner_radius: 0.0,
            centre: centre.sanitized(),
        })
    }

    /// Where its nodes are, in the world. The outline's come first.
    pub fn nodes(&self) -> &[Vec2] {
        &self.nodes[self.all()]
    }

    /// Its outline in the world, clockwise on the screen. It touches things half a px beyond this.
    #[inline]
    pub fn outline(&self) -> &[Vec2] {
        &self.nodes[..self.edge_count.into()]
    }

    /// Where its nodes are when nothing strains it, measured from its body's position at an angle
    /// of zero.
    pub fn rest_nodes(&self) -> &[Vec2] {
        &self.rest_nodes[self.all()]
    }

    /// The nodes of each triangle, clockwise on the screen.
    #[inline]
    pub fn triangles(&self) -> &[[u8; 3]] {
        &self.triangles[..self.triangle_count.into()]
    }

    /// What its outline encloses, in px².
    pub fn area(&self) -> f32 {
        signed_area(self.outline())
    }

    /// Its area when nothing strains it, in px².
    pub fn rest_area(&self) -> f32 {
        self.rest_area
    }

    /// Where a point of its rest shape is now, in the world. A point outside moves with a triangle
    /// near it.
    pub fn deform(&self, local: Vec2) -> Vec2 {
        self.map(local, &self.rest_nodes, &self.nodes)
    }

    /// The point of its rest shape that is now at a point of the world.
    pub(crate) fn material_point(&self, point: Vec2) -> Vec2 {
        self.map(point, &self.nodes, &self.rest_nodes)
    }

    /// Carries a point from one set of the nodes' positions to another, by its barycentric
    /// coordinates in the triangle that it is deepest in.
    fn map(&self, point: Vec2, from: &[Vec2; SOFT_NODES], to: &[Vec2; SOFT_NODES]) -> Vec2 {
        let mut best = (-f32::MAX, Vec2::ZERO);
        for triangle in self.triangles() {
            let corners = triangle.map(usize::from);
            let [a, b, c] = corners.map(|node| from[node]);
            let scale = 1.0 / max(turn([a, b, c]), 1e-6);
            let [u, v] = [turn([a, point, c]) * scale, turn([a, b, point]) * scale];
            let depth = -max(max(-u, -v), u + v - 1.0);
            if depth > best.0 {
                let [a, b, c] = corners.map(|node| to[node]);
                best = (depth, a + (b - a) * sanitize(u) + (c - a) * sanitize(v));
            }
            if depth >= 0.0 {
                break;
            }
        }
        best.1.sanitized()
    }

    /// The position and the angle that its body would have if it were as rigid as it is around a
    /// point of the world. `angle` is the body's.
    pub(crate) fn frame_at(&self, point: Vec2, angle: f32) -> Twist {
        let local = self.material_point(point);
        let patch = self.patch(local);
        let (_, angle) = self.fit(patch, &self.rigid_motion(patch), angle);
        Twist::new(point - Rotation::new(angle).apply(local), angle)
    }

    #[inline(always)]
    pub(crate) fn all(&self) -> core::ops::Range<usize> {
        0..usize::from(self.node_count).min(SOFT_NODES)
    }

    /// The node that is nearest to a point of the rest shape, and its neighbours.
    pub(crate) fn patch(&self, local: Vec2) -> Patch {
        let distance = |&node: &usize| (self.rest_nodes[node] - local).length_squared().to_bits();
        let nearest = self.all().min_by_key(distance).unwrap_or(0) as u8;
        let around = self.triangles().iter().filter(|it| it.contains(&nearest));
        Patch(around.flatten().fold(0, |bits, node| bits | 1 << node))
    }

    #[inline]
    pub(crate) fn rigid_motion(&self, nodes: impl Iterator<Item = usize>) -> RigidMotion {
        // Measured from a node, so that a body far from the origin loses no precision.
        let origin = self.nodes[0];
        let [mut mass, mut inertia, mut angular] = [0.0; 3];
        let [mut moment, mut momentum] = [Vec2::ZERO; 2];
        for node in nodes {
            let arm = self.nodes[node] - origin;
            let weighted = arm * self.masses[node];
            mass += self.masses[node];
            moment += weighted;
            inertia += weighted.dot(arm);
            momentum += self.velocities[node] * self.masses[node];
            angular += weighted.cross(self.velocities[node]);
        }
        let offset = (moment * (1.0 / mass)).sanitized();
        let inertia = max(inertia - offset.dot(moment), 1e-3 * mass * mass * self.rest_area);
        let spin = (angular - offset.cross(momentum)) / inertia;
        let velocity = Twist::new(momentum * (1.0 / mass), spin).sanitized();
        RigidMotion { mass, inertia, centre: origin + offset, velocity }
    }

    /// Adds a rigid motion about `centre` to some nodes' velocities.
    #[inline]
    pub(crate) fn add_motion(
        &mut self,
        nodes: impl Iterator<Item = usize>,
        centre: Vec2,
        change: Twist,
    ) {
        nodes.for_each(|node| self.velocities[node] += change.at(self.nodes[node] - centre));
    }

    /// The centre of mass of some nodes at rest, and the angle near `guess` that turns them from
    /// there to where they are most nearly.
    pub(crate) fn fit(
        &self,
        nodes: impl Iterator<Item = usize>,
        motion: &RigidMotion,
        guess: f32,
    ) -> (Vec2, f32) {
        let [mut moment, mut turned] = [Vec2::ZERO; 2];
        for node in nodes {
            let rest = self.rest_nodes[node] * self.masses[node];
            let arm = self.nodes[node] - motion.centre;
            moment += rest;
            turned += Vec2::from([rest.dot(arm), rest.cross(arm)]);
        }
        let turned = Rotation::new(guess).apply_inverse(turned.sanitized()).sanitized();
        ((moment * (1.0 / motion.mass)).sanitized(), sanitize(guess + atan2(turned.y, turned.x)))
    }

    /// Puts its body where the nodes are.
    pub(crate) fn move_body(&mut self, body: &mut Body) {
        let motion = self.rigid_motion(self.all());
        let (_, angle) = self.fit(self.all(), &motion, body.angle);
        body.set_mass_pose(Twist::new(motion.centre, angle));
        self.record_pose(body);
    }

    /// Moves the nodes as one, so that they fit where a script has taken their body.
    pub(crate) fn move_to_body(&mut self, body: &mut Body) {
        let motion = self.rigid_motion(self.all());
        self.pose = Twist::new(motion.centre, self.fit(self.all(), &motion, body.angle).1);
        self.follow(body);
    }

    /// Moves the nodes as their body has been moved since they last agreed with it.
    pub(crate) fn follow(&mut self, body: &mut Body) {
        let pose = body.mass_pose();
        if pose == self.pose {
            return;
        }
        let rotation = Rotation::new(sanitize(pose.angular - self.pose.angular));
        for node in self.all() {
            let arm = rotation.apply(self.nodes[node] - self.pose.linear());
            self.nodes[node] = (pose.linear() + arm).sanitized();
        }
        self.record_pose(body);
    }

    /// Gives it its rest shape where its body is, with no wobble.
    pub(crate) fn reset(&mut self, body: &mut Body) {
        let rotation = Rotation::new(body.angle);
        for node in self.all() {
            self.nodes[node] = (body.position + rotation.apply(self.rest_nodes[node])).sanitized();
        }
        self.velocities = [Vec2::ZERO; _];
        self.record_pose(body);
    }

    fn record_pose(&mut self, body: &mut Body) {
        self.pose = body.mass_pose();
        if let Shape::Parts(bulk) = &mut body.shape {
            bulk.bounding_radius = self.radius_from(self.pose.linear());
        }
    }

    fn radius_from(&self, centre: Vec2) -> f32 {
        let distances = self.outline().iter().map(|&node| (node - centre).length_squared());
        sanitize(sqrt(distances.fold(0.0, max)) + NODE_RADIUS)
    }

    /// Around its outline, wherever its velocities take that in the next `seconds`.
    pub(crate) fn swept_bounds(&self, seconds: f32) -> Bounds {
        let paths = self.outline().iter().zip(&self.velocities);
        paths.fold(Bounds::EMPTY, |all, (&node, &velocity)| {
            all.union(Bounds::between(node, node + velocity * seconds))
        })
    }
}

impl Grouped for SoftBody {
    const BLANK: Self = Self {
        body: Slot::FIRST,
        world: Slot::FIRST,
        node_count: 0,
        edge_count: 0,
        triangle_count: 0,
        triangles: [[0; 3]; _],
        elements: [Element::BLANK; _],
        rest_nodes: [Vec2::ZERO; _],
        nodes: [Vec2::ZERO; _],
        velocities: [Vec2::ZERO; _],
        masses: [0.0; _],
        inverse_masses: [0.0; _],
        inverse_mass: 0.0,
        rest_area: 0.0,
        shear_modulus: 0.0,
        drag: 0.0,
        retardation_time: 0.0,
        pose: Twist::ZERO,
    };

    fn owner(&self) -> Slot {
        self.body
    }
}

impl State for SoftBody {
    fn write<S: Sink>(&self, sink: &mut S) {
        // The rest follows from these and from its body.
        let Self {
            body: _,
            world: _,
            node_count: _,
            edge_count,
            triangle_count: _,
            triangles: _,
            elements: _,
            rest_nodes: _,
            nodes,
            velocities,
            masses: _,
            inverse_masses: _,
            inverse_mass: _,
            rest_area: _,
            shear_modulus,
            drag,
            retardation_time,
            pose,
        } = self;
        self.rest_nodes().write(sink);
        edge_count.write(sink);
        self.triangles().write(sink);
        self.all().for_each(|node| [nodes[node], velocities[node]].write(sink));
        [*shear_modulus, *drag, *retardation_time].write(sink);
        pose.write(sink);
        sink.put_options(0);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let nodes = reader.field(&"SoftBody.rest_nodes")?;
        let edge_count = reader.field::<u8>(&"SoftBody.edge_count")?.into();
        let mesh = Mesh { nodes, edge_count, triangles: reader.field(&"SoftBody.triangles")? };
        reader.require(mesh.is_sound(), &"is not a mesh of its outline")?;
        let mut new = Self::at_rest(&mesh);
        for node in new.all() {
            [new.nodes[node], new.velocities[node]] = reader.field(&"SoftBody.nodes")?;
        }
        new.shear_modulus = reader.field_in(&"SoftBody.shear_modulus", 1.0..=1e15)?;
        new.drag = reader.field_in(&"SoftBody.drag", NOT_NEGATIVE)?;
        new.retardation_time = reader.field_in(&"SoftBody.retardation_time", NOT_NEGATIVE)?;
        new.pose = reader.field(&"SoftBody.pose")?;
        reader.options(0).map(|_| new)
    }
}
