//! How far things have sunk into each other, from positions alone, so that no engine marks its own
//! work.

use wobble_bench_scenes::{RADIUS, Scene, Shape, State};
use wobble_core::{Vec2, vec2};

/// The deepest overlap of two bodies, or of a body and a wall, as a percentage of [`RADIUS`].
pub fn worst(scene: &Scene, states: &[State]) -> f32 {
    let bodies =
        scene.bodies.iter().zip(states).map(|(&(shape, _), &(centre, angle, _))| match shape {
            Shape::Circle => Figure::Circle(centre.into()),
            Shape::Box => Figure::Box(Rectangle::new(centre, [RADIUS; 2], angle)),
        });
    let walls =
        scene.walls.iter().map(|it| Figure::Box(Rectangle::new(it.centre, it.half_size, 0.0)));
    let figures: Vec<_> = bodies.chain(walls).collect();
    let depths = (0..states.len())
        .flat_map(|nth| figures[nth + 1..].iter().zip(std::iter::repeat(&figures[nth])))
        .map(|(a, b)| a.depth_in(b));
    depths.fold(0.0, f32::max) / RADIUS * 100.0
}

enum Figure {
    Circle(Vec2),
    Box(Rectangle),
}

impl Figure {
    /// The shortest move that parts the two. Negative if they are apart.
    fn depth_in(&self, other: &Self) -> f32 {
        match (self, other) {
            (Self::Circle(a), Self::Circle(b)) => 2.0 * RADIUS - (*a - *b).length(),
            (Self::Circle(centre), Self::Box(rectangle))
            | (Self::Box(rectangle), Self::Circle(centre)) => RADIUS - rectangle.distance(*centre),
            (Self::Box(a), Self::Box(b)) => {
                let along =
                    |axis| a.reach(axis) + b.reach(axis) - (a.centre - b.centre).dot(axis).abs();
                a.axes.into_iter().chain(b.axes).map(along).fold(f32::INFINITY, f32::min)
            }
        }
    }
}

struct Rectangle {
    centre: Vec2,
    half_size: [f32; 2],
    axes: [Vec2; 2],
}

impl Rectangle {
    fn new(centre: [f32; 2], half_size: [f32; 2], angle: f32) -> Self {
        let right = vec2(angle.cos(), angle.sin());
        Self { centre: centre.into(), half_size, axes: [right, right.perpendicular()] }
    }

    /// How far it extends from its centre along `axis`.
    fn reach(&self, axis: Vec2) -> f32 {
        self.axes.iter().zip(self.half_size).map(|(own, half)| own.dot(axis).abs() * half).sum()
    }

    /// Negative inside.
    fn distance(&self, point: Vec2) -> f32 {
        let [x, y] =
            [0, 1].map(|nth| (point - self.centre).dot(self.axes[nth]).abs() - self.half_size[nth]);
        x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::{FRAC_PI_4, SQRT_2};

    #[test]
    fn overlaps_match_their_closed_forms() {
        // Each is a scene, where its two bodies are, the second's angle, and the depth in px.
        for (name, [first, second], angle, depth) in [
            ("circles-2", [[10.0, -50.0], [19.0, -62.0]], 0.0, 1.0),
            ("circles-2", [[10.0, -6.0], [30.0, -50.0]], 0.0, 2.0),
            ("boxes-2", [[20.0, -50.0], [20.0, -69.0]], FRAC_PI_4, 8.0 * SQRT_2 - 11.0),
            ("boxes-2", [[20.0, -50.0], [20.0, -70.0]], FRAC_PI_4, 0.0),
            ("mixed-2", [[31.0, -62.0], [20.0, -50.0]], 0.0, 3.0),
        ] {
            let states = [(first, 0.0, [0.0; 2]), (second, angle, [0.0; 2])];
            let found = worst(&Scene::named(name).unwrap(), &states) / 100.0 * RADIUS;
            assert!((found - depth).abs() < 1e-3, "{name}: {found}, not {depth}");
        }
    }
}
