//! Draws conveyors, sliders and suspension.

use super::background::{NEAR, fill};
use super::detail::Detail;
use super::world::{draw_joint, joint_scale};
use crate::camera::Viewport;
use crate::math::{bounds, direction, snapped};
use crate::scene::{GRID, Ground, JointKind};
use crate::workspace::{Selection, Workspace};
use wobble_contracts::frame::{Affine, Priority};
use wobble_core::Vec2;
use wobble_core::math::{degrees, max};
use wobble_kit::art::{bodies, marks, palette};
use wobble_kit::{AffineExt, Canvas, Paint, at};

/// The distance between the arrows that run along a belt, in px.
const ARROW_PITCH: f32 = 18.0;
/// The most arrows that a view has.
const MAX_ARROWS: usize = 48;

/// Draws what stands behind the shapes: the sliders' rails and the conveyors.
pub fn draw_behind(
    canvas: &mut Canvas,
    viewport: &Viewport,
    workspace: &Workspace,
    detail: Detail,
) {
    let simulation = workspace.simulation();
    let scene = simulation.scene();
    for (index, joint) in scene.joints.iter().enumerate() {
        if joint.kind == JointKind::Slider
            && let Some(rail) = simulation.joint_line(index)
            && viewport.overlaps(bounds(&rail).grown(GRID))
        {
            draw_rail(canvas, viewport, rail, detail, NEAR);
        }
    }
    let mut arrows = MAX_ARROWS;
    for (index, ground) in scene.terrain.iter().enumerate() {
        if let Some(speed) = ground.belt_speed()
            && viewport.overlaps(ground.bounds())
        {
            let belt = Belt { points: ground.points(), speed, seconds: simulation.seconds() };
            if workspace.selected == Some(Selection::Conveyor(index)) {
                belt.draw_halo(canvas, viewport);
            }
            belt.draw(canvas, viewport, detail, &mut arrows, NEAR);
        }
    }
}

pub fn draw_rail(
    canvas: &mut Canvas,
    viewport: &Viewport,
    rail: [Vec2; 2],
    detail: Detail,
    paint: Paint,
) {
    let ends = rail.map(|end| viewport.project(end));
    let scale = joint_scale(viewport);
    canvas.line(&marks::RAIL, ends, scale, paint);
    for end in ends.into_iter().filter(|_| detail >= Detail::Plain) {
        canvas.sprite(&marks::RAIL_END, at(end).scaled(scale), paint);
    }
}

/// Draws a suspension's spring, from its hub to its mount.
pub fn draw_strut(canvas: &mut Canvas, viewport: &Viewport, line: [Vec2; 2], detail: Detail) {
    let paint = NEAR.tint(palette::YELLOW);
    draw_joint(canvas, viewport, JointKind::Spring, 0.0, line, detail, paint);
}

/// Draws a conveyor that is being dragged out.
pub fn preview_belt(canvas: &mut Canvas, viewport: &Viewport, ends: [Vec2; 2], paint: Paint) {
    let belt = Belt { points: &ends, speed: Ground::belt_speed_along(ends), seconds: 0.0 };
    belt.draw(canvas, viewport, Detail::Fine, &mut { MAX_ARROWS }, paint);
}

/// A conveyor that has run for some seconds.
struct Belt<'a> {
    points: &'a [Vec2],
    speed: f32,
    seconds: f32,
}

impl Belt<'_> {
    fn draw_halo(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let reach = Ground::BELT_RADIUS * viewport.zoom + 2.0;
        let (radius, disc) = &bodies::BALL_RIM[0];
        for side in self.points.array_windows() {
            let [from, to] = side.map(|end| viewport.project(end));
            let out = direction(to - from).perpendicular() * reach;
            fill(canvas, [from - out, to - out, to + out, from + out], [palette::MINT; 2], NEAR);
            for end in [from, to] {
                canvas.sprite(
                    disc,
                    at(end).scaled((reach - 2.0) / radius),
                    NEAR.tint(palette::MINT),
                );
            }
        }
    }

    /// `arrows` is how many more of them may be drawn.
    fn draw(
        &self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        detail: Detail,
        arrows: &mut usize,
        paint: Paint,
    ) {
        let scale = max(viewport.zoom, 0.25);
        let sides = self.points.array_windows();
        for side in sides.filter(|side| viewport.overlaps(bounds(*side).grown(GRID))) {
            canvas.line(&marks::BELT, side.map(|end| viewport.project(end)), scale, paint);
            for transform in self.arrows(viewport, *side).take(*arrows) {
                canvas.sprite(&marks::CHEVRON, transform, paint.priority(Priority::Decoration));
                *arrows -= 1;
            }
        }
        let stride = if detail >= Detail::Plain { 1 } else { self.points.len() - 1 };
        let turn = degrees(self.speed * self.seconds / Ground::BELT_RADIUS);
        let rollers = self.points.iter().step_by(stride);
        for point in rollers.filter(|point| viewport.visible.grown(GRID).contains(**point)) {
            let transform = at(viewport.project(*point)).turned(turn - snapped(turn, 360.0));
            canvas.sprite(&marks::ROLLER, transform.scaled(scale), paint);
        }
    }

    /// The visible arrows on one side. They point and move as its upper face does.
    fn arrows(&self, viewport: &Viewport, [a, b]: [Vec2; 2]) -> impl Iterator<Item = Affine> {
        let [from, to] = if (b.x >= a.x) == (self.speed >= 0.0) { [a, b] } else { [b, a] };
        let way = direction(to - from);
        let length = (to - from).length();
        let gone = self.speed.abs() * self.seconds;
        let first = gone - snapped(gone, ARROW_PITCH) + ARROW_PITCH / 2.0;
        let distances = (0..u16::MAX).map(move |index| first + f32::from(index) * ARROW_PITCH);
        let points = distances.take_while(move |it| *it < length).map(move |it| from + way * it);
        points.filter(|point| viewport.visible.contains(*point)).map(move |point| {
            let y_axis = way.perpendicular().into();
            viewport.transform * Affine { x_axis: way.into(), y_axis, origin: point.into() }
        })
    }
}
