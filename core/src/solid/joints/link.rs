//! Rods, ropes and springs: a force along the line between two points.

use super::brakes::Brakes;
use super::ends::{Ends, PULL, arc};
use super::{Joint, SLOP};
use crate::convex::Separation;
use crate::math::{Vec2, limit, max, min};
use crate::solid::contacts::Pace;
use crate::solid::lanes::Lanes;
use crate::solid::twist::{Track, Twist};
use crate::{JointKind, Spring};

/// Up to this k·h², a spring is stepped explicitly, which keeps its energy. That is stable for
/// sixteen springs on one body. A stiffer one is stepped implicitly, which always is.
const EXPLICIT: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// A unit vector from the second point to the first.
    pub way: Vec2,
    /// One over the distance between them.
    curvature: f32,
    length: f32,
    /// What a unit impulse across it adds to the speed that way.
    give_across: f32,
    /// What moving on arcs adds to the speed along it.
    bend: f32,
    law: Law,
}

#[derive(Clone, Copy, Debug)]
enum Law {
    /// `mass` is the impulse that changes the speed along it by 1.
    Rod { mass: f32 },
    /// `slack` is the speed that would take it taut in this slice.
    Rope { mass: f32, slack: f32 },
    /// Its impulse is `-(pull + drag × speed)`, of which a pass makes up `share`.
    Spring { pull: f32, drag: f32, share: f32 },
}

impl Link {
    #[inline]
    pub fn new(joint: &Joint, span: Vec2, pace: &Pace) -> Self {
        let Separation { distance, normal } = Separation::from_circle(span, 0.0, || Vec2::UP);
        let (Ends { arms, turns, .. }, way) = (&joint.ends, normal.sanitized());
        let give_along = |way: Vec2| {
            let [first, second] = arms.map(|arm| arm.cross(way).coarse());
            1.0 + turns[0] * first * first + turns[1] * second * second
        };
        let (give, give_across) = (give_along(way), give_along(way.perpendicular()));
        let length = joint.length();
        let law = match joint.def.kind {
            JointKind::Rod => Law::Rod { mass: 1.0 / give },
            JointKind::Rope => {
                Law::Rope { mass: 1.0 / give, slack: max(length - distance, 0.0) * pace.rate }
            }
            _ => {
                let Spring { stiffness, damping } = joint.def.elasticity;
                let is_stiff = stiffness * give * pace.h * pace.h > EXPLICIT;
                let drag = (damping + if is_stiff { stiffness * pace.h } else { 0.0 }) * pace.h;
                let pull = stiffness * (distance - length).coarse() * pace.h;
                Law::Spring { pull, drag, share: 1.0 / (1.0 + drag * give) }
            }
        };
        let (ends, load, curvature) = (&joint.ends, joint.loads.size(), 1.0 / max(distance, SLOP));
        // Going sideways stretches it too.
        let aside = ends.relative(&ends.last_speeds).linear().cross(way).coarse();
        let swing = arc(aside * pace.h * curvature, load * pace.h * curvature * give_across);
        let bend = ends.bend(load, pace.h).dot(way) + aside * swing;
        Self { way, curvature, length, give_across, bend, law }
    }

    #[inline]
    pub fn solve(
        &self,
        ends: &Ends,
        (load, brakes): (&mut f32, &mut Brakes),
        speeds: &mut [Twist; 2],
        pace: &Pace,
    ) -> f32 {
        let parting = (ends.relative(speeds).linear().dot(self.way) + self.bend).coarse();
        let after = match self.law {
            Law::Rod { mass } => *load - parting * mass,
            Law::Rope { mass, slack } => min(*load - (parting - slack) * mass, 0.0),
            Law::Spring { pull, drag, share } => {
                *load - (*load + pull + drag * parting).coarse() * share
            }
        };
        let change = after - core::mem::replace(load, after);
        ends.apply(speeds, self.way * change, 0.0);
        let across = (self.way.perpendicular(), self.give_across);
        brakes.hold_across(ends, across, after.abs() * pace.h * self.curvature, speeds);
        change.abs()
    }

    /// Moves the bodies to undo any stretch. Returns the pull on the first.
    #[inline(always)]
    pub fn pull_together(&self, ends: &Ends, tracks: &mut [Track], pace: &Pace) -> Vec2 {
        let mut shifts = ends.read(tracks, |track| track.shift);
        let stretch = (ends.base + ends.relative(&shifts)).linear().dot(self.way) - self.length;
        let mass = match self.law {
            Law::Rod { mass } if stretch.abs() > SLOP => mass,
            Law::Rope { mass, .. } if stretch > SLOP => mass,
            _ => return Vec2::ZERO,
        };
        // Further along a line that was straight only at the start, it would overshoot sideways.
        let most = min(PULL * pace.most_push, max(0.2 / self.curvature, 10.0 * SLOP));
        let pull = self.way * (-limit(stretch, most) * mass);
        ends.apply(&mut shifts, pull, 0.0);
        ends.write(tracks, |track| &mut track.shift, shifts);
        pull
    }
}
