//! Smooths, subdivides and simplifies paths.

use super::segment::distance_to;
use crate::math::direction;
use alloc::{vec, vec::Vec};
use wobble_core::Vec2;
use wobble_core::math::max;

/// Points that are farther apart than this are not smoothed, in screen px.
const JITTER: f32 = 8.0;
/// Nor is a corner, which turns by more than the angle with this cosine, 65°.
const CORNER: f32 = 0.42;
/// How many times each point of a fitted path may move to its neighbour on the original.
const RELAXATION_PASSES: usize = 12;
/// Subdividing a path adds at most this many points.
const MAX_SUBDIVISIONS: f32 = 400.0;

/// A path with fewer points.
pub struct Simplified {
    pub points: Vec<Vec2>,
    /// The farthest that the original path is from it.
    pub error: f32,
}

impl Simplified {
    fn new(path: &[Vec2], spans: &[Span]) -> Self {
        Self {
            points: spans.iter().map(|span| path[span.from]).chain(path.last().copied()).collect(),
            error: spans.iter().map(|span| span.error).fold(0.0, max),
        }
    }
}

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
/// Ramer-Douglas-Peucker algorithm, splitting the span with the largest error first.
pub fn simplified(path: &[Vec2], tolerance: f32, max_points: usize) -> Simplified {
    Simplified::new(path, &split(path, tolerance, max_points))
}

/// Like [`simplified`], but if the points run out, it spaces them to share the error evenly. Halving
/// a curve leaves some of its sides twice as long as their neighbours.
pub fn fitted(path: &[Vec2], tolerance: f32, max_points: usize) -> Simplified {
    let mut spans = split(path, tolerance, max_points);
    for _ in 0..RELAXATION_PASSES {
        for index in 1..spans.len() {
            let [before, after] = [spans[index - 1], spans[index]];
            let error = max(before.error, after.error);
            if error <= tolerance {
                continue;
            }
            let joint = if before.error > after.error { after.from - 1 } else { after.from + 1 };
            let moved = [Span::new(path, before.from, joint), Span::new(path, joint, after.to)];
            if max(moved[0].error, moved[1].error) < error {
                spans[index - 1..=index].copy_from_slice(&moved);
            }
        }
    }
    Simplified::new(path, &spans)
}

fn split(path: &[Vec2], tolerance: f32, max_points: usize) -> Vec<Span> {
    if path.len() < 2 {
        return Vec::new();
    }
    let mut spans = vec![Span::new(path, 0, path.len() - 1)];
    while spans.len() + 1 < max_points {
        let worst =
            spans.iter().copied().enumerate().max_by(|(_, a), (_, b)| a.error.total_cmp(&b.error));
        let Some((index, span)) = worst.filter(|(_, span)| span.error > tolerance) else { break };
        let halves =
            [Span::new(path, span.from, span.farthest), Span::new(path, span.farthest, span.to)];
        spans.splice(index..=index, halves);
    }
    spans
}

/// Smooths out pixel steps and stylus jitter, which would make wheels bump. `pixel` is the size of
/// a screen pixel.
pub fn smoothed(path: &[Vec2], pixel: f32) -> Vec<Vec2> {
    let mut smooth = path.to_vec();
    for (smooth, &[before, point, after]) in smooth.iter_mut().skip(1).zip(path.array_windows()) {
        let is_dense = max((point - before).length(), (after - point).length()) < JITTER * pixel;
        if is_dense && direction(point - before).dot(direction(after - point)) > CORNER {
            *smooth = (before + point * 2.0 + after) * 0.25;
        }
    }
    smooth
}

/// Adds points until they are about `step` apart, so that a fast part of a stroke counts for as
/// much as a slow one.
pub fn subdivided(path: &[Vec2], step: f32) -> Vec<Vec2> {
    let step = max(step, length(path) / MAX_SUBDIVISIONS);
    let split = |&[from, to]: &[Vec2; 2]| {
        let pieces = (((to - from).length() / step + 0.5) as u16).max(1);
        (0..pieces).map(move |piece| from + (to - from) * (f32::from(piece) / f32::from(pieces)))
    };
    path.array_windows().flat_map(split).chain(path.last().copied()).collect()
}

/// The distance along a path.
pub fn length(path: &[Vec2]) -> f32 {
    path.array_windows().map(|&[from, to]| (to - from).sanitized().length()).sum()
}
