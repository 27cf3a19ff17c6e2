//! A pool of views animated as particles.

use crate::definition::{NO_MINIMUM, Validate, definition, validate_list};
use crate::math::{Vec2, decay, min, radians, vec2};
use crate::particle::Particle;
use crate::random::Random;
use crate::snapshot::{NOT_NEGATIVE, Reader, hash_as_state, state};
use crate::storage::Slot;
use crate::{LayoutBox, Result, ViewId, Views, World};
use heapless::Vec;
use wobble_contracts::limits;
use wobble_contracts::wire::{AlphaCurve, ScaleCurve};

definition! {
    /// The options of a new [`Emitter`]. Each particle picks evenly from each `[low, high]` range.
    EmitterDef<'a> {
        /// Up to 64 views, one for each particle that can live at once.
        views: &'a [ViewId] = &[],
        /// Up to 16 of the toolkit's texture numbers.
        textures: &'a [i32] = &[],
        /// In seconds; at least 0.01.
        life: [f32; 2] = [0.6, 0.8]; at least 0.01,
        /// In px/s.
        speed: [f32; 2] = [100.0, 200.0],
        /// The view's scale.
        size: [f32; 2] = [1.0, 1.0],
        /// In degrees a second, either way.
        spin: [f32; 2] = [0.0, 0.0],
        /// How fast the velocity decays, in 1/s.
        drag: f32 = 0.0; at least 0.0,
        /// In px/s². Particles do not feel the world's.
        gravity: Vec2 = Vec2::ZERO,
        /// How the size changes with age.
        scale_curve: ScaleCurve = ScaleCurve::Constant,
        /// How the opacity changes with age.
        alpha_curve: AlphaCurve = AlphaCurve::Fade,
        /// The direction of a stream, in degrees clockwise from the right.
        stream_angle: f32 = -90.0,
        /// The width of a stream's cone, in degrees.
        stream_spread: f32 = 30.0,
        /// A number of your own, kept with the emitter.
        user_data: u64 = 0,
    }
}

definition! {
    /// A fan of particles from one point.
    Burst {
        /// In the world.
        at: Vec2 = Vec2::ZERO,
        /// Clamped to 64.
        count: u32 = 1,
        /// The middle of the fan, in degrees clockwise from the right.
        angle: f32 = -90.0,
        /// The width of the fan, in degrees.
        spread: f32 = 360.0,
        /// Multiplies the emitter's speeds.
        speed_scale: f32 = 1.0,
    }
}

/// A change to an [`Emitter`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EmitterCommand {
    /// Spawns particles at once.
    Burst(Burst),
    /// Spawns particles steadily over a rectangle.
    Stream {
        /// Particles a second, clamped to 10,000. Zero stops the stream.
        rate: f32,
        /// The rectangle's top left corner, in the world.
        position: Vec2,
        /// The rectangle's width and height.
        size: Vec2,
    },
    /// Replaces the user data.
    UserData(u64),
}

#[derive(Clone, Copy, Debug, Default)]
struct Stream {
    rate: f32,
    position: Vec2,
    size: Vec2,
    /// How many particles are due, including a fraction of one.
    due: f32,
}
state!(Stream { rate in 0.0..=limits::STREAM_RATE, position, size, due in NOT_NEGATIVE });

/// A pool of views animated as particles. They touch nothing.
#[derive(Clone, Debug)]
pub struct Emitter {
    /// The definition without its lists, which are stored in `textures` and `pool`.
    def: EmitterDef<'static>,
    textures: Vec<i32, { limits::EMITTER_TEXTURES }>,
    pool: Vec<(ViewId, Option<Particle>), { limits::EMITTER_VIEWS }>,
    /// Where the search for an idle view starts.
    cursor: u8,
    stream: Stream,
    random: Random,
}

/// The golden-ratio multiplier, which spreads slot numbers over a seed's bits.
const SEED_SPREAD: u32 = 0x9e37_79b9;

