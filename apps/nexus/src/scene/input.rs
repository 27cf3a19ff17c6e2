//! Handles the stylus and the buttons.

use super::{Phase, Scene};
use crate::face::Mood;
use crate::pocket::Pocket;
use crate::sparks::Spark;
use wobble_contracts::frame::Voice;
use wobble_contracts::hash_fields;
use wobble_contracts::input::{Buttons, Input};
use wobble_core::{Burst, Result, Vec2};
use wobble_kit::time::Timer;
use wobble_kit::{Contact, Controls, Stylus};

/// A second tap on empty space within this many seconds and px starts a wave.
const DOUBLE_TAP_SECONDS: f32 = 0.34;
const DOUBLE_TAP_REACH: f32 = 40.0;
/// How far the stylus squashes the pocket.
const PRESS: f32 = 0.75;

#[derive(Debug, Default)]
pub struct InputState {
    pub controls: Controls,
    on_pocket: bool,
    last_tap: Vec2,
    double_tap: Timer,
}
hash_fields!(InputState { controls, on_pocket, last_tap, double_tap });

impl Scene {
    pub fn handle_input(&mut self, input: &Input) -> Result<()> {
        let changes = self.input_state.controls.read(input);
        self.input_state.double_tap.step();
        if changes.stylus.is_some() || !input.buttons.is_empty() {
            self.idle.interrupt();
        }
        match changes.stylus {
            Some(Stylus::Down(contact)) => self.touch(contact)?,
            Some(Stylus::Held(contact)) => self.drag(contact.point)?,
            Some(Stylus::Lifted(contact)) => self.end_stroke(Some(contact))?,
            Some(Stylus::Cancelled) => self.end_stroke(None)?,
            None => {}
        }
        changes.pressed.iter().try_for_each(|button| self.press(button))
    }

    fn press(&mut self, button: Buttons) -> Result<()> {
        match (self.phase, button) {
            (Phase::Sleep, Buttons::A) => self.open()?,
            (Phase::Spill { frame }, Buttons::A | Buttons::B | Buttons::X | Buttons::Y) => {
                self.skip_spill(frame)?
            }
            (Phase::Play, Buttons::A) => self.title.wave(),
            (Phase::Play, Buttons::B) => self.title.hop_one(&mut self.context, 1.0)?,
            (Phase::Play, Buttons::X | Buttons::Y) => self.pop()?,
            _ => {}
        }
        Ok(())
    }

    fn touch(&mut self, contact: Contact) -> Result<()> {
        if self.toys.grab(&mut self.context, contact.point)? {
            Ok(())
        } else if Pocket::contains(contact.point) {
            self.input_state.on_pocket = true;
            self.pocket.press(&mut self.context, PRESS)
        } else {
            self.touch_empty_space(contact)
        }
    }

    fn touch_empty_space(&mut self, contact: Contact) -> Result<()> {
        let input_state = &mut self.input_state;
        let is_second = input_state.double_tap.is_running()
            && contact.is_near(input_state.last_tap, DOUBLE_TAP_REACH);
        input_state.last_tap = contact.point;
        input_state.double_tap =
            if is_second { Timer::default() } else { Timer::new(DOUBLE_TAP_SECONDS) };
        match self.phase {
            Phase::Spill { frame } => self.skip_spill(frame)?,
            Phase::Play if is_second => self.title.wave(),
            _ => {}
        }
        self.context.sounds.play(Voice::Click, 1800.0, 0.2, contact.point);
        self.context.burst(Spark::Bottom, Burst::new().at(contact.point).count(6).speed_scale(0.28))
    }

    fn drag(&mut self, point: Vec2) -> Result<()> {
        let Some(toy) = self.toys.held() else { return Ok(()) };
        if Pocket::is_over_mouth(point) {
            self.pocket.open_wide();
        }
        toy.drag(&mut self.context, point)
    }

    /// Ends a stroke. Without a `lift` it was cancelled, and nothing counts as tapped.
    fn end_stroke(&mut self, lift: Option<Contact>) -> Result<()> {
        if let Some(toy) = self.toys.held() {
            toy.release(&mut self.context)?;
            if lift.is_some_and(|contact| contact.is_tap()) {
                toy.jump(&mut self.context)?;
                let body = toy.body;
                self.speak(body);
            }
        } else if core::mem::take(&mut self.input_state.on_pocket) {
            self.pocket.press(&mut self.context, 0.0)?;
            match (lift, self.phase) {
                (Some(_), Phase::Sleep) => self.open()?,
                (Some(_), Phase::Play) => self.pop()?,
                _ => {}
            }
        }
        Ok(())
    }

    fn pop(&mut self) -> Result<()> {
        if self.toys.pop(&mut self.context, &self.pocket)? {
            self.hints.hide_hint();
            self.pocket.peek(0.8, Mood::Happy);
            self.pocket.eject(&mut self.context, -13.0, 14)?;
        }
        Ok(())
    }
}
