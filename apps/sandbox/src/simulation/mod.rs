//! Runs a scene in the physics engine.

mod edges;
mod glasses;
mod islands;
mod jelly;
mod joints;
mod moment;
mod motors;
mod packed;
mod sync;
mod timeline;
mod water;

pub use moment::Moment;

use crate::math::turned;
use crate::scene::Shape;
use crate::scene::{Parameter, Puzzle, Scene, ShapeId, State};
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use motors::Shuttle;
use timeline::Timeline;
use wobble_contracts::frame::Affine;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{FRAME_RATE, input::Tilt, limits};
use wobble_core::Event;
use wobble_core::{
    Body, BodyCommand, BodyId, Capacity, ColliderId, Explosion, JointId, Physics, Result, Solver,
    Vec2, WorldCommand, WorldDef, WorldId, ZoneId, vec2,
};
use wobble_kit::{AffineExt, at, body_transform, boxed_physics};

/// The maximum speed of a body, in px/s.
pub const MAX_SPEED: f32 = 2400.0;
/// The capacity for convex parts, enough for a full scene of drawn shapes.
const PARTS: usize = Scene::SHAPES * limits::BODY_PARTS;
const CONTACTS: usize = Scene::SHAPES * 12;
const WALLS: usize = 4;
/// Slow motion takes this many ticks for each default one.
const SLOW_MOTION_FACTOR: u32 = 4;

/// The player's input to one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct TickInput {
    pub is_slow: bool,
    pub tilt: Tilt,
    /// The direction of driven motors: −1, 0 or 1.
    pub drive: i8,
}

/// Identifies an island by the index of its first shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct IslandId(usize);

/// A shape's body in the engine, and its current state.
#[derive(Clone, Debug)]
pub struct ShapeBody {
    pub body: BodyId,
    pub state: State,
    /// The transform to draw it with, including jelly deformation.
    pub transform: Affine,
    pub is_asleep: bool,
    /// Whether it runs as a soft body.
    pub is_soft: bool,
    /// The island that it belongs to.
    island: IslandId,
}

impl ShapeBody {
    fn new(id: BodyId, body: &Body, is_soft: bool, island: IslandId) -> Self {
        let mut shape_body = Self {
            body: id,
            state: State::default(),
            transform: Affine::IDENTITY,
            is_asleep: false,
            is_soft,
            island,
        };
        shape_body.read_body(body, false);
        shape_body
    }

    fn read_body(&mut self, body: &Body, is_wobbly: bool) {
        let position = body.position();
        let angle = body.angle();
        self.state = State { position, angle, velocity: body.velocity(), spin: body.spin() };
        self.transform = if is_wobbly { body_transform(body) } else { at(position).turned(angle) };
        self.is_asleep = body.is_asleep() || body.mass() == 0.0;
    }
}

/// The physics engine, kept in step with a scene. Its lists of shapes, joints and terrain are
/// parallel to the scene's.
#[derive(Debug)]
pub struct Simulation {
    physics: Box<Physics>,
    world: WorldId,
    scene: Scene,
    /// The scene's hash, cached because it is too costly to compute every frame.
    scene_hash: u64,
    /// The shapes' ids, for the timeline.
    ids: Rc<[ShapeId]>,
    shapes: Vec<ShapeBody>,
    joints: Vec<JointId>,
    terrain: Vec<ColliderId>,
    walls: Vec<ColliderId>,
    glasses: Vec<ColliderId>,
    /// The sources and drains.
    plumbing: Vec<ZoneId>,
    /// Increases whenever the drops may have changed. It is only for drawing.
    water_version: u32,
    drive: i8,
    shuttles: Vec<Shuttle>,
    /// The ticks of slow motion that have passed. It is only for drawing.
    clock: u32,
    timeline: Timeline,
}

