//! A scripted arc that arrives exactly on time and on target.

use super::{Body, Motion};
use crate::definition::definition;
use crate::math::{Vec2, lerp, radians, sanitize, vec2, wrap_angle};
use crate::snapshot::{NOT_NEGATIVE, state};
use crate::spring::SpringState;

/// The shortest flight, in seconds.
const MIN_DURATION: f32 = 1.0 / 240.0;
/// A flight stretches its body by this share of what a hop at the same speed would.
const STRETCH_SHARE: f32 = 0.4;
/// How long a body takes to grow to full size, in seconds.
const GROW_SECONDS: f32 = 0.2;
/// The overshoot of the ease that it grows by.
const GROW_OVERSHOOT: f32 = 1.9;
/// The share of vx that a body keeps on arriving at its anchor.
const ARRIVAL_VX_SHARE: f32 = 0.1;
/// The share of vy that it keeps.
const ARRIVAL_VY_SHARE: f32 = 0.3;
/// The share of its spin that it keeps.
const ARRIVAL_SPIN_SHARE: f32 = 0.12;
/// The share of the arrival speed that counts as its landing speed.
const LANDING_SHARE: f32 = 0.85;

definition! {
    /// A flight along a parabola. It passes through colliders.
    Launch {
        /// The start, in the world.
        from: Vec2 = Vec2::ZERO,
        /// In seconds; at least 1/240.
        duration: f32 = 0.5; at least MIN_DURATION,
        /// How far it turns on the way, in degrees.
        turn: f32 = 0.0,
        /// How far past its rest angle it ends, in degrees.
        end_offset: f32 = 0.0,
        /// Its downward speed on arrival, in px/s. More makes a higher arc.
        arrive: f32 = 0.0,
        /// The scale that it grows from in the first 0.2 s. At zero it starts full size.
        grow: f32 = 0.0; at least 0.0,
        /// The scale that it reaches and keeps. Zero means 1.
        end_scale: f32 = 1.0; at least 0.0,
        /// Whether it pushes other bodies out of its way.
        solid: bool = false,
    }
    optional {
        /// The target's x. Without one it is the home's, or else the start's.
        to_x: f32,
        /// The target's y. Without one it is the home's, or else the start's.
        to_y: f32,
    }
}

impl Launch {
    /// The target, in the world.
    #[must_use]
    pub const fn to(self, target: Vec2) -> Self {
        self.to_x(target.x).to_y(target.y)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    launch: Launch,
    /// Fixed at the first substep, when the layout has been read.
    trajectory: Option<Trajectory>,
    elapsed: f32,
}
state!(Flight { launch, trajectory, elapsed in NOT_NEGATIVE });

#[derive(Clone, Copy, Debug)]
struct Trajectory {
    target: Vec2,
    start_angle: f32,
    end_angle: f32,
}
state!(Trajectory { target, start_angle, end_angle });

impl Flight {
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.launch.solid
    }

    fn view_scale(&self) -> f32 {
        let Launch { duration, grow, end_scale, .. } = self.launch;
        let scale = lerp(1.0, end_scale, self.elapsed / duration);
        if grow == 0.0 || self.elapsed >= GROW_SECONDS {
            return scale;
        }
        let left = self.elapsed / GROW_SECONDS - 1.0;
        let eased = 1.0 + left * left * ((GROW_OVERSHOOT + 1.0) * left + GROW_OVERSHOOT);
        sanitize(scale * lerp(grow, 1.0, eased))
    }
}

impl Body {
    pub(super) fn launch(&mut self, launch: Launch) {
        let launch = launch.end_scale(if launch.end_scale > 0.0 { launch.end_scale } else { 1.0 });
        let flight = Flight { launch, trajectory: None, elapsed: 0.0 };
        self.motion = Motion::Flying(flight);
        self.position = launch.from.sanitized();
        self.anchor.awaits_home = false;
        self.jelly.squash = SpringState::at(0.0);
        self.jelly.lean = SpringState::at(0.0);
        self.jelly.view_scale = flight.view_scale();
        self.reset_poses();
    }

    fn plan_trajectory(&self, launch: &Launch) -> Trajectory {
        let fallback = self.anchor.home.unwrap_or(launch.from);
        let target = vec2(launch.to_x.unwrap_or(fallback.x), launch.to_y.unwrap_or(fallback.y));
        let turn = radians(launch.turn);
        let end_offset = radians(launch.end_offset);
        let (start, end) = if self.anchor.holds_position() {
            let end = self.anchor.rest_angle() + end_offset;
            (end - turn, end)
        } else {
            (self.angle, self.angle + turn + end_offset)
        };
        Trajectory {
            target: target.sanitized(),
            start_angle: sanitize(start),
            end_angle: sanitize(end),
        }
    }

    /// Moves along `flight` for `h` seconds. On arrival, returns the landing speed.
    pub(super) fn fly(&mut self, mut flight: Flight, h: f32) -> Option<f32> {
        let Launch { from, duration, arrive, .. } = flight.launch;
        let trajectory =
            *flight.trajectory.get_or_insert_with(|| self.plan_trajectory(&flight.launch));
        let Trajectory { target, start_angle, end_angle } = trajectory;
        flight.elapsed += h;

        let arrived = flight.elapsed >= duration - h / 4.0;
        let time = if arrived { duration } else { flight.elapsed };
        let mean = (target - from) * (1.0 / duration);
        let start_vy = 2.0 * mean.y - arrive;
        let vy = lerp(start_vy, arrive, time / duration);
        self.velocity = vec2(mean.x, vy).sanitized();
        self.spin = sanitize((end_angle - start_angle) / duration);
        if arrived {
            return Some(self.arrive(&flight.launch, &trajectory));
        }
        self.position = (from + vec2(mean.x, (start_vy + vy) / 2.0) * time).sanitized();
        self.angle = sanitize(lerp(start_angle, end_angle, time / duration));
        self.jelly.squash.value = self.jelly.stretch(STRETCH_SHARE * self.velocity.length());
        self.jelly.view_scale = flight.view_scale();
        self.motion = Motion::Flying(flight);
        None
    }

    fn arrive(&mut self, launch: &Launch, trajectory: &Trajectory) -> f32 {
        self.motion = Motion::Free;
        self.position = trajectory.target;
        self.angle = trajectory.end_angle;
        self.jelly.squash = SpringState::at(0.0);
        self.jelly.view_scale = launch.end_scale;
        if !self.anchor.holds_position() {
            return self.speed();
        }
        let rest = self.anchor.rest_angle();
        let arrive = launch.arrive;
        self.angle = sanitize(rest + wrap_angle(self.angle - rest));
        self.velocity =
            vec2(self.velocity.x * ARRIVAL_VX_SHARE, arrive * ARRIVAL_VY_SHARE).sanitized();
        self.spin = sanitize(self.spin * ARRIVAL_SPIN_SHARE);
        sanitize(arrive * LANDING_SHARE)
    }
}
