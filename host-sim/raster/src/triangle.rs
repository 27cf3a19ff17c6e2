use crate::quad::Quad;
use crate::target::{Steps, Target, where_not_negative};
use wide::u32x4;
use wobble_contracts::frame::{Color, Vertex};

/// Corners snap to this many steps a pixel, so that triangles which share an edge leave no gap.
const SUBPIXELS: i64 = 256;
/// A triangle with a corner this many pixels away is left out, as its area would overflow.
const MAX_REACH: f64 = 2_097_152.0;
/// Bits of fraction in a colour's channels while they run along a row.
const FRACTION_BITS: u32 = 16;
const HALF: i64 = 1 << (FRACTION_BITS - 1);

/// Twice the area between an edge and a pixel's centre: the weight of the corner opposite.
struct Edge {
    at_zero: i64,
    /// For a step right, and a step down.
    slope: [i64; 2],
}

pub fn draw(target: &mut Target, corners: &[Vertex; 3]) {
    let points = corners.map(|corner| target.point(corner.position));
    if !points.as_flattened().iter().all(|along| along.abs() < MAX_REACH) {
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
    let weigh = |weights: [i64; 3]| {
        [0, 1, 2, 3].map(|channel| {
            let sum: f64 =
                (0..3).map(|corner| weights[corner] as f64 * colors[corner][channel]).sum();
            (sum * per_weight) as i64
        })
    };
    let step = weigh(edges.each_ref().map(|edge| edge.slope[0]));
    let ink = target.ink(Color::WHITE);

    let [columns, rows] = target.bounds(&points);
    for y in rows {
        let span = edges.iter().fold(columns.clone(), |span, edge| {
            where_not_negative(
                span,
                edge.at(0, y) - i64::from(!edge.owns_its_pixels()),
                edge.slope[0],
            )
        });
        if span.is_empty() {
            continue;
        }
        let start = weigh(edges.each_ref().map(|edge| edge.at(span.start, y)));
        let [mut r, mut g, mut b, mut a] =
            [0, 1, 2, 3].map(|channel| Steps::new(start[channel] + HALF, step[channel]));
        let take = |channel: &mut Steps| channel.take() >> FRACTION_BITS & u32x4::splat(0xff);
        target.cover(y, span, || {
            Some(
                Quad::from_channels([take(&mut r), take(&mut g), take(&mut b), take(&mut a)])
                    .tinted(ink),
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

    /// A pixel right on an edge belongs to the triangle below it, or to its right.
    fn owns_its_pixels(&self) -> bool {
        self.slope > [0, 0]
    }
}
