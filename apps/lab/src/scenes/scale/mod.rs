//! One set of bodies, under laws that slide from those of molecules to those of a galaxy.

mod look;
mod stages;

use super::random::{Draws, heading};
use super::{Dial, Dials, Experiment, Scene, has_a_world, positions};
use crate::Camera;
use crate::screen::{Scope, Trails, raised};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use stages::{NAMES, Stage};
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::math::{clamp, limit, sqrt, tame};
use wobble_kit::Random;
use wobble_lab_physics::{Body, Laws, Room, Vec3, World, vec3};

pub static SCENE: Scene = Scene {
    word: "scale",
    title: "scale",
    caveat: "",
    dials: &[Dial::slider("scale", [0.0, 6.0], 0.0, "").in_hundredths().marked(&NAMES)],
    button: None,
    camera: Camera::ISOMETRIC,
    build: |[level, ..], random| Box::new(Scale::new(level, random)),
};

/// The bodies start in a square of this many a side.
const ROW: u8 = 9;
/// The level follows its slider at up to this many stops a frame, and gathers speed by this.
const TOP_RATE: f32 = 0.018;
const GAIN: f32 = 0.001;
/// Of the fixed body in the middle, and of the pull in space.
const CORE_MASS: f32 = 400.0;
const ATTRACTION: f32 = 700.0;
const SOFTENING: f32 = 16.0;
/// The share of the way to its warmth, or to its orbit's velocity, that a body is led in a frame.
const LEAD: f32 = 2.0 / FRAME_RATE as f32;
const TOSS_INTERVAL: u32 = 6;

/// What one body keeps at every scale.
#[derive(Clone, Copy, Debug)]
struct Traits {
    size: f32,
    orbit: f32,
    /// Which way its orbit leans.
    lean: Vec3,
}

#[derive(Debug)]
struct Scale {
    /// The first body is the core.
    world: World,
    level: f32,
    rate: f32,
    frame: u32,
    random: Random,
    traits: Vec<Traits>,
    dust: Vec<Vec3>,
    trails: Trails,
}
hash_fields!(Scale { world, level, rate, frame, random } skip { traits, dust, trails });

fn laws(stage: &Stage) -> Laws {
    let &Stage { gravity, friction, restitution, damping, half_width, half_height, space, .. } =
        stage;
    let room = Some(Room::around(vec3(half_width, half_height, half_width)));
    let laws = Laws { substeps: 2, gravity, friction, restitution, damping, room, ..Laws::EMPTY };
    Laws { attraction: ATTRACTION * space, softening: SOFTENING, collides: space < 0.3, ..laws }
}

impl Scale {
    fn new(level: f32, mut random: Random) -> Self {
        let stage = Stage::at(level);
        let count = ROW * ROW;
        let mut world = World::new(laws(&stage));
        let mut traits = Vec::new();
        world.add(Body::point(Vec3::ZERO, CORE_MASS).fixed());
        for index in 0..count {
            let size = random.between([0.8, 1.2]);
            let orbit = random.between([28.0, 125.0]);
            traits.push(Traits { size, orbit, lean: random.direction() });
            let [x, z] = [index % ROW, index / ROW].map(|cell| 15.0 * (f32::from(cell) - 4.0));
            let y = (stage.half_height - 5.0) * (0.4 * f32::from((index + index / ROW) % 3) - 0.4);
            let at = vec3(x, y, z).toward(heading(0.0, random.angle()) * orbit, stage.space);
            let mut body = Body::sphere(at, stage.radius * size).weighing(1.0);
            let velocity = heading(0.0, random.angle()) * stage.warmth
                + Vec3::Y.cross(at).unit() * (60.0 * stage.space);
            let axis = random.direction();
            let spin = random.direction() * random.between([2.0, 7.0]);
            body.axes = [axis, axis.cross(spin).snapped().unit()];
            world.add(body.moving(velocity).spinning(spin));
        }
        let dust = look::dust(&mut random);
        Self { world, level, rate: 0.0, frame: 0, random, traits, dust, trails: Trails::new(6, 6) }
    }

    /// Moves the level toward `wanted`, with no jump in it or in its rate.
    fn glide(&mut self, wanted: f32) {
        let way = wanted - self.level;
        self.rate = tame(self.rate + limit(limit(0.08 * way, TOP_RATE) - self.rate, GAIN));
        self.level = match way.abs() < 1e-4 && self.rate.abs() < GAIN {
            true => wanted,
            false => clamp(self.level + self.rate, 0.0, (NAMES.len() - 1) as f32),
        };
    }
}

/// The velocity that leads a body at `at` onto its circular orbit.
fn orbital_velocity(at: Vec3, traits: &Traits, stage: &Stage) -> Vec3 {
    let axis = Vec3::Y.toward(traits.lean, stage.lean).snapped().unit();
    let height = axis * at.dot(axis);
    let (out, distance) = (at - height).snapped().split();
    let softened = distance * distance + SOFTENING * SOFTENING;
    let speed = distance * sqrt(ATTRACTION * CORE_MASS / (softened * sqrt(softened)));
    axis.cross(out) * speed + (out * (traits.orbit - distance) - height) * 1.2
}

impl Experiment for Scale {
    has_a_world!();

    fn advance(&mut self, [wanted, ..]: Dials) {
        self.trails.follow(positions(&self.world).skip(1).take(look::TRAILED));
        self.glide(wanted);
        self.frame = self.frame.wrapping_add(1);
        let stage = Stage::at(self.level);
        self.world.set_laws(laws(&stage));
        let bodies = &mut self.world.bodies_mut()[1..];
        for (body, traits) in bodies.iter_mut().zip(&self.traits) {
            body.radius = stage.radius * traits.size;
            // A wall that closes in takes the bodies with it.
            let Vec3 { x, y, z } = body.position;
            let wide = stage.half_width;
            let high = stage.half_height;
            body.position = vec3(limit(x, wide), limit(y, high), limit(z, wide));
            body.velocity -= vec3(x, 0.0, z) * (stage.funnel / FRAME_RATE as f32);
            if stage.warmth > 0.0 {
                let way = (Vec3 { y: 0.0, ..body.velocity.snapped() } + traits.lean).unit();
                body.velocity = body.velocity.toward(way * stage.warmth, LEAD * (1.0 - stage.tilt));
            }
            if stage.space > 0.0 {
                let wanted = orbital_velocity(body.position, traits, &stage);
                body.velocity = body.velocity.toward(wanted, LEAD * stage.space);
            }
        }
        if self.frame.is_multiple_of(TOSS_INTERVAL) {
            let way = Vec3::Y + self.random.direction() * 0.25;
            bodies[self.random.index(bodies.len())].velocity += way * stage.toss;
        }
        self.world.tick();
    }

    fn draw(&self, scope: &mut Scope, _: Dials) {
        self.paint(scope);
    }

    fn remark(&self) -> &'static str {
        "the same bodies, other laws"
    }

    fn readout(&self) -> String {
        let power = raised(libm::roundf(Stage::at(self.level).power) as i32);
        format!("{}  10{power} m across", NAMES[(self.level + 0.5) as usize])
    }

    fn frame(&self, camera: Camera) -> Camera {
        let stage = Stage::at(self.level);
        let usual = Camera::ISOMETRIC;
        let overhead = 1.0 - stage.tilt;
        camera.zoomed(stage.zoom).turned(-usual.yaw * overhead, (90.0 - usual.pitch) * overhead)
    }
}
