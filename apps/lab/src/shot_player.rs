use crate::screen::{Pen, SpriteSheet};
use crate::{Setup, Simulation};
use wobble_contracts::{Surface, frame::Frame};
use wobble_kit::time::frames;

/// Draws the frames of a setup's shot for export, without controls or readouts.
#[derive(Debug)]
pub struct ShotPlayer {
    simulation: Simulation,
    sprite_sheet: SpriteSheet,
    frames_played: u32,
}

impl ShotPlayer {
    /// Creates a player that starts `lead` seconds into the scene. Its sprites are sharp at
    /// `scale` output pixels for each console pixel.
    pub fn new(setup: Setup, scale: f32, lead: f32) -> Self {
        let density =
            (libm::ceilf(scale) as u8).clamp(2, SpriteSheet::MAX_DENSITY).next_power_of_two();
        let mut simulation = Simulation::new(setup);
        (0..frames(lead)).for_each(|_| simulation.step());
        Self { simulation, sprite_sheet: SpriteSheet::new(density), frames_played: 0 }
    }

    /// Runs the scene on until `seconds` after its start.
    pub fn run_to(&mut self, seconds: f32) {
        while self.frames_played < frames(seconds) {
            self.simulation.step();
            self.frames_played += 1;
        }
    }

    /// Draws the scene on an empty frame's top screen, as if that screen had this `size`. `when` is
    /// the position in the shot, from 0 to 1.
    pub fn draw(&self, frame: &mut Frame, when: f32, size: [f32; 2]) {
        let mut pen = Pen::new(frame, Surface::Primary, &self.sprite_sheet);
        let shot = &self.simulation.setup.shot;
        let camera = shot.camera_at(when * shot.period());
        self.simulation.draw(&mut pen, self.simulation.projection(camera, size.into()));
        self.simulation.finish_picture(&mut pen, size.into());
    }
}
