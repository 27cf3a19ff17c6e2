//! A shape's geometry in local space, with its centre of mass at the origin.

mod bar;
mod circle;
mod contour;
mod kind;
pub mod path;
mod polygon;
pub mod segment;
pub mod stroke;
mod sweep;

pub use bar::Bar;
pub use kind::Kind;
pub use polygon::{ConvexPart, Polygon, area, encloses, mean_value_map, sides, triangles_in};
pub use sweep::Hull;

use crate::math::{Rounded, bounds};
use alloc::{vec, vec::Vec};
use wobble_core::math::{clamp, max, min};
use wobble_core::{Part, Vec2, vec2};
use wobble_kit::Area;

/// The range of a shape's width and height, in px.
pub const SIZES: [f32; 2] = [6.0, 600.0];
/// A box's corner radius as a fraction of its inner radius, to match its sprite.
const CORNER_FRACTION: f32 = 0.23;

/// The edge of a shape.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    /// A circle of this radius.
    Ball(f32),
    /// A box of this half size.
    Box(Vec2),
    /// Any other closed outline.
    Polygon(Polygon),
    /// A bent bar.
    Bar(Bar),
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
        let size = if kind == Kind::BALL { vec2(1.0, 1.0) * max(size.x, size.y) } else { size };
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
        Self::drawn(size, Outline::Polygon(polygon))
    }

    /// A bent bar through these points, with `thickness` clamped to the allowed range.
    ///
    /// # Errors
    ///
    /// Returns the reason if the points are not a valid bar.
    pub fn bar(
        points: impl IntoIterator<Item = Vec2>,
        thickness: f32,
    ) -> Result<Self, &'static str> {
        let points: Vec<_> = points.into_iter().map(Rounded::rounded).collect();
        let radius = clamp(thickness, Bar::THICKNESSES[0], Bar::THICKNESSES[1]).rounded() / 2.0;
        let size = bounds(&points).grown(radius).size();
        Self::drawn(size, Outline::Bar(Bar::new(points, radius)?))
    }

    fn drawn(size: Vec2, outline: Outline) -> Result<Self, &'static str> {
        if max(size.x, size.y) > SIZES[1] {
            return Err("it is over 600 across");
        }
        Ok(Self::new(None, size, outline))
    }

    fn new(kind: Option<&'static Kind>, size: Vec2, outline: Outline) -> Self {
        let farthest = |points: &[Vec2]| points.iter().map(|point| point.length()).fold(0.0, max);
        let bounding_radius = match &outline {
            Outline::Ball(radius) => *radius,
            Outline::Box(half) => half.length(),
            Outline::Polygon(polygon) => farthest(&polygon.corners),
            Outline::Bar(bar) => farthest(&bar.points) + bar.radius,
        };
        Self { kind, size, outline, bounding_radius }
    }

    /// This geometry at another size, if that is still a valid shape.
    pub fn resized(&self, size: Vec2) -> Option<Self> {
        // A bar keeps its thickness, which leaves its points this much less room.
        let stretched = |points: &[Vec2], thickness: f32| -> Vec<Vec2> {
            let factor = |new: f32, old: f32| max(new - thickness, 1.0) / max(old - thickness, 1.0);
            let across = factor(size.x, self.size.x);
            let down = factor(size.y, self.size.y);
            points.iter().map(|point| vec2(point.x * across, point.y * down)).collect()
        };
        match (self.kind, &self.outline) {
            (None, Outline::Polygon(polygon)) => {
                Self::freehand(stretched(&polygon.corners, 0.0)).ok()
            }
            (None, Outline::Bar(bar)) => {
                Self::bar(stretched(&bar.points, 2.0 * bar.radius), 2.0 * bar.radius).ok()
            }
            (kind, _) => Some(Self::of(kind?, size)),
        }
    }

    /// The centre of mass, in the coordinates of the corners that it was built from.
    pub fn offset(&self) -> Vec2 {
        match &self.outline {
            Outline::Polygon(polygon) => polygon.centre,
            Outline::Bar(bar) => bar.centre,
            _ => Vec2::ZERO,
        }
    }

    /// Whether it is a ball.
    pub fn is_ball(&self) -> bool {
        matches!(self.outline, Outline::Ball(_))
    }

    /// The radius of its corners, if it is a box.
    pub(crate) fn corner_radius(&self) -> f32 {
        self.inner_radius() * CORNER_FRACTION
    }

    /// The convex parts that it collides as.
    pub(crate) fn parts(&self) -> Vec<Part> {
        match &self.outline {
            Outline::Ball(radius) => vec![Part::circle(Vec2::ZERO, *radius)],
            Outline::Box(half) => vec![Part::rounded_box(Vec2::ZERO, *half, self.corner_radius())],
            Outline::Polygon(polygon) => {
                let convex = |part: &ConvexPart| {
                    let corners: Vec<_> =
                        part.indexes().iter().map(|&at| polygon.corners[usize::from(at)]).collect();
                    // The engine may reject a part that is too thin.
                    Part::polygon(&corners, 0.0).ok()
                };
                polygon.parts.iter().filter_map(convex).collect()
            }
            Outline::Bar(bar) => {
                let capsule = |&[from, to]: &[Vec2; 2]| Part::capsule(from, to, bar.radius);
                bar.points.array_windows().map(capsule).collect()
            }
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
            Outline::Polygon(polygon) => segment::nearest_among(sides(&polygon.corners), point),
            Outline::Bar(bar) => {
                let middle = bar.nearest_on_centre_line(point);
                middle + (point - middle).sanitized().capped(bar.radius)
            }
        }
    }

    /// Whether `point` is in it, or within about `slop` px of it.
    pub fn contains_point(&self, point: Vec2, slop: f32) -> bool {
        match &self.outline {
            Outline::Ball(radius) => point.length() <= radius + slop,
            Outline::Box(half) => point.x.abs() <= half.x + slop && point.y.abs() <= half.y + slop,
            Outline::Polygon(polygon) => polygon.contains_point(point, slop),
            Outline::Bar(bar) => {
                let is_near =
                    |side: &[Vec2; 2]| segment::distance_to(*side, point) <= bar.radius + slop;
                bar.points.array_windows().any(is_near)
            }
        }
    }
}
