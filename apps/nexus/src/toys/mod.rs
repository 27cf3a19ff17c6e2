//! All the toys that are out, and which comes next.

mod kind;
mod look;
mod toss;
mod toy;

pub use kind::Kind;
pub use toss::Arc;
pub use toy::Toy;

use crate::pocket::Pocket;
use crate::room::TOUCH_SCREEN;
use crate::stage::Stage;
use alloc::vec::Vec;
use toy::State;
use wobble_contracts::{Surface, hash_fields};
use wobble_core::{BodyId, Result, Vec2};
use wobble_kit::Random;
use wobble_kit::time::{Ease, Timer, Tween};

/// Toys that have a body, those on their way out included.
pub const SLOTS: usize = 12;
/// Toys that stay.
const MAX_LIVE: usize = 10;
/// How near a toy the stylus has to be, in px.
const SLOP: f32 = 8.0;
/// Eyes follow a toy that is faster than this, in px/s.
const EYE_CATCHING_SPEED: f32 = 150.0;

#[derive(Debug)]
pub struct Toys {
    /// From the one that was popped or grabbed longest ago, which is drawn first.
    all: Vec<Toy>,
    /// The ordinary kinds that have yet to come before any comes again.
    bag: Vec<Kind>,
    pops: u32,
    /// −1 or 1: the side of the last pop.
    side: f32,
    reload: Timer,
}
hash_fields!(Toys { all, bag, pops, side, reload });

impl Toys {
    pub fn new() -> Self {
        let all = Vec::with_capacity(SLOTS);
        let bag = Vec::with_capacity(Kind::ORDINARY.len());
        Self { all, bag, pops: 0, side: 1.0, reload: Timer::default() }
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

    /// Where the fastest toy is, if it is worth watching.
    pub fn liveliest(&self, stage: &Stage) -> Option<Vec2> {
        let bodies = self.all.iter().filter_map(|toy| stage.physics.body(toy.body).ok());
        let speeds = bodies.map(|body| (body.velocity().length_squared(), body.position()));
        let (squared, position) = speeds.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (squared > EYE_CATCHING_SPEED * EYE_CATCHING_SPEED).then_some(position)
    }

    /// Takes hold of the toy under the stylus. False if there is none.
    pub fn grab(&mut self, stage: &mut Stage, point: Vec2) -> Result<bool> {
        let picked =
            stage.physics.pick(stage.world, Surface::Auxiliary, point - TOUCH_SCREEN, SLOP);
        let found = self.all.iter().position(|toy| Some(toy.body) == picked && toy.is_live());
        let Some(index) = found else { return Ok(false) };
        self.all[index].grab(stage, point)?;
        self.all[index..].rotate_left(1);
        Ok(true)
    }

    /// Sends out the next toy. False if it is too soon after the last.
    pub fn pop(&mut self, stage: &mut Stage, pocket: &Pocket) -> Result<bool> {
        if self.reload.is_running() {
            return Ok(false);
        }
        self.reload = Timer::new(0.1);
        self.pops = self.pops.wrapping_add(1);
        let kind = self.next_kind(&mut stage.random);
        if stage.random.chance(0.8) {
            self.side = -self.side;
        }
        let arc = Arc::pick(&mut stage.random);
        let aim = self.side * stage.random.between([0.01, 1.0]);
        self.toss(stage, pocket, kind, arc, aim).map(|()| true)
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
        stage: &mut Stage,
        pocket: &Pocket,
        kind: Kind,
        arc: Arc,
        aim: f32,
    ) -> Result<()> {
        if self.all.len() == SLOTS
            && let Some(leaving) = self.all.iter().find(|toy| !toy.is_live())
        {
            self.remove(stage, leaving.body)?;
        }
        if self.all.iter().filter(|toy| toy.is_live()).count() == MAX_LIVE
            && let Some(oldest) =
                self.all.iter_mut().find(|toy| toy.state == State::Loose && !toy.kind.is_special())
        {
            let mut opacity = Tween::at(1.0);
            opacity.animate_to(0.0, 0.6, Ease::Smooth);
            oldest.state = State::Fading(opacity);
        }
        self.all.push(Toy::toss(stage, pocket, kind, arc, aim)?);
        Ok(())
    }

    pub fn remove(&mut self, stage: &mut Stage, body: BodyId) -> Result<()> {
        self.all.retain(|toy| toy.body != body);
        stage.physics.destroy(body, &mut stage.layout)
    }

    pub fn step(&mut self, stage: &mut Stage, pocket: &mut Pocket) -> Result<()> {
        self.reload.step();
        for index in (0..self.all.len()).rev() {
            let toy = &mut self.all[index];
            toy.step(stage, pocket)?;
            if let State::Fading(opacity) = &mut toy.state
                && opacity.step()
            {
                let body = toy.body;
                self.remove(stage, body)?;
            }
        }
        Ok(())
    }
}
