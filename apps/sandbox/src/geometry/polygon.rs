//! Any simple polygon, as the convex parts that the solver and the renderers need.

use super::segment::{crossing, distance_to};
use crate::math::direction;
use alloc::{vec, vec::Vec};
use wobble_core::Vec2;
use wobble_core::math::max;

/// The solver's limit on the corners of one convex part.
const PART_CORNERS: usize = 8;
/// The minimum area, in px². A smaller shape would be too hard to touch.
const MIN_AREA: f32 = 16.0;
/// A corner within this distance of the line between its neighbours is removed as collinear, in px.
const COLLINEAR_DISTANCE: f32 = 0.02;
/// An ear smaller than this is left out, as a crack too thin to see, in px².
const SLIVER_AREA: f32 = 0.25;

/// A polygon that does not cross itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// The corners as they were given, which is how a file stores them.
    pub source: Vec<Vec2>,
    /// The centre of mass of `source`.
    pub centre: Vec2,
    /// The corners in clockwise order, relative to the centre of mass.
    pub corners: Vec<Vec2>,
    /// Each corner's mitre vector, which insets both of its sides by about 1 px.
    pub inward: Vec<Vec2>,
    /// The convex decomposition.
    pub parts: Vec<ConvexPart>,
}

/// Some of a polygon's corners. It is small, because the console holds a dozen scenes at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConvexPart {
    indexes: [u8; PART_CORNERS],
    len: u8,
}

impl ConvexPart {
    fn new(corners: &[usize]) -> Self {
        let indexes = core::array::from_fn(|at| corners.get(at).map_or(0, |index| *index as u8));
        Self { indexes, len: corners.len() as u8 }
    }

    /// Its corners, as indexes into the polygon's.
    pub fn indexes(&self) -> &[u8] {
        &self.indexes[..self.len.into()]
    }
}

/// Each side of a closed outline, from the one that ends at its first corner.
pub fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    corners.last().into_iter().chain(corners).zip(corners).map(|(from, to)| [*from, *to])
}

/// The signed area, which is positive if the corners go clockwise.
pub fn area(corners: &[Vec2]) -> f32 {
    sides(corners).map(|[from, to]| (from - corners[0]).cross(to - corners[0])).sum::<f32>() / 2.0
}

/// Whether a point is inside a closed outline, by the even-odd rule.
pub fn encloses(corners: &[Vec2], point: Vec2) -> bool {
    let passes_right = |[from, to]: &[Vec2; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && ((*to - *from).cross(point - *from) > 0.0) == (to.y > from.y)
    };
    sides(corners).filter(passes_right).count() % 2 == 1
}

/// Where a point inside the outline `rest` goes when its corners move to `moved`, by Floater's mean
/// value coordinates.
pub fn mean_value_map(rest: &[Vec2], moved: &[Vec2], point: Vec2) -> Vec2 {
    /// Keeps the weights finite for a point that is on the outline.
    const EPSILON: f32 = 1e-3;
    let mut sum = Vec2::ZERO;
    let mut total = 0.0;
    for (side, [from, to]) in sides(rest).zip(sides(moved)) {
        let [a, b] = side.map(|corner| (corner - point).sanitized());
        let [near, far] = [a, b].map(|arm| max(arm.length(), EPSILON));
        let half_tangent = a.cross(b) / max(near * far + a.dot(b), EPSILON);
        sum += ((from - moved[0]) * (1.0 / near) + (to - moved[0]) * (1.0 / far)) * half_tangent;
        total += half_tangent * (1.0 / near + 1.0 / far);
    }
    moved[0] + (sum * (1.0 / total)).sanitized()
}

/// The corner at `index`, between its neighbours.
pub fn with_neighbours<T: Copy>(corners: &[T], index: usize) -> [T; 3] {
    [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()])
}

impl Polygon {
    /// The maximum number of corners.
    pub const CORNERS: usize = 32;

    pub(super) fn new(source: Vec<Vec2>) -> Result<Self, &'static str> {
        if !(3..=Self::CORNERS).contains(&source.len()) {
            return Err("it needs 3 to 32 points");
        }
        let mut corners = simple_outline(source.clone())?;
        let centre = centre_of_mass(&corners);
        corners.iter_mut().for_each(|corner| *corner = (*corner - centre).sanitized());
        let triangles = triangulate(&corners, Self::CORNERS).ok_or("its outline touches itself")?;
        let parts = merged(triangles, &corners);
        let parts = parts.iter().map(|part| ConvexPart::new(part)).collect();
        let inward =
            (0..corners.len()).map(|index| inward(with_neighbours(&corners, index))).collect();
        Ok(Self { source, centre, corners, inward, parts })
    }

    pub(super) fn contains_point(&self, point: Vec2, slop: f32) -> bool {
        encloses(&self.corners, point)
            || sides(&self.corners).any(|side| distance_to(side, point) <= slop)
    }
}

