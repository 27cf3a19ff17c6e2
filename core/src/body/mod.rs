//! A rigid body, and the views that show it.

mod anchor;
mod command;
mod def;
mod drag;
mod extensions;
mod flight;
mod grab;
mod impact;
mod jelly;
mod mass;
mod motion;
mod pose;
mod presence;
#[cfg(feature = "solid")]
mod solid;
mod view_shape;

pub use anchor::{AnchorDef, AnchorTarget};
pub use command::{BodyCommand, Kick};
pub use def::BodyDef;
pub(crate) use drag::DragSolver;
pub use drag::{DragBounds, DragCommand, DragRules};
pub use flight::Launch;
pub use grab::Grab;
#[cfg(feature = "soft")]
pub(crate) use grab::GrabState;
pub(crate) use grab::TETHERED_INVERSE_MASS_SCALE;
pub(crate) use impact::FLOOR_NORMAL_Y;
pub(crate) use jelly::Impact;
pub use jelly::JellyDef;
pub(crate) use motion::Motion;
pub use pose::Pose;
pub use presence::Transition;
pub use view_shape::ViewShape;

use crate::definition::validate_list;
use crate::filter::Filter;
use crate::math::{Rotation, Vec2, degrees, radians, sanitize};
use crate::snapshot::{NOT_NEGATIVE, Reader, UNIT, hash_as_state, state};
use crate::solid::SolidBody;
use crate::step::DampingFactors;
use crate::{BodyId, BodyView, ColliderId, Error, Event, Result, Shape, Views, World};
use anchor::Anchor;
use extensions::Extensions;
use jelly::Jelly;
use mass::Mass;
use wobble_contracts::limits;
use wobble_contracts::wire::Mode;

/// A thing that moves, collides and wobbles.
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    /// In radians, as are all angles inside the engine.
    pub(crate) angle: f32,
    pub(crate) spin: f32,
    pub(crate) motion: Motion,
    pub(crate) shape: Shape,
    pub(crate) mass: Mass,
    pub(crate) filter: Filter,
    pub(crate) params: BodyParams,
    pub(crate) ghost: Option<ColliderId>,
    /// Substeps since the last floor contact, if there has been one.
    pub(crate) substeps_since_floor: Option<u32>,
    /// Substeps until another hit may be reported.
    pub(crate) hit_cooldown: u32,
    /// The scales for vx and spin at the next floor contact.
    pub(crate) settle: Option<[f32; 2]>,
    /// Of two bodies under a pointer, the one with the higher order is picked. `None` if the body
    /// is not pickable.
    pub(crate) pick_order: Option<u64>,
    pub(crate) jelly: Jelly,
    /// The offset from its position to its posed shape's centre in the last substep, if it could
    /// collide then.
    pub(crate) last_offset: Option<Vec2>,
    pub(crate) solid: SolidBody,
    anchor: Anchor,
    extensions: Extensions,
    views: BodyViews,
    pose: Pose,
    previous_pose: Pose,
    jitter: pose::Jitter,
    user_data: u64,
    damping: DampingFactors,
    /// A temporary mark, which a zone sets and clears while it updates its occupants.
    pub(crate) stayed_in_zone: bool,
}
state!(Body {
    position, velocity, angle, spin, motion, shape, mass, filter, params, ghost, substeps_since_floor,
    hit_cooldown, settle, pick_order, jelly, last_offset, anchor, views, pose, previous_pose, jitter,
    user_data, damping in UNIT,
} optional { 0: extensions, 1: solid } derived { stayed_in_zone: false } check Body::restore);
hash_as_state!(Body);

/// The scalar options of a [`BodyDef`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyParams {
    pub restitution: f32,
    pub friction: f32,
    pub bounce_speed: f32,
    pub hit_speed: f32,
    gravity_scale: f32,
    linear_damping: f32,
    angular_damping: f32,
    max_spin: f32,
}
state!(BodyParams {
    restitution in NOT_NEGATIVE,
    friction in NOT_NEGATIVE,
    bounce_speed in NOT_NEGATIVE,
    hit_speed in NOT_NEGATIVE,
    gravity_scale,
    linear_damping in NOT_NEGATIVE,
    angular_damping in NOT_NEGATIVE,
    max_spin in NOT_NEGATIVE,
});

#[derive(Clone, Debug)]
struct BodyViews(heapless::Vec<BodyView, { limits::BODY_VIEWS }>);

state!(fixed BodyViews { 0 });

impl Body {
    /// Call [`start`](Self::start) once it is in its slot.
    #[inline(always)]
    pub(crate) fn new(def: &BodyDef<'_>) -> Result<Self> {
        let def = def.validated()?;
        if def.view_shape.is_some() && def.views.is_empty() {
            return Err(Error::Missing("a view to take the shape from"));
        }
        #[cfg(feature = "solid")]
        let def = match def.parts {
            [] => def,
            parts => BodyDef { shape: crate::Bulk::shape_of(parts)?, view_shape: None, ..def },
        };
        #[cfg(feature = "solid")]
        let def = if def.kinematic { def.mass(0.0) } else { def };
        let solid = SolidBody::new(&def)?;
        let views = BodyViews(validate_list(def.views, "views")?);
        Ok(Self {
            position: def.position.unwrap_or(Vec2::ZERO).sanitized(),
            velocity: def.velocity.sanitized(),
            angle: sanitize(radians(def.angle)),
            spin: sanitize(radians(def.spin)),
            motion: if def.parked { Motion::Parked } else { Motion::Free },
            shape: def.shape,
            mass: Mass::new(&def),
            filter: Filter { layer: def.layer, mask: def.mask },
            params: BodyParams {
                restitution: def.restitution,
                friction: def.friction,
                bounce_speed: def.bounce_speed,
                hit_speed: def.hit_speed,
                gravity_scale: def.gravity_scale,
                linear_damping: def.linear_damping,
                angular_damping: def.angular_damping,
                max_spin: radians(def.max_spin),
            },
            ghost: def.ghost,
            substeps_since_floor: None,
            hit_cooldown: 0,
            settle: None,
            pick_order: def.pickable.then_some(0),
            jelly: Jelly::new(def.jelly),
            last_offset: None,
            solid,
            anchor: Anchor::new(def.anchor, def.position.is_none()),
            extensions: Extensions::new(def.view_shape),
            views,
            pose: Pose::REST,
            previous_pose: Pose::REST,
            jitter: pose::Jitter::NONE,
            user_data: def.user_data,
            damping: DampingFactors::default(),
            stayed_in_zone: false,
        })
    }

