//! The forces inside a soft body: a stable neo-Hookean material, solved by XPBD.

use super::mesh::{signed_area, turn};
use super::{RigidMotion, SoftBody};
use crate::math::{Rotation, Vec2, limit, max, min, vec2};
use crate::solid::simd::Real;
use crate::solid::twist::Twist;
use wobble_contracts::limits::SOFT_NODES;

/// A triangle's bulk modulus over its shear modulus. Linear triangles lock if it is much larger, so
/// the area is kept exactly only for the body as a whole.
const BULK_RATIO: f32 = 8.0;
/// No triangle is squashed to less than this fraction of its area.
const MIN_AREA_RATIO: f32 = 0.3;
/// A triangle that has lost less than this fraction of its area is far from that.
const WATCHED_SQUASH: f32 = 0.4;
/// A microstep restores at most this fraction of the whole area, so that a body which is crushed
/// does not burst.
const MAX_AREA_CORRECTION: f32 = 0.2;
/// Contacts undo part of that. It is repeated while they leave more than this fraction missing.
const AREA_SLOP: f32 = 0.02;
/// A triangle's viscosity removes at most this fraction of its rate of shear in a microstep, since
/// its neighbours remove some too.
const MAX_VISCOUS_FRACTION: f32 = 0.3;
/// Like rubber, it stiffens as it is strained: by this times the square of the difference between
/// its principal stretches.
const STIFFENING: f32 = 0.7;
/// How fast a tangled body returns to its shape, in 1/s.
const UNTANGLE_RATE: f32 = 15.0;

/// Where the nodes will be after a microstep, seen from a point that moves with the body.
struct Prediction<'a> {
    nodes: [Vec2; SOFT_NODES],
    inverse_masses: &'a [f32; SOFT_NODES],
}

impl SoftBody {
    /// Changes the nodes' rigid `motion` to `velocity`, and adds `h` seconds of elastic and viscous
    /// force. Returns whether it is squashed so far that it may be crushed.
    #[inline(never)]
    pub(crate) fn apply_elasticity(
        &mut self,
        motion: &RigidMotion,
        velocity: Twist,
        h: f32,
    ) -> bool {
        let mut ahead = Prediction { nodes: [Vec2::ZERO; _], inverse_masses: &self.inverse_masses };
        let mut wobbles = [Vec2::ZERO; SOFT_NODES];
        let kept = h / (1.0 + self.drag * h);
        for node in self.all() {
            let arm = self.nodes[node] - motion.centre;
            wobbles[node] = (self.velocities[node] - motion.velocity.at(arm)) * kept;
            ahead.nodes[node] = arm + wobbles[node] + arm.perpendicular() * (velocity.angular * h);
        }

        let mut squashed = 0;
        let viscosity = self.retardation_time / h;
        // A triangle of doubled area D has the stiffness μ / (2 A D) in a body of area A.
        let compliance_per_area = 2.0 * self.rest_area / (self.shear_modulus * h * h);
        for triangle in self.triangles() {
            let corners = triangle.map(usize::from);
            let rest = corners.map(|node| self.rest_nodes[node]);
            let rest_area = turn(rest);
            let compliance = compliance_per_area * rest_area;
            let mut points = corners.map(|node| ahead.nodes[node]);
            let weights = corners.map(|node| self.inverse_masses[node]);
            let steps = corners.map(|node| wobbles[node]);
            resist_shear(&mut points, steps, weights, rest, [rest_area, compliance], viscosity);
            let error = turn(points) - rest_area;
            squashed |= (error + WATCHED_SQUASH * rest_area).to_bits();
            change_area(&mut points, weights, error, compliance * (1.0 / BULK_RATIO));
            for corner in 0..3 {
                ahead.nodes[corners[corner]] = points[corner];
            }
        }
        let error = ahead.restore_area(self.outline().len(), self.rest_area);

        let inverse_h = 1.0 / h;
        let nodes = ahead.nodes;
        let mut angular_momentum = 0.0;
        for node in self.all() {
            let arm = self.nodes[node] - motion.centre;
            self.velocities[node] = (nodes[node] - arm) * inverse_h;
            angular_momentum += self.masses[node] * arm.cross(self.velocities[node]);
        }
        // The viscous force has a trace of torque.
        let lost_spin = (velocity.angular - angular_momentum / motion.inertia).quantized();
        self.add_motion(self.all(), motion.centre, Twist::new(velocity.linear(), lost_spin));
        // The sign bit is set if any triangle was squashed. None of those sums can be −0.
        squashed >> 31 != 0 || error < -AREA_SLOP / 2.0 * self.rest_area
    }

