//! Rough spheres that fall together in empty space. They lose energy, and keep both momenta.

use super::gyroscope::Gyroscope;
use super::random::{Distributions, heading};
use super::{Experiment, Parameter, Parameters, Scene, impl_world_access, positions};
use crate::Camera;
use crate::screen::{Renderer3d, Trails, circle, colors};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_core::math::sqrt;
use wobble_kit::Random;
use wobble_lab_physics::{Body, Vec3, World, WorldParams};

pub static SCENE: Scene = Scene {
    word: "conservation",
    title: "conservation laws",
    caveat: "",
    parameters: &[
        Parameter::choice("show", &["collisions", "gyroscope"]).restarting(),
        Parameter::slider("friction", [0.0, 1.0], 0.5, "").in_hundredths().only_for(0),
        Parameter::slider("spin", [12.0, 40.0], 18.0, " rad/s").restarting().only_for(1),
    ],
    button: None,
    camera: Camera::ISOMETRIC.zoomed(1.3),
    build: |parameters @ [show, _, spin], random| match show as u8 {
        0 => Box::new(Collisions::new(parameters, random)),
        _ => Box::new(Gyroscope::new(spin)),
    },
};

const SPHERES: u8 = 12;
/// Spheres within about this distance of the cluster's centre count as part of it, in px.
const CLUSTER_RADIUS: f32 = 150.0;

#[derive(Debug)]
struct Collisions {
    world: World,
    /// The centre of the cluster. Unlike the centre of mass, it stays when a sphere flies off.
    centre: Vec3,
    trails: Trails,
}
hash_fields!(Collisions { world, centre } skip { trails });

fn params([_, friction, _]: Parameters) -> WorldParams {
    WorldParams {
        attraction: 9000.0,
        softening: 45.0,
        friction,
        restitution: 0.85,
        ..WorldParams::EMPTY
    }
}

impl Collisions {
    fn new(parameters: Parameters, mut random: Random) -> Self {
        let mut world = World::new(params(parameters));
        // In opposite pairs, so that the centre of mass rests at the origin.
        for pair in 0..SPHERES / 2 {
            let angle = core::f32::consts::TAU * f32::from(pair) / f32::from(SPHERES);
            let at = heading(random.between([-0.5, 0.5]), angle) * random.between([70.0, 100.0]);
            let velocity = Vec3::Y.cross(at) * 0.16 + random.direction() * 8.0;
            for side in [1.0, -1.0] {
                let sphere = Body::sphere(at * side, 8.0 + f32::from(pair));
                world
                    .add(sphere.with_velocity(velocity * side).with_spin(random.direction() * 3.0));
            }
        }
        Self { world, centre: Vec3::ZERO, trails: Trails::new(12, 8) }
    }

    /// Moves the centre toward the spheres' geometric median, by one step of Weiszfeld's algorithm.
    fn update_centre(&mut self) {
        let mut pull = Vec3::ZERO;
        let mut total = 0.0;
        for body in self.world.bodies() {
            let offset = body.position - self.centre;
            let softened = sqrt(offset.length_squared() + CLUSTER_RADIUS * CLUSTER_RADIUS);
            let weight = body.mass() / softened;
            pull += offset * weight;
            total += weight;
        }
        self.centre = (self.centre + pull * (1.0 / total)).snapped();
    }
}

impl Experiment for Collisions {
    impl_world_access!();

    fn advance(&mut self, parameters: Parameters) {
        self.trails.follow(positions(&self.world));
        self.world.set_params(params(parameters));
        self.world.tick();
        self.update_centre();
    }

    fn update_paused(&mut self, _: Parameters) {
        const STEPS: u8 = 16;
        (0..STEPS).for_each(|_| self.update_centre());
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        // Draw the plane perpendicular to the angular momentum, which no collision can tilt.
        let centre = self.centre;
        let axis = self.world.momentum().angular.unit();
        let across = axis.cross(Vec3::Z).unit() * 120.0;
        renderer.decoration(|renderer| {
            renderer.polyline(circle(centre, [across, axis.cross(across)], 60), colors::FAINT)
        });
        renderer.trails(&self.trails, positions(&self.world).map(|at| (at, colors::GREEN)));
        renderer.arrow(centre, axis * 74.0, colors::AMBER.faded(0.8));
        renderer.label(centre + axis * 81.0, "L", colors::AMBER);
        renderer.depth_sorted(self.world.bodies(), |renderer, _, body| {
            renderer.ball(body.position, body.radius, colors::GREEN);
            renderer.markings(body, colors::GREEN.faded(0.55));
        });
    }

    fn hint(&self) -> &'static str {
        "energy goes, momentum stays"
    }

    fn readout(&self) -> String {
        let momentum = self.world.momentum();
        let [linear, angular] = [momentum.linear, momentum.angular].map(Vec3::length);
        format!("momentum {linear:.1}  angular momentum {angular:.0}")
    }

    /// It is well under the speed that escapes the cluster.
    fn push(&self, ahead: Vec3, away: Vec3) -> Vec3 {
        ahead * 15.0 + away * 25.0
    }

    fn focus(&self) -> Vec3 {
        self.centre
    }
}
