//! The outer contour of a bar, which is the outline that it has as jelly.

use super::path::fitted;
use super::segment::crossing;
use super::{Bar, area, sides};
use crate::math::direction;
use alloc::vec::Vec;
use wobble_core::Vec2;
use wobble_core::math::max;

/// The most points of the centre line that are kept. A soft body's outline has two for each.
const MAX_POINTS: usize = 15;
/// How far the kept centre line may stray when it has points to spare, in px.
const TOLERANCE: f32 = 0.5;
/// A mitre is cut off at this many radii.
const MITRE_LIMIT: f32 = 1.5;
/// Corners closer than this are one corner, in px.
const MERGE_DISTANCE: f32 = 0.1;

impl Bar {
    /// Its outline, clockwise. Where it crosses or touches itself, the hole is filled.
    pub(crate) fn contour(&self) -> Vec<Vec2> {
        let mut line = fitted(&self.points, TOLERANCE, MAX_POINTS).points;
        let mut stroke = side_of(&line, self.radius);
        line.reverse();
        stroke.extend(side_of(&line, self.radius));
        if area(&stroke) < 0.0 {
            stroke.reverse();
        }
        outer_face(&stroke)
    }
}

/// The path that runs `radius` to the left of `line`, with mitre joins and square ends.
fn side_of(line: &[Vec2], radius: f32) -> Vec<Vec2> {
    let offset = |index: usize| {
        let point = line[index];
        let before = direction(point - line[index.saturating_sub(1)]);
        let after = direction(*line.get(index + 1).unwrap_or(&point) - point);
        let along = direction(before + after);
        let cosine = max(along.dot(before), along.dot(after));
        let cap = match index {
            0 => -after,
            _ if index + 1 == line.len() => before,
            _ => Vec2::ZERO,
        };
        point + (cap - along.perpendicular() * (1.0 / max(cosine, 1.0 / MITRE_LIMIT))) * radius
    };
    (0..line.len()).map(offset).collect()
}

/// Walks round the outside of a closed path that may cross itself, turning left at each crossing.
fn outer_face(path: &[Vec2]) -> Vec<Vec2> {
    let edges: Vec<_> = sides(path).collect();
    let count = edges.len();
    let first = (0..count).min_by(|a, b| edges[*a][0].x.total_cmp(&edges[*b][0].x)).unwrap_or(0);
    let start = edges[first][0];
    // The leftmost corner is on the outside, and the clockwise way on from it is the higher one.
    let [behind, ahead] = [edges[(first + count - 1) % count][0], edges[first][1]];
    let mut is_forward = (start - behind).cross(ahead - start) >= 0.0;
    let mut edge = if is_forward { first } else { (first + count - 1) % count };
    let mut corners = Vec::from([start]);
    let mut point = start;
    let mut came_from = edge;
    // Each step takes one piece of an edge, and there are no more pieces than this.
    for _ in 0..count * count {
        let end = edges[edge][usize::from(is_forward)];
        let others = (0..count).filter(move |other| *other != edge && *other != came_from);
        let crossings = others.filter_map(|it| Some((it, crossing([point, end], edges[it])?)));
        let distance = |at: Vec2| (at - point).length_squared();
        came_from = edge;
        match crossings.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) {
            Some((other, at)) => {
                is_forward = (end - point).cross(edges[other][1] - edges[other][0]) < 0.0;
                edge = other;
                point = at;
            }
            None if end == start => break,
            None => {
                edge = (edge + if is_forward { 1 } else { count - 1 }) % count;
                point = end;
            }
        }
        corners.push(point.sanitized());
    }
    corners.dedup_by(|next, last| (*next - *last).length() < MERGE_DISTANCE);
    corners
}
