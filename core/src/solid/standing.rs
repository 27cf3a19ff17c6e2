//! What the solid solver keeps with a body.

use super::twist::Twist;
use crate::Body;
use crate::math::{Bounds, Rotation, Vec2};
use wobble_contracts::hash::{StateHash, StateHasher};

/// Where a body was when its contacts were made, and whether it sleeps.
///
/// Contacts are not made again until one of their bodies has moved on from there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolidBody {
    /// Of mass.
    pub centre: Vec2,
    pub angle: f32,
    /// Not worked out for a circle.
    pub rotation: Rotation,
    pub bounds: Bounds,
    /// How long it has been still, in seconds, up to the time that it takes to fall asleep.
    pub still: f32,
    /// Where it has been for that time.
    pub still_at: Twist,
    pub is_asleep: bool,
    /// Whether its contacts hold for as long as it stays there.
    pub is_known: bool,
}

impl SolidBody {
    pub const NEW: Self = Self {
        centre: Vec2::ZERO,
        angle: 0.0,
        rotation: Rotation::IDENTITY,
        bounds: Bounds::EMPTY,
        still: 0.0,
        still_at: Twist::ZERO,
        is_asleep: false,
        is_known: false,
    };

    /// Wakes the body, and has its contacts made again.
    pub fn invalidate(&mut self) {
        (self.still, self.is_asleep, self.is_known) = (0.0, false, false);
    }
}

/// Nothing for a body of the contract's solver, so that its hash is the same in every build.
impl StateHash for SolidBody {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { centre, angle, rotation: _, bounds, still, still_at, is_asleep, is_known } =
            self;
        if *bounds != Bounds::EMPTY {
            hasher.add(centre).add(angle).add(still).add(still_at).add(is_asleep).add(is_known);
        }
    }
}

impl Body {
    /// Whether it has been still for long enough that the solid solver leaves it alone.
    pub fn is_asleep(&self) -> bool {
        self.solid.is_asleep
    }
}
