use crate::color4::Color4;
use crate::target::{Interpolator, Target, where_not_negative};
use wide::u32x4;
use wobble_contracts::frame::{Color, Vertex};

/// Corners snap to this many steps a pixel, so that triangles which share an edge leave no gap.
const SUBPIXELS: i64 = 256;
/// A triangle with a corner this many pixels away is skipped, as its area would overflow.
const MAX_COORDINATE: f64 = 2_097_152.0;
/// Bits of fraction in a colour's channels while they are interpolated along a row.
const FRACTION_BITS: u32 = 16;
const HALF: i64 = 1 << (FRACTION_BITS - 1);

/// An edge function: twice the area between an edge and a pixel's centre, which is the barycentric
/// weight of the opposite corner.
struct Edge {
    at_zero: i64,
    /// The change for one pixel right, and for one pixel down.
    slope: [i64; 2],
}

pub fn draw(target: &mut Target, corners: &[Vertex; 3]) {
    let points = corners.map(|corner| target.point(corner.position));
    if !points.as_flattened().iter().all(|along| along.abs() < MAX_COORDINATE) {
        return;
    }
    let [a, b, c] =
        points.map(|point| point.map(|along| (along * SUBPIXELS as f64).round() as i64));
    let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if area == 0 {
        return;
    }
    let edges = [[b, c], [c, a], [a, b]]
        .map(|[from, to]| if area > 0 { Edge::new(from, to) } else { Edge::new(to, from) });
    let colors =
        corners.map(|Vertex { color, .. }| [color.r, color.g, color.b, color.a].map(f64::from));
    let per_weight = f64::from(1 << FRACTION_BITS) / area.abs() as f64;
    let interpolate = |weights: [i64; 3]| {
        [0, 1, 2, 3].map(|channel| {
            let sum: f64 =
                (0..3).map(|corner| weights[corner] as f64 * colors[corner][channel]).sum();
            (sum * per_weight) as i64
        })
    };
    let step = interpolate(edges.each_ref().map(|edge| edge.slope[0]));
    let source_color = target.source_color(Color::WHITE);

    let [columns, rows] = target.bounds(&points);
    for y in rows {
        let span = edges.iter().fold(columns.clone(), |span, edge| {
            where_not_negative(span, edge.at(0, y) - i64::from(!edge.is_top_left()), edge.slope[0])
        });
        if span.is_empty() {
            continue;
        }
        let start = interpolate(edges.each_ref().map(|edge| edge.at(span.start, y)));
        let [mut r, mut g, mut b, mut a] =
            [0, 1, 2, 3].map(|channel| Interpolator::new(start[channel] + HALF, step[channel]));
        let take =
            |channel: &mut Interpolator| channel.take() >> FRACTION_BITS & u32x4::splat(0xff);
        target.blend_span(y, span, || {
            Some(
                Color4::from_channels([take(&mut r), take(&mut g), take(&mut b), take(&mut a)])
                    .tinted(source_color),
            )
        });
    }
}

impl Edge {
    fn new(from: [i64; 2], to: [i64; 2]) -> Self {
        let normal = [from[1] - to[1], to[0] - from[0]];
        let at_zero = normal[0] * (SUBPIXELS / 2 - from[0]) + normal[1] * (SUBPIXELS / 2 - from[1]);
        Self { at_zero, slope: normal.map(|along| along * SUBPIXELS) }
    }

    fn at(&self, x: i64, y: i64) -> i64 {
        self.at_zero + self.slope[0] * x + self.slope[1] * y
    }

    /// The top-left fill rule: a pixel exactly on an edge belongs to the triangle below or right of it.
    fn is_top_left(&self) -> bool {
        self.slope > [0, 0]
    }
}
