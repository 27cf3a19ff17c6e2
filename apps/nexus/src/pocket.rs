//! The jeans pocket, and the creature that peeks out of it.

use crate::context::Context;
use crate::face::{Mood, draw_eyes};
use crate::gaze::{Gaze, is_blinking};
use crate::plane;
use crate::sparks::Spark;
use crate::world::{MIDDLE, WALL, layer};
use wobble_contracts::frame::Affine;
use wobble_contracts::hash_fields;
use wobble_core::{
    AnchorDef, Axes, BodyCommand, BodyDef, BodyId, Burst, ColliderId, EmitterCommand, Geometry,
    JellyDef, RecoilDef, Result, Spring, Vec2, ZoneDef, math, vec2,
};
use wobble_kit::art::{palette, pocket, scene};
use wobble_kit::time::{Ease, Timer, Tween};
use wobble_kit::{AffineExt, Canvas, at, body_transform};

/// The middle of the opening.
pub const MOUTH: Vec2 = vec2(MIDDLE, 433.0);
pub const HALF_WIDTH: f32 = 50.6;
pub const WALL_RADIUS: f32 = 6.0;

const CENTRE: Vec2 = vec2(MIDDLE, 458.0);
/// From the centre down to the tip, which it stands on.
const TIP: f32 = 44.0;
/// The right half of the wall, from the mouth's middle, going from the rim down to the tip.
const PROFILE: [Vec2; 6] = [
    vec2(HALF_WIDTH, 0.0),
    vec2(HALF_WIDTH, 34.0),
    vec2(46.5, 46.0),
    vec2(34.0, 58.0),
    vec2(18.4, 65.8),
    vec2(0.0, 68.1),
];

const BODY: BodyDef<'static> = BodyDef::new()
    .mass(0.0)
    .anchor(AnchorDef::point(CENTRE).axes(Axes::ANGLE).spin_spring(Spring::new(170.0, 5.0)))
    .jelly(
        JellyDef::new()
            .squash(Spring::new(560.0, 15.0))
            .squash_limit(2.0)
            .squash_across(0.12)
            .squash_along(0.15)
            .pivot(TIP),
    );
const RECOIL: RecoilDef =
    RecoilDef::new().min_speed(244.0).squash(1.0 / 522.0).spin(0.038).spin_limit(52.0);

/// The strip over the mouth that twinkles rise from.
const TWINKLES: EmitterCommand = EmitterCommand::Stream {
    rate: 3.2,
    position: vec2(MOUTH.x - 38.5, MOUTH.y - 8.0),
    size: vec2(77.0, 6.0),
};

/// Where the creature's eyes are, below the centre: hidden, and peeking.
const EYE_LEVELS: [f32; 2] = [4.0, -41.0];
/// The mouth's height, as a fraction of its drawing: shut, and wide open.
const MOUTH_HEIGHTS: [f32; 2] = [0.4, 1.15];

#[derive(Debug)]
pub struct Pocket {
    body: BodyId,
    pub wall: ColliderId,
    /// How far the mouth is open and the glow is up, from 0 to 1.
    opening: Tween,
    flash: Timer,
    /// How far the creature is out, from 0 to 1.
    rise: Tween,
    peek: Timer,
    mood: Mood,
}
hash_fields!(Pocket { body, wall, opening, flash, rise, peek, mood });

impl Pocket {
    pub fn new(context: &mut Context) -> Result<Self> {
        let Context { physics, world, .. } = context;
        let left = PROFILE.iter().map(|point| vec2(-point.x, point.y));
        let right = PROFILE.iter().rev().skip(1).copied();
        let points: heapless::Vec<_, { 2 * PROFILE.len() }> =
            left.chain(right).map(|point| MOUTH + point).collect();
        let outline = Geometry::chain(&points, WALL_RADIUS);

        let body = physics.create_body(*world, &context.motion.applied_to(BODY))?;
        let wall = physics.create_collider(*world, &outline, &WALL.owner(body).recoil(RECOIL))?;
        physics.create_zone(*world, &outline, &ZoneDef::new().mask(layer::TOYS))?;
        physics.apply(context.sparks.emitter(Spark::Twinkle), TWINKLES)?;
        let still = Tween::default();
        let idle = Timer::default();
        Ok(Self {
            body,
            wall,
            opening: still,
            flash: idle,
            rise: still,
            peek: idle,
            mood: Mood::Awake,
        })
    }