impl Simulation {
    pub fn new(scene: Scene) -> Result<Self> {
        let capacity = Capacity::new().bodies(Scene::SHAPES as u32).joints(Scene::JOINTS as u32);
        let capacity = capacity.colliders((Scene::GROUNDS + WALLS + Puzzle::GOALS) as u32);
        let capacity = capacity.soft_bodies(Scene::SOFT_SHAPES as u32).drops(Scene::DROPS as u32);
        let capacity = capacity.zones((Scene::TAPS + Scene::DRAINS) as u32);
        let mut physics = boxed_physics(capacity.parts(PARTS as u32).contacts(CONTACTS as u32));
        let world = physics.create_world(
            &WorldDef::new()
                .solver(Solver::Solid)
                .sleep(true)
                .max_speed(MAX_SPEED)
                .water(water::water_def()),
        )?;

        let mut simulation = Self {
            physics,
            world,
            scene: Scene::default(),
            scene_hash: 0,
            ids: Rc::default(),
            shapes: Vec::new(),
            joints: Vec::new(),
            terrain: Vec::new(),
            walls: Vec::new(),
            glasses: Vec::new(),
            plumbing: Vec::new(),
            water_version: 0,
            drive: 0,
            shuttles: Vec::new(),
            clock: 0,
            timeline: Timeline::default(),
        };
        simulation.build_walls()?;
        simulation.set(scene)?;
        simulation.restart_water()?;
        Ok(simulation)
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn shapes(&self) -> &[ShapeBody] {
        &self.shapes
    }

    /// The present state of each shape.
    pub fn states(&self) -> Vec<State> {
        self.shapes.iter().map(|shape_body| shape_body.state).collect()
    }

    pub fn joints(&self) -> &[JointId] {
        &self.joints
    }

    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    pub fn world(&self) -> WorldId {
        self.world
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The body of the shape with this id.
    pub fn shape_body(&self, id: ShapeId) -> Option<&ShapeBody> {
        self.shapes.get(self.scene.index_of(id)?)
    }

    /// The shapes at `point`, front to back; then those that are within `slop` px of it.
    pub fn shapes_at(&self, point: Vec2, slop: f32) -> impl Iterator<Item = ShapeId> {
        let within = move |slop: f32| {
            let is_hit = move |(shape, shape_body): &(&Shape, &ShapeBody)| {
                self.touches(shape, shape_body, point, slop)
            };
            self.scene
                .shapes
                .iter()
                .zip(&self.shapes)
                .rev()
                .filter(is_hit)
                .map(|(shape, _)| shape.id)
        };
        within(0.0).chain(within(slop))
    }

    /// Gives a command to a shape's body, if there is still such a shape.
    pub fn command(&mut self, id: ShapeId, command: BodyCommand) -> Result<()> {
        let Some(body) = self.shape_body(id).map(|shape_body| shape_body.body) else {
            return Ok(());
        };
        self.physics.apply(body, command)
    }

    pub fn explode(&mut self, explosion: Explosion) -> Result<()> {
        self.physics.apply(self.world, WorldCommand::Explode(explosion))
    }

    /// The seconds that the last tick took.
    pub fn tick_length(&self) -> f32 {
        1.0 / self.physics.tick_rate() as f32
    }

    /// The seconds for which it has run, from zero again each hour. Belts are drawn by it.
    pub fn seconds(&self) -> f32 {
        const RATE: u32 = FRAME_RATE * SLOW_MOTION_FACTOR;
        let rewound = self.timeline.back() as u32 * SLOW_MOTION_FACTOR;
        (self.clock.wrapping_sub(rewound) % (3600 * RATE)) as f32 / RATE as f32
    }

    pub fn gravity(&self) -> Vec2 {
        self.physics.world(self.world).map_or(Vec2::ZERO, |world| world.gravity())
    }

    /// Advances one frame. Read its events with [`take_event`](Self::take_event).
    pub fn tick(&mut self, TickInput { is_slow, tilt, drive }: TickInput) -> Result<()> {
        self.physics.set_tick_rate(FRAME_RATE * if is_slow { SLOW_MOTION_FACTOR } else { 1 })?;
        let world = &self.scene.world;
        let down = turned(vec2(0.0, 1.0), -world[Parameter::Tilt])
            + vec2(tilt.x.into(), tilt.y.into()) * 0.001;
        let gravity = (down * world[Parameter::Gravity]).sanitized();
        if gravity != self.gravity() {
            self.physics.apply(self.world, WorldCommand::Gravity(gravity))?;
        }
        if core::mem::replace(&mut self.drive, drive) != drive {
            self.run_motors()?;
        }
        self.turn_shuttles()?;
        self.clock = self.clock.wrapping_add(if is_slow { 1 } else { SLOW_MOTION_FACTOR });
        self.timeline.forget_future();
        if self.timeline.is_empty() {
            self.record();
        }
        let was_water_moving = self.is_water_moving();
        self.physics.tick(&mut ());

        let mut has_moved = was_water_moving || self.is_water_moving();
        if has_moved {
            self.water_version = self.water_version.wrapping_add(1);
            self.apply_edges_to_water()?;
        }
        for (shape_body, shape) in self.shapes.iter_mut().zip(&self.scene.shapes) {
            let body = self.physics.body(shape_body.body)?;
            let is_still = shape_body.is_asleep && (body.is_asleep() || shape.material.is_fixed);
            let is_wobbly = shape.material.is_jelly() && !shape_body.is_soft;
            if !is_still || is_wobbly {
                shape_body.read_body(body, is_wobbly);
            }
            has_moved |= !is_still;
        }
        if has_moved {
            self.apply_edges()?;
            self.record();
        }
        Ok(())
    }

    pub fn take_event(&mut self) -> Option<Event> {
        self.physics.take_event()
    }
}

impl StateHash for Simulation {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&*self.physics).add(&self.scene_hash).add(&self.drive).add(&self.timeline);
    }
}
