//! The stylus, or a cursor that the d-pad moves and A presses.

use crate::art::widgets::POINTER;
use crate::{Area, Canvas, Controls, Paint, Place, Stylus, at};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_contracts::{Surface, hash_fields};
use wobble_core::math::min;
use wobble_core::{Vec2, vec2};

/// Where the cursor can be.
const SCREEN: Area = Area::new(0.0, 0.0, 319.0, 239.0);
/// The cursor's speed at first, its gain each frame and its most, in px a frame. A tap moves it
/// a pixel or three, and it crosses the screen in a second and a half.
const FIRST_SPEED: f32 = 0.8;
const GAIN: f32 = 0.15;
const TOP_SPEED: f32 = 4.0;
/// No real contact has this id, so neither is taken for the other.
const CURSOR_ID: u8 = u8::MAX;
const WAYS: [(Buttons, Vec2); 4] = [
    (Buttons::LEFT, vec2(-1.0, 0.0)),
    (Buttons::RIGHT, vec2(1.0, 0.0)),
    (Buttons::UP, vec2(0.0, -1.0)),
    (Buttons::DOWN, vec2(0.0, 1.0)),
];

/// How far a stroke has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It has just begun.
    Down,
    /// It goes on.
    Held,
    /// It has ended.
    Lifted,
    /// It was broken off, and should come to nothing.
    Cancelled,
}

impl Phase {
    /// Whether the stroke is still on the screen.
    pub fn is_down(self) -> bool {
        matches!(self, Self::Down | Self::Held)
    }
}

/// A moment of a stroke, whichever made it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointing {
    /// How far it has got.
    pub phase: Phase,
    /// In the touch screen's pixels.
    pub point: Vec2,
    /// Whether it has been short and still enough for a tap.
    pub is_tap: bool,
}

/// Makes the buttons as good as a stylus. The cursor shows from when they are used until the
/// screen is touched.
#[derive(Clone, Debug)]
pub struct Pointer {
    controls: Controls,
    point: Vec2,
    speed: f32,
    shows_cursor: bool,
}
hash_fields!(Pointer { controls, point, speed, shows_cursor });

impl Default for Pointer {
    fn default() -> Self {
        let controls = Controls::default();
        Self { controls, point: SCREEN.middle(), speed: FIRST_SPEED, shows_cursor: false }
    }
}

impl Pointer {
    /// Takes a frame's input, and gives the buttons that went down and what the pointer did.
    pub fn read(&mut self, input: &Input) -> (Buttons, Option<Pointing>) {
        let held = WAYS.iter().filter(|(button, _)| input.buttons.contains(*button));
        let way = held.fold(Vec2::ZERO, |sum, (_, way)| sum + *way);
        let clicks = input.buttons.contains(Buttons::A);
        self.shows_cursor =
            input.touches.is_empty() && (self.shows_cursor || clicks || way != Vec2::ZERO);
        self.point = SCREEN.nearest(self.point + way * self.speed);
        self.speed =
            if way == Vec2::ZERO { FIRST_SPEED } else { min(self.speed + GAIN, TOP_SPEED) };

        let edges = if self.shows_cursor && clicks {
            let touch =
                Touch::new(CURSOR_ID, Surface::Auxiliary, self.point.x as u16, self.point.y as u16);
            self.controls.read(&Input::default().buttons(input.buttons).touch(touch))
        } else {
            self.controls.read(input)
        };
        (edges.pressed, edges.stylus.map(|stylus| self.follow(stylus)))
    }

    fn follow(&mut self, stylus: Stylus) -> Pointing {
        let (phase, contact) = match stylus {
            Stylus::Down(contact) => (Phase::Down, contact),
            Stylus::Held(contact) => (Phase::Held, contact),
            Stylus::Lifted(contact) => (Phase::Lifted, contact),
            Stylus::Cancelled => {
                return Pointing { phase: Phase::Cancelled, point: self.point, is_tap: false };
            }
        };
        let point = contact.point - Surface::Auxiliary.screen_origin().map(f32::from).into();
        if !self.shows_cursor {
            self.point = point;
        }
        Pointing { phase, point, is_tap: contact.is_tap() }
    }

    /// Where the cursor is, while it shows.
    pub fn cursor(&self) -> Option<Vec2> {
        self.shows_cursor.then_some(self.point)
    }

    /// Draws the cursor on a canvas for the touch screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        if let Some(point) = self.cursor() {
            let scale = if self.controls.stylus().is_some() { 0.8 } else { 1.0 };
            canvas.sprite(&POINTER, at(point).scaled(scale), Paint::PLAIN);
        }
    }
}
