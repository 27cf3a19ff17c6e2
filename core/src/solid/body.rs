//! What the solid solver keeps with a body.

use super::joint::validate_force;
use super::twist::Twist;
use crate::definition::{NO_MINIMUM, Validate};
use crate::math::{Bounds, Vec2};
use crate::{Body, BodyDef, Result};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::hash_fields;

#[derive(Clone, Copy, Debug)]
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
hash_fields!(BodyOptions { is_kinematic, has_contact_events, rolling_resistance });

impl SolidBody {
    pub fn new(def: &BodyDef<'_>) -> Result<Self> {
        let options = BodyOptions {
            is_kinematic: def.kinematic,
            has_contact_events: def.contact_events,
            rolling_resistance: def.rolling_resistance.validate("rolling_resistance", 0.0)?,
        };
        Ok(Self {
            options,
            acceleration: None,
            reference: Twist::ZERO,
            bounds: Bounds::EMPTY,
            are_contacts_valid: false,
            was_teleported: false,
            rest_time: 0.0,
            rest_pose: Twist::ZERO,
            is_asleep: false,
        })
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

/// Nothing for a body of the contract's solver, so that its hash is the same in every build.
impl StateHash for SolidBody {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self {
            options,
            acceleration,
            reference,
            bounds,
            are_contacts_valid,
            was_teleported,
            rest_time,
            rest_pose,
            is_asleep,
        } = self;
        if *options != BodyOptions::default() || acceleration.is_some() {
            hasher.add(options).add(acceleration);
        }
        if *bounds != Bounds::EMPTY {
            hasher.add(reference).add(are_contacts_valid).add(was_teleported);
            hasher.add(rest_time).add(rest_pose).add(is_asleep);
        }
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
