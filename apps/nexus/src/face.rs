//! The O's face, and the eyes that it shares with the pocket.

use crate::gaze::Gaze;
use wobble_contracts::frame::Affine;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::hash_fields;
use wobble_core::{Vec2, vec2};
use wobble_kit::art::face;
use wobble_kit::time::{Timer, frames};
use wobble_kit::{AffineExt, Canvas, Paint, Random};

/// Seconds between blinks.
const BLINK_EVERY: [f32; 2] = [2.2, 5.2];
const BLINK_SECONDS: f32 = 0.13;
/// Its mouth falls open once its eyes have turned this far after something.
const MOUTH_OPEN_THRESHOLD: f32 = 0.5;

/// The O's waking animation after it lands: each mood, and the frame at which it starts.
const WAKING: [(u32, Mood); 5] = [
    (frames(0.22), Mood::Awake),
    (frames(0.44), Mood::Left),
    (frames(0.8), Mood::Right),
    (frames(1.12), Mood::Asleep),
    (frames(1.25), Mood::Awake),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Awake,
    Asleep,
    Left,
    Right,
    Happy,
    Wincing,
}

impl StateHash for Mood {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(*self as u32);
    }
}

#[derive(Debug)]
pub struct Face {
    mood: Mood,
    /// The time until the mood ends, or until the next blink while awake.
    timer: Timer,
    /// The frames since it landed, during the waking animation.
    waking: Option<u32>,
}
hash_fields!(Face { mood, timer, waking });

impl Face {
    /// A face that is braced for its flight.
    pub fn new() -> Self {
        Self { mood: Mood::Wincing, timer: Timer::default(), waking: None }
    }

    pub fn start_waking(&mut self) {
        *self = Self { mood: Mood::Asleep, timer: Timer::default(), waking: Some(0) };
    }

    pub fn set_mood(&mut self, mood: Mood, seconds: f32) {
        *self = Self { mood, timer: Timer::new(seconds), waking: None };
    }

    pub fn step(&mut self, random: &mut Random) {
        if let Some(age) = &mut self.waking {
            *age += 1;
            match WAKING.iter().position(|(from, _)| from == age) {
                Some(last) if last == WAKING.len() - 1 => self.rest(random),
                Some(index) => self.mood = WAKING[index].1,
                None => {}
            }
        } else if self.timer.step() {
            match self.mood {
                Mood::Awake => self.set_mood(Mood::Asleep, BLINK_SECONDS),
                _ => self.rest(random),
            }
        }
    }

    fn rest(&mut self, random: &mut Random) {
        self.set_mood(Mood::Awake, random.between(BLINK_EVERY));
    }

    pub fn draw(&self, canvas: &mut Canvas, transform: Affine, gaze: &Gaze, paint: Paint) {
        let direction = match self.mood {
            Mood::Left => vec2(-1.0, 0.0),
            Mood::Right => vec2(1.0, 0.0),
            _ => gaze.direction_from(&transform),
        };
        let transform = transform.moved((direction * 1.5).into());
        let mouth = match self.mood {
            Mood::Happy => &face::MOUTH_GRIN,
            Mood::Wincing => &face::MOUTH_GRIT,
            Mood::Left | Mood::Right => &face::MOUTH_OH,
            _ if direction.length_squared() > MOUTH_OPEN_THRESHOLD * MOUTH_OPEN_THRESHOLD => {
                &face::MOUTH_OH
            }
            _ => &face::MOUTH_SMILE,
        };
        canvas.sprite(&face::CHEEKS, transform.moved([0.0, 5.0]), paint);
        canvas.sprite(mouth, transform.moved([0.0, 10.0]), paint);
        draw_eyes(canvas, transform.moved([0.0, -6.0]), 8.2, self.mood, direction, paint);
    }
}

/// Draws an eye `apart` px to each side of `transform`.
pub fn draw_eyes(
    canvas: &mut Canvas,
    transform: Affine,
    apart: f32,
    mood: Mood,
    direction: Vec2,
    paint: Paint,
) {
    /// How far a pupil moves in its eye, in px.
    const ROLL: Vec2 = vec2(1.7, 2.6);
    /// Pupils that are dead centre stare.
    const INWARD: f32 = 0.7;
    for side in [-1.0, 1.0] {
        let eye = transform.moved([side * apart, 0.0]);
        match mood {
            Mood::Asleep => canvas.sprite(&face::EYE_SHUT, eye, paint),
            Mood::Happy => canvas.sprite(&face::EYE_HAPPY, eye, paint),
            Mood::Wincing => canvas.sprite(&face::EYE_WINCE, eye.stretched([-side, 1.0]), paint),
            Mood::Awake | Mood::Left | Mood::Right => {
                let pupil = eye.moved([direction.x * ROLL.x - side * INWARD, direction.y * ROLL.y]);
                canvas.sprite(&face::EYE, eye, paint);
                canvas.sprite(&face::PUPIL, pupil, paint);
            }
        }
    }
}
