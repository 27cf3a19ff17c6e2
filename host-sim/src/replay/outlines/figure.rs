//! One outline, painted from its signed distance so that every edge is smooth.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;
use wobble_contracts::frame::Color;
use wobble_core::math::sin_cos;
use wobble_core::{Vec2, vec2};
use wobble_raster::Picture;

/// Half the width of an outline, in pixels at a scale of 1.
const HALF_STROKE: f32 = 0.8;
/// The length of a dash and its gap, likewise.
const DASH_PERIOD: f32 = 9.0;

/// All that is within `radius` of a polygon, or of a line through `points`.
#[derive(Clone, Debug)]
pub struct Figure {
    pub points: Vec<Vec2>,
    pub radius: f32,
    pub is_polygon: bool,
    pub color: Color,
    /// The opacity of the inside.
    pub fill: f32,
    pub is_dashed: bool,
}

/// Where figures are painted: a part of a picture, and how points map to it.
pub struct Canvas<'a> {
    pub picture: &'a mut Picture,
    pub clip: [Range<usize>; 2],
    /// The point that is at the top left of `clip`.
    pub origin: Vec2,
    /// Pixels for each px.
    pub zoom: f32,
    /// Multiplies the widths of lines and the sizes of text.
    pub weight: f32,
}

impl Canvas<'_> {
    pub fn to_pixels(&self, point: Vec2) -> Vec2 {
        (point - self.origin) * self.zoom
            + vec2(self.clip[0].start as f32, self.clip[1].start as f32)
    }
}

impl Figure {
    pub fn polygon(points: Vec<Vec2>, color: Color) -> Self {
        Self { points, radius: 0.0, is_polygon: true, color, fill: 0.0, is_dashed: false }
    }

    pub fn line(points: Vec<Vec2>, color: Color) -> Self {
        Self { is_polygon: false, ..Self::polygon(points, color) }
    }

    pub fn disc(centre: Vec2, radius: f32, color: Color) -> Self {
        Self::line(vec![centre], color).grown(radius).filled(1.0)
    }

    pub fn grown(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    pub fn filled(self, fill: f32) -> Self {
        Self { fill, ..self }
    }

    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    /// The corners of the upright box around it, unless it is empty or not finite.
    pub fn bounds(&self) -> Option<[Vec2; 2]> {
        let reach = vec2(self.radius, self.radius);
        let is_finite = self.points.iter().all(|point| (point.x + point.y).is_finite());
        let boxes = self.points.iter().map(|&point| [point - reach, point + reach]);
        boxes.reduce(union).filter(|_| is_finite)
    }

    pub fn paint(&self, canvas: &mut Canvas<'_>) {
        let Some([low, high]) = self.bounds().map(|it| it.map(|at| canvas.to_pixels(at))) else {
            return;
        };
        let half_stroke = HALF_STROKE * canvas.weight;
        let reach = half_stroke + 1.0;
        let span = |low: f32, high: f32, clip: &Range<usize>| {
            clip.start.max((low - reach) as usize)..clip.end.min((high + reach + 1.0) as usize)
        };
        let columns = span(low.x, high.x, &canvas.clip[0]);
        let points: Vec<_> = self.points.iter().map(|&point| canvas.to_pixels(point)).collect();
        let edges = Edges::new(&points, self.is_polygon);
        let period = DASH_PERIOD * canvas.weight;
        let inside = self.color.faded(self.fill);
        for y in span(low.y, high.y, &canvas.clip[1]) {
            let mut x = columns.start;
            while x < columns.end {
                let (distance, along) = edges.nearest(vec2(x as f32 + 0.5, y as f32 + 0.5));
                let distance = distance - self.radius * canvas.zoom;
                // No pixel nearer than the outline can be on it, so they share one test.
                let clear = ((distance.abs() - reach) as usize).min(columns.end - x);
                if clear > 0 && distance < 0.0 && inside.a > 0 {
                    (x..x + clear).for_each(|x| canvas.picture.blend_pixel([x, y], inside));
                } else if clear == 0 {
                    let coverage = |distance: f32| (0.5 - distance).clamp(0.0, 1.0);
                    let past_dash = (along % period - period / 2.0).abs() - period * 0.28;
                    let dash = if self.is_dashed { coverage(past_dash) } else { 1.0 };
                    let stroke = coverage(distance.abs() - half_stroke) * dash;
                    let opacity = stroke + (1.0 - stroke) * self.fill * coverage(distance);
                    canvas.picture.blend_pixel([x, y], self.color.faded(opacity));
                }
                x += clear.max(1);
            }
        }
    }
}

struct Edges {
    /// Each one's start, its span, and the length of those before it.
    edges: Vec<(Vec2, Vec2, f32)>,
    is_polygon: bool,
}

impl Edges {
    fn new(points: &[Vec2], is_polygon: bool) -> Self {
        let last_end = if is_polygon { points.first() } else { points.last() };
        let mut length = 0.0;
        let edges =
            points.iter().zip(points.iter().skip(1).chain(last_end)).map(|(&start, &end)| {
                let before = length;
                length += (end - start).length();
                (start, end - start, before)
            });
        Self { edges: edges.collect(), is_polygon }
    }

    /// The distance to the nearest edge, negative inside a polygon, and how far along that is.
    fn nearest(&self, point: Vec2) -> (f32, f32) {
        let mut least = f32::INFINITY;
        let mut nearest = (Vec2::ZERO, 0.0);
        let mut is_inside = false;
        for &(start, span, before) in &self.edges {
            let offset = point - start;
            let share = offset.dot(span) / span.length_squared().max(f32::MIN_POSITIVE);
            let walked = span * share.clamp(0.0, 1.0);
            let squared = (offset - walked).length_squared();
            if squared < least {
                least = squared;
                nearest = (walked, before);
            }
            let crosses_row = (offset.y < 0.0) != (offset.y < span.y);
            is_inside ^= crosses_row && (span.cross(offset) > 0.0) == (span.y > 0.0);
        }
        let sign = if is_inside && self.is_polygon { -1.0 } else { 1.0 };
        (sign * least.sqrt(), nearest.0.length() + nearest.1)
    }
}

/// The upright box around two others.
pub fn union([low, high]: [Vec2; 2], [other_low, other_high]: [Vec2; 2]) -> [Vec2; 2] {
    [
        vec2(low.x.min(other_low.x), low.y.min(other_low.y)),
        vec2(high.x.max(other_high.x), high.y.max(other_high.y)),
    ]
}

/// The points round a box with round corners, which may be a circle.
pub fn rounded_box(centre: Vec2, half_size: Vec2, corner: f32) -> Vec<Vec2> {
    let corner = corner.min(half_size.x).min(half_size.y).max(0.0);
    let steps = ((corner.sqrt() * 2.0).ceil() as u32).min(24);
    let quarters = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let arcs = quarters.into_iter().zip(0..).flat_map(|((x, y), quarter): (_, u32)| {
        let pivot = centre + vec2(x * (half_size.x - corner), y * (half_size.y - corner));
        (0..=steps).map(move |step| {
            let (sin, cos) =
                sin_cos((quarter as f32 + step as f32 / steps.max(1) as f32) * FRAC_PI_2);
            pivot + vec2(cos, sin) * corner
        })
    });
    arcs.collect()
}
