//! A benchmark's shapes where a sample puts them, and how deeply two of them overlap.

use wobble_bench_scenes::{Benchmark, BodyIndex, Filter, Sample, Shape, Transform};
use wobble_core::Vec2;

/// Polygons that overlap by less than this, in px, are measured by their distance. That also covers
/// collinear segments, which no edge normal separates.
const TOUCHING: f32 = 1e-3;

/// All that is within a radius of a point, a segment or a convex polygon, in the world.
pub struct Hull {
    /// They run clockwise on the screen.
    pub points: Vec<Vec2>,
    pub radius: f32,
    /// A static or kinematic shape has none.
    pub body: Option<BodyIndex>,
    pub filter: Filter,
}

/// Every shape of a benchmark at the moment of `sample`.
pub fn hulls(benchmark: &Benchmark, sample: &Sample) -> Vec<Hull> {
    let mut hulls = Vec::new();
    for collider in &benchmark.colliders {
        let transform = collider.transform(sample.tick);
        hulls.extend(collider.shapes.iter().map(|shape| Hull::new(shape, transform)));
        for chain in &collider.chains {
            let segments =
                chain.segments().map(|ends| Shape::Capsule { ends, radius: chain.radius });
            hulls.extend(segments.map(|shape| Hull::new(&shape, transform)));
        }
    }
    for (index, (body, &state)) in benchmark.bodies.iter().zip(&sample.states).enumerate() {
        hulls.extend(body.shapes.iter().map(|shape| Hull {
            body: Some(BodyIndex(index)),
            filter: body.filter,
            ..Hull::new(shape, state.into())
        }));
    }
    hulls
}

impl Hull {
    /// A collider's shape.
    fn new(shape: &Shape, transform: Transform) -> Self {
        let place = |&point| Vec2::from(transform.apply(point));
        let mut points: Vec<Vec2> = match shape {
            Shape::Circle { .. } => vec![transform.position.into()],
            Shape::Box { centre: [x, y], half_size: [dx, dy] } => {
                let corners =
                    [[x - dx, y - dy], [x + dx, y - dy], [x + dx, y + dy], [x - dx, y + dy]];
                corners.iter().map(|corner| transform.apply(*corner).into()).collect()
            }
            Shape::Capsule { ends, .. } => ends.iter().map(place).collect(),
            Shape::Polygon { points, .. } => points.iter().map(place).collect(),
        };
        if matches!(points[..], [a, b, c, ..] if (b - a).cross(c - a) < 0.0) {
            points.reverse();
        }
        let radius = match *shape {
            Shape::Box { .. } => 0.0,
            Shape::Circle { radius }
            | Shape::Capsule { radius, .. }
            | Shape::Polygon { radius, .. } => radius,
        };
        Self { points, radius, body: None, filter: Filter::COLLIDER }
    }

    /// The least and the greatest of its extent along a unit `axis`.
    pub fn extent(&self, axis: Vec2) -> [f32; 2] {
        let projections = self.points.iter().map(|point| point.dot(axis));
        let least = projections.clone().fold(f32::INFINITY, f32::min);
        let greatest = projections.fold(f32::NEG_INFINITY, f32::max);
        [least - self.radius, greatest + self.radius]
    }

    /// The length of the shortest move that separates the two, or zero if they are apart.
    pub fn penetration(&self, other: &Self) -> f32 {
        let radii = self.radius + other.radius;
        let separation = self.separations(other).chain(other.separations(self)).reduce(f32::max);
        let distance = match separation {
            Some(separation) if separation < -TOUCHING || separation >= radii => separation,
            _ => self.distance_to_points(other).min(other.distance_to_points(self)),
        };
        (radii - distance).max(0.0)
    }

    /// A segment has an edge on each side, and a point has one edge of no length.
    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let next = self.points.iter().cycle().skip(1);
        self.points.iter().zip(next).map(|(&start, &end)| [start, end])
    }

    /// How far the points of `other` are outside each edge: the separating axis test.
    fn separations(&self, other: &Self) -> impl Iterator<Item = f32> {
        self.edges().filter(|[start, end]| start != end).map(|[start, end]| {
            let edge = end - start;
            let heights = other.points.iter().map(|&point| (point - start).cross(edge));
            heights.fold(f32::INFINITY, f32::min) / edge.length()
        })
    }

    /// The least distance from an edge to a point of `other`.
    fn distance_to_points(&self, other: &Self) -> f32 {
        let distances = self.edges().flat_map(|[start, end]| {
            let edge = end - start;
            other.points.iter().map(move |&point| {
                let along =
                    (point - start).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
                (point - start - edge * along.clamp(0.0, 1.0)).length()
            })
        });
        distances.fold(f32::INFINITY, f32::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};
    use wobble_bench_scenes::Point;

    const CIRCLE: Shape = Shape::Circle { radius: 8.0 };
    const SQUARE: Shape = Shape::Box { centre: [0.0; 2], half_size: [8.0; 2] };
    const CAPSULE: Shape = Shape::Capsule { ends: [[-10.0, 0.0], [10.0, 0.0]], radius: 2.0 };

    /// `first` is at the origin, and `second` at `position` and `angle`.
    #[track_caller]
    fn assert_depth(first: &Shape, second: &Shape, position: Point, angle: f32, expected: f32) {
        let first = Hull::new(first, Transform::default());
        let second = Hull::new(second, Transform { position, angle });
        for depth in [first.penetration(&second), second.penetration(&first)] {
            assert!((depth - expected).abs() < 1e-3, "{depth}, not {expected}");
        }
    }

    #[test]
    fn a_circle_overlaps_by_its_radius_less_its_distance() {
        assert_depth(&CIRCLE, &CIRCLE, [9.0, -12.0], 0.0, 1.0);
        assert_depth(&CIRCLE, &CIRCLE, [12.0, 12.0], 0.0, 0.0);
        assert_depth(&SQUARE, &CIRCLE, [0.0, 14.0], 0.0, 2.0);
        assert_depth(&SQUARE, &CIRCLE, [11.0, -12.0], 0.0, 3.0);
        assert_depth(&SQUARE, &CIRCLE, [5.0, 1.0], 0.0, 11.0);
    }

    #[test]
    fn a_corner_overlaps_a_face_by_its_depth() {
        assert_depth(&SQUARE, &SQUARE, [0.0, -19.0], FRAC_PI_4, 8.0 * SQRT_2 - 11.0);
        assert_depth(&SQUARE, &SQUARE, [0.0, -20.0], FRAC_PI_4, 0.0);
    }

    #[test]
    fn capsules_overlap_side_by_side_end_to_end_and_crossed() {
        assert_depth(&CAPSULE, &CAPSULE, [5.0, 3.0], 0.0, 1.0);
        assert_depth(&CAPSULE, &CAPSULE, [23.0, 0.0], 0.0, 1.0);
        assert_depth(&CAPSULE, &CAPSULE, [25.0, 0.0], 0.0, 0.0);
        assert_depth(&CAPSULE, &CAPSULE, [0.0, 7.0], FRAC_PI_2, 7.0);
    }

    #[test]
    fn a_rounded_polygon_overlaps_alike_in_either_winding() {
        let mut points = vec![[0.0, 0.0], [5.0, 10.0], [-5.0, 10.0]];
        for _ in 0..2 {
            let triangle = Shape::Polygon { points: points.clone(), radius: 1.0 };
            assert_depth(&SQUARE, &triangle, [0.0, 6.0], 0.0, 3.0);
            assert_depth(&SQUARE, &triangle, [0.0, 8.5], 0.0, 0.5);
            points.reverse();
        }
    }
}
