//! What is drawn over the world: the stroke under way, and the solver's workings.

use super::detail::Detail;
use super::room::outline;
use super::sticker::Sticker;
use super::world::{self, in_sight};
use crate::camera::Lens;
use crate::form::{Form, Outline};
use crate::numbers::{bounds, turned};
use crate::play::Play;
use crate::preferences::Switch;
use crate::scene::{Shape, Stuff};
use crate::stage::Live;
use crate::tools::{ERASER_RADIUS, Gesture, Hold, Tool, Toolbox};
use alloc::vec::Vec;
use wobble_contracts::frame::{Color, Priority};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{SMALL_TEXT, bits, bodies, icons, marks, palette};
use wobble_kit::time::oscillate;
use wobble_kit::{AffineExt, Area, Canvas, Paint, at};

const GHOST: Paint = Paint::PLAIN.tint(Color { a: 200, ..Color::WHITE });
/// The most contacts that are marked.
const MAX_CONTACTS: usize = 200;
/// With more shapes than this, each of their bounds and signs of sleep is one sprite.
const CROWD: usize = 60;
/// The most lines that a stroke is drawn with.
const STROKE_LINES: usize = 120;

pub fn gesture(canvas: &mut Canvas, lens: &Lens, tools: &Toolbox, play: &Play) {
    let preview = |canvas: &mut Canvas, form: &Form, stuff, color, position: Vec2| {
        let sticker = Sticker {
            form,
            stuff,
            color,
            transform: lens.transform.moved(position.into()),
            zoom: lens.zoom,
            angle: play.camera.angle,
        };
        sticker.draw_rim(canvas, GHOST);
        sticker.draw(canvas, Detail::Fine, Paint::PLAIN);
    };
    match &tools.gesture {
        Some(Gesture::Holding(hold)) if !hold.is_arranging(play) => held(canvas, lens, hold, play),
        Some(Gesture::Sizing { form, position, .. }) => {
            preview(canvas, form, tools.stuff, tools.hue.color(), *position)
        }
        Some(Gesture::Drawing(path)) => {
            let gone = path.iter().take_while(|point| !lens.sight.contains(**point)).count();
            let path = &path[gone.saturating_sub(1)..];
            let path: Vec<_> = path
                .iter()
                .step_by(1 + path.len() / STROKE_LINES)
                .chain(path.last())
                .copied()
                .collect();
            if tools.tool == Tool::Hills {
                return world::land(canvas, lens, &path, Detail::Fine, Paint::PLAIN);
            }
            let ink = Paint::PLAIN.tint(tools.hue.color());
            path.array_windows()
                .for_each(|side| canvas.line(&STROKE, side.map(|end| lens.show(end)), 1.5, ink));
            if let [first, .., last] = path[..] {
                canvas.line(&STROKE, [first, last].map(|end| lens.show(end)), 0.5, ink.faded(0.4));
                canvas.sprite(&bits::DOT, at(lens.show(first)), ink);
            }
        }
        Some(Gesture::Ruling(ends)) => world::land(canvas, lens, ends, Detail::Fine, GHOST),
        Some(Gesture::Joining(end, point)) => {
            let ends = [*end, end.other(*point, play)].map(|end| end.in_world(play));
            if let Some(link) = tools.tool.link() {
                world::link(canvas, lens, link, 0.0, ends, Detail::Fine, GHOST);
            }
        }
        Some(Gesture::Wheeling(wheel)) => {
            let centre = wheel.axle.in_world(play);
            preview(canvas, &wheel.form(play), Stuff::PLAIN, palette::LILAC, centre)
        }
        Some(Gesture::Sweeping(point)) if tools.tool == Tool::Eraser => {
            let (radius, disc) = &bodies::BALL_RIM[1];
            canvas.sprite(
                disc,
                at(lens.show(*point)).scaled(ERASER_RADIUS / radius),
                GHOST.tint(palette::PINK).faded(0.5),
            );
        }
        _ => {}
    }
    if let Some(point) = tools.last_point {
        canvas.sprite(
            &marks::STUD,
            at(lens.show(point)).scaled(1.3),
            Paint::PLAIN.tint(palette::YELLOW),
        );
    }
}

/// A pencil that draws a loop over and over, to show a newcomer what to do.
pub fn invitation(canvas: &mut Canvas, frame: u32) {
    const MIDDLE: Vec2 = vec2(164.0, 72.0);
    const DOTS: u32 = 28;
    /// Frames for each dot, and for the whole loop and a rest.
    const PACE: u32 = 3;
    const PERIOD: u32 = DOTS * PACE + 50;
    let point = |frame: u32| {
        let radius = 27.0 + 4.0 * oscillate(frame, DOTS * PACE / 3);
        MIDDLE + turned(vec2(0.0, -radius), (frame * 360) as f32 / (DOTS * PACE) as f32)
    };
    let drawn = (frame % PERIOD).min(DOTS * PACE);
    for dot in (0..drawn).step_by(PACE as usize) {
        canvas.sprite(&bits::DOT, at(point(dot)).scaled(0.5), GHOST.tint(palette::PINK));
    }
    canvas.sprite(&icons::PENCIL, at(point(drawn) + vec2(7.0, -8.5)), Paint::PLAIN);
}

