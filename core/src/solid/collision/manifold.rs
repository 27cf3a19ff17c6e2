//! Where two hulls touch, or soon will: the separating axis test, and then clipping.

use super::hull::{FaceQuery, Hull, MIN_EDGE_LENGTH};
use crate::convex::{COINCIDENT_NORMAL, Capsule, Separation};
use crate::math::{Vec2, max, min, vec2};

/// Of two features whose separations differ by less than this, in px, the steadier is taken.
const FEATURE_TOLERANCE: f32 = 0.01;
/// Sharp corners that overlap by less than this, in px, slide past each other.
const GRAZING_OVERLAP: f32 = 0.05;
/// A fast pair is advanced until it is this near, in px, so that the normal is that of the impact.
const TARGET_SEPARATION: f32 = 0.1;
/// A pair that moves less than this in a tick, in px, is taken where it is.
const MIN_ADVANCE: f32 = 1.0;
const MAX_ADVANCES: usize = 4;
/// A normal whose cosine to the last one is below this has flipped to the other side.
const FLIPPED_COSINE: f32 = -0.5;

/// Where the second of two shapes is, and how the first moves relative to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    /// From the first shape's origin to the second's.
    pub offset: Vec2,
    pub translation: Vec2,
    /// Shapes that stay further apart than this have no manifold.
    pub margin: f32,
    /// The side of the second shape that the first is known to be on. A thin shape that is pressed
    /// more than halfway into another must still go back the way that it came.
    pub side: Option<Vec2>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ManifoldPoint {
    /// The point of each shape's surface, from that shape's origin.
    pub anchors: [Vec2; 2],
    /// Along the normal, before the sweep. It is negative where they overlap.
    pub separation: f32,
}

/// The nearest features of two shapes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    /// From the second shape toward the first.
    pub normal: Vec2,
    pub deepest: ManifoldPoint,
    /// The other end of the stretch where two edges face each other.
    pub other: Option<ManifoldPoint>,
    is_grazing: bool,
}

impl Manifold {
    #[inline(always)]
    fn single(normal: Vec2, anchors: [Vec2; 2], separation: f32) -> Self {
        let deepest = ManifoldPoint { anchors, separation };
        Self { normal, deepest, other: None, is_grazing: false }
    }

    /// Where two circles, each on its origin, meet during a sweep.
    #[inline(always)]
    pub fn of_circles([a, b]: [f32; 2], sweep: &Sweep) -> Option<Self> {
        Self::at_impact(sweep, |offset| {
            let Separation { distance, normal } =
                Separation::from_circle(-offset, a + b, || COINCIDENT_NORMAL);
            Self::single(normal, [normal * -a, normal * b], distance)
        })
    }

    /// Where any two hulls meet during a sweep.
    #[inline(always)]
    pub fn of_hulls(a: &Hull, b: &Hull, sweep: &Sweep) -> Option<Self> {
        Self::at_impact(sweep, |offset| {
            let nearest = Self::between(a, b, offset);
            match sweep.side {
                Some(side) if nearest.normal.dot(side) < FLIPPED_COSINE => {
                    Self::on_side(a, b, offset, side).unwrap_or(nearest)
                }
                _ => nearest,
            }
        })
    }

    /// Conservative advancement: a step that only reaches a separating plane cannot cross it.
    #[inline(always)]
    fn at_impact(sweep: &Sweep, at: impl Fn(Vec2) -> Self) -> Option<Self> {
        let Sweep { offset, translation, margin, .. } = *sweep;
        let is_fast = translation.length_squared() > MIN_ADVANCE * MIN_ADVANCE;
        let mut advances_left = if is_fast { MAX_ADVANCES } else { 0 };
        let mut fraction = 0.0;
        loop {
            let mut found = at(offset - translation * fraction);
            let separation = found.deepest.separation;
            let approach = -found.normal.dot(translation);
            let has_passed = fraction > 0.0 && approach <= 0.0;
            if has_passed || separation - max(approach, 0.0) * (1.0 - fraction) > margin {
                return None;
            }
            let has_arrived = min(separation, approach) < TARGET_SEPARATION || fraction >= 1.0;
            if advances_left == 0 || has_arrived {
                found.deepest.separation += approach * fraction;
                if let Some(other) = &mut found.other {
                    other.separation += approach * fraction;
                }
                return (!found.is_grazing).then_some(found);
            }
            fraction = min(fraction + (separation - TARGET_SEPARATION / 2.0) / approach, 1.0);
            advances_left -= 1;
        }
    }

    /// The nearest features of `a`, and of `b` moved by `offset`.
    #[inline(never)]
    pub fn between(a: &Hull, b: &Hull, offset: Vec2) -> Self {
        match (a.points(), b.points()) {
            (&[centre], _) => Self::of_circle(centre, a.radius, b, offset),
            (_, &[centre]) => Self::of_circle(centre, b.radius, a, -offset).flipped(),
            _ => {
                let face_a = a.max_separation(b, offset);
                let face_b = b.max_separation(a, -offset);
                if face_a.separation > face_b.separation + FEATURE_TOLERANCE {
                    Self::clip(b, a, -offset, face_a).flipped()
                } else {
                    Self::clip(a, b, offset, face_b)
                }
            }
        }
    }

