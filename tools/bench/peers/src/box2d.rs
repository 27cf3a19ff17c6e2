//! Box2D v3, through its C interface: a safe wrapper would add its own checks to the time.

use crate::{Firmness, metres, px};
use boxdd_sys::ffi::*;
use wobble_bench_scenes::*;

pub struct World {
    id: b2WorldId,
    substeps: u8,
    bodies: Vec<b2BodyId>,
}

impl World {
    pub fn new(scene: &Scene, Firmness { substeps, hertz }: Firmness) -> Self {
        // SAFETY: each definition starts from Box2D's default, and each id was just made.
        unsafe {
            let id = b2CreateWorld(&b2WorldDef {
                gravity: vector([0.0, scene.gravity]),
                restitutionThreshold: metres(BOUNCE_SPEED),
                frictionCallback: Some(mean),
                restitutionCallback: Some(smaller),
                enableSleep: scene.sleeps,
                contactHertz: hertz,
                ..b2DefaultWorldDef()
            });
            let material = |friction, restitution| {
                let mut def = b2DefaultShapeDef();
                (def.material.friction, def.material.restitution) = (friction, restitution);
                def
            };
            for wall in &scene.walls {
                let def = b2BodyDef { position: vector(wall.centre), ..b2DefaultBodyDef() };
                let [across, up] = wall.half_size.map(metres);
                let material = material(WALL_FRICTION, WALL_RESTITUTION);
                b2CreatePolygonShape(b2CreateBody(id, &def), &material, &b2MakeBox(across, up));
            }
            let (material, radius) = (material(BODY_FRICTION, scene.restitution), metres(RADIUS));
            let bodies = scene.bodies.iter().map(|&(shape, (position, _, velocity))| {
                let def = b2BodyDef {
                    type_: b2BodyType_b2_dynamicBody,
                    position: vector(position),
                    linearVelocity: vector(velocity),
                    linearDamping: scene.linear_damping,
                    angularDamping: scene.angular_damping,
                    ..b2DefaultBodyDef()
                };
                let (body, center) = (b2CreateBody(id, &def), vector([0.0; 2]));
                match shape {
                    Shape::Circle => {
                        b2CreateCircleShape(body, &material, &b2Circle { center, radius })
                    }
                    Shape::Box => b2CreatePolygonShape(body, &material, &b2MakeBox(radius, radius)),
                };
                body
            });
            Self { id, substeps, bodies: bodies.collect() }
        }
    }
}

impl Simulation for World {
    fn tick(&mut self) {
        // SAFETY: the world lives until `self` is dropped.
        unsafe { b2World_Step(self.id, 1.0 / RATE as f32, self.substeps.into()) }
    }

    fn states(&self) -> Vec<State> {
        let state = |&body| {
            // SAFETY: the bodies live as long as the world.
            let (at, turn, velocity) = unsafe {
                (b2Body_GetPosition(body), b2Body_GetRotation(body), b2Body_GetLinearVelocity(body))
            };
            ([at.x, at.y].map(px), turn.s.atan2(turn.c), [velocity.x, velocity.y].map(px))
        };
        self.bodies.iter().map(state).collect()
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: nothing else has the id.
        unsafe { b2DestroyWorld(self.id) }
    }
}

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x: metres(x), y: metres(y) }
}

extern "C" fn mean(a: f32, _: u64, b: f32, _: u64) -> f32 {
    (a + b) / 2.0
}

extern "C" fn smaller(a: f32, _: u64, b: f32, _: u64) -> f32 {
    a.min(b)
}
