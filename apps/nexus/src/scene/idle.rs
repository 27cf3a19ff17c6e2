//! Idle animations, which play while the player does nothing.

use super::{Phase, Scene};
use crate::face::Mood;
use crate::settings::Motion;
use crate::toys::{Kind, Toy};
use wobble_contracts::hash_fields;
use wobble_core::{BodyCommand, Result, vec2};
use wobble_kit::Random;
use wobble_kit::time::Timer;

/// The seconds until the sleeping pocket first twitches, and between twitches.
const FIRST_TWITCH: f32 = 1.2;
const TWITCH_EVERY: [f32; 2] = [3.5, 6.0];
/// The seconds between idle animations during play.
const FIDGET_EVERY: [f32; 2] = [4.2, 7.6];
/// Idle animations wait until there has been no input for this many seconds.
const LEFT_ALONE_AFTER: f32 = 3.5;
/// Seconds between the mystery box's jumps.
const RATTLE_EVERY: [f32; 2] = [4.0, 8.0];
/// Seconds into play at which the handheld, by now on the floor, introduces itself.
const GREETING_AFTER: f32 = 0.9;

#[derive(Debug)]
pub struct Idle {
    fidget: Timer,
    rattle: Timer,
    greeting: Timer,
    busy: Timer,
}
hash_fields!(Idle { fidget, rattle, greeting, busy });

impl Idle {
    pub fn new() -> Self {
        let off = Timer::default();
        Self { fidget: Timer::new(FIRST_TWITCH), rattle: off, greeting: off, busy: off }
    }

    pub fn start_play(&mut self, random: &mut Random) {
        self.fidget = Timer::new(random.between(FIDGET_EVERY));
        self.rattle = Timer::new(random.between(RATTLE_EVERY));
        self.greeting = Timer::new(GREETING_AFTER);
    }

    /// Postpones idle animations, because the player did something.
    pub fn interrupt(&mut self) {
        self.busy = Timer::new(LEFT_ALONE_AFTER);
    }
}

impl Scene {
    pub fn step_idle(&mut self) -> Result<()> {
        self.idle.busy.step();
        if self.context.motion == Motion::Reduced {
            return Ok(());
        }
        if self.idle.greeting.step()
            && let Some(handheld) = self.toys.live(Kind::Handheld)
        {
            self.speech.say(handheld.body, Kind::Handheld.lines()[0]);
        }
        if self.idle.rattle.step() {
            self.rattle()?;
        }
        match (self.idle.fidget.step(), self.phase) {
            (true, Phase::Sleep) => self.twitch(),
            (true, Phase::Play) => self.fidget(),
            _ => Ok(()),
        }
    }

    fn twitch(&mut self) -> Result<()> {
        let random = &mut self.context.random;
        self.idle.fidget = Timer::new(random.between(TWITCH_EVERY));
        self.pocket.peek(random.between([1.2, 2.0]), Mood::Awake);
        let spin = random.sign() * random.between([50.0, 80.0]);
        self.pocket.kick(&mut self.context, 3.0, spin)
    }

    fn fidget(&mut self) -> Result<()> {
        let random = &mut self.context.random;
        self.idle.fidget = Timer::new(random.between(FIDGET_EVERY));
        if self.idle.busy.is_running() {
            return Ok(());
        }
        match random.index(100) {
            0..45 => self.title.hop_one(&mut self.context, 0.45)?,
            45..80 => self
                .title
                .face
                .set_mood(if random.chance(0.5) { Mood::Left } else { Mood::Right }, 1.1),
            _ => self.pocket.peek(random.between([1.3, 2.3]), Mood::Awake),
        }
        Ok(())
    }

    /// The mystery box jumps, if it is on the floor, and may say something.
    fn rattle(&mut self) -> Result<()> {
        let random = &mut self.context.random;
        let physics = &mut self.context.physics;
        self.idle.rattle = Timer::new(random.between(RATTLE_EVERY));
        let Some(body) = self.toys.live(Kind::Mystery).map(|toy| toy.body) else { return Ok(()) };
        if physics.body(body)?.seconds_since_floor().is_some_and(|seconds| seconds < 0.1) {
            let velocity = vec2(0.0, -random.between([162.0, 244.0]));
            physics.apply(
                body,
                BodyCommand::Impulse { velocity, spin: random.between([-90.0, 90.0]) },
            )?;
            self.toys.with_body(body).into_iter().for_each(Toy::shake);
            if self.speech.is_quiet() && random.chance(0.5) {
                self.speak(body);
            }
        }
        Ok(())
    }
}
