//! Spheres that fall into a bin.

use super::random::Distributions;
use super::{Experiment, Parameter, Parameters, Scene, impl_world_access};
use crate::Camera;
use crate::screen::{Renderer3d, colors};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_core::math::min;
use wobble_kit::{Random, art::palette::mix};
use wobble_lab_physics::{Body, Bounds, Vec3, World, WorldParams, vec3};

pub static SCENE: Scene = Scene {
    word: "pile",
    title: "pile: spheres in a bin",
    caveat: "",
    parameters: &[
        Parameter::slider("spheres", [10.0, 300.0], 100.0, "").restarting(),
        Parameter::slider("friction", [0.0, 1.0], 0.3, "").in_hundredths(),
    ],
    button: Some("shake"),
    camera: Camera::ISOMETRIC.zoomed(1.15).raised(44.0),
    build: |parameters, random| Box::new(Pile::new(parameters, random)),
};

const RADIUS: f32 = 8.0;
const HALF_WIDTH: f32 = 54.0;
const BOUNDS: Bounds =
    Bounds { low: vec3(-HALF_WIDTH, 0.0, -HALF_WIDTH), high: vec3(HALF_WIDTH, 400.0, HALF_WIDTH) };
/// The spheres start in a loose lattice, with this many in a row.
const ROW: u16 = 5;
const DRAWN_HEIGHT: f32 = 96.0;
/// A sphere is white hot at this speed.
const HOT_SPEED: f32 = 160.0;

#[derive(Debug)]
struct Pile {
    world: World,
    random: Random,
}
hash_fields!(Pile { world, random });

fn params([_, friction, _]: Parameters) -> WorldParams {
    let params =
        WorldParams { gravity: 300.0, bounds: Some(BOUNDS), friction, ..WorldParams::EMPTY };
    WorldParams { damping: 0.3, spin_damping: 4.0, sleeps: true, ..params }
}

impl Pile {
    fn new(parameters @ [count, ..]: Parameters, mut random: Random) -> Self {
        let mut world = World::new(params(parameters));
        let pitch = 2.0 * HALF_WIDTH / f32::from(ROW);
        let clearance = pitch / 2.0 - RADIUS;
        for index in 0..count as u16 {
            let [x, z] = [index % ROW, index / ROW % ROW].map(|cell| {
                (f32::from(cell) + 0.5) * pitch - HALF_WIDTH
                    + random.between([-clearance, clearance])
            });
            let y = 40.0 + f32::from(index) / f32::from(ROW * ROW) * 2.1 * RADIUS;
            world.add(Body::sphere(vec3(x, y, z), RADIUS));
        }
        Self { world, random }
    }
}

impl Experiment for Pile {
    impl_world_access!();

    fn advance(&mut self, parameters: Parameters) {
        self.world.set_params(params(parameters));
        self.world.tick();
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        renderer.floor_grid(BOUNDS, 6, colors::FAINT);
        renderer.wire_box(
            Bounds { high: Vec3 { y: DRAWN_HEIGHT, ..BOUNDS.high }, ..BOUNDS },
            colors::DIM,
        );
        renderer.depth_sorted(self.world.bodies(), |renderer, _, body| {
            let heat = min(body.velocity.length() / HOT_SPEED, 1.0);
            renderer.ball(body.position, body.radius, mix(colors::GREEN, colors::HOT, heat));
        });
    }

    fn hint(&self) -> &'static str {
        "none sinks into another"
    }

    fn readout(&self) -> String {
        format!("worst overlap {:.2}% of the radius", 100.0 * self.world.overlap())
    }

    fn press(&mut self) {
        for body in self.world.bodies_mut() {
            body.velocity += Vec3::Y * (90.0 + 2.0 * min(body.position.y, 50.0))
                + self.random.direction() * 40.0;
        }
    }

    fn push(&self, ahead: Vec3, _: Vec3) -> Vec3 {
        vec3(60.0 * ahead.x, 260.0, 60.0 * ahead.z)
    }
}
