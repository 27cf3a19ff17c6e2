//! The forces inside a soft body: a stable neo-Hookean material, solved by XPBD.

use super::mesh::turn;
use super::{RigidMotion, SoftBody};
use crate::math::{Rotation, Vec2, limit, max, min, vec2};
use crate::solid::simd::Real;
use crate::solid::twist::Twist;
use wobble_contracts::limits::SOFT_NODES;

/// A triangle's bulk modulus over its shear modulus. Linear triangles lock if it is much larger, so
/// the area is kept exactly only for the body as a whole.
const BULK_RATIO: f32 = 8.0;
/// No triangle is squashed to less than this fraction of its area.
pub(super) const MIN_AREA_RATIO: f32 = 0.3;
/// A triangle that has lost less than this fraction of its area is far from that.
const WATCHED_SQUASH: f32 = 0.4;
/// A microstep restores at most this fraction of the whole area, so that a body which is crushed
/// does not burst.
const MAX_AREA_CORRECTION: f32 = 0.2;
/// Contacts undo part of that. What they take beyond this fraction is restored after them,
const AREA_SLOP: f32 = 0.02;
/// and they are solved again while that is more than this fraction.
const AREA_TOLERANCE: f32 = 0.004;
/// It is restored by this much more than is missing, as the contacts will take some again.
const OVER_RELAXATION: f32 = 1.5;
/// A triangle's viscosity removes at most this fraction of its rate of shear in a microstep, since
/// its neighbours remove some too.
const MAX_VISCOUS_FRACTION: f32 = 0.3;
/// Like rubber, it stiffens as it is strained: by this times the square of the difference between
/// its principal stretches.
const STIFFENING: f32 = 0.7;
/// How fast a tangled body returns to its shape, in 1/s.
const UNTANGLE_RATE: f32 = 30.0;

/// What a triangle's forces need of its rest shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    /// Opposite its second and third corners.
    edges: [Vec2; 2],
    doubled_area: f32,
    /// What a unit multiplier does to its shear.
    response: f32,
    /// [`STIFFENING`] and [`MAX_VISCOUS_FRACTION`], in the units of its shear.
    stiffening: f32,
    max_drag: f32,
}

/// Where a soft body's nodes will be after a microstep, seen from a point that moves with it.
/// Nothing in it lasts from one call to the next.
#[derive(Debug)]
pub(crate) struct Prediction([Node; SOFT_NODES.next_power_of_two()]);

#[derive(Clone, Copy, Debug)]
struct Node {
    position: Vec2,
    /// How far it moves apart from the body's rigid motion, and then how it changes the area.
    step: Vec2,
    inverse_mass: f32,
}

/// How near a soft body is to being crushed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crush {
    pub may_shrink: bool,
    pub may_invert: bool,
}

impl Crush {
    pub const NONE: Self = Self { may_shrink: false, may_invert: false };
    pub const LIKELY: Self = Self { may_shrink: true, may_invert: true };

    pub fn is_possible(self) -> bool {
        self.may_shrink | self.may_invert
    }
}

impl Element {
    pub const BLANK: Self = Self {
        edges: [Vec2::ZERO; 2],
        doubled_area: 0.0,
        response: 0.0,
        stiffening: 0.0,
        max_drag: 0.0,
    };

    pub fn new(corners: [Vec2; 3], inverse_masses: [f32; 3]) -> Self {
        let edges = opposite_edges(corners);
        let response = response(edges, inverse_masses);
        let doubled_area = turn(corners);
        Self {
            edges: [edges[1], edges[2]],
            doubled_area,
            response,
            stiffening: STIFFENING / (doubled_area * doubled_area),
            max_drag: MAX_VISCOUS_FRACTION / response,
        }
    }

    /// Taken as complex numbers, the points times the opposite edges at rest sum to zero for any
    /// turned or scaled copy of the triangle. The sum is the shear, and is linear in the points.
    #[inline(always)]
    fn shear(&self, [a, b, c]: [Vec2; 3]) -> Vec2 {
        let product = |a: Vec2, b: Vec2| vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
        product(self.edges[0], b - a) + product(self.edges[1], c - a)
    }

