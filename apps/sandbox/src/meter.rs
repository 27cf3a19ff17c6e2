//! The running plot of energy.

use crate::editor::Editor;
use crate::scene::World;
use wobble_core::math::{max, min};
use wobble_kit::Plot;

/// Ticks between samples, and the samples visible: six seconds. Each sample takes four draws for
/// each eye.
const INTERVAL: u32 = 9;
const SAMPLES: usize = 40;
/// The plot spans at least the energy that would lift everything by this many px.
const MIN_LIFT: f32 = 4.0;

/// Kinetic, height, spring and total energy. Height counts from the lowest that things have been,
/// so the plot shows all of a swing and nothing else.
#[derive(Debug)]
pub struct Meter {
    pub plot: Plot<4>,
    /// The least that the plot spans.
    pub least: f32,
    /// The version of the scene that was measured, and its lowest height energy.
    datum: Option<(u32, f32)>,
    ticks: u32,
}

impl Default for Meter {
    fn default() -> Self {
        Self { plot: Plot::new(SAMPLES), least: 1.0, datum: None, ticks: 0 }
    }
}

impl Meter {
    pub fn clear(&mut self) {
        self.datum = None;
    }

    pub fn sample(&mut self, editor: &Editor) {
        self.ticks = (self.ticks + 1) % INTERVAL;
        if self.ticks != 0 {
            return;
        }
        let stage = &editor.stage;
        let physics = editor.stage.physics();
        let Ok(energy) = physics.energy(stage.world()) else { return };
        let datum = self.datum.filter(|(version, _)| *version == editor.version());
        let datum = datum.map(|(_, datum)| datum).unwrap_or_else(|| {
            let mass: f32 = physics.bodies(stage.world()).map(|(_, body)| body.mass()).sum();
            self.least = max(mass * World::DEFAULT_GRAVITY * MIN_LIFT, 1.0);
            self.plot.clear();
            energy.height
        });
        let lowest = min(datum, energy.height);
        if lowest < datum {
            self.plot.shift([0.0, datum - lowest, 0.0, datum - lowest]);
        }
        self.datum = Some((editor.version(), lowest));
        let height = energy.height - lowest;
        self.plot.push([
            energy.kinetic,
            height,
            energy.spring,
            energy.kinetic + height + energy.spring,
        ]);
    }
}
