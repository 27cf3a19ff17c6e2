//! What the solver needs of a body during one tick.

use crate::Body;
use crate::body::{Motion, TETHERED_INVERSE_MASS_SCALE};
use crate::filter::Filter;
use crate::math::{Bounds, Vec2, min};
use crate::solid::contact::ContactLink;
use crate::solid::twist::Twist;
use crate::storage::Slot;
use core::ops::{Index, IndexMut};

/// No body turns more easily than one with all its mass a hundredth of a px from its centre.
const MAX_INVERSE_UNIT_INERTIA: f32 = 1e4;

/// What moves a body, besides its contacts and joints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Parked,
    /// It goes its way whatever it meets: it is flying, carried, kinematic, or has no mass.
    Kinematic,
    /// Gravity, forces and damping.
    Dynamic,
    /// Those, and an anchor or a tether.
    Guided,
    /// A guided body with no contact or joint. It has been moved just as the contract's solver
    /// moves it, so that a scene's springs look the same under both.
    Integrated,
}

impl Role {
    #[inline]
    pub fn of(body: &Body) -> Self {
        match body.motion {
            Motion::Parked => Self::Parked,
            _ if body.motion.is_scripted() || !body.mass.is_movable() => Self::Kinematic,
            Motion::Held(_) => Self::Guided,
            _ if body.is_anchored() => Self::Guided,
            _ => Self::Dynamic,
        }
    }

    /// The inverse mass and the inverse inertia that contacts and joints see in a body of this
    /// role.
    #[inline]
    pub fn inverse_mass(self, body: &Body) -> [f32; 2] {
        let scale = match body.motion {
            _ if matches!(self, Self::Parked | Self::Kinematic) => return [0.0; 2],
            Motion::Held(_) => TETHERED_INVERSE_MASS_SCALE,
            _ => 1.0,
        };
        let inertia = min(body.mass.inverse_inertia, body.mass.inverse * MAX_INVERSE_UNIT_INERTIA);
        [body.mass.inverse * scale, if body.can_spin() { inertia * scale } else { 0.0 }]
    }
}

/// A body has a restitution below this to be inelastic. See `refinement`.
pub(super) const INELASTIC_RESTITUTION: f32 = 0.1;

/// Each group of fields is filled in when it is first needed in a tick.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct SolverBody {
    /// What a microstep adds to its velocity, and then multiplies it by.
    pub(super) gain: Twist,
    pub(super) damping: Twist,
    /// Its mass, twice, and its inertia. What cannot change counts as zero.
    pub(super) mass: Twist,
    pub(super) path: PredictedPath,
    /// Its inverse mass and inertia.
    pub(super) inverse_mass: [f32; 2],
    /// From its centre of mass to its furthest point.
    pub(super) radius: f32,
    /// How far an anchor or a tether may take it off its predicted path.
    pub(super) guide_margin: f32,
    pub(super) filter: Filter,
    /// Around all of its predicted path, with half the margin.
    pub(super) bounds: Bounds,
    /// Its centre of mass and its angle with no displacement.
    pub(super) reference: Twist,
    pub(super) role: Role,
    /// How many parts it is made of. A plain shape has none.
    pub(super) part_count: u8,
    pub(super) is_circle: bool,
    pub(super) is_awake: bool,
    pub(super) is_finding_contacts: bool,
    pub(super) was_teleported: bool,
    /// Whether it is so slow that it may be part of a quasi-static island.
    pub(super) is_slow: bool,
    pub(super) is_inelastic: bool,
    /// Whether it moves too far in this tick to keep its contacts or to be rocking on them. If not,
    /// they may be found away from its reference pose.
    pub(super) is_fast: bool,
    /// Whether it is on the lists of those names. Both are false between ticks.
    pub(super) is_in_impact: bool,
    pub(super) is_pushed: bool,
    /// How many of its contacts are waiting to be checked for an impact. It is zero between ticks.
    pub(super) queued_count: u32,
    /// How long after the start of the tick it had its last impact.
    pub(super) impact_time: f32,
    pub(super) tick: BodyTick,

    /// The displacement at which its hulls were placed.
    pub(super) placed: Twist,
    /// How its outline would move from there in the rest of the tick. A circle's does not turn.
    pub(super) sweep: Twist,
    pub(super) material: Material,
    /// Where its hulls are among those of parts, if it is made of parts.
    pub(super) first_part: u32,
}

/// Changes of a body's velocity that few bodies have.
#[derive(Clone, Copy, Debug)]
pub struct VelocityChanges {
    /// What its anchor or its tether has added in this microstep.
    pub(super) guide: Twist,
    /// What the impact that is being solved adds.
    pub(super) impact: Twist,
}

impl VelocityChanges {
    pub const UNUSED: Self = Self { guide: Twist::ZERO, impact: Twist::ZERO };
}

