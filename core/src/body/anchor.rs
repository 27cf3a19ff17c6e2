//! The springs that pull a body home, and the hops and throws that leave it for a while.

use super::{Body, Motion};
use crate::definition::{NO_MINIMUM, Validate, definition};
use crate::math::{Vec2, min, radians, sanitize, wrap_angle};
use crate::snapshot::{hash_as_state, state, state_enum};
use crate::step::StepContext;
use crate::{LayoutBox, Result, Spring, Views, World};
use wobble_contracts::wire::Axes;

/// A free anchor acts once its body has been off the floor for this long, in seconds.
const FREE_AFTER: f32 = 0.15;
/// Share of its landing speed that a hop keeps on the way back up.
const HOP_REBOUND: f32 = 0.08;
/// A body that is thrown home lands when it is nearer than this, as a share of its size.
const LANDING_DISTANCE: f32 = 0.05;
/// It must also be faster than this, in sizes a second.
const LANDING_SPEED: f32 = 0.6;
/// A throw ends without a landing when the body is nearer than this, as a share of its size.
const SETTLING_DISTANCE: f32 = 0.02;
/// It must also be slower than this, in sizes a second.
const SETTLING_SPEED: f32 = 0.4;

/// Where an anchor's home comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum AnchorTarget {
    /// The body has no anchor.
    #[default]
    None,
    /// The centre of the body's first view, less that view's offset, read anew each tick.
    Layout,
    /// A point of the world.
    Point(Vec2),
}

definition! {
    /// The springs that pull a body to its home and its rest angle.
    AnchorDef {
        /// Where home is.
        target: AnchorTarget = AnchorTarget::None,
        /// The rest angle, in degrees.
        angle: f32 = 0.0,
        /// What the springs hold. An axis that they do not hold feels gravity.
        axes: Axes = Axes::all(),
        /// Pulls the position.
        spring: Spring = Spring::OFF,
        /// Pulls the angle.
        spin_spring: Spring = Spring::OFF,
        /// The gravity during a hop, in px/s².
        air_gravity: f32 = 980.0,
        /// Whether the springs act only in the air: not while the body is held or on a floor.
        free: bool = false,
    }
}

impl AnchorDef {
    /// An anchor to the slot that layout gives the body's first view.
    pub const fn layout() -> Self {
        Self::new().target(AnchorTarget::Layout)
    }

    /// An anchor to a point of the world.
    pub const fn point(home: Vec2) -> Self {
        Self::new().target(AnchorTarget::Point(home))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub def: AnchorDef,
    pub home: Option<Vec2>,
    /// Whether the body has been given no position yet, so that it jumps to its first home.
    pub awaits_home: bool,
}
state!(Anchor { def, home, awaits_home });

impl Anchor {
    pub fn new(def: AnchorDef, awaits_home: bool) -> Self {
        Self { def, home: None, awaits_home }
    }

    #[inline]
    pub fn exists(&self) -> bool {
        self.def.target != AnchorTarget::None
    }

    pub fn holds_position(&self) -> bool {
        self.exists() && self.def.axes.intersects(Axes::X | Axes::Y)
    }

    #[inline]
    pub fn rest_angle(&self) -> f32 {
        radians(self.def.angle)
    }
}

impl Body {
    /// Returns whether the home moved.
    #[inline]
    pub(crate) fn read_home(&mut self, world: &World, views: &dyn Views) -> bool {
        if self.anchor.def.target != AnchorTarget::Layout {
            return false;
        }
        let Some(first) = self.views.0.first() else { return false };
        let Some(layout) = LayoutBox::of(first.view, views) else { return false };
        let before = self.anchor.home;
        self.set_home(world.centre_of(&layout) - first.offset);
        self.anchor.home != before
    }

    pub(super) fn set_home(&mut self, home: Vec2) {
        let home = home.sanitized();
        self.anchor.home = Some(home);
        if core::mem::take(&mut self.anchor.awaits_home) {
            self.position = home;
            self.angle = sanitize(self.anchor.rest_angle());
            self.reset_poses();
        }
    }

    pub(super) fn anchor_to(&mut self, home: Vec2, angle: Option<f32>) {
        self.anchor.def.target = AnchorTarget::Point(home);
        self.anchor.def.angle = angle.unwrap_or(self.anchor.def.angle);
        self.anchor.home = Some(home.sanitized());
    }

    /// Gives a body with no anchor one that has no springs: its place in the layout if it has yet
    /// to be put anywhere, or else where it is.
    pub(super) fn ensure_home(&mut self) {
        if self.anchor.exists() {
            return;
        }
        self.anchor.def = AnchorDef::layout().axes(Axes::empty()).angle(self.angle());
        if !self.anchor.awaits_home || self.views.0.is_empty() {
            self.anchor_to(self.position, None);
        }
    }

    /// Whether neither a spring nor a pointer decides where it is.
    pub(crate) fn is_loose(&self) -> bool {
        let is_sprung = self.anchor.holds_position() && self.anchor.def.spring.is_on();
        !(is_sprung || self.has_glide_enabled() || matches!(self.motion, Motion::Held(_)))
    }

    /// The home that the anchor's springs pull toward in this substep, if they act.
    #[inline]
    pub(super) fn active_home(&self, step: &StepContext) -> Option<Vec2> {
        self.anchor.home.filter(|_| {
            !self.anchor.def.free
                || !matches!(self.motion, Motion::Held(_))
                    && self.substeps_since_floor.is_none_or(|since| since > step.wait(FREE_AFTER))
        })
    }

    /// `spin` is in radians a second.
    pub(super) fn hop(&mut self, up: f32, stretch: f32, spin: f32) {
        let can_hop = self.anchor.home.is_some() && self.anchor.def.axes.contains(Axes::Y);
        if !can_hop || matches!(self.motion, Motion::Flying(_) | Motion::Held(_)) {
            return;
        }
        self.motion = Motion::Hopping;
        self.velocity.y = sanitize(min(self.velocity.y, 0.0) - up);
        self.jelly.squash.kick(-stretch);
        let leans_clockwise = wrap_angle(self.angle - self.anchor.rest_angle()) > 0.0;
        self.spin = sanitize(if leans_clockwise { self.spin - spin } else { self.spin + spin });
    }

    /// Ends a hop that has come down to its home's line. Returns its landing speed.
    pub(super) fn finish_hop(&mut self, home: Vec2) -> Option<f32> {
        let speed = self.velocity.y;
        (speed > 0.0 && self.position.y >= home.y).then(|| {
            self.motion = Motion::Free;
            self.position.y = home.y;
            self.velocity.y = sanitize(-speed * HOP_REBOUND);
            speed
        })
    }

    /// Ends a throw that has reached home. Returns its landing speed, unless it came in gently.
    pub(super) fn finish_throw(&mut self, home: Vec2) -> Option<f32> {
        let size = self.shape.size();
        let distance = (self.position - home).length();
        let speed = self.velocity.length();
        let lands = distance < LANDING_DISTANCE * size && speed > LANDING_SPEED * size;
        if lands || distance < SETTLING_DISTANCE * size && speed < SETTLING_SPEED * size {
            self.motion = Motion::Free;
        }
        lands.then_some(speed)
    }
}

impl Validate for AnchorTarget {
    fn validate(self, name: &'static str, _: f32) -> Result<Self> {
        match self {
            Self::Point(home) => home.validate(name, NO_MINIMUM).map(Self::Point),
            Self::None | Self::Layout => Ok(self),
        }
    }
}

state_enum!(AnchorTarget { 0: None, 1: Layout, 2: Point(home) });
hash_as_state!(AnchorTarget);
