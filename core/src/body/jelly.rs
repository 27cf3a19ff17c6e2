//! The three springs that make a body wobble: squash, lean and pulse.

use crate::Spring;
use crate::definition::definition;
use crate::math::{Vec2, clamp, limit, max, min, radians, sanitize, vec2};
use crate::random::Random;
use crate::snapshot::state;
use crate::spring::SpringState;
use wobble_contracts::wire::SquashAxis;

/// The most squash speed from one impact.
const MAX_IMPACT_SQUASH: f32 = 5.5;
/// An impact from the side stretches a body by this share of what one from above squashes it.
const SIDEWAYS_STRETCH: f32 = 0.55;
/// The most lean speed from one impact, in radians a second.
const MAX_IMPACT_LEAN: f32 = 3.0;
/// Shallower dents are not made.
const MIN_DENT: f32 = 0.035;
/// The impact axis before the first impact.
const VERTICAL: Vec2 = vec2(0.0, 1.0);

definition! {
    /// How a body wobbles. A squash of 1 is flat, 0 is at rest, and below 0 is a stretch.
    JellyDef {
        /// Pulls the squash back.
        squash: Spring = Spring::OFF,
        /// The most squash or stretch.
        squash_limit: f32 = 0.42; at least 0.0,
        /// How much a squash widens the body across its axis.
        squash_across: f32 = 0.6,
        /// How much a squash shortens the body along its axis.
        squash_along: f32 = 1.0,
        /// Whether it squashes along its own height or along the last dent.
        squash_axis: SquashAxis = SquashAxis::Body,
        /// Squash speed for each px/s that an impact changes its velocity by.
        squash_impact: f32 = 0.0; at least 0.0,
        /// The squash that an impact sets at once, for each px/s of closing speed.
        dent: f32 = 0.0; at least 0.0,
        /// The deepest dent.
        dent_limit: f32 = 0.3; at least 0.0,
        /// Slower impacts do nothing to the jelly, in px/s.
        min_speed: f32 = 0.0; at least 0.0,
        /// Squash speed for each px/s of a landing.
        land_gain: f32 = 0.0; at least 0.0,
        /// The least squash speed from a landing.
        land_min: f32 = 0.0; at least 0.0,
        /// The most squash speed from a landing.
        land_max: f32 = 0.0; at least 0.0,
        /// Degrees a second of spin, either way, for each unit of a landing's squash speed.
        land_spin: f32 = 0.0,
        /// Pulls the lean, which is a sideways shear.
        lean: Spring = Spring::OFF,
        /// Degrees of lean for each px/s of sideways speed.
        lean_gain: f32 = 0.0,
        /// The most that speed makes it lean, in degrees.
        lean_limit: f32 = 14.0; at least 0.0,
        /// Degrees a second of lean for each px/s that a sideways impact changes its velocity by.
        lean_impact: f32 = 0.0; at least 0.0,
        /// Pulls the pulse, which is an even scale.
        pulse: Spring = Spring::OFF,
        /// Stretch for each px/s of a hop or a flight.
        stretch_gain: f32 = 0.0; at least 0.0,
        /// The most that speed stretches it.
        stretch_limit: f32 = 0.16; at least 0.0,
        /// How far below its position the body turns and squashes about, in px: its feet.
        pivot: f32 = 0.0,
    }
}

/// An impact, as it affects one of the two objects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// Toward the body, in the world's frame.
    pub normal: Vec2,
    pub closing_speed: f32,
    /// How much the impact changed the body's velocity.
    pub velocity_change: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jelly {
    pub def: JellyDef,
    pub squash: SpringState,
    /// In radians.
    pub lean: SpringState,
    pub pulse: SpringState,
    /// The squash and the pulse that a press holds.
    pub pressed: [f32; 2],
    /// A unit vector in the world's frame.
    pub impact_axis: Vec2,
    /// Set by flights.
    pub view_scale: f32,
}
state!(Jelly { def, squash, lean, pulse, pressed, impact_axis, view_scale });

impl Jelly {
    pub fn new(def: JellyDef) -> Self {
        Self {
            def,
            squash: SpringState::at(0.0),
            lean: SpringState::at(0.0),
            pulse: SpringState::at(1.0),
            pressed: [0.0, 1.0],
            impact_axis: VERTICAL,
            view_scale: 1.0,
        }
    }

    #[inline(always)]
    pub fn step(&mut self, velocity: Vec2, airborne: bool, h: f32) {
        let def = &self.def;
        if def.squash.is_on() {
            let target = if airborne { self.stretch(velocity.y.abs()) } else { self.pressed[0] };
            self.squash.step(def.squash, target, h);
            self.squash.value = limit(self.squash.value, def.squash_limit);
        }
        if def.lean.is_on() {
            let target = radians(limit(0.0 - velocity.x * def.lean_gain, def.lean_limit));
            self.lean.step(def.lean, target, h);
        }
        if def.pulse.is_on() {
            self.pulse.step(def.pulse, self.pressed[1], h);
        }
    }

    /// The squash, which is negative, of a body moving at `speed`.
    #[inline]
    pub fn stretch(&self, speed: f32) -> f32 {
        sanitize(-min(self.def.stretch_limit, speed * self.def.stretch_gain))
    }

    /// `lean` is in radians a second.
    pub fn kick(&mut self, squash: f32, lean: f32, pulse: f32) {
        self.squash.kick(squash);
        self.lean.kick(lean);
        self.pulse.kick(pulse);
        if squash != 0.0 {
            self.impact_axis = VERTICAL;
        }
    }

    /// Applies a landing at `speed`. Returns the spin that it adds, in radians a second.
    pub fn land(&mut self, speed: f32, random: &mut Random) -> f32 {
        let JellyDef { land_gain, land_min, land_max, land_spin, .. } = self.def;
        if land_gain == 0.0 {
            return 0.0;
        }
        let squash = clamp(speed * land_gain, land_min, max(land_min, land_max));
        self.squash.kick(squash);
        random.random_sign(squash * radians(land_spin))
    }

    /// Whether impacts do anything to it.
    #[inline]
    pub fn reacts_to_impacts(&self) -> bool {
        self.def.squash_impact + self.def.lean_impact + self.def.dent > 0.0
    }

    /// `local_normal` is the impact's normal in the body's frame.
    pub fn apply_impact(&mut self, impact: &Impact, local_normal: impl FnOnce() -> Vec2) {
        let def = &self.def;
        if def.squash_impact + def.lean_impact > 0.0 {
            let change = impact.velocity_change;
            let normal = local_normal();
            let squash = min(MAX_IMPACT_SQUASH, change * def.squash_impact);
            self.squash.kick(squash * (normal.y.abs() - SIDEWAYS_STRETCH * normal.x.abs()));
            self.lean.kick(limit(normal.x * change * radians(def.lean_impact), MAX_IMPACT_LEAN));
        }
        let dent = min(def.dent_limit, impact.closing_speed * def.dent);
        if dent > MIN_DENT && dent > self.squash.value.abs() {
            self.squash = SpringState::at(dent);
            self.impact_axis = impact.normal.sanitized();
        }
    }
}
