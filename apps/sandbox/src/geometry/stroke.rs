//! Recognises the shape that a freehand stroke means.
//!
//! Points are in the world. Tolerances are in screen px, so `pixel` is the size of one of those.

use super::circle::Circle;
use super::path::{self, Simplified};
use super::polygon::{area, with_neighbours};
use super::segment::{crossing, distance_to, nearest_among};
use super::{Bar, Polygon, SIZES, ShapeGeometry, sides};
use crate::math::bounds;
use alloc::vec::Vec;
use wobble_core::math::{atan2, clamp, degrees, max};
use wobble_core::{Vec2, vec2};

/// A stroke whose bounds have a shorter diagonal is a dot, in screen px.
const DOT: f32 = 12.0;
/// The radius of the ball that a dot becomes, in px.
const DOT_RADIUS: f32 = 32.0 / 3.0;
/// A line is straight if it strays by less than this fraction of its length, within these bounds in
/// screen px.
const STRAIGHTNESS: f32 = 0.04;
const STRAIGHT_TOLERANCES: [f32; 2] = [2.0, 6.0];
/// A straight line becomes a plank this thick, in px.
const PLANK: f32 = 8.0;
/// How far a shape strays from the stroke if it has points to spare, and at most, in screen px.
const TOLERANCE: f32 = 1.0;
const MAX_ERROR: f32 = 6.0;
/// An outline is simplified to this many points before it is searched for crossings.
const ROUGH_POINTS: usize = 64;
/// The ends of a loop may miss each other by this fraction of its width, within these bounds in
/// screen px.
const GAP: f32 = 0.35;
const GAPS: [f32; 2] = [10.0, 40.0];
/// Each px of overshoot counts as this much gap, so that a spiral is not a loop.
const OVERSHOOT_WEIGHT: f32 = 0.2;
/// A narrower loop encloses nothing, in screen px.
const NARROWEST: f32 = 6.0;
/// A twist in an outline is a slip if it is smaller than this fraction of the loop's width.
const TWIST: f32 = 0.2;

/// A recognised shape, and where it was drawn.
#[derive(Debug)]
pub struct Figure {
    pub geometry: ShapeGeometry,
    pub position: Vec2,
    pub angle: f32,
}

impl Figure {
    fn upright(geometry: ShapeGeometry, position: Vec2) -> Self {
        Self { geometry, position, angle: 0.0 }
    }

    /// Builds a shape from points that are relative to its centre of mass, which read better in a
    /// file.
    fn centred(
        points: &[Vec2],
        build: impl Fn(Vec<Vec2>) -> Option<ShapeGeometry>,
    ) -> Option<Self> {
        let centre = build(points.into())?.offset();
        let geometry = build(points.iter().map(|point| *point - centre).collect())?;
        Some(Self::upright(geometry, centre))
    }
}

/// Turns a dot or a circle into a ball, a straight line into a plank, a loop into a polygon, and
/// anything else into a bent bar. An error is advice for the player.
pub fn recognise(stroke: &[Vec2], pixel: f32) -> Result<Figure, &'static str> {
    let extent = bounds(stroke).size();
    if max(extent.x, extent.y) > SIZES[1] - Bar::THICKNESSES[1] {
        return Err("That is too big. Zoom in, and draw it again.");
    }
    if extent.length() < DOT * pixel {
        return Ok(Figure::upright(ShapeGeometry::ball(DOT_RADIUS), bounds(stroke).middle()));
    }
    let stroke = path::subdivided(&path::smoothed(stroke, pixel), 2.0 * pixel);
    let ball = |points: &[Vec2]| {
        let Circle { centre, radius } = Circle::recognise(points, pixel)?;
        Some(Figure::upright(ShapeGeometry::ball(radius), centre))
    };
    let figure = match closed_loop(&stroke, pixel) {
        Some(outline) => ball(outline)
            .or_else(|| polygon(outline, pixel))
            .or_else(|| bar(&[outline, &outline[..1]].concat(), pixel)),
        None => plank(&stroke, pixel)
            .or_else(|| ball(&stroke).filter(|ball| goes_round(&stroke, ball)))
            .or_else(|| bar(&stroke, pixel)),
    };
    figure.ok_or("That has too many bends for one shape. Draw it in parts, and pin them.")
}

/// Whether a stroke would close if it ended now.
pub fn ends_meet(stroke: &[Vec2], pixel: f32) -> bool {
    let [first, .., last] = *stroke else { return false };
    allowed_gap(stroke, pixel).is_some_and(|gap| (last - first).length() <= gap)
}

