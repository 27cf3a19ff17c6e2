//! Solid land: a piece of terrain that ends where it began is filled, and cannot be drawn in.

use crate::camera::Viewport;
use crate::geometry::{Hull, Outline, ShapeGeometry};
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
        Self(scene.terrain.iter().filter_map(|ground| triangles(ground, scene)).flatten().collect())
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

/// The triangles inside a closed piece of terrain. One with a shape inside is a room, and has none.
fn triangles(ground: &Ground, scene: &Scene) -> Option<Vec<[Vec2; 3]>> {
    let (_, corners) = ground.points().split_last().filter(|(last, rest)| **last == rest[0])?;
    let geometry = ShapeGeometry::freehand(corners.iter().copied()).ok()?;
    let Outline::Polygon(polygon) = &geometry.outline else { return None };
    let mut starts = scene.shapes.iter().map(|shape| shape.start.position - polygon.centre);
    if starts.any(|start| geometry.contains_point(start, 0.0)) {
        return None;
    }
    let corner = |index: u8| polygon.corners[usize::from(index)] + polygon.centre;
    let fans = polygon.parts.iter().flat_map(|part| {
        let indexes = part.indexes();
        indexes[1..].array_windows().map(|&[second, third]| [indexes[0], second, third].map(corner))
    });
    Some(fans.collect())
}
