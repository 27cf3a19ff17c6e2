//! The tools that add joints and wheels.

use super::create::TAP_RADIUS;
use super::{Gesture, Tool, Toolbox};
use crate::editor::{EditError, EditResult};
use crate::geometry::{Outline, ShapeGeometry};
use crate::preferences::Switch;
use crate::scene::{GRID, Hue, JointKind, Material, Motor, ShapeId, State};
use crate::workspace::Workspace;
use alloc::rc::Rc;
use wobble_contracts::hash_fields;
use wobble_core::math::min;
use wobble_core::{Vec2, vec2};

/// An anchor within this fraction of a shape's inner radius snaps to its centre.
const CENTRE_SNAP: f32 = 0.55;
/// The radius of a wheel that is added with a tap, in px.
const WHEEL_RADIUS: f32 = GRID;
/// The farthest that a wheel moves down from the stylus, in px.
const MAX_SINK: u8 = 28;

/// A joint's anchor, on a shape or on the background.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    shape: Option<ShapeId>,
    /// The point in the shape's local space, or in world space on the background.
    point: Vec2,
}
hash_fields!(Anchor { shape, point });

impl Anchor {
    /// The anchor at a world point, ignoring the shape `except`.
    pub fn at(point: Vec2, except: Option<ShapeId>, workspace: &Workspace) -> Self {
        let shape = workspace.shapes_at(point).find(|shape| Some(*shape) != except);
        shape.map_or(Self { shape, point: workspace.snap(point, Switch::SnapPlacing) }, |shape| {
            Self::on(shape, point, workspace)
        })
    }

    /// The anchor on a shape. A near miss snaps to its edge, or a wheel could end up under the
    /// terrain.
    fn on(id: ShapeId, point: Vec2, workspace: &Workspace) -> Self {
        let Some((shape, shape_body)) =
            workspace.scene().shape(id).zip(workspace.simulation().shape_body(id))
        else {
            return Self { shape: None, point };
        };
        let own = shape.geometry.nearest(shape_body.state.to_local(point));
        let snap_radius =
            min(shape.geometry.inner_radius() * CENTRE_SNAP, 1.5 * workspace.pick_radius());
        let is_middle =
            own.length() < snap_radius && shape.geometry.contains_point(Vec2::ZERO, 0.0);
        Self { shape: Some(id), point: if is_middle { Vec2::ZERO } else { own } }
    }

    /// The other anchor of a joint from this one, with the stylus at `point`.
    pub fn other(&self, point: Vec2, workspace: &Workspace) -> Self {
        Self::at(point, self.shape, workspace)
    }

    /// The anchor's current world position.
    pub fn in_world(&self, workspace: &Workspace) -> Vec2 {
        let shape_body = self.shape.and_then(|shape| workspace.simulation().shape_body(shape));
        shape_body.map_or(self.point, |shape_body| shape_body.state.to_world(self.point))
    }
}

/// A wheel that is being added.
#[derive(Clone, Copy, Debug)]
pub struct Wheel {
    pub axle: Anchor,
    /// Where the stylus went down, and where it is.
    pub drag: [Vec2; 2],
}
hash_fields!(Wheel { axle, drag });

impl Wheel {
    pub fn geometry(&self, workspace: &Workspace) -> ShapeGeometry {
        let radius = (self.drag[1] - self.drag[0]).length();
        ShapeGeometry::ball(if radius * workspace.camera.zoom < 2.0 * TAP_RADIUS {
            WHEEL_RADIUS
        } else {
            radius
        })
    }

    pub fn make(&self, workspace: &mut Workspace) -> EditResult {
        let geometry = Rc::new(self.geometry(workspace));
        let centre = self.axle.in_world(workspace);
        workspace.editor.edit(|draft| {
            let wheel = draft.add(geometry.clone(), Material::PLAIN, Hue::Lilac, State::at(centre));
            draft.join(JointKind::Pin, wheel, self.axle.shape, [centre; 2], Motor::DRIVEN);
        })?;
        workspace.effects.pop(centre, geometry.bounding_radius);
        Ok(())
    }
}

