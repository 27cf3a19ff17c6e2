//! A bent bar: a path with a thickness, which may cross itself.

use crate::math::direction;
use alloc::vec::Vec;
use core::f32::consts::PI;
use wobble_contracts::limits;
use wobble_core::Vec2;

/// Consecutive points closer than this are merged, in px.
const MERGE_DISTANCE: f32 = 0.25;
/// The cosine of the sharpest bend that is drawn with a mitre join, which is 50°.
const MITRE_LIMIT: f32 = 0.643;

/// A chain of capsules.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// The points as they were given, which is how a file stores them.
    pub source: Vec<Vec2>,
    /// The centre of mass of `source`.
    pub centre: Vec2,
    /// The centre line, relative to the centre of mass.
    pub points: Vec<Vec2>,
    /// Half its thickness.
    pub radius: f32,
    /// How far a mitre join reaches past each point, in radii. Ends and sharp bends are round, and
    /// have none.
    pub mitres: Vec<Option<f32>>,
}

impl Bar {
    /// The maximum number of points.
    pub const POINTS: usize = limits::BODY_PARTS + 1;
    /// The range of its thickness, in px.
    pub const THICKNESSES: [f32; 2] = [3.0, 24.0];
    /// The default thickness, in px.
    pub const THICKNESS: f32 = 7.0;

    pub(super) fn new(mut source: Vec<Vec2>, radius: f32) -> Result<Self, &'static str> {
        if !(2..=Self::POINTS).contains(&source.len()) {
            return Err("it needs 2 to 33 points");
        }
        source.shrink_to_fit();
        let mut points = source.clone();
        points.dedup_by(|next, last| (*next - *last).length() < MERGE_DISTANCE);
        if points.len() < 2 {
            return Err("its points are all in one place");
        }
        let centre = centre_of_mass(&points, radius);
        points.iter_mut().for_each(|point| *point = (*point - centre).sanitized());
        let bends = points.array_windows().copied().map(mitre);
        let mitres = [None].into_iter().chain(bends).chain([None]).collect();
        Ok(Self { source, centre, points, radius, mitres })
    }

    /// The area that it would cover if it were straightened, in px².
    pub fn area(&self) -> f32 {
        capsule_area(super::path::length(&self.points), self.radius)
    }

    /// The point of its centre line that is nearest to `point`.
    pub fn nearest_on_centre_line(&self, point: Vec2) -> Vec2 {
        super::segment::nearest_among(self.points.array_windows().copied(), point)
    }
}

fn capsule_area(length: f32, radius: f32) -> f32 {
    (2.0 * length + PI * radius) * radius
}

/// The centroid of whole capsules, because that is the point about which the engine turns it.
fn centre_of_mass(points: &[Vec2], radius: f32) -> Vec2 {
    let mut area = 0.0;
    let mut moment = Vec2::ZERO;
    for &[from, to] in points.array_windows() {
        let part = capsule_area((to - from).length(), radius);
        area += part;
        moment += ((from + to) * 0.5 - points[0]) * part;
    }
    (points[0] + moment * (1.0 / area)).sanitized()
}

/// The tangent of half the bend, unless the bend is too sharp.
fn mitre([before, point, after]: [Vec2; 3]) -> Option<f32> {
    let first = direction(point - before);
    let second = direction(after - point);
    let cosine = first.dot(second);
    (cosine > MITRE_LIMIT).then(|| first.cross(second).abs() / (1.0 + cosine))
}
