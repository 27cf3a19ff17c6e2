//! The land, the shapes and the joints.

use super::detail::{Budget, Detail};
use super::room::NEAR;
use super::sticker::Sticker;
use crate::camera::Lens;
use crate::numbers::{bounds, direction};
use crate::play::{GRID, Play};
use crate::scene::{Joint, Link, Shape, World};
use crate::stage::{Live, Stage};
use wobble_contracts::frame::{Affine, Color, Priority};
use wobble_core::JointId;
use wobble_core::math::{clamp, max, sqrt};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::marks;
use wobble_kit::art::palette::{self, mix};
use wobble_kit::{AffineExt, Canvas, Paint, at};

/// A line of land through some points of the world.
pub fn land(canvas: &mut Canvas, lens: &Lens, points: &[Vec2], detail: Detail, paint: Paint) {
    /// Below this zoom, land is too thin for its corners to show.
    const SMALL: f32 = 0.65;
    /// Each side runs on by this much, in px, or a pinhole would show at a bend.
    const OVERLAP: f32 = 0.5;
    let thickness = max(lens.zoom, 0.25);
    if lens.zoom > SMALL && detail >= Detail::Plain {
        for point in points.iter().filter(|point| lens.sight.grown(GRID).contains(**point)) {
            canvas.sprite(&marks::GROUND_END, at(lens.show(*point)).scaled(thickness), paint);
        }
    }
    for side in points.array_windows().filter(|side| lens.sees(bounds(*side).grown(GRID))) {
        let [from, to] = side.map(|end| lens.show(end));
        let past = (to - from).capped(OVERLAP);
        canvas.line(&marks::GROUND, [from - past, to + past], thickness, paint);
    }
}

pub fn sticker<'a>(lens: &Lens, shape: &'a Shape, transform: Affine, angle: f32) -> Sticker<'a> {
    Sticker {
        form: &shape.form,
        stuff: shape.stuff,
        color: shape.hue.color(),
        transform: lens.transform * transform,
        zoom: lens.zoom,
        angle,
    }
}

/// The shapes that may show, each with how it is now.
pub fn in_sight<'a>(
    lens: &'a Lens,
    stage: &'a Stage,
) -> impl Iterator<Item = (&'a Shape, &'a Live)> {
    let all = stage.scene().shapes.iter().zip(stage.shapes());
    all.filter(|(shape, live)| lens.sight.grown(shape.form.reach).contains(live.state.position))
}

/// Everything that has been made, as finely as `budget` allows.
pub fn things(canvas: &mut Canvas, lens: &Lens, play: &Play, budget: Budget) {
    let stage = play.stage();
    let stickers = || {
        in_sight(lens, stage).map(|(shape, live)| {
            (shape.id, sticker(lens, shape, live.transform, live.state.angle + play.camera.angle))
        })
    };
    let terrain = || stage.scene().terrain.iter().filter(|ground| lens.sees(ground.bounds()));
    let forms = in_sight(lens, stage).map(|(shape, _)| &*shape.form);
    let detail = budget.detail(forms, &stage.scene().joints, terrain());
    if detail == Detail::Fine {
        let rim = NEAR.tint(palette::PAPER).priority(Priority::Decoration);
        stickers().for_each(|(_, sticker)| sticker.draw_rim(canvas, rim));
    }
    terrain().for_each(|ground| land(canvas, lens, ground.points(), detail, NEAR));
    for (id, sticker) in stickers() {
        if play.chosen == Some(id) {
            let halo = Sticker {
                transform: sticker.transform.scaled(1.0 + 2.0 / (sticker.form.reach * lens.zoom)),
                ..sticker
            };
            halo.draw_rim(canvas, NEAR.tint(palette::MINT));
        }
        sticker.draw(canvas, detail, NEAR);
    }
    for (joint, &id) in stage.scene().joints.iter().zip(stage.joints()) {
        if let Ok(ends) = stage.physics().joint_ends(id)
            && lens.sees(bounds(&ends).grown(joint.length / 2.0 + GRID))
        {
            let paint = NEAR.tint(strain_color(stage, joint, id));
            match stage.live(joint.from).filter(|_| joint.motor.speed != 0.0) {
                Some(live) => {
                    cog(canvas, lens, ends[0], live.state.angle + play.camera.angle, paint)
                }
                None => link(canvas, lens, joint.link, joint.length, ends, detail, paint),
            }
        }
    }
}

/// White when slack, pink when pulled and cyan when pushed: half way at twice its shapes' weight.
fn strain_color(stage: &Stage, joint: &Joint, id: JointId) -> Color {
    let mass = |shape| Some(stage.physics().body(stage.live(shape?)?.body).ok()?.mass());
    let weight = [Some(joint.from), joint.to].into_iter().filter_map(mass).sum::<f32>()
        * World::DEFAULT_GRAVITY;
    let strain = stage.physics().joint(id).map_or(0.0, |joint| joint.strain());
    let fraction = strain.abs() / (strain.abs() + max(2.0 * weight, 1.0));
    mix(
        palette::PAPER,
        if strain > 0.0 { Color::hex(0xff_2f6e) } else { Color::hex(0x00_b8f0) },
        fraction,
    )
}

fn joint_scale(lens: &Lens) -> f32 {
    clamp(lens.zoom, 0.45, 1.3)
}

/// A motor, which turns with its shape.
fn cog(canvas: &mut Canvas, lens: &Lens, point: Vec2, angle: f32, paint: Paint) {
    canvas.sprite(&marks::COG, at(lens.show(point)).turned(angle).scaled(joint_scale(lens)), paint);
}

pub fn link(
    canvas: &mut Canvas,
    lens: &Lens,
    link: Link,
    length: f32,
    ends: [Vec2; 2],
    detail: Detail,
    paint: Paint,
) {
    let [from, to] = ends.map(|end| lens.show(end));
    let scale = joint_scale(lens);
    match link {
        Link::Pin => return canvas.sprite(&marks::STUD, at(from).scaled(scale), paint),
        Link::Rod => canvas.line(&marks::ROD, [from, to], scale, paint),
        Link::Spring => {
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
        Link::Rope => {
            // A parabola with this sag is about as long as the rope.
            let span = (ends[1] - ends[0]).length();
            let sag = 0.45 * sqrt(max(length * length - span * span, 0.0));
            let pieces: u8 = if sag > 2.0 && detail >= Detail::Plain { 6 } else { 1 };
            let point = |piece: u8| {
                let fraction = f32::from(piece) / f32::from(pieces);
                lens.show(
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
