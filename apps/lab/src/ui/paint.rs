//! Draws both screens.

use super::pad::on_top_screen;
use super::{Appearance, Control, FILE_LIST, PAD, PAD_SCALE, Page, SIDE, TOP_SCREEN};
use crate::screen::{Pen, colors};
use crate::visibility::Loss;
use crate::{Chart, Lab, chart};
use alloc::{format, vec::Vec};
use wobble_contracts::Surface;
use wobble_contracts::frame::{Color, Frame};
use wobble_core::{Vec2, vec2};
use wobble_kit::{Area, transliterate, wrap};

const TOUCH_SCREEN: Vec2 = vec2(320.0, 240.0);
/// The background of the pad and the chart.
const PANEL: Color = Color::hex(0x03_160c);
const BUTTON: Color = Color::hex(0x08_2e1a);
const HIGHLIGHTED_BUTTON: Color = Color::hex(0x11_5c33);
/// The margin round a notice, and the line height, in px.
const MARGIN: f32 = 10.0;
const LINE: f32 = 12.0;

impl Lab {
    pub(crate) fn paint(&self, frame: &mut Frame) {
        let mut pen = Pen::new(frame, Surface::Primary, &self.sprite_sheet);
        let projection = self.simulation.projection(self.camera(), TOP_SCREEN);
        let scene = pen.span(|pen| {
            self.simulation.draw(pen, projection);
            self.ripple.into_iter().for_each(|ripple| ripple.draw(pen));
        });
        self.paint_readouts(&mut pen);
        self.simulation.finish_picture(&mut pen, TOP_SCREEN);

        let top = core::mem::take(&mut frame.screen_mut(Surface::Primary).draws);
        let mut pen = Pen::new(frame, Surface::Auxiliary, &self.sprite_sheet);
        if self.page.has_pad() {
            pen.fill(PAD, PANEL);
            pen.preview(&top[scene], PAD, PAD_SCALE);
            if let Some((hint, color)) = self.pad_hint() {
                let left = vec2(PAD.middle().x - Pen::width(hint) / 2.0, PAD.high.y - 9.0);
                pen.caption(hint, left, color);
            }
        }
        if self.page == Page::Main {
            self.paint_chart(&mut pen);
        }
        for control in &self.controls {
            let clip = control.is_listed.then_some(FILE_LIST);
            pen.clipped(clip, |pen| self.paint_control(pen, control));
        }
        if let Page::Files { .. } = self.page
            && let Some([track, thumb]) = self.file_list.indicator()
        {
            pen.fill(track, BUTTON);
            pen.fill(thumb, colors::GREEN);
        }
        if let Some(cursor) = self.pointer.cursor() {
            pen.ring(cursor, 5.0, colors::AMBER);
            pen.dot(cursor, 1.5, colors::HOT);
        }
        if self.simulation.setup.has_effect {
            pen.overlay(TOUCH_SCREEN);
        }
        frame.screen_mut(Surface::Primary).draws = top;
    }

    fn pad_hint(&self) -> Option<(&'static str, Color)> {
        let is_on_shot = self.page == Page::Shot;
        if is_on_shot && self.timeline.has_unkeyed_view() {
            Some(("pick a time, then set key", colors::AMBER))
        } else if is_on_shot && self.has_dropped_keys {
            Some(("undo brings your keys back", colors::AMBER))
        } else {
            self.is_untouched.then_some(("drag to turn · tap to poke", colors::DIM))
        }
    }

    fn paint_readouts(&self, pen: &mut Pen) {
        let scene = self.simulation.setup.scene;
        let second_line = Pen::CORNER + vec2(0.0, LINE + 1.0);
        pen.caption(scene.title, Pen::CORNER, colors::HOT);
        if scene.caveat.is_empty() {
            pen.corner_caption(self.simulation.hint(), TOP_SCREEN, colors::DIM);
        } else {
            pen.caption(self.simulation.hint(), second_line, colors::DIM);
        }
        let mut left = vec2(Pen::CORNER.x, TOP_SCREEN.y - LINE);
        for line in self.simulation.readout().rsplit('\n') {
            pen.caption(line, left, colors::GREEN);
            left.y -= LINE + 1.0;
        }
        if self.is_paused {
            let left = TOP_SCREEN.x - Pen::CORNER.x - Pen::width("paused");
            pen.caption("paused", vec2(left, second_line.y), colors::AMBER);
        }
        if let Some(point) = self
            .stylus
            .or(self.pointer.cursor().filter(|at| self.page.has_pad() && PAD.contains(*at)))
        {
            pen.ring(on_top_screen(point), 7.0, colors::AMBER);
        }
        match (self.notice.text(), self.visibility.loss()) {
            (Some(text), _) => paint_notice(pen, &transliterate(text)),
            (None, Some(Loss::Bodies)) => {
                paint_notice(pen, "Bodies have flown out of view. Reset brings them back.");
            }
            (None, Some(Loss::View)) if self.page.has_pad() => {
                paint_notice(pen, "The camera has lost the scene. Tap reset view.");
            }
            _ => {}
        }
    }

