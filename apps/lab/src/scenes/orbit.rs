//! Planets round a star, each pulling on all the others.

use super::random::{Distributions, heading};
use super::{Experiment, Parameter, Parameters, Scene, impl_world_access, position_of, positions};
use crate::Camera;
use crate::screen::{Renderer3d, Trails, circle, colors};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_core::math::{lerp, sqrt};
use wobble_kit::Random;
use wobble_lab_physics::{Body, BodyId, Vec3, World, WorldParams};

pub static SCENE: Scene = Scene {
    word: "orbit",
    title: "orbit: planets round a star",
    caveat: "",
    parameters: &[
        Parameter::slider("bodies", [1.0, 60.0], 25.0, "").restarting(),
        Parameter::slider("gravity", [50.0, 200.0], 100.0, "%"),
    ],
    button: None,
    camera: Camera::ISOMETRIC,
    build: |parameters, random| Box::new(Orbit::new(parameters, random)),
};

const STAR: BodyId = BodyId(0);
const STAR_MASS: f32 = 1000.0;
/// With this gravitational constant, the innermost orbit takes about three seconds.
const ATTRACTION: f32 = 420.0;
const ORBITS: [f32; 2] = [44.0, 165.0];

#[derive(Debug)]
struct Orbit {
    world: World,
    trails: Trails,
}
hash_fields!(Orbit { world } skip { trails });

fn params([_, gravity, _]: Parameters) -> WorldParams {
    WorldParams {
        attraction: ATTRACTION * gravity / 100.0,
        softening: 5.0,
        collides: false,
        ..WorldParams::EMPTY
    }
}

impl Orbit {
    fn new(parameters @ [count, ..]: Parameters, mut random: Random) -> Self {
        let mut world = World::new(params(parameters));
        world.add(Body::sphere(Vec3::ZERO, 9.0).with_mass(STAR_MASS));
        for planet in 0..count as u8 {
            let distance = lerp(ORBITS[0], ORBITS[1], (f32::from(planet) + 0.5) / count);
            let out = heading(random.between([-0.14, 0.14]), random.angle());
            let along = (Vec3::Y.cross(out) + Vec3::Y * random.between([-0.1, 0.1])).unit();
            let speed = sqrt(world.params().attraction * STAR_MASS / distance);
            let size = random.unit();
            let planet = Body::sphere(out * distance, 2.0 + 3.0 * size * size);
            world.add(planet.with_velocity(along * (speed * random.between([0.88, 1.04]))));
        }
        // The star recoils, so that the whole does not drift.
        let recoil = world.momentum().linear * (-1.0 / STAR_MASS);
        world.bodies_mut()[0].velocity = recoil.snapped();
        Self { world, trails: Trails::new(5, 12) }
    }
}

impl Experiment for Orbit {
    impl_world_access!();

    fn advance(&mut self, parameters: Parameters) {
        self.trails.follow(positions(&self.world).skip(1));
        self.world.set_params(params(parameters));
        self.world.tick();
    }

    fn update_paused(&mut self, parameters: Parameters) {
        self.world.set_params(params(parameters));
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        let star = self.focus();
        let rim = [Vec3::X, Vec3::Z].map(|axis| axis * (ORBITS[1] + 15.0));
        renderer.decoration(|renderer| {
            renderer.polyline(circle(star, rim, 40), colors::FAINT);
            rim.into_iter()
                .for_each(|end| renderer.line(star - end, star + end, colors::FAINT.faded(0.6)));
        });
        renderer.trails(&self.trails, positions(&self.world).skip(1).map(|at| (at, colors::GREEN)));
        renderer.depth_sorted(self.world.bodies(), |renderer, index, body| {
            if index == 0 {
                renderer.halo(body.position, 70.0, colors::GREEN.faded(0.6));
                renderer.dot(body.position, 5.0, colors::HOT.faded(0.7));
                renderer.star(body.position, 34.0, colors::HOT);
            } else {
                renderer.ball(body.position, body.radius, colors::HOT);
            }
        });
    }

    fn hint(&self) -> &'static str {
        "each pulls on the rest"
    }

    fn readout(&self) -> String {
        format!("energy {:.1}", self.world.energy().total())
    }

    fn push(&self, ahead: Vec3, away: Vec3) -> Vec3 {
        ahead * 15.0 + away * 20.0
    }

    fn focus(&self) -> Vec3 {
        position_of(&self.world, STAR)
    }
}
