//! Draws a simulation's soft shapes.

use super::background::NEAR;
use super::detail::Detail;
use super::face::FaceAnchor;
use super::jelly::{Jelly, JellyPainter};
use super::sticker::body_color;
use super::world::sticker;
use crate::camera::Viewport;
use crate::geometry::ShapeGeometry;
use crate::scene::{Scene, Shape};
use crate::simulation::Simulation;
use crate::workspace::Workspace;
use alloc::{rc::Rc, vec::Vec};
use wobble_contracts::frame::Affine;
use wobble_core::SoftBody;
use wobble_kit::art::palette;
use wobble_kit::{Canvas, Paint};

/// Jelly is seldom stretched to more than this many times its size.
pub const MAX_STRETCH: f32 = 3.0;
/// Half the width of the white border, in screen px.
const RIM: f32 = 2.2;

#[derive(Clone, Copy, Debug)]
struct Visible {
    /// The shape's index in the scene.
    index: usize,
    corners: usize,
    face: Affine,
}

#[derive(Debug, Default)]
pub struct SoftShapes {
    /// Where the face is on each geometry that was drawn lately.
    anchors: Vec<(Rc<ShapeGeometry>, FaceAnchor)>,
    visible: Vec<Visible>,
    painter: JellyPainter,
}

impl SoftShapes {
    /// Chooses the shapes that the other methods draw.
    pub fn find_visible(&mut self, viewport: &Viewport, simulation: &Simulation) {
        self.visible.clear();
        let shapes = simulation.scene().shapes.iter().zip(simulation.shapes());
        for (index, (shape, shape_body)) in shapes.enumerate() {
            let near = viewport.visible.grown(MAX_STRETCH * shape.geometry.bounding_radius);
            if let Some(body) = simulation.soft_body(shape_body)
                && near.contains(shape_body.state.position)
            {
                let face = self.anchor(shape, body).transform(body.nodes());
                self.visible.push(Visible { index, corners: body.outline().len(), face });
            }
        }
    }

    fn anchor(&mut self, shape: &Shape, body: &SoftBody) -> &FaceAnchor {
        let is_same =
            |(geometry, _): &(Rc<ShapeGeometry>, _)| Rc::ptr_eq(geometry, &shape.geometry);
        let index = self.anchors.iter().position(is_same).unwrap_or_else(|| {
            if self.anchors.len() > 2 * Scene::SOFT_SHAPES {
                self.anchors.clear();
            }
            let anchor = FaceAnchor::new(body.rest_nodes(), body.outline().len(), body.triangles());
            self.anchors.push((shape.geometry.clone(), anchor));
            self.anchors.len() - 1
        });
        &self.anchors[index].1
    }

    /// About how many draws they take, at `Flat` and at `Plain` detail.
    pub fn draws(&self) -> [usize; 2] {
        let corners: usize = self.visible.iter().map(|it| it.corners).sum();
        [2 * corners; 2]
    }

    /// Draws the outer borders. All borders are drawn before any shape.
    pub fn draw_rims(
        &mut self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        simulation: &Simulation,
        paint: Paint,
    ) {
        for jelly in self.visible.iter().filter_map(|it| it.jelly(simulation)) {
            self.painter.draw_rim(canvas, jelly, viewport.transform, RIM, paint);
        }
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        workspace: &Workspace,
        detail: Detail,
    ) {
        let simulation = workspace.simulation();
        for visible in &self.visible {
            let shape = &simulation.scene().shapes[visible.index];
            let Some(jelly) = visible.jelly(simulation) else { continue };
            if workspace.selected_shape() == Some(shape.id) {
                let halo = NEAR.tint(palette::MINT);
                self.painter.draw_rim(canvas, jelly, viewport.transform, RIM + 2.0, halo);
            }
            if detail == Detail::Blob {
                let transform = simulation.shapes()[visible.index].transform;
                sticker(viewport, shape, transform, 0.0).draw(canvas, detail, NEAR);
            } else {
                self.painter.draw(canvas, jelly, viewport.transform, detail, NEAR);
            }
        }
    }
}

impl Visible {
    fn jelly<'a>(&self, simulation: &'a Simulation) -> Option<Jelly<'a>> {
        let shape = &simulation.scene().shapes[self.index];
        let body = simulation.soft_body(&simulation.shapes()[self.index])?;
        let color = body_color(shape.hue.color(), shape.material);
        Some(Jelly { outline: body.outline(), face: self.face, color })
    }
}
