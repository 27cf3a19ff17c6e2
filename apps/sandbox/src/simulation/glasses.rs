//! The glasses of a puzzle: their walls, and how full they are.

use super::Simulation;
use crate::geometry::segment::distance_to;
use crate::scene::{Glass, Ground, Parameter, Water};
use wobble_core::math::min;
use wobble_core::{ColliderDef, Geometry, Result, Vec2, vec2};
use wobble_kit::Area;

/// Faster water is not standing, in px/s.
const STANDING_SPEED: f32 = 80.0;
/// A drop reaches the mark if its centre is no further under it, in px.
const MARK_REACH: f32 = 0.75 * Water::DROP_SIZE;
/// Water that reaches the mark in fewer columns is only a stray drop.
const MIN_WET_COLUMNS: u32 = 2;
/// A shape or land takes up a cell of a glass if it comes this near to its centre, in px.
const SLOP: f32 = Water::DROP_SIZE / 2.0;
/// The most rows of cells that are under a mark.
const MAX_ROWS: usize = (Glass::SIZES[1] / Water::DROP_SIZE) as usize;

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
    /// full if water stands at the mark in three quarters of those that no shape takes up, and
    /// the glass is not hollow under that.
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
            if 4 * (wet & free).count_ones() >= 3 * free.count_ones()
                && !self.is_hollow(glass, columns)
            {
                return 1.0;
            }
        }
        min(count as f32 / glass.capacity() as f32, 1.0)
    }

    /// Whether over a quarter of the drop-sized cells under the mark hold neither water nor a shape.
    /// A column ends at land or a fixed shape, which water may be unable to get under.
    fn is_hollow(&self, glass: Glass, columns: u32) -> bool {
        let under = Area { low: vec2(glass.inside.low.x, glass.mark()), ..glass.inside };
        let rows = ((under.size().y / Water::DROP_SIZE) as u32).min(MAX_ROWS as u32);
        let cell = vec2(under.size().x / columns as f32, under.size().y / rows as f32);
        let mut wet = [0u32; MAX_ROWS];
        // Drops are counted, as they do not line up with the cells.
        let mut filled = 0;
        for drop in self.drops().iter().filter(|drop| under.contains(drop.position())) {
            let place = drop.position() - under.low;
            let row = ((place.y / cell.y) as u32).min(rows - 1);
            wet[row as usize] |= 1 << ((place.x / cell.x) as u32).min(columns - 1);
            filled += 1;
        }
        let mut cells = rows * columns;
        for column in 0..columns {
            if 4 * filled >= 3 * cells {
                break;
            }
            for row in (0..rows).filter(|row| wet[*row as usize] & (1 << column) == 0) {
                let centre =
                    under.low + vec2((column as f32 + 0.5) * cell.x, (row as f32 + 0.5) * cell.y);
                let mut shapes = self.scene.shapes.iter().zip(&self.shapes);
                let found = shapes.find(|(shape, now)| self.touches(shape, now, centre, SLOP));
                if found.is_some_and(|(shape, _)| shape.material.is_fixed) || self.is_land(centre) {
                    cells -= rows - row;
                    break;
                }
                filled += u32::from(found.is_some());
            }
        }
        4 * filled < 3 * cells
    }

    /// Whether land or the floor takes up the cell with this centre.
    fn is_land(&self, centre: Vec2) -> bool {
        let touches = |ground: &Ground| {
            let is_near = |side: &[Vec2; 2]| distance_to(*side, centre) <= ground.radius() + SLOP;
            ground.bounds().grown(SLOP).contains(centre)
                && ground.points().array_windows().any(is_near)
        };
        centre.y + SLOP > self.scene.world.size.y || self.scene.terrain.iter().any(touches)
    }

    /// A bit for each column that a shape takes up at the mark. A boat takes its hollow too.
    fn columns_taken(&self, glass: Glass, columns: u32) -> u32 {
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
