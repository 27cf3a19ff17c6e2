//! A body's motion as the solid solver takes it: forces in every microstep, the rest once a tick.

use super::jelly::Jelly;
use super::{Body, Motion};
use crate::BodyId;
use crate::events::EventWriter;
use crate::math::{Rotation, limit, sanitize};
use crate::random::Random;
use crate::step::StepContext;

/// What damping leaves of a speed after `h`. It is within 10⁻⁶ of `exp` for any usual damping, and
/// far cheaper.
#[inline]
fn decay(damping: f32, h: f32) -> f32 {
    let exponent = damping * h;
    if exponent > 2.0 { 0.0 } else { 1.0 / (1.0 + exponent * (1.0 + exponent / 2.0)) }
}

impl Jelly {
    /// Whether any of its springs is visibly moving.
    #[inline]
    pub(crate) fn is_wobbling(&self) -> bool {
        /// In fractions of the body's size a second.
        const MIN_SPEED: f32 = 0.002;
        let def = &self.def;
        [(def.squash, self.squash), (def.lean, self.lean), (def.pulse, self.pulse)]
            .iter()
            .any(|(spring, state)| spring.is_on() && state.speed.abs() > MIN_SPEED)
    }
}

impl Body {
    /// Advances by a whole tick as if it met nothing. A flight that arrives waits there for the
    /// next.
    pub(crate) fn advance_tick(
        &mut self,
        id: BodyId,
        step: &StepContext,
        substeps: u32,
        random: &mut Random,
        events: &mut EventWriter<'_>,
    ) {
        let was_scripted = self.motion.is_scripted();
        if self.is_kinematic() && !was_scripted && !self.is_anchored() {
            self.pass_time(step, substeps);
            return self.coast(step.h * substeps as f32);
        }
        for _ in 0..substeps {
            if let Some(speed) = self.advance(step, random) {
                events.record(self.land_event(id, speed));
            }
            if was_scripted && !self.motion.is_scripted() {
                break;
            }
        }
    }

    /// Moves and turns about its centre of mass with no damping and no limit.
    fn coast(&mut self, seconds: f32) {
        let centre = self.centre_of_mass() + self.velocity * seconds;
        self.angle = sanitize(self.angle + self.spin * seconds);
        self.position = (centre - Rotation::new(self.angle).apply(self.local_centre())).sanitized();
    }

    /// Runs its timers and its jelly through a tick.
    #[inline(always)]
    pub(crate) fn pass_time(&mut self, step: &StepContext, substeps: u32) {
        self.advance_timers(step, substeps);
        let def = &self.jelly.def;
        if def.squash.is_on() | def.lean.is_on() | def.pulse.is_on() {
            (0..substeps).for_each(|_| self.jelly.step(self.velocity, self.is_airborne(), step.h));
        }
    }

    /// What damping leaves of its velocity and of its spin after `h`.
    #[inline]
    pub(crate) fn damping_factors(&self, h: f32) -> [f32; 2] {
        [decay(self.params.linear_damping, h), decay(self.params.angular_damping, h)]
    }

    /// Changes its speeds by `h` seconds of gravity, anchor, tether and damping.
    pub(crate) fn apply_guide(&mut self, substep: &StepContext, h: f32) {
        let home = self.active_home(substep);
        let [linear, angular] = self.damping_factors(h);
        self.update_velocity(home, &StepContext { h, rate: 1.0 / h, ..*substep }, linear);
        self.apply_angle_spring(home.is_some(), h);
        self.spin *= angular;
        self.limit_speeds(substep);
    }

    /// The same for a soft body that is held. Its tether pulls its mesh instead.
    #[cfg(feature = "soft")]
    pub(crate) fn apply_guide_without_tether(&mut self, substep: &StepContext, h: f32) {
        let held = core::mem::replace(&mut self.motion, super::Motion::Free);
        self.apply_guide(substep, h);
        self.motion = held;
    }

    /// Whether its anchor goes on pulling it while it is held.
    #[cfg(feature = "soft")]
    pub(crate) fn resists_grabs(&self) -> bool {
        self.is_anchored() && !self.anchor.def.free
    }

    /// About how far an anchor or a tether takes it off its course in a tick of `seconds`.
    pub(crate) fn guide_travel(&mut self, step: &StepContext, seconds: f32) -> f32 {
        let velocity = self.velocity;
        let spin = self.spin;
        self.update_velocity(self.active_home(step), step, 1.0);
        let change = (self.velocity - velocity).capped(step.max_speed);
        self.velocity = velocity;
        self.spin = spin;
        0.6 * (change.x.abs() + change.y.abs()) * step.rate * seconds * seconds
    }

    #[inline]
    pub(crate) fn is_within_limits(&self, step: &StepContext) -> bool {
        self.velocity.length_squared() <= step.max_speed * step.max_speed
            && self.spin.abs() <= self.params.max_spin
    }

    #[inline]
    pub(crate) fn limit_speeds(&mut self, step: &StepContext) {
        self.velocity = self.velocity.sanitized().capped(step.max_speed);
        self.spin = sanitize(limit(self.spin, self.params.max_spin));
    }

    pub(crate) fn meet_floor(&mut self) {
        self.substeps_since_floor = Some(0);
        if let Some([vx_scale, spin_scale]) = self.settle.take() {
            self.velocity.x *= vx_scale;
            self.spin *= spin_scale;
        }
    }

    /// Whether it is in a hop, or has been thrown back to its anchor.
    #[inline]
    pub(crate) fn is_coming_home(&self) -> bool {
        matches!(self.motion, Motion::Hopping | Motion::ThrownHome)
    }

    #[inline]
    pub(crate) fn is_anchored(&self) -> bool {
        self.anchor.exists()
    }

    #[inline]
    pub(crate) fn can_spin(&self) -> bool {
        self.params.max_spin > 0.0
    }

    #[inline]
    pub(crate) fn has_views(&self) -> bool {
        !self.views.0.is_empty()
    }

    pub(crate) fn gravity_scale(&self) -> f32 {
        self.params.gravity_scale
    }
}