    /// Returns where the nodes go. The viscous force is that of `viscosity` times the shear of their
    /// steps. It is explicit, so that it leaves the stiffness at rest as it is.
    #[inline(always)]
    fn resist_shear(&self, [a, b, c]: [Node; 3], compliance: f32, viscosity: f32) -> [Vec2; 3] {
        let shear = self.shear([a.position, b.position, c.position]);
        let stiffness = 1.0 + shear.length_squared() * self.stiffening;
        let scale = stiffness / (self.response * stiffness + compliance);
        let drag = min(viscosity * scale, self.max_drag);
        let multiplier = shear * scale + self.shear([a.step, b.step, c.step]) * drag;
        let pull = |edge: Vec2| vec2(edge.dot(multiplier), edge.cross(multiplier));
        let (on_b, on_c) = (pull(self.edges[0]), pull(self.edges[1]));
        [
            a.position + (on_b + on_c) * a.inverse_mass,
            b.position - on_b * b.inverse_mass,
            c.position - on_c * c.inverse_mass,
        ]
    }
}

impl SoftBody {
    /// Changes the nodes' rigid `motion` to `velocity`, and adds `h` seconds of elastic and viscous
    /// force.
    #[inline(never)]
    pub(crate) fn apply_elasticity(
        &mut self,
        ahead: &mut Prediction,
        motion: &RigidMotion,
        velocity: Twist,
        h: f32,
    ) -> Crush {
        let kept = h / (1.0 + self.drag * h);
        for node in self.all() {
            let arm = self.nodes[node] - motion.centre;
            let step = (self.velocities[node] - motion.velocity.at(arm)) * kept;
            let position = arm + step + arm.perpendicular() * (velocity.angular * h);
            ahead.0[node] = Node { position, step, inverse_mass: self.inverse_masses[node] };
        }

        let mut squashed = 0;
        let viscosity = self.retardation_time / h;
        // A triangle of doubled area D has the stiffness μ / (2 A D) in a body of area A.
        let compliance_per_area = 2.0 * self.rest_area / (self.shear_modulus * h * h);
        for (&[a, b, c], element) in self.triangles().iter().zip(&self.elements) {
            let nodes = [*ahead.node(a), *ahead.node(b), *ahead.node(c)];
            let compliance = compliance_per_area * element.doubled_area;
            let mut points = element.resist_shear(nodes, compliance, viscosity);
            let error = turn(points) - element.doubled_area;
            squashed |= (error + WATCHED_SQUASH * element.doubled_area).to_bits();
            let weights = [nodes[0].inverse_mass, nodes[1].inverse_mass, nodes[2].inverse_mass];
            change_area(&mut points, weights, error, compliance * (1.0 / BULK_RATIO));
            [ahead.node(a).position, ahead.node(b).position, ahead.node(c).position] = points;
        }
        let (error, multiplier) = ahead.find_area_steps(self.outline().len(), self.rest_area);
        for node in &mut ahead.0[..self.outline().len()] {
            node.position += node.step * multiplier;
        }

        let inverse_h = 1.0 / h;
        let mut angular_momentum = 0.0;
        for node in self.all() {
            let arm = self.nodes[node] - motion.centre;
            self.velocities[node] = (ahead.0[node].position - arm) * inverse_h;
            angular_momentum += self.masses[node] * arm.cross(self.velocities[node]);
        }
        // The viscous force has a trace of torque.
        let lost_spin = (velocity.angular - angular_momentum / motion.inertia).quantized();
        self.add_motion(self.all(), motion.centre, Twist::new(velocity.linear(), lost_spin));
        // The sign bit is set if any triangle was squashed. None of those sums can be −0.
        Crush {
            may_shrink: error < -AREA_SLOP / 2.0 * self.rest_area,
            may_invert: squashed >> 31 != 0,
        }
    }

