//! The convex parts that a body may be made of.

use super::hull::{Hull, MIN_EDGE_LENGTH};
use crate::definition::{NO_MINIMUM, Validate, validate_list};
use crate::math::{Rotation, Vec2, min, radians, sanitize};
use crate::snapshot::{NOT_NEGATIVE, Reader, Sink, State, hash_as_state};
use crate::storage::{Grouped, Slot};
use crate::{Error, Result, Shape};
use wobble_contracts::limits;

/// A convex part of a body: all that is within a radius of one point, two, or a polygon. Its points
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
            let slack = MIN_EDGE_LENGTH * (1.0 + (point - first).length());
            hull.points().iter().zip(hull.normals()).all(|(&on, out)| out.dot(point - on) <= slack)
        };
        if !points.iter().all(is_inside) {
            return Err(Error::NotConvex);
        }
        // A point on a straight edge would split that face in two.
        let corners = hull.points();
        let normals = hull.normals();
        let before = normals.last().into_iter().chain(normals);
        let bends = corners.iter().zip(before.zip(normals)).filter_map(|(&corner, (from, &to))| {
            (from.dot(to) < 0.0 || from.cross(to) > MIN_EDGE_LENGTH).then_some(corner)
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
        let middle = self.0.bounds().centre();
        self.0.translate(-middle);
        self.0.transform(Rotation::new(sanitize(radians(degrees))), middle);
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

/// The engine keeps a part as [`Hull::new`] makes it, so the points and the radius say it all.
impl State for Part {
    fn write<S: Sink>(&self, sink: &mut S) {
        (self.points(), self.radius()).write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let points: heapless::Vec<Vec2, { limits::POLYGON_POINTS }> = reader.read()?;
        let hull = Hull::new(&points, reader.field_in(&"Part.radius", NOT_NEGATIVE)?);
        reader.require(hull.points() == &points[..], &"has no points, or the same one twice")?;
        Ok(Self(hull))
    }
}

hash_as_state!(Part);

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
    pub(crate) body: Slot,
    pub(crate) part: Part,
}

impl Grouped for OwnedPart {
    const BLANK: Self = Self { body: Slot::FIRST, part: Part(Hull::UNUSED) };

    fn owner(&self) -> Slot {
        self.body
    }
}

/// Visits each convex part of a body, turned by `rotation` and measured from its centre of mass.
#[inline]
pub(crate) fn for_each_hull(
    shape: &Shape,
    parts: &[OwnedPart],
    rotation: Rotation,
    mut visit: impl FnMut(&Hull),
) {
    match *shape {
        Shape::None => {}
        Shape::Circle { radius } => visit(&Hull::circle(Vec2::ZERO, radius)),
        Shape::Box { half_size, corner } => {
            visit(&Hull::rounded_box(Vec2::ZERO, half_size, corner, rotation));
        }
        Shape::Parts(bulk) => {
            let position = -rotation.apply(bulk.centre);
            for owned in parts {
                let mut hull = owned.part.0;
                hull.transform(rotation, position);
                visit(&hull);
            }
        }
    }
}
