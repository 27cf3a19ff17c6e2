//! One toy's life: out of the pocket, about the room, and perhaps back in.

use super::kind::Kind;
use super::toss::{self, Arc};
use crate::context::Context;
use crate::face::Mood;
use crate::pocket::{MOUTH, Pocket, WALL_RADIUS};
use crate::sounds::pitch_of;
use crate::sparks::Spark;
use crate::world::{GRAVITY, MIDDLE, TOUCH_SCREEN};
use wobble_contracts::frame::Voice;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{Surface, hash_fields};
use wobble_core::math::{degrees, min, radians, wrap_angle};
use wobble_core::{
    AnchorDef, Axes, BodyCommand, BodyId, Burst, Grab, Launch, Result, Spring, Vec2, vec2,
};
use wobble_kit::time::{Ease, Tween, frames};

/// Turns a special upright while it is in the air.
const UPRIGHT: AnchorDef =
    AnchorDef::point(MOUTH).axes(Axes::ANGLE).spin_spring(Spring::new(16.0, 1.4)).free(true);
/// The pocket ignores a new toy for the first time, or for the second if the toy has not yet
/// cleared its wall.
const GRACE: [u32; 2] = [frames(0.5), frames(1.2)];
/// The frames between checks for a stuck toy.
const CHECK_EVERY: u32 = frames(0.2);
/// How many checks in a row must find a toy stuck before it jumps free.
const STUCK_CHECKS: u8 = 4;
/// A special that is tilted past this, in degrees, jumps at that speed to right itself.
const MAX_TILT: f32 = 26.0;
const RIGHTING_JUMP: f32 = 325.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Loose,
    Held,
    /// On its way down into the pocket.
    Swallowed,
    /// Making room for a newer toy, at this opacity.
    Fading(Tween),
}

impl StateHash for State {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Loose => hasher.word(0),
            Self::Held => hasher.word(1),
            Self::Swallowed => hasher.word(2),
            Self::Fading(opacity) => hasher.word(3).add(opacity),
        };
    }
}

#[derive(Debug)]
pub struct Toy {
    pub kind: Kind,
    pub body: BodyId,
    pub radius: f32,
    pub state: State,
    /// In frames.
    pub age: u32,
    /// Its drawn size, as it comes out.
    pub growth: Tween,
    /// From 0, still, to 1. It only changes how the toy is drawn.
    pub shaking: Tween,
    pub in_pocket: bool,
    /// The pocket takes back only what the player has handled.
    touched: bool,
    stuck_checks: u8,
}
hash_fields!(Toy {
    kind,
    body,
    radius,
    state,
    age,
    growth,
    shaking,
    in_pocket,
    touched,
    stuck_checks
});

impl Toy {
    /// A toy on its way out of the pocket. For `aim`, see [`Arc::velocity`].
    pub fn toss(
        context: &mut Context,
        pocket: &Pocket,
        kind: Kind,
        arc: Arc,
        aim: f32,
    ) -> Result<Self> {
        let random = &mut context.random;
        let radius = kind.radius() * random.between([0.94, 1.06]);
        let from = MOUTH + vec2(random.between([-10.0, 10.0]), radius / 4.0);
        let velocity = arc.velocity(random, from, radius, aim);
        let spin = random.between(if kind.is_special() { [29.0, 115.0] } else { [115.0, 516.0] });
        let def = kind.body(radius).position(from).velocity(velocity).ghost(pocket.wall);
        let def = def.angle(random.between([-20.0, 20.0])).spin(spin.copysign(velocity.x));
        let def = if kind.is_special() { def.anchor(UPRIGHT) } else { def };
        let body = context.physics.create_body(context.world, &context.motion.applied_to(def))?;
        if kind.is_special() {
            context
                .physics
                .apply(body, BodyCommand::Settle { vx_scale: 0.22, spin_scale: 0.15 })?;
        }
        context.sounds.play(Voice::Pop, pitch_of(radius), 0.8, from);
        let mut growth = Tween::at(0.4);
        growth.animate_to(1.0, 0.25, Ease::Back);
        let state = State::Loose;
        Ok(Self {
            kind,
            body,
            radius,
            state,
            age: 0,
            growth,
            shaking: Tween::default(),
            in_pocket: false,
            touched: false,
            stuck_checks: 0,
        })
    }

    /// Whether it is neither being swallowed nor fading out.
    pub fn is_live(&self) -> bool {
        matches!(self.state, State::Loose | State::Held)
    }

    pub fn grab(&mut self, context: &mut Context, point: Vec2) -> Result<()> {
        self.state = State::Held;
        self.touched = true;
        context.sounds.play(Voice::Click, 2.0 * pitch_of(self.radius), 0.3, point);
        let grab = Grab::new().surface(Surface::Auxiliary).at(point - TOUCH_SCREEN);
        context.physics.apply(self.body, BodyCommand::Grab(grab))
    }

    pub fn drag(&self, context: &mut Context, point: Vec2) -> Result<()> {
        let drag = BodyCommand::Drag { to: point - TOUCH_SCREEN, surface: Surface::Auxiliary };
        context.physics.apply(self.body, drag)
    }

