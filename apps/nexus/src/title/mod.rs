//! The letters: their flights from the pocket, their landings and their waves.

mod draw;

use crate::context::Context;
use crate::face::{Face, Mood};
use crate::pocket::MOUTH;
use crate::sounds::{note, volume_of};
use crate::sparks::Spark;
use crate::world::{GRAVITY, layer};
use alloc::vec::Vec;
use wobble_contracts::frame::Voice;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{Surface, hash_fields};
use wobble_core::math::{atan2, degrees, limit};
use wobble_core::{BodyCommand, BodyId, Burst, Launch, Result, Vec2, vec2};
use wobble_kit::art::Capital;
use wobble_kit::headline::{self, FitError, Letter};
use wobble_kit::layout::{Layout, absolute};
use wobble_kit::time::{Ease, Timer, Tween};

/// The top left corner and the size of the room for the title. A hop fits above it.
const AREA: ([f32; 2], [f32; 2]) = ([28.0, 24.0], [344.0, 120.0]);
/// Where the letters wait.
const IN_THE_POCKET: Vec2 = vec2(MOUTH.x, MOUTH.y + 40.0);
/// The impact speeds from which a letter reports a hit, and the O winces, in px/s.
const HIT_SPEED: f32 = 300.0;
const WINCE_SPEED: f32 = 493.0;
/// In a wave, the seconds from one letter to the next, and from its crouch to its jump.
const WAVE_STAGGER: f32 = 0.055;
const CROUCH_SECONDS: f32 = 0.09;
/// How far the letters lean when gravity is fully sideways, in degrees.
const LEAN: f32 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LetterState {
    Pocketed,
    Flying,
    Home,
}

#[derive(Debug)]
struct TitleLetter {
    letter: Letter,
    body: BodyId,
    state: LetterState,
    crouch: Timer,
    jump: Timer,
}

impl StateHash for TitleLetter {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { letter, body, state, crouch, jump } = self;
        hasher.add(&letter.capital.character).add(body).word(*state as u32).add(crouch).add(jump);
    }
}

#[derive(Debug)]
pub struct Title {
    members: Vec<TitleLetter>,
    pub face: Face,
    /// The fraction of the letters that are home, eased.
    haze: Tween,
    /// In degrees.
    lean: Tween,
}
hash_fields!(Title { members, face, haze, lean });

/// Lays out the title on the top screen, with a face on its first O.
pub fn lay_out(layout: &mut Layout, text: &str) -> core::result::Result<Vec<Letter>, FitError> {
    let area = layout.add(Layout::screen(Surface::Primary), absolute(AREA.0, AREA.1));
    let mut letters = headline::lay_out(layout, area, text)?;
    let first_o = letters.iter_mut().find(|letter| letter.capital.character == 'O');
    if let Some((letter, face)) = first_o.zip(Capital::of(Capital::FACE)) {
        letter.capital = face;
    }
    Ok(letters)
}

