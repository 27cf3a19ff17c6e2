//! What every engine is asked to build.

use crate::{Point, RATE, Scene, State, suite};

/// A world, and how long it runs.
#[derive(Clone, Debug, Default)]
pub struct Benchmark {
    /// Downward, in px/s².
    pub gravity: f32,
    /// The static and kinematic bodies.
    pub colliders: Vec<Collider>,
    /// The dynamic bodies, in order of [`Body::spawn_tick`].
    pub bodies: Vec<Body>,
    /// In the same order as their bodies. A joint is created in the same tick as its `body`.
    pub joints: Vec<Joint>,
    /// Of every body, in 1/s.
    pub linear_damping: f32,
    /// Of every body, in 1/s.
    pub angular_damping: f32,
    /// Whether still bodies may sleep.
    pub sleeps: bool,
    /// A body that ends outside these bounds has escaped, and counts as lost.
    pub bounds: Option<Aabb>,
    /// Ticks that pass before the clock starts.
    pub untimed_ticks: u32,
    /// Ticks that are timed.
    pub ticks: u32,
    /// Ticks from one sample of the bodies to the next. The last tick is always sampled.
    pub sample_interval: Option<u32>,
    /// Overlap is not measured before this tick, because the bodies start inside each other.
    pub first_overlap_tick: u32,
}

impl Benchmark {
    /// One of [`suite::names`], or a [`Scene::named`].
    pub fn named(name: &str) -> Option<Self> {
        suite::named(name).or_else(|| Scene::named(name).map(|scene| scene.benchmark()))
    }

    /// Adds a body, and returns its index.
    pub fn add_body(&mut self, body: Body) -> BodyIndex {
        self.bodies.push(body);
        BodyIndex(self.bodies.len() - 1)
    }

    /// A point of the world at the start, in the frame of a body. `None` is the world's own frame.
    pub fn local_point(&self, body: Option<BodyIndex>, point: Point) -> Point {
        let origin = body.map_or([0.0; 2], |body| self.bodies[body.0].position);
        [point[0] - origin[0], point[1] - origin[1]]
    }
}

/// A place in [`Benchmark::bodies`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyIndex(pub usize);

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug)]
pub struct Aabb {
    /// The least x and y.
    pub min: Point,
    /// The greatest x and y.
    pub max: Point,
}

/// A convex shape, in the frame of its body.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields' names say what they are")]
pub enum Shape {
    /// A disc about the body's origin.
    Circle { radius: f32 },
    /// An upright rectangle with sharp corners.
    Box { centre: Point, half_size: Point },
    /// All that is within `radius` of a segment.
    Capsule { ends: [Point; 2], radius: f32 },
    /// All that is within `radius` of a convex polygon. The points run either way round.
    Polygon { points: Vec<Point>, radius: f32 },
}

/// Connected segments, in the frame of their collider.
#[derive(Clone, Debug)]
pub struct Chain {
    /// A loop repeats its first point at the end. It has no radius, holds bodies on its inside, and
    /// runs anticlockwise on the screen, since Box2D's loops are one-sided.
    pub points: Vec<Point>,
    /// Half the thickness.
    pub radius: f32,
}

impl Chain {
    /// The ends of each segment.
    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.points.array_windows().copied()
    }
}

/// Every engine is set to mix materials as Wobble does.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// A contact has the mean of its two frictions.
    pub friction: f32,
    /// A contact has the smaller of its two restitutions.
    pub restitution: f32,
}

impl Material {
    /// Box2D's default.
    pub const DEFAULT: Self = Self::inelastic(0.6);

    /// A material that does not bounce.
    pub const fn inelastic(friction: f32) -> Self {
        Self { friction, restitution: 0.0 }
    }
}

/// A collision filter.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// The categories that a body is in, a bit for each.
    pub category: u32,
    /// The categories that it collides with.
    pub mask: u32,
}

impl Filter {
    /// Of every [`Collider`].
    pub const COLLIDER: Self = Self { category: 1, mask: u32::MAX };
    /// Of a body that collides with everything.
    pub const BODY: Self = Self { category: 2, mask: u32::MAX };

    /// Whether each one's category is in the other's mask.
    pub fn collides_with(self, other: Self) -> bool {
        self.category & other.mask != 0 && other.category & self.mask != 0
    }
}

/// A dynamic body. It starts with no angle and no angular velocity.
#[derive(Clone, Debug)]
pub struct Body {
    /// Where its origin starts.
    pub position: Point,
    /// In px/s.
    pub velocity: Point,
    /// More than one makes a compound.
    pub shapes: Vec<Shape>,
    /// Mass for each px². The peers take the same number for each m².
    pub density: f32,
    /// Of all its shapes.
    pub material: Material,
    /// Of all its shapes.
    pub filter: Filter,
    /// It is created after this many ticks.
    pub spawn_tick: u32,
}

