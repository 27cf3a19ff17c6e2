//! Where two hulls touch, or soon will.

use super::hull::{Hull, SHORTEST_EDGE, highest};
use crate::convex::{COINCIDENT_NORMAL, Capsule, Separation};
use crate::math::{Vec2, max, min, vec2};

/// Of two faces or corners whose gaps differ by less than this, in px, the steadier is taken.
const NEARLY: f32 = 0.01;
/// Sharp corners that overlap by less than this, in px, slide past each other.
const GRAZE: f32 = 0.05;
/// A fast pair is moved on until it is this near, in px, so that the normal is that of the impact.
const SKIN: f32 = 0.1;
/// A pair that moves less than this in a tick, in px, is taken where it is.
const SLOW: f32 = 1.0;
/// The most times that a fast pair is moved on.
const ADVANCES: usize = 4;

/// A point of the first shape's surface, and how far it is from the second along the normal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub point: Vec2,
    pub gap: f32,
}

/// The nearest parts of two shapes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    /// From the second shape toward the first.
    pub normal: Vec2,
    pub deepest: Spot,
    /// The other end of the stretch where two edges face each other.
    pub other: Option<Spot>,
    /// How far the first shape had been moved on.
    pub advance: Vec2,
    is_graze: bool,
}

impl Manifold {
    #[inline(always)]
    fn single(normal: Vec2, point: Vec2, gap: f32) -> Self {
        let deepest = Spot { point, gap };
        Self { normal, deepest, other: None, advance: Vec2::ZERO, is_graze: false }
    }

    /// Where two circles meet, if they come within `margin` while the first, which starts on the
    /// origin, moves by `travel`.
    #[inline(always)]
    pub fn of_circles(radii: [f32; 2], centre: Vec2, travel: Vec2, margin: f32) -> Option<Self> {
        Self::ahead(travel, margin, |advance| {
            let gap = Separation::from_circle(advance - centre, radii[0] + radii[1], || {
                COINCIDENT_NORMAL
            });
            Self::single(gap.normal, advance - gap.normal * radii[0], gap.distance)
        })
    }

    /// The same for any two hulls.
    pub fn of_hulls(a: &Hull, b: &Hull, travel: Vec2, margin: f32) -> Option<Self> {
        Self::ahead(travel, margin, |advance| {
            if advance == Vec2::ZERO {
                return Self::between(a, b);
            }
            let mut moved = *a;
            moved.shift(advance);
            Self::between(&moved, b)
        })
    }

    /// A plane between two convex shapes is never crossed by a step that only reaches it.
    #[inline(always)]
    fn ahead(travel: Vec2, margin: f32, at: impl Fn(Vec2) -> Self) -> Option<Self> {
        let mut steps_left = if travel.length_squared() > SLOW * SLOW { ADVANCES } else { 0 };
        let mut share = 0.0;
        loop {
            let advance = travel * share;
            let found = Self { advance, ..at(advance) };
            let (gap, closing) = (found.deepest.gap, -found.normal.dot(travel));
            let has_passed = share > 0.0 && closing <= 0.0;
            if has_passed || gap - max(closing, 0.0) * (1.0 - share) > margin {
                return None;
            }
            if steps_left == 0 || gap < SKIN || closing <= SKIN || share >= 1.0 {
                return (!found.is_graze).then_some(found);
            }
            (share, steps_left) = (min(share + (gap - SKIN / 2.0) / closing, 1.0), steps_left - 1);
        }
    }

    #[inline(never)]
    fn between(a: &Hull, b: &Hull) -> Self {
        let round = |centre: Vec2, radius: f32, other: &Hull| {
            let Separation { distance, normal } = other.separation(centre);
            Self::single(normal, centre - normal * radius, distance - radius)
        };
        match (a.points(), b.points()) {
            (&[centre], _) => round(centre, a.radius, b),
            (_, &[centre]) => round(centre, b.radius, a).flipped(),
            _ => {
                let (of_a, of_b) = (a.clearest_face(b), b.clearest_face(a));
                if of_a.1 > of_b.1 + NEARLY {
                    Self::on_face(a, of_a, b).flipped()
                } else {
                    Self::on_face(b, of_b, a)
                }
            }
        }
    }

    #[inline(always)]
    fn flipped(self) -> Self {
        let across = |Spot { point, gap }| Spot { point: point - self.normal * gap, gap };
        let (deepest, other) = (across(self.deepest), self.other.map(across));
        Self { normal: -self.normal, deepest, other, ..self }
    }

    /// How `top` meets a face of `base`, whose polygon it clears by `clearance`.
    fn on_face(base: &Hull, (face, clearance): (usize, f32), top: &Hull) -> Self {
        let ((start, end), normal) = (base.edge(face), base.normals()[face]);
        let (along, radii) = (normal.perpendicular(), base.radius + top.radius);
        let facing = highest(top.normals().iter().map(|out| -out.dot(normal)));
        let (from, to) = top.edge(facing.map_or(0, |(edge, _)| edge));

        // In the face's own frame, x runs along it and y is the height above it.
        let own = |point: Vec2| vec2((point - start).dot(along), (point - start).dot(normal));
        let (length, first, second) = ((end - start).dot(along), own(from), own(to));
        let (left, right) = if first.x < second.x { (first, second) } else { (second, first) };
        let lowest = if left.y < right.y { left } else { right };
        let spot = |at: Vec2| Spot {
            point: start + along * at.x + normal * (at.y - top.radius),
            gap: at.y - radii,
        };
        let is_graze = radii < GRAZE && (right.x < GRAZE || left.x > length - GRAZE);

        let slope = (right.y - left.y) / max(right.x - left.x, SHORTEST_EDGE);
        let at = |x: f32| vec2(x, left.y + slope * (x - left.x));
        let near = if left.x < 0.0 { at(0.0) } else { left };
        let far = if right.x > length { at(length) } else { right };
        let is_beside = right.x < 0.0 || left.x > length;

        if !(0.0..=length).contains(&lowest.x) && clearance > -NEARLY {
            let corner = if lowest.x < 0.0 { start } else { end };
            let offset = -Capsule { start: from, end: to, radius: 0.0 }.offset(corner);
            let distance = offset.length();
            if distance > SHORTEST_EDGE && (is_beside || distance < min(near.y, far.y) - NEARLY) {
                let normal = offset * (1.0 / distance);
                let point = corner + offset - normal * top.radius;
                return Self { is_graze, ..Self::single(normal, point, distance - radii) };
            }
        }
        let (deepest, other) = match is_beside {
            true => (spot(lowest), None),
            false if near.y <= far.y => (spot(near), Some(spot(far))),
            false => (spot(far), Some(spot(near))),
        };
        Self { normal, deepest, other, advance: Vec2::ZERO, is_graze }
    }

    /// How far the second shape reaches along the normal.
    #[inline]
    pub fn floor(&self) -> f32 {
        self.deepest.point.dot(self.normal) - self.deepest.gap
    }
}
