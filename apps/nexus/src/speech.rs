//! The bubble that a toy talks in.

use crate::context::Context;
use crate::plane;
use crate::world::{MIDDLE, TOUCH_SCREEN};
use wobble_contracts::hash_fields;
use wobble_core::{BodyId, math};
use wobble_kit::art::{TEXT, palette, scene};
use wobble_kit::time::{Ease, Timer, Tween};
use wobble_kit::{AffineExt, Canvas, at, whole_pixels};

const SECONDS: f32 = 1.8;
/// From a toy's middle up to the tip of the bubble's tail, and on up to the bubble's middle.
const TIP_HEIGHT: f32 = 26.0;
const TAIL: f32 = 16.0;
/// The width of the words that `speech.svg` holds without stretching, and its ends beside them.
const NATURAL_WIDTH: f32 = 20.0;
const END_WIDTH: f32 = 12.0;

#[derive(Debug, Default)]
pub struct Speech {
    line: Option<(BodyId, &'static str)>,
    size: Tween,
    timer: Timer,
}
hash_fields!(Speech { line, size, timer });

impl Speech {
    pub fn say(&mut self, speaker: BodyId, words: &'static str) {
        *self =
            Self { line: Some((speaker, words)), size: Tween::at(0.0), timer: Timer::new(SECONDS) };
        self.size.animate_to(1.0, 0.25, Ease::Back);
    }

    pub fn is_quiet(&self) -> bool {
        !self.timer.is_running()
    }

    pub fn step(&mut self) {
        if self.timer.step() {
            self.size.animate_to(0.0, 0.15, Ease::Smooth);
        }
        if self.size.step() && self.is_quiet() {
            self.line = None;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let Some((speaker, words)) = self.line else { return };
        let Ok(speaker) = context.physics.body(speaker) else { return };

        let x = whole_pixels(speaker.position().x);
        let y = whole_pixels(speaker.position().y);
        let width = TEXT.width(words);
        let max_shift = whole_pixels(MIDDLE - TOUCH_SCREEN.x - END_WIDTH - width / 2.0);
        let shift = math::limit(x - MIDDLE, max_shift) - (x - MIDDLE);

        let tip = at([x, y - TIP_HEIGHT]).scaled(self.size.value());
        let bubble = tip.moved([shift, -TAIL]);
        let paint = plane::LETTERS;
        for piece in scene::SPEECH.widened(math::max(width - NATURAL_WIDTH, 0.0)) {
            canvas.sprite(&piece, bubble, paint);
        }
        canvas.sprite(&scene::SPEECH_TAIL, tip.moved([0.0, -6.0]), paint);
        canvas.text(
            &TEXT,
            words,
            bubble.moved([whole_pixels(-width / 2.0), 4.0]),
            paint.tint(palette::INK),
        );
    }
}