    /// The manifold on the face that looks most nearly along `side`. Two circles have none.
    #[cold]
    fn on_side(a: &Hull, b: &Hull, offset: Vec2, side: Vec2) -> Option<Self> {
        let on_face = |incident: &Hull, reference: &Hull, offset: Vec2, side: Vec2| {
            let face = reference.face_toward(side);
            let separation = reference.face_separation(face, incident, -offset);
            let found = Self::clip(incident, reference, offset, FaceQuery { face, separation });
            Some(found).filter(|it| it.other.is_some() && !reference.normals().is_empty())
        };
        let candidates =
            [on_face(a, b, offset, side), on_face(b, a, -offset, -side).map(Self::flipped)];
        let candidates = candidates.into_iter().flatten().filter(|it| it.normal.dot(side) > 0.0);
        candidates.reduce(|a, b| if b.normal.dot(side) > a.normal.dot(side) { b } else { a })
    }

    #[inline(always)]
    fn of_circle(centre: Vec2, radius: f32, other: &Hull, offset: Vec2) -> Self {
        let Separation { distance, normal } = other.separation(centre - offset);
        let anchors = [centre - normal * radius, centre - offset - normal * distance];
        Self::single(normal, anchors, distance - radius)
    }

    #[inline(always)]
    fn flipped(self) -> Self {
        let flip = |ManifoldPoint { anchors: [a, b], separation }| ManifoldPoint {
            anchors: [b, a],
            separation,
        };
        Self {
            normal: -self.normal,
            deepest: flip(self.deepest),
            other: self.other.map(flip),
            ..self
        }
    }

    /// Clips the facing edge of `incident` to a face of `reference`, which is moved by `offset`.
    #[inline(always)]
    fn clip(incident: &Hull, reference: &Hull, offset: Vec2, query: FaceQuery) -> Self {
        let [start, end] = reference.edge(query.face);
        let normal = reference.normal(query.face);
        let tangent = normal.perpendicular();
        let length = (end - start).dot(tangent);
        let radii = reference.radius + incident.radius;
        let [from, to] = incident.edge(incident.face_toward(-normal)).map(|point| point - offset);

        // In the face's own frame, x runs along it and y is the height above it.
        let to_face = |point: Vec2| vec2((point - start).dot(tangent), (point - start).dot(normal));
        // Both run clockwise, so the incident edge runs against the face.
        let [right, left] = [to_face(from), to_face(to)];
        let lowest = if left.y < right.y { left } else { right };
        let point_at = |local: Vec2| {
            let on_face = start + tangent * local.x;
            let on_incident = on_face + normal * (local.y - incident.radius) + offset;
            let anchors = [on_incident, on_face + normal * reference.radius];
            ManifoldPoint { anchors, separation: local.y - radii }
        };
        let is_grazing = radii < GRAZING_OVERLAP
            && (right.x < GRAZING_OVERLAP || left.x > length - GRAZING_OVERLAP);

        let slope = (right.y - left.y) / max(right.x - left.x, MIN_EDGE_LENGTH);
        let on_edge = |x: f32| vec2(x, left.y + slope * (x - left.x));
        let near = if left.x < 0.0 { on_edge(0.0) } else { left };
        let far = if right.x > length { on_edge(length) } else { right };
        let is_beside = right.x < 0.0 || left.x > length;

        // Polygons that are apart may be nearest at the face's end, where the normal is another.
        if !(0.0..=length).contains(&lowest.x) && query.separation > -FEATURE_TOLERANCE {
            let vertex = if lowest.x < 0.0 { start } else { end };
            let nearest = min(near.y, far.y) - FEATURE_TOLERANCE;
            if is_beside || nearest > MIN_EDGE_LENGTH {
                let to_edge = -Capsule { start: from, end: to, radius: 0.0 }.offset(vertex);
                let distance = to_edge.length();
                if distance > MIN_EDGE_LENGTH && (is_beside || distance < nearest) {
                    let normal = to_edge * (1.0 / distance);
                    let on_incident = vertex + to_edge - normal * incident.radius + offset;
                    let anchors = [on_incident, vertex + normal * reference.radius];
                    return Self { is_grazing, ..Self::single(normal, anchors, distance - radii) };
                }
            }
        }
        let [deepest, other] = if near.y <= far.y { [near, far] } else { [far, near] };
        let deepest = point_at(if is_beside { lowest } else { deepest });
        Self { normal, deepest, other: (!is_beside).then(|| point_at(other)), is_grazing }
    }

    /// How far the second shape reaches along the normal, from its origin.
    #[inline]
    pub fn surface_height(&self) -> f32 {
        self.deepest.anchors[1].dot(self.normal)
    }
}
