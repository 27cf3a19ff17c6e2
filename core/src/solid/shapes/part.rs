//! The convex parts that a body may be made of, and what they weigh.

use super::hull::{Hull, SHORTEST_EDGE};
use crate::definition::{NO_MINIMUM, Validate, validate_list};
use crate::math::{Bounds, Rotation, Vec2, atan2, clamp, max, min, radians, sanitize, vec2};
use crate::storage::{Grouped, GroupedTable};
use crate::{Error, Result, Shape};
use core::f32::consts::{PI, TAU};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{hash_fields, limits};

/// A convex piece of a body: all that is within a radius of one point, two, or a polygon. Its points
/// are measured from the body's position, at an angle of zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part(pub(crate) Hull);

impl Part {
    /// A circle.
    pub const fn circle(centre: Vec2, radius: f32) -> Self {
        Self(Hull::circle(centre, radius))
    }

    /// A line with round ends, `radius` thick on each side.
    pub fn capsule(start: Vec2, end: Vec2, radius: f32) -> Self {
        // A bad number is kept for `create_body` to refuse.
        let bad = [start, end].into_iter().find(|end| !(end.x.is_finite() && end.y.is_finite()));
        bad.map_or_else(|| Self(Hull::new(&[start, end], radius)), |bad| Self::circle(bad, radius))
    }

    /// An upright rectangle. The radius of its corners is held to the smaller half size.
    pub fn rounded_box(centre: Vec2, half_size: Vec2, corner: f32) -> Self {
        match (half_size.validate("", 0.0), corner.validate("", 0.0)) {
            (Ok(half), Ok(corner)) => {
                let corner = min(corner, min(half.x, half.y));
                Self(Hull::rounded_box(centre, half, corner, Rotation::IDENTITY))
            }
            _ => Self::circle(centre, f32::NAN),
        }
    }

    /// A convex polygon of up to eight points, which run either way round, grown by `radius`.
    pub fn polygon(points: &[Vec2], radius: f32) -> Result<Self> {
        let mut points = validate_list::<_, { limits::POLYGON_POINTS }>(points, "points")?;
        let first = *points.first().ok_or(Error::Missing("the polygon's first point"))?;
        let area: f32 = points.windows(2).map(|two| (two[0] - first).cross(two[1] - first)).sum();
        if area < 0.0 {
            points.reverse();
        }
        let hull = Hull::new(&points, radius.validate("radius", 0.0)?);
        let is_inside = |&point: &Vec2| {
            let slack = SHORTEST_EDGE * (1.0 + (point - first).length());
            hull.points().iter().zip(hull.normals()).all(|(&on, out)| out.dot(point - on) <= slack)
        };
        if !points.iter().all(is_inside) {
            return Err(Error::NotConvex);
        }
        // A point on a straight edge would split that face in two.
        let (corners, normals) = (hull.points(), hull.normals());
        let before = normals.last().into_iter().chain(normals);
        let bends = corners.iter().zip(before.zip(normals)).filter_map(|(&corner, (from, &to))| {
            (from.dot(to) < 0.0 || from.cross(to) > SHORTEST_EDGE).then_some(corner)
        });
        points = bends.collect();
        Ok(Self(if points.is_empty() { hull } else { Hull::new(&points, hull.radius) }))
    }

    /// This part, turned clockwise about its own middle.
    #[must_use]
    pub fn turned(mut self, degrees: f32) -> Self {
        let Ok(degrees) = degrees.validate("", NO_MINIMUM) else {
            return Self::circle(Vec2::ZERO, f32::NAN);
        };
        let Bounds { low, high } = self.0.bounds();
        let middle = (low + high) * 0.5;
        self.0.shift(-middle);
        self.0.turn(Rotation::new(sanitize(radians(degrees))));
        self.0.shift(middle);
        self
    }

    /// Its centre, its two ends, or its corners clockwise, before it is grown by its radius.
    pub fn points(&self) -> &[Vec2] {
        self.0.points()
    }

    /// How far it reaches past its points, in px.
    pub fn radius(&self) -> f32 {
        self.0.radius
    }
}

impl StateHash for Part {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}

impl Validate for Part {
    fn validate(self, name: &'static str, _: f32) -> Result<Self> {
        let mut points = validate_list::<_, { limits::POLYGON_POINTS }>(self.points(), name)?;
        points.iter_mut().for_each(|point| *point = point.sanitized());
        Ok(Self(Hull::new(&points, sanitize(self.radius().validate(name, 0.0)?))))
    }
}

/// A part as the engine keeps it, measured from its body's position.
#[derive(Clone, Copy, Debug)]
pub struct OwnedPart {
    pub(crate) body: u16,
    pub(crate) part: Part,
}

impl Grouped for OwnedPart {
    const BLANK: Self = Self { body: 0, part: Part(Hull::BLANK) };

