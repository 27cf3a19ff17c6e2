//! New shapes and new land.

use super::{Gesture, Tool, Toolbox};
use crate::camera::CANVAS;
use crate::choice::Choice;
use crate::editor::{Outcome, Refusal};
use crate::form::stroke::{enclosed, simplified};
use crate::form::{Form, SIZES};
use crate::numbers::{Rounded, bounds};
use crate::play::{GRID, Play};
use crate::scene::{Edges, Ground, Scene, State, World};
use alloc::rc::Rc;
use alloc::vec::Vec;
use wobble_core::math::{atan2, degrees, max};
use wobble_core::{Vec2, vec2};

/// A stroke that stays within this is a tap, in the screen's px.
pub const TAP_REACH: f32 = 6.0;
/// The width and height of a shape that is tapped into being, in px.
const TAPPED_SIZE: f32 = 2.0 * GRID;
/// How far an outline and a hill may stray from what was drawn, in the screen's px.
const OUTLINE_TOLERANCE: f32 = 1.1;
const HILL_TOLERANCE: f32 = 0.8;
/// Points that are farther apart than this are where they were meant to be, in the screen's px.
const TREMBLE: f32 = 8.0;
/// A loop thinner than this on average is a line, in the screen's px.
const THINNEST: f32 = 5.0;
/// A line becomes a plank this thick, in px.
const PLANK: f32 = 8.0;

impl Toolbox {
    /// A round shape grows from its middle, and any other from a corner.
    pub(super) fn sizing(&self, [from, to]: [Vec2; 2], play: &Play) -> Gesture {
        let (middle, size) = match (to - from).length() {
            length if length * play.camera.zoom < TAP_REACH => {
                (from, vec2(TAPPED_SIZE, TAPPED_SIZE))
            }
            length if self.kind.is_even => (from, vec2(2.0 * length, 0.0)),
            _ => ((from + to) * 0.5, bounds(&[from, to]).size()),
        };
        let form = Form::of(self.kind, size);
        Gesture::Sizing { from, to, position: middle + form.offset(), form }
    }

    pub(super) fn make_shape(&mut self, form: Form, position: Vec2, play: &mut Play) -> Outcome {
        self.add(form, State::at(position), play)
    }

    fn add(&mut self, form: Form, start: State, play: &mut Play) -> Outcome {
        let reach = form.reach;
        play.editor.edit(|draft| draft.add(Rc::new(form), self.stuff, self.hue, start))?;
        play.effects.pop(start.position, reach);
        self.hue = self.hue.next();
        Ok(())
    }

    /// Every stroke makes something: a dot is a ball, a line a plank, and a loop itself.
    pub(super) fn make_freehand(&mut self, path: &[Vec2], play: &mut Play) -> Outcome {
        let (&[first, .., last] | &[first @ last]) = path else { return Ok(()) };
        let area = bounds(path);
        let zoom = play.camera.zoom;
        if max(area.size().x, area.size().y) > SIZES[1] {
            return Err(Refusal::Advice("That is too big. Zoom in, and draw it again."));
        }
        if area.size().length() * zoom < 2.0 * TAP_REACH {
            return self.make_shape(Form::ball(TAPPED_SIZE / 3.0), first, play);
        }
        if simplified(path, THINNEST / zoom, 3).len() == 2 {
            let along = last - first;
            let middle = (first + last) * 0.5;
            let start = State { angle: degrees(atan2(along.y, along.x)), ..State::at(middle) };
            return self.add(Form::plank(vec2(along.length(), PLANK)), start, play);
        }
        let (form, position) = enclosed(&smoothed(path, zoom), OUTLINE_TOLERANCE / zoom)
            .ok_or(Refusal::Advice("Draw a rounder loop."))?;
        self.make_shape(form, position, play)
    }

    pub(super) fn make_line(&mut self, [from, to]: [Vec2; 2], play: &mut Play) -> Outcome {
        let is_tap = (to - from).length() * play.camera.zoom < TAP_REACH;
        if self.tool == Tool::Points {
            self.last_point = (!is_tap || self.last_point.is_none()).then_some(to);
        }
        if is_tap { Ok(()) } else { add_land(&[from, to], play) }
    }
}

pub fn make_hills(path: &[Vec2], play: &mut Play) -> Outcome {
    let zoom = play.camera.zoom;
    add_land(&simplified(&smoothed(path, zoom), HILL_TOLERANCE / zoom, Scene::GROUND_POINTS), play)
}

/// Hills that are drawn through the right-hand wall push it back by a screen.
pub fn make_room(point: Vec2, play: &mut Play) -> Outcome {
    let World { size, edges, .. } = play.scene().world;
    let width = size.x + CANVAS.size().x;
    let is_walled = matches!(edges, Edges::Bounce | Edges::Clamp);
    if is_walled && point.x > size.x - GRID && width <= World::WIDTHS[1] {
        play.editor.edit(|draft| draft.scene.world.size.x = width)?;
    }
    Ok(())
}

/// Irons out the steps between pixels and a stylus's tremble, which a wheel would feel.
fn smoothed(path: &[Vec2], zoom: f32) -> Vec<Vec2> {
    let mut smooth = path.to_vec();
    for (smooth, &[before, point, after]) in smooth.iter_mut().skip(1).zip(path.array_windows()) {
        if max((point - before).length(), (after - point).length()) * zoom < TREMBLE {
            *smooth = (before + point * 2.0 + after) * 0.25;
        }
    }
    smooth
}

/// Land that goes on from the end of the last piece becomes part of it.
fn add_land(path: &[Vec2], play: &mut Play) -> Outcome {
    play.editor.edit(|draft| {
        let start = path.first().map(|point| point.rounded());
        let before = draft.scene.terrain.pop_if(|last| last.points().last() == start.as_ref());
        let before = before.iter().flat_map(Ground::points);
        draft.scene.terrain.extend(Ground::along(before.chain(path).copied()));
    })?;
    play.effects.click();
    Ok(())
}
