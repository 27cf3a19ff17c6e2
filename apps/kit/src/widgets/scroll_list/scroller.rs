//! The motion of a list: one body under the engine's drag rules.

use crate::boxed_physics;
use alloc::boxed::Box;
use wobble_contracts::Surface;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{
    Axes, BodyCommand, BodyDef, BodyId, Capacity, DragBounds, DragCommand, DragRules, Grab,
    GrabMode, Physics, Result, Spring, Vec2, WorldDef, vec2,
};

/// How fast a glide slows, in 1/s.
const FRICTION: f32 = 2.5;
/// The farthest that a list can be pulled past an end, in px.
const OVERSCROLL: f32 = 90.0;
const SPRING: Spring = Spring::with_bounce(0.35, 0.0);
/// High enough for a glide from one end of a long list to the other, in px/s.
const MAX_SPEED: f32 = 1e6;

/// An engine whose one body is at y = the list's offset. The pointer moves the other way.
#[derive(Debug)]
pub struct Scroller {
    physics: Box<Physics>,
    body: BodyId,
}

impl StateHash for Scroller {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&*self.physics);
    }
}

impl Scroller {
    /// A list at rest at `offset`, which scrolls from 0 to `end`.
    pub fn new(offset: f32, end: f32) -> Result<Self> {
        let capacity = Capacity::new().bodies(1).colliders(0).zones(0).emitters(0).events(4);
        let mut physics = boxed_physics(capacity);
        let world = WorldDef::new().gravity(Vec2::ZERO).max_speed(MAX_SPEED);
        let world = physics.create_world(&world)?;
        let body = physics.create_body(world, &BodyDef::new())?;
        let mut scroller = Self { physics, body };
        scroller.set_end(end)?;
        let position = vec2(0.0, offset);
        scroller.physics.apply(body, BodyCommand::Teleport { position, angle: None })?;
        // The bounds take effect in a tick, and a grab needs them.
        scroller.tick();
        Ok(scroller)
    }

    pub fn set_end(&mut self, end: f32) -> Result<()> {
        let bounds = DragBounds::Box { min: Vec2::ZERO, max: vec2(0.0, end) };
        let rules = DragRules::new().axes(Axes::Y).bounds(bounds).overscroll(OVERSCROLL);
        self.physics.apply(self.body, DragCommand::Rules(rules.friction(FRICTION).spring(SPRING)))
    }

    pub fn grab(&mut self, y: f32) -> Result<()> {
        let grab = Grab::new().at(vec2(0.0, -y)).mode(GrabMode::Carry);
        self.physics.apply(self.body, BodyCommand::Grab(grab))
    }

    pub fn drag(&mut self, y: f32) -> Result<()> {
        let drag = BodyCommand::Drag { to: vec2(0.0, -y), surface: Surface::Primary };
        self.physics.apply(self.body, drag)
    }

    pub fn release(&mut self) -> Result<()> {
        self.physics.apply(self.body, BodyCommand::Release)
    }

    pub fn glide_to(&mut self, offset: f32) -> Result<()> {
        self.physics.apply(self.body, DragCommand::GlideTo(vec2(0.0, offset)))
    }

    pub fn tick(&mut self) {
        self.physics.tick(&mut ());
    }

    pub fn offset(&self) -> f32 {
        self.physics.body(self.body).map_or(0.0, |body| body.position().y)
    }

    /// In px/s.
    pub fn speed(&self) -> f32 {
        self.physics.body(self.body).map_or(0.0, |body| body.speed())
    }

    /// The offset at which it will stop.
    pub fn target(&self) -> f32 {
        let target = self.physics.body(self.body).into_iter().find_map(|body| body.glide_target());
        target.map_or(0.0, |target| target.y)
    }
}
