use crate::contacts::Contacts;
use crate::{Body, Face, Laws, Spring, Stiffness, Vec3, attraction};
use alloc::vec::Vec;
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::math::{max, sqrt};

const TICK: f32 = 1.0 / FRAME_RATE as f32;
/// A world may sleep once no surface has moved faster than this for so many ticks.
const STILL_SPEED: f32 = 0.5;
const STILL_TICKS: u32 = 20;
/// A held body closes on the hand at this many times the distance a second, up to this speed.
const HAND_RATE: f32 = 18.0;
const HAND_SPEED: f32 = 500.0;
/// A spring is at least this long, so that it has a strain.
const SHORTEST_SPRING: f32 = 0.01;

/// Bodies, what joins them, and the laws that they obey.
#[derive(Clone, Debug)]
pub struct World {
    laws: Laws,
    bodies: Vec<Body>,
    springs: Vec<Spring>,
    faces: Vec<Face>,
    hand: Option<Hand>,
    pub(crate) contacts: Contacts,
    still_ticks: u32,
    /// The bodies or the laws have been changed from outside since the last tick.
    is_disturbed: bool,
}
hash_fields!(World { laws, bodies, springs, faces, hand, contacts, still_ticks, is_disturbed });

/// Something that drags a body toward a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    /// By its place in the world.
    pub body: u16,
    /// Where it is wanted.
    pub target: Vec3,
}
hash_fields!(Hand { body, target });

impl World {
    /// The most bodies in a world.
    pub const MAX_BODIES: usize = 4096;

    /// A world with nothing in it.
    pub fn new(laws: Laws) -> Self {
        let (bodies, springs, faces, contacts) = Default::default();
        Self {
            laws,
            bodies,
            springs,
            faces,
            hand: None,
            contacts,
            still_ticks: 0,
            is_disturbed: true,
        }
    }

    /// Adds a body, and gives its place.
    ///
    /// # Panics
    ///
    /// If there are [`MAX_BODIES`](Self::MAX_BODIES) already.
    pub fn add(&mut self, body: Body) -> u16 {
        assert!(self.bodies.len() < Self::MAX_BODIES, "the world is full");
        self.bodies.push(body);
        self.disturb();
        (self.bodies.len() - 1) as u16
    }

    /// Joins two bodies with a spring that is at rest as they are now.
    pub fn join(&mut self, ends: [u16; 2], stiffness: Stiffness) {
        let [a, b] = ends.map(|end| self.bodies[usize::from(end)].position);
        let length = max((b - a).length(), SHORTEST_SPRING);
        self.springs.push(Spring { ends, length, stiffness, tension: 0.0 });
    }

    /// Stretches a face between three bodies.
    pub fn cover(&mut self, corners: [u16; 3]) {
        self.faces.push(Face { corners });
    }

    /// Its laws.
    pub fn laws(&self) -> &Laws {
        &self.laws
    }

    /// Changes the laws, and wakes the world if they differ.
    pub fn set_laws(&mut self, laws: Laws) {
        if core::mem::replace(&mut self.laws, laws) != laws {
            self.disturb();
        }
    }

    /// In the order in which they were added.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The bodies, to change. This wakes the world.
    pub fn bodies_mut(&mut self) -> &mut [Body] {
        self.disturb();
        &mut self.bodies
    }

    /// In the order in which they were added.
    pub fn springs(&self) -> &[Spring] {
        &self.springs
    }

    /// The springs, to change. This wakes the world.
    pub fn springs_mut(&mut self) -> &mut [Spring] {
        self.disturb();
        &mut self.springs
    }

    /// In the order in which they were added.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// What is dragging a body.
    pub fn hand(&self) -> Option<Hand> {
        self.hand
    }

    /// Drags a body, or lets it go at the speed that it has.
    pub fn hold(&mut self, hand: Option<Hand>) {
        self.hand = hand;
    }

    /// Whether it has stopped: see [`Laws::sleeps`].
    pub fn is_asleep(&self) -> bool {
        self.still_ticks >= STILL_TICKS
    }

    /// Advances by 1/60 s.
    pub fn tick(&mut self) {
        if self.hand.is_some() {
            self.still_ticks = 0;
        }
        if self.is_asleep() {
            return;
        }
        if core::mem::take(&mut self.is_disturbed) {
            attraction::pull(&mut self.bodies, &self.laws);
            self.contacts.doubt_pairs();
        }
        let seconds = self.substep_seconds();
        let mut fastest = 0.0;
        for _ in 0..self.laws.substeps {
            self.kick(seconds / 2.0);
            self.constrain(seconds);
            fastest = self.drift(seconds);
            attraction::pull(&mut self.bodies, &self.laws);
            self.kick(seconds / 2.0);
        }
        self.turn_and_damp();
        self.doze(fastest);
    }

    pub(crate) fn substep_seconds(&self) -> f32 {
        TICK / self.laws.substeps.max(1) as f32
    }

    fn disturb(&mut self) {
        self.is_disturbed = true;
        self.still_ticks = 0;
    }

    fn kick(&mut self, seconds: f32) {
        for body in self.bodies.iter_mut().filter(|body| !body.is_fixed()) {
            body.velocity = (body.velocity + body.pull * seconds).snapped();
        }
    }

    fn constrain(&mut self, seconds: f32) {
        if let Some(Hand { body, target }) = self.hand
            && let Some(body) = self.bodies.get_mut(usize::from(body))
            && !body.is_fixed()
        {
            body.velocity = ((target - body.position) * HAND_RATE).snapped().capped(HAND_SPEED);
        }
        if self.laws.air > 0.0 {
            self.faces.iter().for_each(|face| face.catch(&mut self.bodies, self.laws.air, seconds));
        }
        self.springs.iter_mut().for_each(|spring| spring.pull(&mut self.bodies, seconds));
        if self.laws.collides || self.laws.room.is_some() {
            self.contacts.solve(&mut self.bodies, &self.laws, seconds);
        }
    }

    /// Gives the highest speed.
    fn drift(&mut self, seconds: f32) -> f32 {
        let mut fastest = 0.0;
        for body in &mut self.bodies {
            body.velocity = body.velocity.snapped().capped(Body::TOP_SPEED);
            body.position = (body.position + body.velocity * seconds).snapped();
            fastest = max(fastest, body.velocity.length_squared());
        }
        sqrt(fastest)
    }

    fn turn_and_damp(&mut self) {
        let [moving, spinning] =
            [self.laws.damping, self.laws.spin_damping].map(|rate| 1.0 / (1.0 + rate * TICK));
        for body in &mut self.bodies {
            body.velocity = body.velocity * moving;
            body.spin = (body.spin * spinning).snapped().capped(Body::TOP_SPEED);
            body.turn(TICK);
        }
    }

    fn doze(&mut self, fastest: f32) {
        let is_turning = |body: &Body| body.spin.length() * body.radius > STILL_SPEED;
        let is_still =
            self.laws.sleeps && fastest < STILL_SPEED && !self.bodies.iter().any(is_turning);
        self.still_ticks = if is_still { self.still_ticks + 1 } else { 0 };
        if self.is_asleep() {
            for body in &mut self.bodies {
                body.velocity = Vec3::ZERO;
                body.spin = Vec3::ZERO;
            }
        }
    }
}
