//! The area, the centroid and the moment of inertia of a body's parts.

use super::Part;
use super::hull::{Hull, MIN_EDGE_LENGTH};
use crate::definition::Validate;
use crate::math::{Vec2, atan2, clamp, max, min, vec2};
use crate::snapshot::{NOT_NEGATIVE, hash_as_state, state};
use crate::{Error, Result, Shape};
use core::f32::consts::{PI, TAU};
use wobble_contracts::limits;

/// What a body's [`Part`]s add up to. [`Physics::parts`](crate::Physics::parts) lists them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bulk {
    pub(crate) area: f32,
    /// The moment of inertia for each unit of mass.
    pub(crate) unit_inertia: f32,
    /// The furthest that it reaches from its centre of mass.
    pub(crate) bounding_radius: f32,
    /// The smallest of its parts' inner radii.
    pub(crate) inner_radius: f32,
    /// Of mass, in the body's frame.
    pub(crate) centre: Vec2,
}
state!(Bulk {
    area in 0.0..=f32::MAX, unit_inertia in 0.0..=f32::MAX, bounding_radius in NOT_NEGATIVE,
    inner_radius in NOT_NEGATIVE, centre,
});
hash_as_state!(Bulk);

impl Bulk {
    /// Refuses parts with a bad number, or too many. Parts with no area make no shape.
    pub(crate) fn shape_of(parts: &[Part]) -> Result<Shape> {
        if parts.len() > limits::BODY_PARTS {
            return Err(Error::over_limit("parts", limits::BODY_PARTS));
        }
        // Measured from one of the points, so that parts far from the position lose no precision.
        let mut origin = None;
        let mut sum = Moments::default();
        for part in parts {
            let mut hull = part.validate("parts", 0.0)?.0;
            hull.translate(-*origin.get_or_insert(hull.points()[0]));
            sum.add_hull(&hull);
        }
        if sum.area < MIN_EDGE_LENGTH * MIN_EDGE_LENGTH {
            return Ok(Shape::None);
        }
        let offset = sum.first * (1.0 / sum.area);
        let centre = (origin.unwrap_or_default() + offset).sanitized();
        let mut bounding_radius = 0.0;
        let mut inner_radius = f32::MAX;
        for part in parts {
            let hull = part.validate("parts", 0.0)?.0;
            let ends = hull.points().iter().map(|&point| (point - centre).length() + hull.radius);
            bounding_radius = ends.fold(bounding_radius, max);
            inner_radius = min(inner_radius, hull.inner_radius());
        }
        let unit_inertia = sum.second / sum.area - offset.length_squared();
        let unit_inertia = clamp(unit_inertia, 0.0, bounding_radius * bounding_radius);
        let area = sum.area;
        Ok(Shape::Parts(Self { area, unit_inertia, bounding_radius, inner_radius, centre }))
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
        let apex = hull.points()[0];
        let normals = hull.normals();
        let radius = hull.radius;
        let squared = radius * radius;
        let add_sector = |sum: &mut Self, corner, angle: f32, chord: Vec2| {
            let first = vec2(chord.y, -chord.x) * (squared * radius / 3.0);
            sum.add(angle * squared / 2.0, corner, first, angle * squared * squared / 4.0);
        };
        let Some(&(mut before)) = normals.last() else {
            return add_sector(self, apex, TAU, Vec2::ZERO);
        };
        for (edge, &normal) in normals.iter().enumerate() {
            let [start, end] = hull.edge(edge);
            let [u, v] = [start - apex, end - apex];
            let area = u.cross(v) / 2.0;
            let second = area * (u.dot(u) + u.dot(v) + v.dot(v)) / 6.0;
            self.add(area, apex, (u + v) * (area / 3.0), second);

            let length = (end - start).length();
            let middle = (start + end + normal * radius) * 0.5;
            let area = length * radius;
            self.add(area, middle, Vec2::ZERO, area * (length * length + squared) / 12.0);

            let bend = atan2(before.cross(normal).abs(), before.dot(normal));
            add_sector(self, start, if normals.len() == 2 { PI } else { bend }, normal - before);
            before = normal;
        }
    }
}
