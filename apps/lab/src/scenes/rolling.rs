//! A sphere that slides until it rolls, at five sevenths of its first speed.

use super::{Experiment, Parameter, Parameters, Scene, impl_world_access};
use crate::Camera;
use crate::screen::{Renderer3d, Trails, colors};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_core::math::{max, min};
use wobble_lab_physics::{Body, Bounds, Vec3, World, WorldParams, vec3};

pub static SCENE: Scene = Scene {
    word: "rolling",
    title: "a ball slides, then rolls",
    caveat: "",
    parameters: &[
        Parameter::slider("speed", [20.0, 400.0], 200.0, " px/s").restarting(),
        Parameter::slider("friction", [0.0, 0.5], 0.08, "").in_hundredths(),
    ],
    button: Some("stop spin"),
    camera: Camera::new(24.0, 24.0, 1.3),
    build: |parameters, _| Box::new(Rolling::new(parameters)),
};

const RADIUS: f32 = 22.0;
/// A floor that is effectively endless: its walls are two hours away at the default speed.
pub const ENDLESS: Bounds = Bounds { low: vec3(-1e6, 0.0, -1e6), high: vec3(1e6, 1e6, 1e6) };
/// The camera rises with a ball that is thrown higher than this, in px.
const HEADROOM: f32 = 50.0;
/// An arrow's length is the distance covered in this many seconds.
const ARROW_SECONDS: f32 = 0.3;

#[derive(Debug)]
struct Rolling {
    world: World,
    trails: Trails,
}
hash_fields!(Rolling { world } skip { trails });

fn params([_, friction, _]: Parameters) -> WorldParams {
    WorldParams {
        substeps: 8,
        gravity: 375.0,
        bounds: Some(ENDLESS),
        friction,
        ..WorldParams::EMPTY
    }
}

impl Rolling {
    fn new(parameters @ [speed, ..]: Parameters) -> Self {
        let mut world = World::new(params(parameters));
        world.add(Body::sphere(Vec3::Y * RADIUS, RADIUS).with_velocity(Vec3::X * speed));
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
    impl_world_access!();

    fn advance(&mut self, parameters: Parameters) {
        self.trails.follow([self.spot()]);
        self.world.set_params(params(parameters));
        self.world.tick();
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        let ball = self.ball();
        let [moving, rolling] = self.velocities();
        let foot = Vec3 { y: 0.0, ..ball.position };
        renderer.ground(foot, 170.0, 34.0);
        let slip = min((moving - rolling).length() / 60.0, 1.0);
        renderer.halo(foot, 34.0, colors::AMBER.faded(slip));
        renderer.ball(ball.position, RADIUS, colors::GREEN);
        renderer.markings(ball, colors::GREEN.faded(0.8));
        renderer.trails(&self.trails, [(self.spot(), colors::HOT)].into_iter());
        renderer.dot(self.spot(), 2.5, colors::HOT);
        for (height, name, velocity, color) in
            [(24.0, "speed", moving, colors::GREEN), (12.0, "rim", rolling, colors::AMBER)]
        {
            let from = ball.position + Vec3::Y * (RADIUS + height);
            renderer.arrow(from, velocity * ARROW_SECONDS, color);
            renderer.label(from - moving.unit() * 20.0, name, color);
        }
    }

    fn hint(&self) -> &'static str {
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

    fn focus(&self) -> Vec3 {
        let position = self.ball().position;
        Vec3 { y: max(position.y - HEADROOM, RADIUS), ..position }
    }
}
