//! What the solver needs of a body during one tick.

use crate::Body;
use crate::body::{Motion, TETHERED_INVERSE_MASS_SCALE};
use crate::filter::Filter;
use crate::math::{Bounds, Vec2, min};
use crate::solid::contacts::Link;
use crate::solid::twist::Twist;
use core::ops::{Index, IndexMut};

/// No body turns more easily than one with all its mass a hundredth of a px from its centre.
const MOST_TURNABLE: f32 = 1e4;

/// What moves a body, besides its contacts and joints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Parked,
    /// Gravity and damping.
    Plain,
    /// Those, and an anchor or a tether.
    Guided,
    /// It goes its way whatever it meets: it is flying, carried, or has no mass.
    Scripted,
    /// A guided body that meets nothing, and so moves just as it does in the contract's solver.
    Alone,
}

impl Role {
    /// A body's role, and its inverse mass and inertia in contacts and joints.
    #[inline]
    pub fn of(body: &Body) -> (Self, [f32; 2]) {
        let (role, give) = match body.motion {
            Motion::Parked => return (Self::Parked, [0.0; 2]),
            _ if body.motion.is_scripted() || !body.mass.is_movable() => {
                return (Self::Scripted, [0.0; 2]);
            }
            Motion::Held(_) => (Self::Guided, TETHERED_INVERSE_MASS_SCALE),
            _ if body.is_anchored() => (Self::Guided, 1.0),
            _ => (Self::Plain, 1.0),
        };
        let inertia = min(body.mass.inverse_inertia, body.mass.inverse * MOST_TURNABLE);
        (role, [body.mass.inverse * give, if body.can_spin() { inertia * give } else { 0.0 }])
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Mover {
    /// The speed that it would have in this slice with no contacts.
    pub(super) free: Twist,
    /// What a slice adds to its speed, and then multiplies it by.
    pub(super) gain: Twist,
    pub(super) decay: Twist,
    /// Around wherever the tick may take it, with half the margin.
    pub(super) bounds: Bounds,
    /// Its centre of mass and its angle when its contacts were made.
    pub(super) centre: Vec2,
    pub(super) angle: f32,
    /// How far its velocity takes it in the tick.
    pub(super) travel: Vec2,
    /// How much further its spin or its guide may take its surface.
    pub(super) slack: f32,
    /// From its centre to its furthest point.
    pub(super) reach: f32,
    /// Its inverse mass and inertia.
    pub(super) give: [f32; 2],
    pub(super) friction: f32,
    pub(super) filter: Filter,
    pub(super) first_contact: Link,
    /// A joint's slot, or 0.
    pub(super) first_joint: u16,
    /// How many joints it has, and the sum of its pins' and welds' arms.
    pub(super) joints: u16,
    pub(super) pivots: Vec2,
    /// The colours of its contacts, a bit for each.
    pub(super) colours: u16,
    pub(super) role: Role,
    pub(super) is_circle: bool,
    pub(super) has_parts: bool,
    pub(super) is_awake: bool,
    /// Whether its contacts are made again in this tick.
    pub(super) is_stirred: bool,
    /// Whether its bounds overlap a collider's.
    pub(super) is_by_wall: bool,
    pub(super) has_met_floor: bool,
}

impl Mover {
    pub const BLANK: Self = Self {
        free: Twist::ZERO,
        gain: Twist::ZERO,
        decay: Twist::ZERO,
        bounds: Bounds { low: Vec2::ZERO, high: Vec2::ZERO },
        centre: Vec2::ZERO,
        angle: 0.0,
        travel: Vec2::ZERO,
        slack: 0.0,
        reach: 0.0,
        give: [0.0; 2],
        friction: 0.0,
        filter: Filter::NONE,
        first_contact: 0,
        first_joint: 0,
        joints: 0,
        pivots: Vec2::ZERO,
        colours: 0,
        role: Role::Parked,
        is_circle: false,
        has_parts: false,
        is_awake: false,
        is_stirred: false,
        is_by_wall: false,
        has_met_floor: false,
    };

    #[inline(always)]
    pub(super) fn is_movable(&self) -> bool {
        matches!(self.role, Role::Plain | Role::Guided | Role::Alone)
    }

    #[inline(always)]
    pub(super) fn is_alone(&self) -> bool {
        self.first_contact == 0 && self.first_joint == 0
    }

    /// Whether its contacts and joints have work to do.
    #[inline(always)]
    pub(super) fn is_active(&self) -> bool {
        self.is_awake && self.is_movable()
    }
}

/// The movers, by their bodies' slots. The ground has none.
pub(super) struct Movers<'a>(pub &'a mut [Mover]);

impl Movers<'_> {
    #[inline(always)]
    pub fn get(&self, slot: u16) -> Option<&Mover> {
        self.0.get(usize::from(slot).wrapping_sub(1))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: u16) -> Option<&mut Mover> {
        self.0.get_mut(usize::from(slot).wrapping_sub(1))
    }
}

impl Index<u16> for Movers<'_> {
    type Output = Mover;

    #[inline(always)]
    fn index(&self, slot: u16) -> &Mover {
        &self.0[usize::from(slot).wrapping_sub(1)]
    }
}

impl IndexMut<u16> for Movers<'_> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u16) -> &mut Mover {
        &mut self.0[usize::from(slot).wrapping_sub(1)]
    }
}
