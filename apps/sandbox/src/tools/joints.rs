//! The tools that add joints.

use super::create::TAP_RADIUS;
use super::{Tool, Toolbox};
use crate::editor::{EditError, EditResult};
use crate::geometry::Outline;
use crate::preferences::Switch;
use crate::scene::{JointKind, Motor, ShapeId};
use crate::workspace::Workspace;
use wobble_contracts::hash_fields;
use wobble_core::Vec2;
use wobble_core::math::min;

/// An anchor within this fraction of a shape's inner radius snaps to its centre.
const CENTRE_SNAP: f32 = 0.55;

/// A joint's anchor, on a shape or on the background.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub shape: Option<ShapeId>,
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

    /// The anchor on a shape. A near miss snaps to its edge, or to a bar's centre line.
    pub fn on(id: ShapeId, point: Vec2, workspace: &Workspace) -> Self {
        let Some((shape, shape_body)) =
            workspace.scene().shape(id).zip(workspace.simulation().shape_body(id))
        else {
            return Self { shape: None, point };
        };
        let local = shape_body.state.to_local(point);
        let in_jelly = workspace.simulation().nearest_in_jelly(id, point);
        if let (Outline::Bar(bar), None) = (&shape.geometry.outline, in_jelly) {
            return Self { shape: Some(id), point: bar.nearest_on_centre_line(local) };
        }
        let own =
            in_jelly.map_or(shape.geometry.nearest(local), |it| shape_body.state.to_local(it));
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

fn is_ball(id: ShapeId, workspace: &Workspace) -> bool {
    workspace.scene().shape(id).is_some_and(|shape| shape.geometry.is_ball())
}

/// The frontmost shape at `point` and the one behind it. If only one is a ball, that comes first.
pub fn shapes_to_pin(point: Vec2, workspace: &Workspace) -> Option<(ShapeId, Option<ShapeId>)> {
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
