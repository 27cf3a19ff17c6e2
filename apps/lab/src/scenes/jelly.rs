//! A cube of spheres and springs.

use super::{Experiment, Parameter, Parameters, Scene, impl_world_access, position_of};
use crate::Camera;
use crate::screen::{Renderer3d, colors};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_core::math::min;
use wobble_kit::art::palette::mix;
use wobble_lab_physics::{Body, BodyId, Bounds, Stiffness, Vec3, World, WorldParams, vec3};

pub static SCENE: Scene = Scene {
    word: "jelly",
    title: "jelly: a cube of springs",
    caveat: "",
    parameters: &[
        Parameter::slider("radius", [2.0, 12.0], 5.0, " px").restarting(),
        Parameter::slider("stiffness", [6.0, 40.0], 7.0, " Hz"),
    ],
    button: Some("toss"),
    camera: Camera::new(33.0, 22.0, 1.25).raised(46.0),
    build: |parameters, _| Box::new(Jelly::new(parameters)),
};

/// Spheres along an edge, and from each to the next.
const SIDE: u16 = 4;
const SPACING: f32 = 26.0;
const BOUNDS: Bounds = Bounds { low: vec3(-95.0, 0.0, -95.0), high: vec3(95.0, 220.0, 95.0) };
/// A spring shows at its brightest at this strain.
const VIVID_STRAIN: f32 = 0.08;

#[derive(Debug)]
struct Jelly {
    world: World,
}
hash_fields!(Jelly { world });

fn stiffness([_, hertz, _]: Parameters) -> Stiffness {
    Stiffness { hertz, damping: 0.6 }
}

impl Jelly {
    fn new(parameters @ [radius, ..]: Parameters) -> Self {
        let params = WorldParams {
            gravity: 400.0,
            bounds: Some(BOUNDS),
            friction: 0.8,
            ..WorldParams::EMPTY
        };
        let mut world = World::new(WorldParams { spin_damping: 30.0, sleeps: true, ..params });
        let cell = |index: u16| [1, SIDE, SIDE * SIDE].map(|stride| index / stride % SIDE);
        let half = f32::from(SIDE - 1) * SPACING / 2.0;
        for index in 0..SIDE * SIDE * SIDE {
            let corner = Vec3::from(cell(index).map(f32::from)) * SPACING;
            let at = corner + vec3(-half, radius + 30.0, -half);
            world.add(Body::sphere(at, radius).with_velocity(vec3(
                0.0,
                0.0,
                0.6 * (corner.y - half),
            )));
            for other in 0..index {
                let steps = cell(index).into_iter().zip(cell(other)).map(|(a, b)| a.abs_diff(b));
                // Its neighbours along the edges, and across the faces.
                if steps.map(|step| step * step).sum::<u16>() <= 2 {
                    world.join([other, index].map(BodyId), stiffness(parameters));
                }
            }
        }
        Self { world }
    }
}

impl Experiment for Jelly {
    impl_world_access!();

    fn advance(&mut self, parameters: Parameters) {
        if self.world.springs()[0].stiffness != stiffness(parameters) {
            self.world
                .springs_mut()
                .iter_mut()
                .for_each(|spring| spring.stiffness = stiffness(parameters));
        }
        self.world.tick();
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        renderer.floor_grid(BOUNDS, 8, colors::FAINT);
        renderer.wire_box(Bounds { high: Vec3 { y: 0.0, ..BOUNDS.high }, ..BOUNDS }, colors::DIM);
        let bodies = self.world.bodies();
        renderer.decoration(|renderer| {
            for spring in self.world.springs().iter().filter(|spring| spring.length < 1.2 * SPACING)
            {
                let [from, to] = spring.ends.map(|end| position_of(&self.world, end));
                let strain = min(spring.strain(bodies).abs() / VIVID_STRAIN, 1.0);
                renderer.line(from, to, mix(colors::DIM.faded(0.7), colors::AMBER, strain));
            }
        });
        renderer.depth_sorted(bodies, |renderer, _, body| {
            renderer.ball(body.position, body.radius, colors::GREEN)
        });
    }

    fn hint(&self) -> &'static str {
        "strained springs glow amber"
    }

    fn readout(&self) -> String {
        let springs = self.world.springs();
        let strains = springs.iter().map(|spring| spring.strain(self.world.bodies()).abs());
        format!("mean strain {:.2}%", 100.0 * strains.sum::<f32>() / springs.len() as f32)
    }

    fn press(&mut self) {
        let middle = super::positions(&self.world).sum::<Vec3>() * (1.0 / f32::from(SIDE.pow(3)));
        for body in self.world.bodies_mut() {
            body.velocity += vec3(-middle.x, 190.0, -middle.z)
                + vec3(1.2, 0.8, 0.5).cross(body.position - middle);
        }
    }

    fn push(&self, ahead: Vec3, _: Vec3) -> Vec3 {
        ahead * 700.0
    }
}
