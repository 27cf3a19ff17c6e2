use wobble_core::math::sin_cos;
use wobble_core::{
    Body, BodyDef, BodyId, Capacity, ColliderDef, ColliderId, Geometry, Physics, Shape, SoftBody,
    SoftDef, Solver, Vec2, WaterDef, WorldCommand, WorldDef, WorldId, vec2,
};

pub const G: f32 = 980.0;
pub const BODY: BodyDef<'_> = BodyDef::new().linear_damping(0.0).angular_damping(0.0);

/// A world that is turned as a whole, gravity included. A test gives and gets points as if it
/// were upright, with its floor at y=0.
pub struct Rig {
    pub physics: Box<Physics>,
    pub world: WorldId,
    degrees: f32,
}

impl Rig {
    pub fn new(degrees: f32, water: WaterDef) -> Self {
        let capacity = Capacity::new().contacts(256).joints(8).parts(32).soft_bodies(9).drops(1024);
        let mut physics = Physics::boxed(capacity);
        let world = physics.create_world(&WorldDef::new().solver(Solver::Solid).water(water));
        let mut rig = Self { physics, world: world.unwrap(), degrees };
        rig.set_gravity(vec2(0.0, G));
        rig
    }

    pub fn wet(degrees: f32, drop_size: f32) -> Self {
        Self::new(degrees, WaterDef::new().drop_size(drop_size))
    }

    pub fn in_space() -> Self {
        let mut rig = Self::new(0.0, WaterDef::new());
        rig.set_gravity(Vec2::ZERO);
        rig
    }

    pub fn with_floor(degrees: f32) -> Self {
        let mut rig = Self::new(degrees, WaterDef::new());
        rig.wall(&[vec2(-5000.0, 0.0), vec2(5000.0, 0.0)]);
        rig
    }

    pub fn turned(&self, upright: Vec2) -> Vec2 {
        rotated(upright, self.degrees)
    }

    pub fn upright(&self, turned: Vec2) -> Vec2 {
        rotated(turned, -self.degrees)
    }

    pub fn set_gravity(&mut self, gravity: Vec2) {
        let gravity = self.turned(gravity);
        self.physics.apply(self.world, WorldCommand::Gravity(gravity)).unwrap();
    }

    /// A line with no thickness.
    pub fn wall(&mut self, points: &[Vec2]) -> ColliderId {
        let points: Vec<_> = points.iter().map(|&point| self.turned(point)).collect();
        let line = Geometry::chain(&points, 0.0);
        self.physics.create_collider(self.world, &line, &ColliderDef::new()).unwrap()
    }

    /// An open vessel from x=0.
    pub fn tank(&mut self, width: f32, height: f32) -> ColliderId {
        self.wall(&[vec2(0.0, -height), Vec2::ZERO, vec2(width, 0.0), vec2(width, -height)])
    }

    /// Adds columns and rows of drops from a bottom left corner.
    pub fn add_water(&mut self, corner: Vec2, columns: u16, rows: u16) {
        let size = self.physics.world(self.world).unwrap().water().unwrap().drop_size();
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |it| (it, row))) {
            let place = corner + vec2(f32::from(column) + 0.5, -f32::from(row) - 0.5) * size;
            let place = self.turned(place);
            self.physics.add_drop(self.world, place, Vec2::ZERO).unwrap();
        }
    }

    pub fn add(&mut self, at: Vec2, def: &BodyDef<'_>) -> BodyId {
        let def = def.position(self.turned(at)).angle(self.degrees + def.angle);
        self.physics.create_body(self.world, &def.velocity(self.turned(def.velocity))).unwrap()
    }

    pub fn add_jelly(&mut self, at: Vec2, outline: &[Vec2], softness: f32) -> BodyId {
        self.add(at, &BODY.soft(SoftDef::new().outline(outline).softness(softness)))
    }

    pub fn body(&self, id: BodyId) -> &Body {
        self.physics.body(id).unwrap()
    }

    pub fn centre(&self, id: BodyId) -> Vec2 {
        self.upright(self.body(id).centre_of_mass())
    }

    pub fn mesh(&self, id: BodyId) -> &SoftBody {
        self.physics.soft_body(id).unwrap()
    }

    pub fn outline(&self, id: BodyId) -> impl Iterator<Item = Vec2> {
        self.mesh(id).outline().iter().map(|&node| self.upright(node))
    }

    pub fn drops(&self) -> impl Iterator<Item = Vec2> {
        self.physics.drops(self.world).iter().map(|drop| self.upright(drop.position()))
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.physics.tick(&mut ()));
    }

    pub fn is_asleep(&self) -> bool {
        self.physics.world(self.world).unwrap().water().unwrap().is_asleep()
            && self.physics.bodies(self.world).all(|(_, body)| body.is_asleep())
    }

    /// Runs until everything sleeps, and calls `check` after each tick.
    #[track_caller]
    pub fn settle_checking(&mut self, seconds: u32, mut check: impl FnMut(&Self)) {
        for _ in 0..60 * seconds {
            self.run(1);
            check(self);
            if self.is_asleep() {
                return;
            }
        }
        panic!("still awake after {seconds} s");
    }

    #[track_caller]
    pub fn settle(&mut self, seconds: u32) {
        self.settle_checking(seconds, |_| {});
    }
}

pub fn rotated(point: Vec2, degrees: f32) -> Vec2 {
    // The standard library's sine is not the same on every machine.
    let (sine, cosine) = sin_cos(degrees.to_radians());
    vec2(cosine * point.x - sine * point.y, sine * point.x + cosine * point.y)
}

pub fn slab(width: f32, height: f32) -> BodyDef<'static> {
    BODY.shape(Shape::rounded_box(width / 2.0, height / 2.0, 0.0))
}

pub fn rectangle(width: f32, height: f32) -> [Vec2; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| vec2(x * width, y * height))
}

pub fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn largest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MIN, f32::max)
}

#[track_caller]
pub fn assert_near(got: f32, want: f32, tolerance: f32, case: impl std::fmt::Debug) {
    assert!((got - want).abs() <= tolerance, "{case:?}: got {got}, want {want} within {tolerance}");
}
