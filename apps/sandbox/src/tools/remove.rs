//! The Eraser, Delete and Explode tools.

use super::goals::goal_at;
use super::{Tool, Toolbox};
use crate::editor::{EditError, EditResult};
use crate::geometry::segment::distance_to;
use crate::workspace::Workspace;
use alloc::vec;
use wobble_core::{Explosion, Vec2};

/// In screen px.
pub const ERASER_RADIUS: f32 = 11.0;
const BLAST_RADIUS: f32 = 110.0;
/// The speed that an explosion gives a shape at its centre, in px/s.
const BLAST_SPEED: f32 = 900.0;

impl Toolbox {
    /// Erases terrain along a segment, or deletes the object at its end.
    pub(super) fn sweep(&self, [from, to]: [Vec2; 2], workspace: &mut Workspace) -> EditResult {
        if self.tool == Tool::Delete {
            // A sweep that only passes over land needs no hint about it.
            return match delete(to, workspace) {
                Err(EditError::Hint(_)) if from != to => Ok(()),
                outcome => outcome,
            };
        }
        let radius = ERASER_RADIUS / workspace.camera.zoom;
        let dabs = 1 + ((to - from).length() / radius) as u16;
        workspace.editor.edit(|draft| {
            for dab in 1..=dabs {
                let centre = from + (to - from) * (f32::from(dab) / f32::from(dabs));
                let before = core::mem::take(&mut draft.scene.terrain).into_iter();
                draft.scene.terrain = before
                    .flat_map(|ground| {
                        ground.erased(centre, radius).unwrap_or_else(|| vec![ground])
                    })
                    .collect();
            }
        })
    }
}

/// Deletes the object at `point`. Goals and joints are drawn over shapes, so they take priority.
fn delete(point: Vec2, workspace: &mut Workspace) -> EditResult {
    if let Some(index) = goal_at(point, workspace) {
        workspace.editor.edit(|draft| _ = draft.scene.puzzle.goals.remove(index))?;
        workspace.effects.pop(point, 10.0);
        return Ok(());
    }
    let simulation = workspace.simulation();
    let is_hit = |index: &usize| {
        let line = simulation.joint_line(*index);
        line.is_some_and(|line| distance_to(line, point) < workspace.pick_radius() * 0.7)
    };
    let found = ((0..simulation.joints().len()).rfind(is_hit), workspace.thing_at(point));
    match found {
        (None, None) if is_on_land(point, workspace) => {
            return Err(EditError::Hint("To remove land, tap Land and then Eraser."));
        }
        (None, None) => return Ok(()),
        (Some(joint), _) => workspace.editor.edit(|draft| _ = draft.scene.joints.remove(joint))?,
        (None, Some(thing)) => workspace.editor.edit(|draft| draft.remove(thing))?,
    }
    workspace.effects.pop(point, 10.0);
    Ok(())
}

fn is_on_land(point: Vec2, workspace: &Workspace) -> bool {
    let mut sides = workspace.scene().terrain.iter().flat_map(|it| it.points().array_windows());
    sides.any(|side| distance_to(*side, point) < workspace.pick_radius())
}

pub fn explode(point: Vec2, workspace: &mut Workspace) -> EditResult {
    let radius = BLAST_RADIUS / workspace.camera.zoom;
    workspace.is_paused = false;
    workspace.effects.blast(point, radius);
    Ok(workspace
        .editor
        .simulation
        .explode(Explosion::new().at(point).radius(radius).speed(BLAST_SPEED))?)
}
