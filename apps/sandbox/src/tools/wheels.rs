//! The Wheel and Suspension tools.

use super::create::TAP_RADIUS;
use super::{Anchor, Gesture};
use crate::editor::{EditError, EditResult};
use crate::geometry::ShapeGeometry;
use crate::preferences::Switch;
use crate::scene::{GRID, Hue, Joint, JointKind, Material, Shape, ShapeId, State};
use crate::workspace::Workspace;
use alloc::rc::Rc;
use wobble_contracts::hash_fields;
use wobble_core::{Vec2, vec2};

/// The radius of a wheel that is added with a tap, in px.
const WHEEL_RADIUS: f32 = GRID;
/// A ball that touches nothing is given a wheel if its radius is at least this, in px.
const BODY_RADIUS: f32 = 2.0 * WHEEL_RADIUS;
/// The farthest that a wheel moves down from the stylus, in px.
const MAX_SINK: u8 = 28;

/// A wheel that is being added.
#[derive(Clone, Copy, Debug)]
pub struct Wheel {
    /// A pin, or a suspension.
    kind: JointKind,
    axle: Anchor,
    /// Where the stylus went down, and where it is.
    pub drag: [Vec2; 2],
}
hash_fields!(Wheel { kind, axle, drag });

impl Wheel {
    pub fn geometry(&self, workspace: &Workspace) -> ShapeGeometry {
        let radius = (self.drag[1] - self.drag[0]).length();
        ShapeGeometry::ball(if radius * workspace.camera.zoom < 2.0 * TAP_RADIUS {
            WHEEL_RADIUS
        } else {
            radius
        })
    }

    /// Where its hub will be. A suspension holds it lower, which leaves room for its travel.
    pub fn centre(&self, workspace: &Workspace) -> Vec2 {
        let is_sprung = self.kind == JointKind::Suspension;
        self.axle.in_world(workspace)
            - if is_sprung { Joint::SUSPENSION_TRAVEL } else { Vec2::ZERO }
    }

    pub fn make(&self, workspace: &mut Workspace) -> EditResult {
        let geometry = Rc::new(self.geometry(workspace));
        let centre = self.centre(workspace);
        workspace.editor.edit(|draft| {
            let wheel = draft.add(geometry.clone(), Material::PLAIN, Hue::Lilac, State::at(centre));
            draft.add_axle(self.kind, wheel, self.axle.shape, centre);
            draft.jack_up(wheel);
        })?;
        workspace.effects.pop(centre, geometry.bounding_radius);
        Ok(())
    }
}

/// The shape's underside below `point`, if that is near, so that two rough taps make a level car.
fn underside_below(id: ShapeId, point: Vec2, workspace: &Workspace) -> Option<Vec2> {
    let mut below = (0..MAX_SINK).map(|depth| point + vec2(0.0, depth.into()));
    below.find(|point| !workspace.simulation().shapes_at(*point, 0.0).any(|shape| shape == id))
}

/// A tapped ball becomes the wheel of the shape that it touches. Any other shape is given a wheel.
pub fn begin(
    kind: JointKind,
    point: Vec2,
    workspace: &mut Workspace,
) -> EditResult<Option<Gesture>> {
    let scene = workspace.scene();
    let front = workspace.shapes_at(point).next();
    let front = front.ok_or(EditError::Hint("Make a shape first, then tap it to add a wheel."))?;
    let has_wheels = |id| scene.joints.iter().any(|it| it.motor.is_driven && it.to == Some(id));
    let under = workspace.simulation().shapes_at(point, 0.0).chain([front]);
    let is_bare_ball = |shape: &&Shape| shape.geometry.is_ball() && !has_wheels(shape.id);
    let ball = under.filter_map(|id| scene.shape(id)).find(is_bare_ball);
    if let Some(ball) = ball {
        match body_for(ball, workspace) {
            Some(body) => return mount(kind, ball.id, body, workspace).map(|()| None),
            None if ball.geometry.bounding_radius < BODY_RADIUS => {
                return Err(EditError::Hint("Put this ball against a shape to make it a wheel."));
            }
            None => {}
        }
    }
    let aim = workspace.snap(point, Switch::SnapPlacing);
    let axle = Anchor::on(front, underside_below(front, aim, workspace).unwrap_or(aim), workspace);
    Ok(Some(Gesture::AddingWheel(Wheel { kind, axle, drag: [point; 2] })))
}

/// The shape that a ball is pinned to, or else the one that it overlaps most or nearly touches. A
/// ball serves only if it is larger and nothing else does, and a wheel never does.
fn body_for(ball: &Shape, workspace: &Workspace) -> Option<ShapeId> {
    let scene = workspace.scene();
    let pins = || scene.joints.iter().filter(|joint| joint.kind.is_axle());
    if let Some(body) = pins().filter(|pin| pin.from == ball.id).find_map(|pin| pin.to) {
        return Some(body);
    }
    let hub = workspace.simulation().shape_body(ball.id)?.state.position;
    let radius = ball.geometry.bounding_radius;
    let candidates = scene.shapes.iter().zip(workspace.simulation().shapes());
    let touching = candidates.filter_map(|(shape, shape_body)| {
        let hub = shape_body.state.to_local(hub);
        let gap = (shape.geometry.nearest(hub) - hub).sanitized().length() - radius;
        let is_ball = shape.geometry.is_ball();
        let is_wheel = || pins().any(|pin| pin.from == shape.id && pin.motor.is_driven);
        let may_carry = !is_ball || shape.geometry.bounding_radius > radius;
        (gap < workspace.pick_radius() && may_carry && !is_wheel())
            .then_some((is_ball, gap, shape.id))
    });
    touching.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., id)| id)
}

/// Gives a ball a driven axle on `body`, in place of any other between them.
fn mount(kind: JointKind, ball: ShapeId, body: ShapeId, workspace: &mut Workspace) -> EditResult {
    let is_axle =
        |joint: &Joint| joint.kind.is_axle() && joint.from == ball && joint.to == Some(body);
    let is_the_same = |joint: &Joint| is_axle(joint) && joint.kind == kind && joint.motor.is_driven;
    if workspace.scene().joints.iter().any(is_the_same) {
        return Err(EditError::Hint("That is a wheel already. Hold a yellow arrow to drive."));
    }
    let Some(hub) = workspace.simulation().shape_body(ball).map(|it| it.state.position) else {
        return Ok(());
    };
    workspace.editor.edit(|draft| {
        draft.scene.joints.retain(|joint| !is_axle(joint));
        draft.mount_wheel(kind, ball, body);
    })?;
    workspace.effects.pop(hub, 0.0);
    Ok(())
}
