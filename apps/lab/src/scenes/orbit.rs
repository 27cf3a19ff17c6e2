//! Planets round a star, each pulling on all the others.

use super::random::{Draws, heading};
use super::{Dial, Dials, Experiment, Scene, has_a_world, positions};
use crate::Camera;
use crate::screen::{Scope, Trails, circle, hue};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_core::math::{lerp, sqrt};
use wobble_kit::Random;
use wobble_lab_physics::{Body, Laws, Vec3, World};

pub static SCENE: Scene = Scene {
    word: "orbit",
    title: "orbit",
    caveat: "",
    dials: &[
        Dial::slider("bodies", [1.0, 60.0], 25.0, "").restarting(),
        Dial::slider("gravity", [50.0, 200.0], 100.0, "%"),
    ],
    button: None,
    camera: Camera::ISOMETRIC,
    build: |dials, random| Box::new(Orbit::new(dials, random)),
};

const STAR_MASS: f32 = 1000.0;
/// With it, the innermost year is about three seconds.
const ATTRACTION: f32 = 420.0;
const ORBITS: [f32; 2] = [44.0, 165.0];

#[derive(Debug)]
struct Orbit {
    world: World,
    trails: Trails,
}
hash_fields!(Orbit { world } skip { trails });

fn laws([_, gravity, _]: Dials) -> Laws {
    Laws {
        attraction: ATTRACTION * gravity / 100.0,
        softening: 5.0,
        collides: false,
        ..Laws::EMPTY
    }
}

impl Orbit {
    fn new(dials @ [count, ..]: Dials, mut random: Random) -> Self {
        let mut world = World::new(laws(dials));
        world.add(Body::sphere(Vec3::ZERO, 9.0).weighing(STAR_MASS));
        for planet in 0..count as u8 {
            let distance = lerp(ORBITS[0], ORBITS[1], (f32::from(planet) + 0.5) / count);
            let out = heading(random.between([-0.14, 0.14]), random.angle());
            let along = (Vec3::Y.cross(out) + Vec3::Y * random.between([-0.1, 0.1])).unit();
            let speed = sqrt(world.laws().attraction * STAR_MASS / distance);
            let size = random.unit();
            let planet = Body::sphere(out * distance, 2.0 + 3.0 * size * size);
            world.add(planet.moving(along * (speed * random.between([0.88, 1.04]))));
        }
        // The star recoils, so that the whole does not drift.
        let recoil = world.momentum().linear * (-1.0 / STAR_MASS);
        world.bodies_mut()[0].velocity = recoil.snapped();
        Self { world, trails: Trails::new(5, 12) }
    }
}

impl Experiment for Orbit {
    has_a_world!();

    fn advance(&mut self, dials: Dials) {
        self.trails.follow(positions(&self.world).skip(1));
        self.world.set_laws(laws(dials));
        self.world.tick();
    }

    fn draw(&self, scope: &mut Scope, _: Dials) {
        let rim = [Vec3::X, Vec3::Z].map(|axis| axis * (ORBITS[1] + 15.0));
        scope.trimming(|scope| {
            scope.wire(circle(Vec3::ZERO, rim, 40), hue::FAINT);
            rim.into_iter().for_each(|end| scope.line(-end, end, hue::FAINT.faded(0.6)));
        });
        scope.trails(&self.trails, positions(&self.world).skip(1).map(|at| (at, hue::GREEN)));
        scope.in_depth(self.world.bodies(), |scope, index, body| {
            if index == 0 {
                scope.halo(body.position, 70.0, hue::GREEN.faded(0.6));
                scope.dot(body.position, 5.0, hue::HOT.faded(0.7));
                scope.star(body.position, 34.0, hue::HOT);
            } else {
                scope.ball(body.position, body.radius, hue::HOT);
            }
        });
    }

    fn remark(&self) -> &'static str {
        "each pulls on the rest"
    }

    fn readout(&self) -> String {
        format!("energy {:.1}", self.world.energy().total())
    }

    fn poke(&self, ahead: Vec3) -> Vec3 {
        ahead * 25.0
    }
}