/// What a body gathers during a tick, from nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct BodyTick {
    pub first_contact: ContactLink,
    pub contact_count: u16,
    /// The colours of its contacts, a bit for each.
    pub colours: u16,
    pub first_joint: Option<Slot>,
    /// The first of the bodies that welds make one with it, if there are any.
    pub weld_group: Option<Slot>,
    /// The indexes of its tree of joints and of its island.
    pub tree: Option<u16>,
    pub island: Option<u16>,
    /// The first microstep that its hulls have not been placed for.
    pub placed_until: u16,
    /// Whether its contacts were found at any time in this tick.
    pub has_new_contacts: bool,
    /// Whether its forces have been worked out.
    pub is_started: bool,
    pub has_met_floor: bool,
    /// Whether it is so deep in a collider that it may have been pressed through.
    pub is_crushed: bool,
    pub is_near_collider: bool,
    pub coupling: Coupling,
}

/// What a body has to do with soft bodies and water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "soft"), expect(dead_code, reason = "there are no particles"))]
pub(super) enum Coupling {
    None,
    NearParticles,
    Soft,
}

impl BodyTick {
    pub const NEW: Self = Self {
        first_contact: ContactLink::END,
        contact_count: 0,
        colours: 0,
        first_joint: None,
        weld_group: None,
        tree: None,
        island: None,
        placed_until: 0,
        has_new_contacts: false,
        is_started: false,
        has_met_floor: false,
        is_crushed: false,
        is_near_collider: false,
        coupling: Coupling::None,
    };
}

/// What a body brings to its contacts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    pub friction: f32,
    pub restitution: f32,
    pub bounce_speed: f32,
    pub report_speed: f32,
    pub resists_rolling: bool,
}

impl Body {
    /// The slowest impact that it reports or that its jelly feels, in px/s.
    #[inline(always)]
    pub(super) fn report_speed(&self) -> f32 {
        let reports = if self.params.hit_speed > 0.0 { self.params.hit_speed } else { f32::MAX };
        let feels = self.jelly.reacts_to_impacts() || self.is_airborne();
        if feels { min(reports, self.jelly.def.min_speed) } else { reports }
    }
}

impl Material {
    #[inline(always)]
    pub fn of(body: &Body) -> Self {
        let params = &body.params;
        Self {
            friction: params.friction,
            restitution: params.restitution,
            bounce_speed: params.bounce_speed,
            report_speed: body.report_speed(),
            resists_rolling: body.solid.options.rolling_resistance > 0.0,
        }
    }
}

/// The straight path for which a body's contacts were found.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct PredictedPath {
    /// The displacement on it at a time is `start + velocity × time`.
    pub start: Twist,
    pub velocity: Twist,
    /// How far from its centre a turn moves its surface. It is zero for a circle.
    pub turn_radius: f32,
    /// How far it may stray from the path before its contacts are found again, in px.
    pub tolerance: f32,
    /// When it or a collider will have turned too far for those contacts.
    pub deadline: f32,
}

// A power of two makes it quicker to index.
const _: () = assert!(size_of::<SolverBody>() == 256);

impl SolverBody {
    pub const UNUSED: Self = Self {
        gain: Twist::ZERO,
        damping: Twist::ZERO,
        mass: Twist::ZERO,
        path: PredictedPath {
            start: Twist::ZERO,
            velocity: Twist::ZERO,
            turn_radius: 0.0,
            tolerance: 0.0,
            deadline: 0.0,
        },
        inverse_mass: [0.0; 2],
        radius: 0.0,
        guide_margin: 0.0,
        filter: Filter::NONE,
        bounds: Bounds::POINT,
        reference: Twist::ZERO,
        role: Role::Parked,
        is_circle: false,
        is_awake: false,
        is_finding_contacts: false,
        was_teleported: false,
        is_slow: false,
        is_inelastic: false,
        is_fast: false,
        is_in_impact: false,
        is_pushed: false,
        queued_count: 0,
        impact_time: 0.0,
        tick: BodyTick::NEW,
        placed: Twist::ZERO,
        sweep: Twist::ZERO,
        material: Material {
            friction: 0.0,
            restitution: 0.0,
            bounce_speed: 0.0,
            report_speed: 0.0,
            resists_rolling: false,
        },
        first_part: 0,
        part_count: 0,
    };

    /// Whether contacts and joints can move it.
    #[inline(always)]
    pub(super) fn is_movable(&self) -> bool {
        !matches!(self.role, Role::Parked | Role::Kinematic)
    }

    #[inline(always)]
    pub(super) fn is_unconstrained(&self) -> bool {
        self.tick.first_contact.is_end()
            && self.tick.first_joint.is_none()
            && (cfg!(not(feature = "soft")) || self.tick.coupling == Coupling::None)
    }

    #[inline(always)]
    pub(super) fn is_tangible(&self) -> bool {
        self.filter.layer != 0
    }

    /// Whether a contact with this separation is a good part of the way to its centre.
    #[inline(always)]
    pub(super) fn is_deep(&self, separation: f32) -> bool {
        separation < -0.2 * self.path.tolerance
    }

    /// Where its centre of mass was placed.
    #[inline(always)]
    pub(super) fn centre(&self) -> Vec2 {
        self.reference.linear() + self.placed.linear()
    }
}

impl Index<Slot> for [SolverBody] {
    type Output = SolverBody;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &SolverBody {
        &self[slot.index()]
    }
}

impl IndexMut<Slot> for [SolverBody] {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut SolverBody {
        &mut self[slot.index()]
    }
}