    fn paint_chart(&self, pen: &mut Pen) {
        pen.fill(SIDE, PANEL);
        let area = SIDE.grown(-5.0);
        if let Some(names) = self.simulation.legend {
            chart::draw_lines(pen, area, names, &self.simulation.plot);
        } else if let Chart::Bars(histogram) = self.simulation.chart() {
            histogram.draw(pen, area);
        }
    }

    fn paint_control(&self, pen: &mut Pen, control: &Control) {
        let Control { area, name, action, appearance, is_highlighted, .. } = control;
        let middle = control.area.middle();
        match appearance {
            Appearance::Label => pen.centred_text(name, middle, colors::HOT),
            Appearance::Heading => {
                pen.text(name, vec2(control.along(0.0).x, middle.y), colors::DIM)
            }
            Appearance::Button { icon } => {
                let (face, ink) = match (action, is_highlighted) {
                    (None, _) => (PANEL, colors::FAINT),
                    _ if *action == self.pressed => (colors::DIM, Color::WHITE),
                    (_, true) => (HIGHLIGHTED_BUTTON, Color::WHITE),
                    (_, false) => (BUTTON, colors::GREEN),
                };
                let key @ Area { low, high } = area.grown(-1.0);
                pen.fill(key, face);
                if *is_highlighted {
                    pen.fill(Area { low: vec2(low.x, high.y - 2.0), high }, colors::GREEN);
                }
                if let Some(icon) = icon {
                    icon.draw(pen, middle - vec2(0.0, 7.0), ink);
                }
                let row = if icon.is_some() { high.y - 11.0 } else { middle.y };
                pen.centred_text(name, vec2(middle.x + 0.5, row), ink);
            }
            Appearance::Slider { fraction, readout, stops } => {
                let knob = paint_track(pen, control, readout, *fraction);
                for stop in 0..*stops {
                    let x = control.along(stop as f32 / (stops - 1) as f32).x;
                    pen.line([vec2(x, knob.y - 3.0), vec2(x, knob.y + 3.0)], colors::DIM);
                }
                pen.line([vec2(control.along(0.0).x, knob.y), knob], colors::GREEN);
                pen.dot(knob, 3.5, colors::HOT);
            }
            Appearance::Timeline => {
                let shot = &self.simulation.setup.shot;
                let readout = format!("{:.1} s", self.timeline.seconds(shot));
                let head = paint_track(pen, control, &readout, self.timeline.position(shot));
                for key in shot.keys() {
                    pen.dot(vec2(control.along(key.when).x, head.y), 3.0, colors::AMBER);
                }
                pen.line([head - vec2(0.0, 7.0), head + vec2(0.0, 7.0)], colors::HOT);
            }
        }
    }
}

fn paint_notice(pen: &mut Pen, text: &str) {
    let lines: Vec<_> = wrap(text, |line| Pen::width(line) < TOP_SCREEN.x - 6.0 * MARGIN).collect();
    let height = lines.len() as f32 * LINE + MARGIN;
    let area = Area::new(2.0 * MARGIN, 205.0 - height, TOP_SCREEN.x - 4.0 * MARGIN, height);
    pen.fill(area.grown(1.0), colors::AMBER);
    pen.fill(area, colors::DARK);
    for (line, row) in lines.iter().zip(area.grown(-MARGIN / 2.0).cells(1, lines.len())) {
        pen.centred_text(line, row.middle(), colors::AMBER);
    }
}

/// Draws a slider's name, value and track. Returns the point at `fraction` of the track.
fn paint_track(pen: &mut Pen, control: &Control, readout: &str, fraction: f32) -> Vec2 {
    let [from, at, to] =
        [0.0, fraction, 1.0].map(|fraction| control.along(fraction) + vec2(0.0, 6.5));
    let row = control.area.low.y + 10.0;
    pen.text(&control.name, vec2(from.x, row), colors::DIM);
    pen.text(readout, vec2(to.x - Pen::width(readout), row), colors::HOT);
    pen.line([from, to], colors::FAINT);
    at
}
