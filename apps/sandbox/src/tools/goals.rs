//! The Star and Glass tools, which make a scene a puzzle.

use super::Tool;
use super::create::TAP_RADIUS;
use crate::editor::{EditError, EditResult};
use crate::math::{Rounded, bounds, centred};
use crate::preferences::Switch;
use crate::scene::{Glass, Goal, Puzzle, Scene, ShapeId};
use crate::workspace::Workspace;
use wobble_contracts::hash_fields;
use wobble_core::math::clamp;
use wobble_core::{Vec2, vec2};

/// The inner size of a glass that is added with a tap, in px.
const TAPPED_GLASS: Vec2 = vec2(48.0, 48.0);
const DRAG_FOR_STAR: EditError = EditError::Hint("Drag from a shape to where it has to go.");

/// A goal that is being dragged out. Its points are in world space.
#[derive(Clone, Copy, Debug)]
pub struct NewGoal {
    /// The shape that a star is for. A glass has none.
    shape: Option<ShapeId>,
    pub from: Vec2,
    pub to: Vec2,
}
hash_fields!(NewGoal { shape, from, to });

impl NewGoal {
    pub fn begin(tool: Tool, point: Vec2, workspace: &Workspace) -> EditResult<Self> {
        let is_loose = |id: &ShapeId| {
            workspace.scene().shape(*id).is_some_and(|shape| !shape.material.is_fixed)
        };
        let shape = match tool {
            Tool::Star => Some(workspace.shapes_at(point).find(is_loose).ok_or(DRAG_FOR_STAR)?),
            _ => None,
        };
        let from = workspace.snap(point, Switch::SnapPlacing);
        Ok(Self { shape, from, to: from })
    }

    fn is_tap(&self, workspace: &Workspace) -> bool {
        (self.to - self.from).length() * workspace.camera.zoom < 2.0 * TAP_RADIUS
    }

    /// The goal that lifting the stylus would add.
    pub fn goal(&self, workspace: &Workspace) -> Goal {
        if let Some(shape) = self.shape {
            return Goal::Star { position: self.to.rounded(), shape };
        }
        let dragged = bounds(&[self.from, self.to]);
        let size = if self.is_tap(workspace) { TAPPED_GLASS } else { dragged.size() };
        let [least, most] = Glass::SIZES;
        let size = Vec2::from([size.x, size.y].map(|side| clamp(side, least, most)));
        Goal::Glass(Glass { inside: centred(dragged.middle().rounded(), size.rounded()) })
    }

    /// Adds the goal. A shape's new star replaces its old one.
    pub fn make(self, workspace: &mut Workspace) -> EditResult {
        let goal = self.goal(workspace);
        let mut puzzle = workspace.scene().puzzle.clone();
        if let Some(shape) = self.shape {
            if self.is_tap(workspace) || workspace.scene().shape(shape).is_none() {
                return Err(DRAG_FOR_STAR);
            }
            puzzle.remove_stars_for(shape);
        }
        if puzzle.goals.len() == Puzzle::GOALS {
            return Err(EditError::Hint("A puzzle has four goals at most."));
        }
        puzzle.goals.push(goal);
        let is_glass = matches!(goal, Goal::Glass(_));
        let drops = puzzle.capacity();
        if is_glass && drops > Scene::DROPS {
            return Err(EditError::Hint("A scene has too little water to fill so many glasses."));
        }
        if is_glass && (puzzle.rules.may_pour || !workspace.scene().water.supplies(drops)) {
            puzzle.rules.allow_pouring(drops);
        }
        workspace.editor.edit(|draft| {
            draft.scene.puzzle = puzzle;
            if is_glass {
                draft.make_way();
            }
        })?;
        workspace.effects.pop(goal.bounds().middle(), 10.0);
        Err(EditError::Hint("It's a puzzle! Save it, and play it in Puzzles, under Yours."))
    }
}

/// The index of the goal at a point. Anything that is inside a glass comes before the glass.
pub fn goal_at(point: Vec2, workspace: &Workspace) -> Option<usize> {
    let reach = workspace.pick_radius() / 2.0;
    workspace.scene().puzzle.goals.iter().rposition(|goal| match goal {
        Goal::Glass(glass)
            if glass.inside.contains(point) && workspace.thing_at(point).is_some() =>
        {
            false
        }
        _ => goal.bounds().grown(reach).contains(point),
    })
}
