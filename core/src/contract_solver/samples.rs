//! The circles that stand in for a shape when it is tested against another.

use super::proxy::{Hull, Proxy};
use crate::convex::Separation;
use crate::math::{Vec2, max, vec2};

/// A box's samples are at least this share of its smaller half size.
const SAMPLE_SHARE: f32 = 0.2;
/// A box's samples, in the contract's order: corners, then the middles of the edges.
const SAMPLE_SIDES: [Vec2; 8] = [
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(0.0, -1.0),
    vec2(1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(-1.0, 0.0),
];

/// A shortlist of samples stays good until contacts have pushed this far, in px.
pub(super) const SHORTLIST_SLACK: f32 = 1.0;

/// Some of a box's samples: a bit for each, in order.
pub(super) type Shortlist = u32;
pub(super) const ALL_SAMPLES: Shortlist = (1 << SAMPLE_SIDES.len()) - 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub centre: Vec2,
    pub radius: f32,
}

/// The eight samples of a box.
pub(super) struct Ring {
    pub radius: f32,
    /// From the box's centre to the samples in the middles of its right and bottom edges.
    right: Vec2,
    down: Vec2,
}

impl Ring {
    /// Takes the first sample off `shortlist`. Returns the way from the centre to it, and all the
    /// samples that come after it.
    #[inline]
    pub fn next(&self, shortlist: &mut Shortlist) -> Option<(Vec2, Shortlist)> {
        let nth = shortlist.trailing_zeros();
        let side = SAMPLE_SIDES.get(nth as usize)?;
        *shortlist &= *shortlist - 1;
        Some((self.right * side.x + self.down * side.y, ALL_SAMPLES & ALL_SAMPLES << (nth + 1)))
    }

    /// The samples that may touch a convex shape that is `gap` from the box's centre. All of such a
    /// shape is behind the line through its nearest point.
    #[inline]
    pub fn shortlist(&self, gap: Separation) -> Shortlist {
        let (x, y) = (self.right.dot(gap.normal), self.down.dot(gap.normal));
        let needed = gap.distance - self.radius - SHORTLIST_SLACK;
        if x.abs() + y.abs() <= needed {
            return 0;
        }
        let toward = [x + y, y - x, -x - y, x - y, y, -x, -y, x];
        toward.iter().rev().fold(0, |bits, &toward| bits << 1 | Shortlist::from(toward > needed))
    }
}

impl Proxy {
    /// The radius of a box's samples, and half the size of the rectangle that their centres are on.
    #[inline]
    pub(super) fn box_samples(&self) -> (f32, Vec2) {
        let radius = max(self.outline.corner, SAMPLE_SHARE * self.inner_radius());
        (radius, self.outline.half_size - vec2(radius, radius))
    }

    /// The samples of a box.
    #[inline]
    pub(super) fn ring(&self) -> Ring {
        let ((radius, inset), across) =
            (self.box_samples(), vec2(self.rotation.cos, self.rotation.sin));
        Ring { radius, right: across * inset.x, down: across.perpendicular() * inset.y }
    }

    /// The largest circle inside the shape. For a circle, that is its one sample.
    #[inline]
    pub(super) fn inner_sample(&self) -> Sample {
        Sample { centre: self.centre, radius: self.inner_radius() }
    }

    /// Whether this is a box with `point` inside the ring of its samples' centres.
    #[inline]
    pub(super) fn samples_surround(&self, point: Vec2) -> bool {
        let offset = point - self.centre;
        self.hull == Hull::Box && offset.length_squared() < self.radius * self.radius && {
            let (own, (_, inset)) = (self.rotation.apply_inverse(offset), self.box_samples());
            own.x.abs() < inset.x && own.y.abs() < inset.y
        }
    }
}
