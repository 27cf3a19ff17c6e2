//! The one shape that the solid solver knows: a convex polygon with a radius.

use crate::convex::{Capsule, Convex, Separation};
use crate::math::{Bounds, Rotation, Vec2, max, min, sqrt, vec2};
use wobble_contracts::limits::POLYGON_POINTS;

/// Two vertices nearer than this, in px, are one.
pub(super) const MIN_EDGE_LENGTH: f32 = 1e-3;

/// All that is within `radius` of a convex polygon. One point makes a circle, and two a capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Hull {
    pub radius: f32,
    count: u8,
    /// Whether it is known to be a rectangle, whose faces are quicker to test.
    is_box: bool,
    /// Clockwise on the screen.
    points: [Vec2; POLYGON_POINTS],
    /// Out of the edge that starts at each point.
    normals: [Vec2; POLYGON_POINTS],
}

/// A convex part of a body as it is turned now, measured from the centre of mass.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PlacedHull {
    pub(crate) bounds: Bounds,
    pub(crate) hull: Hull,
}

impl PlacedHull {
    pub const UNUSED: Self = Self { bounds: Bounds::POINT, hull: Hull::UNUSED };
}

/// A hull without its normals.
pub(crate) struct Outline {
    radius: f32,
    count: u8,
    points: [Vec2; POLYGON_POINTS],
}

impl Outline {
    /// How far it reaches along a unit vector.
    #[inline]
    pub fn support(&self, direction: Vec2) -> f32 {
        let heights = self.points.iter().take(self.count.into()).map(|point| point.dot(direction));
        heights.fold(-f32::MAX, max) + self.radius
    }
}

/// A face of one hull, and how far the polygon of another is out of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct FaceQuery {
    pub face: usize,
    pub separation: f32,
}

/// Where a cast first meets a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastHit {
    /// Of the cast's length.
    pub fraction: f32,
    pub normal: Vec2,
}

impl Hull {
    pub const UNUSED: Self = Self {
        radius: 0.0,
        count: 0,
        is_box: false,
        points: [Vec2::ZERO; _],
        normals: [Vec2::ZERO; _],
    };

    #[inline]
    pub const fn circle(centre: Vec2, radius: f32) -> Self {
        let mut hull = Self { count: 1, radius, ..Self::UNUSED };
        hull.points[0] = centre;
        hull
    }

    /// One that is about to be set. Filling it with a number at hand is quicker than clearing it.
    #[inline(always)]
    pub fn filled(filler: Vec2) -> Self {
        Self { points: [filler; _], normals: [filler; _], ..Self::UNUSED }
    }

    #[inline(always)]
    pub fn set_circle(&mut self, centre: Vec2, radius: f32) {
        self.radius = radius;
        self.count = 1;
        self.is_box = false;
        self.points[0] = centre;
    }

    #[inline]
    fn set_capsule(&mut self, start: Vec2, end: Vec2, radius: f32) {
        self.set_circle(start, radius);
        if are_distinct(start, end) {
            let normal = edge_normal(start, end);
            self.count = 2;
            self.points[1] = end;
            self.normals[..2].copy_from_slice(&[normal, -normal]);
        }
    }

    /// `vertices` run clockwise round a convex polygon. Of two that coincide, the first is kept.
    pub fn new(vertices: &[Vec2], radius: f32) -> Self {
        let mut hull = Self::circle(vertices.first().copied().unwrap_or_default(), radius);
        for &vertex in vertices.iter().take(POLYGON_POINTS) {
            if hull.points().iter().all(|&kept| are_distinct(kept, vertex)) {
                hull.points[usize::from(hull.count)] = vertex;
                hull.count += 1;
            }
        }
        for edge in 0..hull.normals().len() {
            let [start, end] = hull.edge(edge);
            hull.normals[edge] = edge_normal(start, end);
        }
        hull
    }

    pub fn rounded_box(centre: Vec2, half_size: Vec2, corner: f32, rotation: Rotation) -> Self {
        let mut hull = Self::UNUSED;
        hull.set_box(centre, half_size, corner, rotation);
        hull
    }

    #[inline(always)]
    pub fn set_box(&mut self, centre: Vec2, half_size: Vec2, corner: f32, rotation: Rotation) {
        let inner = half_size - vec2(corner, corner);
        let right = vec2(rotation.cos, rotation.sin);
        let down = right.perpendicular();
        let falling = right * inner.x + down * inner.y;
        let rising = right * inner.x - down * inner.y;
        if min(inner.x, inner.y) <= MIN_EDGE_LENGTH {
            return self.set_capsule(centre - falling, centre + falling, corner);
        }
        self.radius = corner;
        self.count = 4;
        self.is_box = true;
        let corners = [centre - falling, centre + rising, centre + falling, centre - rising];
        self.points[..4].copy_from_slice(&corners);
        self.normals[..4].copy_from_slice(&[-down, right, down, -right]);
    }

