//! One substep of one body, before any contact.

use super::flight::Flight;
use super::grab::GrabState;
use super::jelly::Jelly;
use super::{Body, DragSolver};
use crate::Shape;
use crate::math::{Vec2, limit, sanitize, wrap_angle};
use crate::random::Random;
use crate::snapshot::state_enum;
use crate::step::{DampingFactors, StepContext};
use wobble_contracts::wire::{Axes, GrabMode};

/// What is moving a body right now.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    Free,
    Parked,
    Hopping,
    /// Released, and waiting to land at its anchor.
    ThrownHome,
    Flying(Flight),
    Held(GrabState),
}

impl Motion {
    /// Whether the body is kinematic: it follows a path, whatever is in the way.
    #[inline]
    pub fn is_scripted(&self) -> bool {
        matches!(self, Self::Flying(_) | Self::Held(GrabState { mode: GrabMode::Carry, .. }))
    }
}

impl Body {
    /// Advances by one substep. Returns the speed of a landing that must be reported.
    #[inline(always)]
    pub(crate) fn advance(&mut self, step: &StepContext, random: &mut Random) -> Option<f32> {
        self.advance_timers(step, 1);
        let home = self.active_home(step);
        let mut landing = None;
        match self.motion {
            Motion::Parked => return None,
            Motion::Flying(flight) => {
                let speed = self.fly(flight, step.h)?;
                if self.anchor.holds_position() {
                    self.land(speed, random);
                }
                return Some(speed);
            }
            Motion::Held(state) if state.mode == GrabMode::Carry => {
                self.follow_pointer(&state, step)
            }
            _ if self.mass.is_movable() || self.anchor.exists() => {
                self.update_velocity(home, step, self.damping.linear);
                self.velocity = self.velocity.capped(step.max_speed).sanitized();
                self.position = (self.position + self.velocity * step.h).sanitized();
                landing = self.finish_hop_or_throw(random, step.drag);
            }
            _ => {}
        }
        self.turn(home.is_some(), step.h);
        self.jelly.step(self.velocity, self.is_airborne(), step.h);
        landing
    }

    /// Whether it has a shape, and is neither parked nor on a flight that passes through things.
    #[inline]
    pub(crate) fn has_outline(&self) -> bool {
        self.shape != Shape::None
            && match &self.motion {
                Motion::Parked => false,
                Motion::Flying(flight) => flight.is_solid(),
                _ => true,
            }
    }

    /// Whether no timer affects the body's motion. If so, and one substep leaves its
    /// [`dynamic_state`](Self::dynamic_state) unchanged, the next will too.
    #[inline]
    pub(crate) fn is_time_invariant(&self) -> bool {
        matches!(self.motion, Motion::Free) && !self.anchor.def.free && self.ghost.is_none()
    }

    /// Everything that a substep can change, except the timers.
    #[inline]
    pub(crate) fn dynamic_state(&self) -> impl PartialEq + use<> {
        let Jelly { squash, lean, pulse, .. } = self.jelly;
        (self.position, self.velocity, self.angle, self.spin, [squash, lean, pulse])
    }

    #[inline]
    pub(crate) fn advance_timers(&mut self, step: &StepContext, substeps: u32) {
        if self.damping.h != step.h {
            let params = &self.params;
            self.damping =
                DampingFactors::new(params.linear_damping, params.angular_damping, step.h);
        }
        self.substeps_since_floor =
            self.substeps_since_floor.map(|since| since.saturating_add(substeps));
        self.hit_cooldown = self.hit_cooldown.saturating_sub(substeps);
    }

    /// Applies a substep's forces, and then `damping`. A glide has its own friction instead.
    #[inline(always)]
    pub(super) fn update_velocity(&mut self, home: Option<Vec2>, step: &StepContext, damping: f32) {
        if self.has_glide_enabled() {
            return step.drag.glide(self, step);
        }
        self.accelerate(home, step);
        self.velocity = self.velocity * damping;
    }

    /// Each axis feels the anchor's spring if that acts, and gravity otherwise.
    #[inline(always)]
    fn accelerate(&mut self, home: Option<Vec2>, step: &StepContext) {
        let anchor = &self.anchor.def;
        let before = self.velocity;
        if self.mass.is_movable() {
            self.velocity += step.gravity * (self.params.gravity_scale * step.h);
        }
        if let Some(home) = home.filter(|_| anchor.spring.is_on()) {
            let error = home - self.position;
            if anchor.axes.contains(Axes::X) {
                self.velocity.x = anchor.spring.next_speed(error.x, before.x, step.h);
            }
            if anchor.axes.contains(Axes::Y) {
                self.velocity.y = anchor.spring.next_speed(error.y, before.y, step.h);
            }
        }
        match self.motion {
            Motion::Hopping => self.velocity.y = before.y + anchor.air_gravity * step.h,
            Motion::Held(state) if self.mass.is_movable() => self.apply_tether(&state, step),
            _ => {}
        }
    }

    /// Ends a hop or a throw that is over. Only a hop's landing is reported.
    #[inline(always)]
    pub(crate) fn finish_hop_or_throw(
        &mut self,
        random: &mut Random,
        drag: DragSolver,
    ) -> Option<f32> {
        let home = self.anchor.home?;
        let (speed, reported) = match self.motion {
            Motion::Hopping => (self.finish_hop(home + drag.rest_offset(self))?, true),
            Motion::ThrownHome => (self.finish_throw(home)?, false),
            _ => return None,
        };
        self.land(speed, random);
        reported.then_some(speed)
    }

    fn land(&mut self, speed: f32, random: &mut Random) {
        self.spin = sanitize(self.spin + self.jelly.land(speed, random));
    }

    #[inline]
    pub(super) fn apply_angle_spring(&mut self, anchored: bool, h: f32) {
        let anchor = &self.anchor.def;
        if anchored && anchor.axes.contains(Axes::ANGLE) && anchor.spin_spring.is_on() {
            let error = wrap_angle(self.anchor.rest_angle() - self.angle);
            self.spin = anchor.spin_spring.next_speed(error, self.spin, h);
        }
    }

    #[inline(always)]
    fn turn(&mut self, anchored: bool, h: f32) {
        self.apply_angle_spring(anchored, h);
        self.spin = sanitize(limit(self.spin * self.damping.angular, self.params.max_spin));
        self.angle = sanitize(self.angle + self.spin * h);
    }
}

state_enum!(Motion {
    0: Free,
    1: Parked,
    2: Hopping,
    3: ThrownHome,
    4: Flying(flight),
    5: Held(state),
});
