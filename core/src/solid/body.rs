//! What the solid solver keeps with a body.

use super::joint::validate_force;
use super::twist::Twist;
use crate::definition::{NO_MINIMUM, Validate};
use crate::math::{Bounds, Vec2};
use crate::snapshot::{ANY_FINITE, NOT_NEGATIVE, Optional, UNIT, state};
use crate::{Body, BodyDef, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SolidBody {
    pub options: BodyOptions,
    /// What forces add to its acceleration during the next tick.
    pub acceleration: Option<Twist>,
    /// Its centre of mass and its angle when its contacts were found.
    pub reference: Twist,
    /// Around it at that pose. They are empty until it has been in a solid world for a tick.
    pub bounds: Bounds,
    /// Whether those contacts hold for as long as it stays near that pose.
    pub are_contacts_valid: bool,
    /// Whether it was teleported, so that its contacts and joints say nothing of its future.
    pub was_teleported: bool,
    /// How long it has stayed near `rest_pose`, in seconds, up to the time to sleep.
    pub rest_time: f32,
    pub rest_pose: Twist,
    pub is_asleep: bool,
}

/// The options of a [`BodyDef`] that only a solid world has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct BodyOptions {
    pub is_kinematic: bool,
    pub has_contact_events: bool,
    pub rolling_resistance: f32,
}
state!(BodyOptions { is_kinematic, has_contact_events, rolling_resistance in NOT_NEGATIVE });

impl SolidBody {
    pub fn new(def: &BodyDef<'_>) -> Result<Self> {
        let options = BodyOptions {
            is_kinematic: def.kinematic,
            has_contact_events: def.contact_events,
            rolling_resistance: def.rolling_resistance.validate("rolling_resistance", 0.0)?,
        };
        Ok(Self { options, ..Self::unused() })
    }

    /// Wakes the body, and has its contacts found again.
    pub fn invalidate(&mut self) {
        self.rest_time = 0.0;
        self.is_asleep = false;
        self.are_contacts_valid = false;
    }

    pub fn mark_teleported(&mut self) {
        self.was_teleported = true;
    }
}

state!(SolidBody {
    options, acceleration, reference, bounds in ANY_FINITE, are_contacts_valid, was_teleported,
    rest_time in UNIT, rest_pose, is_asleep,
});

/// A body of the contract's solver never uses it, so its state is the same in every build.
impl Optional for SolidBody {
    fn unused() -> Self {
        Self {
            options: BodyOptions::default(),
            acceleration: None,
            reference: Twist::ZERO,
            bounds: Bounds::EMPTY,
            are_contacts_valid: false,
            was_teleported: false,
            rest_time: 0.0,
            rest_pose: Twist::ZERO,
            is_asleep: false,
        }
    }

    fn is_used(&self) -> bool {
        *self != Self::unused()
    }
}

impl Body {
    /// Whether it has been still for long enough that the solid solver leaves it alone.
    pub fn is_asleep(&self) -> bool {
        self.solid.is_asleep
    }

    /// See [`BodyDef::kinematic`].
    pub fn is_kinematic(&self) -> bool {
        self.solid.options.is_kinematic
    }

    /// Its centre of mass and its angle.
    #[inline]
    pub(super) fn mass_pose(&self) -> Twist {
        Twist::new(self.centre_of_mass(), self.angle)
    }

    /// The square that holds it at any angle.
    #[inline]
    pub(super) fn bounding_square(&self) -> Bounds {
        Bounds::square(self.centre_of_mass(), self.shape.bounding_radius())
    }

    /// Adds a force at `point`, or at the centre of mass, and a torque to those of the next tick.
    pub(crate) fn add_force(
        &mut self,
        force: Vec2,
        point: Option<Vec2>,
        torque: f32,
    ) -> Result<()> {
        let signed = |value: f32, name| Ok(validate_force(value.abs(), name)?.copysign(value));
        let force = Vec2::from([signed(force.x, "force")?, signed(force.y, "force")?]);
        let torque = signed(torque, "torque")?;
        let point = point.validate("point", NO_MINIMUM)?;
        let arm = point.map_or(Vec2::ZERO, |point| (point - self.centre_of_mass()).sanitized());
        let angular = (torque + arm.cross(force)) * self.mass.inverse_inertia;
        let added = Twist::new(force * self.mass.inverse, angular).sanitized();
        let sum = self.solid.acceleration.unwrap_or_default() + added;
        self.solid.acceleration = Some(sum.sanitized());
        Ok(())
    }
}
