//! On-screen hints: the prompt over the pocket, the credit and the button legend.

use crate::context::Context;
use crate::plane;
use crate::pocket::MOUTH;
use crate::world::MIDDLE;
use wobble_contracts::hash_fields;
use wobble_kit::art::{SMALL_TEXT, palette, scene};
use wobble_kit::time::{Ease, Timer, Tween};
use wobble_kit::{AffineExt, Canvas, at};

const CREDIT: &str = "made with Wobble";
const CREDIT_AT: [f32; 2] = [10.0, 230.0];
const KEYS: [(&str, &str); 4] = [("A", "wave"), ("B", "hop"), ("X", "pop"), ("Pad", "tilt")];
/// The keys' baseline, and the room that each gets, in px.
const KEYS_Y: f32 = 526.0;
const KEY_WIDTH: f32 = 64.0;

#[derive(Debug)]
pub struct Hints {
    hint: Tween,
    hint_returns: Timer,
    /// The opacity of the tagline and the small print.
    words: Tween,
}
hash_fields!(Hints { hint, hint_returns, words });

impl Hints {
    pub fn new() -> Self {
        Self { hint: Tween::at(1.0), hint_returns: Timer::default(), words: Tween::at(0.0) }
    }

    pub fn hide_hint(&mut self) {
        self.hint.animate_to(0.0, 0.25, Ease::Smooth);
        self.hint_returns = Timer::default();
    }

    pub fn hint_again_soon(&mut self) {
        self.hint_returns = Timer::new(0.33);
    }

    pub fn show_words(&mut self) {
        self.words.animate_to(1.0, 0.7, Ease::Smooth);
    }

    pub fn words_opacity(&self) -> f32 {
        self.words.value()
    }

    pub fn step(&mut self) {
        if self.hint_returns.step() {
            self.hint.animate_to(1.0, 0.4, Ease::Smooth);
        }
        self.hint.step();
        self.words.step();
    }

    pub fn draw_hint(&self, canvas: &mut Canvas, context: &Context) {
        let dip = context.oscillate(1.3, 0.0);
        let paint = plane::SCREEN.faded(self.hint.value());
        let word = at(MOUTH).moved([0.0, -94.0 + 1.5 * context.oscillate(1.3, 1.15)]);
        canvas.sprite(&scene::TAP, word.turned(3.0 * context.oscillate(2.6, 0.0)), paint);
        canvas.sprite(&scene::ARROW, at(MOUTH).moved([0.0, -55.0 + 2.5 * dip]), paint);
    }

    pub fn draw_small_print(&self, canvas: &mut Canvas) {
        let paint = plane::SCREEN.faded(self.words_opacity());
        canvas.text(&SMALL_TEXT, CREDIT, at(CREDIT_AT), paint.tint(palette::MUTED));
        let mut left = MIDDLE - KEY_WIDTH * KEYS.len() as f32 / 2.0 + 14.0;
        for ((key, action), color) in KEYS.into_iter().zip(palette::STICKERS) {
            let transform = at([left, KEYS_Y]);
            canvas.text(&SMALL_TEXT, key, transform, paint.tint(color));
            let transform = transform.moved([SMALL_TEXT.width(key) + 4.0, 0.0]);
            canvas.text(&SMALL_TEXT, action, transform, paint.tint(palette::MUTED));
            left += KEY_WIDTH;
        }
    }
}
