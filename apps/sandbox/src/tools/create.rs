//! The tools that add shapes and terrain.

use super::{Gesture, Tool, Toolbox};
use crate::camera::CANVAS;
use crate::choice::Choice;
use crate::editor::{EditError, EditResult};
use crate::geometry::ShapeGeometry;
use crate::geometry::path::{simplified, smoothed};
use crate::geometry::stroke::{Figure, recognise};
use crate::math::{Rounded, bounds};
use crate::scene::{GRID, Ground, Scene, State, World};
use crate::workspace::Workspace;
use alloc::rc::Rc;
use wobble_core::{Vec2, vec2};

/// A stroke that stays within this is a tap, in screen px.
pub const TAP_RADIUS: f32 = 6.0;
/// The width and height of a shape that is added with a tap, in px.
const TAPPED_SIZE: f32 = 2.0 * GRID;
/// How far a hill may stray from what was drawn, in screen px.
const HILL_TOLERANCE: f32 = 0.8;
const DRAG_FOR_LAND: EditError = EditError::Hint("Drag to draw land.");

impl Toolbox {
    /// A round shape grows from its middle, and any other from a corner.
    pub(super) fn sizing(&self, [from, to]: [Vec2; 2], workspace: &Workspace) -> Gesture {
        let (middle, size) = match (to - from).length() {
            length if length * workspace.camera.zoom < TAP_RADIUS => {
                (from, vec2(TAPPED_SIZE, TAPPED_SIZE))
            }
            length if self.kind.is_square => (from, vec2(2.0 * length, 2.0 * length)),
            _ => ((from + to) * 0.5, bounds(&[from, to]).size()),
        };
        let geometry = ShapeGeometry::of(self.kind, size);
        Gesture::Sizing { from, to, position: middle + geometry.offset(), geometry }
    }

    pub(super) fn make_shape(
        &mut self,
        geometry: ShapeGeometry,
        position: Vec2,
        workspace: &mut Workspace,
    ) -> EditResult {
        self.add(geometry, State::at(position), workspace)
    }

    fn add(
        &mut self,
        geometry: ShapeGeometry,
        start: State,
        workspace: &mut Workspace,
    ) -> EditResult {
        let bounding_radius = geometry.bounding_radius;
        let id = workspace
            .editor
            .edit(|draft| draft.add(Rc::new(geometry), self.material, self.hue, start))?;
        let lifted = workspace.scene().shape(id).map_or(start, |shape| shape.start);
        workspace.effects.pop(lifted.position, bounding_radius);
        self.hue = self.hue.next();
        Ok(())
    }

    pub(super) fn make_freehand(&mut self, path: &[Vec2], workspace: &mut Workspace) -> EditResult {
        let Figure { geometry, position, angle } =
            recognise(path, 1.0 / workspace.camera.zoom).map_err(EditError::Hint)?;
        self.add(geometry, State { angle, ..State::at(position) }, workspace)
    }

    pub(super) fn make_line(
        &mut self,
        [from, to]: [Vec2; 2],
        workspace: &mut Workspace,
    ) -> EditResult {
        let is_tap = (to - from).length() * workspace.camera.zoom < TAP_RADIUS;
        if self.tool == Tool::Points {
            self.last_point = (!is_tap || self.last_point.is_none()).then_some(to);
        }
        match (is_tap, self.tool) {
            (false, Tool::Conveyor) => add_conveyor([from, to], workspace),
            (true, Tool::Conveyor) => Err(EditError::Hint("Drag to lay a conveyor.")),
            (false, _) => add_terrain(&[from, to], workspace),
            (true, Tool::Points) => Ok(()),
            (true, _) => Err(DRAG_FOR_LAND),
        }
    }
}

pub fn make_hills(path: &[Vec2], workspace: &mut Workspace) -> EditResult {
    if path.len() < 2 {
        return Err(DRAG_FOR_LAND);
    }
    let pixel = 1.0 / workspace.camera.zoom;
    let hills = simplified(&smoothed(path, pixel), HILL_TOLERANCE * pixel, Scene::GROUND_POINTS);
    add_terrain(&hills.points, workspace)
}

/// Widens the world by one screen when hills are drawn into its right wall.
pub fn widen_world(point: Vec2, workspace: &mut Workspace) -> EditResult {
    let world = workspace.scene().world;
    let width = world.size.x + CANVAS.size().x;
    if world.is_walled() && point.x > world.size.x - GRID && width <= World::WIDTHS[1] {
        workspace.editor.edit(|draft| draft.scene.world.size.x = width)?;
    }
    Ok(())
}

/// Terrain that goes on from the end of the last piece becomes part of it.
fn add_terrain(path: &[Vec2], workspace: &mut Workspace) -> EditResult {
    workspace.editor.edit(|draft| {
        let start = path.first().map(|point| point.rounded());
        let goes_on = |last: &mut Ground| {
            last.belt_speed().is_none() && last.points().last() == start.as_ref()
        };
        let before = draft.scene.terrain.pop_if(goes_on);
        let before = before.iter().flat_map(Ground::points);
        draft.scene.terrain.extend(Ground::along(before.chain(path).copied()));
        draft.make_way();
    })?;
    workspace.effects.click();
    Ok(())
}

fn add_conveyor(ends: [Vec2; 2], workspace: &mut Workspace) -> EditResult {
    workspace.editor.edit(|draft| {
        draft.scene.terrain.extend(Ground::pieces(ends, Some(Ground::belt_speed_along(ends))));
        draft.make_way();
    })?;
    workspace.effects.click();
    Ok(())
}