    pub fn release(&mut self, context: &mut Context) -> Result<()> {
        self.state = State::Loose;
        context.physics.apply(self.body, BodyCommand::Release)
    }

    /// Jumps at a tap. The mystery box hardly leaves the ground, and shakes instead.
    pub fn jump(&mut self, context: &mut Context) -> Result<()> {
        let (up, twirl) = if self.kind == Kind::Mystery {
            self.shake();
            (191.0, 60.0)
        } else {
            (360.0, 570.0)
        };
        let body = context.physics.body(self.body)?;
        let side = context.random.sign();
        context.sounds.play(Voice::Boing, pitch_of(self.radius), 0.6, body.position());
        let velocity = vec2(body.velocity().x, min(body.velocity().y, -up));
        let spin = body.spin() + side * twirl;
        context.physics.apply(self.body, BodyCommand::Velocity { velocity, spin })?;
        context.kick(self.body, 8.0, 0.0)
    }

    /// Rattles for a moment, as if something were inside.
    pub fn shake(&mut self) {
        self.shaking = Tween::at(1.0);
        self.shaking.animate_to(0.0, 0.7, Ease::Smooth);
    }

    pub fn step(&mut self, context: &mut Context, pocket: &mut Pocket) -> Result<()> {
        self.age = self.age.saturating_add(1);
        self.growth.step();
        self.shaking.step();
        if !self.is_live() {
            return Ok(());
        }
        let body = context.physics.body(self.body)?;
        let position = body.position();
        if self.in_pocket && self.age > GRACE[usize::from(body.ghost().is_some())] {
            self.in_pocket = false;
            if self.touched {
                self.be_swallowed(context, pocket, position)
            } else {
                self.be_spat_out(context, pocket, position)
            }
        } else if self.state == State::Loose && context.frame.is_multiple_of(CHECK_EVERY) {
            self.get_unstuck(context)
        } else {
            Ok(())
        }
    }

    fn be_swallowed(
        &mut self,
        context: &mut Context,
        pocket: &mut Pocket,
        from: Vec2,
    ) -> Result<()> {
        self.state = State::Swallowed;
        let to = MOUTH + vec2(0.3 * (from.x - MOUTH.x), 1.4 * self.radius);
        let gulp = Launch::new().from(from).to(to).duration(0.38).turn(131.0).end_scale(0.5);
        context.physics.apply(self.body, BodyCommand::Launch(gulp))?;
        context.sounds.play(Voice::Pop, 0.4 * pitch_of(self.radius), 0.9, from);
        context
            .burst(Spark::Twinkle, Burst::new().at(MOUTH).count(5).spread(70.0).speed_scale(4.0))?;
        pocket.peek(1.2, Mood::Happy);
        pocket.kick(context, 5.0, 0.0)
    }

    fn be_spat_out(&self, context: &mut Context, pocket: &mut Pocket, from: Vec2) -> Result<()> {
        let position = vec2(from.x, MOUTH.y - WALL_RADIUS - self.radius);
        let velocity = toss::spat_out(&mut context.random, position, self.radius);
        let spin = context.random.between([229.0, 516.0]).copysign(velocity.x);
        context.physics.apply(self.body, BodyCommand::Teleport { position, angle: None })?;
        context.physics.apply(self.body, BodyCommand::Velocity { velocity, spin })?;
        context.kick(self.body, 8.0, 0.0)?;
        context.sounds.play(Voice::Pop, 1.5 * pitch_of(self.radius), 0.7, from);
        pocket.flash();
        pocket.peek(0.5, Mood::Wincing);
        pocket.kick(context, 7.0, 0.0)
    }

    /// Makes the toy jump if it is stuck out of the stylus's reach, or is a special toy that has
    /// fallen over.
    fn get_unstuck(&mut self, context: &mut Context) -> Result<()> {
        let body = context.physics.body(self.body)?;
        let position = body.position();
        let tilt = degrees(wrap_angle(radians(body.angle())));
        let falls = context.physics.world(context.world)?.gravity().y > 0.0;
        let stranded = position.y < TOUCH_SCREEN.y && body.speed() < 60.0;
        let resting = body.speed() < 26.0 && body.spin().abs() < 86.0;
        let toppled = self.kind.is_special() && resting && tilt.abs() > MAX_TILT;
        self.stuck_checks = if falls && (stranded || toppled) { self.stuck_checks + 1 } else { 0 };
        if self.stuck_checks <= STUCK_CHECKS {
            return Ok(());
        }
        self.stuck_checks = 0;
        let (velocity, spin) = if stranded {
            let outward = if position.x < MIDDLE { -1.0 } else { 1.0 };
            (vec2(outward * context.random.between([300.0, 520.0]), -160.0), outward * 400.0)
        } else {
            (vec2(0.0, -RIGHTING_JUMP), -tilt / (2.0 * RIGHTING_JUMP / GRAVITY))
        };
        context.physics.apply(self.body, BodyCommand::Velocity { velocity, spin })
    }
}