    /// Finishes a new body. A body is large, so doing this in place saves copying it.
    pub(crate) fn start(&mut self, world: &mut World) {
        if let AnchorTarget::Point(home) = self.anchor.def.target {
            self.set_home(home);
        }
        self.reset_poses();
        self.set_pick_order(world.next_pick_order());
        world.uses_extensions |= self.has_extensions();
    }

    /// Finishes a body that has been read from a snapshot.
    fn restore(&mut self, reader: &Reader<'_>) -> Result<()> {
        let is_possible = match self.shape {
            #[cfg(feature = "solid")]
            Shape::Parts(_) => self.extensions.view_shape.is_none(),
            shape => shape.is_well_formed(),
        };
        reader.require(is_possible, &"has an impossible shape")?;
        self.mass = self.mass.with_shape(self.shape);
        let BodyParams { linear_damping, angular_damping, .. } = self.params;
        self.damping = DampingFactors::new(linear_damping, angular_damping, self.damping.h);
        Ok(())
    }

    /// The position in the world, in px.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The centre of mass in the world. It equals the position, unless the body is made of parts.
    /// The body's velocity is the velocity of this point.
    #[inline]
    pub fn centre_of_mass(&self) -> Vec2 {
        self.centre_offset().map_or(self.position, |offset| self.position + offset)
    }

    /// The event of its landing where it is now.
    #[inline]
    pub(crate) fn land_event(&self, id: BodyId, speed: f32) -> Event {
        Event::Land { body: id, position: self.position, speed: sanitize(speed) }
    }

    /// The offset from its position to its centre of mass, if they differ.
    #[inline]
    pub(crate) fn centre_offset(&self) -> Option<Vec2> {
        let centre = self.local_centre();
        (centre != Vec2::ZERO).then(|| Rotation::new(self.angle).apply(centre))
    }

    /// Its centre of mass, in its own frame.
    #[inline]
    pub(crate) fn local_centre(&self) -> Vec2 {
        match self.shape {
            #[cfg(feature = "solid")]
            Shape::Parts(bulk) => bulk.centre,
            _ => Vec2::ZERO,
        }
    }

    /// Clockwise, in degrees. It is not wrapped: two turns are 720.
    pub fn angle(&self) -> f32 {
        sanitize(degrees(self.angle))
    }

    /// In px/s.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The length of the velocity, in px/s.
    pub fn speed(&self) -> f32 {
        sanitize(self.velocity.length())
    }

    /// Clockwise, in degrees a second.
    pub fn spin(&self) -> f32 {
        sanitize(degrees(self.spin))
    }

    /// Its outline, before any jelly.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// As given, or from its density and shape. Zero means that nothing can push it.
    pub fn mass(&self) -> f32 {
        self.mass.amount(self.shape)
    }

    /// See [`BodyDef::restitution`].
    pub fn restitution(&self) -> f32 {
        self.params.restitution
    }

    /// See [`BodyDef::friction`].
    pub fn friction(&self) -> f32 {
        self.params.friction
    }

    /// The layers that it is on, a bit for each.
    pub fn layer(&self) -> u32 {
        self.filter.layer
    }

    /// The layers that it touches.
    pub fn mask(&self) -> u32 {
        self.filter.mask
    }

    /// What is moving the body.
    pub fn mode(&self) -> Mode {
        match self.motion {
            Motion::Held(_) => Mode::Grabbed,
            Motion::Flying(_) => Mode::Flight,
            _ if self.anchor.exists() => Mode::Anchored,
            _ => Mode::Free,
        }
    }

    /// Where its anchor pulls it. A layout anchor has no home until its view is laid out.
    pub fn home(&self) -> Option<Vec2> {
        self.anchor.home
    }

    /// Whether it is in the middle of a hop.
    pub fn is_airborne(&self) -> bool {
        matches!(self.motion, Motion::Hopping)
    }

    /// Whether it is waiting for a command to wake it.
    #[inline]
    pub fn is_parked(&self) -> bool {
        matches!(self.motion, Motion::Parked)
    }

    /// Seconds since it last met a collider from above, if it ever has.
    pub fn seconds_since_floor(&self) -> Option<f32> {
        self.substeps_since_floor.map(|substeps| substeps as f32 * self.damping.h)
    }

    /// The collider that it is still passing through.
    pub fn ghost(&self) -> Option<ColliderId> {
        self.ghost
    }

    /// The number of your own that is kept with the body.
    pub fn user_data(&self) -> u64 {
        self.user_data
    }

    /// The views that show it.
    pub fn views(&self) -> &[BodyView] {
        &self.views.0
    }

    pub(crate) fn set_pick_order(&mut self, order: u64) {
        self.pick_order = self.pick_order.and(Some(order));
    }

    pub(crate) fn release_views(&self, views: &mut dyn Views) {
        self.views.0.iter().for_each(|body_view| views.release(body_view.view));
    }
}
