//! From what a hand drew to a few points.

use super::polygon::{area, bend};
use super::{Form, Polygon};
use alloc::{vec, vec::Vec};
use wobble_core::Vec2;
use wobble_core::math::clamp;

/// A shorter segment is a point, in px².
const POINTLIKE: f32 = 1e-4;
/// An outline is cut down to this many points before its crossings are looked for.
const ROUGH_POINTS: usize = 48;

/// The point of a segment that is nearest to `point`.
pub fn nearest_on([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = to - from;
    let length = (to - from).length_squared();
    let fraction =
        if length < POINTLIKE { 0.0 } else { clamp((point - from).dot(along) / length, 0.0, 1.0) };
    from + along * fraction
}

/// How far that is.
pub fn distance_to(segment: [Vec2; 2], point: Vec2) -> f32 {
    (nearest_on(segment, point) - point).tamed().length()
}

/// Where two segments cross, if they do more than touch.
pub fn crossing([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Vec2> {
    let [at_a, at_b] = [a, b].map(|point| (d - c).cross(point - c));
    let [at_c, at_d] = [c, d].map(|point| (b - a).cross(point - a));
    let differ = |one: f32, other: f32| one < 0.0 && other > 0.0 || one > 0.0 && other < 0.0;
    (differ(at_a, at_b) && differ(at_c, at_d)).then(|| a + (b - a) * (at_a / (at_a - at_b)))
}

/// At most `most` points of `path`, and no more than keep it within `tolerance`. This is Douglas
/// and Peucker's method, with the worst stretch split first.
pub fn simplified(path: &[Vec2], tolerance: f32, most: usize) -> Vec<Vec2> {
    let [_, .., last] = path else { return path.into() };
    // A stretch is its ends, and the point between that strays most, and by how much.
    let stretch = |from: usize, to: usize| {
        let strays =
            (from + 1..to).map(|index| (distance_to([path[from], path[to]], path[index]), index));
        (from, to, strays.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, from)))
    };
    let mut stretches = vec![stretch(0, path.len() - 1)];
    while stretches.len() + 1 < most {
        let worst =
            stretches.iter().copied().enumerate().max_by(|a, b| a.1.2.0.total_cmp(&b.1.2.0));
        let Some((index, (from, to, (_, split)))) = worst.filter(|worst| worst.1.2.0 > tolerance)
        else {
            break;
        };
        stretches.splice(index..=index, [stretch(from, split), stretch(split, to)]);
    }
    stretches.iter().map(|(from, ..)| path[*from]).chain([*last]).collect()
}

/// The form that `path` goes round, and where it is. Its ends need not meet, and where it crosses itself, the larger
/// loop counts.
pub fn enclosed(path: &[Vec2], tolerance: f32) -> Option<(Form, Vec2)> {
    let mut corners = untangled(simplified(path, tolerance, ROUGH_POINTS));
    while corners.len() > 3 {
        let stray = |index| {
            let [before, corner, after] = bend(&corners, index);
            (distance_to([before, after], corner), index)
        };
        let (least, index) = (0..corners.len()).map(stray).min_by(|a, b| a.0.total_cmp(&b.0))?;
        if least > tolerance && corners.len() <= Polygon::CORNERS {
            break;
        }
        corners.remove(index);
    }
    let corners = untangled(corners);
    // Measured from the centre of mass, the points read well in a file.
    let centre = Form::freehand(corners.iter().copied()).ok()?.offset();
    Some((Form::freehand(corners.into_iter().map(|corner| corner - centre)).ok()?, centre))
}

fn untangled(mut corners: Vec<Vec2>) -> Vec<Vec2> {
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
