//! Points that follow a strange attractor, integrated with fourth-order Runge-Kutta.

use super::random::Distributions;
use super::{BodyState, Experiment, Parameter, Parameters, Progress, Scene};
use crate::camera::Projection;
use crate::screen::{Renderer3d, Trails, colors};
use crate::{Camera, Chart};
use alloc::{boxed::Box, string::String, vec::Vec};
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::{Vec2, math::sin_cos};
use wobble_kit::Random;
use wobble_lab_physics::{Vec3, vec3};

pub static SCENE: Scene = Scene {
    word: "attractors",
    title: "strange attractors",
    caveat: "",
    parameters: &[
        Parameter::choice("flow", &["Lorenz", "Rossler", "Aizawa", "Thomas", "Halvorsen"])
            .restarting(),
        Parameter::slider("speed", [10.0, 300.0], 100.0, "%"),
    ],
    button: Some("gather"),
    camera: Camera::ISOMETRIC,
    build: |[flow, ..], random| Box::new(Attractor::new(&FLOWS[flow as usize], random)),
};

const BODIES: usize = 288;
/// Every nth body leaves a trail. More trails would cost more than the integration.
const TRAIL_STRIDE: usize = 3;
const SUBSTEPS: u8 = 3;
/// The starting points are taken from one orbit, in steps of this many frames.
const STRIDE: f32 = 5.0;
/// The steps taken to reach the attractor before the first point.
const WARM_UP_STEPS: u16 = 80;
/// The steps between one starting point and the next.
const SPACING: u16 = 3;
/// A body this far from the middle, in px, will not come back to the attractor.
const ESCAPE_DISTANCE: f32 = 260.0;
/// A poke moves the nearest points this far, and fades to nothing at this distance, in px.
const POKE_DEPTH: f32 = 30.0;
const POKE_SPREAD: f32 = 70.0;

#[derive(Debug)]
struct Flow {
    equations: &'static str,
    /// Integrates some points over a time step.
    integrate: fn(&mut [Vec3], f32),
    start: Vec3,
    centre: Vec3,
    /// The px for each unit of the equations.
    scale: f32,
    /// The units of the equations' time in one second.
    time_scale: f32,
    /// The yaw and pitch offsets from isometric that show it best.
    turn: [f32; 2],
}

static FLOWS: [Flow; 5] = [
    Flow {
        equations: "Lorenz  sigma 10  rho 28  beta 8/3",
        integrate: |points, time| {
            integrate(points, time, |Vec3 { x, y, z }| {
                vec3(10.0 * (y - x), x * (28.0 - z) - y, x * y - 8.0 / 3.0 * z)
            });
        },
        start: vec3(-6.0, -7.0, 22.0),
        centre: vec3(0.0, 0.0, 25.0),
        scale: 4.6,
        time_scale: 0.3,
        turn: [0.0, -20.0],
    },
    Flow {
        equations: "Rössler  a 0.2  b 0.2  c 5.7",
        integrate: |points, time| {
            integrate(points, time, |Vec3 { x, y, z }| {
                vec3(-y - z, x + 0.2 * y, 0.2 + z * (x - 5.7))
            });
        },
        start: vec3(-6.0, 0.0, 0.1),
        centre: vec3(1.0, -1.5, 7.0),
        scale: 8.5,
        time_scale: 1.2,
        turn: [-20.0, 0.0],
    },
    Flow {
        equations: "Aizawa  0.95 0.7 0.6 3.5 0.25 0.1",
        integrate: |points, time| {
            integrate(points, time, |Vec3 { x, y, z }| {
                let rise = 0.6 + 0.95 * z - z * z * z / 3.0 - (x * x + y * y) * (1.0 + 0.25 * z);
                vec3((z - 0.7) * x - 3.5 * y, 3.5 * x + (z - 0.7) * y, rise + 0.1 * z * x * x * x)
            });
        },
        start: vec3(0.3, 0.0, 0.0),
        centre: vec3(0.0, 0.0, 0.7),
        scale: 68.0,
        time_scale: 0.55,
        turn: [0.0, -12.0],
    },
    Flow {
        equations: "Thomas  b 0.18",
        integrate: |points, time| {
            integrate(points, time, |at| {
                vec3(sin_cos(at.y).0, sin_cos(at.z).0, sin_cos(at.x).0) - at * 0.18
            });
        },
        start: vec3(1.1, 1.1, -0.5),
        centre: Vec3::ZERO,
        scale: 25.0,
        time_scale: 4.5,
        turn: [90.0, 0.0],
    },
    Flow {
        equations: "Halvorsen  a 1.4",
        integrate: |points, time| {
            integrate(points, time, |Vec3 { x, y, z }| {
                let rate = |a: f32, b: f32, c: f32| -1.4 * a - 4.0 * (b + c) - b * b;
                vec3(rate(x, y, z), rate(y, z, x), rate(z, x, y))
            });
        },
        start: vec3(-5.0, 0.0, 0.0),
        centre: vec3(-2.8, -2.8, -2.8),
        scale: 8.5,
        time_scale: 0.4,
        turn: [90.0, 0.0],
    },
];

