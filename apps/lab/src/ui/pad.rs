//! The pad, through which the stylus turns the camera and touches the scene.

use super::{PAD, PAD_SCALE, Page, TOP_SCREEN};
use crate::Lab;
use crate::screen::{Pen, colors};
use wobble_contracts::frame::{Sound, Voice};
use wobble_core::Vec2;
use wobble_kit::widgets::{Phase, PointerEvent};

/// Degrees of turn for each pixel of a drag.
const DRAG_TURN: f32 = 0.9;

/// A ring that spreads from a poke.
#[derive(Clone, Copy, Debug)]
pub struct Ripple {
    pixel: Vec2,
    age: u8,
}

impl Ripple {
    const FRAMES: u8 = 20;

    /// The ripple one frame later, unless it has faded.
    pub fn aged(self) -> Option<Self> {
        (self.age < Self::FRAMES).then_some(Self { age: self.age + 1, ..self })
    }

    pub fn draw(self, pen: &mut Pen) {
        let left = 1.0 - f32::from(self.age) / f32::from(Self::FRAMES);
        pen.ring(self.pixel, 36.0 - 28.0 * left * left, colors::AMBER.faded(left));
    }
}

impl Lab {
    pub(super) fn throws(&self) -> bool {
        self.is_throwing && self.page == Page::Main && self.simulation.world().is_some()
    }

    /// Takes the camera back from the shot, then rotates it by the given degrees and zooms.
    pub(super) fn move_camera(&mut self, turn: Vec2, zoom: f32) {
        let camera = self.camera().zoomed(zoom).turned(-turn.x, turn.y);
        self.timeline.take_camera(&mut self.simulation.setup, camera);
        self.files.mark_changed();
        self.is_layout_stale |= self.page == Page::Shot;
    }

    pub(super) fn handle_pad(&mut self, PointerEvent { phase, point, is_tap, .. }: PointerEvent) {
        let projection = self.simulation.projection(self.camera(), TOP_SCREEN);
        let pixel = on_top_screen(point);
        let last = self.stylus.take();
        match (phase, last) {
            (Phase::Down, _) if PAD.contains(point) && self.page.has_pad() => {
                self.stylus = Some(point);
                if self.throws() && self.simulation.grab(&projection, pixel) {
                    self.sounds.push(Sound::new(Voice::Click, 900.0, 0.4));
                    self.files.mark_changed();
                }
            }
            (Phase::Held, Some(last)) => {
                self.stylus = Some(point);
                if self.simulation.is_holding() {
                    self.simulation.move_drag(&projection, pixel, self.is_paused);
                } else if !is_tap && point != last {
                    self.move_camera((point - last) * DRAG_TURN, 1.0);
                }
            }
            (Phase::Lifted, Some(_)) => {
                self.simulation.release(true);
                if is_tap && self.simulation.poke(&projection, pixel) {
                    self.sounds.push(Sound::new(Voice::Pop, 320.0, 0.6));
                    self.ripple = Some(Ripple { pixel, age: 0 });
                    self.files.mark_changed();
                }
            }
            _ => self.simulation.release(false),
        }
    }
}

/// Converts a point on the pad to a pixel of the top screen.
pub(super) fn on_top_screen(point: Vec2) -> Vec2 {
    (PAD.nearest(point) - PAD.low) * (1.0 / PAD_SCALE)
}
