//! The one shape that the solid solver knows.

use crate::convex::{Capsule, Convex, Separation};
use crate::math::{Bounds, Rotation, Vec2, max, min, sqrt, vec2};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::limits::POLYGON_POINTS;

/// Two corners nearer than this, in px, are one.
pub(super) const SHORTEST_EDGE: f32 = 1e-3;

/// All that is within `radius` of a convex polygon. One point makes a circle, and two a capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hull {
    /// Clockwise on the screen.
    points: [Vec2; POLYGON_POINTS],
    /// Out of the edge that starts at each point.
    normals: [Vec2; POLYGON_POINTS],
    count: u8,
    /// Whether it is known to be a rectangle, whose faces are quicker to test.
    is_box: bool,
    pub radius: f32,
}

impl Hull {
    pub const BLANK: Self = Self {
        points: [Vec2::ZERO; _],
        normals: [Vec2::ZERO; _],
        count: 0,
        is_box: false,
        radius: 0.0,
    };

    #[inline]
    pub const fn circle(centre: Vec2, radius: f32) -> Self {
        let mut hull = Self { count: 1, radius, ..Self::BLANK };
        hull.points[0] = centre;
        hull
    }

    /// `corners` run clockwise round a convex polygon. Of two that are one, the first is kept.
    pub fn new(corners: &[Vec2], radius: f32) -> Self {
        let is_apart = |a: Vec2, b: Vec2| (a - b).length_squared() > SHORTEST_EDGE * SHORTEST_EDGE;
        let mut hull = Self::circle(corners.first().copied().unwrap_or_default(), radius);
        for &corner in corners.iter().take(POLYGON_POINTS) {
            if hull.points().iter().all(|&kept| is_apart(kept, corner)) {
                hull.points[usize::from(hull.count)] = corner;
                hull.count += 1;
            }
        }
        for edge in 0..hull.edges() {
            let along = hull.end_of(edge) - hull.points[edge];
            hull.normals[edge] = (along.perpendicular() * (-1.0 / along.length())).sanitized();
        }
        hull
    }

    #[inline]
    pub fn rounded_box(centre: Vec2, half_size: Vec2, corner: f32, rotation: Rotation) -> Self {
        let (right, core) = (vec2(rotation.cos, rotation.sin), half_size - vec2(corner, corner));
        let down = right.perpendicular();
        let (across, along) = (right * core.x, down * core.y);
        let corners = [-across - along, across - along, across + along, along - across];
        let corners = corners.map(|corner| centre + corner);
        if min(core.x, core.y) <= SHORTEST_EDGE {
            return Self::new(&[corners[0], corners[2]], corner);
        }
        let mut hull = Self { count: 4, is_box: true, radius: corner, ..Self::BLANK };
        hull.points[..4].copy_from_slice(&corners);
        hull.normals[..4].copy_from_slice(&[-down, right, down, -right]);
        hull
    }

