//! Overlays: the preview of the current gesture, and the physics debug drawing.

use super::background::{fill, outline};
use super::detail::Detail;
use super::machines;
use super::sticker::Sticker;
use super::world::{self, visible_shapes};
use crate::camera::Viewport;
use crate::geometry::stroke::ends_meet;
use crate::geometry::{Outline, ShapeGeometry};
use crate::math::{bounds, turned};
use crate::preferences::Switch;
use crate::scene::{Material, Shape};
use crate::simulation::ShapeBody;
use crate::tools::{Drag, ERASER_RADIUS, Gesture, SPONGE_RADIUS, Tool, Toolbox, Watering};
use crate::workspace::{Selection, Workspace};
use alloc::vec::Vec;
use wobble_contracts::frame::{Color, Priority};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{SMALL_TEXT, bits, bodies, icons, marks, palette};
use wobble_kit::time::oscillate;
use wobble_kit::{AffineExt, Area, Canvas, Paint, at};

const PREVIEW: Paint = Paint::PLAIN.tint(Color { a: 200, ..Color::WHITE });
/// The maximum number of contacts that are marked.
const MAX_CONTACTS: usize = 200;
/// Above this many shapes, each bounding box and sleep marker is drawn as one sprite.
const MANY_SHAPES: usize = 60;
/// The maximum number of lines that a stroke is drawn with.
const STROKE_LINES: usize = 120;

pub fn gesture(canvas: &mut Canvas, viewport: &Viewport, tools: &Toolbox, workspace: &Workspace) {
    let preview =
        |canvas: &mut Canvas, geometry: &ShapeGeometry, material, color, position: Vec2| {
            let sticker = Sticker {
                geometry,
                material,
                color,
                transform: viewport.transform.moved(position.into()),
                zoom: viewport.zoom,
                angle: workspace.camera.angle,
            };
            sticker.draw_rim(canvas, PREVIEW);
            sticker.draw(canvas, Detail::Fine, Paint::PLAIN);
        };
    match &tools.gesture {
        Some(Gesture::Dragging(hold)) if !hold.edits_start(workspace) => {
            held(canvas, viewport, hold, workspace)
        }
        Some(Gesture::Sizing { geometry, position, .. }) => {
            preview(canvas, geometry, tools.material, tools.hue.color(), *position)
        }
        Some(Gesture::Drawing(path)) => {
            let is_loop = tools.tool == Tool::Draw && ends_meet(path, 1.0 / viewport.zoom);
            let gone = path.iter().take_while(|point| !viewport.visible.contains(**point)).count();
            let path = &path[gone.saturating_sub(1)..];
            let path: Vec<_> = path
                .iter()
                .step_by(1 + path.len() / STROKE_LINES)
                .chain(path.last())
                .copied()
                .collect();
            if tools.tool == Tool::Hills {
                return world::draw_terrain(canvas, viewport, &path, Detail::Fine, Paint::PLAIN);
            }
            let ink = Paint::PLAIN.tint(tools.hue.color());
            path.array_windows().for_each(|side| {
                canvas.line(&STROKE, side.map(|end| viewport.project(end)), 1.5, ink)
            });
            if let [first, .., last] = path[..] {
                let ends = [first, last].map(|end| viewport.project(end));
                if is_loop {
                    canvas.line(&STROKE, ends, 1.5, ink);
                }
                canvas.sprite(&bits::DOT, at(ends[0]).scaled(if is_loop { 1.6 } else { 1.0 }), ink);
            }
        }
        Some(Gesture::DrawingLine(ends)) if tools.tool == Tool::Conveyor => {
            machines::preview_belt(canvas, viewport, *ends, PREVIEW)
        }
        Some(Gesture::AddingGoal(new)) => {
            if tools.tool == Tool::Star {
                let ends = [new.from, new.to].map(|end| viewport.project(end));
                canvas.line(&STROKE, ends, 0.7, PREVIEW.tint(palette::YELLOW));
            }
            super::goal::draw(canvas, viewport, new.goal(workspace))
        }
        Some(Gesture::Railing(rail)) => {
            machines::draw_rail(canvas, viewport, rail.ends(workspace), Detail::Fine, PREVIEW)
        }
        Some(Gesture::DrawingLine(ends)) => {
            world::draw_terrain(canvas, viewport, ends, Detail::Fine, PREVIEW)
        }
        Some(Gesture::Joining(end, point)) => {
            let ends = [*end, end.other(*point, workspace)].map(|end| end.in_world(workspace));
            if let Some(joint_kind) = tools.tool.joint_kind() {
                world::draw_joint(canvas, viewport, joint_kind, 0.0, ends, Detail::Fine, PREVIEW);
            }
        }
        Some(Gesture::AddingWheel(wheel)) => {
            let centre = wheel.centre(workspace);
            preview(canvas, &wheel.geometry(workspace), Material::PLAIN, palette::LILAC, centre)
        }
        Some(Gesture::Erasing(point)) if tools.tool == Tool::Eraser => {
            disc(canvas, viewport.project(*point), ERASER_RADIUS, palette::PINK)
        }
        Some(Gesture::Watering(Watering::Mopping(point, _))) => {
            let point = viewport.project(*point);
            disc(canvas, point, SPONGE_RADIUS, palette::YELLOW);
            canvas.sprite(&icons::SPONGE, at(point).scaled(1.3), Paint::PLAIN);
        }
        Some(Gesture::Watering(Watering::Pooling(corners))) => {
            let corners = bounds(corners).corners().map(|corner| viewport.project(corner));
            fill(canvas, corners, [palette::CYAN; 2], PREVIEW.faded(0.4));
            outline(canvas, corners, 0.6, PREVIEW);
        }
        _ => {}
    }
    if matches!(workspace.selected, Some(Selection::Tap(_) | Selection::Drain(_)))
        && let Some(point) = workspace.selected_position()
    {
        disc(canvas, viewport.project(point), SPONGE_RADIUS, palette::MINT);
    }
    if let Some(point) = tools.last_point {
        canvas.sprite(
            &marks::STUD,
            at(viewport.project(point)).scaled(1.3),
            Paint::PLAIN.tint(palette::YELLOW),
        );
    }
}

