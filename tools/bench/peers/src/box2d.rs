//! Box2D v3, through its C interface: a safe wrapper would add its own checks to the time.

use crate::{max_torque, metres, px};
use anyhow::{Result, ensure};
use boxdd_sys::ffi::*;
use wobble_bench_scenes::*;

/// What Box2D's manual recommends, and what its own benchmark uses.
const DEFAULT_SUBSTEPS: u8 = 4;
const TIME_STEP: f32 = 1.0 / RATE as f32;

/// Every id that it makes stays valid until it is dropped, because nothing else is destroyed.
pub struct World<'a> {
    benchmark: &'a Benchmark,
    id: b2WorldId,
    /// The base of the joints to the world.
    ground: b2BodyId,
    substeps: u8,
}

impl<'a> World<'a> {
    pub fn new(benchmark: &'a Benchmark, tuning: Option<ContactTuning>) -> Self {
        let substeps = tuning.map_or(DEFAULT_SUBSTEPS, |tuning| tuning.substeps);
        // SAFETY: each definition starts from Box2D's default.
        unsafe {
            let defaults = b2DefaultWorldDef();
            let id = b2CreateWorld(&b2WorldDef {
                gravity: vector([0.0, benchmark.gravity]),
                restitutionThreshold: metres(RESTITUTION_THRESHOLD),
                frictionCallback: Some(mix_friction),
                restitutionCallback: Some(mix_restitution),
                enableSleep: benchmark.sleeps,
                contactHertz: tuning.map_or(defaults.contactHertz, |tuning| tuning.hertz),
                ..defaults
            });
            Self { benchmark, id, ground: b2CreateBody(id, &b2DefaultBodyDef()), substeps }
        }
    }
}

impl Simulation for World<'_> {
    type Collider = b2BodyId;
    type Body = b2BodyId;

    fn add_collider(&mut self, collider: &Collider) -> Result<b2BodyId> {
        let type_ = match collider.motion {
            Some(_) => b2BodyType_b2_kinematicBody,
            None => b2BodyType_b2_staticBody,
        };
        let position = vector(collider.position);
        let def = shape_def(collider.material, Filter::COLLIDER);
        // SAFETY: the world is alive, and the body was just made.
        unsafe {
            let id = b2CreateBody(self.id, &b2BodyDef { type_, position, ..b2DefaultBodyDef() });
            for shape in &collider.shapes {
                add_shape(id, &def, shape)?;
            }
            for chain in &collider.chains {
                add_chain(id, &def, chain)?;
            }
            Ok(id)
        }
    }

    fn add_body(&mut self, body: &Body) -> Result<b2BodyId> {
        let def = b2ShapeDef { density: body.density, ..shape_def(body.material, body.filter) };
        // SAFETY: the world is alive, and the body was just made.
        unsafe {
            let body_def = b2BodyDef {
                type_: b2BodyType_b2_dynamicBody,
                position: vector(body.position),
                linearVelocity: vector(body.velocity),
                linearDamping: self.benchmark.linear_damping,
                angularDamping: self.benchmark.angular_damping,
                ..b2DefaultBodyDef()
            };
            let id = b2CreateBody(self.id, &body_def);
            for shape in &body.shapes {
                add_shape(id, &def, shape)?;
            }
            Ok(id)
        }
    }

    fn add_joint(&mut self, joint: &Joint, body: b2BodyId, base: Option<b2BodyId>) -> Result<()> {
        let attach = |def: &mut b2JointDef| {
            def.bodyIdA = base.unwrap_or(self.ground);
            def.bodyIdB = body;
            def.localFrameA.p = vector(self.benchmark.local_point(joint.base, joint.base_anchor()));
            def.localFrameB.p = vector(self.benchmark.local_point(Some(joint.body), joint.anchor));
        };
        // SAFETY: each definition starts from Box2D's default, and the ids are this world's.
        unsafe {
            match joint.kind {
                JointKind::Revolute { limits, motor } => {
                    let mut def = b2DefaultRevoluteJointDef();
                    attach(&mut def.base);
                    if let Some([lower, upper]) = limits {
                        def.enableLimit = true;
                        def.lowerAngle = lower;
                        def.upperAngle = upper;
                    }
                    if let Some(motor) = motor {
                        def.enableMotor = true;
                        def.motorSpeed = motor.speed;
                        def.maxMotorTorque = max_torque(motor);
                    }
                    b2CreateRevoluteJoint(self.id, &def)
                }
                JointKind::Weld => {
                    let mut def = b2DefaultWeldJointDef();
                    attach(&mut def.base);
                    b2CreateWeldJoint(self.id, &def)
                }
                JointKind::Rope { .. } => {
                    let mut def = b2DefaultDistanceJointDef();
                    attach(&mut def.base);
                    def.length = metres(joint.length());
                    // A spring with no stiffness leaves only the limit.
                    def.enableSpring = true;
                    def.enableLimit = true;
                    def.maxLength = def.length;
                    b2CreateDistanceJoint(self.id, &def)
                }
            };
        }
        Ok(())
    }

    fn move_collider(&mut self, &collider: &b2BodyId, target: Transform) -> Result<()> {
        let (s, c) = target.angle.sin_cos();
        let target = b2Transform { p: vector(target.position), q: b2Rot { c, s } };
        // SAFETY: the id is this world's.
        unsafe { b2Body_SetTargetTransform(collider, target, TIME_STEP, true) };
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.id, TIME_STEP, self.substeps.into()) };
        Ok(())
    }

    fn state(&self, body: b2BodyId) -> Result<State> {
        // SAFETY: the id is this world's.
        unsafe {
            let rotation = b2Body_GetRotation(body);
            Ok(State {
                position: point(b2Body_GetPosition(body)),
                angle: rotation.s.atan2(rotation.c),
                velocity: point(b2Body_GetLinearVelocity(body)),
            })
        }
    }
}

