//! The narrow phase for one sample against one collider.
//!
//! A box's samples are small, so one can be through a thin collider while the body's centre is
//! not. The nearest exit would then be on the far side, so such a sample is pushed back toward
//! the body's centre instead.

use super::samples::Sample;
use crate::convex::{Capsule, RoundedBox, Separation, sign};
use crate::geometry::{OutlineShape, PartMask};
use crate::math::{Bounds, Vec2, vec2};

/// The separation from `geometry` to a circle, if they touch. Only `parts` are tested.
#[inline]
pub(super) fn collide_circle(
    geometry: &OutlineShape,
    parts: PartMask,
    circle: Sample,
) -> Option<Separation> {
    let separation = match *geometry {
        OutlineShape::Absent => None,
        OutlineShape::Circle { centre, radius } => {
            Some(Separation::from_circle(circle.centre - centre, radius, || Vec2::UP))
        }
        OutlineShape::Box { centre, shape } => Some(shape.separation(circle.centre - centre)),
        OutlineShape::Chain(ref chain) => {
            let area = Bounds::square(circle.centre, circle.radius);
            deepest(
                chain.segments(parts, &area).filter_map(|(_, part)| collide_segment(&part, circle)),
            )
        }
    };
    separation.filter(|separation| separation.distance < circle.radius)
}

/// The same for a sample of a box whose centre is `body`.
#[inline]
pub(super) fn collide_box_sample(
    geometry: &OutlineShape,
    parts: PartMask,
    body: Vec2,
    sample: Sample,
) -> Option<Separation> {
    match *geometry {
        OutlineShape::Box { centre, shape } => {
            let nearest = collide_circle(geometry, parts, sample);
            push_back_through_box(&shape, body - centre, sample.centre - centre)
                // A sample that is past the middle but exits by a side is only around a corner.
                .filter(|back| nearest.is_none_or(|nearest| nearest.normal.dot(back.normal) < -0.5))
                .or(nearest)
        }
        OutlineShape::Chain(ref chain) => {
            let area = Bounds::between(body, sample.centre).grown(sample.radius);
            deepest(chain.segments(parts, &area).filter_map(|(_, segment)| {
                push_back_through_segment(&segment, body, sample.centre)
                    .or_else(|| collide_segment(&segment, sample))
            }))
            .filter(|separation| separation.distance < sample.radius)
        }
        OutlineShape::Absent | OutlineShape::Circle { .. } => {
            collide_circle(geometry, parts, sample)
        }
    }
}

/// The deepest contact. Of two that are equally deep, the earlier wins.
#[inline]
fn deepest(separations: impl Iterator<Item = Separation>) -> Option<Separation> {
    separations.reduce(
        |deepest, separation| {
            if separation.distance < deepest.distance { separation } else { deepest }
        },
    )
}

#[inline]
fn collide_segment(segment: &Capsule, circle: Sample) -> Option<Separation> {
    let offset = segment.offset(circle.centre);
    let reach = segment.radius + circle.radius;
    (offset.length_squared() < reach * reach)
        .then(|| Separation::from_circle(offset, segment.radius, || segment.side_normal()))
}

/// The separation that pushes back a `sample` that the segment cuts off from its body's `centre`.
#[inline]
fn push_back_through_segment(segment: &Capsule, centre: Vec2, sample: Vec2) -> Option<Separation> {
    let Capsule { start, end, radius } = *segment;
    segment.is_crossed(centre, sample).then(|| {
        let normal = segment.side_normal() * sign((end - start).cross(centre - start));
        Separation { distance: (sample - start).dot(normal) - radius, normal }
    })
}

/// The separation that pushes back a `sample` that is across the middle of the box from its
/// body's `centre`. Both are measured from the box's centre.
#[inline]
pub(super) fn push_back_through_box(
    shape: &RoundedBox,
    centre: Vec2,
    sample: Vec2,
) -> Option<Separation> {
    let past_the_middle = |centre: Vec2, sample: Vec2, half: Vec2| {
        let crosses = centre.y.abs() > half.y && sign(centre.y) != sign(sample.y);
        let across = || centre.x + (sample.x - centre.x) * (centre.y / (centre.y - sample.y));
        (crosses && across().abs() <= half.x).then(|| Separation {
            distance: -sample.y.abs() - half.y,
            normal: vec2(0.0, sign(centre.y)),
        })
    };
    let flip = |point: Vec2| vec2(point.y, point.x);
    past_the_middle(centre, sample, shape.half_size).or_else(|| {
        past_the_middle(flip(centre), flip(sample), flip(shape.half_size))
            .map(|separation| Separation { normal: flip(separation.normal), ..separation })
    })
}
