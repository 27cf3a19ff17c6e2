//! Draws the drops as one body of water.
//!
//! The drops are summed into a density field, whose contours are traced by marching squares. Each
//! contour is snapped to the walls that it touches, taken across the shapes that are in it, and
//! levelled where it is calm. The outlines are then cut into trapezoids, which both screens draw.

mod field;
mod mesh;
mod outline;
mod paint;
pub mod plumbing;
pub mod sketch;
mod spray;
#[cfg(test)]
mod tests;
mod walls;

pub use paint::WaterView;

use super::soft_shapes::MAX_STRETCH;
use crate::camera::Viewport;
use crate::geometry::Outline;
use crate::scene::{Glass, Ground, ShapeId, Water};
use crate::simulation::Simulation;
use crate::workspace::Workspace;
use mesh::{MeshSettings, Mesher};
use walls::Walls;
use wobble_contracts::frame::Affine;
use wobble_core::Vec2;
use wobble_core::math::min;
use wobble_kit::{Area, Canvas, Paint};

/// The water's mesh, which is built again only when what it was built from has changed.
#[derive(Debug, Default)]
pub struct WaterCache {
    mesher: Mesher,
    /// What the mesh was built from, unless there is no water.
    source: Option<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Source {
    scene_version: u32,
    water_version: (u32, usize),
    settings: MeshSettings,
}

impl WaterCache {
    /// The water in a viewport, with as much detail as `budget` draws allow, if there is any.
    pub fn view<'a>(&'a self, viewport: &'a Viewport, budget: usize) -> Option<WaterView<'a>> {
        self.source.map(|_| WaterView::new(&self.mesher.mesh, viewport, budget))
    }

    /// Draws the water on the map, as it was last updated. A large mesh is only sketched.
    pub fn draw_on_map(&self, canvas: &mut Canvas, viewport: &Viewport, simulation: &Simulation) {
        const MAX_TRAPEZOIDS: usize = 40;
        if self.source.is_none() {
            return;
        }
        if self.mesher.mesh.trapezoids.len() <= MAX_TRAPEZOIDS {
            WaterView::new(&self.mesher.mesh, viewport, 0).draw_behind(canvas, Paint::PLAIN);
        } else {
            sketch::drops(canvas, viewport, simulation.drops().iter().map(|drop| drop.position()));
        }
    }

    pub fn update(&mut self, workspace: &Workspace) {
        /// How far the outline may be from a smooth one, in screen px and at most in world px.
        const TOLERANCES: [f32; 2] = [0.45, 0.7];
        let simulation = workspace.simulation();
        let drops = simulation.drops();
        if drops.is_empty() {
            self.source = None;
            return;
        }
        let settings = MeshSettings {
            drop_size: Water::DROP_SIZE,
            gravity: simulation.gravity(),
            tolerance: min(TOLERANCES[0] / workspace.camera.zoom, TOLERANCES[1]),
        };
        let source = Source {
            scene_version: workspace.editor.version(),
            water_version: simulation.water_version(),
            settings,
        };
        if self.source.replace(source) != Some(source) {
            self.mesher.build(drops, settings, |walls| add_walls(walls, simulation));
        }
    }
}

fn add_walls(walls: &mut Walls, simulation: &Simulation) {
    let scene = simulation.scene();
    let [a, b, c, d] = scene.world.area().corners();
    walls.add_land(&[a, b, c, d, a], 0.0);
    for ground in &scene.terrain {
        if walls.is_near(ground.bounds().middle(), ground.bounds().size().length() / 2.0) {
            walls.add_land(ground.points(), Ground::RADIUS);
        }
    }
    for glass in scene.puzzle.glasses() {
        walls.add_land(&glass.walls(), Glass::WALL / 2.0);
    }
    // A bit for each id. Ids that share a bit only make a shape count as jointed.
    let bit = |id: ShapeId| 1u64 << (id % u64::BITS);
    let ends = scene.joints.iter().flat_map(|joint| [joint.from, joint.to.unwrap_or(joint.from)]);
    let jointed = ends.fold(0, |bits, id| bits | bit(id));
    for (shape, shape_body) in scene.shapes.iter().zip(simulation.shapes()) {
        let geometry = &*shape.geometry;
        let outline = simulation.outline(shape_body);
        let stretch = if outline.is_empty() { 1.0 } else { MAX_STRETCH };
        let (centre, radius) = (shape_body.state.position, stretch * geometry.bounding_radius);
        if !walls.is_near(centre, radius) {
            continue;
        }
        walls.extend_shape_span(centre, radius);
        let is_hollow = || geometry.kind.is_none() && !geometry.contains_point(Vec2::ZERO, 0.0);
        let is_loose = jointed & bit(shape.id) == 0 && !shape.material.is_fixed && !is_hollow();
        let place = shape_body.transform;
        match &geometry.outline {
            _ if !outline.is_empty() => walls.add_solid(outline, Affine::IDENTITY, 0.0, is_loose),
            Outline::Ball(radius) => walls.add_solid(&[Vec2::ZERO], place, *radius, is_loose),
            &Outline::Box(half) => {
                walls.add_solid(&Area { low: -half, high: half }.corners(), place, 0.0, is_loose);
            }
            Outline::Polygon(polygon) => walls.add_solid(&polygon.corners, place, 0.0, is_loose),
            Outline::Bar(bar) => walls.add_bar(&bar.points, place, bar.radius),
        }
    }
}
