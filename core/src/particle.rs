//! One particle of an emitter.

use crate::EmitterDef;
use crate::math::{Vec2, degrees, lerp, radians, sanitize, sin_cos, vec2};
use crate::random::Random;
use crate::snapshot::{ANY_FINITE, NOT_NEGATIVE, state};
use core::f32::consts::{PI, TAU};
use wobble_contracts::wire::{AlphaCurve, ScaleCurve};

/// A popping particle starts at this share of its size.
const POP_START: f32 = 0.25;
/// A popping particle is full size at this share of its life.
const POP_PEAK: f32 = 0.3;
/// The opacity of a twinkle at its brightest.
const TWINKLE_PEAK: f32 = 0.85;

/// How to draw the view of a live particle: turned and scaled about its centre, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticlePose {
    /// From where layout put the view, in px.
    pub translation: Vec2,
    /// Clockwise, in degrees.
    pub rotation: f32,
    /// Along both axes.
    pub scale: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// One of the emitter's textures, if it has any.
    pub texture: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Particle {
    position: Vec2,
    velocity: Vec2,
    angle: f32,
    spin: f32,
    size: f32,
    age: f32,
    life: f32,
    texture: Option<i32>,
}
state!(Particle {
    position in ANY_FINITE, velocity, angle in ANY_FINITE, spin, size, age in NOT_NEGATIVE,
    life in NOT_NEGATIVE, texture,
});

impl Particle {
    /// The order of the random draws is the contract's.
    pub fn spawn(
        position: Vec2,
        direction: f32,
        speed_scale: f32,
        def: &EmitterDef<'_>,
        textures: &[i32],
        random: &mut Random,
    ) -> Self {
        let speed = random.between(def.speed) * speed_scale;
        let life = random.between(def.life);
        let size = sanitize(random.between(def.size));
        let angle = random.unit() * TAU;
        let spin = radians(random.between(def.spin));
        let spin = sanitize(random.random_sign(spin));
        let texture = (!textures.is_empty())
            .then(|| textures[(random.unit() * textures.len() as f32) as usize % textures.len()]);
        let (sin, cos) = sin_cos(sanitize(direction));
        let velocity = (vec2(cos, sin) * speed).sanitized();
        Self {
            position: position.sanitized(),
            velocity,
            angle,
            spin,
            size,
            age: 0.0,
            life,
            texture,
        }
    }

    /// Advances by `seconds`, and multiplies the velocity by `damping`. Returns whether it is
    /// alive.
    #[inline]
    pub fn advance(&mut self, seconds: f32, damping: f32, gravity: Vec2) -> bool {
        self.age += seconds;
        self.velocity = (self.velocity * damping + gravity * seconds).sanitized();
        self.position += self.velocity * seconds;
        self.angle += self.spin * seconds;
        self.age < self.life
    }

    /// Its pose on a view whose centre is at `centre` in the world.
    #[inline]
    pub fn pose(&self, centre: Vec2, def: &EmitterDef<'_>) -> ParticlePose {
        let spent = self.age / self.life;
        let scale = match def.scale_curve {
            ScaleCurve::Pop if spent < POP_PEAK => lerp(POP_START, 1.0, spent * (1.0 / POP_PEAK)),
            ScaleCurve::Pop => (1.0 - spent) * (1.0 / (1.0 - POP_PEAK)),
            ScaleCurve::Shrink => 1.0 - spent,
            _ => 1.0,
        };
        let opacity = match def.alpha_curve {
            AlphaCurve::Fade => 1.0 - spent * spent,
            AlphaCurve::Twinkle => TWINKLE_PEAK * sin_cos(PI * spent).0,
            _ => 1.0,
        };
        ParticlePose {
            translation: (self.position - centre).sanitized(),
            rotation: sanitize(degrees(self.angle)),
            scale: self.size * scale,
            opacity,
            texture: self.texture,
        }
    }
}
