//! A pointer holding a body.

use super::{Body, DragSolver, Motion};
use crate::World;
use crate::definition::definition;
use crate::math::{Rotation, Vec2, decay, sanitize, vec2};
use crate::snapshot::{NOT_NEGATIVE, state};
use crate::step::StepContext;
use wobble_contracts::Surface;
use wobble_contracts::wire::GrabMode;

/// In contacts, a tethered body counts as five times as heavy.
pub(crate) const TETHERED_INVERSE_MASS_SCALE: f32 = 0.2;
/// A tether is tied this share of the way from the centre to where the body was grabbed.
const TETHER_REACH: f32 = 0.75;
/// The tethered point's target speed for each px of distance to the pointer, in 1/s.
const TETHER_RATE: f32 = 28.8;
/// The most that a tether of strength 1 accelerates a body, in px/s².
const TETHER_ACCELERATION: f32 = 40_000.0;
/// How fast a tethered body's spin decays, in 1/s.
const TETHER_SPIN_DAMPING: f32 = 4.3;
/// How fast the velocity of a throw follows the pointer's, in 1/s.
const POINTER_SMOOTHING: f32 = 41.6;

definition! {
    /// A pointer taking hold of a body.
    Grab {
        /// The pointer, in its screen's pixels.
        at: Vec2 = Vec2::ZERO,
        /// The pointer's screen.
        surface: Surface = Surface::Primary,
        /// A tether pulls the body by a point, and it still swings and collides. A carried body
        /// goes wherever the pointer does, through colliders too.
        mode: GrabMode = GrabMode::Tether,
        /// Multiplies the most that a tether can pull. Zero means 1.
        strength: f32 = 1.0; at least 0.0,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GrabState {
    pub mode: GrabMode,
    /// For a tether, the held point in the body's frame. For a carried body, the offset from the
    /// pointer to the body.
    offset: Vec2,
    strength: f32,
    /// In the world.
    pub pointer: Vec2,
    pointer_last_tick: Vec2,
    pointer_velocity: Vec2,
}
state!(GrabState {
    mode, offset, strength in NOT_NEGATIVE, pointer, pointer_last_tick, pointer_velocity,
});

impl GrabState {
    /// The fraction of a tethered body's spin that is left after `seconds`.
    #[inline]
    pub fn spin_kept(seconds: f32) -> f32 {
        decay(TETHER_SPIN_DAMPING, seconds)
    }

    /// What `seconds` of a tether add to the velocity of a unit mass. It is tied at `arm` from the
    /// centre, to a point that has `velocity` and is `gap` short of the pointer.
    #[inline(always)]
    pub fn pull(
        &self,
        gap: Vec2,
        arm: Vec2,
        velocity: Vec2,
        inertia_ratio: f32,
        seconds: f32,
    ) -> Vec2 {
        let error = gap * TETHER_RATE - velocity;
        // Along the lever arm only translation moves the point. Across it, rotation does too.
        let turned =
            arm.cross(error) * inertia_ratio / (1.0 + arm.length_squared() * inertia_ratio);
        let change = (error - vec2(-arm.y, arm.x) * turned).sanitized();
        change.capped(TETHER_ACCELERATION * self.strength * seconds)
    }

    /// Where a tether is tied, from the centre of mass and in the body's frame.
    #[cfg(feature = "soft")]
    pub fn held_point(&self) -> Vec2 {
        self.offset
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        self.pointer = (self.pointer + by).sanitized();
        self.pointer_last_tick = (self.pointer_last_tick + by).sanitized();
    }
}

impl Body {
    #[cfg(feature = "soft")]
    pub(crate) fn tether(&self) -> Option<&GrabState> {
        match &self.motion {
            Motion::Held(state) if state.mode != GrabMode::Carry => Some(state),
            _ => None,
        }
    }

    /// Ties a tether to the point of the body's frame that `locate` finds under the pointer.
    #[cfg(feature = "soft")]
    pub(crate) fn tie_tether(&mut self, locate: impl FnOnce(Vec2) -> Vec2) {
        let centre = self.local_centre();
        if let Motion::Held(state) = &mut self.motion
            && state.mode != GrabMode::Carry
        {
            state.offset = (locate(state.pointer) - centre).sanitized();
        }
    }

    pub(super) fn grab(&mut self, grab: Grab, world: &mut World) {
        let pointer = world.to_world(grab.surface, grab.at).sanitized();
        let offset = match grab.mode {
            GrabMode::Carry => self.position - pointer,
            _ => {
                Rotation::new(self.angle).apply_inverse(pointer - self.centre_of_mass())
                    * TETHER_REACH
            }
        };
        self.motion = Motion::Held(GrabState {
            mode: grab.mode,
            offset: offset.sanitized(),
            strength: if grab.strength > 0.0 { grab.strength } else { 1.0 },
            pointer,
            pointer_last_tick: pointer,
            pointer_velocity: Vec2::ZERO,
        });
        self.begin_hold(pointer);
        self.set_pick_order(world.next_pick_order());
    }

    pub(super) fn move_pointer(&mut self, pointer: Vec2, drag: DragSolver) {
        let Motion::Held(state) = &mut self.motion else { return };
        state.pointer = pointer;
        drag.limit_pointer(self, pointer);
    }

    /// `seconds` is the length of a tick.
    pub(super) fn release(&mut self, seconds: f32, drag: DragSolver) {
        let Motion::Held(state) = self.motion else { return };
        self.motion = Motion::Free;
        let ruled_velocity = drag.end_hold(self, state.pointer, seconds);
        if state.mode == GrabMode::Carry {
            self.velocity = ruled_velocity.unwrap_or(state.pointer_velocity);
            if self.anchor.holds_position() && !self.has_glide_enabled() {
                self.motion = Motion::ThrownHome;
            }
        }
        drag.restart_glide(self);
    }

    pub(super) fn follow_pointer(&mut self, state: &GrabState, step: &StepContext) {
        let target = (state.pointer + state.offset).sanitized();
        self.velocity = ((target - self.position) * step.rate).sanitized();
        self.position = target;
    }

    /// Applies one point-constraint impulse, computed for a unit mass.
    pub(super) fn apply_tether(&mut self, state: &GrabState, step: &StepContext) {
        let arm = Rotation::new(self.angle).apply(state.offset);
        let gap = state.pointer - (self.centre_of_mass() + arm);
        let velocity = self.velocity + arm.perpendicular() * self.spin;
        let inertia_ratio = self.mass.inverse_inertia / self.mass.inverse;
        let change = state.pull(gap, arm, velocity, inertia_ratio, step.h);

        self.velocity = (self.velocity + change).sanitized();
        let spin = self.spin + arm.cross(change) * inertia_ratio;
        self.spin = sanitize(spin * GrabState::spin_kept(step.h));
    }

    /// Updates the velocity that a release would throw the body with. Call it once a tick.
    #[inline]
    pub(crate) fn smooth_pointer(&mut self, seconds: f32) {
        let Motion::Held(state) = &mut self.motion else { return };
        let measured = (state.pointer - state.pointer_last_tick) * (1.0 / seconds);
        let share = 1.0 - decay(POINTER_SMOOTHING, seconds);
        state.pointer_velocity =
            (state.pointer_velocity + (measured - state.pointer_velocity) * share).sanitized();
        state.pointer_last_tick = state.pointer;
    }
}
