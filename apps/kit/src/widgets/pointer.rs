//! The stylus, or a cursor that the d-pad moves and A presses.

use crate::art::widgets::POINTER;
use crate::{AffineExt, Area, Canvas, Controls, Paint, Stylus, at};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_contracts::{Surface, hash_fields};
use wobble_core::math::min;
use wobble_core::{Vec2, vec2};

/// Where the cursor can be.
const SCREEN: Area = Area::new(0.0, 0.0, 319.0, 239.0);
/// The cursor's initial speed, acceleration and top speed, in px a frame. A tap moves it a few
/// pixels, and it crosses the screen in a second and a half.
const INITIAL_SPEED: f32 = 0.8;
const ACCELERATION: f32 = 0.15;
const TOP_SPEED: f32 = 4.0;
/// The touch id of the cursor. No real touch has it, so the two are never confused.
const CURSOR_ID: u8 = u8::MAX;
const DIRECTIONS: [(Buttons, Vec2); 4] = [
    (Buttons::LEFT, vec2(-1.0, 0.0)),
    (Buttons::RIGHT, vec2(1.0, 0.0)),
    (Buttons::UP, vec2(0.0, -1.0)),
    (Buttons::DOWN, vec2(0.0, 1.0)),
];

/// The phase of a stroke: one press, drag and release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The pointer went down in this frame.
    Down,
    /// The pointer is still down.
    Held,
    /// The pointer was lifted in this frame.
    Lifted,
    /// It was interrupted, and should have no effect.
    Cancelled,
}

impl Phase {
    /// Whether the stroke is still on the screen.
    pub fn is_down(self) -> bool {
        matches!(self, Self::Down | Self::Held)
    }
}

/// A pointer event, from either the stylus or the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerEvent {
    /// The phase of the stroke.
    pub phase: Phase,
    /// The position, in the touch screen's pixels.
    pub point: Vec2,
    /// Whether it has been short and still enough for a tap.
    pub is_tap: bool,
}

/// Merges the stylus and a d-pad cursor into one pointer. The cursor appears when the d-pad or A is
/// used, and hides when the screen is touched.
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
        Self { controls, point: SCREEN.middle(), speed: INITIAL_SPEED, shows_cursor: false }
    }
}

impl Pointer {
    /// Reads a frame's input. Returns the newly pressed buttons and the pointer event, if any.
    pub fn read(&mut self, input: &Input) -> (Buttons, Option<PointerEvent>) {
        let held = DIRECTIONS.iter().filter(|(button, _)| input.buttons.contains(*button));
        let direction = held.fold(Vec2::ZERO, |sum, (_, direction)| sum + *direction);
        let clicks = input.buttons.contains(Buttons::A);
        self.shows_cursor =
            input.touches.is_empty() && (self.shows_cursor || clicks || direction != Vec2::ZERO);
        self.point = SCREEN.nearest(self.point + direction * self.speed);
        self.speed = if direction == Vec2::ZERO {
            INITIAL_SPEED
        } else {
            min(self.speed + ACCELERATION, TOP_SPEED)
        };

        let changes = if self.shows_cursor && clicks {
            let touch =
                Touch::new(CURSOR_ID, Surface::Auxiliary, self.point.x as u16, self.point.y as u16);
            self.controls.read(&Input::default().buttons(input.buttons).touch(touch))
        } else {
            self.controls.read(input)
        };
        (changes.pressed, changes.stylus.map(|stylus| self.convert(stylus)))
    }

    fn convert(&mut self, stylus: Stylus) -> PointerEvent {
        let (phase, contact) = match stylus {
            Stylus::Down(contact) => (Phase::Down, contact),
            Stylus::Held(contact) => (Phase::Held, contact),
            Stylus::Lifted(contact) => (Phase::Lifted, contact),
            Stylus::Cancelled => {
                return PointerEvent { phase: Phase::Cancelled, point: self.point, is_tap: false };
            }
        };
        let point = contact.point - Surface::Auxiliary.screen_origin().map(f32::from).into();
        if !self.shows_cursor {
            self.point = point;
        }
        PointerEvent { phase, point, is_tap: contact.is_tap() }
    }

    /// Where the cursor is, while it shows.
    pub fn cursor(&self) -> Option<Vec2> {
        self.shows_cursor.then_some(self.point)
    }

    pub(super) fn move_cursor(&mut self, to: Vec2) {
        self.point = to;
    }

    /// Draws the cursor on a canvas for the touch screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        if let Some(point) = self.cursor() {
            let scale = if self.controls.stylus().is_some() { 0.8 } else { 1.0 };
            canvas.sprite(&POINTER, at(point).scaled(scale), Paint::PLAIN);
        }
    }
}
