//! The quality of a run, from positions and velocities alone, so that it means the same for every
//! engine.

use crate::hull::{Hull, hulls};
use std::collections::HashSet;
use std::fmt;
use wobble_bench_scenes::{Benchmark, BodyIndex, Outcome, Point, Sample, State, Transform};
use wobble_core::{Vec2, vec2};

/// Lengths are in px. A peak is over the samples, so it can miss what lasts only a few ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metrics {
    peak_overlap: f32,
    end_overlap: f32,
    peak_joint_gap: f32,
    lost_bodies: usize,
    end_speed: f32,
}

impl Metrics {
    pub fn of(benchmark: &Benchmark, outcome: &Outcome) -> Self {
        let samples = outcome.samples.iter().chain([&outcome.end]);
        let overlaps = (samples.clone())
            .filter(|sample| sample.tick >= benchmark.first_overlap_tick)
            .map(|sample| max_overlap(benchmark, sample));
        let gaps = samples.map(|sample| max_joint_gap(benchmark, sample));
        Self {
            peak_overlap: overlaps.fold(0.0, f32::max),
            end_overlap: max_overlap(benchmark, &outcome.end),
            peak_joint_gap: gaps.fold(0.0, f32::max),
            lost_bodies: outcome.end.states.iter().filter(|it| is_lost(benchmark, it)).count(),
            end_speed: mean_speed(benchmark, &outcome.end),
        }
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { peak_overlap, end_overlap, peak_joint_gap, lost_bodies, end_speed } = self;
        write!(
            formatter,
            "peak_overlap={peak_overlap:.2} end_overlap={end_overlap:.2} \
            joint_gap={peak_joint_gap:.2} lost={lost_bodies} end_speed={end_speed:.2}"
        )
    }
}

/// The deepest overlap of two shapes that should collide, found by sweep and prune.
pub fn max_overlap(benchmark: &Benchmark, sample: &Sample) -> f32 {
    struct Proxy {
        hull: Hull,
        x: [f32; 2],
        y: [f32; 2],
    }
    let joined: HashSet<_> = benchmark.joints.iter().map(|it| [Some(it.body), it.base]).collect();
    let is_joined = |a: &Hull, b: &Hull| {
        let are_dynamic = a.body.is_some() && b.body.is_some();
        are_dynamic && (joined.contains(&[a.body, b.body]) || joined.contains(&[b.body, a.body]))
    };
    let proxies = hulls(benchmark, sample).into_iter().map(|hull| Proxy {
        x: hull.extent(vec2(1.0, 0.0)),
        y: hull.extent(vec2(0.0, 1.0)),
        hull,
    });
    let mut proxies: Vec<_> = proxies.collect();
    proxies.sort_unstable_by(|a, b| a.x[0].total_cmp(&b.x[0]));

    let mut deepest = 0.0;
    for (index, a) in proxies.iter().enumerate() {
        for b in proxies[index + 1..].iter().take_while(|b| b.x[0] < a.x[1]) {
            let is_near = a.y[0] < b.y[1] && b.y[0] < a.y[1];
            if is_near && a.hull.body != b.hull.body && a.hull.filter.collides_with(b.hull.filter) {
                let depth = a.hull.penetration(&b.hull);
                if depth > deepest && !is_joined(&a.hull, &b.hull) {
                    deepest = depth;
                }
            }
        }
    }
    deepest
}

/// The most that a joint's anchors are further apart than it allows.
fn max_joint_gap(benchmark: &Benchmark, sample: &Sample) -> f32 {
    let now = |body: Option<BodyIndex>, anchor: Point| {
        let transform = body.map_or(Transform::default(), |body| sample.states[body.0].into());
        Vec2::from(transform.apply(benchmark.local_point(body, anchor)))
    };
    let joints = benchmark.joints.iter().filter(|joint| joint.body.0 < sample.states.len());
    let gaps = joints.map(|joint| {
        let span = now(Some(joint.body), joint.anchor) - now(joint.base, joint.base_anchor());
        span.length() - joint.length()
    });
    gaps.fold(0.0, f32::max)
}

fn is_lost(benchmark: &Benchmark, state: &State) -> bool {
    (0..2).any(|axis| {
        let coordinate = state.position[axis];
        let is_outside = (benchmark.bounds)
            .is_some_and(|bounds| coordinate < bounds.min[axis] || coordinate > bounds.max[axis]);
        is_outside || !coordinate.is_finite()
    })
}

