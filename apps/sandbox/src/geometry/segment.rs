//! Distances to line segments, and their intersections.

use wobble_core::Vec2;
use wobble_core::math::clamp;

/// A segment with a smaller squared length is treated as a point, in px².
const POINTLIKE: f32 = 1e-4;

/// The point of a segment that is nearest to `point`.
pub fn nearest_on([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = to - from;
    let length = (to - from).length_squared();
    let fraction =
        if length < POINTLIKE { 0.0 } else { clamp((point - from).dot(along) / length, 0.0, 1.0) };
    from + along * fraction
}

/// The point of any of `segments` that is nearest to `point`.
pub fn nearest_among(segments: impl Iterator<Item = [Vec2; 2]>, point: Vec2) -> Vec2 {
    let nearest = segments.map(|segment| nearest_on(segment, point));
    let gaps = nearest.map(|near| ((near - point).sanitized().length_squared(), near));
    gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(point, |(_, near)| near)
}

/// The distance from `point` to a segment.
pub fn distance_to(segment: [Vec2; 2], point: Vec2) -> f32 {
    (nearest_on(segment, point) - point).sanitized().length()
}

/// The point where two segments cross. Segments that only touch do not count.
pub fn crossing([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Vec2> {
    let [at_a, at_b] = [a, b].map(|point| (d - c).cross(point - c));
    let [at_c, at_d] = [c, d].map(|point| (b - a).cross(point - a));
    let differ = |one: f32, other: f32| one < 0.0 && other > 0.0 || one > 0.0 && other < 0.0;
    (differ(at_a, at_b) && differ(at_c, at_d)).then(|| a + (b - a) * (at_a / (at_a - at_b)))
}