impl Body {
    /// A body at rest, with Box2D's default density and material.
    pub fn new(position: Point, shapes: impl Into<Vec<Shape>>) -> Self {
        Self {
            position,
            velocity: [0.0; 2],
            shapes: shapes.into(),
            density: 1.0,
            material: Material::DEFAULT,
            filter: Filter::BODY,
            spawn_tick: 0,
        }
    }
}

/// A static or kinematic body.
#[derive(Clone, Debug)]
pub struct Collider {
    /// Where its origin starts.
    pub position: Point,
    /// Its convex shapes.
    pub shapes: Vec<Shape>,
    /// Its chains.
    pub chains: Vec<Chain>,
    /// Of all its shapes and chains.
    pub material: Material,
    /// A static body has none.
    pub motion: Option<Motion>,
}

impl Collider {
    /// A static body at the world's origin, of Box2D's default material.
    pub fn new(shapes: impl Into<Vec<Shape>>) -> Self {
        Self {
            position: [0.0; 2],
            shapes: shapes.into(),
            chains: Vec::new(),
            material: Material::DEFAULT,
            motion: None,
        }
    }

    /// Where it is after `tick` ticks.
    pub fn transform(&self, tick: u32) -> Transform {
        let seconds = tick as f32 / RATE as f32;
        let mut transform = Transform { position: self.position, angle: 0.0 };
        match self.motion {
            Some(Motion::Rotate { angular_velocity }) => {
                transform.angle = angular_velocity * seconds;
            }
            Some(Motion::Oscillate { amplitude, angular_frequency }) => {
                transform.position[0] += amplitude * (angular_frequency * seconds).sin();
            }
            None => {}
        }
        transform
    }
}

/// The path of a kinematic body.
#[derive(Clone, Copy, Debug)]
pub enum Motion {
    /// It turns about its origin.
    Rotate {
        /// In radians a second.
        angular_velocity: f32,
    },
    /// It moves along x as a sine wave.
    Oscillate {
        /// In px.
        amplitude: f32,
        /// In radians a second.
        angular_frequency: f32,
    },
}

/// A position and an angle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Transform {
    /// Of the origin.
    pub position: Point,
    /// About the origin.
    pub angle: f32,
}

impl Transform {
    /// Takes a local point to the world.
    pub fn apply(self, [x, y]: Point) -> Point {
        let (sin, cos) = self.angle.sin_cos();
        [self.position[0] + x * cos - y * sin, self.position[1] + x * sin + y * cos]
    }
}

impl From<State> for Transform {
    fn from(state: State) -> Self {
        Self { position: state.position, angle: state.angle }
    }
}

/// A joint. Its two bodies do not collide with each other.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// What it holds.
    pub kind: JointKind,
    /// Limits and motors are of this body's angle, less the base's.
    pub body: BodyIndex,
    /// `None` is the world.
    pub base: Option<BodyIndex>,
    /// Where it is attached to `body`, in the world at the start.
    pub anchor: Point,
}

impl Joint {
    /// Where it is attached to `base`, in the world at the start.
    pub fn base_anchor(&self) -> Point {
        match self.kind {
            JointKind::Rope { base_anchor } => base_anchor,
            JointKind::Revolute { .. } | JointKind::Weld => self.anchor,
        }
    }

    /// How far apart its anchors may be.
    pub fn length(&self) -> f32 {
        let [x, y] = self.base_anchor();
        (self.anchor[0] - x).hypot(self.anchor[1] - y)
    }
}

/// What a joint holds.
#[derive(Clone, Copy, Debug)]
pub enum JointKind {
    /// A hinge.
    Revolute {
        /// The lower and the upper angle.
        limits: Option<[f32; 2]>,
        /// At a speed of zero, it is friction.
        motor: Option<Motor>,
    },
    /// Holds two bodies as one.
    Weld,
    /// A distance joint that keeps its anchors within the distance that they start at.
    Rope {
        /// See [`Joint::base_anchor`].
        base_anchor: Point,
    },
}

impl JointKind {
    /// A revolute joint that turns freely.
    pub const HINGE: Self = Self::Revolute { limits: None, motor: None };
}

/// The motor of a revolute joint.
#[derive(Clone, Copy, Debug)]
pub struct Motor {
    /// In radians a second.
    pub speed: f32,
    /// In mass × px²/s².
    pub max_torque: f32,
}
