//! Rapier. It has no setting for the speed below which nothing bounces.

use crate::{max_torque, metres, px};
use anyhow::{Context, Result};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, FixedJointBuilder, GenericJoint, Group,
    InteractionGroups, InteractionTestMode, PhysicsWorld, Pose, RevoluteJointBuilder,
    RigidBodyBuilder, RigidBodyHandle, RopeJointBuilder, Vector,
};
use wobble_bench_scenes::*;

/// Rapier's motors are dampers. At this gain, in 1/s, only their torque limits them.
const MOTOR_GAIN: f32 = 1e6;

pub struct World<'a> {
    benchmark: &'a Benchmark,
    physics: PhysicsWorld,
    /// The base of the joints to the world.
    ground: RigidBodyHandle,
}

impl<'a> World<'a> {
    pub fn new(benchmark: &'a Benchmark, tuning: Option<ContactTuning>) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = vector([0.0, benchmark.gravity]);
        let parameters = &mut physics.integration_parameters;
        parameters.dt = 1.0 / RATE as f32;
        if let Some(ContactTuning { substeps, hertz }) = tuning {
            parameters.num_solver_iterations = substeps.into();
            parameters.contact_softness.natural_frequency = hertz;
            parameters.static_contact_softness.natural_frequency = 2.0 * hertz;
        }
        let ground = physics.insert_body(RigidBodyBuilder::fixed());
        Self { benchmark, physics, ground }
    }
}

impl Simulation for World<'_> {
    type Collider = RigidBodyHandle;
    type Body = RigidBodyHandle;

    fn add_collider(&mut self, collider: &Collider) -> Result<RigidBodyHandle> {
        let body = match collider.motion {
            Some(_) => RigidBodyBuilder::kinematic_position_based(),
            None => RigidBodyBuilder::fixed(),
        };
        let handle = self.physics.insert_body(body.translation(vector(collider.position)));
        let mut shapes = collider.shapes.iter().map(convex).collect::<Result<Vec<_>>>()?;
        shapes.extend(collider.chains.iter().flat_map(chain));
        for shape in shapes {
            let shape = with_surface(shape, collider.material, Filter::COLLIDER);
            self.physics.insert_collider(shape, Some(handle));
        }
        Ok(handle)
    }

    fn add_body(&mut self, body: &Body) -> Result<RigidBodyHandle> {
        let builder = RigidBodyBuilder::dynamic()
            .translation(vector(body.position))
            .linvel(vector(body.velocity))
            .linear_damping(self.benchmark.linear_damping)
            .angular_damping(self.benchmark.angular_damping)
            .can_sleep(self.benchmark.sleeps);
        let handle = self.physics.insert_body(builder);
        for shape in &body.shapes {
            let shape = with_surface(convex(shape)?, body.material, body.filter);
            self.physics.insert_collider(shape.density(body.density), Some(handle));
        }
        Ok(handle)
    }

    fn add_joint(
        &mut self,
        joint: &Joint,
        body: RigidBodyHandle,
        base: Option<RigidBodyHandle>,
    ) -> Result<()> {
        let mut def: GenericJoint = match joint.kind {
            JointKind::Revolute { limits, motor } => {
                let mut builder = RevoluteJointBuilder::new();
                if let Some(limits) = limits {
                    builder = builder.limits(limits);
                }
                if let Some(motor) = motor {
                    builder = builder
                        .motor_velocity(motor.speed, MOTOR_GAIN)
                        .motor_max_force(max_torque(motor));
                }
                builder.into()
            }
            JointKind::Weld => FixedJointBuilder::new().into(),
            JointKind::Rope { .. } => RopeJointBuilder::new(metres(joint.length())).into(),
        };
        def.set_local_anchor1(vector(self.benchmark.local_point(joint.base, joint.base_anchor())));
        def.set_local_anchor2(vector(self.benchmark.local_point(Some(joint.body), joint.anchor)));
        def.set_contacts_enabled(false);
        self.physics.insert_impulse_joint(base.unwrap_or(self.ground), body, def);
        Ok(())
    }

    fn move_collider(&mut self, &collider: &RigidBodyHandle, target: Transform) -> Result<()> {
        let pose = Pose::new(vector(target.position), target.angle);
        self.physics.bodies[collider].set_next_kinematic_position(pose);
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.physics.step();
        Ok(())
    }

    fn state(&self, body: RigidBodyHandle) -> Result<State> {
        let body = &self.physics.bodies[body];
        Ok(State {
            position: point(body.translation()),
            angle: body.rotation().angle(),
            velocity: point(body.linvel()),
        })
    }
}

fn convex(shape: &Shape) -> Result<ColliderBuilder> {
    Ok(match *shape {
        Shape::Circle { radius } => ColliderBuilder::ball(metres(radius)),
        Shape::Box { centre, half_size } => {
            let half = vector(half_size);
            ColliderBuilder::cuboid(half.x, half.y).translation(vector(centre))
        }
        Shape::Capsule { ends, radius } => capsule(ends, radius),
        Shape::Polygon { ref points, radius } => {
            let polygon = if radius == 0.0 {
                ColliderBuilder::convex_hull(&vectors(points))
            } else {
                ColliderBuilder::round_convex_hull(&vectors(points), metres(radius))
            };
            polygon.with_context(|| format!("Rapier finds no hull for {points:?}"))?
        }
    })
}

/// A polyline has no thickness, so a thick chain is separate capsules.
fn chain(chain: &Chain) -> Vec<ColliderBuilder> {
    if chain.radius == 0.0 {
        return vec![ColliderBuilder::polyline(vectors(&chain.points), None)];
    }
    chain.segments().map(|ends| capsule(ends, chain.radius)).collect()
}

fn capsule([start, end]: [Point; 2], radius: f32) -> ColliderBuilder {
    ColliderBuilder::capsule_from_endpoints(vector(start), vector(end), metres(radius))
}

fn with_surface(shape: ColliderBuilder, material: Material, filter: Filter) -> ColliderBuilder {
    let category = Group::from_bits_retain(filter.category);
    let mask = Group::from_bits_retain(filter.mask);
    shape
        .friction(material.friction)
        .friction_combine_rule(CoefficientCombineRule::Average)
        .restitution(material.restitution)
        .restitution_combine_rule(CoefficientCombineRule::Min)
        .collision_groups(InteractionGroups::new(category, mask, InteractionTestMode::And))
}

fn vector([x, y]: Point) -> Vector {
    Vector::new(metres(x), metres(y))
}

fn vectors(points: &[Point]) -> Vec<Vector> {
    points.iter().copied().map(vector).collect()
}

fn point(vector: Vector) -> Point {
    [vector.x, vector.y].map(px)
}
