//! Simplifies a freehand stroke to a short path or a polygon.

use super::polygon::{area, with_neighbours};
use super::segment::{crossing, distance_to};
use super::{Polygon, ShapeGeometry};
use alloc::{vec, vec::Vec};
use wobble_core::Vec2;

/// An outline is simplified to this many points before it is searched for crossings.
const ROUGH_POINTS: usize = 48;

/// A run of a path's points that one segment replaces. Its fields are indexes into the path.
#[derive(Clone, Copy)]
struct Span {
    from: usize,
    to: usize,
    /// The point that is farthest from the segment.
    farthest: usize,
    /// That point's distance from the segment.
    error: f32,
}

impl Span {
    fn new(path: &[Vec2], from: usize, to: usize) -> Self {
        let errors =
            (from + 1..to).map(|index| (distance_to([path[from], path[to]], path[index]), index));
        let (error, farthest) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, from));
        Self { from, to, farthest, error }
    }
}

/// Simplifies `path` to at most `max_points`, stopping once it is within `tolerance`. This is the
/// Douglas-Peucker algorithm, splitting the span with the largest error first.
pub fn simplified(path: &[Vec2], tolerance: f32, max_points: usize) -> Vec<Vec2> {
    let [_, .., last] = path else { return path.into() };
    let mut spans = vec![Span::new(path, 0, path.len() - 1)];
    while spans.len() + 1 < max_points {
        let worst =
            spans.iter().copied().enumerate().max_by(|(_, a), (_, b)| a.error.total_cmp(&b.error));
        let Some((index, span)) = worst.filter(|(_, span)| span.error > tolerance) else { break };
        let halves =
            [Span::new(path, span.from, span.farthest), Span::new(path, span.farthest, span.to)];
        spans.splice(index..=index, halves);
    }
    spans.iter().map(|span| path[span.from]).chain([*last]).collect()
}

/// The polygon that `path` encloses, and its position. The ends need not meet. Where the path
/// crosses itself, the larger loop is kept.
pub fn enclosed(path: &[Vec2], tolerance: f32) -> Option<(ShapeGeometry, Vec2)> {
    let mut corners = without_crossings(simplified(path, tolerance, ROUGH_POINTS));
    while corners.len() > 3 {
        let deviation = |index| {
            let [before, corner, after] = with_neighbours(&corners, index);
            (distance_to([before, after], corner), index)
        };
        let (least, index) =
            (0..corners.len()).map(deviation).min_by(|a, b| a.0.total_cmp(&b.0))?;
        if least > tolerance && corners.len() <= Polygon::CORNERS {
            break;
        }
        corners.remove(index);
    }
    let corners = without_crossings(corners);
    // Points relative to the centre of mass are easier to read in a file.
    let centre = ShapeGeometry::freehand(corners.iter().copied()).ok()?.offset();
    Some((ShapeGeometry::freehand(corners.into_iter().map(|corner| corner - centre)).ok()?, centre))
}

/// Removes self-intersections, keeping the larger loop at each.
fn without_crossings(mut corners: Vec<Vec2>) -> Vec<Vec2> {
    loop {
        let side = |index: usize| [corners[index], corners[(index + 1) % corners.len()]];
        let mut pairs = (0..corners.len())
            .flat_map(|later| (0..later.saturating_sub(1)).map(move |early| (early, later)));
        let Some((early, later, point)) = pairs
            .find_map(|(early, later)| Some((early, later, crossing(side(early), side(later))?)))
        else {
            return corners;
        };
        let inner = [&[point], &corners[early + 1..=later]].concat();
        let outer = [&corners[..=early], &[point], &corners[later + 1..]].concat();
        corners = if area(&inner).abs() > area(&outer).abs() { inner } else { outer };
    }
}
