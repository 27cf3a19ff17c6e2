//! One set of bodies, under parameters that slide from those of molecules to those of a galaxy.

mod draw;
mod stops;

use super::random::{Distributions, heading};
use super::{Experiment, Parameter, Parameters, Scene, impl_world_access, positions};
use crate::Camera;
use crate::screen::{Renderer3d, Trails, superscript};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use stops::{Conditions, NAMES};
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::math::{clamp, limit, sanitize, sqrt};
use wobble_kit::Random;
use wobble_lab_physics::{Body, Bounds, Vec3, World, WorldParams, vec3};

pub static SCENE: Scene = Scene {
    word: "scale",
    title: "from molecules to a galaxy",
    caveat: "",
    parameters: &[Parameter::slider("scale", [0.0, 6.0], 0.0, "").in_hundredths().marked(&NAMES)],
    button: None,
    camera: Camera::ISOMETRIC,
    build: |[level, ..], random| Box::new(Scale::new(level, random)),
};

/// The bodies start in a square of this many a side.
const ROW: u8 = 9;
/// The level's maximum speed toward its slider, in stops a frame, and its acceleration.
const MAX_RATE: f32 = 0.018;
const ACCELERATION: f32 = 0.001;
/// The mass of the fixed central body, and the parameters of its attraction.
const CORE_MASS: f32 = 400.0;
const ATTRACTION: f32 = 700.0;
const SOFTENING: f32 = 16.0;
/// The fraction by which a body's velocity moves toward its thermal or orbital velocity each frame.
const STEERING: f32 = 2.0 / FRAME_RATE as f32;
const TOSS_INTERVAL: u32 = 6;

/// A body's random properties, which are the same at every scale.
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
    /// The generator as it was at the start, from which the same bodies can be built again.
    seed: Random,
    traits: Vec<Traits>,
    dust: Vec<Vec3>,
    trails: Trails,
}
hash_fields!(Scale { world, level, rate, frame, random } skip { seed, traits, dust, trails });

fn params(conditions: &Conditions) -> WorldParams {
    let &Conditions {
        gravity, friction, restitution, damping, half_width, half_height, space, ..
    } = conditions;
    let bounds = Some(Bounds::around(vec3(half_width, half_height, half_width)));
    let params = WorldParams {
        substeps: 2,
        gravity,
        friction,
        restitution,
        damping,
        bounds,
        ..WorldParams::EMPTY
    };
    WorldParams {
        attraction: ATTRACTION * space,
        softening: SOFTENING,
        collides: space < 0.3,
        ..params
    }
}

impl Scale {
    fn new(level: f32, mut random: Random) -> Self {
        let conditions = Conditions::at(level);
        let seed = random.clone();
        let count = ROW * ROW;
        let mut world = World::new(params(&conditions));
        let mut traits = Vec::new();
        world.add(Body::point(Vec3::ZERO, CORE_MASS).fixed());
        for index in 0..count {
            let size = random.between([0.8, 1.2]);
            let orbit = random.between([28.0, 125.0]);
            traits.push(Traits { size, orbit, lean: random.direction() });
            let [x, z] = [index % ROW, index / ROW].map(|cell| 15.0 * (f32::from(cell) - 4.0));
            let y =
                (conditions.half_height - 5.0) * (0.4 * f32::from((index + index / ROW) % 3) - 0.4);
            let at = vec3(x, y, z).lerp(heading(0.0, random.angle()) * orbit, conditions.space);
            let mut body = Body::sphere(at, conditions.radius * size).with_mass(1.0);
            let velocity = heading(0.0, random.angle()) * conditions.thermal_speed
                + Vec3::Y.cross(at).unit() * (60.0 * conditions.space);
            let axis = random.direction();
            let spin = random.direction() * random.between([2.0, 7.0]);
            body.axes = [axis, axis.cross(spin).snapped().unit()];
            world.add(body.with_velocity(velocity).with_spin(spin));
        }
        let dust = draw::dust(&mut random);
        Self {
            world,
            level,
            rate: 0.0,
            frame: 0,
            random,
            seed,
            traits,
            dust,
            trails: Trails::new(6, 6),
        }
    }