    /// Whether `point` is on the pocket.
    pub fn contains(point: Vec2) -> bool {
        let from_mouth = point - MOUTH;
        from_mouth.x.abs() <= HALF_WIDTH + WALL_RADIUS && (-14.0..=75.0).contains(&from_mouth.y)
    }

    /// Whether a toy held here would drop in.
    pub fn is_over_mouth(point: Vec2) -> bool {
        let from_mouth = point - MOUTH;
        from_mouth.x.abs() <= HALF_WIDTH && (-110.0..=0.0).contains(&from_mouth.y)
    }

    pub fn kick(&self, context: &mut Context, squash: f32, spin: f32) -> Result<()> {
        context.kick(self.body, squash, spin)
    }

    /// Holds it squashed, or stretched if `squash` is below 0.
    pub fn press(&self, context: &mut Context, squash: f32) -> Result<()> {
        context.physics.apply(self.body, BodyCommand::Press { squash, pulse: 1.0 })
    }

    /// Opens the mouth and lights the glow, for a moment.
    pub fn flash(&mut self) {
        self.opening.animate_to(1.0, 0.06, Ease::Out);
        self.flash = Timer::new(0.1);
    }

    /// Opens wide and looks up, for as long as this is called.
    pub fn open_wide(&mut self) {
        self.opening.animate_to(1.0, 0.2, Ease::Back);
        self.flash = Timer::new(0.1);
        self.peek(0.1, Mood::Awake);
    }

    pub fn peek(&mut self, seconds: f32, mood: Mood) {
        self.rise.animate_to(1.0, 0.3, Ease::Back);
        self.peek = Timer::new(seconds);
        self.mood = mood;
    }

    /// Plays the animation for ejecting something, with a burst of `sparks` particles.
    pub fn eject(&mut self, context: &mut Context, squash: f32, sparks: u32) -> Result<()> {
        self.flash();
        let at = MOUTH + vec2(context.random.between([-30.0, 30.0]), -WALL_RADIUS);
        context.burst(Spark::Bottom, Burst::new().at(at).count(sparks).spread(120.0))?;
        self.kick(context, squash, 0.0)
    }

    pub fn step(&mut self) {
        if self.flash.step() {
            self.opening.animate_to(0.0, 0.65, Ease::Smooth);
        }
        if self.peek.step() {
            self.rise.animate_to(0.0, 0.26, Ease::Smooth);
        }
        self.opening.step();
        self.rise.step();
    }

    /// The transform to draw it with, including its breathing animation.
    pub fn transform(&self, context: &Context) -> Affine {
        let breath = 0.007 * (1.0 + context.oscillate(3.7, 0.0));
        let transform = context.physics.body(self.body).map_or(at(CENTRE), body_transform);
        transform.moved([0.0, TIP]).stretched([1.0 - breath / 2.0, 1.0 + breath]).moved([0.0, -TIP])
    }

    pub fn draw_glow(&self, canvas: &mut Canvas, context: &Context) {
        let strength = 0.22 + 0.04 * context.oscillate(2.9, 0.0) + 0.45 * self.opening.value();
        let paint = plane::HAZE.faded(strength);
        canvas.sprite(&scene::GLOW, at(MOUTH).stretched([5.4, 4.2]), paint.tint(palette::PINK));
        canvas.sprite(&scene::GLOW, at(MOUTH).stretched([3.0, 2.2]), paint.tint(palette::YELLOW));
    }

    /// The mouth and the creature, which go behind whatever comes out.
    pub fn draw_inside(
        &self,
        canvas: &mut Canvas,
        context: &Context,
        transform: Affine,
        gaze: &Gaze,
    ) {
        let height = math::lerp(MOUTH_HEIGHTS[0], MOUTH_HEIGHTS[1], self.opening.value());
        let mouth = transform.moved([0.0, MOUTH.y - CENTRE.y - 2.0]).stretched([1.0, height]);
        canvas.sprite(&pocket::MOUTH, mouth, plane::SCREEN);
        if self.rise.value() > 0.0 {
            let head =
                transform.moved([0.0, math::lerp(EYE_LEVELS[0], EYE_LEVELS[1], self.rise.value())]);
            let blinks = self.mood == Mood::Awake && is_blinking(context.frame, 1.9);
            canvas.sprite(&pocket::HEAD, head, plane::SCREEN);
            let mood = if blinks { Mood::Asleep } else { self.mood };
            draw_eyes(canvas, head, 9.5, mood, gaze.direction_from(&head), plane::SCREEN);
        }
    }
}
