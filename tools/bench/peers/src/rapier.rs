//! Rapier. It has no setting for the speed below which nothing bounces.

use crate::{Firmness, metres, px};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
    Vector,
};
use wobble_bench_scenes::*;

pub struct World {
    physics: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

impl World {
    pub fn new(scene: &Scene, Firmness { substeps, hertz }: Firmness) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = vector([0.0, scene.gravity]);
        let settings = &mut physics.integration_parameters;
        (settings.dt, settings.num_solver_iterations) = (1.0 / RATE as f32, substeps.into());
        settings.contact_softness.natural_frequency = hertz;
        settings.static_contact_softness.natural_frequency = 2.0 * hertz;
        for wall in &scene.walls {
            let [across, up] = wall.half_size.map(metres);
            let shape = ColliderBuilder::cuboid(across, up).translation(vector(wall.centre));
            physics.insert_collider(made_of(shape, WALL_FRICTION, WALL_RESTITUTION), None);
        }
        let bodies = scene.bodies.iter().map(|&(shape, (position, _, velocity))| {
            let body = RigidBodyBuilder::dynamic()
                .translation(vector(position))
                .linvel(vector(velocity))
                .linear_damping(scene.linear_damping)
                .angular_damping(scene.angular_damping)
                .can_sleep(scene.sleeps);
            let shape = match shape {
                Shape::Circle => ColliderBuilder::ball(metres(RADIUS)),
                Shape::Box => ColliderBuilder::cuboid(metres(RADIUS), metres(RADIUS)),
            };
            physics.insert(body, made_of(shape, BODY_FRICTION, scene.restitution)).0
        });
        Self { bodies: bodies.collect(), physics }
    }
}

impl Simulation for World {
    fn tick(&mut self) {
        self.physics.step();
    }

    fn states(&self) -> Vec<State> {
        let in_px = |vector: Vector| [vector.x, vector.y].map(px);
        let bodies = self.bodies.iter().map(|&handle| &self.physics.bodies[handle]);
        bodies
            .map(|it| (in_px(it.translation()), it.rotation().angle(), in_px(it.linvel())))
            .collect()
    }
}

fn made_of(shape: ColliderBuilder, friction: f32, restitution: f32) -> ColliderBuilder {
    shape
        .friction(friction)
        .friction_combine_rule(CoefficientCombineRule::Average)
        .restitution(restitution)
        .restitution_combine_rule(CoefficientCombineRule::Min)
}

fn vector([x, y]: [f32; 2]) -> Vector {
    Vector::new(metres(x), metres(y))
}