    /// Moves the nodes for `h` seconds straight toward the rest shape, where that fits them best.
    /// It gives them no speed. `angle` is near the body's.
    #[cold]
    pub(crate) fn untangle(&mut self, motion: &RigidMotion, angle: f32, h: f32) {
        let (rest_centre, angle) = self.fit(self.all(), motion, angle);
        let rotation = Rotation::new(angle);
        for node in self.all() {
            let goal = motion.centre + rotation.apply(self.rest_nodes[node] - rest_centre);
            self.nodes[node] += (goal - self.nodes[node]) * (UNTANGLE_RATE * h);
        }
    }

    /// Changes the velocities that would take too much from its area within `h` seconds. Returns
    /// whether that was much.
    #[inline(never)]
    pub(crate) fn prevent_shrinking(&mut self, ahead: &mut Prediction, h: f32) -> bool {
        let edge_count = self.outline().len().min(SOFT_NODES);
        for node in 0..edge_count {
            ahead.0[node].position = (self.nodes[node] - self.nodes[0]) + self.velocities[node] * h;
            ahead.0[node].inverse_mass = self.inverse_masses[node];
        }
        let (error, multiplier) =
            ahead.find_area_steps(edge_count, (1.0 - AREA_SLOP) * self.rest_area);
        if error < 0.0 {
            for (velocity, node) in self.velocities[..edge_count].iter_mut().zip(&ahead.0) {
                *velocity += node.step * (OVER_RELAXATION * multiplier / h);
            }
        }
        error < -AREA_TOLERANCE * self.rest_area
    }

    /// Changes the velocities that would crush a triangle within `h` seconds. Returns whether there
    /// were any.
    #[inline(never)]
    pub(crate) fn prevent_inversion(&mut self, ahead: &mut Prediction, h: f32) -> bool {
        for node in self.all() {
            ahead.0[node].position = (self.nodes[node] - self.nodes[0]) + self.velocities[node] * h;
        }
        let mut any = false;
        for place in 0..self.triangles().len() {
            let [a, b, c] = self.triangles()[place];
            let before = [ahead.node(a).position, ahead.node(b).position, ahead.node(c).position];
            let least = MIN_AREA_RATIO * self.elements[place].doubled_area;
            let error = turn(before) - least;
            if error < 0.0 {
                any |= error < -0.1 * least;
                let corners = [a, b, c].map(usize::from);
                let mut after = before;
                let weights = corners.map(|node| self.inverse_masses[node]);
                change_area(&mut after, weights, max(error, -4.0 * least), least);
                for (corner, node) in corners.into_iter().enumerate() {
                    self.velocities[node] += (after[corner] - before[corner]) * (1.0 / h);
                    ahead.0[node].position = after[corner];
                }
            }
        }
        any
    }
}

impl Prediction {
    pub const UNUSED: Self =
        Self([Node { position: Vec2::ZERO, step: Vec2::ZERO, inverse_mass: 0.0 }; _]);

    /// The remainder costs less than a check of the bounds.
    #[inline(always)]
    fn node(&mut self, node: u8) -> &mut Node {
        &mut self.0[usize::from(node) % self.0.len()]
    }

    /// Points the steps of the outline's nodes along its normals. Returns what it encloses beyond
    /// `area`, and the multiple of those steps that undoes that.
    #[inline(always)]
    fn find_area_steps(&mut self, edge_count: usize, area: f32) -> (f32, f32) {
        let outline = &mut self.0[..edge_count];
        let [mut quadrupled_area, mut response] = [0.0, 4.0 * area];
        let mut before = outline[edge_count - 2].position;
        let mut own = edge_count - 1;
        for next in 0..edge_count {
            let gradient = (before - outline[next].position).perpendicular();
            let node = &mut outline[own];
            node.step = gradient * node.inverse_mass;
            response += node.step.dot(gradient);
            quadrupled_area += node.position.dot(gradient);
            (before, own) = (node.position, next);
        }
        let error = limit(quadrupled_area / 4.0 - area, MAX_AREA_CORRECTION * area);
        (error, -2.0 * error / response)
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