    /// Makes it a part of a collider, measured from `origin`.
    #[inline]
    pub fn set_convex(&mut self, convex: Convex, origin: Vec2) {
        match convex {
            Convex::Box { centre, shape } => {
                self.set_box(centre - origin, shape.half_size, shape.corner, Rotation::IDENTITY);
            }
            Convex::Capsule(Capsule { start, end, radius }) => {
                self.set_capsule(start - origin, end - origin, radius);
            }
        }
    }

    /// Makes it `source`, turned about the origin and then moved.
    #[inline]
    pub fn set_transformed(&mut self, source: &Self, rotation: Rotation, offset: Vec2) {
        self.radius = source.radius;
        self.count = source.count;
        self.is_box = source.is_box;
        for (index, &point) in source.points().iter().enumerate() {
            self.points[index] = rotation.apply(point) + offset;
            self.normals[index] = rotation.apply(source.normals[index]);
        }
    }

    /// All that [`Outline::support`] needs of it.
    #[inline(always)]
    pub fn outline(&self) -> Outline {
        Outline { radius: self.radius, count: self.count, points: self.points }
    }

    #[inline(always)]
    pub fn points(&self) -> &[Vec2] {
        &self.points[..usize::from(self.count).min(POLYGON_POINTS)]
    }

    /// A circle has none.
    #[inline(always)]
    pub fn normals(&self) -> &[Vec2] {
        &self.normals[..if self.count > 1 { self.points().len() } else { 0 }]
    }

    #[inline(always)]
    pub fn edge(&self, edge: usize) -> [Vec2; 2] {
        let next = if edge + 1 < usize::from(self.count) { edge + 1 } else { 0 };
        [self.points[edge % POLYGON_POINTS], self.points[next % POLYGON_POINTS]]
    }

    #[inline(always)]
    pub fn normal(&self, edge: usize) -> Vec2 {
        self.normals[edge % POLYGON_POINTS]
    }

    #[inline]
    pub fn translate(&mut self, offset: Vec2) {
        let count = self.points().len();
        self.points[..count].iter_mut().for_each(|point| *point += offset);
    }

    /// Turns it about the origin, and then moves it.
    #[inline]
    pub fn transform(&mut self, rotation: Rotation, offset: Vec2) {
        let count = self.points().len();
        for (point, normal) in self.points.iter_mut().zip(&mut self.normals).take(count) {
            *point = rotation.apply(*point) + offset;
            *normal = rotation.apply(*normal);
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        let include = |all: Bounds, &point| all.union(Bounds { low: point, high: point });
        self.points().iter().fold(Bounds::EMPTY, include).grown(self.radius)
    }

    /// The face whose normal is nearest to `direction`.
    #[inline(always)]
    pub(super) fn face_toward(&self, direction: Vec2) -> usize {
        if !self.is_box {
            return arg_max(self.normals().iter().map(|normal| normal.dot(direction))).face;
        }
        let [up, right] = [0, 1].map(|face| self.normals[face].dot(direction));
        let (face, cosine) = if right.abs() > up.abs() { (1, right) } else { (0, up) };
        if cosine < 0.0 { face + 2 } else { face }
    }

    /// How far the polygon of `other`, moved by `offset`, is out of one of this one's faces.
    #[inline(always)]
    pub(super) fn face_separation(&self, face: usize, other: &Self, offset: Vec2) -> f32 {
        let normal = self.normal(face);
        let heights = other.points().iter().map(|point| point.dot(normal));
        heights.fold(f32::MAX, min) + (offset - self.edge(face)[0]).dot(normal)
    }

    /// The separating axis test on this one's faces, against `other` moved by `offset`.
    #[inline(always)]
    pub(super) fn max_separation(&self, other: &Self, offset: Vec2) -> FaceQuery {
        if !(self.is_box && other.is_box) {
            return self.max_polygon_separation(other, offset);
        }
        // Opposite faces share an axis. These lengths are all doubled.
        let [first, second, third, ..] = other.points;
        let between_centres = first + third - self.points[0] - self.points[2] + offset * 2.0;
        let on_axis = |face: usize| {
            let normal = self.normals[face];
            let own_width = (self.points[face] - self.points[face + 2]).dot(normal);
            let other_width =
                (second - first).dot(normal).abs() + (third - second).dot(normal).abs();
            let distance = between_centres.dot(normal);
            FaceQuery {
                face: if distance < 0.0 { face + 2 } else { face },
                separation: (distance.abs() - own_width - other_width) / 2.0,
            }
        };
        let [vertical, horizontal] = [on_axis(0), on_axis(1)];
        if horizontal.separation > vertical.separation { horizontal } else { vertical }
    }

    #[inline(never)]
    fn max_polygon_separation(&self, other: &Self, offset: Vec2) -> FaceQuery {
        arg_max((0..self.normals().len()).map(|face| self.face_separation(face, other, offset)))
    }

    /// The mean of its vertices, which is well inside it.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        let sum = self.points().iter().fold(Vec2::ZERO, |sum, &point| sum + point);
        (sum * (1.0 / f32::from(self.count))).sanitized()
    }

