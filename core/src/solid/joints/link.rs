//! Rods, ropes and springs: a force along the line between two points.

use super::ends::{Ends, PULL};
use super::{Joint, SLOP};
use crate::convex::Gap;
use crate::math::{Vec2, limit, max, min};
use crate::solid::contacts::Pace;
use crate::solid::lanes::Lanes;
use crate::solid::twist::Track;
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
        let Gap { distance, normal } = Gap::from_circle(span, 0.0, || Vec2::UP);
        let (Ends { arms, turns, .. }, way) = (&joint.ends, normal.tamed());
        let turning = |end: usize| {
            let lever = arms[end].cross(way).coarse();
            turns[end] * lever * lever
        };
        let (give, length) = (1.0 + turning(0) + turning(1), joint.length());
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
        Self { way, curvature: 1.0 / max(distance, SLOP), length, law }
    }

    #[inline]
    pub fn solve(&self, ends: &Ends, load: &mut f32, tracks: &mut [Track], pace: &Pace) -> f32 {
        let mut speeds = ends.read(tracks, |track| track.speed);
        let velocity = ends.relative_on_arcs(&speeds, pace.h).linear();
        // Going sideways stretches it too.
        let (along, aside) = (velocity.dot(self.way), velocity.cross(self.way).coarse());
        let parting = (along + aside * limit(aside * pace.h * self.curvature, 0.5) / 2.0).coarse();
        let after = match self.law {
            Law::Rod { mass } => *load - parting * mass,
            Law::Rope { mass, slack } => min(*load - (parting - slack) * mass, 0.0),
            Law::Spring { pull, drag, share } => {
                *load - (*load + pull + drag * parting).coarse() * share
            }
        };
        let change = after - core::mem::replace(load, after);
        ends.apply(&mut speeds, self.way * change, 0.0);
        ends.write(tracks, |track| &mut track.speed, speeds);
        change.abs()
    }

    /// Moves the bodies to undo any stretch.
    #[inline(always)]
    pub fn pull_together(&self, ends: &Ends, tracks: &mut [Track], pace: &Pace) {
        let mut shifts = ends.read(tracks, |track| track.shift);
        let stretch = (ends.base + ends.relative(&shifts)).linear().dot(self.way) - self.length;
        let mass = match self.law {
            Law::Rod { mass } if stretch.abs() > SLOP => mass,
            Law::Rope { mass, .. } if stretch > SLOP => mass,
            _ => return,
        };
        // Further along a line that was straight only at the start, it would overshoot sideways.
        let most = min(PULL * pace.most_push, max(0.2 / self.curvature, 10.0 * SLOP));
        ends.apply(&mut shifts, self.way * (-limit(stretch, most) * mass), 0.0);
        ends.write(tracks, |track| &mut track.shift, shifts);
    }
}
