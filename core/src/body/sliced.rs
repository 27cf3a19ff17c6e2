//! A body's motion as the solid solver takes it: forces in every slice, and the rest once a tick.

use super::Body;
use super::jelly::Jelly;
use crate::events::EventWriter;
use crate::math::{Vec2, limit, sanitize};
use crate::random::Random;
use crate::step::StepContext;
use crate::{BodyId, Event};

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
        /// In shares of the body's size a second.
        const CALM: f32 = 0.002;
        let def = &self.def;
        [(def.squash, self.squash), (def.lean, self.lean), (def.pulse, self.pulse)]
            .iter()
            .any(|(spring, sprung)| spring.is_on() && sprung.speed.abs() > CALM)
    }
}

impl Body {
    /// Moves on by a whole tick as if it met nothing. A flight that arrives waits there for the next.
    pub(crate) fn advance_tick(
        &mut self,
        id: BodyId,
        (step, substeps): (&StepContext, u32),
        random: &mut Random,
        events: &mut EventWriter<'_>,
    ) {
        let was_scripted = self.motion.is_scripted();
        for _ in 0..substeps {
            if let Some(speed) = self.advance(step, random) {
                events.record(Event::Land {
                    body: id,
                    position: self.position,
                    speed: sanitize(speed),
                });
            }
            if was_scripted && !self.motion.is_scripted() {
                break;
            }
        }
    }

    /// Runs its clocks and its jelly through a tick.
    #[inline]
    pub(crate) fn pass_time(&mut self, step: &StepContext, substeps: u32) {
        self.advance_timers(step, substeps);
        let def = &self.jelly.def;
        if def.squash.is_on() | def.lean.is_on() | def.pulse.is_on() {
            (0..substeps).for_each(|_| self.jelly.step(self.velocity, self.is_airborne(), step.h));
        }
    }

    /// What gravity adds to its velocity in a slice, and what damping leaves of that and of its spin.
    #[inline]
    pub(crate) fn plain_forces(&self, slice: &StepContext) -> (Vec2, [f32; 2]) {
        let params = &self.params;
        let gain = (slice.gravity * (params.gravity_scale * slice.h)).sanitized();
        (gain, [decay(params.linear_damping, slice.h), decay(params.angular_damping, slice.h)])
    }

    /// Changes its speeds by one slice of gravity, anchor, tether and damping.
    pub(crate) fn pull(&mut self, step: &StepContext, slice: &StepContext) {
        let home = self.active_home(step);
        self.accelerate(home, slice);
        self.apply_angle_spring(home.is_some(), slice.h);
        let (_, [linear, angular]) = self.plain_forces(slice);
        (self.velocity, self.spin) = (self.velocity * linear, self.spin * angular);
        self.hold_to_limits(step);
    }

    /// About how far an anchor or a tether takes it off its course in a tick of `seconds`.
    pub(crate) fn pulled_travel(&mut self, step: &StepContext, seconds: f32) -> f32 {
        let before = (self.velocity, self.spin);
        self.accelerate(self.active_home(step), step);
        let change = (self.velocity - before.0).capped(step.max_speed);
        (self.velocity, self.spin) = before;
        0.6 * (change.x.abs() + change.y.abs()) * step.rate * seconds * seconds
    }

    #[inline]
    pub(crate) fn hold_to_limits(&mut self, step: &StepContext) {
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
