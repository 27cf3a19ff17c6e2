//! Builds a benchmark in Wobble's solid solver.

use anyhow::{Result, ensure};
use wobble_bench_scenes::*;
use wobble_contracts::limits::CHAIN_POINTS;
use wobble_core::{
    BodyDef, BodyId, Capacity, ColliderCommand, ColliderDef, ColliderId, Geometry, JointDef, Part,
    Physics, Solver, Vec2, WorldDef, WorldId, vec2,
};
use wobble_op_script::Wobble;

/// More than any scene needs. Wobble's time depends on the contacts in use, not on their capacity.
const CONTACTS_PER_SHAPE: u32 = 16;
/// Box2D's limit of 400 m/s, in px/s. Wobble's lower default would make fast scenes easier for it.
const MAX_SPEED: f32 = 400.0 * PX_PER_METRE;
/// Box2D's limit of an eighth of a turn in a tick, in degrees a second.
const MAX_SPIN: f32 = 45.0 * RATE as f32;

/// One run of `ticks`.
pub fn run(benchmark: &Benchmark, ticks: u32) -> Result<Outcome> {
    benchmark.run(World::new(benchmark)?, ticks)
}

struct World<'a> {
    benchmark: &'a Benchmark,
    physics: Box<Physics>,
    id: WorldId,
}

/// One shape of a static or kinematic body. Wobble has a collider for each.
struct ColliderShape {
    id: ColliderId,
    /// The point that Wobble turns it about, in its body's frame.
    pivot: Point,
}

impl<'a> World<'a> {
    fn new(benchmark: &'a Benchmark) -> Result<Self> {
        let shapes: usize = benchmark.bodies.iter().map(|body| body.shapes.len()).sum();
        let colliders = benchmark
            .colliders
            .iter()
            .map(|collider| collider.shapes.len() + collider.chains.iter().flat_map(split).count());
        let capacity = Capacity::new()
            .bodies(benchmark.bodies.len().try_into()?)
            .colliders(colliders.sum::<usize>().try_into()?)
            .joints(benchmark.joints.len().try_into()?)
            .parts(shapes.try_into()?)
            .contacts(CONTACTS_PER_SHAPE * u32::try_from(shapes)?);
        let mut physics = Wobble::new(capacity).physics;
        let def = WorldDef::new()
            .solver(Solver::Solid)
            .sleep(benchmark.sleeps)
            .gravity(vec2(0.0, benchmark.gravity))
            .max_speed(MAX_SPEED);
        let id = physics.create_world(&def)?;
        Ok(Self { benchmark, physics, id })
    }
}

