//! A world's water.

use crate::definition::definition;
use crate::filter::{DEFAULT_LAYER, DEFAULT_MASK, Filter};
use crate::math::{Vec2, clamp, sanitize};
use crate::snapshot::{NOT_NEGATIVE, Reader, state};
use crate::storage::{Grouped, Slot};
use crate::{Error, Result, Solver, World, WorldDef};

const DROP_SIZE_RANGE: [f32; 2] = [1.0, 256.0];
const DENSITY_RANGE: [f32; 2] = [1e-6, 1e6];
/// More would overshoot within a microstep.
const MAX_VISCOSITY: f32 = 100.0;
const MAX_PRESSURE_INTERVAL: u32 = 3;
/// Compressed drops are stiffer, and need a substep more for each fraction of this size.
const COMPRESSION_PER_SUBSTEP: f32 = 0.055;
const MAX_EXTRA_SUBSTEPS: u32 = 6;

definition! {
    /// The options of a world's [`Water`]: see [`WorldDef::water`](crate::WorldDef::water).
    WaterDef {
        /// The distance between drops, in px, clamped to 1-256. A drop fills a square of this side.
        drop_size: f32 = 8.0,
        /// Mass for each px². A body floats if its own density is less.
        density: f32 = 1.0,
        /// How fast a drop takes on the velocity of what is around it, in 1/s. It is clamped to
        /// 0-100, which runs like syrup.
        viscosity: f32 = 6.0,
        /// The microsteps between two updates of the pressure, clamped to 1-3. At 2 the water costs
        /// less, and its own weight compresses it four times as much.
        pressure_interval: u32 = 1,
        /// The layers that it is on, a bit for each.
        layer: u32 = DEFAULT_LAYER,
        /// The layers that it touches.
        mask: u32 = DEFAULT_MASK,
    }
}

/// The water of a world. [`Physics::drops`](crate::Physics::drops) lists its drops.
#[derive(Clone, Copy, Debug)]
pub struct Water {
    pub(crate) def: WaterDef,
    /// How long every drop has stayed near its rest position, in seconds.
    pub(crate) rest_time: f32,
    pub(crate) is_asleep: bool,
    pub(crate) splash: f32,
    /// The fraction by which its drops have lately been compressed, weighted by their pressures.
    pub(crate) compression: f32,
}
state!(Water { def, rest_time in NOT_NEGATIVE, is_asleep, splash in NOT_NEGATIVE, compression in NOT_NEGATIVE } check Water::check);

impl Water {
    /// The water of a new world.
    pub(crate) fn of(world: &WorldDef) -> Result<Option<Self>> {
        if world.water.is_some() && world.solver != Solver::Solid {
            return Err(Error::NeedsSolid("water"));
        }
        world.water.as_ref().map(Self::new).transpose()
    }

    fn check(&mut self, reader: &Reader<'_>) -> Result<()> {
        reader.require(Self::new(&self.def)?.def == self.def, Reader::OUT_OF_RANGE)
    }

    fn new(def: &WaterDef) -> Result<Self> {
        let mut def = def.validated()?;
        def.drop_size = clamp(def.drop_size, DROP_SIZE_RANGE[0], DROP_SIZE_RANGE[1]);
        def.density = clamp(def.density, DENSITY_RANGE[0], DENSITY_RANGE[1]);
        def.viscosity = sanitize(clamp(def.viscosity, 0.0, MAX_VISCOSITY));
        def.pressure_interval = def.pressure_interval.clamp(1, MAX_PRESSURE_INTERVAL);
        Ok(Self { def, rest_time: 0.0, is_asleep: true, splash: 0.0, compression: 0.0 })
    }

    /// See [`WaterDef::drop_size`].
    pub fn drop_size(&self) -> f32 {
        self.def.drop_size
    }

    /// Whether it has been still for long enough that the solver leaves it alone.
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    /// How hard it was struck in the last tick, for choosing a sound. It is the sum of the drops'
    /// sudden changes of velocity, in px/s, and is zero while it flows smoothly.
    pub fn splash(&self) -> f32 {
        self.splash
    }

    pub(crate) fn wake(&mut self) {
        self.is_asleep = false;
        self.rest_time = 0.0;
    }

    /// What its world must take beyond its own substeps, to keep it stable.
    pub(crate) fn extra_substeps(&self) -> u32 {
        ((self.compression * (1.0 / COMPRESSION_PER_SUBSTEP)) as u32).min(MAX_EXTRA_SUBSTEPS)
    }

    pub(crate) fn drop_mass(&self) -> f32 {
        self.def.density * self.def.drop_size * self.def.drop_size
    }

    pub(crate) fn filter(&self) -> Filter {
        Filter { layer: self.def.layer, mask: self.def.mask }
    }
}

impl World {
    /// Its water, if it was defined with any.
    pub fn water(&self) -> Option<&Water> {
        self.water.as_ref()
    }
}

/// One particle of water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Droplet {
    pub(crate) world: Slot,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    /// Where it was when the water last moved.
    pub(crate) rest_position: Vec2,
}
state!(fixed Droplet { position, velocity, rest_position } derived { world: Slot::FIRST });

impl Droplet {
    /// In the world.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// In px/s.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Moves it, within [`Physics::retain_drops`](crate::Physics::retain_drops). NaN counts as zero.
    pub fn set_position(&mut self, position: Vec2) {
        self.position = position.sanitized();
    }

    /// Replaces its velocity, in the same way.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.velocity = velocity.sanitized();
    }
}

impl Grouped for Droplet {
    const BLANK: Self = Self {
        world: Slot::FIRST,
        position: Vec2::ZERO,
        velocity: Vec2::ZERO,
        rest_position: Vec2::ZERO,
    };

    fn owner(&self) -> Slot {
        self.world
    }
}