/// Draws a see-through disc, in screen space.
fn disc(canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color) {
    let (baked_radius, disc) = &bodies::BALL_RIM[1];
    canvas.sprite(disc, at(centre).scaled(radius / baked_radius), PREVIEW.tint(color).faded(0.5));
}

/// Draws the tutorial: a pencil that traces a loop repeatedly.
pub fn tutorial(canvas: &mut Canvas, frame: u32) {
    const MIDDLE: Vec2 = vec2(164.0, 72.0);
    const DOTS: u32 = 28;
    /// Frames for each dot, and for the whole loop and a rest.
    const FRAMES_PER_DOT: u32 = 3;
    const PERIOD: u32 = DOTS * FRAMES_PER_DOT + 50;
    let point = |frame: u32| {
        let radius = 27.0 + 4.0 * oscillate(frame, DOTS * FRAMES_PER_DOT / 3);
        MIDDLE + turned(vec2(0.0, -radius), (frame * 360) as f32 / (DOTS * FRAMES_PER_DOT) as f32)
    };
    let drawn = (frame % PERIOD).min(DOTS * FRAMES_PER_DOT);
    for dot in (0..drawn).step_by(FRAMES_PER_DOT as usize) {
        canvas.sprite(&bits::DOT, at(point(dot)).scaled(0.5), PREVIEW.tint(palette::PINK));
    }
    canvas.sprite(&icons::PENCIL, at(point(drawn) + vec2(7.0, -8.5)), Paint::PLAIN);
}

fn held(canvas: &mut Canvas, viewport: &Viewport, hold: &Drag, workspace: &Workspace) {
    /// Seconds between the dots of a slingshot's arc.
    const DOT_TIME: f32 = 0.04;
    let Some(state) =
        workspace.simulation().shape_body(hold.shape).map(|shape_body| shape_body.state)
    else {
        return;
    };
    let tied =
        if hold.style == Tool::Pinch { state.to_world(hold.local_point) } else { state.position };
    if hold.style != Tool::Direct {
        let ends = [tied, hold.point].map(|end| viewport.project(end));
        canvas.line(&marks::ROD, ends, 0.7, Paint::PLAIN);
        ends.into_iter().for_each(|end| canvas.sprite(&marks::STUD, at(end), Paint::PLAIN));
    }
    for dot in (1..12_u8).filter(|_| hold.style == Tool::Sling) {
        let time = f32::from(dot) * DOT_TIME;
        let point = state.position
            + hold.shot() * time
            + workspace.simulation().gravity() * (time * time / 2.0);
        canvas.sprite(
            &bits::DOT,
            at(viewport.project(point)).scaled(0.6),
            Paint::PLAIN.tint(palette::YELLOW).faded(1.0 - f32::from(dot) / 14.0),
        );
    }
}

