//! Draws the terrain, the shapes and the joints.

use super::background::NEAR;
use super::detail::{Budget, Detail};
use super::machines;
use super::soft_shapes::SoftShapes;
use super::sticker::Sticker;
use super::water::{WaterCache, plumbing};
use crate::camera::Viewport;
use crate::math::{bounds, direction};
use crate::scene::{GRID, Joint, JointKind, Shape, World};
use crate::simulation::{ShapeBody, Simulation};
use crate::workspace::Workspace;
use wobble_contracts::frame::{Affine, Color, Priority};
use wobble_core::JointId;
use wobble_core::math::{clamp, max, sqrt};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::marks;
use wobble_kit::art::palette::{self, mix};
use wobble_kit::{AffineExt, Canvas, Paint, at};

/// Draws terrain through some world points.
pub fn draw_terrain(
    canvas: &mut Canvas,
    viewport: &Viewport,
    points: &[Vec2],
    detail: Detail,
    paint: Paint,
) {
    /// Below this zoom, terrain is too thin for its corners to show.
    const SMALL: f32 = 0.65;
    /// Each side runs on by this much, in px, or a pinhole would show at a bend.
    const OVERLAP: f32 = 0.5;
    let thickness = max(viewport.zoom, 0.25);
    if viewport.zoom > SMALL && detail >= Detail::Plain {
        for point in points.iter().filter(|point| viewport.visible.grown(GRID).contains(**point)) {
            canvas.sprite(
                &marks::GROUND_END,
                at(viewport.project(*point)).scaled(thickness),
                paint,
            );
        }
    }
    for side in points.array_windows().filter(|side| viewport.overlaps(bounds(*side).grown(GRID))) {
        let [from, to] = side.map(|end| viewport.project(end));
        let past = (to - from).capped(OVERLAP);
        canvas.line(&marks::GROUND, [from - past, to + past], thickness, paint);
    }
}

pub fn sticker<'a>(
    viewport: &Viewport,
    shape: &'a Shape,
    transform: Affine,
    angle: f32,
) -> Sticker<'a> {
    Sticker {
        geometry: &shape.geometry,
        material: shape.material,
        color: shape.hue.color(),
        transform: viewport.transform * transform,
        zoom: viewport.zoom,
        angle,
    }
}

/// The shapes that may be visible, each with its body.
pub fn visible_shapes<'a>(
    viewport: &'a Viewport,
    simulation: &'a Simulation,
) -> impl Iterator<Item = (&'a Shape, &'a ShapeBody)> {
    let all = simulation.scene().shapes.iter().zip(simulation.shapes());
    all.filter(|(shape, shape_body)| {
        viewport.visible.grown(shape.geometry.bounding_radius).contains(shape_body.state.position)
    })
}

/// What drawing keeps between screens and frames.
#[derive(Debug, Default)]
pub struct RenderCache {
    pub(super) water: WaterCache,
    soft_shapes: SoftShapes,
}

/// Draws the whole scene, at the highest level of detail that `budget` allows.
pub fn draw_scene(canvas: &mut Canvas, viewport: &Viewport, workspace: &Workspace, budget: Budget) {
    let simulation = workspace.simulation();
    let scene = simulation.scene();
    let cache = &mut *workspace.render_cache.borrow_mut();
    cache.water.update(workspace);
    let mut water = cache.water.view(viewport, budget.flat / 2);
    cache.soft_shapes.find_visible(viewport, simulation);

    let terrain = || scene.terrain.iter().filter(|ground| viewport.overlaps(ground.bounds()));
    let geometries = rigid_shapes(viewport, simulation).map(|(shape, _)| &*shape.geometry);
    let mut others = cache.soft_shapes.draws();
    others[0] += water.as_ref().map_or(0, |water| water.max_draws);
    let detail = budget.detail(geometries, &scene.joints, terrain(), others);
    if detail == Detail::Blob {
        water = cache.water.view(viewport, 0);
    }
    let draw_land = |canvas: &mut Canvas| {
        for ground in terrain().filter(|ground| ground.belt_speed().is_none()) {
            draw_terrain(canvas, viewport, ground.points(), detail, NEAR);
        }
    };
    let stickers = || {
        rigid_shapes(viewport, simulation).map(|(shape, shape_body)| {
            let angle = shape_body.state.angle + workspace.camera.angle;
            (shape.id, sticker(viewport, shape, shape_body.transform, angle))
        })
    };

    if let Some(water) = &water {
        water.draw_behind(canvas, NEAR);
    }
    for drain in &scene.water.drains {
        plumbing::draw_drain(canvas, viewport, drain, simulation.seconds(), NEAR);
    }
    if detail == Detail::Fine {
        let rim = NEAR.tint(palette::PAPER).priority(Priority::Decoration);
        stickers().for_each(|(_, sticker)| sticker.draw_rim(canvas, rim));
        cache.soft_shapes.draw_rims(canvas, viewport, simulation, rim);
    }
    if water.is_none() {
        draw_land(canvas);
    }
    machines::draw_behind(canvas, viewport, workspace, detail);
    cache.soft_shapes.draw(canvas, viewport, workspace, detail);
    for (id, sticker) in stickers() {
        if workspace.selected_shape() == Some(id) {
            let growth = 1.0 + 2.0 / (sticker.geometry.bounding_radius * viewport.zoom);
            let halo = Sticker { transform: sticker.transform.scaled(growth), ..sticker };
            halo.draw_rim(canvas, NEAR.tint(palette::MINT));
        }
        sticker.draw(canvas, detail, NEAR);
    }
    // The water reaches the middle of the land, which then has to cover its edge.
    if let Some(water) = &water {
        water.draw_in_front(canvas, NEAR);
        draw_land(canvas);
    }
    for tap in &scene.water.taps {
        plumbing::draw_spout(canvas, viewport, tap, simulation.drops(), NEAR);
        plumbing::draw_tap(canvas, viewport, tap, NEAR);
    }
    draw_joints(canvas, viewport, workspace, detail);
}

