use crate::contacts::Contacts;
use crate::{Body, BodyId, Face, Spring, Stiffness, Vec3, WorldParams, attraction};
use alloc::vec::Vec;
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::math::{max, sqrt};

const TICK: f32 = 1.0 / FRAME_RATE as f32;
/// A world may sleep once no surface has moved faster than this for this many ticks.
const SLEEP_SPEED: f32 = 0.5;
const SLEEP_TICKS: u32 = 20;
/// A dragged body's speed for each px from its target, in 1/s.
const DRAG_RATE: f32 = 18.0;
/// A dragged body's maximum speed.
const DRAG_SPEED: f32 = 500.0;
/// A spring is at least this long, so that it has a strain.
const SHORTEST_SPRING: f32 = 0.01;

/// A physics world: bodies, springs, faces and global parameters.
#[derive(Clone, Debug)]
pub struct World {
    params: WorldParams,
    bodies: Vec<Body>,
    springs: Vec<Spring>,
    faces: Vec<Face>,
    drag: Option<Drag>,
    pub(crate) contacts: Contacts,
    still_ticks: u32,
    /// Whether the cached accelerations and pairs are out of date, after a change from outside.
    is_dirty: bool,
}
hash_fields!(World { params, bodies, springs, faces, drag, contacts, still_ticks, is_dirty });

/// Drags a body toward a point, like a mouse joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drag {
    /// The body that is dragged.
    pub body: BodyId,
    /// The point that it is dragged toward.
    pub target: Vec3,
}
hash_fields!(Drag { body, target });

impl World {
    /// The maximum number of bodies in a world.
    pub const MAX_BODIES: usize = 4096;

    /// A world with nothing in it.
    pub fn new(params: WorldParams) -> Self {
        Self {
            params,
            bodies: Vec::new(),
            springs: Vec::new(),
            faces: Vec::new(),
            drag: None,
            contacts: Contacts::default(),
            still_ticks: 0,
            is_dirty: true,
        }
    }

    /// Adds a body, and returns its id.
    ///
    /// # Panics
    ///
    /// If there are [`MAX_BODIES`](Self::MAX_BODIES) already.
    pub fn add(&mut self, body: Body) -> BodyId {
        assert!(self.bodies.len() < Self::MAX_BODIES, "the world is full");
        self.bodies.push(body);
        self.invalidate();
        BodyId((self.bodies.len() - 1) as u16)
    }

    /// Joins two bodies with a spring that is at rest as they are now.
    pub fn join(&mut self, ends: [BodyId; 2], stiffness: Stiffness) {
        let [a, b] = ends.map(|end| self.bodies[end.index()].position);
        let length = max((b - a).length(), SHORTEST_SPRING);
        self.springs.push(Spring { ends, length, stiffness, tension: 0.0 });
    }

    /// Adds a face between three bodies.
    pub fn add_face(&mut self, corners: [BodyId; 3]) {
        self.faces.push(Face { corners });
    }

    /// Its global parameters.
    pub fn params(&self) -> &WorldParams {
        &self.params
    }

    /// Changes the global parameters, and wakes the world if they differ.
    pub fn set_params(&mut self, params: WorldParams) {
        if core::mem::replace(&mut self.params, params) != params {
            self.invalidate();
        }
    }

    /// In the order in which they were added.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// Mutable access to the bodies. This wakes the world.
    pub fn bodies_mut(&mut self) -> &mut [Body] {
        self.invalidate();
        &mut self.bodies
    }

    /// In the order in which they were added.
    pub fn springs(&self) -> &[Spring] {
        &self.springs
    }

    /// Mutable access to the springs. This wakes the world.
    pub fn springs_mut(&mut self) -> &mut [Spring] {
        self.invalidate();
        &mut self.springs
    }

    /// In the order in which they were added.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The drag in progress, if any.
    pub fn drag(&self) -> Option<Drag> {
        self.drag
    }

    /// Starts or updates a drag. `None` releases the body with its current velocity.
    pub fn set_drag(&mut self, drag: Option<Drag>) {
        self.drag = drag;
    }

    /// Whether it has stopped: see [`WorldParams::sleeps`].
    pub fn is_asleep(&self) -> bool {
        self.still_ticks >= SLEEP_TICKS
    }

    /// Advances by 1/60 s.
    pub fn tick(&mut self) {
        if self.drag.is_some() {
            self.still_ticks = 0;
        }
        if self.is_asleep() {
            return;
        }
        if core::mem::take(&mut self.is_dirty) {
            attraction::accelerate(&mut self.bodies, &self.params);
            self.contacts.invalidate_pairs();
        }
        let seconds = self.substep_seconds();
        let mut fastest = 0.0;
        for _ in 0..self.params.substeps {
            self.kick(seconds / 2.0);
            self.solve_constraints(seconds);
            fastest = self.drift(seconds);
            attraction::accelerate(&mut self.bodies, &self.params);
            self.kick(seconds / 2.0);
        }
        self.rotate_and_damp();
        self.update_sleep(fastest);
    }

    pub(crate) fn substep_seconds(&self) -> f32 {
        TICK / self.params.substeps.max(1) as f32
    }

    fn invalidate(&mut self) {
        self.is_dirty = true;
        self.still_ticks = 0;
    }

    fn kick(&mut self, seconds: f32) {
        for body in self.bodies.iter_mut().filter(|body| !body.is_fixed()) {
            body.velocity = (body.velocity + body.acceleration * seconds).snapped();
        }
    }

    fn solve_constraints(&mut self, seconds: f32) {
        if let Some(Drag { body, target }) = self.drag
            && let Some(body) = self.bodies.get_mut(body.index())
            && !body.is_fixed()
        {
            body.velocity = ((target - body.position) * DRAG_RATE).snapped().capped(DRAG_SPEED);
        }
        if self.params.air > 0.0 {
            self.faces
                .iter()
                .for_each(|face| face.apply_air(&mut self.bodies, self.params.air, seconds));
        }
        self.springs.iter_mut().for_each(|spring| spring.solve(&mut self.bodies, seconds));
        if self.params.collides || self.params.bounds.is_some() {
            self.contacts.solve(&mut self.bodies, &self.params, seconds);
        }
    }

    /// Integrates the positions. Returns the highest speed.
    fn drift(&mut self, seconds: f32) -> f32 {
        let mut fastest = 0.0;
        for body in &mut self.bodies {
            body.velocity = body.velocity.snapped().capped(Body::MAX_SPEED);
            body.position = (body.position + body.velocity * seconds).snapped();
            fastest = max(fastest, body.velocity.length_squared());
        }
        sqrt(fastest)
    }

    fn rotate_and_damp(&mut self) {
        let [moving, spinning] =
            [self.params.damping, self.params.spin_damping].map(|rate| 1.0 / (1.0 + rate * TICK));
        for body in &mut self.bodies {
            body.velocity = body.velocity * moving;
            body.spin = (body.spin * spinning).snapped().capped(Body::MAX_SPEED);
            body.integrate_rotation(TICK);
        }
    }

    fn update_sleep(&mut self, fastest: f32) {
        let is_turning = |body: &Body| body.spin.length() * body.radius > SLEEP_SPEED;
        let is_still =
            self.params.sleeps && fastest < SLEEP_SPEED && !self.bodies.iter().any(is_turning);
        self.still_ticks = if is_still { self.still_ticks + 1 } else { 0 };
        if self.is_asleep() {
            for body in &mut self.bodies {
                body.velocity = Vec3::ZERO;
                body.spin = Vec3::ZERO;
            }
        }
    }
}
