//! Bodies carried along a strange attractor, by Runge and Kutta's method of the fourth order.

use super::random::Draws;
use super::{Dial, Dials, Experiment, Motion, Progress, Scene};
use crate::screen::{Scope, Trails, hue};
use crate::{Camera, Chart};
use alloc::{boxed::Box, string::String, vec::Vec};
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::math::sin_cos;
use wobble_kit::Random;
use wobble_lab_physics::{Vec3, vec3};

pub static SCENE: Scene = Scene {
    word: "attractors",
    title: "attractors",
    caveat: "",
    dials: &[
        Dial::choice("flow", &["Lorenz", "Rossler", "Aizawa", "Thomas", "Halvorsen"]).restarting(),
        Dial::slider("speed", [10.0, 300.0], 100.0, "%"),
    ],
    button: Some("gather"),
    camera: Camera::ISOMETRIC,
    build: |[flow, ..], random| Box::new(Attractor::new(&FLOWS[flow as usize], random)),
};

const BODIES: usize = 288;
/// One in so many leaves a trail. More would cost more than the flow does.
const TRAILED: usize = 3;
const SUBSTEPS: u8 = 3;
/// The orbit is seeded in steps of this many frames: so many to reach it, then so many a body.
const STRIDE: f32 = 5.0;
const RUN_IN: u16 = 80;
const SPACING: u16 = 3;
/// A body this far from the middle, in px, was never on the attractor.
const LOST: f32 = 260.0;

#[derive(Debug)]
struct Flow {
    equations: &'static str,
    /// Moves some points on by a time.
    carry: fn(&mut [Vec3], f32),
    start: Vec3,
    centre: Vec3,
    /// Px for each of its units, and its units of time in a second.
    scale: f32,
    pace: f32,
    /// The yaw and pitch, from isometric, of its best side.
    turn: [f32; 2],
}

static FLOWS: [Flow; 5] = [
    Flow {
        equations: "Lorenz  sigma 10  rho 28  beta 8/3",
        carry: |points, time| {
            carry(points, time, |Vec3 { x, y, z }| {
                vec3(10.0 * (y - x), x * (28.0 - z) - y, x * y - 8.0 / 3.0 * z)
            });
        },
        start: vec3(-6.0, -7.0, 22.0),
        centre: vec3(0.0, 0.0, 25.0),
        scale: 4.6,
        pace: 0.3,
        turn: [0.0, -20.0],
    },
    Flow {
        equations: "Rössler  a 0.2  b 0.2  c 5.7",
        carry: |points, time| {
            carry(points, time, |Vec3 { x, y, z }| vec3(-y - z, x + 0.2 * y, 0.2 + z * (x - 5.7)));
        },
        start: vec3(-6.0, 0.0, 0.1),
        centre: vec3(1.0, -1.5, 7.0),
        scale: 8.5,
        pace: 1.2,
        turn: [-20.0, 0.0],
    },
    Flow {
        equations: "Aizawa  0.95 0.7 0.6 3.5 0.25 0.1",
        carry: |points, time| {
            carry(points, time, |Vec3 { x, y, z }| {
                let rise = 0.6 + 0.95 * z - z * z * z / 3.0 - (x * x + y * y) * (1.0 + 0.25 * z);
                vec3((z - 0.7) * x - 3.5 * y, 3.5 * x + (z - 0.7) * y, rise + 0.1 * z * x * x * x)
            });
        },
        start: vec3(0.3, 0.0, 0.0),
        centre: vec3(0.0, 0.0, 0.7),
        scale: 68.0,
        pace: 0.55,
        turn: [0.0, -12.0],
    },
    Flow {
        equations: "Thomas  b 0.18",
        carry: |points, time| {
            carry(points, time, |at| {
                vec3(sin_cos(at.y).0, sin_cos(at.z).0, sin_cos(at.x).0) - at * 0.18
            });
        },
        start: vec3(1.1, 1.1, -0.5),
        centre: Vec3::ZERO,
        scale: 25.0,
        pace: 4.5,
        turn: [90.0, 0.0],
    },
    Flow {
        equations: "Halvorsen  a 1.4",
        carry: |points, time| {
            carry(points, time, |Vec3 { x, y, z }| {
                let rate = |a: f32, b: f32, c: f32| -1.4 * a - 4.0 * (b + c) - b * b;
                vec3(rate(x, y, z), rate(y, z, x), rate(z, x, y))
            });
        },
        start: vec3(-5.0, 0.0, 0.0),
        centre: vec3(-2.8, -2.8, -2.8),
        scale: 8.5,
        pace: 0.4,
        turn: [90.0, 0.0],
    },
];

