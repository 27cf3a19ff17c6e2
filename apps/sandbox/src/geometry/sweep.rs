//! Slides one convex shape along a line, to find where it overlaps another.

use super::sides;
use crate::math::{bounds, direction};
use alloc::vec::Vec;
use wobble_core::math::{max, min, sqrt};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// Everything within `radius` of a point, a segment or a convex polygon.
#[derive(Clone, Debug)]
pub struct Hull {
    points: Vec<Vec2>,
    radius: f32,
    pub bounds: Area,
}

impl Hull {
    pub fn new(points: Vec<Vec2>, radius: f32) -> Self {
        Self { bounds: bounds(&points).grown(radius), points, radius }
    }

    /// The range of distances along the unit vector `way`, starting at `offset`, over which this
    /// hull is more than `depth` into `other`. Only their radii give way.
    ///
    /// That is where a line crosses their Minkowski difference, whose edge is made of the corners
    /// of each against the sides of the other.
    pub fn overlap_range(
        &self,
        offset: Vec2,
        way: Vec2,
        other: &Self,
        depth: f32,
    ) -> Option<[f32; 2]> {
        let radius = max(self.radius + other.radius - depth, 0.0);
        let mut range = [f32::MAX, f32::MIN];
        let mut include = |side: [Vec2; 2]| {
            let side = side.map(|end| (end - offset).sanitized());
            let in_line = side.map(|end| vec2(way.dot(end), way.cross(end)));
            for distance in axis_crossings(in_line, radius) {
                range = [min(range[0], distance), max(range[1], distance)];
            }
        };
        for &own in &self.points {
            sides(&other.points).for_each(|side| include(side.map(|end| end - own)));
        }
        for &theirs in &other.points {
            sides(&self.points).for_each(|side| include(side.map(|end| theirs - end)));
        }
        (range[0] < range[1]).then_some(range)
    }
}

/// Where the x axis crosses the circle at a side's far end, and the side moved out by `radius` to
/// the left and right.
fn axis_crossings([from, to]: [Vec2; 2], radius: f32) -> impl Iterator<Item = f32> {
    let half_chord = (to.y.abs() < radius).then(|| sqrt(radius * radius - to.y * to.y));
    let out = direction(to - from).perpendicular() * radius;
    [-1.0, 1.0].into_iter().flat_map(move |sign: f32| {
        let [a, b] = [from, to].map(|end| (end + out * sign).sanitized());
        let on_side = ((a.y < 0.0) != (b.y < 0.0)).then(|| a.x + (b.x - a.x) * (a.y / (a.y - b.y)));
        on_side.into_iter().chain(half_chord.map(|half| to.x + sign * half))
    })
}
