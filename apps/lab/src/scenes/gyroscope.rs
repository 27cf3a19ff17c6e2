//! A wheel of point masses and rods, spun and let go on a pivot. Nothing tells it to precess.

use super::{Experiment, Parameters, impl_world_access, position_of};
use crate::screen::{Renderer3d, Trails, circle, colors};
use alloc::{format, string::String};
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::math::atan2;
use wobble_lab_physics::{Body, BodyId, Stiffness, Vec3, World, WorldParams};

const GRAVITY: f32 = 300.0;
const WEIGHTS: u8 = 8;
const WHEEL_RADIUS: f32 = 42.0;
/// From the pivot to the wheel, and to the end of the axle.
const ARM: f32 = 48.0;
const AXLE: f32 = 84.0;
const STAND: f32 = 48.0;
/// The body at the end of the axle. Body 0 is the pivot, and the weights follow the tip.
const TIP: BodyId = BodyId(1);
const TIP_MASS: f32 = 0.5;

#[derive(Debug)]
pub struct Gyroscope {
    world: World,
    /// The angle that the axle has swept about the vertical axis, and in how many frames.
    swept: f32,
    frames: u32,
    /// The rate that the textbook gives: the weight's torque over the wheel's angular momentum.
    theory: f32,
    trails: Trails,
}
hash_fields!(Gyroscope { world, swept, frames, theory } skip { trails });

impl Gyroscope {
    pub fn new(spin: f32) -> Self {
        let params =
            WorldParams { substeps: 32, gravity: GRAVITY, collides: false, ..WorldParams::EMPTY };
        let mut world = World::new(params);
        world.add(Body::point(Vec3::ZERO, 1.0).fixed());
        world.add(Body::point(Vec3::X * AXLE, TIP_MASS));
        let radii = [Vec3::Y, Vec3::Z].map(|axis| axis * WHEEL_RADIUS);
        for at in circle(Vec3::X * ARM, radii, WEIGHTS).take(WEIGHTS.into()) {
            world.add(Body::point(at, 1.0).with_velocity((Vec3::X * spin).cross(at)));
        }
        for a in 0..world.bodies().len() as u16 {
            (0..a).for_each(|b| world.join([b, a].map(BodyId), Stiffness::RIGID));
        }
        let mass = f32::from(WEIGHTS);
        let torque = GRAVITY * (mass * ARM + TIP_MASS * AXLE);
        let theory = torque / (mass * WHEEL_RADIUS * WHEEL_RADIUS * spin);
        Self { world, swept: 0.0, frames: 0, theory, trails: Trails::new(60, 4) }
    }
}

impl Experiment for Gyroscope {
    impl_world_access!();

    fn advance(&mut self, _: Parameters) {
        let before = position_of(&self.world, TIP);
        self.trails.follow([before]);
        self.world.tick();
        let after = position_of(&self.world, TIP);
        self.swept += atan2(before.cross(after).y, before.x * after.x + before.z * after.z);
        self.frames = self.frames.saturating_add(1);
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        let tip = position_of(&self.world, TIP);
        let foot = Vec3::Y * -STAND;
        renderer.decoration(|renderer| {
            for radius in [ARM, 10.0] {
                renderer.polyline(
                    circle(foot, [Vec3::X * radius, Vec3::Z * radius], 32),
                    colors::FAINT,
                );
            }
            renderer.line(foot, Vec3 { y: -STAND, ..tip * (ARM / AXLE) }, colors::FAINT);
        });
        renderer.line(foot, Vec3::ZERO, colors::DIM);
        renderer.trails(&self.trails, [(tip, colors::AMBER)].into_iter());
        renderer.line(Vec3::ZERO, tip, colors::HOT);

        let hub = tip * (ARM / AXLE);
        let weights = &self.world.bodies()[2..];
        let radii = [weights[0].position - hub, weights[2].position - hub];
        renderer.polyline(circle(hub, radii, 4 * WEIGHTS), colors::GREEN);
        for weight in weights {
            renderer.line(Vec3::ZERO, weight.position, colors::DIM.faded(0.55));
            renderer.line(tip, weight.position, colors::DIM.faded(0.55));
        }
        renderer.depth_sorted(self.world.bodies(), |renderer, index, body| {
            renderer.ball(body.position, 3.5, if index == 2 { colors::AMBER } else { colors::HOT });
        });
    }

    fn hint(&self) -> &'static str {
        "a gyroscope turns, and does not fall"
    }

    fn readout(&self) -> String {
        let rate = self.swept * FRAME_RATE as f32 / self.frames.max(1) as f32;
        format!("precession {rate:.3} rad/s  theory {:.3}", self.theory)
    }
}
