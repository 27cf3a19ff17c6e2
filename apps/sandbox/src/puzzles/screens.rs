//! Puts both screens together.

use super::catalog::BUILT_IN;
use super::draw::top_viewport;
use super::grid::draw_stars;
use super::{Action, Playing, Puzzles};
use crate::camera::{CANVAS, Viewport};
use crate::ui::DOCK;
use alloc::format;
use wobble_contracts::Surface;
use wobble_contracts::frame::Frame;
use wobble_core::vec2;
use wobble_kit::art::widgets::PANEL;
use wobble_kit::art::{TEXT, icons, palette};
use wobble_kit::{Area, Canvas, Paint, at};

/// The height of the title's wave at rest and after a win, in px.
const WAVES: [f32; 2] = [1.5, 7.0];

impl Puzzles {
    pub(super) fn paint(&self, frame: &mut Frame) {
        let console = &mut Canvas::new(frame, &self.atlas);
        self.backdrop.draw(console, self.frame);
        match &self.playing {
            Some(playing) => {
                self.draw_top(&mut console.on(Surface::Primary), playing);
                let canvas = &mut console.on(Surface::Auxiliary);
                let attempt = &playing.attempt;
                attempt.draw_world(
                    canvas,
                    &Viewport::new(attempt.plan.scene.view, CANVAS),
                    self.frame,
                );
                attempt.draw_strokes(canvas);
                canvas.fill(
                    DOCK.low.into(),
                    DOCK.size().into(),
                    Paint::PLAIN.tint(palette::SHADOW),
                );
            }
            None => self.draw_totals(&mut console.on(Surface::Primary)),
        }

        let canvas = &mut console.on(Surface::Auxiliary);
        self.panel.draw(canvas, |canvas, widget, _| {
            if let Some(Action::Open(slot)) = widget.action {
                self.grid.draw_card(canvas, slot, widget.area, self.progress());
            }
        });
        if let Some(Playing { attempt, celebration, .. }) = self.playing.as_deref() {
            let shows_tools =
                self.panel.widgets.iter().any(|it| matches!(it.action, Some(Action::Pick(_))));
            attempt.draw_supplies(canvas, shows_tools);
            attempt.ghost.iter().for_each(|ghost| ghost.draw_stylus(canvas));
            celebration.iter().for_each(|celebration| celebration.draw_card(canvas));
        }
        self.pointer.draw(canvas);
        // A notice on the touch screen would cover what it refers to.
        self.notice.draw(&mut console.on(Surface::Primary), [200.0, 8.0], Paint::PLAIN.depth(0.5));
        if let Some(celebration) = self.playing.as_ref().and_then(|it| it.celebration.as_ref()) {
            celebration.draw_confetti(console);
        }
    }

    fn draw_top(&self, canvas: &mut Canvas, playing: &Playing) {
        let Playing { attempt, level, banner, celebration } = playing;
        let best = self.progress().score(&level.key);
        if let Some(viewport) = top_viewport(&level.scene) {
            attempt.draw_world(canvas, &viewport, self.frame);
            attempt.draw_tilt(
                canvas,
                wobble_kit::AffineExt::scaled(at([380.0, 20.0]), 0.6),
                self.frame,
            );
            let number = level.number.map(|index| format!("{}", index + 1)).unwrap_or_default();
            canvas.centred_text(&TEXT, &number, vec2(20.0, 14.0), Paint::PLAIN.tint(palette::DIM));
            draw_stars(canvas, vec2(20.0, 28.0), best.map_or(0, |best| best.stars), 0.45);
        } else {
            if let Some(index) = level.number {
                let number = format!("Puzzle {} of {}", index + 1, BUILT_IN.len());
                canvas.centred_text(
                    &TEXT,
                    &number,
                    vec2(200.0, 28.0),
                    Paint::PLAIN.tint(palette::DIM),
                );
            }
            if celebration.is_none() {
                banner.draw(canvas, self.frame, WAVES[0]);
            }
            attempt.draw_panel(canvas, best, self.frame);
        }
        celebration.iter().for_each(|it| it.banner.draw(canvas, self.frame, WAVES[1]));
    }

    fn draw_totals(&self, canvas: &mut Canvas) {
        const AREA: Area = Area::new(100.0, 150.0, 200.0, 44.0);
        self.banner.draw(canvas, self.frame, WAVES[0]);
        let scores = || BUILT_IN.iter().filter_map(|(key, _)| self.progress().score(key));
        let stars = scores().map(|score| score.stars as usize).sum();
        let totals = [
            (&icons::TICK, scores().count(), BUILT_IN.len()),
            (&icons::STAR, stars, 3 * BUILT_IN.len()),
        ];
        canvas.nine_slice(&PANEL, AREA, Paint::PLAIN.faded(0.9));
        for ((icon, count, all), cell) in totals.into_iter().zip(AREA.grown(-4.0).cells(2, 1)) {
            let left = vec2(cell.low.x + 20.0, cell.middle().y);
            canvas.sprite(icon, at(left), Paint::PLAIN);
            let text = format!("{count} of {all}");
            canvas.text_from(
                &TEXT,
                &text,
                left + vec2(17.0, 0.0),
                Paint::PLAIN.tint(palette::PAPER),
            );
        }
    }
}