    /// A part of a collider, measured from `origin`.
    #[inline]
    pub fn of_convex(convex: Convex, origin: Vec2) -> Self {
        match convex {
            Convex::Box { centre, shape } => Self::rounded_box(
                centre - origin,
                shape.half_size,
                shape.corner,
                Rotation::IDENTITY,
            ),
            Convex::Capsule(Capsule { start, end, radius }) => {
                Self::new(&[start - origin, end - origin], radius)
            }
        }
    }

    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points[..usize::from(self.count).min(POLYGON_POINTS)]
    }

    /// None for a circle.
    #[inline]
    pub fn normals(&self) -> &[Vec2] {
        &self.normals[..self.edges()]
    }

    #[inline]
    pub fn edges(&self) -> usize {
        if self.count > 1 { self.points().len() } else { 0 }
    }

    #[inline]
    pub fn edge(&self, edge: usize) -> (Vec2, Vec2) {
        (self.points[edge], self.end_of(edge))
    }

    #[inline]
    fn end_of(&self, edge: usize) -> Vec2 {
        *self.points().get(edge + 1).unwrap_or(&self.points[0])
    }

    #[inline]
    pub fn shift(&mut self, offset: Vec2) {
        let count = self.points().len();
        self.points[..count].iter_mut().for_each(|point| *point += offset);
    }

    /// Turns it about the origin.
    #[inline]
    pub fn turn(&mut self, rotation: Rotation) {
        let count = self.points().len();
        for (point, normal) in self.points.iter_mut().zip(&mut self.normals).take(count) {
            (*point, *normal) = (rotation.apply(*point), rotation.apply(*normal));
        }
    }

    pub fn bounds(&self) -> Bounds {
        let around = |all: Bounds, &point| all.union(Bounds { low: point, high: point });
        self.points().iter().fold(Bounds::EMPTY, around).grown(self.radius)
    }

    /// How far it reaches along a unit vector.
    #[inline]
    pub fn reach_along(&self, way: Vec2) -> f32 {
        self.points().iter().fold(-f32::MAX, |most, point| max(most, point.dot(way))) + self.radius
    }

    /// Its face that the polygon of `other` is furthest out of, and how far.
    #[inline(always)]
    pub fn clearest_face(&self, other: &Self) -> (usize, f32) {
        if !(self.is_box && other.is_box) {
            return self.clearest_of_any(other);
        }
        let [first, second, third, ..] = other.points;
        let (apart, sides) =
            (first + third - self.points[0] - self.points[2], [second - first, third - second]);
        let of_two_faces = |face: usize| {
            let out = self.normals[face];
            let own = (self.points[face] - self.points[face + 2]).dot(out);
            let (away, across) =
                (apart.dot(out), sides[0].dot(out).abs() + sides[1].dot(out).abs());
            (if away < 0.0 { face + 2 } else { face }, (away.abs() - own - across) / 2.0)
        };
        let (upright, level) = (of_two_faces(0), of_two_faces(1));
        if level.1 > upright.1 { level } else { upright }
    }

    #[inline(never)]
    fn clearest_of_any(&self, other: &Self) -> (usize, f32) {
        let clearances = self.points().iter().zip(self.normals()).map(|(on, &out)| {
            other.points().iter().fold(f32::MAX, |least, point| min(least, point.dot(out)))
                - on.dot(out)
        });
        highest(clearances).unwrap_or_default()
    }

    /// A point well inside it, and how far that is from its surface.
    #[inline]
    pub fn heart(&self) -> (Vec2, f32) {
        if self.count == 1 {
            return (self.points[0], self.radius);
        }
        let sum = self.points().iter().fold(Vec2::ZERO, |sum, &point| sum + point);
        let heart = (sum * (1.0 / f32::from(self.count))).sanitized();
        (heart, -self.separation(heart).distance)
    }

    /// A point inside leaves by the nearest face.
    #[inline]
    pub fn separation(&self, point: Vec2) -> Separation {
        let from_corner = |corner: Vec2, fallback| {
            Separation::from_circle(point - corner, self.radius, || fallback)
        };
        let heights = self.points().iter().zip(self.normals());
        let Some((edge, height)) = highest(heights.map(|(&on, out)| out.dot(point - on))) else {
            return from_corner(self.points[0], Vec2::UP);
        };
        let ((start, end), normal) = (self.edge(edge), self.normals[edge]);
        if (point - start).dot(end - start) < 0.0 {
            from_corner(start, normal)
        } else if (point - end).dot(end - start) > 0.0 {
            from_corner(end, normal)
        } else {
            Separation { distance: height - self.radius, normal }
        }
    }

    /// Where a point that starts outside first comes within `pad` of it: the share of `travel`, and
    /// the normal there.
    pub fn cast(&self, from: Vec2, travel: Vec2, pad: f32) -> Option<(f32, Vec2)> {
        let radius = self.radius + pad;
        let faces = self.normals().iter().enumerate().filter_map(|(edge, &normal)| {
            let (start, end) = self.edge(edge);
            let (height, fall) = (normal.dot(from - start) - radius, -normal.dot(travel));
            let share = (height >= 0.0 && height <= fall && fall > 0.0).then(|| height / fall)?;
            let (at, along) = (from + travel * share, normal.perpendicular());
            // The slack keeps a ray from leaking through a sharp corner.
            let beyond = max(along.dot(start - at), along.dot(at - end));
            (beyond <= SHORTEST_EDGE).then_some((share, normal))
        });
        let length = travel.length();
        let corners = self.points().iter().filter(|_| radius > 0.0 && length > 0.0);
        let corners = corners.filter_map(|&corner| {
            let (offset, way) = (corner - from, travel * (1.0 / length));
            let aside = way.cross(offset);
            let room = radius * radius - aside * aside;
            let distance = way.dot(offset) - sqrt((room >= 0.0).then_some(room)?);
            let normal = (way * distance - offset) * (1.0 / radius);
            (0.0..=length).contains(&distance).then(|| (distance / length, normal))
        });
        faces.chain(corners).reduce(|first, hit| if hit.0 < first.0 { hit } else { first })
    }
}

/// The first of the highest numbers, and its place.
#[inline(always)]
pub(super) fn highest(numbers: impl Iterator<Item = f32>) -> Option<(usize, f32)> {
    numbers.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best })
}

impl StateHash for Hull {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.points()).add(&self.radius);
    }
}
