//! Draws the bodies in the style of each stop of the scale.

use super::{Scale, stops::Conditions, stops::Stop};
use crate::scenes::random::{Distributions, heading};
use crate::screen::{Renderer3d, colors};
use alloc::vec::Vec;
use core::f32::consts::{PI, TAU};
use wobble_core::math::{max, sanitize, sin_cos};
use wobble_kit::{Random, art::palette::mix};
use wobble_lab_physics::{Body, Vec3, vec3};

/// The number of bodies that leave trails.
pub const TRAIL_COUNT: usize = 20;
/// At the Objects stop, every nth body is coloured and shows its spin.
const MARKED_STRIDE: usize = 3;
const DUST: u16 = 800;
/// Frames for one turn of the galaxy's arms.
const ARM_PERIOD: u32 = 2400;

/// The faint stars of two spiral arms. They are decoration, and are not simulated.
pub fn dust(random: &mut Random) -> Vec<Vec3> {
    let mote = |index: u16| {
        let out = f32::from(index) / f32::from(DUST);
        let [x, z] = random.normal_pair();
        let [y, _] = random.normal_pair();
        let arm = heading(0.0, PI * f32::from(index % 2) + 2.6 * libm::logf(1.0 + 9.0 * out));
        (arm * (6.0 + 135.0 * out) + vec3(x, y * (0.9 - 0.7 * out), z) * (4.5 + 4.0 * out))
            .snapped()
    };
    (0..DUST).map(mote).collect()
}

impl Scale {
    /// The weight of a stop's style at the current level, from 0 to 1.
    fn weight(&self, stop: Stop) -> f32 {
        sanitize(max(1.0 - (self.level - f32::from(stop as u8)).abs(), 0.0))
    }

    pub(super) fn paint(&self, renderer: &mut Renderer3d) {
        let conditions = Conditions::at(self.level);
        let bodies = &self.world.bodies()[1..];
        if let Some(bounds) = self.world.params().bounds.filter(|_| conditions.space < 1.0) {
            renderer.floor_grid(bounds, 6, colors::FAINT.faded(0.8 * (1.0 - conditions.space)));
            renderer.wire_box(bounds, colors::DIM.faded(1.0 - conditions.space));
        }
        let trailing = 0.6 * self.weight(Stop::Molecules)
            + self.weight(Stop::Planets)
            + 0.4 * self.weight(Stop::Stars);
        if trailing > 0.0 {
            let heads = bodies.iter().map(|body| (body.position, colors::GREEN.faded(trailing)));
            renderer.trails(&self.trails, heads.take(TRAIL_COUNT));
        }
        let sun = self.weight(Stop::Planets);
        let galaxy = self.weight(Stop::Galaxy);
        if conditions.space > 0.0 {
            renderer.halo(
                Vec3::ZERO,
                70.0 + 40.0 * galaxy,
                colors::GREEN.faded(0.5 * conditions.space),
            );
            renderer.star(Vec3::ZERO, 36.0, colors::HOT.faded(sun));
        }
        if galaxy > 0.0 {
            self.paint_dust(renderer, galaxy);
        }
        for (stop, weight) in Stop::ALL.map(|stop| (stop, self.weight(stop))) {
            if weight > 0.0 {
                renderer.depth_sorted(bodies, |renderer, index, body| {
                    paint_body(renderer, stop, index, body, weight)
                });
            }
        }
    }

    fn paint_dust(&self, renderer: &mut Renderer3d, weight: f32) {
        let (sin, cos) = sin_cos(TAU * (self.frame % ARM_PERIOD) as f32 / ARM_PERIOD as f32);
        renderer.halo(Vec3::ZERO, 34.0, colors::AMBER.faded(0.8 * weight));
        renderer.cloud(self.dust.iter().enumerate().map(|(index, &Vec3 { x, y, z })| {
            let color =
                mix(colors::HOT, colors::GREEN, index as f32 / f32::from(DUST)).faded(0.6 * weight);
            (vec3(x * cos + z * sin, y, z * cos - x * sin), 1.15, color)
        }));
    }
}

fn paint_body(renderer: &mut Renderer3d, stop: Stop, index: usize, body: &Body, weight: f32) {
    let Body { position, radius, axes: [axis, side], .. } = *body;
    let green = colors::GREEN.faded(weight);
    let tinted = [colors::HOT, colors::GREEN, colors::CYAN, colors::HOT, colors::AMBER][index % 5]
        .faded(weight);
    match stop {
        Stop::Molecules => {
            renderer.ball(position + axis * (0.5 * radius), 0.62 * radius, green);
            renderer.decoration(|renderer| {
                renderer.ball(position - axis * (0.5 * radius), 0.62 * radius, tinted)
            });
        }
        Stop::Cells => {
            renderer.ring(position, [Vec3::X * radius, Vec3::Z * radius], green);
            renderer.decoration(|renderer| {
                renderer.dot(position + axis * (0.3 * radius), 1.8, colors::CYAN.faded(weight))
            });
        }
        // A body is a clump of grains.
        Stop::Sand => {
            renderer.cloud([axis, side, -axis, -side, axis.cross(side)].map(|direction| {
                (position + direction * radius, 1.1, colors::AMBER.faded(0.6 * weight))
            }))
        }
        Stop::Objects if index.is_multiple_of(MARKED_STRIDE) => {
            renderer.ball(position, radius, tinted);
            renderer.markings(body, tinted.faded(0.6));
        }
        Stop::Objects => renderer.ball(position, radius, green),
        Stop::Planets if index < TRAIL_COUNT => renderer.ball(position, 1.5 * radius, tinted),
        Stop::Stars => renderer.star(position, 4.5 * radius, tinted),
        _ => renderer.dot(position, 0.5 * radius + 0.5, tinted),
    }
}
