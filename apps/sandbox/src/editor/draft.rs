//! The working copy of the scene that an edit changes.

use crate::geometry::{ShapeGeometry, mean_value_map};
use crate::math::{Rounded, wrapped};
use crate::scene::{Edges, Hue, Joint, JointKind, Material, Motor, Scene, Shape, ShapeId, State};
use crate::simulation::Simulation;
use crate::workspace::Selection;
use alloc::{rc::Rc, vec::Vec};
use wobble_core::math::{atan2, degrees, sqrt};
use wobble_core::{Vec2, vec2};

/// A car is tipped by at most this angle to stand on a new wheel, in degrees.
const MAX_TIP: f32 = 45.0;
/// How far a wheel is made to reach below a body that would drag on the ground, in px.
const GROUND_CLEARANCE: f32 = 6.0;
/// Shapes whose lowest points are this close stand on the same ground, in px.
const LEVEL: f32 = 2.0;

/// A scene that is being edited. Each method that depends on where shapes are captures the start.
pub struct Draft<'a> {
    pub scene: Scene,
    /// Whether the present moment has become the start.
    pub(super) is_captured: bool,
    /// The shapes that this edit has added or moved.
    pub(super) placed: Vec<ShapeId>,
    simulation: &'a Simulation,
    next_id: &'a mut ShapeId,
}

impl<'a> Draft<'a> {
    pub(super) fn new(simulation: &'a Simulation, next_id: &'a mut ShapeId) -> Self {
        let scene = simulation.scene().clone();
        Self { scene, is_captured: false, placed: Vec::new(), simulation, next_id }
    }

    /// Makes the present state of every shape, and of the water, its start state.
    pub fn capture_start(&mut self) {
        if core::mem::replace(&mut self.is_captured, true) {
            return;
        }
        let respawns = self.scene.world.edges == Edges::Reset;
        for shape in &mut self.scene.shapes {
            let Some(shape_body) = self.simulation.shape_body(shape.id) else { continue };
            // Otherwise a shape that is about to fall out would come back just there, for ever.
            if respawns && !shape.start.is_at(&shape_body.state) {
                shape.respawn.get_or_insert(shape.start.position);
            }
            shape.start = shape_body.state.rounded();
            shape.deformed = self.simulation.deformation(shape_body);
        }
        self.scene.water.pools.clear();
        self.scene.water.drops = self.simulation.droplets().map(Rounded::rounded).collect();
        self.capture_anchors();
    }

    /// An anchor on jelly moves as that bends, so it is measured again in the new start.
    fn capture_anchors(&mut self) {
        let simulation = self.simulation;
        let engine_joints = simulation.scene().joints.iter().zip(simulation.joints());
        for (old, &id) in engine_joints {
            let on_jelly = |shape: Option<ShapeId>, end: usize| {
                let shape_body = simulation.shape_body(shape?).filter(|it| it.is_soft)?;
                let point = simulation.physics().joint_ends(id).ok()?[end];
                Some(shape_body.state.rounded().to_local(point).rounded())
            };
            let from_anchor = on_jelly(Some(old.from), 0);
            let to_anchor = on_jelly(old.to.filter(|_| old.kind != JointKind::Pin), 1);
            if from_anchor.or(to_anchor).is_some()
                && let Some(joint) = self.scene.joints.iter_mut().find(|joint| *joint == old)
            {
                joint.from_anchor = from_anchor.unwrap_or(old.from_anchor);
                joint.to_anchor = to_anchor.unwrap_or(old.to_anchor);
            }
        }
    }

    /// Captures the start, and makes it the place to which the edges return each shape.
    pub fn set_start(&mut self) {
        self.capture_start();
        self.scene.shapes.iter_mut().for_each(|shape| shape.respawn = None);
    }

    /// Call it after adding land or walls. The start is kept unless they bury a shape, there or now.
    pub fn make_way(&mut self) {
        let is_in_the_way = |shape: &Shape| {
            let now = self.simulation.shape_body(shape.id);
            let now = now.map(|shape_body| Shape {
                start: shape_body.state,
                deformed: self.simulation.deformation(shape_body),
                ..shape.clone()
            });
            now.iter().chain([shape]).any(|shape| self.scene.is_buried(shape))
        };
        if self.scene.shapes.iter().any(is_in_the_way) {
            self.capture_start();
        }
    }

    pub fn shape_mut(&mut self, id: ShapeId) -> Option<&mut Shape> {
        self.scene.index_of(id).map(|index| &mut self.scene.shapes[index])
    }

