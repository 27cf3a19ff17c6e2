//! A space that bodies share, across both screens.

use crate::contract_solver::CacheState;
use crate::definition::{NO_MINIMUM, Validate, definition};
use crate::events::EventQuota;
use crate::math::{Vec2, vec2};
use crate::random::Random;
use crate::snapshot::{NOT_NEGATIVE, Reader, hash_as_state, state};
use crate::solid::SolidWorld;
use crate::{LayoutBox, Result};
use wobble_contracts::{Surface, limits};

definition! {
    /// The options of a new [`World`].
    WorldDef {
        /// In px/s².
        gravity: Vec2 = vec2(0.0, 980.0),
        /// Substeps in each tick, clamped to 1-8. More substeps cost more and leave less
        /// penetration.
        substeps: u32 = 2,
        /// Seeds the random numbers of the world and of its emitters. 0 means 1.
        seed: u32 = 1,
        /// Where the primary screen's top left corner is in the world.
        primary_origin: Vec2 = Vec2::ZERO,
        /// Where the auxiliary screen's top left corner is in the world.
        auxiliary_origin: Vec2 = Vec2::ZERO,
        /// The fastest that a body may move, in px/s; at least 1.
        max_speed: f32 = 6000.0; at least 1.0,
        /// A number of your own, kept with the world.
        user_data: u64 = 0,
    }
    solid {
        /// The solver for its contacts. A solid world needs room for them: see
        /// [`Capacity::contacts`](crate::Capacity::contacts).
        solver: crate::Solver = crate::Solver::Contract,
        /// Whether the still bodies of a solid world go to sleep.
        sleep: bool = true,
    }
    soft {
        /// Lets a solid world hold water. Its drops need room: see
        /// [`Capacity::drops`](crate::Capacity::drops).
        water: crate::WaterDef,
    }
}

/// A change to a [`World`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WorldCommand {
    /// Replaces gravity, in px/s².
    Gravity(Vec2),
    /// Whether the world records events. A new one does.
    Listen(bool),
    /// Moves a screen's top left corner to a point of the world.
    Origin(Surface, Vec2),
    /// Replaces the user data.
    UserData(u64),
    /// Throws bodies away from a point.
    #[cfg(feature = "solid")]
    Explode(crate::Explosion),
}

/// A space that bodies share, across both screens. Objects of different worlds never meet.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) def: WorldDef,
    pub(crate) random: Random,
    pub(crate) quota: EventQuota,
    /// The highest pick order that any body has been given.
    top_pick_order: u64,
    /// The seconds for which nothing has visibly moved, up to [`TIME_TO_REST`].
    rest_time: f32,
    pub(crate) solid: SolidWorld,
    #[cfg(feature = "soft")]
    pub(crate) water: Option<crate::Water>,
    pub(crate) contract_cache: CacheState,
    /// Whether any of its bodies has had extensions. If not, a tick does not look for them.
    pub(crate) uses_extensions: bool,
}
state!(World { def, random, quota, top_pick_order, rest_time in NOT_NEGATIVE, uses_extensions }
    optional { 0: solid, 1: water if "soft" }
    derived { contract_cache: CacheState::INVALID }
    check World::check);
hash_as_state!(World);

/// A world is at rest after this many seconds without visible motion. It is longer than any spring
/// or bounce pauses at its turning point.
const TIME_TO_REST: f32 = 0.25;

impl World {
    pub(crate) fn new(def: &WorldDef) -> Result<Self> {
        let def = def.validated()?.substeps(def.substeps.clamp(1, limits::SUBSTEPS));
        let def = def.seed(def.seed.max(1));
        Ok(Self {
            def,
            random: Random::new(def.seed),
            quota: EventQuota::NEW,
            top_pick_order: 0,
            rest_time: 0.0,
            solid: SolidWorld::new(&def),
            #[cfg(feature = "soft")]
            water: crate::Water::of(&def)?,
            contract_cache: CacheState::INVALID,
            uses_extensions: false,
        })
    }

    fn check(&self, reader: &Reader<'_>) -> Result<()> {
        let has_substeps = (1..=limits::SUBSTEPS).contains(&self.def.substeps);
        reader.require(has_substeps, &"has no substeps, or too many")?;
        reader.require(self.top_pick_order < u64::MAX / 2, &"has run out of pick orders")
    }

    /// In px/s².
    pub fn gravity(&self) -> Vec2 {
        self.def.gravity
    }

    /// Where a screen's top left corner is in the world.
    #[inline]
    pub fn origin(&self, surface: Surface) -> Vec2 {
        match surface {
            Surface::Primary => self.def.primary_origin,
            Surface::Auxiliary => self.def.auxiliary_origin,
        }
    }

    /// A point of a screen, as a point of the world.
    #[inline]
    pub fn to_world(&self, surface: Surface, point: Vec2) -> Vec2 {
        point + self.origin(surface)
    }

    /// Whether the world records events.
    pub fn is_listening(&self) -> bool {
        self.quota.listening
    }

    /// Whether nothing has visibly moved for a quarter of a second, so that a UI can stop asking
    /// for frames. Any call that changes the world ends its rest. It learns of a new layout only
    /// by a tick.
    pub fn is_at_rest(&self) -> bool {
        self.rest_time >= TIME_TO_REST
    }

    /// The number of your own that is kept with the world.
    pub fn user_data(&self) -> u64 {
        self.def.user_data
    }

    pub(crate) fn apply(&mut self, command: WorldCommand) -> Result<()> {
        match command {
            WorldCommand::Gravity(gravity) => {
                self.def.gravity = gravity.validate("gravity", NO_MINIMUM)?
            }
            WorldCommand::Listen(listening) => self.quota.listening = listening,
            WorldCommand::Origin(surface, origin) => {
                *match surface {
                    Surface::Primary => &mut self.def.primary_origin,
                    Surface::Auxiliary => &mut self.def.auxiliary_origin,
                } = origin.validate("origin", NO_MINIMUM)?;
            }
            WorldCommand::UserData(user_data) => self.def.user_data = user_data,
            #[cfg(feature = "solid")]
            WorldCommand::Explode(_) => {}
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn centre_of(&self, layout: &LayoutBox) -> Vec2 {
        self.to_world(layout.surface, layout.centre())
    }

    /// Returns a pick order that is higher than every body's.
    pub(crate) fn next_pick_order(&mut self) -> u64 {
        self.top_pick_order += 1;
        self.top_pick_order
    }

    /// Restarts the rest timer, and makes the next tick visit every body.
    pub(crate) fn end_rest(&mut self) {
        self.rest_time = 0.0;
        self.solid.wake();
    }

    pub(crate) fn add_rest_time(&mut self, seconds: f32) {
        if !self.is_at_rest() {
            self.rest_time += seconds;
        }
    }
}
