//! Fixed things that bodies bounce off.

use crate::definition::{Validate, definition};
use crate::filter::{DEFAULT_LAYER, DEFAULT_MASK, Filter};
use crate::geometry::Outline;
use crate::math::{Bounds, min, radians};
use crate::snapshot::{hash_as_state, state};
use crate::solid::SolidCollider;
use crate::{BodyId, Geometry, Result, Views, World};

/// A solid world's collider follows its view at up to this share of the world's speed limit.
const FOLLOW_SPEED: f32 = 0.25;

definition! {
    /// The options of a new [`Collider`].
    ColliderDef {
        /// The share of a body's speed that a bounce may keep. A contact uses the smaller of
/// the body's restitution and the collider's.
        restitution: f32 = 1.0; at least 0.0,
        /// A contact uses the mean of the body's friction and the collider's.
        friction: f32 = 0.55; at least 0.0,
        /// The layers that it is on, a bit for each.
        layer: u32 = DEFAULT_LAYER,
        /// The layers that it touches.
        mask: u32 = DEFAULT_MASK,
        /// How its owner recoils.
        recoil: RecoilDef = RecoilDef::new(),
        /// A number of your own, kept with the collider.
        user_data: u64 = 0,
    }
    optional {
        /// A body of the same world that recoils when the collider is hit.
        owner: BodyId,
    }
    solid {
        /// How far it is turned about its [`position`](Collider::position): clockwise, in degrees.
        /// Only a solid world takes an angle.
        angle: f32 = 0.0,
        /// How fast its surface runs clockwise round it, in px/s, as a conveyor's belt does. It
        /// needs a solid world.
        surface_speed: f32 = 0.0,
        /// Whether it stops only bodies that come from above it, as it is turned. Others pass
        /// through. It needs a solid world.
        one_way: bool = false,
    }
}

definition! {
    /// How a collider's owner reacts to impacts on the collider.
    RecoilDef {
        /// Squash speed for each px/s of closing speed.
        squash: f32 = 0.0; at least 0.0,
        /// The most squash speed from one impact.
        squash_limit: f32 = 3.0; at least 0.0,
        /// Degrees a second of spin for each px/s. If positive, an impact on the left turns the
        /// owner clockwise.
        spin: f32 = 0.0,
        /// The most spin from one impact, in degrees a second.
        spin_limit: f32 = 50.0; at least 0.0,
        /// Slower impacts do nothing, in px/s.
        min_speed: f32 = 0.0; at least 0.0,
    }
}

impl RecoilDef {
    /// The squash speed and the spin, in radians a second, from one impact.
    pub(crate) fn of_impact(&self, speed: f32, hit_on_left: bool) -> (f32, f32) {
        let spin = radians(min(self.spin_limit, speed * self.spin.abs()));
        let clockwise = hit_on_left == (self.spin > 0.0);
        (min(self.squash_limit, speed * self.squash), if clockwise { spin } else { -spin })
    }
}

/// A change to a [`Collider`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ColliderCommand<'a> {
    /// Replaces the outline. The collider jumps there: it does not sweep bodies along.
    Geometry(Geometry<'a>),
    /// Replaces the material.
    Material {
        /// See [`ColliderDef::restitution`].
        restitution: f32,
        /// See [`ColliderDef::friction`].
        friction: f32,
    },
    /// Replaces the layers.
    Filter {
        /// The layers that it is on.
        layer: u32,
        /// The layers that it touches.
        mask: u32,
    },
    /// Replaces the user data.
    UserData(u64),
    /// Takes the collider somewhere during the next tick, pushing and dragging what it touches. It
    /// needs a solid world.
    #[cfg(feature = "solid")]
    Move {
        /// See [`Collider::position`].
        position: crate::Vec2,
        /// `None` keeps the angle.
        angle: Option<f32>,
    },
    /// Replaces the [`surface_speed`](ColliderDef::surface_speed). It needs a solid world.
    #[cfg(feature = "solid")]
    SurfaceSpeed(f32),
    /// As [`Move`](Self::Move), but it jumps there.
    #[cfg(feature = "solid")]
    Teleport {
        /// See [`Collider::position`].
        position: crate::Vec2,
        /// `None` keeps the angle.
        angle: Option<f32>,
    },
}

/// A fixed thing that bodies bounce off.
#[derive(Clone, Debug)]
pub struct Collider {
    pub(crate) def: ColliderDef,
    pub(crate) outline: Outline,
    pub(crate) solid: SolidCollider,
}
state!(Collider { def, outline } optional { 0: solid });
hash_as_state!(Collider);

impl Collider {
    pub(crate) fn new(geometry: &Geometry<'_>, def: &ColliderDef) -> Result<Self> {
        Ok(Self {
            def: def.validated()?,
            outline: Outline::new(geometry)?,
            solid: SolidCollider::new(def)?,
        })
    }

    /// Its outline as it was given, before any turn or move.
    pub fn geometry(&self) -> Geometry<'_> {
        self.outline.geometry()
    }

    /// See [`ColliderDef::restitution`].
    pub fn restitution(&self) -> f32 {
        self.def.restitution
    }

    /// See [`ColliderDef::friction`].
    pub fn friction(&self) -> f32 {
        self.def.friction
    }

    /// The layers that it is on, a bit for each.
    pub fn layer(&self) -> u32 {
        self.def.layer
    }

    /// The layers that it touches.
    pub fn mask(&self) -> u32 {
        self.def.mask
    }

    /// The number of your own that is kept with the collider.
    pub fn user_data(&self) -> u64 {
        self.def.user_data
    }

    #[inline]
    pub(crate) fn filter(&self) -> Filter {
        Filter { layer: self.def.layer, mask: self.def.mask }
    }

    /// Follows its view, if it has one, through a tick of `seconds`. Returns whether it changed.
    #[inline]
    pub(crate) fn read_layout(&mut self, world: &World, views: &dyn Views, seconds: f32) -> bool {
        if !self.outline.follows_view() {
            return false;
        }
        let pushes = world.solid.is_solid() && self.outline.inside().is_none();
        let before = self.outline.bounds;
        let max_travel = pushes.then_some(FOLLOW_SPEED * world.def.max_speed * seconds);
        let has_changed = self.outline.read_layout(world, views, max_travel);
        if has_changed && pushes && before != Bounds::EMPTY && self.outline.bounds != Bounds::EMPTY
        {
            self.solid.sweep_to_geometry(self.outline.bounds.centre() - before.centre());
        }
        has_changed
    }

    pub(crate) fn apply(&mut self, command: ColliderCommand<'_>) -> Result<()> {
        match command {
            ColliderCommand::Geometry(geometry) => {
                self.outline = Outline::new(&geometry)?;
                self.solid.recentre();
            }
            ColliderCommand::Material { restitution, friction } => {
                let restitution = restitution.validate("restitution", 0.0)?;
                self.def.friction = friction.validate("friction", 0.0)?;
                self.def.restitution = restitution;
            }
            ColliderCommand::Filter { layer, mask } => self.def = self.def.layer(layer).mask(mask),
            ColliderCommand::UserData(user_data) => self.def.user_data = user_data,
            #[cfg(feature = "solid")]
            ColliderCommand::Move { position, angle } => self.move_to(position, angle)?,
            #[cfg(feature = "solid")]
            ColliderCommand::SurfaceSpeed(speed) => self.solid.set_surface_speed(speed)?,
            #[cfg(feature = "solid")]
            ColliderCommand::Teleport { position, angle } => {
                self.move_to(position, angle)?;
                self.solid.finish_motion();
            }
        }
        Ok(())
    }
}