/// In px/s. Lost bodies are left out, because they fall ever faster.
pub fn mean_speed(benchmark: &Benchmark, sample: &Sample) -> f32 {
    let kept = sample.states.iter().filter(|state| !is_lost(benchmark, state));
    let total: f32 = kept.clone().map(|state| Vec2::from(state.velocity).length()).sum();
    total / kept.count().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::FRAC_PI_2;
    use wobble_bench_scenes::{
        Aabb, Body, Collider, Filter, Joint, JointKind, Motion, RATE, Shape,
    };

    /// Circles of radius 8.
    fn circles(positions: &[Point]) -> Benchmark {
        let bodies = positions.iter().map(|&at| Body::new(at, [Shape::Circle { radius: 8.0 }]));
        Benchmark { bodies: bodies.collect(), ..Benchmark::default() }
    }

    fn sample(tick: u32, positions: &[Point]) -> Sample {
        let states = positions.iter().map(|&position| State { position, ..State::default() });
        Sample { tick, states: states.collect() }
    }

    fn joint(kind: JointKind, base: Option<BodyIndex>, anchor: Point) -> Joint {
        Joint { kind, body: BodyIndex(1), base, anchor }
    }

    #[track_caller]
    fn assert_near(found: f32, expected: f32) {
        assert!((found - expected).abs() < 1e-3, "{found}, not {expected}");
    }

    #[test]
    fn overlap_leaves_out_filtered_and_joined_pairs() {
        let positions = [[0.0, 0.0], [10.0, 0.0], [5.0, 100.0], [5.0, 114.0]];
        let sample = sample(0, &positions);
        let mut benchmark = circles(&positions);
        assert_near(max_overlap(&benchmark, &sample), 6.0);

        benchmark.joints.push(joint(JointKind::HINGE, Some(BodyIndex(0)), [5.0, 0.0]));
        assert_near(max_overlap(&benchmark, &sample), 2.0);

        benchmark.bodies[3].filter.mask = !Filter::BODY.category;
        assert_near(max_overlap(&benchmark, &sample), 0.0);
    }

    #[test]
    fn overlap_follows_a_kinematic_body_and_leaves_out_its_own_shapes() {
        let positions = [[0.0, 105.0]];
        let mut benchmark = circles(&positions);
        let arm = Shape::Box { centre: [50.0, 0.0], half_size: [50.0, 5.0] };
        benchmark.colliders.push(Collider {
            motion: Some(Motion::Rotate { angular_velocity: FRAC_PI_2 }),
            ..Collider::new([arm.clone(), arm])
        });
        assert_near(max_overlap(&benchmark, &sample(0, &positions)), 0.0);
        assert_near(max_overlap(&benchmark, &sample(RATE, &positions)), 3.0);
    }

    #[test]
    fn a_hinges_gap_is_the_distance_between_its_anchors() {
        let positions = [[0.0, 0.0], [20.0, 0.0]];
        let mut benchmark = circles(&positions);
        benchmark.joints.push(joint(JointKind::HINGE, Some(BodyIndex(0)), [10.0, 0.0]));
        assert_near(max_joint_gap(&benchmark, &sample(0, &[[0.0, 0.0], [23.0, 4.0]])), 5.0);

        let mut turned = sample(0, &[[0.0, 0.0], [10.0, 10.0]]);
        turned.states[1].angle = FRAC_PI_2;
        assert_near(max_joint_gap(&benchmark, &turned), 0.0);
    }

    #[test]
    fn a_rope_has_a_gap_only_when_it_is_stretched() {
        let mut benchmark = circles(&[[100.0, 0.0], [0.0, 30.0]]);
        let rope = JointKind::Rope { base_anchor: [0.0, 10.0] };
        benchmark.joints.push(joint(rope, None, [0.0, 30.0]));
        assert_near(max_joint_gap(&benchmark, &sample(0, &[[0.0; 2], [0.0, 15.0]])), 0.0);
        assert_near(max_joint_gap(&benchmark, &sample(0, &[[0.0; 2], [22.0, 10.0]])), 2.0);
    }

    #[test]
    fn peaks_span_the_run_and_lost_bodies_have_no_speed() {
        let apart = |distance| [[0.0, 0.0], [distance, 0.0], [0.0, 500.0], [f32::NAN, 0.0]];
        let benchmark = Benchmark {
            bounds: Some(Aabb { min: [-100.0; 2], max: [100.0; 2] }),
            first_overlap_tick: 10,
            ..circles(&apart(20.0))
        };
        let mut end = sample(15, &apart(15.0));
        end.states[0].velocity = [3.0, 4.0];
        end.states[2].velocity = [0.0, 900.0];
        let samples = vec![sample(5, &apart(2.0)), sample(10, &apart(12.0))];
        assert_eq!(
            Metrics::of(&benchmark, &Outcome { micros: 0.0, samples, end }).to_string(),
            "peak_overlap=4.00 end_overlap=1.00 joint_gap=0.00 lost=2 end_speed=2.50"
        );
    }
}
