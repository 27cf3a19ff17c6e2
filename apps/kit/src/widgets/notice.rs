use crate::art::widgets::PANEL;
use crate::art::{TEXT, palette};
use crate::time::{Ease, Timer, Tween};
use crate::{Area, Canvas, Paint, transliterate, wrap};
use alloc::{string::String, vec::Vec};
use wobble_core::vec2;

/// A notice stays for this many seconds, and this many more for each character.
const MIN_TIME: f32 = 1.5;
const READING_TIME: f32 = 0.06;
const SLIDE_TIME: f32 = 0.2;
/// The maximum width of a line, in px.
const WIDEST: f32 = 280.0;
const LINE: f32 = 15.0;
const PADDING: f32 = 8.0;
const MAX_LINES: usize = 6;
const MAX_CHARACTERS: usize = 300;

/// A toast: a message that slides in, stays long enough to be read, and never blocks input.
#[derive(Clone, Debug, Default)]
pub struct Notice {
    text: String,
    lines: Vec<String>,
    timer: Timer,
    visibility: Tween,
}

impl Notice {
    /// Shows `text` in place of any other.
    pub fn show(&mut self, text: &str) {
        self.text = text.chars().take(MAX_CHARACTERS).collect();
        self.lines = wrap(&transliterate(&self.text), |line| TEXT.width(line) <= WIDEST)
            .take(MAX_LINES)
            .map(String::from)
            .collect();
        let characters: usize = self.lines.iter().map(String::len).sum();
        self.timer = Timer::new(MIN_TIME + READING_TIME * characters as f32);
        self.visibility.animate_to(1.0, SLIDE_TIME, Ease::Out);
    }

    /// Advances one frame.
    pub fn step(&mut self) {
        self.visibility.step();
        if self.timer.step() {
            self.visibility.animate_to(0.0, SLIDE_TIME, Ease::Smooth);
        }
    }

    /// The message, while it is visible.
    pub fn text(&self) -> Option<&str> {
        self.timer.is_running().then_some(&self.text)
    }

    /// Draws it with the middle of its top edge at `[x, top]`.
    pub fn draw(&self, canvas: &mut Canvas, [x, top]: [f32; 2], paint: Paint) {
        let visibility = self.visibility.value();
        if visibility == 0.0 {
            return;
        }
        let widths = self.lines.iter().map(|line| TEXT.width(line));
        let width = widths.fold(0.0, wobble_core::math::max) + 3.0 * PADDING;
        let top = top - (1.0 - visibility) * LINE;
        let paint = paint.faded(visibility);
        let height = self.lines.len() as f32 * LINE + 1.5 * PADDING;
        canvas.nine_slice(&PANEL, Area::new(x - width / 2.0, top, width, height), paint);
        for (index, line) in self.lines.iter().enumerate() {
            let y = top + 0.75 * PADDING + (index as f32 + 0.5) * LINE;
            canvas.centred_text(&TEXT, line, vec2(x, y), paint.tint(palette::PAPER));
        }
    }
}
