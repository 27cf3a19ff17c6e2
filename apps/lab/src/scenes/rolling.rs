//! A sphere that slides until it rolls, at five sevenths of its first speed.

use super::{Dial, Dials, Experiment, Scene, has_a_world};
use crate::Camera;
use crate::screen::{Scope, Trails, hue};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_core::math::min;
use wobble_lab_physics::{Body, Laws, Room, Vec3, World, vec3};

pub static SCENE: Scene = Scene {
    word: "rolling",
    title: "rolling",
    caveat: "",
    dials: &[
        Dial::slider("speed", [20.0, 400.0], 200.0, " px/s").restarting(),
        Dial::slider("friction", [0.0, 0.5], 0.08, "").in_hundredths(),
    ],
    button: Some("stop spin"),
    camera: Camera::new(24.0, 24.0, 1.3),
    build: |dials, _| Box::new(Rolling::new(dials)),
};

const RADIUS: f32 = 22.0;
/// Its walls are two hours away at the usual speed.
pub const ENDLESS: Room = Room { low: vec3(-1e6, 0.0, -1e6), high: vec3(1e6, 1e6, 1e6) };
/// An arrow is as long as the way that is covered in this many seconds.
const ARROW_SECONDS: f32 = 0.3;

#[derive(Debug)]
struct Rolling {
    world: World,
    trails: Trails,
}
hash_fields!(Rolling { world } skip { trails });

fn laws([_, friction, _]: Dials) -> Laws {
    Laws { substeps: 8, gravity: 375.0, room: Some(ENDLESS), friction, ..Laws::EMPTY }
}

impl Rolling {
    fn new(dials @ [speed, ..]: Dials) -> Self {
        let mut world = World::new(laws(dials));
        world.add(Body::sphere(Vec3::Y * RADIUS, RADIUS).moving(Vec3::X * speed));
        Self { world, trails: Trails::new(30, 3) }
    }

    fn ball(&self) -> &Body {
        &self.world.bodies()[0]
    }

    /// A spot on the ball, which draws a cycloid once it rolls.
    fn spot(&self) -> Vec3 {
        self.ball().position + self.ball().axes[0] * RADIUS
    }

    /// The velocity, and the one at which the ball's spin would roll it.
    fn velocities(&self) -> [Vec3; 2] {
        [Vec3 { y: 0.0, ..self.ball().velocity }, self.ball().spin.cross(Vec3::Y * RADIUS)]
    }
}

impl Experiment for Rolling {
    has_a_world!();

    fn advance(&mut self, dials: Dials) {
        self.trails.follow([self.spot()]);
        self.world.set_laws(laws(dials));
        self.world.tick();
    }

    fn draw(&self, scope: &mut Scope, _: Dials) {
        let ball = self.ball();
        let [moving, rolling] = self.velocities();
        let foot = Vec3 { y: 0.0, ..ball.position };
        scope.ground(foot, 170.0, 34.0);
        let slip = min((moving - rolling).length() / 60.0, 1.0);
        scope.halo(foot, 34.0, hue::AMBER.faded(slip));
        scope.ball(ball.position, RADIUS, hue::GREEN);
        scope.markings(ball, hue::GREEN.faded(0.8));
        scope.trails(&self.trails, [(self.spot(), hue::HOT)].into_iter());
        scope.dot(self.spot(), 2.5, hue::HOT);
        for (height, name, velocity, color) in
            [(24.0, "speed", moving, hue::GREEN), (12.0, "rim", rolling, hue::AMBER)]
        {
            let from = ball.position + Vec3::Y * (RADIUS + height);
            scope.arrow(from, velocity * ARROW_SECONDS, color);
            scope.label(from - moving.unit() * 20.0, name, color);
        }
    }

    fn remark(&self) -> &'static str {
        "it keeps 5/7 of its speed"
    }

    fn readout(&self) -> String {
        let [speed, rim] = self.velocities().map(Vec3::length);
        let verb = if (speed - rim).abs() < 0.01 { "rolling" } else { "sliding" };
        format!("{verb}  speed {speed:.3}  rim {rim:.3}")
    }

    fn press(&mut self) {
        self.world.bodies_mut()[0].spin = Vec3::ZERO;
    }

    fn frame(&self, camera: Camera) -> Camera {
        Camera { target: camera.target + Vec3 { y: RADIUS, ..self.ball().position }, ..camera }
    }
}