    /// Adds a shape.
    pub fn add(
        &mut self,
        geometry: Rc<ShapeGeometry>,
        material: Material,
        hue: Hue,
        start: State,
    ) -> ShapeId {
        self.capture_start();
        let id = *self.next_id;
        *self.next_id += 1;
        let start = start.rounded();
        self.scene.shapes.push(Shape::new(id, geometry, material, hue, start));
        self.placed.push(id);
        id
    }

    /// Gives a shape another size, unless it cannot have that size.
    pub fn resize(&mut self, id: ShapeId, size: Vec2) {
        let Some(index) = self.scene.index_of(id) else { return };
        let old = &self.scene.shapes[index].geometry;
        if let Some(new) = old.resized(size).filter(|new| new.size != old.size) {
            self.capture_start();
            self.straighten(index, &new);
            self.scene.shapes[index].geometry = Rc::new(new);
        }
    }

    /// Changes what a shape is made of. The start is captured if that changes the room that it
    /// takes, or whether it may stand in the land.
    pub fn set_material(&mut self, id: ShapeId, material: Material) {
        let Some(index) = self.scene.index_of(id) else { return };
        let old = self.scene.shapes[index].material;
        let sets = old.softness().is_some() && material.softness().is_none();
        if sets || old.is_fixed != material.is_fixed {
            self.capture_start();
        }
        if sets {
            self.straighten(index, &self.scene.shapes[index].geometry.clone());
        }
        self.scene.shapes[index].material = material;
    }

    /// Unbends a soft shape that is about to take the outline `new`. Its joints stay on the same
    /// parts of it. The start must have been captured.
    fn straighten(&mut self, index: usize, new: &ShapeGeometry) {
        let bent = self.scene.shapes[index].deformed.take();
        let Shape { id, geometry: old, start, .. } = self.scene.shapes[index].clone();
        let simulation = self.simulation;
        let Some(mesh) = simulation.shape_body(id).and_then(|it| simulation.soft_body(it)) else {
            return;
        };
        let carry = |anchor: Vec2| {
            let rest = bent.as_ref().map_or(anchor, |bent| {
                mean_value_map(bent, &mesh.rest_nodes()[..bent.len()], anchor)
            });
            let scaled = vec2(rest.x * new.size.x / old.size.x, rest.y * new.size.y / old.size.y);
            // A bar keeps its thickness, so scaling alone can miss it.
            if old.contains_point(rest, 0.0) { new.nearest(scaled) } else { scaled }.rounded()
        };

        // The shape moves rather than its pins, as far as it can.
        let pins = self.scene.joints.iter().filter(|it| it.kind == JointKind::Pin && it.from == id);
        let count = pins.clone().count().max(1) as f32;
        let slip = pins.fold(Vec2::ZERO, |sum, pin| sum + pin.from_anchor - carry(pin.from_anchor));
        let moved = State { position: start.to_world(slip * (1.0 / count)).rounded(), ..start };
        self.scene.shapes[index].start = moved;

        for at in 0..self.scene.joints.len() {
            let joint = self.scene.joints[at];
            if joint.from == id {
                self.scene.joints[at].from_anchor = carry(joint.from_anchor);
            } else if joint.to == Some(id) {
                let mut anchor = joint.to_anchor;
                match joint.kind {
                    JointKind::Pin => anchor = start.to_local(joint.ends(&self.scene)[0]),
                    _ => self.scene.joints[at].to_anchor = carry(anchor),
                }
                // A wheel, or anything else that only this joint holds in place, comes along.
                let joints = self.scene.joints.iter().filter(|it| it.is_attached_to(joint.from));
                let is_carried =
                    joints.count() == 1 && (joint.kind == JointKind::Pin || joint.kind.has_rail());
                if let Some(rider) = self.scene.index_of(joint.from).filter(|_| is_carried) {
                    let shift = moved.to_world(carry(anchor)) - start.to_world(anchor);
                    self.scene.move_shapes(&[rider], Vec2::ZERO, 0.0, shift);
                }
            }
        }
    }

    /// Joins two shapes, or one shape to the background. `ends` are world points in the present
    /// state.
    pub fn join(
        &mut self,
        kind: JointKind,
        from: ShapeId,
        to: Option<ShapeId>,
        ends: [Vec2; 2],
        motor: Motor,
    ) {
        self.capture_start();
        let to = to.and_then(|to| self.scene.shape(to));
        let joint = self
            .scene
            .shape(from)
            .map(|from| Joint { motor, ..Joint::between(kind, from, to, ends) });
        self.scene.joints.extend(joint);
    }

