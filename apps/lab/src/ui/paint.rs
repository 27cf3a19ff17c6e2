//! Draws both screens.

use super::act::on_top_screen;
use super::{Control, Look, PAD, PAD_SCALE, Page, SIDE, TOP_SCREEN};
use crate::screen::{Pen, hue};
use crate::{Chart, Lab, chart};
use alloc::{format, vec::Vec};
use wobble_contracts::Surface;
use wobble_contracts::frame::{Color, Frame};
use wobble_core::{Vec2, vec2};
use wobble_kit::{Area, wrap};

const TOUCH_SCREEN: Vec2 = vec2(320.0, 240.0);
/// Behind the pad and the chart, and behind a button.
const WELL: Color = Color::hex(0x03_160c);
const KEY: Color = Color::hex(0x08_2e1a);
const LIT_KEY: Color = Color::hex(0x11_5c33);
/// Round a notice, and from one line of text to the next, in px.
const MARGIN: f32 = 10.0;
const LINE: f32 = 12.0;

impl Lab {
    pub(crate) fn paint(&self, frame: &mut Frame) {
        let mut pen = Pen::new(frame, Surface::Primary, &self.sheet);
        let lens = self.bench.lens(self.camera(), TOP_SCREEN);
        let scene = pen.span(|pen| self.bench.draw(pen, lens));
        self.paint_readings(&mut pen);
        self.bench.finish_picture(&mut pen, TOP_SCREEN);

        let top = core::mem::take(&mut frame.screen_mut(Surface::Primary).draws);
        let mut pen = Pen::new(frame, Surface::Auxiliary, &self.sheet);
        if self.page.has_pad() {
            pen.fill(PAD, WELL);
            pen.miniature(&top[scene], PAD, PAD_SCALE);
            if self.is_untouched {
                let has_bodies = self.bench.world().is_some();
                let hint = if has_bodies { "drag to turn · tap to poke" } else { "drag to turn" };
                let left = vec2(PAD.middle().x - Pen::width(hint) / 2.0, PAD.high.y - 9.0);
                pen.caption(hint, left, hue::DIM);
            }
        }
        if self.page == Page::Bench {
            self.paint_chart(&mut pen);
        }
        self.controls.iter().for_each(|control| self.paint_control(&mut pen, control));
        if let Some(cursor) = self.pointer.cursor() {
            pen.ring(cursor, 5.0, hue::AMBER);
            pen.dot(cursor, 1.5, hue::HOT);
        }
        if self.bench.setup.has_effect {
            pen.glass(TOUCH_SCREEN);
        }
        frame.screen_mut(Surface::Primary).draws = top;
    }

    fn paint_readings(&self, pen: &mut Pen) {
        let corner = Pen::CORNER;
        pen.caption(self.bench.setup.scene.title, corner, hue::HOT);
        pen.corner_caption(self.bench.remark(), TOP_SCREEN, hue::DIM);
        pen.caption(&self.bench.readout(), vec2(corner.x, TOP_SCREEN.y - LINE), hue::GREEN);
        if self.is_paused {
            pen.caption("paused", corner + vec2(0.0, LINE), hue::AMBER);
        }
        if let Some(point) = self
            .stylus
            .or(self.pointer.cursor().filter(|at| self.page.has_pad() && PAD.contains(*at)))
        {
            pen.ring(on_top_screen(point), 7.0, hue::AMBER);
        }
        if let Some(text) = self.notice.text() {
            let lines: Vec<_> =
                wrap(text, |line| Pen::width(line) < TOP_SCREEN.x - 6.0 * MARGIN).collect();
            let height = lines.len() as f32 * LINE + MARGIN;
            let area = Area::new(2.0 * MARGIN, 210.0 - height, TOP_SCREEN.x - 4.0 * MARGIN, height);
            pen.fill(area.grown(1.0), hue::AMBER);
            pen.fill(area, hue::DARK);
            for (line, row) in lines.iter().zip(area.grown(-MARGIN / 2.0).cells(1, lines.len())) {
                pen.centred_text(line, row.middle(), hue::AMBER);
            }
        }
    }

    fn paint_chart(&self, pen: &mut Pen) {
        pen.fill(SIDE, WELL);
        let area = SIDE.grown(-5.0);
        if let Some(names) = self.bench.legend {
            chart::draw_lines(pen, area, names, &self.bench.plot);
        } else if let Chart::Bars(histogram) = self.bench.chart() {
            histogram.draw(pen, area);
        }
    }

    fn paint_control(&self, pen: &mut Pen, control: &Control) {
        let Control { area, name, action, look, is_lit } = control;
        let middle = control.area.middle();
        match look {
            Look::Label => pen.centred_text(name, middle, hue::HOT),
            Look::Heading => pen.text(name, vec2(control.along(0.0).x, middle.y), hue::DIM),
            Look::Button { icon } => {
                let (face, ink) = match (action, is_lit) {
                    (None, _) => (WELL, hue::FAINT),
                    _ if *action == self.pressed => (hue::DIM, Color::WHITE),
                    (_, true) => (LIT_KEY, Color::WHITE),
                    (_, false) => (KEY, hue::GREEN),
                };
                let key @ Area { low, high } = area.grown(-1.0);
                pen.fill(key, face);
                if *is_lit {
                    pen.fill(Area { low: vec2(low.x, high.y - 2.0), high }, hue::GREEN);
                }
                if let Some(icon) = icon {
                    icon.draw(pen, middle - vec2(0.0, 7.0), ink);
                }
                let row = if icon.is_some() { high.y - 11.0 } else { middle.y };
                pen.centred_text(name, vec2(middle.x + 0.5, row), ink);
            }
            Look::Slider { fraction, reading, stops } => {
                let knob = paint_track(pen, control, reading, *fraction);
                for stop in 0..*stops {
                    let x = control.along(stop as f32 / (stops - 1) as f32).x;
                    pen.line([vec2(x, knob.y - 3.0), vec2(x, knob.y + 3.0)], hue::DIM);
                }
                pen.line([vec2(control.along(0.0).x, knob.y), knob], hue::GREEN);
                pen.dot(knob, 3.5, hue::HOT);
            }
            Look::Timeline => {
                let shot = &self.bench.setup.shot;
                let reading = format!("{:.1} s", self.playhead * shot.seconds);
                let head = paint_track(pen, control, &reading, self.playhead);
                for key in shot.keys() {
                    pen.dot(vec2(control.along(key.when).x, head.y), 3.0, hue::AMBER);
                }
                pen.line([head - vec2(0.0, 7.0), head + vec2(0.0, 7.0)], hue::HOT);
            }
        }
    }
}

/// Draws a slider's name, reading and track, and gives the point at `fraction` along that.
fn paint_track(pen: &mut Pen, control: &Control, reading: &str, fraction: f32) -> Vec2 {
    let [from, at, to] =
        [0.0, fraction, 1.0].map(|fraction| control.along(fraction) + vec2(0.0, 6.5));
    let row = control.area.low.y + 10.0;
    pen.text(&control.name, vec2(from.x, row), hue::DIM);
    pen.text(reading, vec2(to.x - Pen::width(reading), row), hue::HOT);
    pen.line([from, to], hue::FAINT);
    at
}