#[inline]
fn carry(points: &mut [Vec3], time: f32, velocity: impl Fn(Vec3) -> Vec3) {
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
    /// In the flow's own units.
    bodies: Vec<Vec3>,
    /// How many a file has put where the flow would not keep them.
    strays: u32,
    random: Random,
    trails: Trails,
}
hash_fields!(Attractor { bodies, strays, random } skip { flow, trails });

impl Attractor {
    fn new(flow: &'static Flow, mut random: Random) -> Self {
        let mut point = [flow.start + random.direction() * (4.0 / flow.scale)];
        let mut after = |steps| {
            (0..steps)
                .for_each(|_| (flow.carry)(&mut point, STRIDE * flow.pace / FRAME_RATE as f32));
            point[0]
        };
        after(RUN_IN);
        let bodies = (0..BODIES).map(|_| after(SPACING)).collect();
        Self { flow, bodies, strays: 0, random, trails: Trails::new(6, 5) }
    }

    fn shown(&self) -> impl Iterator<Item = Vec3> {
        self.bodies.iter().map(|body| self.flow.shown(*body))
    }

    fn bring_back_strays(&mut self) {
        let reach = LOST / self.flow.scale;
        for body in &mut self.bodies {
            if (*body - self.flow.centre).length_squared() > reach * reach {
                *body = self.flow.start;
                self.strays = self.strays.saturating_add(1);
            }
        }
    }
}

impl Experiment for Attractor {
    fn advance(&mut self, [_, speed, _]: Dials) {
        self.trails.follow(self.bodies.iter().step_by(TRAILED).map(|body| self.flow.shown(*body)));
        let time = self.flow.pace * speed / (100.0 * FRAME_RATE as f32 * f32::from(SUBSTEPS));
        (0..SUBSTEPS).for_each(|_| (self.flow.carry)(&mut self.bodies, time));
        self.bring_back_strays();
    }

    fn draw(&self, scope: &mut Scope, _: Dials) {
        scope.halo(Vec3::ZERO, 150.0, hue::GREEN.faded(0.12));
        let heads = self.bodies.iter().step_by(TRAILED).map(|body| self.flow.shown(*body));
        scope.trails(&self.trails, heads.map(|at| (at, hue::GREEN.faded(0.75))));
        self.shown().skip(1).for_each(|at| scope.dot(at, 1.25, hue::GREEN));
        scope.star(self.flow.shown(self.bodies[0]), 14.0, hue::AMBER);
    }

    fn remark(&self) -> &'static str {
        "paths that never repeat"
    }

    fn readout(&self) -> String {
        match self.strays {
            0 => self.flow.equations.into(),
            strays => alloc::format!("{}  {strays} escaped", self.flow.equations),
        }
    }

    fn points(&self) -> Vec<Vec3> {
        self.bodies.clone()
    }

    fn chart(&self) -> Chart {
        let Vec3 { x, y, z } = self.bodies[0];
        Chart::Lines(["x", "y", "z", ""], [x, y, z, 0.0])
    }

    /// Puts every body within a pixel of the first, to show how soon they part.
    fn press(&mut self) {
        let first = self.bodies[0];
        for body in &mut self.bodies[1..] {
            *body = (first + self.random.direction() * (1.0 / self.flow.scale)).snapped();
        }
        self.trails.clear();
    }

    fn frame(&self, camera: Camera) -> Camera {
        camera.turned(self.flow.turn[0], self.flow.turn[1])
    }

    fn progress(&self) -> Progress {
        let motion = |&position| Motion { position, ..Motion::default() };
        Progress { bodies: self.bodies.iter().map(motion).collect(), samples: 0 }
    }

    fn resume(&mut self, progress: &Progress) {
        self.bodies.iter_mut().zip(&progress.bodies).for_each(|(body, kept)| *body = kept.position);
        self.bring_back_strays();
    }
}
