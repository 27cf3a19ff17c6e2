//! The tools that add shapes and terrain.

use super::{Gesture, Tool, Toolbox};
use crate::camera::CANVAS;
use crate::choice::Choice;
use crate::editor::{EditError, EditResult};
use crate::geometry::stroke::{enclosed, simplified};
use crate::geometry::{SIZES, ShapeGeometry};
use crate::math::{Rounded, bounds};
use crate::scene::{Edges, GRID, Ground, Scene, State, World};
use crate::workspace::Workspace;
use alloc::rc::Rc;
use alloc::vec::Vec;
use wobble_core::math::{atan2, degrees, max};
use wobble_core::{Vec2, vec2};

/// A stroke that stays within this is a tap, in screen px.
pub const TAP_RADIUS: f32 = 6.0;
/// The width and height of a shape that is added with a tap, in px.
const TAPPED_SIZE: f32 = 2.0 * GRID;
/// How far an outline and a hill may stray from what was drawn, in screen px.
const OUTLINE_TOLERANCE: f32 = 1.1;
const HILL_TOLERANCE: f32 = 0.8;
/// Points that are farther apart than this are not smoothed, in screen px.
const JITTER: f32 = 8.0;
/// A loop thinner than this on average is a line, in screen px.
const THINNEST: f32 = 5.0;
/// A line becomes a plank this thick, in px.
const PLANK: f32 = 8.0;

impl Toolbox {
    /// A round shape grows from its middle, and any other from a corner.
    pub(super) fn sizing(&self, [from, to]: [Vec2; 2], workspace: &Workspace) -> Gesture {
        let (middle, size) = match (to - from).length() {
            length if length * workspace.camera.zoom < TAP_RADIUS => {
                (from, vec2(TAPPED_SIZE, TAPPED_SIZE))
            }
            length if self.kind.is_square => (from, vec2(2.0 * length, 0.0)),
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
        workspace
            .editor
            .edit(|draft| draft.add(Rc::new(geometry), self.material, self.hue, start))?;
        workspace.effects.pop(start.position, bounding_radius);
        self.hue = self.hue.next();
        Ok(())
    }

    /// Turns a freehand stroke into a shape: a dot becomes a ball, a line a plank, and a loop a
    /// polygon.
    pub(super) fn make_freehand(&mut self, path: &[Vec2], workspace: &mut Workspace) -> EditResult {
        let (&[first, .., last] | &[first @ last]) = path else { return Ok(()) };
        let area = bounds(path);
        let zoom = workspace.camera.zoom;
        if max(area.size().x, area.size().y) > SIZES[1] {
            return Err(EditError::Hint("That is too big. Zoom in, and draw it again."));
        }
        if area.size().length() * zoom < 2.0 * TAP_RADIUS {
            return self.make_shape(ShapeGeometry::ball(TAPPED_SIZE / 3.0), first, workspace);
        }
        if simplified(path, THINNEST / zoom, 3).len() == 2 {
            let along = last - first;
            let middle = (first + last) * 0.5;
            let start = State { angle: degrees(atan2(along.y, along.x)), ..State::at(middle) };
            return self.add(ShapeGeometry::plank(vec2(along.length(), PLANK)), start, workspace);
        }
        let (geometry, position) = enclosed(&smoothed(path, zoom), OUTLINE_TOLERANCE / zoom)
            .ok_or(EditError::Hint("Draw a rounder loop."))?;
        self.make_shape(geometry, position, workspace)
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
        if is_tap { Ok(()) } else { add_terrain(&[from, to], workspace) }
    }
}

pub fn make_hills(path: &[Vec2], workspace: &mut Workspace) -> EditResult {
    let zoom = workspace.camera.zoom;
    add_terrain(
        &simplified(&smoothed(path, zoom), HILL_TOLERANCE / zoom, Scene::GROUND_POINTS),
        workspace,
    )
}

/// Widens the world by one screen when hills are drawn into its right wall.
pub fn widen_world(point: Vec2, workspace: &mut Workspace) -> EditResult {
    let World { size, edges, .. } = workspace.scene().world;
    let width = size.x + CANVAS.size().x;
    let is_walled = matches!(edges, Edges::Bounce | Edges::Clamp);
    if is_walled && point.x > size.x - GRID && width <= World::WIDTHS[1] {
        workspace.editor.edit(|draft| draft.scene.world.size.x = width)?;
    }
    Ok(())
}

/// Smooths out pixel steps and stylus jitter, which would make wheels bump.
fn smoothed(path: &[Vec2], zoom: f32) -> Vec<Vec2> {
    let mut smooth = path.to_vec();
    for (smooth, &[before, point, after]) in smooth.iter_mut().skip(1).zip(path.array_windows()) {
        if max((point - before).length(), (after - point).length()) * zoom < JITTER {
            *smooth = (before + point * 2.0 + after) * 0.25;
        }
    }
    smooth
}

/// Terrain that goes on from the end of the last piece becomes part of it.
fn add_terrain(path: &[Vec2], workspace: &mut Workspace) -> EditResult {
    workspace.editor.edit(|draft| {
        let start = path.first().map(|point| point.rounded());
        let before = draft.scene.terrain.pop_if(|last| last.points().last() == start.as_ref());
        let before = before.iter().flat_map(Ground::points);
        draft.scene.terrain.extend(Ground::along(before.chain(path).copied()));
    })?;
    workspace.effects.click();
    Ok(())
}
