//! The circles that stand in for a shape when it is tested against another.

use super::proxy::{Proxy, ProxyKind};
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

/// A set of candidate samples stays valid until contacts have pushed this far, in px.
pub(super) const CANDIDATE_SLACK: f32 = 1.0;

/// A set of a box's samples, with a bit for each in order.
pub(super) type SampleMask = u32;
pub(super) const ALL_SAMPLES: SampleMask = (1 << SAMPLE_SIDES.len()) - 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub centre: Vec2,
    pub radius: f32,
}

/// The eight samples of a box.
pub(super) struct BoxSamples {
    pub radius: f32,
    /// The offsets from the box's centre to the samples in the middles of its right and bottom
    /// edges.
    right: Vec2,
    down: Vec2,
}

impl BoxSamples {
    /// Removes the first sample from `pending`. Returns its offset from the centre, and the set of
    /// all samples that come after it.
    #[inline]
    pub fn next(&self, pending: &mut SampleMask) -> Option<(Vec2, SampleMask)> {
        let nth = pending.trailing_zeros();
        let side = SAMPLE_SIDES.get(nth as usize)?;
        *pending &= *pending - 1;
        Some((self.right * side.x + self.down * side.y, ALL_SAMPLES & ALL_SAMPLES << (nth + 1)))
    }

    /// The samples that may touch a convex shape at `separation` from the box's centre. Such a
    /// shape lies wholly behind the line through its nearest point.
    #[inline]
    pub fn candidates(&self, separation: Separation) -> SampleMask {
        let x = self.right.dot(separation.normal);
        let y = self.down.dot(separation.normal);
        let needed = separation.distance - self.radius - CANDIDATE_SLACK;
        if x.abs() + y.abs() <= needed {
            return 0;
        }
        let toward = [x + y, y - x, -x - y, x - y, y, -x, -y, x];
        toward.iter().rev().fold(0, |bits, &toward| bits << 1 | SampleMask::from(toward > needed))
    }
}

impl Proxy {
    /// The radius of a box's samples, and half the size of the rectangle that their centres are on.
    #[inline]
    pub(super) fn sample_layout(&self) -> (f32, Vec2) {
        let radius = max(self.outline.corner, SAMPLE_SHARE * self.inner_radius());
        (radius, self.outline.half_size - vec2(radius, radius))
    }

    /// The samples of a box.
    #[inline]
    pub(super) fn box_samples(&self) -> BoxSamples {
        let (radius, inset) = self.sample_layout();
        let across = vec2(self.rotation.cos, self.rotation.sin);
        BoxSamples { radius, right: across * inset.x, down: across.perpendicular() * inset.y }
    }

    /// The largest circle inside the shape. For a circle, that is its one sample.
    #[inline]
    pub(super) fn inner_sample(&self) -> Sample {
        Sample { centre: self.centre, radius: self.inner_radius() }
    }

    /// Whether this is a box with `point` inside the rectangle of its samples' centres.
    #[inline]
    pub(super) fn samples_surround(&self, point: Vec2) -> bool {
        let offset = point - self.centre;
        self.kind == ProxyKind::Box && offset.length_squared() < self.radius * self.radius && {
            let local = self.rotation.apply_inverse(offset);
            let (_, inset) = self.sample_layout();
            local.x.abs() < inset.x && local.y.abs() < inset.y
        }
    }
}