/// The maximum number of draws that [`debug_draw`] takes.
pub fn debug_draw_count(workspace: &Workspace) -> usize {
    let shapes = workspace.scene().shapes.len();
    let draws = [
        (Switch::Bounds, shapes.max(4 * MANY_SHAPES)),
        (Switch::Sleep, shapes.max(2 * MANY_SHAPES)),
        (Switch::Contacts, MAX_CONTACTS),
        (Switch::Normals, MAX_CONTACTS),
    ];
    draws
        .into_iter()
        .filter(|(switch, _)| workspace.preferences[*switch])
        .map(|(_, draws)| draws)
        .sum()
}

/// Draws the enabled debug layers: contacts, normals, bounding boxes and sleep markers.
pub fn debug_draw(canvas: &mut Canvas, viewport: &Viewport, workspace: &Workspace) {
    let simulation = workspace.simulation();
    let is_on = |switch| workspace.preferences[switch];
    let paint = Paint::PLAIN.priority(Priority::Decoration);
    if is_on(Switch::Bounds) || is_on(Switch::Sleep) {
        let is_crowded = visible_shapes(viewport, simulation).count() > MANY_SHAPES;
        for (shape, shape_body) in visible_shapes(viewport, simulation) {
            if is_on(Switch::Bounds) {
                let corners =
                    bounds_of(shape, shape_body).corners().map(|corner| viewport.project(corner));
                let paint = paint.tint(palette::MINT);
                match is_crowded {
                    true => fill_quad(canvas, corners, paint.faded(0.4)),
                    false => outline(canvas, corners, 0.4, paint),
                }
            }
            if is_on(Switch::Sleep) && shape_body.is_asleep && !shape.material.is_fixed {
                let point = viewport.project(shape_body.state.position);
                canvas.sprite(
                    &bits::DOT,
                    at(point).scaled(1.6),
                    paint.tint(palette::INK).faded(0.8),
                );
                if !is_crowded {
                    canvas.centred_text(&SMALL_TEXT, "z", point - vec2(0.0, 1.0), paint);
                }
            }
        }
    }
    if is_on(Switch::Contacts) || is_on(Switch::Normals) {
        let contacts = simulation
            .physics()
            .contacts(simulation.world())
            .filter(|touch| viewport.visible.contains(touch.point));
        for touch in contacts.take(MAX_CONTACTS) {
            if is_on(Switch::Normals) {
                let ends = [touch.point, touch.point + touch.normal * (9.0 / viewport.zoom)];
                canvas.line(&marks::ROD, ends.map(|end| viewport.project(end)), 0.5, paint);
            }
            if is_on(Switch::Contacts) {
                canvas.sprite(
                    &marks::STUD,
                    at(viewport.project(touch.point)).scaled(0.65),
                    paint.tint(Color::hex(0xff_3b3b)),
                );
            }
        }
    }
}

fn fill_quad(canvas: &mut Canvas, [first, second, third, last]: [Vec2; 4], paint: Paint) {
    let ends = [(first + last) * 0.5, (second + third) * 0.5];
    canvas.line(&STROKE, ends, (last - first).length() / STROKE.ink_size().y, paint);
}

fn bounds_of(shape: &Shape, shape_body: &ShapeBody) -> Area {
    let around = |corners: &[Vec2]| {
        bounds(
            &corners
                .iter()
                .map(|corner| shape_body.transform.apply((*corner).into()).into())
                .collect::<Vec<_>>(),
        )
    };
    match &shape.geometry.outline {
        Outline::Ball(radius) => bounds(&[shape_body.state.position]).grown(*radius),
        Outline::Box(half) => around(&Area { low: -*half, high: *half }.corners()),
        Outline::Polygon(polygon) => around(&polygon.corners),
        Outline::Bar(bar) => around(&bar.points).grown(bar.radius),
    }
}
