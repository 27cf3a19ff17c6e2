use crate::screen::{Pen, Sheet};
use crate::{Bench, Setup};
use wobble_contracts::{FRAME_RATE, Surface, frame::Frame};

/// A setup's shot, played for the camera alone: no controls and no readings.
#[derive(Debug)]
pub struct Take {
    bench: Bench,
    sheet: Sheet,
    frames_played: u32,
}

impl Take {
    /// A take with sprites that are sharp at `scale` pixels for each of the console's.
    pub fn new(setup: Setup, scale: f32) -> Self {
        let density = (libm::ceilf(scale) as u8).clamp(2, Sheet::MOST_DENSITY).next_power_of_two();
        Self { bench: Bench::new(setup), sheet: Sheet::new(density), frames_played: 0 }
    }

    /// Runs the scene on until `seconds` after its start.
    pub fn run_to(&mut self, seconds: f32) {
        while self.frames_played < (seconds * FRAME_RATE as f32 + 0.5) as u32 {
            self.bench.step();
            self.frames_played += 1;
        }
    }

    /// Draws the scene, from where the camera is after a share of the shot, on an empty frame's
    /// top screen as if that had this size.
    pub fn draw(&self, frame: &mut Frame, when: f32, size: [f32; 2]) {
        let mut pen = Pen::new(frame, Surface::Primary, &self.sheet);
        let camera = self.bench.setup.shot.camera_at(when);
        self.bench.draw(&mut pen, self.bench.lens(camera, size.into()));
        self.bench.finish_picture(&mut pen, size.into());
    }
}