fn held(canvas: &mut Canvas, lens: &Lens, hold: &Hold, play: &Play) {
    /// Seconds between the dots of a slingshot's arc.
    const DOT_TIME: f32 = 0.04;
    let Some(state) = play.stage().live(hold.shape).map(|live| live.state) else { return };
    let tied = if hold.style == Tool::Pinch { state.to_world(hold.grip) } else { state.position };
    if hold.style != Tool::Direct {
        let ends = [tied, hold.point].map(|end| lens.show(end));
        canvas.line(&marks::ROD, ends, 0.7, Paint::PLAIN);
        ends.into_iter().for_each(|end| canvas.sprite(&marks::STUD, at(end), Paint::PLAIN));
    }
    for dot in (1..12_u8).filter(|_| hold.style == Tool::Sling) {
        let time = f32::from(dot) * DOT_TIME;
        let point =
            state.position + hold.shot() * time + play.stage().gravity() * (time * time / 2.0);
        canvas.sprite(
            &bits::DOT,
            at(lens.show(point)).scaled(0.6),
            Paint::PLAIN.tint(palette::YELLOW).faded(1.0 - f32::from(dot) / 14.0),
        );
    }
}

/// The most draws that [`workings`] takes.
pub fn most_draws(play: &Play) -> usize {
    let shapes = play.scene().shapes.len();
    let draws = [
        (Switch::Bounds, shapes.max(4 * CROWD)),
        (Switch::Sleep, shapes.max(2 * CROWD)),
        (Switch::Contacts, MAX_CONTACTS),
        (Switch::Normals, MAX_CONTACTS),
    ];
    draws.into_iter().filter(|(switch, _)| play.preferences[*switch]).map(|(_, draws)| draws).sum()
}

/// Whichever of contacts, normals, bounds and sleep are switched on.
pub fn workings(canvas: &mut Canvas, lens: &Lens, play: &Play) {
    let stage = play.stage();
    let is_on = |switch| play.preferences[switch];
    let paint = Paint::PLAIN.priority(Priority::Decoration);
    if is_on(Switch::Bounds) || is_on(Switch::Sleep) {
        let is_crowded = in_sight(lens, stage).count() > CROWD;
        for (shape, live) in in_sight(lens, stage) {
            if is_on(Switch::Bounds) {
                let corners = bounds_of(shape, live).corners().map(|corner| lens.show(corner));
                let paint = paint.tint(palette::MINT);
                match is_crowded {
                    true => pane(canvas, corners, paint.faded(0.4)),
                    false => outline(canvas, corners, 0.4, paint),
                }
            }
            if is_on(Switch::Sleep) && live.is_asleep && !shape.stuff.is_fixed {
                let point = lens.show(live.state.position);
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
        let contacts = stage
            .physics()
            .contacts(stage.world())
            .filter(|touch| lens.sight.contains(touch.point));
        for touch in contacts.take(MAX_CONTACTS) {
            if is_on(Switch::Normals) {
                let ends = [touch.point, touch.point + touch.normal * (9.0 / lens.zoom)];
                canvas.line(&marks::ROD, ends.map(|end| lens.show(end)), 0.5, paint);
            }
            if is_on(Switch::Contacts) {
                canvas.sprite(
                    &marks::STUD,
                    at(lens.show(touch.point)).scaled(0.65),
                    paint.tint(Color::hex(0xff_3b3b)),
                );
            }
        }
    }
}

fn pane(canvas: &mut Canvas, [first, second, third, last]: [Vec2; 4], paint: Paint) {
    let ends = [(first + last) * 0.5, (second + third) * 0.5];
    canvas.line(&STROKE, ends, (last - first).length() / STROKE.ink_size().y, paint);
}

fn bounds_of(shape: &Shape, live: &Live) -> Area {
    let around = |corners: &[Vec2]| {
        bounds(
            &corners
                .iter()
                .map(|corner| live.transform.apply((*corner).into()).into())
                .collect::<Vec<_>>(),
        )
    };
    match &shape.form.outline {
        Outline::Ball(radius) => bounds(&[live.state.position]).grown(*radius),
        Outline::Box(half) => around(&Area { low: -*half, high: *half }.corners()),
        Outline::Polygon(polygon) => around(&polygon.corners),
    }
}
