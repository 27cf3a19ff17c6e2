//! The signed distance and the normal from a convex shape to a point.

use crate::math::{Bounds, Vec2, clamp, sqrt, vec2};
use crate::snapshot::state;

/// Points nearer than this, in px, have no direction between them.
pub(crate) const COINCIDENT_DISTANCE: f32 = 1e-6;
/// The direction in which the earlier of two coincident circles is pushed. It is sideways, so that
/// neither ends up balanced on the other.
pub(crate) const COINCIDENT_NORMAL: Vec2 = vec2(-1.0, 0.0);

/// The signed distance from a shape's surface to a point, and its direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Negative inside the shape.
    pub distance: f32,
    /// A unit vector out of the shape.
    pub normal: Vec2,
}

impl Separation {
    /// The separation from a circle of `radius` to the point `offset` from its centre. `fallback`
    /// gives the normal for a point at the centre.
    #[inline]
    pub fn from_circle(offset: Vec2, radius: f32, fallback: impl FnOnce() -> Vec2) -> Self {
        let length = offset.length();
        let normal =
            if length > COINCIDENT_DISTANCE { offset * (1.0 / length) } else { fallback() };
        Self { distance: length - radius, normal }
    }
}

/// An upright box with round corners, centred on the origin. With no flat sides it is a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RoundedBox {
    pub half_size: Vec2,
    pub corner: f32,
}

/// 1 or −1, by the sign of `value`. Both zeros give 1.
#[inline]
pub(crate) fn sign(value: f32) -> f32 {
    if value < 0.0 { -1.0 } else { 1.0 }
}

state!(fixed RoundedBox { half_size, corner });

impl RoundedBox {
    /// Whether its corners fit its sides.
    pub fn is_well_formed(&self) -> bool {
        0.0 <= self.corner && self.corner <= self.half_size.x && self.corner <= self.half_size.y
    }

    /// A point inside gets the normal of the nearest face.
    #[inline]
    pub fn separation(&self, point: Vec2) -> Separation {
        let Self { half_size, corner } = *self;
        let beyond = vec2(point.x.abs() - half_size.x, point.y.abs() - half_size.y);
        let sides = vec2(sign(point.x), sign(point.y));
        if beyond.x > -corner && beyond.y > -corner {
            let offset = vec2((beyond.x + corner) * sides.x, (beyond.y + corner) * sides.y);
            Separation::from_circle(offset, corner, || vec2(0.0, sides.y))
        } else if beyond.x > beyond.y {
            Separation { distance: beyond.x, normal: vec2(sides.x, 0.0) }
        } else {
            Separation { distance: beyond.y, normal: vec2(0.0, sides.y) }
        }
    }
}

/// Every point within `radius` of the segment from `start` to `end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    pub start: Vec2,
    pub end: Vec2,
    pub radius: f32,
}

impl Capsule {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::between(self.start, self.end).grown(self.radius)
    }

    /// The vector from the nearest point of the segment to `point`.
    #[inline]
    pub fn offset(&self, point: Vec2) -> Vec2 {
        let along = self.end - self.start;
        let offset = point - self.start;
        let length_squared = along.length_squared();
        if length_squared <= COINCIDENT_DISTANCE * COINCIDENT_DISTANCE {
            return offset;
        }
        offset - along * clamp(offset.dot(along) / length_squared, 0.0, 1.0)
    }

    #[inline]
    pub fn separation(&self, point: Vec2) -> Separation {
        Separation::from_circle(self.offset(point), self.radius, || self.side_normal())
    }

    /// Whether the line from `from` to `to` crosses the segment.
    #[inline]
    pub fn is_crossed(&self, from: Vec2, to: Vec2) -> bool {
        let straddles = |from: Vec2, to: Vec2, a: Vec2, b: Vec2| {
            sign((to - from).cross(a - from)) != sign((to - from).cross(b - from))
        };
        straddles(self.start, self.end, from, to) && straddles(from, to, self.start, self.end)
    }

    /// The normal for a point that lies on the segment.
    pub fn side_normal(&self) -> Vec2 {
        let along = self.end - self.start;
        let length = sqrt(along.length_squared());
        if length > COINCIDENT_DISTANCE { along.perpendicular() * (1.0 / length) } else { Vec2::UP }
    }
}

/// One convex part of a collider.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Convex {
    Box { centre: Vec2, shape: RoundedBox },
    Capsule(Capsule),
}

impl Convex {
    #[inline]
    pub fn separation(&self, point: Vec2) -> Separation {
        match self {
            Self::Box { centre, shape } => shape.separation(point - *centre),
            Self::Capsule(capsule) => capsule.separation(point),
        }
    }
}