    fn owner(&self) -> u16 {
        self.body
    }
}

impl StateHash for OwnedPart {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.body).add(&self.part);
    }
}

/// What a body's [`Part`]s add up to. [`Physics::parts`](crate::Physics::parts) lists them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bulk {
    pub(crate) area: f32,
    /// The moment of inertia for each unit of mass.
    pub(crate) gyration: f32,
    /// The furthest that it reaches from its centre of mass.
    pub(crate) reach: f32,
    /// Of mass, in the body's frame.
    pub(crate) centre: Vec2,
}
hash_fields!(Bulk { area, gyration, reach, centre });

impl Bulk {
    /// Refuses parts with a bad number, or too many. Parts with no area make no shape.
    pub(crate) fn shape_of(parts: &[Part]) -> Result<Shape> {
        if parts.len() > limits::BODY_PARTS {
            return Err(Error::over_limit("parts", limits::BODY_PARTS));
        }
        // Measured from one of the points, so that parts far from the position lose no precision.
        let (mut sum, mut origin) = (Moments::default(), None);
        for part in parts {
            let mut hull = part.validate("parts", 0.0)?.0;
            hull.shift(-*origin.get_or_insert(hull.points()[0]));
            sum.add_hull(&hull);
        }
        if sum.area < SHORTEST_EDGE * SHORTEST_EDGE {
            return Ok(Shape::None);
        }
        let offset = sum.first * (1.0 / sum.area);
        let (centre, mut reach) = ((origin.unwrap_or_default() + offset).sanitized(), 0.0);
        for part in parts {
            let hull = part.validate("parts", 0.0)?.0;
            let ends = hull.points().iter().map(|&point| (point - centre).length() + hull.radius);
            reach = ends.fold(reach, max);
        }
        let gyration = clamp(sum.second / sum.area - offset.length_squared(), 0.0, reach * reach);
        Ok(Shape::Parts(Self { area: sum.area, gyration, reach, centre }))
    }
}

/// An area, and its first and second moments about the origin.
#[derive(Default)]
struct Moments {
    area: f32,
    first: Vec2,
    second: f32,
}

impl Moments {
    /// Adds an area whose moments are `first` and `second` about the point `at`.
    fn add(&mut self, area: f32, at: Vec2, first: Vec2, second: f32) {
        self.area += area;
        self.first += at * area + first;
        self.second += second + 2.0 * at.dot(first) + area * at.length_squared();
    }

    /// A hull is a fan of triangles, a strip along each edge, and a sector at each corner.
    fn add_hull(&mut self, hull: &Hull) {
        let (hub, radius, normals) = (hull.points()[0], hull.radius, hull.normals());
        let squared = radius * radius;
        let add_sector = |sum: &mut Self, corner, angle: f32, chord: Vec2| {
            let first = vec2(chord.y, -chord.x) * (squared * radius / 3.0);
            sum.add(angle * squared / 2.0, corner, first, angle * squared * squared / 4.0);
        };
        let Some(&(mut before)) = normals.last() else {
            return add_sector(self, hub, TAU, Vec2::ZERO);
        };
        for (edge, &normal) in normals.iter().enumerate() {
            let (start, end) = hull.edge(edge);
            let (u, v) = (start - hub, end - hub);
            let area = u.cross(v) / 2.0;
            let second = area * (u.dot(u) + u.dot(v) + v.dot(v)) / 6.0;
            self.add(area, hub, (u + v) * (area / 3.0), second);

            let (length, middle) = ((end - start).length(), (start + end + normal * radius) * 0.5);
            let area = length * radius;
            self.add(area, middle, Vec2::ZERO, area * (length * length + squared) / 12.0);

            let bend = atan2(before.cross(normal).abs(), before.dot(normal));
            add_sector(self, start, if normals.len() == 2 { PI } else { bend }, normal - before);
            before = normal;
        }
    }
}

/// Visits each convex piece of the body in `slot`, with its number, turned by `rotation` and with
/// its centre of mass at `centre`.
#[inline]
pub(crate) fn for_each_hull(
    (slot, shape): (u16, &Shape),
    parts: GroupedTable<'_, OwnedPart>,
    (centre, rotation): (Vec2, Rotation),
    mut visit: impl FnMut(u8, &Hull),
) {
    match *shape {
        Shape::None => {}
        Shape::Circle { radius } => visit(0, &Hull::circle(centre, radius)),
        Shape::Box { half_size, corner } => {
            visit(0, &Hull::rounded_box(centre, half_size, corner, rotation));
        }
        Shape::Parts(bulk) => {
            let position = centre - rotation.apply(bulk.centre);
            for (number, owned) in (0..).zip(parts.of(slot)) {
                let mut hull = owned.part.0;
                hull.turn(rotation);
                hull.shift(position);
                visit(number, &hull);
            }
        }
    }
}
