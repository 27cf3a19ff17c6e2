//! The glasses of a puzzle.

use super::Simulation;
use crate::scene::{Glass, Parameter};
use wobble_core::{ColliderDef, Geometry, Result};

impl Simulation {
    /// Replaces the walls of every glass.
    pub(super) fn build_glasses(&mut self) -> Result<()> {
        self.glasses.drain(..).try_for_each(|glass| self.physics.destroy(glass, &mut ()))?;
        let def = ColliderDef::new().friction(self.scene.world[Parameter::Friction]);
        for glass in self.scene.puzzle.glasses() {
            let walls = glass.walls();
            let line = Geometry::chain(&walls, Glass::WALL / 2.0);
            self.glasses.push(self.physics.create_collider(self.world, &line, &def)?);
        }
        Ok(())
    }
}
