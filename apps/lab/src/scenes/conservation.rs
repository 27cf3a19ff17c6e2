//! Rough spheres that fall together in empty space. They lose energy, and keep both momenta.

use super::gyroscope::Gyroscope;
use super::random::{Draws, heading};
use super::{Dial, Dials, Experiment, Scene, has_a_world, positions};
use crate::Camera;
use crate::screen::{Scope, Trails, circle, hue};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_kit::Random;
use wobble_lab_physics::{Body, Laws, Vec3, World};

pub static SCENE: Scene = Scene {
    word: "conservation",
    title: "conservation",
    caveat: "",
    dials: &[
        Dial::choice("show", &["collisions", "gyroscope"]).restarting(),
        Dial::slider("friction", [0.0, 1.0], 0.5, "").in_hundredths().only_for(0),
        Dial::slider("spin", [12.0, 40.0], 18.0, " rad/s").restarting().only_for(1),
    ],
    button: None,
    camera: Camera::ISOMETRIC.zoomed(1.3),
    build: |dials @ [show, _, spin], random| match show as u8 {
        0 => Box::new(Collisions::new(dials, random)),
        _ => Box::new(Gyroscope::new(spin)),
    },
};

const SPHERES: u8 = 12;

#[derive(Debug)]
struct Collisions {
    world: World,
    trails: Trails,
}
hash_fields!(Collisions { world } skip { trails });

fn laws([_, friction, _]: Dials) -> Laws {
    Laws { attraction: 9000.0, softening: 45.0, friction, restitution: 0.85, ..Laws::EMPTY }
}

impl Collisions {
    fn new(dials: Dials, mut random: Random) -> Self {
        let mut world = World::new(laws(dials));
        // In opposite pairs, so that the centre of mass rests at the origin.
        for pair in 0..SPHERES / 2 {
            let angle = core::f32::consts::TAU * f32::from(pair) / f32::from(SPHERES);
            let at = heading(random.between([-0.5, 0.5]), angle) * random.between([70.0, 100.0]);
            let velocity = Vec3::Y.cross(at) * 0.16 + random.direction() * 8.0;
            for side in [1.0, -1.0] {
                let sphere = Body::sphere(at * side, 8.0 + f32::from(pair));
                world.add(sphere.moving(velocity * side).spinning(random.direction() * 3.0));
            }
        }
        Self { world, trails: Trails::new(12, 8) }
    }
}

impl Experiment for Collisions {
    has_a_world!();

    fn advance(&mut self, dials: Dials) {
        self.trails.follow(positions(&self.world));
        self.world.set_laws(laws(dials));
        self.world.tick();
    }

    fn draw(&self, scope: &mut Scope, _: Dials) {
        // The plane that is square to the angular momentum, which no collision can tip.
        let centre = centre_of_mass(&self.world);
        let axis = self.world.momentum().angular.unit();
        let across = axis.cross(Vec3::Z).unit() * 120.0;
        scope.trimming(|scope| {
            scope.wire(circle(centre, [across, axis.cross(across)], 60), hue::FAINT)
        });
        scope.trails(&self.trails, positions(&self.world).map(|at| (at, hue::GREEN)));
        scope.arrow(centre, axis * 74.0, hue::AMBER.faded(0.8));
        scope.label(centre + axis * 81.0, "L", hue::AMBER);
        scope.in_depth(self.world.bodies(), |scope, _, body| {
            scope.ball(body.position, body.radius, hue::GREEN);
            scope.markings(body, hue::GREEN.faded(0.55));
        });
    }

    fn remark(&self) -> &'static str {
        "energy goes, momentum stays"
    }

    fn readout(&self) -> String {
        let momentum = self.world.momentum();
        let [linear, angular] = [momentum.linear, momentum.angular].map(Vec3::length);
        format!("momentum {linear:.1}  angular momentum {angular:.0}")
    }

    fn poke(&self, ahead: Vec3) -> Vec3 {
        ahead * 60.0
    }

    fn frame(&self, camera: Camera) -> Camera {
        Camera { target: camera.target + centre_of_mass(&self.world), ..camera }
    }
}

fn centre_of_mass(world: &World) -> Vec3 {
    let mass: f32 = world.bodies().iter().map(Body::mass).sum();
    world.bodies().iter().map(|body| body.position * (body.mass() / mass)).sum::<Vec3>().snapped()
}
