//! Rounding and vector helpers.

use wobble_core::math::{max, min, radians, sanitize, sin_cos};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// Rounds to hundredths. A scene stores only such values, so its file is short and reads back
/// exactly.
pub trait Rounded {
    #[must_use]
    fn rounded(self) -> Self;
}

impl Rounded for f32 {
    fn rounded(self) -> Self {
        nearest_whole(sanitize(self) * 100.0) / 100.0
    }
}

impl Rounded for Vec2 {
    fn rounded(self) -> Self {
        vec2(self.x.rounded(), self.y.rounded())
    }
}

fn nearest_whole(value: f32) -> f32 {
    (value + if value < 0.0 { -0.5 } else { 0.5 }) as i32 as f32
}

/// The multiple of `step` that is nearest to `value`.
pub fn snapped(value: f32, step: f32) -> f32 {
    nearest_whole(value / step) * step
}

/// The same direction as `degrees`, from −180 to 180.
pub fn wrapped(degrees: f32) -> f32 {
    degrees - snapped(degrees, 360.0)
}

/// Rotates a vector clockwise.
pub fn turned(step: Vec2, degrees: f32) -> Vec2 {
    let (sin, cos) = sin_cos(radians(sanitize(degrees)));
    (step * cos + step.perpendicular() * sin).sanitized()
}

/// The unit vector along `step`, or zero if it has no length.
pub fn direction(step: Vec2) -> Vec2 {
    let length = step.sanitized().length();
    if length > 0.0 { (step * (1.0 / length)).sanitized() } else { Vec2::ZERO }
}

/// Makes a step level or upright if it nearly is, because a stylus seldom draws exactly that.
pub fn straightened(step: Vec2) -> Vec2 {
    /// The tangent of the largest slant that is removed, which is about 6°.
    const SLANT: f32 = 0.1;
    let kept = |part: f32, other: f32| if part.abs() < SLANT * other.abs() { 0.0 } else { part };
    vec2(kept(step.x, step.y), kept(step.y, step.x))
}

/// The bounding box of `points`.
pub fn bounds(points: &[Vec2]) -> Area {
    let first = points.first().copied().unwrap_or_default();
    points.iter().fold(Area { low: first, high: first }, |Area { low, high }, point| Area {
        low: vec2(min(low.x, point.x), min(low.y, point.y)),
        high: vec2(max(high.x, point.x), max(high.y, point.y)),
    })
}

/// Whether two areas overlap.
#[inline]
pub fn overlap(one: Area, other: Area) -> bool {
    one.low.x < other.high.x
        && one.high.x > other.low.x
        && one.low.y < other.high.y
        && one.high.y > other.low.y
}

/// The area with this centre and size.
pub fn centred(centre: Vec2, size: Vec2) -> Area {
    Area { low: centre - size * 0.5, high: centre + size * 0.5 }
}
