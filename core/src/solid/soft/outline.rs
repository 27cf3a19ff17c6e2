//! Where a point is against a soft body's outline.

use super::SoftBody;
use super::elasticity::MIN_AREA_RATIO;
use super::mesh::{edges, encloses, nearest, turn};
use crate::convex::Separation;
use crate::math::{Vec2, max, sqrt};
use crate::solid::collision::Hull;
use crate::solid::simd::Real;

/// A material point of a soft body's outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgePoint {
    /// The nodes at the start and at the end of its edge.
    pub nodes: [u8; 2],
    pub fraction: f32,
}

/// What a blow that was too fast for a microstep has done to a mesh. Elasticity may not undo it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tangle {
    None,
    /// A triangle is inside out.
    Folded,
    /// The outline has a loop or has collapsed, so it does not tell inside from outside.
    Knotted,
}

impl EdgePoint {
    pub const fn node(node: u8) -> Self {
        Self { nodes: [node; 2], fraction: 0.0 }
    }

    /// Its value, from those at the nodes.
    #[inline(always)]
    pub fn interpolate(&self, values: &[Vec2]) -> Vec2 {
        let [start, end] = self.nodes.map(|node| values[usize::from(node)]);
        start + (end - start) * self.fraction
    }
}

impl SoftBody {
    /// The nodes of the edge that starts at `node`.
    #[inline(always)]
    pub(crate) fn edge(&self, node: u8) -> [u8; 2] {
        [node, if usize::from(node) + 1 < self.outline().len() { node + 1 } else { 0 }]
    }

    #[inline(always)]
    pub(crate) fn encloses(&self, point: Vec2) -> bool {
        encloses(self.outline(), point)
    }

    /// The point of the outline that is nearest to `point`, and the way out of the body there. It may
    /// be left out if it is further than `reach`. No edge may be longer than `longest_edge`.
    #[inline(never)]
    pub(crate) fn separation(
        &self,
        point: Vec2,
        reach: f32,
        longest_edge: f32,
    ) -> Option<(EdgePoint, Separation)> {
        // Squared distances, as bits. They compare as the floats do, and more cheaply.
        let distance_of = |node: &Vec2| (*node - point).length_squared().to_bits();
        let outline = self.outline();
        let nearest_node = f32::from_bits(outline.iter().map(distance_of).min()?);
        // Every point of an edge is within half its length of one of its ends.
        let slack = longest_edge * longest_edge / 4.0;
        if nearest_node > reach * reach + slack {
            return None;
        }
        let most = (nearest_node + slack).to_bits();
        let mut best = (0, 0.0, u32::MAX);
        let mut start = outline.len() - 1;
        let mut is_start_near = distance_of(&outline[start]) <= most;
        for (end, node) in outline.iter().enumerate() {
            let is_end_near = distance_of(node) <= most;
            if is_start_near | is_end_near {
                let (fraction, squared) = nearest(outline[start], *node, point);
                if squared.to_bits() < best.2 {
                    best = (start as u8, fraction, squared.to_bits());
                }
            }
            (start, is_start_near) = (end, is_end_near);
        }
        let on_edge = EdgePoint { nodes: self.edge(best.0), fraction: best.1.quantized() };
        let offset = (point - on_edge.interpolate(&self.nodes)).sanitized();
        let normal = self.normal(on_edge.nodes);
        if 0.0 < on_edge.fraction && on_edge.fraction < 1.0 {
            return Some((on_edge, Separation { distance: offset.dot(normal), normal }));
        }
        // At a corner, the sum of its edges' normals tells inside from outside.
        let [start, end] = on_edge.nodes;
        let before = start.checked_sub(1).unwrap_or(outline.len() as u8 - 1);
        let other = if on_edge.fraction > 0.0 { self.edge(end) } else { [before, start] };
        let sign = if offset.dot(normal + self.normal(other)) < 0.0 { -1.0 } else { 1.0 };
        let Separation { distance, normal } =
            Separation::from_circle(offset * sign, 0.0, || normal);
        Some((on_edge, Separation { distance: distance * sign, normal }))
    }

    pub(crate) fn longest_edge(&self) -> f32 {
        let lengths = edges(self.outline()).map(|[start, end]| (end - start).length_squared());
        sqrt(lengths.fold(0.0, max))
    }

    /// Out of an edge.
    #[inline(always)]
    fn normal(&self, edge: [u8; 2]) -> Vec2 {
        let [start, end] = edge.map(|node| self.nodes[usize::from(node)]);
        Separation::from_circle((start - end).perpendicular(), 0.0, || Vec2::UP).normal
    }

    /// Whether its hollows turn far enough that it could touch itself.
    pub(crate) fn may_touch_itself(&self) -> bool {
        /// Less than the half turn that it takes, in radians.
        const MIN_TURN: f32 = 2.0;
        let outline = self.outline();
        let mut before = outline[0] - outline[outline.len() - 1];
        let mut turned = 0.0;
        for [start, end] in edges(outline) {
            let [sine, cosine] = [(end - start).cross(before), (end - start).dot(before)];
            if sine > 0.0 {
                // A tangent is no less than its angle.
                turned += if sine < MIN_TURN * cosine { sine / cosine } else { MIN_TURN };
            }
            before = end - start;
        }
        turned >= MIN_TURN
    }

    pub(crate) fn tangle(&self) -> Tangle {
        let outline = self.outline();
        let mut before = outline[0] - outline[outline.len() - 1];
        let mut turns = 0;
        for [start, end] in edges(outline) {
            let edge = end - start;
            if (before.y < 0.0) != (edge.y < 0.0) {
                turns += if before.cross(edge) > 0.0 { 1 } else { -1 };
            }
            before = edge;
        }
        let is_inverted = |it: &[u8; 3]| turn(it.map(|node| self.nodes[usize::from(node)])) < 0.0;
        // One turn takes the edges' direction through the horizontal twice.
        if turns != 2 || self.area() < MIN_AREA_RATIO * self.rest_area {
            Tangle::Knotted
        } else if self.triangles().iter().any(is_inverted) {
            Tangle::Folded
        } else {
            Tangle::None
        }
    }

    /// What a unit impulse at a point of the outline adds to that point's velocity.
    #[inline(always)]
    pub(crate) fn response(&self, point: &EdgePoint) -> f32 {
        let [start, end] = point.nodes.map(|node| self.inverse_masses[usize::from(node)]);
        let [to_start, to_end] = [1.0 - point.fraction, point.fraction];
        (start * to_start * to_start + end * to_end * to_end) * self.inverse_mass
    }

    #[inline(always)]
    pub(crate) fn apply_impulse(&mut self, point: &EdgePoint, impulse: Vec2) {
        let change = impulse * self.inverse_mass;
        for (node, weight) in point.nodes.into_iter().zip([1.0 - point.fraction, point.fraction]) {
            let node = usize::from(node);
            self.velocities[node] += change * (weight * self.inverse_masses[node]);
        }
    }

    /// Visits each triangle, with its corners moved by `place`.
    pub(in crate::solid) fn for_each_hull(
        &self,
        place: impl Fn(Vec2) -> Vec2,
        mut visit: impl FnMut(&Hull),
    ) {
        for triangle in self.triangles() {
            visit(&Hull::new(&triangle.map(|node| place(self.nodes[usize::from(node)])), 0.0));
        }
    }
}
