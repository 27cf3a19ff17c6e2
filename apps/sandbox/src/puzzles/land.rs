//! Solid land: terrain that ends where it began is filled, and cannot be drawn in.

use crate::camera::Viewport;
use crate::geometry::{Hull, encloses, triangles_in};
use crate::math::bounds;
use crate::render::background::NEAR;
use crate::scene::{Ground, Scene};
use alloc::vec::Vec;
use wobble_contracts::frame::Color;
use wobble_core::Vec2;
use wobble_kit::Canvas;

const EARTH: Color = Color::hex(0x24_5a5c);

/// The triangles that cover a scene's solid land, in the world.
#[derive(Clone, Debug)]
pub struct Land(Vec<[Vec2; 3]>);

impl Land {
    pub fn of(scene: &Scene) -> Self {
        let solid = loops(&scene.terrain).into_iter().filter(|outline| !is_room(outline, scene));
        Self(solid.filter_map(triangles_in).flatten().collect())
    }

    /// The most draws that it takes.
    pub fn draws(&self) -> usize {
        self.0.len()
    }

    pub fn hulls(&self) -> impl Iterator<Item = Hull> {
        self.0.iter().map(|corners| Hull::new(corners.into(), 0.0))
    }

    pub fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        for corners in self.0.iter().filter(|corners| viewport.overlaps(bounds(*corners))) {
            canvas.shaded_triangle(corners.map(|it| (viewport.project(it), EARTH)), NEAR);
        }
    }
}

/// The corners of each closed line of terrain. A long line is stored as several pieces in a row.
fn loops(terrain: &[Ground]) -> Vec<Vec<Vec2>> {
    let mut loops = Vec::new();
    for mut line in terrain.chunk_by(|one, next| one.points().last() == next.points().first()) {
        while let Some((last, before)) = line.split_last() {
            let start = line.iter().rposition(|it| it.points().first() == last.points().last());
            loops.extend(start.map(|start| {
                line[start..].iter().flat_map(|piece| &piece.points()[1..]).copied().collect()
            }));
            line = start.map_or(before, |start| &line[..start]);
        }
    }
    loops
}

/// Whether a shape starts inside an outline, or a goal is there.
fn is_room(outline: &[Vec2], scene: &Scene) -> bool {
    let area = bounds(outline);
    let shapes = scene.shapes.iter().map(|shape| shape.start.position);
    let goals = scene.puzzle.goals.iter().map(|goal| goal.bounds().middle());
    shapes.chain(goals).any(|point| area.contains(point) && encloses(outline, point))
}