impl Simulation for World<'_> {
    type Collider = Vec<ColliderShape>;
    type Body = BodyId;

    fn add_collider(&mut self, collider: &Collider) -> Result<Self::Collider> {
        let def = ColliderDef::new()
            .friction(collider.material.friction)
            .restitution(collider.material.restitution)
            .layer(Filter::COLLIDER.category)
            .mask(Filter::COLLIDER.mask);
        let origin = Vec2::from(collider.position);
        let mut created = Vec::new();
        let mut create = |geometry: Geometry<'_>| -> Result<()> {
            let id = self.physics.create_collider(self.id, &geometry, &def)?;
            let pivot = (self.physics.collider(id)?.position() - origin).into();
            created.push(ColliderShape { id, pivot });
            Ok(())
        };
        for shape in &collider.shapes {
            match *shape {
                Shape::Circle { radius } => create(Geometry::circle(origin, radius)),
                Shape::Box { centre, half_size } => {
                    create(Geometry::rounded_box(origin + centre.into(), half_size.into(), 0.0))
                }
                Shape::Capsule { ends, radius } => {
                    create(Geometry::chain(&translated(&ends, origin), radius))
                }
                Shape::Polygon { ref points, radius } => {
                    create(Geometry::polygon(&translated(points, origin), radius))
                }
            }?;
        }
        for chain in &collider.chains {
            for points in split(chain) {
                create(Geometry::chain(&translated(points, origin), chain.radius))?;
            }
        }
        Ok(created)
    }

    fn add_body(&mut self, body: &Body) -> Result<BodyId> {
        let def = BodyDef::new()
            .position(body.position.into())
            .velocity(body.velocity.into())
            .density(body.density)
            .friction(body.material.friction)
            .restitution(body.material.restitution)
            .bounce_speed(RESTITUTION_THRESHOLD)
            .linear_damping(self.benchmark.linear_damping)
            .angular_damping(self.benchmark.angular_damping)
            .max_spin(MAX_SPIN)
            .layer(body.filter.category)
            .mask(body.filter.mask);
        let parts;
        let def = match body.shapes[..] {
            [Shape::Circle { radius }] => def.shape(wobble_core::Shape::circle(radius)),
            [Shape::Box { centre: [0.0, 0.0], half_size: [x, y] }] => {
                def.shape(wobble_core::Shape::rounded_box(x, y, 0.0))
            }
            _ => {
                parts = body.shapes.iter().map(part).collect::<Result<Vec<_>>>()?;
                def.parts(&parts)
            }
        };
        Ok(self.physics.create_body(self.id, &def)?)
    }

    fn add_joint(&mut self, joint: &Joint, body: BodyId, base: Option<BodyId>) -> Result<()> {
        let anchor = joint.anchor.into();
        let def = match joint.kind {
            JointKind::Revolute { limits, motor } => {
                let mut def = JointDef::pin(anchor);
                if let Some(limits) = limits {
                    def = def.limits(limits.map(f32::to_degrees));
                }
                if let Some(motor) = motor {
                    def = def.motor_speed(motor.speed.to_degrees()).motor_torque(motor.max_torque);
                }
                def
            }
            JointKind::Weld => JointDef::weld(anchor),
            JointKind::Rope { base_anchor } => JointDef::rope(anchor, base_anchor.into()),
        };
        self.physics.create_joint(body, base, &def.collide(false))?;
        Ok(())
    }

    fn move_collider(&mut self, shapes: &Self::Collider, target: Transform) -> Result<()> {
        for shape in shapes {
            let position = target.apply(shape.pivot).into();
            let angle = Some(target.angle.to_degrees());
            self.physics.apply(shape.id, ColliderCommand::Move { position, angle })?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.physics.tick(&mut ());
        let missed = self.physics.world(self.id)?.missed_contacts();
        ensure!(missed == 0, "Wobble had no room for {missed} contacts, so its time is not valid");
        Ok(())
    }

    fn state(&self, body: BodyId) -> Result<State> {
        let body = self.physics.body(body)?;
        Ok(State {
            position: body.position().into(),
            angle: body.angle().to_radians(),
            velocity: body.velocity().into(),
        })
    }
}

fn part(shape: &Shape) -> Result<Part> {
    Ok(match *shape {
        Shape::Circle { radius } => Part::circle(Vec2::ZERO, radius),
        Shape::Box { centre, half_size } => Part::rounded_box(centre.into(), half_size.into(), 0.0),
        Shape::Capsule { ends: [start, end], radius } => {
            Part::capsule(start.into(), end.into(), radius)
        }
        Shape::Polygon { ref points, radius } => {
            Part::polygon(&translated(points, Vec2::ZERO), radius)?
        }
    })
}

fn translated(points: &[Point], offset: Vec2) -> Vec<Vec2> {
    points.iter().map(|&point| offset + point.into()).collect()
}

/// Runs of points that are short enough for one collider. Each starts where the last one ended.
fn split(chain: &Chain) -> impl Iterator<Item = &[Point]> {
    let count = chain.points.len();
    let starts = (0..count.saturating_sub(1)).step_by(CHAIN_POINTS - 1);
    starts.map(move |start| &chain.points[start..count.min(start + CHAIN_POINTS)])
}
