//! The ink meter, and what the top screen says about a puzzle.

use super::attempt::Attempt;
use super::dock;
use super::grid::draw_stars;
use super::plan::Tool;
use super::progress::Score;
use super::run::FULL_TILT;
use crate::scene::Rules;
use alloc::format;
use wobble_core::math::{lerp, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::widgets::{PANEL, TRACK};
use wobble_kit::art::{SMALL_TEXT, TEXT, icons, palette, toys};
use wobble_kit::time::{frames, oscillate};
use wobble_kit::{AffineExt, Area, Canvas, Paint, at};

const PANEL_AREA: Area = Area::new(50.0, 144.0, 300.0, 76.0);
const BIG_METER: Area = Area::new(68.0, 178.0, 264.0, 12.0);
/// How far the picture of the console turns at full tilt, in degrees.
const TILT_ANGLE: f32 = 22.0;

impl Attempt {
    /// Draws the panel under a puzzle's title.
    pub fn draw_panel(&self, canvas: &mut Canvas, best: Option<Score>, frame: u32) {
        let rules = self.plan.scene.puzzle.rules;
        let dim = Paint::PLAIN.tint(palette::DIM);
        if rules.ink == 0 {
            return self.draw_tilt(canvas, at(PANEL_AREA.middle()).scaled(1.5), frame);
        }
        canvas.nine_slice(&PANEL, PANEL_AREA, Paint::PLAIN.faded(0.9));
        let left = vec2(BIG_METER.low.x, 161.0);
        canvas.sprite(&icons::PENCIL, at(left + vec2(8.0, 0.0)).scaled(0.8), Paint::PLAIN);
        let used = format!("{} of {} ink", self.ink(), rules.ink);
        canvas.text_from(&TEXT, &used, left + vec2(22.0, 0.0), Paint::PLAIN.tint(palette::PAPER));
        if let Some(best) = best {
            let text = format!("Best {}", best.ink);
            let right = vec2(BIG_METER.high.x - 46.0 - TEXT.width(&text), left.y);
            canvas.text_from(&TEXT, &text, right, dim);
            draw_stars(canvas, vec2(BIG_METER.high.x - 20.0, left.y), best.stars, 0.6);
        }
        draw_meter(canvas, BIG_METER, &rules, self.ink());
        for (stars, most) in [(3, rules.three_stars), (2, rules.two_stars)] {
            let point = vec2(mark(BIG_METER, &rules, most), 202.0);
            for index in 0..stars {
                let offset = 10.0 * (index as f32 - (stars - 1) as f32 / 2.0);
                let paint = Paint::PLAIN.faded(if self.ink() <= most { 1.0 } else { 0.25 });
                canvas.sprite(&icons::STAR, at(point + vec2(offset, 0.0)).scaled(0.5), paint);
            }
        }
        self.draw_tilt(canvas, at([368.0, 26.0]), frame);
    }

    /// Draws a console that leans as gravity does. It rocks by itself until the scene runs.
    pub fn draw_tilt(
        &self,
        canvas: &mut Canvas,
        transform: wobble_contracts::frame::Affine,
        frame: u32,
    ) {
        if self.plan.scene.puzzle.rules.may_tilt {
            let idle = oscillate(frame, frames(2.0));
            let lean = self.run().map_or(idle, |run| f32::from(run.tilt) / f32::from(FULL_TILT));
            canvas.sprite(
                &toys::HANDHELD,
                transform.turned(TILT_ANGLE * lean),
                Paint::PLAIN.depth(0.3),
            );
        }
    }

    /// Draws the dock's thin meter, and the number of pins that are left on their button.
    pub fn draw_supplies(&self, canvas: &mut Canvas, shows_tools: bool) {
        let rules = self.plan.scene.puzzle.rules;
        if rules.ink > 0 {
            draw_meter(canvas, dock::METER, &rules, self.ink());
            for most in [rules.three_stars, rules.two_stars] {
                let point = vec2(mark(dock::METER, &rules, most), dock::METER.middle().y - 1.0);
                let color = if self.ink() <= most { palette::PAPER } else { palette::DENIM };
                canvas.sprite(&icons::STAR, at(point).scaled(0.55), Paint::PLAIN.tint(color));
            }
        }
        let pins =
            dock::tools(&self.plan.scene).filter(|(tool, _)| *tool == Tool::Pin && shows_tools);
        for (_, area) in pins {
            let color = if self.tool == Tool::Pin { palette::INK } else { palette::PAPER };
            let corner: Vec2 = area.middle() + vec2(10.0, 5.0);
            let count = format!("{}", rules.pins - self.plan.pins);
            canvas.centred_text(&SMALL_TEXT, &count, corner, Paint::PLAIN.tint(color));
        }
    }
}

/// The x to which a meter has drained when this much ink has been used.
fn mark(meter: Area, rules: &Rules, used: u32) -> f32 {
    lerp(meter.high.x, meter.low.x, min(used as f32 / rules.ink as f32, 1.0))
}

/// Draws the ink that is left, in a colour that says how many stars it would earn.
fn draw_meter(canvas: &mut Canvas, meter: Area, rules: &Rules, used: u32) {
    let color = [palette::PINK, palette::ORANGE, palette::MINT][rules.stars_for(used) as usize - 1];
    let scale = meter.size().y / TRACK.ink_size().y;
    for (end, color) in
        [(meter.high.x, palette::DENIM.faded(0.6)), (mark(meter, rules, used), color)]
    {
        let width = (end - meter.low.x) / scale;
        let transform = at([(meter.low.x + end) / 2.0, meter.middle().y]).scaled(scale);
        let paint = Paint::PLAIN.tint(color);
        match width - TRACK.ink_size().x {
            extra @ 0.0.. => {
                TRACK.widened(extra).iter().for_each(|it| canvas.sprite(it, transform, paint))
            }
            _ => {
                canvas.sprite(&TRACK, transform.stretched([width / TRACK.ink_size().x, 1.0]), paint)
            }
        }
    }
    for most in [rules.three_stars, rules.two_stars] {
        let corner = [mark(meter, rules, most) - 1.0, meter.low.y];
        canvas.fill(corner, [2.0, meter.size().y], Paint::PLAIN.tint(palette::INK));
    }
}
