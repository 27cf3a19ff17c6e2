//! One substep of one body, before any contact.

use super::Body;
use super::flight::Flight;
use super::grab::Hold;
use super::jelly::Jelly;
use crate::math::{Vec2, limit, tame, wrap_angle};
use crate::random::Random;
use crate::step::{Decays, Step};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::wire::{Axes, GrabMode};

/// What is moving a body right now.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    Free,
    Parked,
    Hopping,
    /// Let go of, and waiting to land at its anchor.
    ThrownHome,
    Flying(Flight),
    Held(Hold),
}

impl Motion {
    /// Whether the body goes where it is told, whatever is in the way.
    #[inline]
    pub fn is_scripted(&self) -> bool {
        matches!(self, Self::Flying(_) | Self::Held(Hold { mode: GrabMode::Carry, .. }))
    }
}

impl Body {
    /// Moves on by one substep. Returns the speed of a landing that must be reported.
    #[cfg_attr(not(wobble_small), inline(always))]
    pub(crate) fn advance(&mut self, step: &Step, random: &mut Random) -> Option<f32> {
        self.keep_time(step, 1);
        let home = self.acting_home(step);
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
            Motion::Held(hold) if hold.mode == GrabMode::Carry => self.follow_pointer(&hold, step),
            _ if self.mass.is_movable() || self.anchor.exists() => {
                self.accelerate(home, step);
                self.velocity = (self.velocity * self.decays.linear).capped(step.max_speed).tamed();
                self.position = (self.position + self.velocity * step.h).tamed();
                landing = self.come_home(random);
            }
            _ => {}
        }
        self.turn(home.is_some(), step.h);
        self.jelly.step(self.velocity, self.is_airborne(), step.h);
        landing
    }

    /// Whether no clock has a say in its substeps. Then if one leaves its [`phase`](Self::phase) as
    /// it was, so will the next.
    #[inline]
    pub(crate) fn is_timeless(&self) -> bool {
        matches!(self.motion, Motion::Free) && !self.anchor.def.free && self.ghost.is_none()
    }

    /// All that a substep can change, but for its clocks.
    #[inline]
    pub(crate) fn phase(&self) -> impl PartialEq + use<> {
        let Jelly { squash, lean, pulse, .. } = self.jelly;
        (self.position, self.velocity, self.angle, self.spin, [squash, lean, pulse])
    }

    #[inline]
    pub(crate) fn keep_time(&mut self, step: &Step, substeps: u32) {
        if self.decays.h != step.h {
            let tuning = &self.tuning;
            self.decays = Decays::new(tuning.linear_damping, tuning.angular_damping, step.h);
        }
        self.since_floor = self.since_floor.map(|since| since.saturating_add(substeps));
        self.hit_wait = self.hit_wait.saturating_sub(substeps);
    }

    /// Each axis feels the anchor's spring if that acts, and gravity otherwise.
    #[cfg_attr(not(wobble_small), inline(always))]
    pub(super) fn accelerate(&mut self, home: Option<Vec2>, step: &Step) {
        let (anchor, before) = (&self.anchor.def, self.velocity);
        if self.mass.is_movable() {
            self.velocity += step.gravity * (self.tuning.gravity_scale * step.h);
        }
        if let Some(home) = home.filter(|_| anchor.spring.is_on()) {
            let error = home - self.position;
            if anchor.axes.contains(Axes::X) {
                self.velocity.x = anchor.spring.pull(error.x, before.x, step.h);
            }
            if anchor.axes.contains(Axes::Y) {
                self.velocity.y = anchor.spring.pull(error.y, before.y, step.h);
            }
        }
        match self.motion {
            Motion::Hopping => self.velocity.y = before.y + anchor.air_gravity * step.h,
            Motion::Held(hold) if self.mass.is_movable() => self.pull_by_tether(&hold, step),
            _ => {}
        }
    }

    /// Ends a hop or a throw that is over. Only a hop's landing is reported.
    #[cfg_attr(not(wobble_small), inline(always))]
    pub(crate) fn come_home(&mut self, random: &mut Random) -> Option<f32> {
        let home = self.anchor.home?;
        let (speed, reported) = match self.motion {
            Motion::Hopping => (self.finish_hop(home)?, true),
            Motion::ThrownHome => (self.finish_throw(home)?, false),
            _ => return None,
        };
        self.land(speed, random);
        reported.then_some(speed)
    }

    fn land(&mut self, speed: f32, random: &mut Random) {
        self.spin = tame(self.spin + self.jelly.land(speed, random));
    }

    #[inline]
    pub(super) fn spring_spin(&mut self, anchored: bool, h: f32) {
        let anchor = &self.anchor.def;
        if anchored && anchor.axes.contains(Axes::ANGLE) && anchor.spin_spring.is_on() {
            let error = wrap_angle(self.anchor.rest_angle() - self.angle);
            self.spin = anchor.spin_spring.pull(error, self.spin, h);
        }
    }

    #[cfg_attr(not(wobble_small), inline(always))]
    fn turn(&mut self, anchored: bool, h: f32) {
        self.spring_spin(anchored, h);
        self.spin = tame(limit(self.spin * self.decays.angular, self.tuning.max_spin));
        self.angle = tame(self.angle + self.spin * h);
    }
}

impl StateHash for Motion {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Free => hasher.word(0),
            Self::Parked => hasher.word(1),
            Self::Hopping => hasher.word(2),
            Self::ThrownHome => hasher.word(3),
            Self::Flying(flight) => hasher.word(4).add(flight),
            Self::Held(hold) => hasher.word(5).add(hold),
        };
    }
}
