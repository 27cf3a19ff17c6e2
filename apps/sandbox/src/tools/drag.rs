//! Dragging a shape, with the Pinch, Direct, Elastic and Sling tools.

use super::Tool;
use crate::editor::Draft;
use crate::editor::EditResult;
use crate::preferences::Switch;
use crate::scene::ShapeId;
use crate::simulation::MAX_SPEED;
use crate::workspace::Workspace;
use wobble_contracts::hash_fields;
use wobble_core::{BodyCommand, Grab, Surface, Vec2};

/// A direct drag's speed for each px of error, in 1/s.
const DIRECT_RATE: f32 = 36.0;
/// A direct drag's maximum speed, in px/s.
const DIRECT_SPEED: f32 = 1500.0;
/// The elastic's stiffness, in 1/s², and its damping, in 1/s.
const ELASTIC_STIFFNESS: f32 = 110.0;
const ELASTIC_DAMPING: f32 = 5.0;
/// The engine attaches a grab at this fraction of the way from the centre to the given point.
const GRAB_FRACTION: f32 = 0.75;
/// A slingshot's launch speed for each px that it is pulled back, in 1/s.
const SLING_RATE: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub style: Tool,
    pub shape: ShapeId,
    /// The point that was grabbed, in the shape's local space.
    pub local_point: Vec2,
    /// From the stylus to the shape, when it was grabbed.
    offset: Vec2,
    /// The shape's position when it was grabbed.
    pub origin: Vec2,
    /// The stylus's world position.
    pub point: Vec2,
    is_tethered: bool,
}
hash_fields!(Drag { style, shape, local_point, offset, origin, point, is_tethered });

impl Drag {
    pub fn begin(style: Tool, point: Vec2, workspace: &Workspace) -> Option<Self> {
        let shape = workspace.shapes_at(point).next()?;
        let state = workspace.simulation().shape_body(shape)?.state;
        let local_point = state.to_local(point);
        let origin = state.position;
        Some(Self {
            style,
            shape,
            local_point,
            offset: origin - point,
            origin,
            point,
            is_tethered: false,
        })
    }

    pub fn pull(&mut self, point: Vec2, workspace: &mut Workspace) -> EditResult {
        let has_moved = core::mem::replace(&mut self.point, point) != point;
        let Some(state) =
            workspace.simulation().shape_body(self.shape).map(|shape_body| shape_body.state)
        else {
            return Ok(());
        };
        let goal = workspace.snap(point + self.offset, Switch::SnapDragging);
        if self.edits_start(workspace) {
            let move_island = |draft: &mut Draft| draft.move_island(self.shape, goal, state.angle);
            return if has_moved { workspace.editor.edit(move_island) } else { Ok(()) };
        }
        let drive_to = |goal: Vec2| BodyCommand::Velocity {
            velocity: ((goal - state.position) * DIRECT_RATE).capped(DIRECT_SPEED),
            spin: 0.0,
        };
        let command = match self.style {
            Tool::Direct => drive_to(goal),
            Tool::Sling => drive_to(self.origin),
            Tool::Elastic => {
                let stretch = workspace.snap(point, Switch::SnapDragging) - state.position;
                let pull = stretch * ELASTIC_STIFFNESS - state.velocity * ELASTIC_DAMPING;
                BodyCommand::Impulse {
                    velocity: pull * workspace.simulation().tick_length(),
                    spin: 0.0,
                }
            }
            _ => {
                if !core::mem::replace(&mut self.is_tethered, true) {
                    let grab =
                        Grab::new().at(state.to_world(self.local_point * (1.0 / GRAB_FRACTION)));
                    workspace.editor.simulation.command(self.shape, BodyCommand::Grab(grab))?;
                }
                let to = workspace.snap(point, Switch::SnapDragging);
                BodyCommand::Drag { to, surface: Surface::Primary }
            }
        };
        Ok(workspace.editor.simulation.command(self.shape, command)?)
    }

    /// Whether the drag edits the shape's start state, as it does when paused or when the shape is
    /// fixed.
    pub fn edits_start(&self, workspace: &Workspace) -> bool {
        workspace.is_paused
            || workspace.scene().shape(self.shape).is_some_and(|shape| shape.material.is_fixed)
    }

    /// The velocity that a slingshot would give now.
    pub fn shot(&self) -> Vec2 {
        ((self.origin - self.offset - self.point) * SLING_RATE).sanitized().capped(MAX_SPEED)
    }

    pub fn release(&self, is_thrown: bool, workspace: &mut Workspace) -> EditResult {
        if is_thrown && self.style == Tool::Sling && !self.edits_start(workspace) {
            workspace
                .editor
                .simulation
                .command(self.shape, BodyCommand::Velocity { velocity: self.shot(), spin: 0.0 })?;
        }
        Ok(workspace.editor.simulation.command(self.shape, BodyCommand::Release)?)
    }
}
