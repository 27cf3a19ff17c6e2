//! Where a point is against a soft body's outline.

use super::SoftBody;
use super::mesh::{edges, encloses, nearest};
use crate::convex::Separation;
use crate::math::{Vec2, sqrt};
use crate::solid::collision::Hull;
use crate::solid::simd::Real;

/// A material point of a soft body's outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgePoint {
    /// The nodes at the start and at the end of its edge.
    pub nodes: [u8; 2],
    pub fraction: f32,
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

    /// The node before `node` on the outline.
    #[inline(always)]
    pub(crate) fn previous(&self, node: u8) -> u8 {
        node.checked_sub(1).unwrap_or(self.outline().len() as u8 - 1)
    }

    /// The point of the outline that is nearest to `point`, and the way out of the body there.
    #[inline(never)]
    pub(crate) fn separation(&self, point: Vec2) -> (EdgePoint, Separation) {
        let (on_edge, distance) = self.nearest_edge(point, |_| true);
        let Separation { normal, .. } =
            Separation::from_circle(point - on_edge.interpolate(&self.nodes), 0.0, || Vec2::UP);
        let sign = if encloses(self.outline(), point) { -1.0 } else { 1.0 };
        // On the edge, the offset has no direction.
        let normal = if distance < 0.01 { self.normal(on_edge.nodes) } else { normal * sign };
        (on_edge, Separation { distance: distance * sign, normal })
    }

    /// The nearest point of the edges that `accept`, by their first nodes, and its distance.
    #[inline(always)]
    pub(crate) fn nearest_edge(
        &self,
        point: Vec2,
        accept: impl Fn(u8) -> bool,
    ) -> (EdgePoint, f32) {
        let mut best = (0, 0.0, f32::MAX);
        for (node, [start, end]) in (0..).zip(edges(self.outline())) {
            let (fraction, squared) = nearest(start, end, point);
            if squared < best.2 && accept(node) {
                best = (node, fraction, squared);
            }
        }
        (EdgePoint { nodes: self.edge(best.0), fraction: best.1.quantized() }, sqrt(best.2))
    }

    /// Out of an edge.
    #[inline(always)]
    pub(crate) fn normal(&self, edge: [u8; 2]) -> Vec2 {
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

    /// Visits each triangle, measured from `origin`.
    pub(in crate::solid) fn for_each_hull(&self, origin: Vec2, mut visit: impl FnMut(&Hull)) {
        for triangle in self.triangles() {
            visit(&Hull::new(&triangle.map(|node| self.nodes[usize::from(node)] - origin), 0.0));
        }
    }
}