fn rigid_shapes<'a>(
    viewport: &'a Viewport,
    simulation: &'a Simulation,
) -> impl Iterator<Item = (&'a Shape, &'a ShapeBody)> {
    visible_shapes(viewport, simulation).filter(|(_, shape_body)| !shape_body.is_soft)
}

fn draw_joints(canvas: &mut Canvas, viewport: &Viewport, workspace: &Workspace, detail: Detail) {
    let simulation = workspace.simulation();
    let joints = simulation.scene().joints.iter().zip(simulation.joints());
    for (index, (joint, &id)) in joints.enumerate() {
        if let Ok(ends) = simulation.physics().joint_ends(id)
            && viewport.overlaps(bounds(&ends).grown(joint.length / 2.0 + GRID))
        {
            if joint.kind == JointKind::Suspension
                && let Some(line) = simulation.joint_line(index)
            {
                machines::draw_strut(canvas, viewport, line, detail);
            }
            let paint = NEAR.tint(strain_color(simulation, joint, id));
            match simulation.shape_body(joint.from).filter(|_| joint.motor.speed != 0.0) {
                Some(shape_body) => cog(
                    canvas,
                    viewport,
                    ends[0],
                    shape_body.state.angle + workspace.camera.angle,
                    paint,
                ),
                None => draw_joint(canvas, viewport, joint.kind, joint.length, ends, detail, paint),
            }
        }
    }
}

/// A joint's colour: white when slack, pink in tension and cyan in compression. The colour is at
/// half strength at twice the weight of the joined shapes.
fn strain_color(simulation: &Simulation, joint: &Joint, id: JointId) -> Color {
    let mass =
        |shape| Some(simulation.physics().body(simulation.shape_body(shape?)?.body).ok()?.mass());
    let weight = [Some(joint.from), joint.to].into_iter().filter_map(mass).sum::<f32>()
        * World::DEFAULT_GRAVITY;
    let strain = simulation.physics().joint(id).map_or(0.0, |joint| joint.strain());
    let fraction = strain.abs() / (strain.abs() + max(2.0 * weight, 1.0));
    mix(
        palette::PAPER,
        if strain > 0.0 { Color::hex(0xff_2f6e) } else { Color::hex(0x00_b8f0) },
        fraction,
    )
}

pub fn joint_scale(viewport: &Viewport) -> f32 {
    clamp(viewport.zoom, 0.45, 1.3)
}

/// Draws a motor as a cog that turns with its shape.
fn cog(canvas: &mut Canvas, viewport: &Viewport, point: Vec2, angle: f32, paint: Paint) {
    canvas.sprite(
        &marks::COG,
        at(viewport.project(point)).turned(angle).scaled(joint_scale(viewport)),
        paint,
    );
}

pub fn draw_joint(
    canvas: &mut Canvas,
    viewport: &Viewport,
    kind: JointKind,
    length: f32,
    ends: [Vec2; 2],
    detail: Detail,
    paint: Paint,
) {
    let [from, to] = ends.map(|end| viewport.project(end));
    let scale = joint_scale(viewport);
    match kind {
        JointKind::Pin | JointKind::Slider | JointKind::Suspension => {
            return canvas.sprite(&marks::STUD, at(from).scaled(scale), paint);
        }
        JointKind::Rod => canvas.line(&marks::ROD, [from, to], scale, paint),
        JointKind::Spring => {
            let along = (to - from) * (1.0 / marks::COIL.ink_size().x);
            let across = direction(to - from).perpendicular() * scale;
            canvas.sprite(
                &marks::COIL,
                Affine {
                    x_axis: along.into(),
                    y_axis: across.into(),
                    origin: ((from + to) * 0.5).into(),
                },
                paint,
            );
        }
        JointKind::Rope => {
            // A parabola with this sag is about as long as the rope.
            let span = (ends[1] - ends[0]).length();
            let sag = 0.45 * sqrt(max(length * length - span * span, 0.0));
            let pieces: u8 = if sag > 2.0 && detail >= Detail::Plain { 6 } else { 1 };
            let point = |piece: u8| {
                let fraction = f32::from(piece) / f32::from(pieces);
                viewport.project(
                    ends[0]
                        + (ends[1] - ends[0]) * fraction
                        + vec2(0.0, 4.0 * sag * fraction * (1.0 - fraction)),
                )
            };
            (0..pieces).for_each(|piece| {
                canvas.line(&marks::ROD, [point(piece), point(piece + 1)], 0.6 * scale, paint)
            });
        }
    }
    if detail >= Detail::Plain {
        [from, to]
            .into_iter()
            .for_each(|end| canvas.sprite(&marks::STUD, at(end).scaled(0.85 * scale), paint));
    }
}