/// The triangles that cover an outline of any size, unless it crosses or touches itself.
pub fn triangles_in(outline: Vec<Vec2>) -> Option<Vec<[Vec2; 3]>> {
    let corners = simple_outline(outline).ok()?;
    // To compare the ears of hundreds of corners would take seconds on the console.
    let triangles = triangulate(&corners, 1)?;
    Some(triangles.iter().map(|it| [it[0], it[1], it[2]].map(|index| corners[index])).collect())
}

/// An outline's corners in clockwise order, without the collinear ones.
fn simple_outline(mut corners: Vec<Vec2>) -> Result<Vec<Vec2>, &'static str> {
    let is_straight = |[before, corner, after]: [Vec2; 3]| {
        distance_to([before, after], corner) < COLLINEAR_DISTANCE
    };
    while let Some(index) =
        (0..corners.len()).find(|index| is_straight(with_neighbours(&corners, *index)))
    {
        corners.remove(index);
    }
    if crosses_itself(&corners) {
        return Err("its outline crosses itself");
    }
    if area(&corners).abs() < MIN_AREA {
        return Err("it is too small");
    }
    if area(&corners) < 0.0 {
        corners.reverse();
    }
    Ok(corners)
}

fn crosses_itself(corners: &[Vec2]) -> bool {
    let later = |index| sides(corners).skip(index + 1);
    sides(corners)
        .enumerate()
        .any(|(index, side)| later(index).any(|other| crossing(side, other).is_some()))
}

fn centre_of_mass(corners: &[Vec2]) -> Vec2 {
    let arms = sides(corners).map(|side| side.map(|corner| corner - corners[0]));
    let moment = arms.fold(Vec2::ZERO, |sum, [from, to]| sum + (from + to) * from.cross(to));
    (corners[0] + moment * (1.0 / (6.0 * area(corners)))).sanitized()
}

fn inward([before, corner, after]: [Vec2; 3]) -> Vec2 {
    /// Limits the mitre of a sharp corner to about 2 px.
    const MIN_DIVISOR: f32 = 0.4;
    let [first, second] =
        [corner - before, after - corner].map(|side| direction(side).perpendicular());
    ((first + second) * (1.0 / max(1.0 + first.dot(second), MIN_DIVISOR))).sanitized()
}

/// Triangulates by ear clipping. Each time it takes the shortest diagonal among the first `choices`
/// ears, which avoids thin triangles.
fn triangulate(corners: &[Vec2], choices: usize) -> Option<Vec<Vec<usize>>> {
    let mut remaining: Vec<_> = (0..corners.len()).collect();
    let mut triangles = Vec::new();
    while remaining.len() >= 3 {
        let diagonal = |index| {
            let ear = with_neighbours(&remaining, index);
            let points = ear.map(|corner| corners[corner]);
            let is_inside = |other: &usize| {
                !ear.contains(other)
                    && sides(&points)
                        .all(|[from, to]| (to - from).cross(corners[*other] - from) >= 0.0)
            };
            let is_ear = area(&points) > -SLIVER_AREA && !remaining.iter().any(is_inside);
            is_ear.then(|| ((points[2] - points[0]).length_squared(), index))
        };
        let ears = (0..remaining.len()).filter_map(diagonal).take(choices);
        let (_, index) = ears.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let [before, corner, after] = with_neighbours(&remaining, index);
        if area(&[corners[before], corners[corner], corners[after]]) > SLIVER_AREA {
            triangles.push(vec![before, corner, after]);
        }
        remaining.remove(index);
    }
    Some(triangles)
}

/// Merges neighbouring parts while they stay convex (the Hertel-Mehlhorn algorithm).
fn merged(triangles: Vec<Vec<usize>>, corners: &[Vec2]) -> Vec<Vec<usize>> {
    let mut parts: Vec<Vec<usize>> = Vec::new();
    for mut part in triangles {
        while let Some((index, joined)) = parts
            .iter()
            .enumerate()
            .find_map(|(index, other)| Some((index, join(&part, other, corners)?)))
        {
            parts.remove(index);
            part = joined;
        }
        parts.push(part);
    }
    parts
}

fn join(one: &[usize], other: &[usize], corners: &[Vec2]) -> Option<Vec<usize>> {
    if one.len() + other.len() - 2 > PART_CORNERS {
        return None;
    }
    let shared = |(end, [from, to]): (usize, [usize; 2])| {
        Some((end, sides(other).position(|side| side == [to, from])?))
    };
    let (one_end, other_end) = sides(one).enumerate().find_map(shared)?;
    let around = |part: &[usize], end| {
        part.iter().copied().cycle().skip(end).take(part.len() - 1).collect::<Vec<_>>()
    };
    let joined = [around(one, one_end), around(other, other_end)].concat();
    let is_convex = (0..joined.len()).all(|index| {
        area(&with_neighbours(&joined, index).map(|corner| corners[corner])) > SLIVER_AREA
    });
    is_convex.then_some(joined)
}
