//! The toys in the world, and the choice of the next one.

mod draw;
mod kind;
mod toss;
mod toy;

pub use kind::Kind;
pub use toss::Arc;
pub use toy::Toy;

use crate::context::{Context, TOY_SLOTS};
use crate::pocket::Pocket;
use crate::world::TOUCH_SCREEN;
use alloc::vec::Vec;
use toy::State;
use wobble_contracts::{Surface, hash_fields};
use wobble_core::{BodyId, Result, Vec2};
use wobble_kit::Random;
use wobble_kit::time::{Ease, Timer, Tween};

/// The maximum number of toys that are not leaving.
const MAX_LIVE: usize = 10;
/// The pick radius, in px.
const PICK_RADIUS: f32 = 8.0;
/// Eyes follow a toy that is faster than this, in px/s.
const EYE_CATCHING_SPEED: f32 = 150.0;

#[derive(Debug)]
pub struct Toys {
    /// The toys in drawing order: least recently popped or grabbed first.
    all: Vec<Toy>,
    /// A shuffle bag: the ordinary kinds that have not been used in this round.
    bag: Vec<Kind>,
    pops: u32,
    /// −1 or 1: the side of the last pop.
    side: f32,
    cooldown: Timer,
}
hash_fields!(Toys { all, bag, pops, side, cooldown });

impl Toys {
    pub fn new() -> Self {
        let all = Vec::with_capacity(TOY_SLOTS);
        let bag = Vec::with_capacity(Kind::ORDINARY.len());
        Self { all, bag, pops: 0, side: 1.0, cooldown: Timer::default() }
    }

    pub fn with_body(&mut self, body: BodyId) -> Option<&mut Toy> {
        self.all.iter_mut().find(|toy| toy.body == body)
    }

    pub fn live(&self, kind: Kind) -> Option<&Toy> {
        self.all.iter().find(|toy| toy.kind == kind && toy.is_live())
    }

    pub fn held(&mut self) -> Option<&mut Toy> {
        self.all.iter_mut().find(|toy| toy.state == State::Held)
    }

    /// The position of the fastest toy, if it is fast enough for eyes to follow.
    pub fn fastest_position(&self, context: &Context) -> Option<Vec2> {
        let bodies = self.all.iter().filter_map(|toy| context.physics.body(toy.body).ok());
        let speeds = bodies.map(|body| (body.velocity().length_squared(), body.position()));
        let (squared, position) = speeds.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (squared > EYE_CATCHING_SPEED * EYE_CATCHING_SPEED).then_some(position)
    }

    /// Grabs the toy under the stylus. Returns false if there is none.
    pub fn grab(&mut self, context: &mut Context, point: Vec2) -> Result<bool> {
        let picked = context.physics.pick(
            context.world,
            Surface::Auxiliary,
            point - TOUCH_SCREEN,
            PICK_RADIUS,
        );
        let found = self.all.iter().position(|toy| Some(toy.body) == picked && toy.is_live());
        let Some(index) = found else { return Ok(false) };
        self.all[index].grab(context, point)?;
        self.all[index..].rotate_left(1);
        Ok(true)
    }

    /// Ejects the next toy. Returns false during the cooldown after the last one.
    pub fn pop(&mut self, context: &mut Context, pocket: &Pocket) -> Result<bool> {
        if self.cooldown.is_running() {
            return Ok(false);
        }
        self.cooldown = Timer::new(0.1);
        self.pops = self.pops.wrapping_add(1);
        let kind = self.next_kind(&mut context.random);
        if context.random.chance(0.8) {
            self.side = -self.side;
        }
        let arc = Arc::pick(&mut context.random);
        let aim = self.side * context.random.between([0.01, 1.0]);
        self.toss(context, pocket, kind, arc, aim).map(|()| true)
    }

    fn next_kind(&mut self, random: &mut Random) -> Kind {
        let due =
            [(Kind::Handheld, self.pops.is_multiple_of(6)), (Kind::Mystery, self.pops % 8 == 4)];
        if let Some((special, _)) =
            due.into_iter().find(|&(kind, due)| due && self.live(kind).is_none())
        {
            return special;
        }
        if self.bag.is_empty() {
            self.bag.extend(Kind::ORDINARY);
        }
        self.bag.swap_remove(random.index(self.bag.len()))
    }

    pub fn toss(
        &mut self,
        context: &mut Context,
        pocket: &Pocket,
        kind: Kind,
        arc: Arc,
        aim: f32,
    ) -> Result<()> {
        if self.all.len() == TOY_SLOTS
            && let Some(leaving) = self.all.iter().find(|toy| !toy.is_live())
        {
            self.remove(context, leaving.body)?;
        }
        if self.all.iter().filter(|toy| toy.is_live()).count() == MAX_LIVE
            && let Some(oldest) =
                self.all.iter_mut().find(|toy| toy.state == State::Loose && !toy.kind.is_special())
        {
            let mut opacity = Tween::at(1.0);
            opacity.animate_to(0.0, 0.6, Ease::Smooth);
            oldest.state = State::Fading(opacity);
        }
        self.all.push(Toy::toss(context, pocket, kind, arc, aim)?);
        Ok(())
    }

    pub fn remove(&mut self, context: &mut Context, body: BodyId) -> Result<()> {
        self.all.retain(|toy| toy.body != body);
        context.physics.destroy(body, &mut context.layout)
    }

    pub fn step(&mut self, context: &mut Context, pocket: &mut Pocket) -> Result<()> {
        self.cooldown.step();
        for index in (0..self.all.len()).rev() {
            let toy = &mut self.all[index];
            toy.step(context, pocket)?;
            if let State::Fading(opacity) = &mut toy.state
                && opacity.step()
            {
                let body = toy.body;
                self.remove(context, body)?;
            }
        }
        Ok(())
    }
}
