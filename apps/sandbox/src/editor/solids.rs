//! Finds the water that an edit has put something solid in. Left there, it would be fired out.

use crate::geometry::segment::distance_to;
use crate::geometry::{encloses, sides};
use crate::math::{Rounded, bounds};
use crate::scene::{Glass, Scene, Shape, Water};
use crate::simulation::Simulation;
use alloc::vec::Vec;
use wobble_core::Vec2;

/// A drop is covered if its centre is this near to a solid, in px. A resting one is farther away.
const REACH: f32 = Water::DROP_SIZE / 2.0 - 1.0;

/// What an edit has added, moved or resized.
pub struct NewSolids {
    shapes: Vec<Shape>,
    /// The sides of land and of glasses, each with its radius.
    sides: Vec<([Vec2; 2], f32)>,
}

impl NewSolids {
    /// Compares an edited scene with the simulation that has yet to follow it. An edit that changes
    /// where shapes are always captures the start.
    pub fn of(scene: &Scene, is_captured: bool, simulation: &Simulation) -> Self {
        let before = simulation.scene();
        let is_unchanged = |shape: &Shape| {
            before.index_of(shape.id).is_some_and(|index| {
                simulation.shapes()[index].state.rounded() == shape.start
                    && before.shapes[index].geometry.size == shape.geometry.size
                    && before.shapes[index].material == shape.material
            })
        };
        let shapes = scene.shapes.iter().filter(|shape| is_captured && !is_unchanged(shape));
        let mut sides = Vec::new();
        let mut add = |line: &[Vec2], radius: f32| {
            sides.extend(line.array_windows().map(|side| (*side, radius)));
        };
        if scene.terrain != before.terrain {
            let land = scene.terrain.iter().filter(|ground| !before.terrain.contains(ground));
            land.for_each(|ground| add(ground.points(), ground.radius()));
        }
        let is_new = |glass: &Glass| before.puzzle.glasses().all(|old| old != *glass);
        scene.puzzle.glasses().filter(is_new).for_each(|it| add(&it.walls(), Glass::WALL / 2.0));
        Self { shapes: shapes.cloned().collect(), sides }
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.sides.is_empty()
    }

    /// Whether any of them covers the drop at `position`.
    pub fn cover(&self, position: Vec2) -> bool {
        let is_near = |&(side, radius): &([Vec2; 2], f32)| {
            bounds(&side).grown(radius + REACH).contains(position)
                && distance_to(side, position) < radius + REACH
        };
        self.sides.iter().any(is_near) || self.shapes.iter().any(|shape| covers(shape, position))
    }
}

fn covers(shape: &Shape, position: Vec2) -> bool {
    if let Some(outline) = &shape.deformed {
        let local = shape.start.to_local(position);
        return encloses(outline, local) || sides(outline).any(|it| distance_to(it, local) < REACH);
    }
    bounds(&[shape.start.position]).grown(shape.geometry.bounding_radius + REACH).contains(position)
        && shape.geometry.contains_point(shape.start.to_local(position), REACH)
}
