//! The forces inside a soft body: a stable neo-Hookean material, solved by XPBD.

use super::mesh::{signed_area, turn};
use super::{RigidMotion, SoftBody};
use crate::math::{Vec2, limit, max, vec2};
use crate::solid::simd::Real;
use crate::solid::twist::Twist;
use wobble_contracts::limits::SOFT_NODES;

/// A triangle's bulk modulus over its shear modulus. Linear triangles lock if it is much larger, so
/// the area is kept exactly only for the body as a whole.
const BULK_RATIO: f32 = 8.0;
/// No triangle is squashed to less than this fraction of its area.
const MIN_AREA_RATIO: f32 = 0.3;
/// A microstep restores at most this fraction of the whole area, so that a body which is crushed
/// does not burst.
const MAX_AREA_CORRECTION: f32 = 0.02;

/// Where the nodes will be after a microstep, seen from a point that moves with the body.
struct Prediction<'a> {
    nodes: [Vec2; SOFT_NODES],
    inverse_masses: &'a [f32; SOFT_NODES],
}

impl SoftBody {
    /// Changes the nodes' rigid `motion` to `velocity`, damps the rest, and adds `h` seconds of
    /// elastic force.
    #[inline(never)]
    pub(crate) fn apply_elasticity(&mut self, motion: &RigidMotion, velocity: Twist, h: f32) {
        let kept = h / (1.0 + self.damping_rate * h);
        let mut ahead = Prediction { nodes: [Vec2::ZERO; _], inverse_masses: &self.inverse_masses };
        for node in self.all() {
            let arm = self.nodes[node] - motion.centre;
            let wobble = self.velocities[node] - motion.velocity.at(arm);
            ahead.nodes[node] = arm + wobble * kept + arm.perpendicular() * (velocity.angular * h);
        }

        // A triangle of doubled area D has the stiffness μ / (2 A D) in a body of area A.
        let compliance_per_area = 2.0 * self.rest_area / (self.shear_modulus * h * h);
        for triangle in self.triangles() {
            let corners = triangle.map(usize::from);
            let rest = corners.map(|node| self.rest_nodes[node]);
            let rest_area = turn(rest);
            let compliance = compliance_per_area * rest_area;
            let mut points = corners.map(|node| ahead.nodes[node]);
            let weights = corners.map(|node| self.inverse_masses[node]);
            resist_shear(&mut points, weights, rest, compliance);
            let error = turn(points) - rest_area;
            change_area(&mut points, weights, error, compliance * (1.0 / BULK_RATIO));
            for corner in 0..3 {
                ahead.nodes[corners[corner]] = points[corner];
            }
        }
        ahead.restore_area(self.outline().len(), self.rest_area);

        let inverse_h = 1.0 / h;
        let nodes = ahead.nodes;
        for node in self.all() {
            let step = nodes[node] - (self.nodes[node] - motion.centre);
            self.velocities[node] = velocity.linear() + step * inverse_h;
        }
    }

    /// Changes the velocities that would crush a triangle within `h` seconds. Returns whether there
    /// were any.
    #[inline(never)]
    pub(crate) fn prevent_inversion(&mut self, h: f32) -> bool {
        let mut any = false;
        for place in 0..self.triangles().len() {
            let corners = self.triangles()[place].map(usize::from);
            let origin = self.nodes[corners[0]];
            let before = corners.map(|it| (self.nodes[it] - origin) + self.velocities[it] * h);
            let least = MIN_AREA_RATIO * turn(corners.map(|node| self.rest_nodes[node]));
            let error = turn(before) - least;
            if error < 0.0 {
                any |= error < -0.1 * least;
                let mut after = before;
                let weights = corners.map(|node| self.inverse_masses[node]);
                change_area(&mut after, weights, max(error, -4.0 * least), least);
                for corner in 0..3 {
                    self.velocities[corners[corner]] +=
                        (after[corner] - before[corner]) * (1.0 / h);
                }
            }
        }
        any
    }
}

impl Prediction<'_> {
    /// Moves the outline along its normals, to enclose `rest_area`.
    #[inline(always)]
    fn restore_area(&mut self, edge_count: usize, rest_area: f32) {
        let outline = &mut self.nodes[..edge_count];
        let error = limit(signed_area(outline) - rest_area, MAX_AREA_CORRECTION * rest_area);
        let mut steps = [Vec2::ZERO; SOFT_NODES];
        let mut response = rest_area;
        let mut before = outline[edge_count - 1];
        for node in 0..edge_count {
            let after = *outline.get(node + 1).unwrap_or(&outline[0]);
            let gradient = (before - after).perpendicular() * 0.5;
            steps[node] = gradient * self.inverse_masses[node];
            response += steps[node].dot(gradient);
            before = outline[node];
        }
        let multiplier = -error / response;
        outline.iter_mut().zip(&steps).for_each(|(node, &step)| *node += step * multiplier);
    }
}

/// Taken as complex numbers, the points times the opposite edges at rest sum to zero for any turned
/// or scaled copy of the triangle. The sum is the shear, and is linear in the points.
#[inline(always)]
fn resist_shear(points: &mut [Vec2; 3], weights: [f32; 3], rest: [Vec2; 3], compliance: f32) {
    let product = |a: Vec2, b: Vec2| vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
    let edges = opposite_edges(rest);
    let shear = product(edges[1], points[1] - points[0]) + product(edges[2], points[2] - points[0]);
    let multiplier = shear * (1.0 / (response(edges, weights) + compliance));
    for corner in 0..3 {
        let step = vec2(edges[corner].dot(multiplier), edges[corner].cross(multiplier));
        points[corner] -= step * weights[corner];
    }
}

/// `error` is of twice the area.
#[inline(always)]
fn change_area(points: &mut [Vec2; 3], weights: [f32; 3], error: f32, compliance: f32) {
    let edges = opposite_edges(*points);
    let multiplier = error.quantized() / (response(edges, weights) + compliance);
    for corner in 0..3 {
        points[corner] -= edges[corner].perpendicular() * (weights[corner] * multiplier);
    }
}

#[inline(always)]
fn opposite_edges([a, b, c]: [Vec2; 3]) -> [Vec2; 3] {
    [c - b, a - c, b - a]
}

#[inline(always)]
fn response(edges: [Vec2; 3], weights: [f32; 3]) -> f32 {
    edges[0].length_squared() * weights[0]
        + edges[1].length_squared() * weights[1]
        + edges[2].length_squared() * weights[2]
}
