//! A shape's geometry in local space, with its centre of mass at the origin.

mod kind;
mod polygon;
pub mod segment;
pub mod stroke;

pub use kind::Kind;
pub use polygon::{Polygon, sides};

use crate::math::{Rounded, bounds};
use alloc::vec::Vec;
use wobble_core::math::{clamp, max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// The range of a shape's width and height, in px.
pub const SIZES: [f32; 2] = [6.0, 600.0];

/// The edge of a shape.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    /// A circle of this radius.
    Ball(f32),
    /// A box of this half size.
    Box(Vec2),
    /// Any other outline.
    Polygon(Polygon),
}

impl Outline {
    /// Scales clockwise corners, whose coordinates run from −1 to 1, to the given half extents.
    fn stretched(corners: impl IntoIterator<Item = [f32; 2]>, half: Vec2) -> Self {
        let corners = corners.into_iter().map(|[x, y]| vec2(x * half.x, y * half.y).rounded());
        Polygon::new(corners.collect()).map_or(Self::Box(half), Self::Polygon)
    }
}

/// A shape's outline, with the kind and size that produced it.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeGeometry {
    /// The kind of shape, or `None` for a freehand one.
    pub kind: Option<&'static Kind>,
    /// Width and height.
    pub size: Vec2,
    /// The outline.
    pub outline: Outline,
    /// The radius of its bounding circle about the origin.
    pub bounding_radius: f32,
}

impl ShapeGeometry {
    /// The geometry of `kind`, with `size` clamped to the allowed range.
    pub fn of(kind: &'static Kind, size: Vec2) -> Self {
        let size = if kind.is_square { vec2(1.0, 1.0) * max(size.x, size.y) } else { size };
        let size =
            Vec2::from([size.x, size.y].map(|side| clamp(side, SIZES[0], SIZES[1]))).rounded();
        Self::new(Some(kind), size, (kind.outline)(size * 0.5))
    }

    /// A ball of this radius.
    pub fn ball(radius: f32) -> Self {
        Self::of(Kind::BALL, vec2(2.0 * radius, 0.0))
    }

    /// A box of this size.
    pub fn plank(size: Vec2) -> Self {
        Self::of(Kind::BOX, size)
    }

    /// A freehand polygon with these corners.
    ///
    /// # Errors
    ///
    /// Returns the reason if the corners are not a valid polygon.
    pub fn freehand(corners: impl IntoIterator<Item = Vec2>) -> Result<Self, &'static str> {
        let corners: Vec<_> = corners.into_iter().map(Rounded::rounded).collect();
        let size = bounds(&corners).size();
        let polygon = Polygon::new(corners)?;
        if max(size.x, size.y) > SIZES[1] {
            return Err("it is over 600 across");
        }
        Ok(Self::new(None, size, Outline::Polygon(polygon)))
    }

    fn new(kind: Option<&'static Kind>, size: Vec2, outline: Outline) -> Self {
        let bounding_radius = match &outline {
            Outline::Ball(radius) => *radius,
            Outline::Box(half) => half.length(),
            Outline::Polygon(polygon) => {
                polygon.corners.iter().map(|corner| corner.length()).fold(0.0, max)
            }
        };
        Self { kind, size, outline, bounding_radius }
    }

    /// This geometry at another size, if that is still a valid shape.
    pub fn resized(&self, size: Vec2) -> Option<Self> {
        let stretch =
            |corner: &Vec2| vec2(corner.x * size.x / self.size.x, corner.y * size.y / self.size.y);
        match (self.kind, &self.outline) {
            (None, Outline::Polygon(polygon)) => {
                Self::freehand(polygon.corners.iter().map(stretch)).ok()
            }
            (kind, _) => Some(Self::of(kind?, size)),
        }
    }

    /// The centre of mass, in the coordinates of the corners that it was built from.
    pub fn offset(&self) -> Vec2 {
        match &self.outline {
            Outline::Polygon(polygon) => polygon.centre,
            _ => Vec2::ZERO,
        }
    }

    /// Half of the smaller of its width and height.
    pub fn inner_radius(&self) -> f32 {
        min(self.size.x, self.size.y) / 2.0
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        match &self.outline {
            Outline::Ball(radius) => point.capped(*radius),
            Outline::Box(half) => Area { low: -*half, high: *half }.nearest(point),
            Outline::Polygon(polygon) if polygon.contains_point(point, 0.0) => point,
            Outline::Polygon(polygon) => {
                let gap = |edge: &Vec2| (*edge - point).sanitized().length_squared();
                let edges = sides(&polygon.corners).map(|side| segment::nearest_on(side, point));
                edges.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(point)
            }
        }
    }

    /// Whether `point` is in it, or within about `slop` px of it.
    pub fn contains_point(&self, point: Vec2, slop: f32) -> bool {
        match &self.outline {
            Outline::Ball(radius) => point.length() <= radius + slop,
            Outline::Box(half) => point.x.abs() <= half.x + slop && point.y.abs() <= half.y + slop,
            Outline::Polygon(polygon) => polygon.contains_point(point, slop),
        }
    }
}
