use crate::screen::{Pen, Sheet};
use crate::{Bench, Setup};
use wobble_contracts::{Surface, frame::Frame};
use wobble_kit::time::frames;

/// A setup's shot, played for the camera alone: no controls and no readings.
#[derive(Debug)]
pub struct Take {
    bench: Bench,
    sheet: Sheet,
    frames_played: u32,
}

impl Take {
    /// A take that starts `lead` seconds into the scene, with sprites that are sharp at `scale`
    /// pixels for each of the console's.
    pub fn new(setup: Setup, scale: f32, lead: f32) -> Self {
        let density = (libm::ceilf(scale) as u8).clamp(2, Sheet::MAX_DENSITY).next_power_of_two();
        let mut bench = Bench::new(setup);
        (0..frames(lead)).for_each(|_| bench.step());
        Self { bench, sheet: Sheet::new(density), frames_played: 0 }
    }

    /// Runs the scene on until `seconds` after its start.
    pub fn run_to(&mut self, seconds: f32) {
        while self.frames_played < frames(seconds) {
            self.bench.step();
            self.frames_played += 1;
        }
    }

    /// Draws the scene, from where the camera is after a fraction of the shot, on an empty frame's
    /// top screen as if that had this size.
    pub fn draw(&self, frame: &mut Frame, when: f32, size: [f32; 2]) {
        let mut pen = Pen::new(frame, Surface::Primary, &self.sheet);
        let camera = self.bench.setup.shot.camera_at(when);
        self.bench.draw(&mut pen, self.bench.lens(camera, size.into()));
        self.bench.finish_picture(&mut pen, size.into());
    }
}
