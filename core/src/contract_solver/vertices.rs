//! Keeps a box from passing over a collider's vertices, which can fit between its samples.
//!
//! A vertex is a circular collider, a box's corner or a chain's point. It can enter a box without
//! touching a sample. Once it is deeper than the samples would have allowed, it is tested against
//! the box's exact shape.
//!
//! A thin box can also move or rotate past a vertex in one substep. It is then pushed back.

use super::neighbour_list::Candidate;
use super::proxy::ProxyKind;
use super::samples::Sample;
use super::{Solver, internal_edges, narrow_phase};
use crate::ColliderId;
use crate::convex::{Convex, RoundedBox, Separation};
use crate::geometry::ALL_PARTS;
use crate::math::{Bounds, Rotation, Vec2, max, min, vec2};

/// A vertex still supports a box that is this far from it, in px. Otherwise the first of two
/// vertices would lift the box off the second, and the box would rock forever.
const CONTACT_MARGIN: f32 = 0.1;
/// A protruding vertex is detected by probing this far beyond it, in px.
const PROBE_DISTANCE: f32 = 1.0;
/// A vertex protrudes if no surface leans toward the probe by more than 45°.
const PROTRUSION_COSINE: f32 = core::f32::consts::FRAC_1_SQRT_2;

/// Visits the vertices of `part`, each as a circle with the part's rounding radius.
#[inline]
fn for_each_vertex(part: Convex, mut visit: impl FnMut(Sample)) {
    match part {
        Convex::Capsule(capsule) => {
            visit(Sample { centre: capsule.start, radius: capsule.radius });
            if capsule.end != capsule.start {
                visit(Sample { centre: capsule.end, radius: capsule.radius });
            }
        }
        Convex::Box { centre, shape: RoundedBox { half_size, corner } } => {
            let x = half_size.x - corner;
            let y = half_size.y - corner;
            for offset in [vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)] {
                visit(Sample { centre: centre + offset, radius: corner });
            }
        }
    }
}

impl Solver<'_, '_, '_> {
    /// Checks a body whose centre has just moved from `from`, while it turned by `turn` radians.
    #[inline]
    pub(super) fn sweep_vertices(&mut self, index: usize, from: Vec2, turn: f32) {
        let proxy = &self.proxies[index];
        if proxy.kind == ProxyKind::Box {
            let path = proxy.centre - from;
            let furthest = path.x.abs() + path.y.abs() + turn.abs() * proxy.radius;
            if furthest > proxy.inner_radius() {
                self.resolve_passed_vertices(index, from, turn);
            }
        }
    }

    /// Pushes a box back over each vertex that has come from outside it to past its middle.
    #[cold]
    fn resolve_passed_vertices(&mut self, index: usize, from: Vec2, turn: f32) {
        let proxy = &self.proxies[index];
        let area = Bounds::between(from, proxy.centre).grown(proxy.radius);
        let turn = Rotation::new(turn);
        for (handle, collider) in self.colliders.iter() {
            let candidate = Candidate { id: ColliderId(handle), collider, parts: ALL_PARTS };
            if self.proxies[index].is_blocked_by(candidate) {
                collider.outline.for_each_part(ALL_PARTS, &area, |_, part| {
                    for_each_vertex(part, |vertex| {
                        self.resolve_passed_vertex(
                            index,
                            candidate,
                            vertex,
                            turn.apply(vertex.centre - from),
                        )
                    });
                });
            }
        }
    }

    /// `before` is the vertex's offset from the box's centre before the move, rotated with the box.
    fn resolve_passed_vertex(
        &mut self,
        index: usize,
        candidate: Candidate<'_>,
        vertex: Sample,
        before: Vec2,
    ) {
        let proxy = &self.proxies[index];
        let [mut before, now] =
            [before, vertex.centre - proxy.centre].map(|it| proxy.rotation.apply_inverse(it));
        let inside = RoundedBox { half_size: proxy.sample_layout().1, corner: 0.0 };
        // A vertex that was already slightly inside entered through the nearest face.
        let entry = inside.separation(before);
        before += entry.normal * max(CONTACT_MARGIN - entry.distance, 0.0);
        let Some(separation) = narrow_phase::push_back_through_box(&inside, before, now) else {
            return;
        };
        let normal = -proxy.rotation.apply(separation.normal);
        let depth = vertex.radius - separation.distance;
        let point = vertex.centre + normal * vertex.radius;
        if self.is_protruding(index, vertex, normal) {
            self.proxies[index].centre += normal * depth;
            self.apply_collider_impulse(
                index,
                candidate,
                point,
                point - self.proxies[index].centre,
                normal,
            );
            self.stop_tunnelling(index);
        }
    }

    /// Whether `vertex` is a tip that points along `normal`, and not just a point of a longer
    /// surface.
    fn is_protruding(&self, index: usize, vertex: Sample, normal: Vec2) -> bool {
        let reach = vertex.radius + PROBE_DISTANCE;
        let probe = vertex.centre + normal * reach;
        let mut nearest = reach;
        self.for_each_part_along(index, probe, probe, reach, |_, part| {
            nearest = min(nearest, part.separation(probe).distance);
        });
        nearest + vertex.radius > reach * PROTRUSION_COSINE
    }

    /// Resolves the vertices of a collider that touches none of a box's samples. Returns
    /// whether there were any.
    #[inline(never)]
    pub(super) fn solve_box_on_vertices(&mut self, index: usize, candidate: Candidate<'_>) -> bool {
        let mut touched = false;
        candidate.collider.outline.for_each_part(
            candidate.parts,
            &self.proxies[index].bounds(),
            |_, part| {
                for_each_vertex(part, |vertex| {
                    let proxy = &self.proxies[index];
                    let reach = proxy.radius + vertex.radius;
                    touched |= (vertex.centre - proxy.centre).length_squared() < reach * reach
                        && self.solve_vertex(index, candidate, vertex);
                });
            },
        );
        touched
    }

    fn solve_vertex(&mut self, index: usize, candidate: Candidate<'_>, vertex: Sample) -> bool {
        let proxy = &self.proxies[index];
        let Separation { distance, normal: inward } = proxy.separation(vertex.centre);
        let depth = vertex.radius - distance - proxy.box_samples().radius;
        let normal = -inward;
        let point = vertex.centre + normal * vertex.radius;
        if depth <= -CONTACT_MARGIN || internal_edges::is_internal(self, index, candidate, point) {
            return false;
        }
        let arm = point - proxy.centre;
        self.proxies[index].centre += normal * max(depth, 0.0);
        self.apply_collider_impulse(index, candidate, point, arm, normal);
        true
    }
}
