//! Draws a puzzle's stars, glasses and keep-out areas.

use super::background::{NEAR, fill, outline};
use crate::camera::Viewport;
use crate::scene::{Glass, Goal, Puzzle};
use wobble_contracts::frame::Affine;
use wobble_core::math::{max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{bits, face, palette, toys};
use wobble_kit::{AffineExt, Area, Canvas, Paint, at};

/// The scale at which the star's sprite is as large as the goal.
pub const STAR_SCALE: f32 = 0.62;
/// Below this zoom a goal is drawn with no detail, and a star no smaller.
pub const SMALL: f32 = 0.38;
/// The distance between the stripes of a keep-out area, in px, and the most that one has.
const STRIPE_PITCH: f32 = 16.0;
const MAX_STRIPES: f32 = 32.0;

/// Draws every goal as it is at the start.
pub fn draw_all(canvas: &mut Canvas, viewport: &Viewport, puzzle: &Puzzle) {
    for goal in puzzle.goals.iter().filter(|goal| viewport.overlaps(goal.bounds())) {
        draw(canvas, viewport, *goal);
    }
}

pub fn draw(canvas: &mut Canvas, viewport: &Viewport, goal: Goal) {
    match goal {
        Goal::Star { position, .. } => {
            let scale = STAR_SCALE * max(viewport.zoom, SMALL);
            star(canvas, at(viewport.project(position)).scaled(scale), NEAR);
        }
        Goal::Glass(own) => glass(canvas, viewport, own, 0.0),
    }
}

pub fn star(canvas: &mut Canvas, transform: Affine, paint: Paint) {
    canvas.sprite(&toys::STAR, transform, paint);
    for side in [-1.0, 1.0] {
        canvas.sprite(&face::BEAD, transform.moved([side * 4.6, -1.2]), paint);
    }
}

/// Draws a glass that is `fullness` of the way to its mark, in front of its water.
pub fn glass(canvas: &mut Canvas, viewport: &Viewport, glass: Glass, fullness: f32) {
    let zoom = viewport.zoom;
    let walls = glass.walls().map(|corner| viewport.project(corner));
    let [left_rim, left_foot, right_foot, right_rim] = walls;
    let sheen = [palette::PAPER.faded(0.08), palette::CYAN.faded(0.22)];
    fill(canvas, [left_rim, right_rim, right_foot, left_foot], sheen, NEAR);
    let mut stroke = |width: f32, paint: Paint| {
        let thickness = max(width * zoom, 1.0) / STROKE.ink_size().y;
        walls.array_windows().for_each(|side| canvas.line(&STROKE, *side, thickness, paint));
        for corner in walls.into_iter().filter(|_| zoom > SMALL) {
            let scale = width * zoom / bits::DOT.ink_size().x;
            canvas.sprite(&bits::DOT, at(corner).scaled(scale), paint);
        }
    };
    if zoom <= SMALL {
        return stroke(Glass::WALL, NEAR.tint(palette::PAPER));
    }
    stroke(Glass::WALL + 1.5, NEAR.tint(palette::PAPER));
    stroke(Glass::WALL - 2.0, NEAR.tint(palette::mix(palette::CYAN, palette::PAPER, 0.45)));

    let Area { low, high } = glass.inside;
    let color = if fullness >= 1.0 { palette::MINT } else { palette::YELLOW };
    let dashes = Area { low: vec2(low.x, glass.mark()), high: vec2(high.x, glass.mark()) };
    for dash in dashes.cells(9, 1).skip(1).step_by(2) {
        let ends = [dash.low, dash.high].map(|end| viewport.project(end));
        canvas.line(&STROKE, ends, zoom, NEAR.tint(color));
    }

    // Its smile grows as it fills.
    let middle = vec2(glass.inside.middle().x, (glass.mark() + high.y) / 2.0);
    let head =
        viewport.transform.moved(middle.into()).scaled(min(glass.inside.size().x / 52.0, 1.0));
    let (eye, mouth) = match fullness {
        1.0.. => (&face::EYE_HAPPY, &face::MOUTH_GRIN),
        0.2.. => (&face::EYE, &face::MOUTH_SMILE),
        _ => (&face::EYE, &face::MOUTH_OH),
    };
    canvas.sprite(mouth, head.moved([0.0, 8.0]).scaled(0.7), NEAR);
    for side in [-1.0, 1.0] {
        let socket = head.moved([side * 8.0, -3.0]).scaled(0.75);
        canvas.sprite(eye, socket, NEAR);
        if fullness < 1.0 {
            canvas.sprite(&face::PUPIL, socket.moved([0.0, -2.0]), NEAR);
        }
    }
}

/// Draws an area with diagonal stripes, which are brighter by `alarm`, from 0 to 1.
pub fn keep_out(canvas: &mut Canvas, viewport: &Viewport, area: Area, alarm: f32) {
    let seen = viewport.visible.grown(STRIPE_PITCH);
    let area = Area { low: seen.nearest(area.low), high: seen.nearest(area.high) };
    let size = area.size();
    if !viewport.overlaps(area) {
        return;
    }
    let paint = NEAR.tint(palette::PINK);
    let corners = area.corners().map(|corner| viewport.project(corner));
    fill(canvas, corners, [palette::PINK.faded(0.07 + 0.2 * alarm); 2], NEAR);
    outline(canvas, corners, 0.5, paint.faded(0.45));
    let pitch = max(STRIPE_PITCH, (size.x + size.y) / MAX_STRIPES);
    let reaches = (1..).map(|index: u16| f32::from(index) * pitch);
    for reach in reaches.take_while(|reach| *reach < size.x + size.y) {
        let upper = vec2(min(reach, size.x), max(reach - size.x, 0.0));
        let lower = vec2(max(reach - size.y, 0.0), min(reach, size.y));
        let ends: [Vec2; 2] = [upper, lower].map(|end| viewport.project(area.low + end));
        canvas.line(&STROKE, ends, 0.8, paint.faded(0.16 + 0.4 * alarm));
    }
}