    /// From its [`centre`](Self::centre) to the nearest point of its surface.
    pub fn inner_radius(&self) -> f32 {
        max(-self.separation(self.centre()).distance, 0.0)
    }

    /// A point inside leaves by the nearest face.
    #[inline]
    pub fn separation(&self, point: Vec2) -> Separation {
        let from_vertex = |vertex: Vec2, fallback| {
            Separation::from_circle(point - vertex, self.radius, || fallback)
        };
        if self.count < 2 {
            return from_vertex(self.points[0], Vec2::UP);
        }
        let faces = self.points().iter().zip(self.normals());
        let nearest = arg_max(faces.map(|(&start, normal)| normal.dot(point - start)));
        let [start, end] = self.edge(nearest.face);
        let normal = self.normal(nearest.face);
        if (point - start).dot(end - start) < 0.0 {
            from_vertex(start, normal)
        } else if (point - end).dot(end - start) > 0.0 {
            from_vertex(end, normal)
        } else {
            Separation { distance: nearest.separation - self.radius, normal }
        }
    }

    /// Where a circle of `radius` that starts outside it, on the origin, first touches it.
    pub fn cast_circle(&self, translation: Vec2, radius: f32) -> Option<CastHit> {
        let radius = self.radius + radius;
        let faces = self.normals().iter().enumerate().filter_map(|(edge, &normal)| {
            let [start, end] = self.edge(edge);
            let height = -normal.dot(start) - radius;
            let approach = -normal.dot(translation);
            let is_reached = height >= 0.0 && height <= approach && approach > 0.0;
            let fraction = is_reached.then(|| height / approach)?;
            let point = translation * fraction;
            let tangent = normal.perpendicular();
            // The tolerance keeps a ray from leaking through a sharp corner.
            let beyond = max(tangent.dot(start - point), tangent.dot(point - end));
            (beyond <= MIN_EDGE_LENGTH).then_some(CastHit { fraction, normal })
        });
        let length = translation.length();
        let vertices = self.points().iter().filter(|_| radius > 0.0 && length > 0.0);
        let vertices = vertices.filter_map(|&vertex| {
            let direction = translation * (1.0 / length);
            let sideways = direction.cross(vertex);
            let discriminant = radius * radius - sideways * sideways;
            let distance =
                direction.dot(vertex) - (discriminant >= 0.0).then(|| sqrt(discriminant))?;
            let normal = (direction * distance - vertex) * (1.0 / radius);
            (0.0..=length)
                .contains(&distance)
                .then(|| CastHit { fraction: distance / length, normal })
        });
        faces
            .chain(vertices)
            .reduce(|first, hit| if hit.fraction < first.fraction { hit } else { first })
    }
}

#[inline(always)]
fn are_distinct(a: Vec2, b: Vec2) -> bool {
    (a - b).length_squared() > MIN_EDGE_LENGTH * MIN_EDGE_LENGTH
}

#[inline(always)]
fn edge_normal(start: Vec2, end: Vec2) -> Vec2 {
    let edge = end - start;
    (edge.perpendicular() * (-1.0 / edge.length())).sanitized()
}

/// The first of the largest values, given one for each face.
#[inline(always)]
fn arg_max(values: impl Iterator<Item = f32>) -> FaceQuery {
    let mut best = FaceQuery { face: 0, separation: -f32::MAX };
    for (face, separation) in values.enumerate() {
        if separation > best.separation {
            best = FaceQuery { face, separation };
        }
    }
    best
}

/// Half the size of the upright box around a turned one.
#[inline]
pub(crate) fn rotated_half_size(half_size: Vec2, rotation: Rotation) -> Vec2 {
    let [cos, sin] = [rotation.cos.abs(), rotation.sin.abs()];
    vec2(cos * half_size.x + sin * half_size.y, sin * half_size.x + cos * half_size.y)
}
