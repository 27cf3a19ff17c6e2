//! Samples the world's energy for the plot on the top screen.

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

/// Plots kinetic, potential, spring and total energy. Potential energy is measured from its lowest
/// value so far, so that a swing fills the plot.
#[derive(Debug)]
pub struct EnergyPlot {
    pub plot: Plot<4>,
    /// The minimum range of the plot's scale.
    pub least: f32,
    /// The mass of the shapes, which only an edit changes.
    shape_mass: f32,
    /// The zero of potential energy. An edit to the scene resets it.
    datum: Option<Datum>,
    ticks: u32,
}

#[derive(Clone, Copy, Debug)]
struct Datum {
    /// The editor's version when it was measured.
    version: u32,
    /// The lowest potential energy so far.
    lowest: f32,
}

impl Default for EnergyPlot {
    fn default() -> Self {
        Self { plot: Plot::new(SAMPLES), least: 1.0, shape_mass: 0.0, datum: None, ticks: 0 }
    }
}

impl EnergyPlot {
    pub fn clear(&mut self) {
        self.datum = None;
    }

    pub fn sample(&mut self, editor: &Editor) {
        self.ticks = (self.ticks + 1) % INTERVAL;
        if self.ticks != 0 {
            return;
        }
        let simulation = &editor.simulation;
        let physics = editor.simulation.physics();
        let Ok(energy) = physics.energy(simulation.world()) else { return };
        let datum = self.datum.filter(|datum| datum.version == editor.version());
        let datum = datum.map(|datum| datum.lowest).unwrap_or_else(|| {
            self.shape_mass = physics.bodies(simulation.world()).map(|(_, body)| body.mass()).sum();
            self.plot.clear();
            energy.height
        });
        let mass = self.shape_mass + simulation.water_mass();
        self.least = max(mass * World::DEFAULT_GRAVITY * MIN_LIFT, 1.0);
        let lowest = min(datum, energy.height);
        if lowest < datum {
            self.plot.shift([0.0, datum - lowest, 0.0, datum - lowest]);
        }
        self.datum = Some(Datum { version: editor.version(), lowest });
        let height = energy.height - lowest;
        self.plot.push([
            energy.kinetic,
            height,
            energy.spring,
            energy.kinetic + height + energy.spring,
        ]);
    }
}
