//! A thick line through a list of points.

use crate::convex::Capsule;
use crate::definition::{Validate, validate_list};
use crate::geometry::PartMask;
use crate::math::{Bounds, Vec2};
use crate::snapshot::{NOT_NEGATIVE, Reader, state};
use crate::{Geometry, Result};
use heapless::Vec;
use wobble_contracts::limits::CHAIN_POINTS;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chain {
    points: Vec<Vec2, CHAIN_POINTS>,
    radius: f32,
    closed: bool,
    /// Whether it is the outline of a convex polygon.
    #[cfg(feature = "solid")]
    is_filled: bool,
    /// The bounds of each segment.
    bounds: Vec<Bounds, CHAIN_POINTS>,
}

impl Chain {
    pub fn new(points: &[Vec2], radius: f32, closed: bool) -> Result<Self> {
        let points = validate_list(points, "points")?;
        let radius = radius.validate("radius", 0.0)?;
        let mut chain = Self {
            points,
            radius,
            closed,
            #[cfg(feature = "solid")]
            is_filled: false,
            bounds: Vec::new(),
        };
        chain.bound_segments();
        Ok(chain)
    }

    #[inline]
    fn bound_segments(&mut self) {
        let count = self.points.len();
        let segments = if self.closed && count > 2 { count } else { count.saturating_sub(1) };
        self.bounds = (0..segments).map(|nth| self.segment(nth).bounds()).collect();
    }

    /// Finishes a chain that has been read from a snapshot.
    fn restore(&mut self, _reader: &Reader<'_>) -> Result<()> {
        #[cfg(feature = "solid")]
        if self.is_filled {
            let corners = 2..=wobble_contracts::limits::POLYGON_POINTS;
            let is_polygon = self.closed && corners.contains(&self.points.len());
            _reader.require(is_polygon, &"is not a polygon")?;
        }
        self.bound_segments();
        Ok(())
    }

    pub fn geometry(&self) -> Geometry<'_> {
        #[cfg(feature = "solid")]
        if self.is_filled {
            return Geometry::Polygon { points: &self.points, radius: self.radius };
        }
        Geometry::Chain { points: &self.points, radius: self.radius, closed: self.closed }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds.iter().fold(Bounds::EMPTY, |all, &segment| all.union(segment))
    }

    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The two ends of an open chain.
    pub fn ends(&self) -> impl Iterator<Item = Vec2> {
        [self.points.first(), self.points.last()]
            .into_iter()
            .flatten()
            .copied()
            .filter(|_| !self.closed)
    }

    /// The segment that starts at the last point ends at the first.
    #[inline]
    fn segment(&self, nth: usize) -> Capsule {
        let end = *self.points.get(nth + 1).unwrap_or(&self.points[0]);
        Capsule { start: self.points[nth], end, radius: self.radius }
    }

    /// The segments among `parts` whose bounds overlap `area`, each with its own bit.
    #[inline]
    pub fn segments(
        &self,
        mut parts: PartMask,
        area: &Bounds,
    ) -> impl Iterator<Item = (PartMask, Capsule)> {
        core::iter::from_fn(move || {
            loop {
                let nth = parts.trailing_zeros() as usize;
                parts &= parts.wrapping_sub(1);
                if self.bounds.get(nth)?.overlaps(area) {
                    return Some((1 << nth, self.segment(nth)));
                }
            }
        })
    }

    /// Treats the chain as a closed polygon. A point is inside if a ray from it crosses an odd
    /// number of edges.
    pub fn contains(&self, point: Vec2) -> bool {
        let edges = (0..self.points.len()).map(|nth| self.segment(nth));
        let crossed = edges.filter(|Capsule { start, end, .. }| {
            (start.y > point.y) != (end.y > point.y)
                && point.x < start.x + (end.x - start.x) * (point.y - start.y) / (end.y - start.y)
        });
        self.points.len() > 2 && crossed.count() % 2 == 1
    }
}

#[cfg(feature = "solid")]
impl Chain {
    pub fn filled(points: &[Vec2], radius: f32) -> Result<Self> {
        let polygon = crate::Part::polygon(points, radius)?;
        // A point alone would make no segment.
        let corners = if let [point] = *polygon.points() { &[point; 2] } else { polygon.points() };
        Ok(Self { is_filled: true, ..Self::new(corners, radius, true)? })
    }

    /// Its corners, clockwise, if it is a polygon.
    pub fn corners(&self) -> Option<&[Vec2]> {
        self.is_filled.then_some(&self.points)
    }
}

state!(Chain { points, radius in NOT_NEGATIVE, closed }
    optional { 0: is_filled if "solid" }
    derived { bounds: Vec::new() }
    check Chain::restore);
