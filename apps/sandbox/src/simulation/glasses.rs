//! The glasses of a puzzle: their walls, and how full they are.

use super::Simulation;
use crate::scene::{Glass, Parameter, Water};
use wobble_core::math::min;
use wobble_core::{ColliderDef, Geometry, Result, vec2};

/// Faster water is not standing, in px/s.
const STANDING_SPEED: f32 = 80.0;
/// A drop reaches the mark if its centre is no further under it, in px.
const MARK_REACH: f32 = 0.75 * Water::DROP_SIZE;
/// Water that reaches the mark in fewer columns is only a stray drop.
const MIN_WET_COLUMNS: u32 = 2;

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

    /// How near a glass's water is to its mark, from 0 to 1.
    ///
    /// Fewer drops fill a glass that has something in it. So it is also cut into columns, and is
    /// full if water stands at the mark in three quarters of those that no shape takes up.
    pub fn fullness(&self, glass: Glass) -> f32 {
        let columns = (glass.inside.size().x / Water::DROP_SIZE) as u32;
        let columns_per_px = columns as f32 / glass.inside.size().x;
        let lowest = glass.mark() + MARK_REACH;
        let mut count = 0u32;
        let mut wet = 0u32;
        for drop in self.drops().iter().filter(|drop| glass.inside.contains(drop.position())) {
            count += 1;
            let position = drop.position();
            if position.y < lowest
                && drop.velocity().length_squared() < STANDING_SPEED * STANDING_SPEED
            {
                let column = ((position.x - glass.inside.low.x) * columns_per_px) as u32;
                wet |= 1 << column.min(columns - 1);
            }
        }
        if wet.count_ones() >= MIN_WET_COLUMNS {
            let free = !self.columns_taken(glass, columns) & ((1 << columns) - 1);
            if 4 * (wet & free).count_ones() >= 3 * free.count_ones() {
                return 1.0;
            }
        }
        min(count as f32 / glass.capacity() as f32, 1.0)
    }

    /// A bit for each column that a shape takes up at the mark. A boat takes its hollow too.
    fn columns_taken(&self, glass: Glass, columns: u32) -> u32 {
        const SLOP: f32 = Water::DROP_SIZE / 2.0;
        let width = glass.inside.size().x / columns as f32;
        let mark = glass.mark();
        let mut taken = 0;
        for (shape, now) in self.scene.shapes.iter().zip(&self.shapes) {
            let reach = shape.geometry.bounding_radius + SLOP;
            if !glass.inside.grown(reach).contains(now.state.position)
                || (now.state.position.y - mark).abs() > reach
            {
                continue;
            }
            let is_taken = |column: &u32| {
                let x = glass.inside.low.x + (*column as f32 + 0.5) * width;
                self.touches(shape, now, vec2(x, mark), SLOP)
            };
            if let Some(first) = (0..columns).find(is_taken) {
                let last = (first + 1..columns).rfind(is_taken).unwrap_or(first);
                taken |= (2 << last) - (1 << first);
            }
        }
        taken
    }
}
