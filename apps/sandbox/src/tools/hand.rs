//! Holding a shape, in each of four styles.

use super::Tool;
use crate::editor::Draft;
use crate::editor::Outcome;
use crate::play::Play;
use crate::preferences::Switch;
use crate::scene::ShapeId;
use crate::stage::TOP_SPEED;
use wobble_contracts::hash_fields;
use wobble_core::{BodyCommand, Grab, Surface, Vec2};

/// The speed that a firm hold asks for each px that the shape is off, in 1/s, and its most in px/s.
const FIRM_RATE: f32 = 36.0;
const FIRM_SPEED: f32 = 1500.0;
/// The elastic's pull for each px and its drag, in 1/s² and 1/s.
const ELASTIC_STIFFNESS: f32 = 110.0;
const ELASTIC_DAMPING: f32 = 5.0;
/// The contract ties a tether this fraction of the way from the centre to where it is told.
const TETHER_REACH: f32 = 0.75;
/// A slingshot's speed for each px that it is drawn, in 1/s.
const SLING_RATE: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub style: Tool,
    pub shape: ShapeId,
    /// The point that was grabbed, in the shape's own frame.
    pub grip: Vec2,
    /// From the stylus to the shape, when it was grabbed.
    offset: Vec2,
    /// Where the shape was then.
    pub origin: Vec2,
    /// The stylus, in the world.
    pub point: Vec2,
    is_tethered: bool,
}
hash_fields!(Hold { style, shape, grip, offset, origin, point, is_tethered });

impl Hold {
    pub fn begin(style: Tool, point: Vec2, play: &Play) -> Option<Self> {
        let shape = play.under(point).next()?;
        let state = play.stage().live(shape)?.state;
        let grip = state.to_own(point);
        let origin = state.position;
        Some(Self { style, shape, grip, offset: origin - point, origin, point, is_tethered: false })
    }

    pub fn pull(&mut self, point: Vec2, play: &mut Play) -> Outcome {
        let has_moved = core::mem::replace(&mut self.point, point) != point;
        let Some(state) = play.stage().live(self.shape).map(|live| live.state) else {
            return Ok(());
        };
        let goal = play.snap(point + self.offset, Switch::SnapDragging);
        if self.is_arranging(play) {
            let carry = |draft: &mut Draft| draft.carry(self.shape, goal, state.angle);
            return if has_moved { play.editor.edit(carry) } else { Ok(()) };
        }
        let firmly = |goal: Vec2| BodyCommand::Velocity {
            velocity: ((goal - state.position) * FIRM_RATE).capped(FIRM_SPEED),
            spin: 0.0,
        };
        let command = match self.style {
            Tool::Direct => firmly(goal),
            Tool::Sling => firmly(self.origin),
            Tool::Elastic => {
                let stretch = play.snap(point, Switch::SnapDragging) - state.position;
                let pull = stretch * ELASTIC_STIFFNESS - state.velocity * ELASTIC_DAMPING;
                BodyCommand::Impulse { velocity: pull * play.stage().tick_length(), spin: 0.0 }
            }
            _ => {
                if !core::mem::replace(&mut self.is_tethered, true) {
                    let grab = Grab::new().at(state.to_world(self.grip * (1.0 / TETHER_REACH)));
                    play.editor.stage.command(self.shape, BodyCommand::Grab(grab))?;
                }
                let to = play.snap(point, Switch::SnapDragging);
                BodyCommand::Drag { to, surface: Surface::Primary }
            }
        };
        Ok(play.editor.stage.command(self.shape, command)?)
    }

    /// Whether it moves where the shape starts, as a paused or a fixed one cannot be thrown.
    pub fn is_arranging(&self, play: &Play) -> bool {
        play.is_paused || play.scene().shape(self.shape).is_some_and(|shape| shape.stuff.is_fixed)
    }

    /// The velocity that a slingshot would give now.
    pub fn shot(&self) -> Vec2 {
        ((self.origin - self.offset - self.point) * SLING_RATE).tamed().capped(TOP_SPEED)
    }

    pub fn let_go(&self, is_thrown: bool, play: &mut Play) -> Outcome {
        if is_thrown && self.style == Tool::Sling && !self.is_arranging(play) {
            play.editor
                .stage
                .command(self.shape, BodyCommand::Velocity { velocity: self.shot(), spin: 0.0 })?;
        }
        Ok(play.editor.stage.command(self.shape, BodyCommand::Release)?)
    }
}