    /// Moves the level toward `wanted`, with no jump in it or in its rate.
    fn approach(&mut self, wanted: f32) {
        let direction = wanted - self.level;
        self.rate = sanitize(
            self.rate + limit(limit(0.08 * direction, MAX_RATE) - self.rate, ACCELERATION),
        );
        self.level = match direction.abs() < 1e-4 && self.rate.abs() < ACCELERATION {
            true => wanted,
            false => clamp(self.level + self.rate, 0.0, (NAMES.len() - 1) as f32),
        };
    }
}

/// The velocity that steers a body at `at` onto its circular orbit.
fn orbital_velocity(at: Vec3, traits: &Traits, conditions: &Conditions) -> Vec3 {
    let axis = Vec3::Y.lerp(traits.lean, conditions.lean).snapped().unit();
    let height = axis * at.dot(axis);
    let (out, distance) = (at - height).snapped().split();
    let softened = distance * distance + SOFTENING * SOFTENING;
    let speed = distance * sqrt(ATTRACTION * CORE_MASS / (softened * sqrt(softened)));
    axis.cross(out) * speed + (out * (traits.orbit - distance) - height) * 1.2
}

impl Experiment for Scale {
    impl_world_access!();

    fn advance(&mut self, [wanted, ..]: Parameters) {
        self.trails.follow(positions(&self.world).skip(1).take(draw::TRAIL_COUNT));
        self.approach(wanted);
        self.frame = self.frame.wrapping_add(1);
        let conditions = Conditions::at(self.level);
        self.world.set_params(params(&conditions));
        let bodies = &mut self.world.bodies_mut()[1..];
        for (body, traits) in bodies.iter_mut().zip(&self.traits) {
            body.radius = conditions.radius * traits.size;
            // A wall that closes in takes the bodies with it.
            let Vec3 { x, y, z } = body.position;
            let wide = conditions.half_width;
            let high = conditions.half_height;
            body.position = vec3(limit(x, wide), limit(y, high), limit(z, wide));
            body.velocity -= vec3(x, 0.0, z) * (conditions.funnel / FRAME_RATE as f32);
            if conditions.thermal_speed > 0.0 {
                let direction = (Vec3 { y: 0.0, ..body.velocity.snapped() } + traits.lean).unit();
                body.velocity = body
                    .velocity
                    .lerp(direction * conditions.thermal_speed, STEERING * (1.0 - conditions.tilt));
            }
            if conditions.space > 0.0 {
                let wanted = orbital_velocity(body.position, traits, &conditions);
                body.velocity = body.velocity.lerp(wanted, STEERING * conditions.space);
            }
        }
        if self.frame.is_multiple_of(TOSS_INTERVAL) {
            let direction = Vec3::Y + self.random.direction() * 0.25;
            bodies[self.random.index(bodies.len())].velocity += direction * conditions.toss;
        }
        self.world.tick();
    }

    /// The bodies need time to travel between stops, so a paused scene is built at the new one.
    fn update_paused(&mut self, [wanted, ..]: Parameters) {
        if self.level != wanted {
            *self = Self::new(wanted, self.seed.clone());
        }
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        self.paint(renderer);
    }

    fn hint(&self) -> &'static str {
        "the same bodies, other laws"
    }

    fn readout(&self) -> String {
        let power = superscript(libm::roundf(Conditions::at(self.level).power) as i32);
        format!("{}  10{power} m across", NAMES[(self.level + 0.5) as usize])
    }

    /// Across the screen, because the smallest scales are a thin layer that is seen from above.
    fn push(&self, _: Vec3, away: Vec3) -> Vec3 {
        away * 220.0
    }

    fn adjust_camera(&self, camera: Camera) -> Camera {
        let conditions = Conditions::at(self.level);
        let default = Camera::ISOMETRIC;
        let overhead = 1.0 - conditions.tilt;
        camera
            .zoomed(conditions.zoom)
            .turned(-default.yaw * overhead, (90.0 - default.pitch) * overhead)
    }
}
