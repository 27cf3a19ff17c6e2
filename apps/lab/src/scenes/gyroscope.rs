//! A wheel of point masses and rods, spun and let go on a pivot. Nothing tells it to precess.

use super::{Dials, Experiment, has_a_world, position_of};
use crate::screen::{Scope, Trails, circle, hue};
use alloc::{format, string::String};
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::math::atan2;
use wobble_lab_physics::{Body, Laws, Stiffness, Vec3, World};

const GRAVITY: f32 = 300.0;
const WEIGHTS: u8 = 8;
const WHEEL_RADIUS: f32 = 42.0;
/// From the pivot to the wheel, and to the end of the axle.
const ARM: f32 = 48.0;
const AXLE: f32 = 84.0;
const STAND: f32 = 48.0;
/// The bodies are the pivot, this, and then the weights.
const TIP: u16 = 1;
const TIP_MASS: f32 = 0.5;

#[derive(Debug)]
pub struct Gyroscope {
    world: World,
    /// The angle that the axle has swept round the upright, and in how many frames.
    swept: f32,
    frames: u32,
    /// The rate that the textbook gives: the weight's torque over the wheel's angular momentum.
    theory: f32,
    trails: Trails,
}
hash_fields!(Gyroscope { world, swept, frames, theory } skip { trails });

impl Gyroscope {
    pub fn new(spin: f32) -> Self {
        let laws = Laws { substeps: 32, gravity: GRAVITY, collides: false, ..Laws::EMPTY };
        let mut world = World::new(laws);
        world.add(Body::point(Vec3::ZERO, 1.0).fixed());
        world.add(Body::point(Vec3::X * AXLE, TIP_MASS));
        let radii = [Vec3::Y, Vec3::Z].map(|axis| axis * WHEEL_RADIUS);
        for at in circle(Vec3::X * ARM, radii, WEIGHTS).take(WEIGHTS.into()) {
            world.add(Body::point(at, 1.0).moving((Vec3::X * spin).cross(at)));
        }
        for a in 0..world.bodies().len() as u16 {
            (0..a).for_each(|b| world.join([b, a], Stiffness::RIGID));
        }
        let mass = f32::from(WEIGHTS);
        let torque = GRAVITY * (mass * ARM + TIP_MASS * AXLE);
        let theory = torque / (mass * WHEEL_RADIUS * WHEEL_RADIUS * spin);
        Self { world, swept: 0.0, frames: 0, theory, trails: Trails::new(60, 4) }
    }
}

impl Experiment for Gyroscope {
    has_a_world!();

    fn advance(&mut self, _: Dials) {
        let before = position_of(&self.world, TIP);
        self.trails.follow([before]);
        self.world.tick();
        let after = position_of(&self.world, TIP);
        self.swept += atan2(before.cross(after).y, before.x * after.x + before.z * after.z);
        self.frames = self.frames.saturating_add(1);
    }

    fn draw(&self, scope: &mut Scope, _: Dials) {
        let tip = position_of(&self.world, TIP);
        let foot = Vec3::Y * -STAND;
        scope.trimming(|scope| {
            for radius in [ARM, 10.0] {
                scope.wire(circle(foot, [Vec3::X * radius, Vec3::Z * radius], 32), hue::FAINT);
            }
            scope.line(foot, Vec3 { y: -STAND, ..tip * (ARM / AXLE) }, hue::FAINT);
        });
        scope.line(foot, Vec3::ZERO, hue::DIM);
        scope.trails(&self.trails, [(tip, hue::AMBER)].into_iter());
        scope.line(Vec3::ZERO, tip, hue::HOT);

        let hub = tip * (ARM / AXLE);
        let weights = &self.world.bodies()[2..];
        let radii = [weights[0].position - hub, weights[2].position - hub];
        scope.wire(circle(hub, radii, 4 * WEIGHTS), hue::GREEN);
        for weight in weights {
            scope.line(Vec3::ZERO, weight.position, hue::DIM.faded(0.55));
            scope.line(tip, weight.position, hue::DIM.faded(0.55));
        }
        scope.in_depth(self.world.bodies(), |scope, index, body| {
            scope.ball(body.position, 3.5, if index == 2 { hue::AMBER } else { hue::HOT });
        });
    }

    fn remark(&self) -> &'static str {
        "its weight turns it sideways"
    }

    fn readout(&self) -> String {
        let rate = self.swept * FRAME_RATE as f32 / self.frames.max(1) as f32;
        format!("precession {rate:.3} rad/s  theory {:.3}", self.theory)
    }
}
