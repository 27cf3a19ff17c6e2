//! Keeps a face in the roomiest part of a soft body, and deforms it with the nodes round it.

use crate::geometry::{segment, sides};
use alloc::vec::Vec;
use wobble_contracts::frame::Affine;
use wobble_core::{Vec2, vec2};

/// What one node adds to the face's transform, for each px of its position.
#[derive(Clone, Copy, Debug)]
struct Influence {
    axes: Vec2,
    origin: f32,
}

/// The affine map that best fits the nodes near a face, by moving least squares (Schaefer, McPhail
/// and Warren, 2006). It is linear in the nodes, so the coefficients are found once.
#[derive(Debug)]
pub struct FaceAnchor(Vec<Influence>);

impl FaceAnchor {
    /// The first `corners` of the nodes at rest are the outline.
    pub fn new(nodes: &[Vec2], corners: usize, triangles: &[[u8; 3]]) -> Self {
        let (centre, radius) = largest_circle(nodes, corners, triangles);
        let arms = nodes.iter().map(|node| ((*node - centre) * (1.0 / radius)).sanitized());
        let weighted: Vec<_> = arms
            .map(|arm| {
                let falloff = 1.0 / (1.0 + arm.length_squared());
                (arm, falloff * falloff * falloff)
            })
            .collect();
        let total: f32 = weighted.iter().map(|(_, weight)| weight).sum();
        let moment = weighted.iter().fold(Vec2::ZERO, |sum, (arm, weight)| sum + *arm * *weight);
        let mean = (moment * (1.0 / total)).sanitized();
        let mut rows = [Vec2::ZERO; 2];
        for &(arm, weight) in &weighted {
            let arm = (arm - mean).sanitized();
            rows[0] += arm * (arm.x * weight);
            rows[1] += arm * (arm.y * weight);
        }
        let rows = rows.map(Vec2::sanitized);
        let inverse_determinant = 1.0 / rows[0].cross(rows[1]);
        let influence = |&(arm, weight): &(Vec2, f32)| {
            let arm = (arm - mean).sanitized();
            let solved = vec2(arm.cross(rows[1]), rows[0].cross(arm));
            let axes = (solved * (weight * inverse_determinant)).sanitized();
            Influence { axes, origin: weight / total - axes.dot(mean) }
        };
        Self(weighted.iter().map(influence).collect())
    }

    /// The transform from a unit circle to the place of the face.
    pub fn transform(&self, nodes: &[Vec2]) -> Affine {
        let [mut across, mut down, mut origin] = [Vec2::ZERO; 3];
        for (node, influence) in nodes.iter().zip(&self.0) {
            let arm = *node - nodes[0];
            across += arm * influence.axes.x;
            down += arm * influence.axes.y;
            origin += arm * influence.origin;
        }
        Affine {
            x_axis: across.sanitized().into(),
            y_axis: down.sanitized().into(),
            origin: (nodes[0] + origin).into(),
        }
    }
}

/// The centre and radius of a large circle inside the outline. The centre of area is preferred.
fn largest_circle(nodes: &[Vec2], corners: usize, triangles: &[[u8; 3]]) -> (Vec2, f32) {
    /// Another place must have this many times the room.
    const BIAS: f32 = 1.3;
    /// The most other places that are tried.
    const TRIES: usize = 16;
    let triangles =
        || triangles.iter().map(|triangle| triangle.map(|node| nodes[usize::from(node)]));
    let middle = |[a, b, c]: [Vec2; 3]| (a + b + c) * (1.0 / 3.0);
    let area = |[a, b, c]: [Vec2; 3]| (b - a).cross(c - a);
    let moment = triangles().fold(Vec2::ZERO, |sum, it| sum + middle(it) * area(it));
    let centre = (moment * (1.0 / triangles().map(area).sum::<f32>())).sanitized();
    let room = |point: Vec2| {
        (segment::nearest_among(sides(&nodes[..corners]), point) - point).sanitized().length()
    };
    let is_inside =
        triangles().any(|it| sides(&it).all(|[from, to]| area([from, to, centre]) > -0.01));
    let mut best = (centre, if is_inside { room(centre) } else { 0.0 });
    let mut needed = best.1 * BIAS;
    let places = nodes[corners..].iter().copied().chain(triangles().map(middle));
    for place in places.take(TRIES) {
        let radius = room(place);
        if radius > needed {
            best = (place, radius);
            needed = radius;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use wobble_kit::{AffineExt, at};

    #[test]
    fn a_face_is_inside_a_hollow_shape_and_follows_any_affine_deformation_exactly() {
        // A letter U with a thick left arm, whose centre of area is in the hollow.
        let nodes =
            [[0, 0], [20, 0], [20, 50], [60, 50], [60, 0], [70, 0], [70, 60], [0, 60], [10, 30]]
                .map(|[x, y]: [u8; 2]| vec2(x.into(), y.into()));
        let triangles = [
            [0, 1, 8],
            [1, 2, 8],
            [2, 7, 8],
            [7, 0, 8],
            [2, 6, 7],
            [2, 3, 6],
            [3, 5, 6],
            [3, 4, 5],
        ];
        let anchor = FaceAnchor::new(&nodes, 8, &triangles);
        let squash = at([400.0, 90.0]).turned(30.0).stretched([1.4, 0.6]);
        let face = anchor.transform(&nodes.map(|node| squash.apply(node.into()).into()));
        let wanted = squash * at([10.0, 30.0]).scaled(10.0);
        for point in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]] {
            assert!((Vec2::from(face.apply(point)) - wanted.apply(point).into()).length() < 0.01);
        }
    }
}
