//! Thumbnails and the minimap.

use super::background::{SKY, fill, outline};
use super::detail::{Budget, thinned};
use super::water::{plumbing, sketch};
use super::world::sticker;
use crate::camera::{CANVAS, Viewport};
use crate::math::bounds;
use crate::scene::{JointKind, Pool, Scene, Water};
use crate::workspace::Workspace;
use alloc::vec::Vec;
use wobble_core::math::max;
use wobble_kit::art::bits;
use wobble_kit::art::palette;
use wobble_kit::art::widgets::STROKE;
use wobble_kit::{AffineExt, Area, Canvas, Paint, at};

/// Draws the visible terrain with a few dozen thin lines.
fn draw_terrain(canvas: &mut Canvas, viewport: &Viewport, scene: &Scene) {
    const MAX_LINES: usize = 40;
    let seen = scene.terrain.iter().filter(|ground| viewport.overlaps(ground.bounds()));
    let seen = thinned(seen.map(|ground| ground.points()), MAX_LINES);
    let stride = 1 + seen.clone().map(<[_]>::len).sum::<usize>() / MAX_LINES;
    for points in seen {
        for start in (0..points.len() - 1).step_by(stride) {
            let ends = [start, (start + stride).min(points.len() - 1)]
                .map(|end| viewport.project(points[end]));
            canvas.line(&STROKE, ends, 0.5, Paint::PLAIN.tint(palette::MINT));
        }
    }
}

/// The bounds of the objects in a scene's starting view, with a margin.
fn content_bounds(scene: &Scene) -> Area {
    /// As fractions of the view's height.
    const MARGIN: f32 = 0.06;
    const LEAST: f32 = 0.5;
    /// A sample of the drops gives their bounds nearly enough.
    const MAX_DROPS: usize = 40;
    let view = Viewport::new(scene.view, CANVAS).visible;
    let shapes = scene.shapes.iter().filter(|shape| view.contains(shape.start.position));
    let shapes = shapes.flat_map(|shape| {
        let Area { low, high } =
            bounds(&[shape.start.position]).grown(shape.geometry.bounding_radius);
        [low, high]
    });
    let anchors =
        scene.joints.iter().filter(|joint| joint.to.is_none()).map(|joint| joint.to_anchor);
    let terrain = scene.terrain.iter().flat_map(|ground| ground.points().iter().copied());
    let Water { pools, drops, taps, .. } = &scene.water;
    let water = pools.iter().flat_map(Pool::corners).map(|corner| view.nearest(corner));
    let water = water.chain(thinned(drops.iter(), MAX_DROPS).map(|drop| drop.position));
    let others = anchors.chain(terrain).chain(water).chain(taps.iter().map(|tap| tap.position));
    let points: Vec<_> = shapes.chain(others.filter(|at| view.contains(*at))).collect();
    let content = bounds(&points);
    let height = view.size().y;
    let shortfall = LEAST * height - max(content.size().x, content.size().y);
    content.grown(max(shortfall / 2.0, MARGIN * height))
}

/// Draws a scene's start state on a canvas that is clipped to `window`. Up to twelve thumbnails are
/// visible at once, so each has a small budget.
pub fn thumbnail(canvas: &mut Canvas, scene: &Scene, window: Area) {
    fill(canvas, window.corners(), SKY, Paint::PLAIN);
    draw_start(canvas, scene, &Viewport::fitting(content_bounds(scene), window));
}

/// Draws what a thumbnail shows in front of its sky.
pub fn draw_start(canvas: &mut Canvas, scene: &Scene, viewport: &Viewport) {
    const BUDGET: Budget = Budget { fine: 0, plain: 0, flat: 200 };
    const MAX_JOINTS: usize = 50;
    const MAX_TAPS: usize = 4;
    sketch::pools(canvas, viewport, &scene.water.pools);
    if !scene.water.drops.is_empty() {
        sketch::drops(canvas, viewport, scene.water.drops.iter().map(|drop| drop.position));
    }
    for tap in thinned(scene.water.taps.iter(), MAX_TAPS) {
        plumbing::draw_tap(canvas, viewport, tap, Paint::PLAIN);
    }
    draw_terrain(canvas, viewport, scene);
    for joint in
        thinned(scene.joints.iter().filter(|joint| joint.kind != JointKind::Pin), MAX_JOINTS)
    {
        let ends = joint.ends(scene).map(|end| viewport.project(end));
        canvas.line(&STROKE, ends, 0.4, Paint::PLAIN.tint(palette::DIM));
    }
    let seen = scene.shapes.iter().filter(|shape| {
        viewport.visible.grown(shape.geometry.bounding_radius).contains(shape.start.position)
    });
    let detail = BUDGET.detail(seen.clone().map(|shape| &*shape.geometry), &[], [].iter(), [0; 2]);
    for shape in thinned(seen, BUDGET.flat) {
        let angle = shape.start.angle;
        let sticker = sticker(viewport, shape, at(shape.start.position).turned(angle), angle);
        sticker.draw(canvas, detail, Paint::PLAIN);
    }
    super::goal::draw_all(canvas, viewport, &scene.puzzle);
}

/// The whole world in `window`, with a frame round what the touch screen shows.
pub fn minimap(canvas: &mut Canvas, workspace: &Workspace, window: Area) {
    const MAX_DOTS: usize = 40;
    let scene = workspace.scene();
    let area = workspace.scene().world.area();
    let viewport = &Viewport::fitting(area, window);
    fill(
        canvas,
        area.corners().map(|corner| viewport.project(corner)),
        [palette::SHADOW, palette::GROUND],
        Paint::PLAIN,
    );
    workspace.render_cache.borrow().water.draw_on_map(canvas, viewport, workspace.simulation());
    draw_terrain(canvas, viewport, scene);
    for (shape, shape_body) in
        thinned(scene.shapes.iter().zip(workspace.simulation().shapes()), MAX_DOTS)
    {
        let scale = max(shape.geometry.inner_radius() * viewport.zoom, 1.2) / 3.4;
        canvas.sprite(
            &bits::DOT,
            at(viewport.project(shape_body.state.position)).scaled(scale),
            Paint::PLAIN.tint(shape.hue.color()),
        );
    }
    let view = CANVAS.corners().map(|corner| viewport.project(workspace.camera.to_world(corner)));
    outline(canvas, view, 0.5, Paint::PLAIN.tint(palette::PAPER));
}