#[inline]
fn integrate(points: &mut [Vec3], time: f32, velocity: impl Fn(Vec3) -> Vec3) {
    for point in points {
        let first = velocity(*point);
        let second = velocity((*point + first * (time / 2.0)).snapped());
        let third = velocity((*point + second * (time / 2.0)).snapped());
        let fourth = velocity((*point + third * time).snapped());
        *point = (*point + (first + (second + third) * 2.0 + fourth) * (time / 6.0)).snapped();
    }
}

impl Flow {
    /// Where a point of the flow is drawn. Its z is up.
    #[inline]
    fn shown(&self, point: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = (point - self.centre) * self.scale;
        vec3(x, z, -y)
    }
}

#[derive(Debug)]
struct Attractor {
    flow: &'static Flow,
    /// The points, in the units of the equations.
    bodies: Vec<Vec3>,
    /// How many bodies have escaped, after a poke or from a hand-edited file.
    escaped: u32,
    random: Random,
    trails: Trails,
}
hash_fields!(Attractor { bodies, escaped, random } skip { flow, trails });

impl Attractor {
    fn new(flow: &'static Flow, mut random: Random) -> Self {
        let mut point = [flow.start + random.direction() * (4.0 / flow.scale)];
        let mut after = |steps| {
            (0..steps).for_each(|_| {
                (flow.integrate)(&mut point, STRIDE * flow.time_scale / FRAME_RATE as f32)
            });
            point[0]
        };
        after(WARM_UP_STEPS);
        let bodies = (0..BODIES).map(|_| after(SPACING)).collect();
        Self { flow, bodies, escaped: 0, random, trails: Trails::new(6, 5) }
    }

    fn shown(&self) -> impl Iterator<Item = Vec3> {
        self.bodies.iter().map(|body| self.flow.shown(*body))
    }

    fn reset_escaped(&mut self) {
        let reach = ESCAPE_DISTANCE / self.flow.scale;
        for body in &mut self.bodies {
            if (*body - self.flow.centre).length_squared() > reach * reach {
                *body = self.flow.start;
                self.escaped = self.escaped.saturating_add(1);
            }
        }
    }
}

impl Experiment for Attractor {
    fn advance(&mut self, [_, speed, _]: Parameters) {
        self.trails
            .follow(self.bodies.iter().step_by(TRAIL_STRIDE).map(|body| self.flow.shown(*body)));
        let time = self.flow.time_scale * speed / (100.0 * FRAME_RATE as f32 * f32::from(SUBSTEPS));
        (0..SUBSTEPS).for_each(|_| (self.flow.integrate)(&mut self.bodies, time));
        self.reset_escaped();
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        renderer.halo(Vec3::ZERO, 150.0, colors::GREEN.faded(0.12));
        let heads = self.bodies.iter().step_by(TRAIL_STRIDE).map(|body| self.flow.shown(*body));
        renderer.trails(&self.trails, heads.map(|at| (at, colors::GREEN.faded(0.75))));
        self.shown().skip(1).for_each(|at| renderer.dot(at, 1.25, colors::GREEN));
        renderer.star(self.flow.shown(self.bodies[0]), 14.0, colors::AMBER);
    }

    fn hint(&self) -> &'static str {
        "paths that never repeat"
    }

    fn readout(&self) -> String {
        match self.escaped {
            0 => self.flow.equations.into(),
            escaped => alloc::format!("{}  {escaped} escaped", self.flow.equations),
        }
    }

    fn points(&self) -> Vec<Vec3> {
        self.bodies.clone()
    }

    fn landmarks(&self) -> Vec<Vec3> {
        self.shown().step_by(TRAIL_STRIDE).collect()
    }

    fn chart(&self) -> Chart {
        let Vec3 { x, y, z } = self.bodies[0];
        Chart::Lines(["x", "y", "z", ""], [x, y, z, 0.0])
    }

    /// Puts every body within a pixel of the first, to show how quickly they diverge.
    fn press(&mut self) {
        let first = self.bodies[0];
        for body in &mut self.bodies[1..] {
            *body = (first + self.random.direction() * (1.0 / self.flow.scale)).snapped();
        }
        self.trails.clear();
    }

    /// Pushes the points near the stylus off the attractor, which then draws them back.
    fn poke_dots(&mut self, projection: &Projection, pixel: Vec2) -> bool {
        let mut is_hit = false;
        for body in &mut self.bodies {
            let (away, distance) = projection.offset_from(pixel, self.flow.shown(*body)).split();
            if distance < POKE_SPREAD {
                let Vec3 { x, y, z } = away * (POKE_DEPTH * (1.0 - distance / POKE_SPREAD));
                *body = (*body + vec3(x, -z, y) * (1.0 / self.flow.scale)).snapped();
                is_hit = true;
            }
        }
        is_hit
    }

    fn adjust_camera(&self, camera: Camera) -> Camera {
        camera.turned(self.flow.turn[0], self.flow.turn[1])
    }

    fn progress(&self) -> Progress {
        let motion = |&position| BodyState { position, ..BodyState::default() };
        Progress { bodies: self.bodies.iter().map(motion).collect(), samples: 0 }
    }

    fn resume(&mut self, progress: &Progress) {
        self.bodies
            .iter_mut()
            .zip(&progress.bodies)
            .for_each(|(body, saved)| *body = saved.position);
        self.reset_escaped();
    }
}
