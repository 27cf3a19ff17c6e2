//! A shape's geometry, in its own frame, with its centre of mass at the origin.

mod kind;
mod polygon;
pub mod stroke;

pub use kind::Kind;
pub use polygon::{Polygon, sides};

use crate::numbers::{Rounded, bounds};
use alloc::vec::Vec;
use wobble_core::math::{clamp, max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// The least and the most that a shape is wide or high, in px.
pub const SIZES: [f32; 2] = [6.0, 600.0];

/// The edge of a shape.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    /// A circle of this radius.
    Ball(f32),
    /// A box of this half size.
    Box(Vec2),
    /// Anything else.
    Polygon(Polygon),
}

impl Outline {
    /// The polygon whose corners, clockwise and from −1 to 1, are stretched to a half size.
    fn stretched(corners: impl IntoIterator<Item = [f32; 2]>, half: Vec2) -> Self {
        let corners = corners.into_iter().map(|[x, y]| vec2(x * half.x, y * half.y).rounded());
        Polygon::new(corners.collect()).map_or(Self::Box(half), Self::Polygon)
    }
}

/// An outline, and what it was made from.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    /// A freehand form has none.
    pub kind: Option<&'static Kind>,
    /// Width and height.
    pub size: Vec2,
    /// Its edge.
    pub outline: Outline,
    /// From the origin to its farthest point.
    pub reach: f32,
}

impl Form {
    /// A form of `kind`, as near to `size` as is allowed.
    pub fn of(kind: &'static Kind, size: Vec2) -> Self {
        let size = if kind.is_even { vec2(1.0, 1.0) * max(size.x, size.y) } else { size };
        let size =
            Vec2::from([size.x, size.y].map(|side| clamp(side, SIZES[0], SIZES[1]))).rounded();
        Self::new(Some(kind), size, (kind.outline)(size * 0.5))
    }

    /// A ball.
    pub fn ball(radius: f32) -> Self {
        Self::of(Kind::BALL, vec2(2.0 * radius, 0.0))
    }

    /// A box.
    pub fn plank(size: Vec2) -> Self {
        Self::of(Kind::BOX, size)
    }

    /// The form with these corners.
    ///
    /// # Errors
    ///
    /// If they make no shape, with the reason.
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
        let reach = match &outline {
            Outline::Ball(radius) => *radius,
            Outline::Box(half) => half.length(),
            Outline::Polygon(polygon) => {
                polygon.corners.iter().map(|corner| corner.length()).fold(0.0, max)
            }
        };
        Self { kind, size, outline, reach }
    }

    /// This form at another size, if it still makes a shape.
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

    /// Where its centre of mass was, among the corners that it was made from.
    pub fn offset(&self) -> Vec2 {
        match &self.outline {
            Outline::Polygon(polygon) => polygon.centre,
            _ => Vec2::ZERO,
        }
    }

    /// Half its lesser side.
    pub fn girth(&self) -> f32 {
        min(self.size.x, self.size.y) / 2.0
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        match &self.outline {
            Outline::Ball(radius) => point.capped(*radius),
            Outline::Box(half) => Area { low: -*half, high: *half }.nearest(point),
            Outline::Polygon(polygon) if polygon.contains(point, 0.0) => point,
            Outline::Polygon(polygon) => {
                let gap = |edge: &Vec2| (*edge - point).tamed().length_squared();
                let edges = sides(&polygon.corners).map(|side| stroke::nearest_on(side, point));
                edges.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(point)
            }
        }
    }

    /// Whether `point` is in it, or within about `slop` px of it.
    pub fn contains(&self, point: Vec2, slop: f32) -> bool {
        match &self.outline {
            Outline::Ball(radius) => point.length() <= radius + slop,
            Outline::Box(half) => point.x.abs() <= half.x + slop && point.y.abs() <= half.y + slop,
            Outline::Polygon(polygon) => polygon.contains(point, slop),
        }
    }
}
