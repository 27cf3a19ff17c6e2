//! A scene, running in the engine.

mod build;
mod edges;
mod islands;
mod motors;
mod timeline;

use crate::form::Polygon;
use crate::numbers::turned;
use crate::scene::Shape;
use crate::scene::{Dial, Scene, ShapeId, State};
use alloc::{boxed::Box, vec::Vec};
use timeline::Timeline;
use wobble_contracts::frame::Affine;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{FRAME_RATE, input::Tilt};
use wobble_core::Event;
use wobble_core::{
    Body, BodyCommand, BodyId, Capacity, ColliderId, Explosion, JointId, Physics, Result, Solver,
    Vec2, WorldCommand, WorldDef, WorldId, vec2,
};
use wobble_kit::{AffineExt, at, body_transform, boxed_physics};

/// Fast enough to cross a screen in a blink, in px/s.
pub const TOP_SPEED: f32 = 2400.0;
/// Room for a full scene of freehand shapes in a heap.
const PARTS: usize = Scene::SHAPES * (Polygon::CORNERS - 2);
const CONTACTS: usize = Scene::SHAPES * 12;
const WALLS: usize = 4;
/// Slow motion takes this many ticks for each usual one.
const SLOWNESS: u32 = 4;

/// What the player does to the whole world during a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    pub is_slow: bool,
    pub tilt: Tilt,
    /// Which way driven motors turn: −1, 0 or 1.
    pub drive: i8,
}

/// A shape as it is now.
#[derive(Clone, Debug)]
pub struct Live {
    pub body: BodyId,
    pub state: State,
    /// Where to draw it, wobble included.
    pub transform: Affine,
    pub is_asleep: bool,
    /// The same for all shapes that joints hold together.
    island: usize,
}

impl Live {
    fn new(id: BodyId, body: &Body) -> Self {
        let mut live = Self {
            body: id,
            state: State::default(),
            transform: Affine::IDENTITY,
            is_asleep: false,
            island: 0,
        };
        live.read(body, false);
        live
    }

    fn read(&mut self, body: &Body, is_jelly: bool) {
        let position = body.position();
        let angle = body.angle();
        self.state = State { position, angle, velocity: body.velocity(), spin: body.spin() };
        self.transform = if is_jelly { body_transform(body) } else { at(position).turned(angle) };
        self.is_asleep = body.is_asleep() || body.mass() == 0.0;
    }
}

/// The engine, kept in step with a scene. Each list goes with one of the scene's, item by item.
#[derive(Debug)]
pub struct Stage {
    physics: Box<Physics>,
    world: WorldId,
    scene: Scene,
    /// The scene's hash, which would cost too much to work out every frame.
    digest: u64,
    shapes: Vec<Live>,
    joints: Vec<JointId>,
    terrain: Vec<ColliderId>,
    walls: Vec<ColliderId>,
    drive: i8,
    timeline: Timeline,
}