    /// In place of elasticity, moves the nodes straight toward the rest shape, where that fits them
    /// best. `angle` is near the body's.
    #[cold]
    pub(crate) fn untangle(&mut self, motion: &RigidMotion, velocity: Twist, angle: f32) {
        let (rest_centre, angle) = self.fit(self.all(), motion, angle);
        let rotation = Rotation::new(angle);
        for node in self.all() {
            let arm = self.nodes[node] - motion.centre;
            let goal = rotation.apply(self.rest_nodes[node] - rest_centre);
            self.velocities[node] = velocity.at(arm) + (goal - arm) * UNTANGLE_RATE;
        }
    }

    /// Changes the velocities that would take too much from its area within `h` seconds. Returns
    /// whether there were any.
    #[inline(never)]
    pub(crate) fn prevent_shrinking(&mut self, h: f32) -> bool {
        let edge_count = self.outline().len();
        let ahead = |node: usize| (self.nodes[node] - self.nodes[0]) + self.velocities[node] * h;
        let mut area = 0.0;
        let mut before = ahead(edge_count - 1);
        for node in 0..edge_count {
            area += core::mem::replace(&mut before, ahead(node)).cross(before) / 2.0;
        }
        let least = (1.0 - AREA_SLOP) * self.rest_area;
        if area >= least {
            return false;
        }
        let nodes = core::array::from_fn(ahead);
        let mut restored = Prediction { nodes, inverse_masses: &self.inverse_masses };
        restored.restore_area(edge_count, least);
        for (node, velocity) in self.velocities[..edge_count].iter_mut().enumerate() {
            *velocity += (restored.nodes[node] - nodes[node]) * (1.0 / h);
        }
        true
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
    /// Moves the outline along its normals, to enclose `area`. Returns what it enclosed beyond that.
    #[inline(always)]
    fn restore_area(&mut self, edge_count: usize, area: f32) -> f32 {
        let outline = &mut self.nodes[..edge_count];
        let error = limit(signed_area(outline) - area, MAX_AREA_CORRECTION * area);
        let mut steps = [Vec2::ZERO; SOFT_NODES];
        let mut response = area;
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
        error
    }
}

/// Taken as complex numbers, the points times the opposite edges at rest sum to zero for any turned
/// or scaled copy of the triangle. The sum is the shear, and is linear in the points.
///
/// The viscous force is that of `viscosity` times the shear of the `steps`. It is explicit, so that
/// it leaves the stiffness at rest as it is.
#[inline(always)]
fn resist_shear(
    points: &mut [Vec2; 3],
    steps: [Vec2; 3],
    weights: [f32; 3],
    rest: [Vec2; 3],
    [rest_area, compliance]: [f32; 2],
    viscosity: f32,
) {
    let product = |a: Vec2, b: Vec2| vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
    let edges = opposite_edges(rest);
    let shear_of = |[a, b, c]: [Vec2; 3]| product(edges[1], b - a) + product(edges[2], c - a);
    let shear = shear_of(*points);
    let response = response(edges, weights);
    let stiffening = 1.0 + shear.length_squared() * (STIFFENING / (rest_area * rest_area));
    let scale = stiffening / (response * stiffening + compliance);
    let drag = min(viscosity * scale, MAX_VISCOUS_FRACTION / response);
    let multiplier = shear * scale + shear_of(steps) * drag;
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