/// Whether a stroke is long enough to go all the way round a ball.
fn goes_round(stroke: &[Vec2], ball: &Figure) -> bool {
    path::length(stroke) > core::f32::consts::TAU * ball.geometry.bounding_radius
}

/// The hydraulic diameter: four times the area over the perimeter. It is a circle's diameter, and
/// twice the width of a long strip.
fn width(outline: &[Vec2]) -> f32 {
    let perimeter: f32 = sides(outline).map(|[from, to]| (to - from).length()).sum();
    4.0 * area(outline).abs() / max(perimeter, 1.0)
}

/// How far apart the ends of an outline may be, or `None` if it encloses nothing.
fn allowed_gap(outline: &[Vec2], pixel: f32) -> Option<f32> {
    let width = width(outline);
    (width > NARROWEST * pixel).then(|| clamp(GAP * width, GAPS[0] * pixel, GAPS[1] * pixel))
}

/// The part of a stroke that forms a loop, without its overshoot. There is none if its ends are
/// apart, or if they stray from the loop as the stem of a P does.
fn closed_loop(stroke: &[Vec2], pixel: f32) -> Option<&[Vec2]> {
    let last = stroke.len() - 1;
    let overshoot_cost = OVERSHOOT_WEIGHT * path::length(stroke) / last as f32;
    let miss = |(start, end): (usize, usize)| {
        let gap = (stroke[end] - stroke[start]).sanitized().length();
        (gap + overshoot_cost * (start + last - end) as f32, start, end)
    };
    let pairs = (0..=last / 4).flat_map(|start| (last / 2..=last).map(move |end| (start, end)));
    let (miss, start, end) = pairs.map(miss).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let outline = &stroke[start..=end];
    let gap = allowed_gap(outline, pixel)?;
    let stays_near = [stroke[0], stroke[last]].iter().all(|tip| distance(outline, *tip) <= gap);
    (miss <= gap && stays_near).then_some(outline)
}

/// The distance from `point` to the edge of a closed outline.
fn distance(outline: &[Vec2], point: Vec2) -> f32 {
    (nearest_among(sides(outline), point) - point).sanitized().length()
}

fn plank(stroke: &[Vec2], pixel: f32) -> Option<Figure> {
    let [first, .., last] = *stroke else { return None };
    let along = last - first;
    let [least, most] = STRAIGHT_TOLERANCES.map(|tolerance| tolerance * pixel);
    let tolerance = clamp(STRAIGHTNESS * along.length(), least, most);
    stroke.iter().all(|point| distance_to([first, last], *point) <= tolerance).then(|| Figure {
        geometry: ShapeGeometry::plank(vec2(along.length(), PLANK)),
        position: (first + last) * 0.5,
        angle: degrees(atan2(along.y, along.x)),
    })
}

/// Simplifies a stroke, unless that takes it too far from what was drawn.
fn faithful(stroke: &[Vec2], pixel: f32, max_points: usize) -> Option<Vec<Vec2>> {
    let Simplified { points, error } = path::fitted(stroke, TOLERANCE * pixel, max_points);
    (error <= MAX_ERROR * pixel).then_some(points)
}

fn bar(stroke: &[Vec2], pixel: f32) -> Option<Figure> {
    let points = faithful(stroke, pixel, Bar::POINTS)?;
    Figure::centred(&points, |points| ShapeGeometry::bar(points, Bar::THICKNESS * pixel).ok())
}

/// The polygon that an outline encloses. There is none if the outline crosses itself on purpose.
fn polygon(outline: &[Vec2], pixel: f32) -> Option<Figure> {
    let rough = faithful(outline, pixel, ROUGH_POINTS)?;
    let corners = without_crossings(decimated(without_crossings(rough.clone()), pixel)?);
    let slip = max(TWIST * width(&corners), MAX_ERROR * pixel);
    if rough.iter().any(|point| distance(&corners, *point) > slip) {
        return None;
    }
    Figure::centred(&corners, |corners| ShapeGeometry::freehand(corners).ok())
}

/// Removes the flattest corners until the rest fit in a polygon, unless one of those matters.
fn decimated(mut corners: Vec<Vec2>, pixel: f32) -> Option<Vec<Vec2>> {
    while corners.len() > 3 {
        let deviation = |index| {
            let [before, corner, after] = with_neighbours(&corners, index);
            (distance_to([before, after], corner), index)
        };
        let (least, index) =
            (0..corners.len()).map(deviation).min_by(|a, b| a.0.total_cmp(&b.0))?;
        if least > TOLERANCE * pixel && corners.len() <= Polygon::CORNERS {
            break;
        }
        if least > MAX_ERROR * pixel {
            return None;
        }
        corners.remove(index);
    }
    Some(corners)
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