impl Emitter {
    pub(crate) fn new(def: &EmitterDef<'_>, world: &World, slot: Slot) -> Result<Self> {
        let views: Vec<_, { limits::EMITTER_VIEWS }> = validate_list(def.views, "views")?;
        Ok(Self {
            def: EmitterDef { views: &[], textures: &[], ..def.validated()? },
            textures: validate_list(def.textures, "textures")?,
            pool: views.iter().map(|&view| (view, None)).collect(),
            cursor: 0,
            stream: Stream::default(),
            random: Random::new(
                world.def.seed ^ u32::from(slot.number()).wrapping_mul(SEED_SPREAD),
            ),
        })
    }

    fn check(&self, reader: &Reader<'_>) -> Result<()> {
        let is_in_pool = usize::from(self.cursor) < self.pool.len().max(1);
        reader.require(is_in_pool, &"has a cursor past its views")
    }

    /// How many particles are alive.
    pub fn particles(&self) -> usize {
        self.pool.iter().filter(|(_, particle)| particle.is_some()).count()
    }

    /// The number of your own that is kept with the emitter.
    pub fn user_data(&self) -> u64 {
        self.def.user_data
    }

    pub(crate) fn apply(&mut self, command: EmitterCommand) -> Result<()> {
        match command {
            EmitterCommand::Burst(burst) => self.burst(&burst.validated()?),
            EmitterCommand::Stream { rate, position, size } => {
                let rate = min(rate.validate("rate", 0.0)?, limits::STREAM_RATE);
                self.stream = Stream {
                    rate,
                    position: position.validate("position", NO_MINIMUM)?,
                    size: size.validate("size", 0.0)?,
                    due: if rate > 0.0 { self.stream.due } else { 0.0 },
                };
            }
            EmitterCommand::UserData(user_data) => self.def.user_data = user_data,
        }
        Ok(())
    }

    fn burst(&mut self, burst: &Burst) {
        let count = burst.count.min(limits::BURST_COUNT);
        for nth in 0..count {
            let across = (nth as f32 + self.random.unit()) / count as f32 - 0.5;
            self.spawn(burst.at, burst.angle + burst.spread * across, burst.speed_scale);
        }
    }

    /// Takes the first idle view from the cursor, or else the one at the cursor.
    fn spawn(&mut self, position: Vec2, degrees: f32, speed_scale: f32) {
        if self.pool.is_empty() {
            return;
        }
        let cursor = usize::from(self.cursor);
        let mut from_cursor = (cursor..self.pool.len()).chain(0..cursor);
        let index = from_cursor.find(|&index| self.pool[index].1.is_none()).unwrap_or(cursor);
        self.pool[index].1 = Some(Particle::spawn(
            position,
            radians(degrees),
            speed_scale,
            &self.def,
            &self.textures,
            &mut self.random,
        ));
        self.cursor = ((index + 1) % self.pool.len()) as u8;
    }

    /// Runs the stream and moves the particles. Returns whether the emitter is doing anything.
    pub(crate) fn advance(&mut self, seconds: f32) -> bool {
        let Stream { rate, position, size, due } = self.stream;
        self.stream.due = min(due + rate * seconds, self.pool.len() as f32);
        while self.stream.due >= 1.0 {
            self.stream.due -= 1.0;
            let from = position + vec2(self.random.unit() * size.x, self.random.unit() * size.y);
            let across = self.random.unit() - 0.5;
            self.spawn(from, self.def.stream_angle + self.def.stream_spread * across, 1.0);
        }

        let damping = decay(self.def.drag, seconds);
        let mut busy = rate > 0.0;
        for (_, particle) in &mut self.pool {
            busy |= particle.is_some();
            particle.take_if(|particle| !particle.advance(seconds, damping, self.def.gravity));
        }
        busy
    }

    pub(crate) fn write_poses(&self, world: &World, views: &mut dyn Views) {
        for &(view, ref particle) in &self.pool {
            match particle {
                None => views.set_particle(view, None),
                Some(particle) => {
                    if let Some(layout) = LayoutBox::of(view, views) {
                        let pose = particle.pose(world.centre_of(&layout), &self.def);
                        views.set_particle(view, Some(&pose));
                    }
                }
            }
        }
    }

    pub(crate) fn release_views(&self, views: &mut dyn Views) {
        self.pool.iter().for_each(|&(view, _)| views.release(view));
    }
}

state!(Emitter { def, textures, pool, cursor, stream, random } check Emitter::check);
hash_as_state!(Emitter);