impl Drop for World<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing else has the id.
        unsafe { b2DestroyWorld(self.id) }
    }
}

fn shape_def(material: Material, filter: Filter) -> b2ShapeDef {
    // SAFETY: it only returns a value.
    let mut def = unsafe { b2DefaultShapeDef() };
    def.material.friction = material.friction;
    def.material.restitution = material.restitution;
    def.filter.categoryBits = filter.category.into();
    def.filter.maskBits = filter.mask.into();
    def
}

/// # Safety
///
/// `body` must be valid.
unsafe fn add_shape(body: b2BodyId, def: &b2ShapeDef, shape: &Shape) -> Result<()> {
    // SAFETY: the caller vouches for the body, and Box2D copies what it is pointed to.
    unsafe {
        match *shape {
            Shape::Circle { radius } => {
                let circle = b2Circle { center: vector([0.0; 2]), radius: metres(radius) };
                b2CreateCircleShape(body, def, &circle)
            }
            Shape::Box { centre, half_size } => {
                let half = vector(half_size);
                let upright = b2Rot { c: 1.0, s: 0.0 };
                let polygon = b2MakeOffsetBox(half.x, half.y, vector(centre), upright);
                b2CreatePolygonShape(body, def, &polygon)
            }
            Shape::Capsule { ends, radius } => {
                let [center1, center2] = ends.map(vector);
                if radius == 0.0 {
                    b2CreateSegmentShape(body, def, &b2Segment { point1: center1, point2: center2 })
                } else {
                    let capsule = b2Capsule { center1, center2, radius: metres(radius) };
                    b2CreateCapsuleShape(body, def, &capsule)
                }
            }
            Shape::Polygon { ref points, radius } => {
                let corners: Vec<_> = points.iter().copied().map(vector).collect();
                let hull = b2ComputeHull(corners.as_ptr(), corners.len().try_into()?);
                ensure!(hull.count > 0, "Box2D finds no hull for {points:?}");
                b2CreatePolygonShape(body, def, &b2MakePolygon(&hull, metres(radius)))
            }
        };
    }
    Ok(())
}

/// A loop becomes a Box2D chain. Those are thin and one-sided, so any other is separate segments.
///
/// # Safety
///
/// `body` must be valid.
unsafe fn add_chain(body: b2BodyId, def: &b2ShapeDef, chain: &Chain) -> Result<()> {
    if chain.points.first() != chain.points.last() {
        return chain.segments().try_for_each(|ends| {
            // SAFETY: the caller vouches for the body.
            unsafe { add_shape(body, def, &Shape::Capsule { ends, radius: chain.radius }) }
        });
    }
    let points: Vec<_> = chain.segments().map(|[start, _]| vector(start)).collect();
    // SAFETY: the caller vouches for the body, and Box2D copies what it is pointed to.
    unsafe {
        let chain_def = b2ChainDef {
            points: points.as_ptr(),
            count: points.len().try_into()?,
            materials: &def.material,
            materialCount: 1,
            filter: def.filter,
            isLoop: true,
            ..b2DefaultChainDef()
        };
        b2CreateChain(body, &chain_def);
    }
    Ok(())
}

fn vector([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x: metres(x), y: metres(y) }
}

fn point(vector: b2Vec2) -> Point {
    [vector.x, vector.y].map(px)
}

extern "C" fn mix_friction(a: f32, _: u64, b: f32, _: u64) -> f32 {
    (a + b) / 2.0
}

extern "C" fn mix_restitution(a: f32, _: u64, b: f32, _: u64) -> f32 {
    a.min(b)
}
