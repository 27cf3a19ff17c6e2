//! Where a collider has been turned and moved to.

use super::Hull;
use crate::definition::{NO_MINIMUM, Validate};
use crate::geometry::{ALL_PARTS, OutlineShape};
use crate::math::{Bounds, Rotation, Vec2, degrees, radians, sanitize, vec2};
use crate::solid::twist::Twist;
use crate::{Collider, ColliderDef, Result};
use wobble_contracts::hash::{StateHash, StateHasher};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SolidCollider {
    /// From where its geometry put it.
    offset: Vec2,
    angle: f32,
    rotation: Rotation,
    /// How far it moves and turns during the next tick.
    pub travel: Twist,
    /// Whether its contacts are as it is now.
    pub is_known: bool,
}

impl SolidCollider {
    const AS_GIVEN: Self = Self {
        offset: Vec2::ZERO,
        angle: 0.0,
        rotation: Rotation::IDENTITY,
        travel: Twist::ZERO,
        is_known: false,
    };

    pub fn new(def: &ColliderDef) -> Result<Self> {
        let angle = sanitize(radians(def.angle.validate("angle", NO_MINIMUM)?));
        Ok(Self { angle, rotation: Rotation::new(angle), ..Self::AS_GIVEN })
    }

    pub fn invalidate(&mut self) {
        self.is_known = false;
    }

    /// Takes it back to where its geometry is, at the angle that it has.
    pub fn recentre(&mut self) {
        (self.offset, self.travel) = (Vec2::ZERO, Twist::ZERO);
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.travel != Twist::ZERO
    }

    /// Ends its travel. Contacts that were made on the way are made again at the next tick.
    pub fn arrive(&mut self) {
        self.is_known = !self.is_moving();
        if self.is_moving() {
            let travel = core::mem::take(&mut self.travel);
            self.offset = (self.offset + travel.linear()).sanitized();
            self.angle = sanitize(self.angle + travel.turn);
            self.rotation = Rotation::new(self.angle);
        }
    }

    #[inline]
    fn is_as_given(&self) -> bool {
        self.angle == 0.0 && self.offset == Vec2::ZERO
    }
}

/// Nothing for a collider of the contract's solver, so that its hash is the same in every build.
impl StateHash for SolidCollider {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { offset, angle, rotation: _, travel, is_known } = self;
        if *self != Self::AS_GIVEN {
            hasher.add(offset).add(angle).add(travel).add(is_known);
        }
    }
}

impl Collider {
    /// The middle of the upright box around its geometry, which it turns about, after any move.
    pub fn position(&self) -> Vec2 {
        self.pivot() + self.solid.offset
    }

    /// Clockwise, in degrees.
    pub fn angle(&self) -> f32 {
        sanitize(degrees(self.solid.angle))
    }

    fn pivot(&self) -> Vec2 {
        let Bounds { low, high } = self.outline.bounds;
        (low + high) * 0.5
    }

    /// Sends it somewhere during the next tick.
    pub(crate) fn move_to(&mut self, position: Vec2, angle: Option<f32>) -> Result<()> {
        let (position, angle) =
            (position.validate("position", NO_MINIMUM)?, angle.validate("angle", NO_MINIMUM)?);
        let turn = angle.map_or(0.0, |angle| radians(angle) - self.solid.angle);
        self.solid.travel = Twist::new(position - self.position(), turn).sanitized();
        Ok(())
    }

    /// How far its surface at `point` moves during this tick.
    #[inline]
    pub(crate) fn travel_at(&self, point: Vec2) -> Vec2 {
        if !self.solid.is_moving() {
            return Vec2::ZERO;
        }
        self.solid.travel.at(point - self.position())
    }

    /// Around all of it, wherever this tick takes it.
    #[inline]
    pub(crate) fn swept_bounds(&self) -> Bounds {
        let (placement, bounds) = (&self.solid, self.outline.bounds);
        if placement.is_as_given() && !placement.is_moving() || bounds == Bounds::EMPTY {
            return bounds;
        }
        let half = (bounds.high - bounds.low) * 0.5;
        Bounds::centred(self.position(), turned_half(half, placement.rotation))
            .grown(placement.travel.size(half.x + half.y))
    }

    /// Visits each convex piece that may meet `area` during this tick, with its number. The pieces
    /// are where the tick starts, and are measured from `origin`.
    #[inline]
    pub(crate) fn for_each_hull(
        &self,
        mut area: Bounds,
        origin: Vec2,
        mut visit: impl FnMut(u8, &Hull),
    ) {
        let SolidCollider { rotation, travel, .. } = self.solid;
        let is_placed = !self.solid.is_as_given() || self.solid.is_moving();
        let (mut own_origin, mut back) = (origin, Vec2::ZERO);
        if is_placed {
            let (middle, half) = ((area.low + area.high) * 0.5, (area.high - area.low) * 0.5);
            let arm = middle - self.position();
            let reach = arm.x.abs() + arm.y.abs() + half.x + half.y;
            (own_origin, back) = (self.pivot(), self.position() - origin);
            area = Bounds::centred(
                own_origin + rotation.apply_inverse(arm),
                turned_half(half, rotation),
            )
            .grown(travel.size(reach));
        }
        let mut place = |number: u32, mut hull: Hull| {
            if is_placed {
                hull.turn(rotation);
                hull.shift(back);
            }
            visit(number as u8, &hull);
        };
        match &self.outline.shape {
            OutlineShape::Chain(chain) if let Some(corners) = chain.corners() => {
                let mut hull = Hull::new(corners, chain.radius());
                hull.shift(-own_origin);
                place(0, hull);
            }
            _ => self.outline.for_each_part(ALL_PARTS, &area, |bit, convex| {
                place(bit.trailing_zeros(), Hull::of_convex(convex, own_origin));
            }),
        }
    }
}

/// Half the size of the upright box around a turned one.
#[inline]
pub(crate) fn turned_half(half: Vec2, rotation: Rotation) -> Vec2 {
    let (cos, sin) = (rotation.cos.abs(), rotation.sin.abs());
    vec2(cos * half.x + sin * half.y, sin * half.x + cos * half.y)
}
