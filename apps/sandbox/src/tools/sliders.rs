//! The Slider tool, and the motors of sliders.

use super::create::TAP_RADIUS;
use super::joints::shapes_to_pin;
use super::{Anchor, Gesture};
use crate::editor::{EditError, EditResult};
use crate::math::straightened;
use crate::preferences::Switch;
use crate::scene::{Joint, JointKind, Motor, ShapeId};
use crate::workspace::Workspace;
use wobble_contracts::hash_fields;
use wobble_core::Vec2;

const DRAG_FOR_RAIL: EditError = EditError::Hint("Drag from a shape to where it should slide.");

/// A slider's rail that is being dragged out.
#[derive(Clone, Copy, Debug)]
pub struct Rail {
    slider: Anchor,
    /// The shape that carries the rail, or else the background.
    base: Option<ShapeId>,
    /// The stylus's world position.
    pub point: Vec2,
}
hash_fields!(Rail { slider, base, point });

impl Rail {
    pub fn begin(point: Vec2, workspace: &Workspace) -> EditResult<Gesture> {
        let (from, base) = shapes_to_pin(point, workspace).ok_or(DRAG_FOR_RAIL)?;
        Ok(Gesture::Railing(Self { slider: Anchor::on(from, point, workspace), base, point }))
    }

    pub fn ends(&self, workspace: &Workspace) -> [Vec2; 2] {
        let first = self.slider.in_world(workspace);
        [first, first + straightened(workspace.snap(self.point, Switch::SnapPlacing) - first)]
    }

    /// Adds the slider, in place of any that the shape has.
    pub fn make(&self, workspace: &mut Workspace) -> EditResult {
        let ends = self.ends(workspace);
        let is_drag = (ends[1] - ends[0]).length() * workspace.camera.zoom >= 2.0 * TAP_RADIUS;
        let shape = self.slider.shape.filter(|_| is_drag).ok_or(DRAG_FOR_RAIL)?;
        workspace.editor.edit(|draft| {
            let old = draft.scene.joints.iter().position(|joint| is_slider_of(joint, shape));
            let motor = old.map(|index| draft.scene.joints.remove(index).motor);
            draft.join(JointKind::Slider, shape, self.base, ends, motor.unwrap_or_default());
        })?;
        workspace.effects.pop(ends[1], 0.0);
        Ok(())
    }
}

fn is_slider_of(joint: &Joint, shape: ShapeId) -> bool {
    joint.kind == JointKind::Slider && joint.from == shape
}

/// The index of the slider whose shape is at `point`.
pub fn slider_at(point: Vec2, workspace: &Workspace) -> Option<usize> {
    let shape = workspace.shapes_at(point).next()?;
    workspace.scene().joints.iter().position(|joint| is_slider_of(joint, shape))
}

/// Takes a slider from free to shuttling, then to driven by the player, and then back to free.
pub fn power(index: usize, point: Vec2, workspace: &mut Workspace) -> EditResult {
    workspace.editor.edit(|draft| {
        let motor = &mut draft.scene.joints[index].motor;
        *motor = match *motor {
            Motor { is_driven: true, .. } => Motor::default(),
            Motor { speed: 0.0, .. } => Motor::SHUTTLE,
            Motor { speed, .. } => Motor { speed, is_driven: true },
        };
    })?;
    workspace.effects.pop(point, 0.0);
    Ok(())
}