impl Title {
    pub fn new(context: &mut Context, letters: Vec<Letter>) -> Result<Self> {
        let member = |letter: Letter| {
            let body = letter.create_body(&mut context.physics, context.world, |def| {
                let def = def.position(IN_THE_POCKET).parked(true).hit_speed(HIT_SPEED);
                context.motion.applied_to(def.layer(layer::LETTERS).mask(layer::TOYS))
            })?;
            let idle = Timer::default();
            Ok(TitleLetter { letter, body, state: LetterState::Pocketed, crouch: idle, jump: idle })
        };
        let members = letters.into_iter().map(member).collect::<Result<_>>()?;
        Ok(Self { members, face: Face::new(), haze: Tween::default(), lean: Tween::default() })
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn index_of(&self, body: BodyId) -> Option<usize> {
        self.members.iter().position(|member| member.body == body)
    }

    /// Sends a letter from the pocket to its slot, turning once toward it.
    pub fn launch(&mut self, context: &mut Context, index: usize, duration: f32) -> Result<()> {
        let member = &mut self.members[index];
        member.state = LetterState::Flying;
        let across = context.layout.slot(member.letter.view).centre().x - MOUTH.x;
        let side = if across < 0.0 { -1.0 } else { 1.0 };
        let launch = Launch::new()
            .from(MOUTH + vec2(limit(0.12 * across, 20.0), 6.0))
            .duration(duration)
            .grow(0.3)
            .turn(side * 360.0)
            .end_offset(side * context.random.between([8.0, 15.0]))
            .arrive(context.random.between([281.0, 324.0]));
        context.physics.apply(member.body, BodyCommand::Launch(launch))
    }

    /// Puts every letter that is not home there at once.
    pub fn send_home(&mut self, context: &mut Context) -> Result<()> {
        for member in self.members.iter_mut().filter(|it| it.state != LetterState::Home) {
            member.state = LetterState::Flying;
            // Unlike a teleport, a flight of no length also ends its growing and reports a landing.
            let home = context.layout.slot(member.letter.view).centre();
            let launch = Launch::new().from(home).duration(0.0);
            context.physics.apply(member.body, BodyCommand::Launch(launch))?;
        }
        Ok(())
    }

    /// Handles the end of a letter's flight or hop, and jolts its neighbours.
    pub fn landed(
        &mut self,
        context: &mut Context,
        index: usize,
        position: Vec2,
        speed: f32,
    ) -> Result<()> {
        let TitleLetter { letter, state, .. } = self.members[index];
        if state == LetterState::Flying {
            self.arrive(index);
        }
        if speed <= 0.0 {
            return Ok(());
        }
        if state == LetterState::Flying {
            let foot = position + vec2(0.0, letter.capital.size[1] * letter.scale / 2.0);
            context.burst(
                Spark::Top,
                Burst::new().at(foot).count(5).spread(150.0).speed_scale(0.45),
            )?;
        }
        context.sounds.play(
            Voice::Boing,
            note(index, self.len()),
            2.0 * volume_of(speed),
            position,
        );

        let squash = Letter::landing_squash(speed);
        let row = |letter: &Letter| context.layout.slot(letter.view).centre().y;
        let neighbours = [index.wrapping_sub(1), index + 1].map(|beside| {
            let member = self.members.get(beside).filter(|it| it.state == LetterState::Home)?;
            let apart = (row(&member.letter) - row(&letter)).abs();
            (apart < Capital::HEIGHT * letter.scale / 2.0).then_some(member.body)
        });
        for body in neighbours.into_iter().flatten() {
            context.kick(body, 0.38 * squash, 0.0)?;
            let velocity = vec2(0.0, 6.5 * squash);
            context.physics.apply(body, BodyCommand::Impulse { velocity, spin: 0.0 })?;
        }
        Ok(())
    }

    fn arrive(&mut self, index: usize) {
        self.members[index].state = LetterState::Home;
        if self.has_face(index) {
            self.face.start_waking();
        }
        let home = self.members.iter().filter(|it| it.state == LetterState::Home).count();
        self.haze.animate_to(home as f32 / self.len() as f32, 0.4, Ease::Out);
    }

    fn has_face(&self, index: usize) -> bool {
        self.members[index].letter.capital.character == Capital::FACE
    }

    /// A toy has hit a letter. `normal` points from the toy to the letter.
    pub fn hit(
        &mut self,
        context: &mut Context,
        index: usize,
        point: Vec2,
        normal: Vec2,
        speed: f32,
    ) -> Result<()> {
        if speed > WINCE_SPEED {
            self.face.set_mood(Mood::Wincing, 0.6);
        }
        context.sounds.play(Voice::Boing, note(index, self.len()), volume_of(speed), point);
        let back = Burst::new().at(point).angle(degrees(atan2(-normal.y, -normal.x)));
        context.burst(Spark::Top, back.count(4).spread(120.0).speed_scale(0.6))
    }

    pub fn wave(&mut self) {
        self.face.set_mood(Mood::Happy, 0.9);
        for (index, member) in self.members.iter_mut().enumerate() {
            member.crouch = Timer::new(WAVE_STAGGER * index as f32);
        }
    }

    /// Makes a random letter hop. `power` is 1 for a full hop.
    pub fn hop_one(&self, context: &mut Context, power: f32) -> Result<()> {
        let body = self.members[context.random.index(self.len())].body;
        let hop = BodyCommand::Hop { up: 202.0 * power, stretch: 4.0 * power, spin: 80.0 * power };
        context.physics.apply(body, hop)
    }

    pub fn step(&mut self, context: &mut Context, gravity: Vec2) -> Result<()> {
        self.face.step(&mut context.random);
        self.haze.step();
        self.lean.animate_to(LEAN * gravity.x / GRAVITY, 0.35, Ease::Back);
        self.lean.step();
        for (index, member) in self.members.iter_mut().enumerate() {
            if member.jump.step() {
                context
                    .physics
                    .apply(member.body, BodyCommand::Hop { up: 180.0, stretch: 5.0, spin: 0.0 })?;
                context.kick(member.body, 0.0, if index % 2 == 0 { -70.0 } else { 70.0 })?;
            }
            if member.crouch.step() {
                member.jump = Timer::new(CROUCH_SECONDS);
                context.kick(member.body, 3.0, 0.0)?;
            }
            // A star every other frame: 30 a second.
            if member.state == LetterState::Flying && context.ambient_frame() % 2 == 1 {
                let at = context.physics.body(member.body)?.position();
                context.burst(Spark::Trail, Burst::new().at(at))?;
            }
        }
        Ok(())
    }
}