impl Stage {
    pub fn new(scene: Scene) -> Result<Self> {
        let capacity = Capacity::new().bodies(Scene::SHAPES as u32).joints(Scene::JOINTS as u32);
        let capacity = capacity.colliders((Scene::GROUNDS + WALLS) as u32);
        let mut physics = boxed_physics(capacity.parts(PARTS as u32).contacts(CONTACTS as u32));
        let world = physics.create_world(
            &WorldDef::new().solver(Solver::Solid).sleep(true).max_speed(TOP_SPEED),
        )?;
        let (empty, shapes, joints, terrain, walls, timeline) = Default::default();
        let mut stage = Self {
            physics,
            world,
            scene: empty,
            digest: 0,
            shapes,
            joints,
            terrain,
            walls,
            drive: 0,
            timeline,
        };
        stage.build_walls()?;
        stage.set(scene).map(|_| stage)
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn shapes(&self) -> &[Live] {
        &self.shapes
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

    /// The shape with this id, as it is now.
    pub fn live(&self, id: ShapeId) -> Option<&Live> {
        self.shapes.get(self.scene.index_of(id)?)
    }

    /// The shapes at `point`, front to back; then those that are within `slop` px of it.
    pub fn under(&self, point: Vec2, slop: f32) -> impl Iterator<Item = ShapeId> {
        let within = move |slop: f32| {
            let is_hit = move |(shape, live): &(&Shape, &Live)| {
                let reach = shape.form.reach + slop;
                (point - live.state.position).length_squared() <= reach * reach
                    && shape.form.contains(live.state.to_own(point), slop)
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
        let Some(body) = self.live(id).map(|live| live.body) else { return Ok(()) };
        self.physics.apply(body, command)
    }

    pub fn explode(&mut self, explosion: Explosion) -> Result<()> {
        self.physics.apply(self.world, WorldCommand::Explode(explosion))
    }

    /// The seconds that the last tick took.
    pub fn tick_length(&self) -> f32 {
        1.0 / self.physics.tick_rate() as f32
    }

    pub fn gravity(&self) -> Vec2 {
        self.physics.world(self.world).map_or(Vec2::ZERO, |world| world.gravity())
    }

    /// Advances one frame. Its events wait in the engine.
    pub fn tick(&mut self, Steering { is_slow, tilt, drive }: Steering) -> Result<()> {
        self.physics.set_tick_rate(FRAME_RATE * if is_slow { SLOWNESS } else { 1 })?;
        let world = &self.scene.world;
        let down =
            turned(vec2(0.0, 1.0), -world[Dial::Tilt]) + vec2(tilt.x.into(), tilt.y.into()) * 0.001;
        let gravity = (down * world[Dial::Gravity]).tamed();
        if gravity != self.gravity() {
            self.physics.apply(self.world, WorldCommand::Gravity(gravity))?;
        }
        if core::mem::replace(&mut self.drive, drive) != drive {
            self.run_motors()?;
        }
        self.timeline.begin(&self.scene.shapes, &self.shapes);
        self.physics.tick(&mut ());

        let mut has_moved = false;
        for (live, shape) in self.shapes.iter_mut().zip(&self.scene.shapes) {
            let body = self.physics.body(live.body)?;
            let is_still = live.is_asleep && (body.is_asleep() || shape.stuff.is_fixed);
            if !is_still || shape.stuff.is_jelly {
                live.read(body, shape.stuff.is_jelly);
            }
            has_moved |= !is_still;
        }
        if has_moved {
            self.mend_tears()?;
            self.mind_edges()?;
            self.timeline.record(&self.scene.shapes, &self.shapes);
        }
        Ok(())
    }

    pub fn take_event(&mut self) -> Option<Event> {
        self.physics.take_event()
    }

    /// Puts every shape back at its start.
    pub fn restart(&mut self) -> Result<()> {
        self.timeline.clear();
        self.restart_islands(|_| true)
    }

    /// Shows the moment that is `frames` before the last. The next tick goes on from there.
    pub fn scrub(&mut self, frames: usize) -> Result<()> {
        if self.timeline.seek(frames) {
            for index in 0..self.shapes.len() {
                self.put(index, self.timeline.state_of(&self.scene.shapes[index]))?;
            }
        }
        Ok(())
    }

    fn put(
        &mut self,
        index: usize,
        State { position, angle, velocity, spin }: State,
    ) -> Result<()> {
        let live = &mut self.shapes[index];
        self.physics.apply(live.body, BodyCommand::Teleport { position, angle: Some(angle) })?;
        if !self.scene.shapes[index].stuff.is_fixed {
            self.physics.apply(live.body, BodyCommand::Velocity { velocity, spin })?;
        }
        live.read(self.physics.body(live.body)?, false);
        Ok(())
    }
}

impl StateHash for Stage {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&*self.physics).add(&self.digest).add(&self.drive).add(&self.timeline);
    }
}
