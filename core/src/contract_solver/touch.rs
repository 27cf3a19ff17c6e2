//! Where one sample touches one collider.
//!
//! A box's samples are small, so one can be through a thin collider while the body's centre is
//! not. The nearest way out would then be the far side. Such a sample goes back the way it came.

use super::proxy::{Hull, Proxy, Sample};
use crate::convex::{Capsule, Gap, RoundedBox, side};
use crate::geometry::{Form, Parts, segments};
use crate::math::{Vec2, vec2};

/// The gap from `form` to a sample of `body`, if they touch. Only `parts` are looked at.
#[inline]
pub(super) fn find(form: &Form, parts: Parts, body: &Proxy, sample: Sample) -> Option<Gap> {
    let gap = match *form {
        Form::Absent => None,
        Form::Circle { centre, radius } => {
            Some(Gap::from_circle(sample.centre - centre, radius, || Vec2::UP))
        }
        Form::Box { centre, shape } => {
            let nearest = shape.gap(sample.centre - centre);
            let back = (body.hull == Hull::Box)
                .then(|| back_through_box(&shape, body.centre - centre, sample.centre - centre))
                .flatten()
                // Past the middle but leaving by a side, it is only wrapped round a corner.
                .filter(|back| {
                    nearest.distance >= sample.radius || nearest.normal.dot(back.normal) < -0.5
                });
            back.or(Some(nearest))
        }
        Form::Chain { ref points, radius, closed } => {
            deepest(segments(points, radius, closed, parts).map(|(_, part)| part), body, sample)
        }
    };
    gap.filter(|gap| gap.distance < sample.radius)
}

#[inline]
fn deepest(segments: impl Iterator<Item = Capsule>, body: &Proxy, sample: Sample) -> Option<Gap> {
    let (bounds, mut deepest) = (body.bounds(), None::<Gap>);
    for segment in segments.filter(|segment| segment.bounds().overlaps(&bounds)) {
        let back = (body.hull == Hull::Box)
            .then(|| back_through_segment(&segment, body.centre, sample.centre))
            .flatten();
        let (offset, reach) = (segment.offset(sample.centre), segment.radius + sample.radius);
        let gap = match back {
            Some(gap) => gap,
            None if offset.length_squared() < reach * reach => {
                Gap::from_circle(offset, segment.radius, || segment.side_normal())
            }
            None => continue,
        };
        if deepest.is_none_or(|deepest| gap.distance < deepest.distance) {
            deepest = Some(gap);
        }
    }
    deepest
}

/// The way back for a `sample` that the segment cuts off from its body's `centre`.
#[inline]
fn back_through_segment(segment: &Capsule, centre: Vec2, sample: Vec2) -> Option<Gap> {
    let straddles = |from: Vec2, to: Vec2, a: Vec2, b: Vec2| {
        side((to - from).cross(a - from)) != side((to - from).cross(b - from))
    };
    let Capsule { start, end, radius } = *segment;
    (straddles(start, end, centre, sample) && straddles(centre, sample, start, end)).then(|| {
        let normal = segment.side_normal() * side((end - start).cross(centre - start));
        Gap { distance: (sample - start).dot(normal) - radius, normal }
    })
}

/// The way back for a `sample` that is past the middle of the box from its body's `centre`. Both
/// are measured from the box's centre.
#[inline]
fn back_through_box(shape: &RoundedBox, centre: Vec2, sample: Vec2) -> Option<Gap> {
    let past_the_middle = |centre: Vec2, sample: Vec2, half: Vec2| {
        let crosses = centre.y.abs() > half.y && side(centre.y) != side(sample.y);
        let across = || centre.x + (sample.x - centre.x) * (centre.y / (centre.y - sample.y));
        (crosses && across().abs() <= half.x)
            .then(|| Gap { distance: -sample.y.abs() - half.y, normal: vec2(0.0, side(centre.y)) })
    };
    let flip = |point: Vec2| vec2(point.y, point.x);
    past_the_middle(centre, sample, shape.half_size).or_else(|| {
        past_the_middle(flip(centre), flip(sample), flip(shape.half_size))
            .map(|gap| Gap { normal: flip(gap.normal), ..gap })
    })
}