    /// Gives a wheel a driven pin or suspension at the world point `hub`.
    pub fn add_axle(&mut self, kind: JointKind, wheel: ShapeId, body: Option<ShapeId>, hub: Vec2) {
        self.join(kind, wheel, body, [hub, hub + Joint::SUSPENSION_TRAVEL], Motor::DRIVEN);
    }

    /// Moves a tap or a drain.
    pub fn move_fixture(&mut self, thing: Selection, position: Vec2) {
        let water = &mut self.scene.water;
        let place = match thing {
            Selection::Tap(index) => water.taps.get_mut(index).map(|it| &mut it.position),
            Selection::Drain(index) => water.drains.get_mut(index).map(|it| &mut it.position),
            Selection::Shape(_) | Selection::Conveyor(_) => None,
        };
        if let Some(place) = place {
            *place = position.rounded();
        }
    }

    /// Deletes something.
    pub fn remove(&mut self, thing: Selection) {
        match thing {
            Selection::Shape(id) => self.scene.remove(id),
            Selection::Tap(index) => _ = self.scene.water.taps.remove(index),
            Selection::Drain(index) => _ = self.scene.water.drains.remove(index),
            Selection::Conveyor(index) => _ = self.scene.terrain.remove(index),
        }
    }

    /// Moves a shape to `position` and `angle`, at rest. Its whole island moves with it.
    pub fn move_island(&mut self, id: ShapeId, position: Vec2, angle: f32) {
        let Some(index) = self.scene.index_of(id) else { return };
        self.capture_start();
        let before = self.scene.shapes[index].start;
        let members = self.scene.island(index);
        let shift = position - before.position;
        self.scene.move_shapes(&members, before.position, angle - before.angle, shift);
        for member in members {
            self.scene.shapes[member].respawn = None;
            self.placed.push(self.scene.shapes[member].id);
        }
    }

    /// Makes a ball the driven wheel of a body. A loose ball that stands on the same ground as the
    /// body is lowered, so that the car stands on its wheels.
    pub fn mount_wheel(&mut self, kind: JointKind, ball: ShapeId, body: ShapeId) -> Option<()> {
        self.capture_start();
        let index = self.scene.index_of(ball)?;
        let is_loose = !self.scene.joints.iter().any(|joint| joint.is_attached_to(ball));
        let bottoms = self.scene.shapes[index].bottom().zip(self.scene.shape(body)?.bottom());
        if let Some((own, belly)) = bottoms
            && is_loose
            && (own - belly).abs() < LEVEL
        {
            let sink = vec2(0.0, belly + GROUND_CLEARANCE - own);
            self.scene.move_shapes(&[index], Vec2::ZERO, 0.0, sink);
        }
        let hub = self.scene.shapes[index].start.position;
        self.add_axle(kind, ball, Some(body), hub);
        self.jack_up(ball)
    }

    /// Raises a buried wheel as a jack would, by tipping its car about the farthest other wheel.
    pub fn jack_up(&mut self, wheel: ShapeId) -> Option<()> {
        let index = self.scene.index_of(wheel)?;
        let members = self.scene.island(index);
        let hub = self.scene.shapes[index].start.position;
        let driven = self.scene.joints.iter().filter(|it| it.kind.is_axle() && it.motor.is_driven);
        let wheels = driven.filter_map(|joint| self.scene.index_of(joint.from));
        let hubs = wheels.filter(|it| members.contains(it));
        let hubs = hubs.map(|it| self.scene.shapes[it].start.position);
        let pivot = hubs.max_by(|a, b| (a.x - hub.x).abs().total_cmp(&(b.x - hub.x).abs()))?;

        let arm = hub - pivot;
        let depth = Some(self.scene.depth_of(index)).filter(|depth| *depth > 0.0)?;
        let drop = arm.y - depth;
        let reach = Some(arm.length_squared() - drop * drop).filter(|square| *square > 0.0)?;
        let raised = vec2(sqrt(reach).copysign(arm.x), drop);
        let turn = wrapped(degrees(atan2(arm.cross(raised), arm.dot(raised))));
        (turn.abs() < MAX_TIP).then(|| self.scene.move_shapes(&members, pivot, turn, Vec2::ZERO))
    }
}
