//! Sparks, blasts and sounds. Nothing else depends on them.

use crate::camera::Lens;
use crate::numbers::turned;
use crate::stage::Stage;
use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::frame::{Priority, Sound, Voice};
use wobble_core::math::{clamp, min};
use wobble_core::{BodyId, Vec2, vec2};
use wobble_kit::art::{bits, palette, scene};
use wobble_kit::time::frames;
use wobble_kit::{AffineExt, Canvas, Paint, Random, at};

const MAX_SPARKS: usize = 40;
const SPARK_LIFE: u32 = frames(0.45);
/// Frames between the sounds of two hits, so that a collapse is a patter and not a roar.
const HIT_GAP: u32 = 3;
/// A hit this fast is at full volume, and throws sparks, in px/s.
const HARD_HIT: f32 = 700.0;

#[derive(Clone, Copy, Debug)]
struct Spark {
    from: Vec2,
    /// All the way that it goes.
    flight: Vec2,
    age: u32,
    color: usize,
}

#[derive(Debug)]
pub struct Effects {
    /// Those of this frame.
    pub sounds: Vec<Sound>,
    sparks: VecDeque<Spark>,
    /// The last explosion's place and radius, and its age in frames.
    blast: Option<(Vec2, f32, u32)>,
    quiet_for: u32,
    random: Random,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            sounds: Vec::new(),
            sparks: VecDeque::new(),
            blast: None,
            quiet_for: 0,
            random: Random::new(7),
        }
    }
}

impl Effects {
    /// Begins a frame.
    pub fn step(&mut self) {
        self.sounds.clear();
        self.quiet_for = self.quiet_for.saturating_sub(1);
        self.sparks.iter_mut().for_each(|spark| spark.age += 1);
        self.sparks.retain(|spark| spark.age < SPARK_LIFE);
        self.blast = self
            .blast
            .map(|(at, radius, age)| (at, radius, age + 1))
            .filter(|blast| blast.2 < SPARK_LIFE);
    }

    pub fn click(&mut self) {
        self.sounds.push(Sound::new(Voice::Click, 1300.0, 0.3));
    }

    /// Something of this radius has come or gone.
    pub fn pop(&mut self, point: Vec2, radius: f32) {
        self.sounds.push(Sound::new(Voice::Pop, pitch(radius) * 0.7, 0.6));
        self.scatter(point, radius + 14.0, 7);
    }

    pub fn blast(&mut self, point: Vec2, radius: f32) {
        self.sounds.push(Sound::new(Voice::Pop, 110.0, 1.0));
        self.blast = Some((point, radius, 0));
        self.scatter(point, radius * 0.8, 20);
    }

    pub fn hit(&mut self, stage: &Stage, body: BodyId, point: Vec2, speed: f32) {
        if self.quiet_for > 0 {
            return;
        }
        let Some(index) = stage.shapes().iter().position(|live| live.body == body) else { return };
        let shape = &stage.scene().shapes[index];
        let (voice, depth) =
            if shape.stuff.is_jelly { (Voice::Boing, 0.4) } else { (Voice::Click, 1.0) };
        self.sounds.push(Sound::new(
            voice,
            pitch(shape.form.reach) * depth,
            0.7 * min(speed / HARD_HIT, 1.0),
        ));
        self.quiet_for = HIT_GAP;
        if speed > HARD_HIT {
            self.scatter(point, 18.0, 3);
        }
    }

    fn scatter(&mut self, from: Vec2, reach: f32, count: u16) {
        for index in 0..count {
            let angle = (f32::from(index) + self.random.unit()) * 360.0 / f32::from(count);
            let flight = turned(vec2(reach * self.random.between([0.7, 1.2]), 0.0), angle);
            self.sparks.push_back(Spark {
                from,
                flight,
                age: 0,
                color: self.random.index(palette::STICKERS.len()),
            });
        }
        self.sparks.drain(..self.sparks.len().saturating_sub(MAX_SPARKS));
    }

    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens) {
        let paint = Paint::PLAIN.depth(0.5).priority(Priority::Particle);
        let left_of = |age: u32| 1.0 - age as f32 / SPARK_LIFE as f32;
        if let Some((point, radius, age)) = self.blast {
            let left = left_of(age);
            let scale =
                2.5 * radius * lens.zoom * (1.0 - 0.7 * left * left) / scene::GLOW.ink_size().x;
            canvas.sprite(
                &scene::GLOW,
                at(lens.show(point)).scaled(scale),
                paint.tint(palette::ORANGE).faded(left).additive(),
            );
        }
        for spark in &self.sparks {
            let left = left_of(spark.age);
            let point = lens.show(spark.from + spark.flight * (1.0 - left * left * left));
            canvas.sprite(
                &bits::TWINKLE,
                at(point).scaled(0.8 * left),
                paint.tint(palette::STICKERS[spark.color]),
            );
        }
    }
}

/// Larger things sound lower. In Hz.
fn pitch(radius: f32) -> f32 {
    clamp(16_000.0 / (radius + 4.0), 220.0, 1600.0)
}
