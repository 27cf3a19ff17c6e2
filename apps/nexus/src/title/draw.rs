//! Drawing the title.

use super::{AREA, LetterState, Title};
use crate::context::Context;
use crate::gaze::Gaze;
use crate::plane;
use wobble_contracts::frame::{Color, Priority};
use wobble_kit::art::{Capital, palette, scene};
use wobble_kit::{AffineExt, Canvas, at, headline};

/// The colour of the placeholder for a letter that has not arrived.
const EMPTY_SLOT: Color = Color::hex(0x30_2556);
/// The glows behind the title: how far across its area each is, and its colour.
const HAZE: [(f32, Color); 3] =
    [(0.2, palette::PINK), (0.5, palette::YELLOW), (0.8, palette::CYAN)];
/// The period of the letters' bobbing, and the delay from each letter to the next, in seconds.
const BOB_PERIOD: f32 = 3.81;
const BOB_STAGGER: f32 = 0.41;

impl Title {
    /// The haze, and the slots of the letters that have yet to arrive.
    pub fn draw_behind(&self, canvas: &mut Canvas, context: &Context) {
        let ([left, top], [width, height]) = AREA;
        for (across, color) in HAZE {
            let transform = at([left + across * width, top + height / 2.0]).stretched([4.8, 3.8]);
            canvas.sprite(
                &scene::GLOW,
                transform,
                plane::HAZE.tint(color).faded(0.36 * self.haze.value()),
            );
        }
        let paint = plane::SCREEN.tint(EMPTY_SLOT).depth(-0.5).priority(Priority::Decoration);
        for member in self.members.iter().filter(|it| it.state != LetterState::Home) {
            let letter = &member.letter;
            let transform = at(context.layout.slot(letter.view).centre()).turned(letter.tilt);
            canvas.sprite(&letter.capital.body, transform.scaled(letter.scale), paint);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context, gaze: &Gaze) {
        let lean = self.lean.value();
        let out = self.members.iter().enumerate();
        let out = out.filter(|(_, member)| member.state != LetterState::Pocketed);
        let letters = out.map(|(index, member)| {
            let bob = context.oscillate(BOB_PERIOD, BOB_STAGGER * (self.len() - index) as f32);
            let transform =
                context.layout.transform(member.letter.view).moved([0.0, -0.65 * (1.0 + bob)]);
            (&member.letter, transform.turned(0.8 * bob + lean))
        });
        headline::draw(canvas, letters, plane::LETTERS, |canvas, letter, transform| {
            if letter.capital.character == Capital::FACE {
                self.face.draw(canvas, transform, gaze, plane::LETTERS);
            }
        });
    }
}
