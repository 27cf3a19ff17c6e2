//! Soft shapes: making their bodies, and reading and setting their outlines.

use super::{ShapeBody, Simulation};
use crate::geometry::segment::nearest_among;
use crate::geometry::{Outline, ShapeGeometry, area, encloses, mean_value_map, sides};
use crate::math::Rounded;
use crate::scene::{Shape, ShapeId};
use alloc::{rc::Rc, vec::Vec};
use wobble_core::math::max;
use wobble_core::{BodyDef, BodyId, Error, Result, SoftBody, SoftDef, Vec2};

/// An outline within this of its rest shape is not deformed, in px.
const UNDEFORMED: f32 = 0.1;

impl Simulation {
    /// Creates a soft body, unless the outline is too thin or tangled to be cut into triangles.
    pub(super) fn create_soft_body(
        &mut self,
        def: BodyDef<'_>,
        geometry: &ShapeGeometry,
        softness: f32,
    ) -> Result<Option<BodyId>> {
        let contour;
        let outline: &[Vec2] = match &geometry.outline {
            Outline::Ball(_) | Outline::Box(_) => &[],
            Outline::Polygon(polygon) => &polygon.corners,
            Outline::Bar(bar) => {
                contour = bar.contour();
                &contour
            }
        };
        if outline.len() > wobble_contracts::limits::SOFT_POINTS {
            return Ok(None);
        }
        let def = def.soft(SoftDef::new().outline(outline).softness(softness / sag_ratio(outline)));
        match self.physics.create_body(self.world, &def) {
            Err(Error::NotSimple) => Ok(None),
            body => body.map(Some),
        }
    }

    /// A shape's mesh, if it runs as a soft body.
    pub fn soft_body(&self, shape_body: &ShapeBody) -> Option<&SoftBody> {
        shape_body.is_soft.then(|| self.physics.soft_body(shape_body.body).ok())?
    }

    /// A soft shape's outline in the world. Any other shape's is empty.
    pub fn outline(&self, shape_body: &ShapeBody) -> &[Vec2] {
        self.soft_body(shape_body).map_or(&[], SoftBody::outline)
    }

    /// A shape's outline in its local space, as a scene stores it, if it is deformed.
    pub fn deformation(&self, shape_body: &ShapeBody) -> Option<Rc<[Vec2]>> {
        let mesh = self.soft_body(shape_body)?;
        let state = shape_body.state.rounded();
        let local: Rc<[Vec2]> =
            mesh.outline().iter().map(|node| state.to_local(*node).rounded()).collect();
        let is_moved = |(now, rest): (&Vec2, &Vec2)| (*now - *rest).length() > UNDEFORMED;
        local.iter().zip(mesh.rest_nodes()).any(is_moved).then_some(local)
    }

    /// Bends a soft body to an outline in the world. One that does not fit its mesh is ignored.
    pub(super) fn set_outline(&mut self, body: BodyId, outline: &[Vec2]) -> Result<()> {
        let mesh = self.physics.soft_body(body)?;
        if outline.len() != mesh.outline().len() {
            return Ok(());
        }
        let (rest, inner) = mesh.rest_nodes().split_at(outline.len());
        let inner = inner.iter().map(|node| mean_value_map(rest, outline, *node));
        let nodes: Vec<Vec2> = outline.iter().copied().chain(inner).collect();
        self.physics.set_soft_nodes(body, &nodes)
    }

    /// Whether a world point is in a shape as it is now, or within about `slop` px of it.
    pub(super) fn touches(&self, shape: &Shape, now: &ShapeBody, point: Vec2, slop: f32) -> bool {
        if let outline @ [_, ..] = self.outline(now) {
            return (nearest_in(outline, point) - point).sanitized().length() <= slop;
        }
        let reach = shape.geometry.bounding_radius + slop;
        (point - now.state.position).length_squared() <= reach * reach
            && shape.geometry.contains_point(now.state.to_local(point), slop)
    }

    /// The point of a soft shape that is nearest to a world point.
    pub fn nearest_in_jelly(&self, id: ShapeId, point: Vec2) -> Option<Vec2> {
        Some(nearest_in(self.soft_body(self.shape_body(id)?)?.outline(), point))
    }
}

/// How many times more an outline sags than a square of the same jelly, and at least 1.
///
/// A beam's sag grows with (length / thickness)². An outline is about half its perimeter long, and
/// twice its area over its perimeter thick. A box has no outline here, so a plank still drapes.
fn sag_ratio(outline: &[Vec2]) -> f32 {
    const SQUARE_SLENDERNESS: f32 = 4.0;
    let perimeter: f32 = sides(outline).map(|[from, to]| (to - from).length()).sum();
    let slenderness = perimeter * perimeter / max(4.0 * area(outline).abs(), 1.0);
    let ratio = max(slenderness / SQUARE_SLENDERNESS, 1.0);
    ratio * ratio
}

fn nearest_in(outline: &[Vec2], point: Vec2) -> Vec2 {
    if encloses(outline, point) { point } else { nearest_among(sides(outline), point) }
}
