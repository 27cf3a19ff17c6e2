//! Where one sample touches one collider.
//!
//! A box's samples are small, so one can be through a thin collider while the body's centre is
//! not. The nearest way out would then be the far side. Such a sample goes back the way it came.

use super::samples::Sample;
use crate::convex::{Capsule, RoundedBox, Separation, sign};
use crate::geometry::{OutlineShape, PartMask};
use crate::math::{Bounds, Vec2, vec2};

/// The gap from `form` to a circle, if they touch. Only `parts` are looked at.
#[inline]
pub(super) fn of_circle(
    form: &OutlineShape,
    parts: PartMask,
    circle: Sample,
) -> Option<Separation> {
    let gap = match *form {
        OutlineShape::Absent => None,
        OutlineShape::Circle { centre, radius } => {
            Some(Separation::from_circle(circle.centre - centre, radius, || Vec2::UP))
        }
        OutlineShape::Box { centre, shape } => Some(shape.separation(circle.centre - centre)),
        OutlineShape::Chain(ref chain) => {
            let area = Bounds::square(circle.centre, circle.radius);
            deepest(chain.segments(parts, &area).filter_map(|(_, part)| of_segment(&part, circle)))
        }
    };
    gap.filter(|gap| gap.distance < circle.radius)
}

/// The same for a sample of a box whose centre is `body`.
#[inline]
pub(super) fn of_box_sample(
    form: &OutlineShape,
    parts: PartMask,
    body: Vec2,
    sample: Sample,
) -> Option<Separation> {
    match *form {
        OutlineShape::Box { centre, shape } => {
            let nearest = of_circle(form, parts, sample);
            back_through_box(&shape, body - centre, sample.centre - centre)
                // Past the middle but leaving by a side, it is only wrapped round a corner.
                .filter(|back| nearest.is_none_or(|nearest| nearest.normal.dot(back.normal) < -0.5))
                .or(nearest)
        }
        OutlineShape::Chain(ref chain) => {
            let area = Bounds::between(body, sample.centre).grown(sample.radius);
            deepest(chain.segments(parts, &area).filter_map(|(_, segment)| {
                back_through_segment(&segment, body, sample.centre)
                    .or_else(|| of_segment(&segment, sample))
            }))
            .filter(|gap| gap.distance < sample.radius)
        }
        OutlineShape::Absent | OutlineShape::Circle { .. } => of_circle(form, parts, sample),
    }
}

/// Of two as deep, the earlier.
#[inline]
fn deepest(gaps: impl Iterator<Item = Separation>) -> Option<Separation> {
    gaps.reduce(|deepest, gap| if gap.distance < deepest.distance { gap } else { deepest })
}

#[inline]
fn of_segment(segment: &Capsule, circle: Sample) -> Option<Separation> {
    let (offset, reach) = (segment.offset(circle.centre), segment.radius + circle.radius);
    (offset.length_squared() < reach * reach)
        .then(|| Separation::from_circle(offset, segment.radius, || segment.side_normal()))
}

/// The way back for a `sample` that the segment cuts off from its body's `centre`.
#[inline]
fn back_through_segment(segment: &Capsule, centre: Vec2, sample: Vec2) -> Option<Separation> {
    let Capsule { start, end, radius } = *segment;
    segment.is_crossed(centre, sample).then(|| {
        let normal = segment.side_normal() * sign((end - start).cross(centre - start));
        Separation { distance: (sample - start).dot(normal) - radius, normal }
    })
}

/// The way back for a `sample` that is past the middle of the box from its body's `centre`. Both
/// are measured from the box's centre.
#[inline]
pub(super) fn back_through_box(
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
            .map(|gap| Separation { normal: flip(gap.normal), ..gap })
    })
}
