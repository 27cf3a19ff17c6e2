//! Particles and sounds. They never affect the simulation.

use crate::camera::Viewport;
use crate::math::turned;
use crate::simulation::Simulation;
use crate::water_sounds::WaterSounds;
use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::frame::{Color, Priority, Sound, Voice};
use wobble_core::math::{clamp, min};
use wobble_core::{BodyId, Vec2, vec2};
use wobble_kit::art::{bits, palette, scene};
use wobble_kit::time::frames;
use wobble_kit::{AffineExt, Canvas, Paint, Random, at};

const MAX_SPARKS: usize = 40;
const SPARK_LIFE: u32 = frames(0.45);
/// The minimum frames between two hit sounds, so that a collapse is not deafening.
const HIT_COOLDOWN: u32 = 3;
/// A hit this fast is at full volume, and throws sparks, in px/s.
const HARD_HIT: f32 = 700.0;

#[derive(Clone, Copy, Debug)]
struct Spark {
    from: Vec2,
    /// The total displacement over its life.
    displacement: Vec2,
    age: u32,
    color: Color,
}

#[derive(Clone, Copy, Debug)]
struct Blast {
    point: Vec2,
    radius: f32,
    /// In frames.
    age: u32,
}

#[derive(Debug)]
pub struct Effects {
    /// The sounds that start in this frame.
    pub sounds: Vec<Sound>,
    sparks: VecDeque<Spark>,
    /// The last explosion, while it is visible.
    blast: Option<Blast>,
    hit_cooldown: u32,
    water_sounds: WaterSounds,
    random: Random,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            sounds: Vec::new(),
            sparks: VecDeque::new(),
            blast: None,
            hit_cooldown: 0,
            water_sounds: WaterSounds::default(),
            random: Random::new(7),
        }
    }
}

impl Effects {
    /// Begins a frame.
    pub fn step(&mut self) {
        self.sounds.clear();
        self.hit_cooldown = self.hit_cooldown.saturating_sub(1);
        self.sparks.iter_mut().for_each(|spark| spark.age += 1);
        self.sparks.retain(|spark| spark.age < SPARK_LIFE);
        self.blast = self
            .blast
            .map(|blast| Blast { age: blast.age + 1, ..blast })
            .filter(|blast| blast.age < SPARK_LIFE);
    }

    /// Plays the sounds that the water made in the last tick.
    pub fn listen(&mut self, simulation: &Simulation) {
        self.water_sounds.listen(simulation, &mut self.sounds);
    }

    pub fn click(&mut self) {
        self.sounds.push(Sound::new(Voice::Click, 1300.0, 0.3));
    }

    /// Plays the effect for adding or deleting an object of this radius.
    pub fn pop(&mut self, point: Vec2, radius: f32) {
        self.sounds.push(Sound::new(Voice::Pop, pitch(radius) * 0.7, 0.6));
        self.scatter(point, radius + 14.0, 7);
    }

    pub fn blast(&mut self, point: Vec2, radius: f32) {
        self.sounds.push(Sound::new(Voice::Pop, 110.0, 1.0));
        self.blast = Some(Blast { point, radius, age: 0 });
        self.scatter(point, radius * 0.8, 20);
    }

    pub fn hit(&mut self, simulation: &Simulation, body: BodyId, point: Vec2, speed: f32) {
        if self.hit_cooldown > 0 {
            return;
        }
        let Some(index) = simulation.shapes().iter().position(|shape_body| shape_body.body == body)
        else {
            return;
        };
        let shape = &simulation.scene().shapes[index];
        let (voice, pitch_factor) = match simulation.shapes()[index].is_soft {
            true => (Voice::Squish, 0.55),
            false if shape.material.is_jelly() => (Voice::Boing, 0.4),
            false => (Voice::Click, 1.0),
        };
        self.sounds.push(Sound::new(
            voice,
            pitch(shape.geometry.bounding_radius) * pitch_factor,
            0.7 * min(speed / HARD_HIT, 1.0),
        ));
        self.hit_cooldown = HIT_COOLDOWN;
        if speed > HARD_HIT {
            self.scatter(point, 18.0, 3);
        }
    }

    fn scatter(&mut self, from: Vec2, distance: f32, count: u16) {
        for index in 0..count {
            let angle = (f32::from(index) + self.random.unit()) * 360.0 / f32::from(count);
            let displacement = turned(vec2(distance * self.random.between([0.7, 1.2]), 0.0), angle);
            self.sparks.push_back(Spark {
                from,
                displacement,
                age: 0,
                color: palette::STICKERS[self.random.index(palette::STICKERS.len())],
            });
        }
        self.sparks.drain(..self.sparks.len().saturating_sub(MAX_SPARKS));
    }

    pub fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let paint = Paint::PLAIN.depth(0.5).priority(Priority::Particle);
        let life_left = |age: u32| 1.0 - age as f32 / SPARK_LIFE as f32;
        if let Some(Blast { point, radius, age }) = self.blast {
            let left = life_left(age);
            let scale =
                2.5 * radius * viewport.zoom * (1.0 - 0.7 * left * left) / scene::GLOW.ink_size().x;
            canvas.sprite(
                &scene::GLOW,
                at(viewport.project(point)).scaled(scale),
                paint.tint(palette::ORANGE).faded(left).additive(),
            );
        }
        for spark in &self.sparks {
            let left = life_left(spark.age);
            let point =
                viewport.project(spark.from + spark.displacement * (1.0 - left * left * left));
            canvas.sprite(&bits::TWINKLE, at(point).scaled(0.8 * left), paint.tint(spark.color));
        }
    }
}

/// The pitch for an object of this radius, in Hz. Larger objects sound lower.
fn pitch(radius: f32) -> f32 {
    clamp(16_000.0 / (radius + 4.0), 220.0, 1600.0)
}
