//! What follows a win: confetti, a fanfare, and a card on which the stars appear one by one.

use super::Action;
use super::banner::Banner;
use super::progress::Score;
use crate::render::goal;
use alloc::{format, vec::Vec};
use wobble_contracts::frame::{Priority, Sound, Voice};
use wobble_contracts::hash_fields;
use wobble_core::math::min;
use wobble_core::vec2;
use wobble_kit::art::{TEXT, bits, icons, palette, toys};
use wobble_kit::time::{frames, oscillate};
use wobble_kit::widgets::Widget;
use wobble_kit::{AffineExt, Area, Canvas, Paint, Random, at};

const CARD: Area = Area::new(44.0, 34.0, 232.0, 140.0);
const BUTTONS: Area = Area::new(52.0, 122.0, 216.0, 44.0);
/// The frame in which the card appears, and the frames from one star to the next.
const CARD_AT: u32 = frames(0.9);
const STAR_EVERY: u32 = frames(0.28);
/// The fanfare is a major arpeggio, in Hz, with this many frames for each note.
const FANFARE: [f32; 5] = [523.0, 659.0, 784.0, 1047.0, 1319.0];
const NOTE_FRAMES: u32 = 5;
const STAR_NOTES: [f32; 3] = [392.0, 523.0, 784.0];
const CONFETTI: usize = 60;
const CONFETTI_FRAMES: u32 = frames(5.0);

#[derive(Debug)]
pub struct Celebration {
    pub banner: Banner,
    score: Score,
    /// The most ink that earns another star.
    next_star: Option<u32>,
    age: u32,
}
hash_fields!(Celebration { score, age } skip { banner, next_star });

impl Celebration {
    pub fn new(score: Score, rules: &crate::scene::Rules) -> Self {
        let (praise, next_star) = match score.stars {
            1 => ("Solved!", Some(rules.two_stars)),
            2 => ("Lovely!", Some(rules.three_stars)),
            _ => ("Perfect!", None),
        };
        Self { banner: Banner::new(praise), score, next_star, age: 0 }
    }

    pub fn step(&mut self, sounds: &mut Vec<Sound>) {
        self.age = self.age.saturating_add(1);
        for (index, pitch) in (1..).zip(FANFARE) {
            sounds.extend(
                (self.age == index * NOTE_FRAMES).then(|| Sound::new(Voice::Pop, pitch, 0.6)),
            );
        }
        for (index, pitch) in (1..=self.score.stars).zip(STAR_NOTES) {
            let is_due = self.age == CARD_AT + index * STAR_EVERY;
            sounds.extend(is_due.then(|| Sound::new(Voice::Boing, pitch, 0.6)));
        }
    }

    pub fn lay_out(&self, has_next: bool, widgets: &mut Vec<Widget<Action>>) {
        if self.age < CARD_AT {
            return;
        }
        widgets.push(Widget::background(CARD));
        let buttons = [
            ("Puzzles", Action::Grid, &icons::MORE),
            ("Retry", Action::Go, &icons::RESET),
            ("Next", Action::Next, &icons::PLAY),
        ];
        let count = buttons.len() - usize::from(!has_next);
        for ((name, action, icon), area) in buttons.into_iter().zip(BUTTONS.cells(count, 1)) {
            let button = Widget::button(area, name, action).icon(icon);
            widgets.push(button.highlighted(action == Action::Next));
        }
    }

    /// Draws the stars and the score over the card's widgets.
    pub fn draw_card(&self, canvas: &mut Canvas) {
        let Some(shown) = self.age.checked_sub(CARD_AT) else { return };
        for (index, side) in (1..).zip([-1.0_f32, 0.0, 1.0]) {
            let middle = vec2(CARD.middle().x + 58.0 * side, 66.0 + 6.0 * side.abs());
            let transform = at(middle).turned(12.0 * side).scaled(1.2 - 0.2 * side.abs());
            canvas.sprite(&toys::STAR, transform, Paint::PLAIN.tint(palette::SHADOW).faded(0.6));
            let age = shown.checked_sub(index * STAR_EVERY).filter(|_| index <= self.score.stars);
            if let Some(age) = age {
                let left = 1.0 - min(age as f32 / STAR_EVERY as f32, 1.0);
                let rock = 4.0 * oscillate(age, frames(1.6)) - 50.0 * left * left;
                goal::star(canvas, transform.turned(rock).scaled(1.0 + left * left), Paint::PLAIN);
            }
        }
        let line = match (self.score.ink, self.next_star) {
            (0, _) => "Not a drop of ink".into(),
            (ink, Some(most)) => format!("{ink} ink. Use {most} for another star."),
            (ink, None) => format!("Only {ink} ink"),
        };
        canvas.centred_text(
            &TEXT,
            &line,
            vec2(CARD.middle().x, 108.0),
            Paint::PLAIN.tint(palette::DIM),
        );
    }

    /// Draws confetti that falls down both screens, on a canvas in console coordinates.
    pub fn draw_confetti(&self, canvas: &mut Canvas) {
        if self.age > CONFETTI_FRAMES {
            return;
        }
        let mut random = Random::new(self.score.ink);
        let shapes = [&bits::RING, &bits::SQUIGGLE, &bits::PLUS, &bits::WEDGE];
        let paint = Paint::PLAIN.depth(0.6).priority(Priority::Particle);
        for index in 0..CONFETTI {
            let start = vec2(random.between([0.0, 400.0]), random.between([-160.0, -10.0]));
            let fall = random.between([2.6, 5.0]) * self.age as f32;
            let sway = 14.0 * oscillate(self.age + 11 * index as u32, frames(1.1));
            let transform = at(start + vec2(sway, fall)).turned(random.sign() * fall).scaled(1.2);
            let color = palette::STICKERS[index % palette::STICKERS.len()];
            canvas.sprite(shapes[index % shapes.len()], transform, paint.tint(color));
        }
    }
}