/// The shape's underside below `point`, if that is near, so that two rough taps make a level car.
fn underside_below(id: ShapeId, point: Vec2, workspace: &Workspace) -> Option<Vec2> {
    let geometry = &workspace.scene().shape(id)?.geometry;
    let state = workspace.simulation().shape_body(id)?.state;
    let mut below = (0..MAX_SINK).map(|depth| point + vec2(0.0, depth.into()));
    below.find(|point| !geometry.contains_point(state.to_local(*point), 0.0))
}

fn is_ball(id: ShapeId, workspace: &Workspace) -> bool {
    workspace
        .scene()
        .shape(id)
        .is_some_and(|shape| matches!(shape.geometry.outline, Outline::Ball(_)))
}

/// The frontmost shape at `point` and the one behind it. If only one is a ball, that comes first.
fn shapes_to_pin(point: Vec2, workspace: &Workspace) -> Option<(ShapeId, Option<ShapeId>)> {
    let front = workspace.shapes_at(point).next()?;
    let pierced = Anchor::on(front, point, workspace).in_world(workspace);
    Some(match workspace.simulation().shapes_at(pierced, 1.0).find(|shape| *shape != front) {
        Some(back) if is_ball(back, workspace) && !is_ball(front, workspace) => (back, Some(front)),
        back => (front, back),
    })
}

pub fn pin(point: Vec2, motor: Motor, workspace: &mut Workspace) -> EditResult {
    let (from, to) = shapes_to_pin(point, workspace)
        .ok_or(EditError::Hint("A pin goes through a shape. Tap one."))?;
    let point = Anchor::on(from, point, workspace).in_world(workspace);
    workspace.editor.edit(|draft| draft.join(JointKind::Pin, from, to, [point; 2], motor))?;
    workspace.effects.pop(point, 0.0);
    Ok(())
}

/// A ball that lies on another shape becomes its wheel. Any other shape is given one.
pub fn begin_wheel(point: Vec2, workspace: &mut Workspace) -> EditResult<Option<Gesture>> {
    let (front, back) = shapes_to_pin(point, workspace)
        .ok_or(EditError::Hint("Make a shape first, then tap it to add a wheel."))?;
    if back.is_some() && is_ball(front, workspace) {
        let is_pinned = workspace
            .scene()
            .joints
            .iter()
            .any(|joint| joint.kind == JointKind::Pin && joint.from == front);
        let centre = Anchor { shape: Some(front), point: Vec2::ZERO }.in_world(workspace);
        return if is_pinned {
            Ok(None)
        } else {
            pin(centre, Motor::DRIVEN, workspace).map(|()| None)
        };
    }
    let aim = workspace.snap(point, Switch::SnapPlacing);
    let axle = Anchor::on(front, underside_below(front, aim, workspace).unwrap_or(aim), workspace);
    Ok(Some(Gesture::AddingWheel(Wheel { axle, drag: [point; 2] })))
}

impl Tool {
    /// The type of joint that a drag with this tool creates.
    pub fn joint_kind(self) -> Option<JointKind> {
        match self {
            Self::Rod => Some(JointKind::Rod),
            Self::Rope => Some(JointKind::Rope),
            Self::Spring => Some(JointKind::Spring),
            _ => None,
        }
    }
}

impl Toolbox {
    pub(super) fn make_joint(
        &mut self,
        first: Anchor,
        point: Vec2,
        workspace: &mut Workspace,
    ) -> EditResult {
        let Some(joint_kind) = self.tool.joint_kind() else { return Ok(()) };
        let second = first.other(point, workspace);
        let [from, to] = if first.shape.is_some() { [first, second] } else { [second, first] };
        let ends = [from, to].map(|end| end.in_world(workspace));
        let is_drag = (point - first.in_world(workspace)).length() * workspace.camera.zoom
            >= 2.0 * TAP_RADIUS;
        let shape = from
            .shape
            .filter(|_| is_drag)
            .ok_or(EditError::Hint("Drag from a shape to where it should be tied."))?;
        workspace
            .editor
            .edit(|draft| draft.join(joint_kind, shape, to.shape, ends, Motor::default()))?;
        workspace.effects.pop(point, 0.0);
        Ok(())
    }
}
