//! Scenes drawn small.

use super::detail::Budget;
use super::room::{SKY, fill, outline};
use super::world::sticker;
use crate::camera::{CANVAS, Lens};
use crate::numbers::bounds;
use crate::play::Play;
use crate::scene::{Link, Scene};
use alloc::vec::Vec;
use wobble_core::math::max;
use wobble_kit::art::bits;
use wobble_kit::art::palette;
use wobble_kit::art::widgets::STROKE;
use wobble_kit::{AffineExt, Area, Canvas, Paint, at};

/// Every one of `items`, or every second or third, so that there are at most `most`.
fn thinned<T>(
    items: impl Iterator<Item = T> + Clone,
    most: usize,
) -> impl Iterator<Item = T> + Clone {
    let stride = items.clone().count().div_ceil(most).max(1);
    items.step_by(stride)
}

/// The land that is in sight, in a few dozen thin lines.
fn land(canvas: &mut Canvas, lens: &Lens, scene: &Scene) {
    const MAX_LINES: usize = 40;
    let seen = scene.terrain.iter().filter(|ground| lens.sees(ground.bounds()));
    let seen = thinned(seen.map(|ground| ground.points()), MAX_LINES);
    let stride = 1 + seen.clone().map(<[_]>::len).sum::<usize>() / MAX_LINES;
    for points in seen {
        for start in (0..points.len() - 1).step_by(stride) {
            let ends =
                [start, (start + stride).min(points.len() - 1)].map(|end| lens.show(points[end]));
            canvas.line(&STROKE, ends, 0.5, Paint::PLAIN.tint(palette::MINT));
        }
    }
}

/// What is in a scene's first view, with a little room round it.
fn subject(scene: &Scene) -> Area {
    /// As fractions of the view's height.
    const MARGIN: f32 = 0.06;
    const LEAST: f32 = 0.5;
    let view = Lens::new(scene.view, CANVAS).sight;
    let shapes = scene.shapes.iter().filter(|shape| view.contains(shape.start.position));
    let shapes = shapes.flat_map(|shape| {
        let Area { low, high } = bounds(&[shape.start.position]).grown(shape.form.reach);
        [low, high]
    });
    let hooks = scene.joints.iter().filter(|joint| joint.to.is_none()).map(|joint| joint.to_at);
    let land = scene.terrain.iter().flat_map(|ground| ground.points().iter().copied());
    let points: Vec<_> = shapes.chain(hooks.chain(land).filter(|at| view.contains(*at))).collect();
    let made = bounds(&points);
    let height = view.size().y;
    let shortfall = LEAST * height - max(made.size().x, made.size().y);
    made.grown(max(shortfall / 2.0, MARGIN * height))
}

/// A scene as it starts, on a canvas that is clipped to `window`. Six or twelve are visible
/// together.
pub fn thumbnail(canvas: &mut Canvas, scene: &Scene, window: Area) {
    const BUDGET: Budget = Budget { fine: 0, plain: 0, flat: 200 };
    const MAX_JOINTS: usize = 50;
    let lens = &Lens::fitting(subject(scene), window);
    fill(canvas, window.corners(), SKY, Paint::PLAIN);
    land(canvas, lens, scene);
    for joint in thinned(scene.joints.iter().filter(|joint| joint.link != Link::Pin), MAX_JOINTS) {
        let ends = joint.ends(scene).map(|end| lens.show(end));
        canvas.line(&STROKE, ends, 0.4, Paint::PLAIN.tint(palette::DIM));
    }
    let seen = scene
        .shapes
        .iter()
        .filter(|shape| lens.sight.grown(shape.form.reach).contains(shape.start.position));
    let detail = BUDGET.detail(seen.clone().map(|shape| &*shape.form), &[], [].iter());
    for shape in thinned(seen, BUDGET.flat) {
        let angle = shape.start.angle;
        let sticker = sticker(lens, shape, at(shape.start.position).turned(angle), angle);
        sticker.draw(canvas, detail, Paint::PLAIN);
    }
}

/// The whole world in `window`, with a frame round what the touch screen shows.
pub fn minimap(canvas: &mut Canvas, play: &Play, window: Area) {
    const MAX_DOTS: usize = 40;
    let scene = play.scene();
    let area = play.scene().world.area();
    let lens = &Lens::fitting(area, window);
    fill(
        canvas,
        area.corners().map(|corner| lens.show(corner)),
        [palette::SHADOW, palette::GROUND],
        Paint::PLAIN,
    );
    land(canvas, lens, scene);
    for (shape, live) in thinned(scene.shapes.iter().zip(play.stage().shapes()), MAX_DOTS) {
        let scale = max(shape.form.girth() * lens.zoom, 1.2) / 3.4;
        canvas.sprite(
            &bits::DOT,
            at(lens.show(live.state.position)).scaled(scale),
            Paint::PLAIN.tint(shape.hue.color()),
        );
    }
    let view = CANVAS.corners().map(|corner| lens.show(play.camera.to_world(corner)));
    outline(canvas, view, 0.5, Paint::PLAIN.tint(palette::PAPER));
}
