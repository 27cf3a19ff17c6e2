//! The numbers of one contact, and what it does to two bodies.
//!
//! The normal and the lever arms stay as they were found, so a separation is linear in the bodies'
//! displacements. Impulses are divided by the pair's reduced mass, which puts them in px/s and
//! keeps every number here in range whatever the bodies weigh.

mod penetration;
mod solve;

pub(crate) use penetration::Softness;

use crate::Result;
use crate::math::{Vec2, clamp, limit, vec2};
use crate::snapshot::{Reader, Sink, State};
use crate::solid::collision::{Manifold, ManifoldPoint};
use crate::solid::simd::Real;
use crate::solid::twist::Twist;

/// The factor of successive over-relaxation.
pub(super) const OVER_RELAXATION: f32 = 1.2;
/// A body that is crushed asks for impulses without end. They are held to this, in px/s.
const MAX_IMPULSE: f32 = 1e7;
/// Two points act as one unless the determinant is at least this fraction of the diagonal's
/// product.
const MIN_CONDITIONING: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct ContactPoint<T> {
    /// For each body, the normal speed of the point at a unit spin.
    pub levers: [T; 2],
    /// At the start of the tick, with no displacement.
    pub separation: T,
    /// How fast the motion of an immovable other shape parts the two.
    pub surface_speed: T,
    /// The impulse that changes the normal speed by 1.
    mass: T,
    inverse_mass: T,
    /// What a unit impulse here adds to the slip.
    slip_coupling: T,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct ContactConstraint<T> {
    /// From the second body toward the first.
    normal: [T; 2],
    /// What a unit impulse adds to each body's velocity. They add up to 1.
    pub inverse_masses: [T; 2],
    /// What a unit moment adds to each body's spin.
    pub inverse_inertias: [T; 2],
    /// For each body, the speed along the tangent at a unit spin.
    tangent_levers: [T; 2],
    tangent_mass: T,
    inverse_tangent_mass: T,
    /// What the motion of an immovable other shape adds to the slip.
    tangent_speed: T,
    friction: T,
    pub points: [ContactPoint<T>; 2],
    /// What a unit impulse at one point adds to the speed at the other.
    coupling: T,
    /// The inverse of the two points' matrix: its diagonal, with its corner between.
    block_mass: [T; 3],
}

/// What a contact needs to know of the two things that it is between.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    /// For each, the inverse mass and the inverse inertia.
    pub inverse_masses: [[f32; 2]; 2],
    pub friction: f32,
    /// The velocity of an immovable second shape, at the origin of its anchors.
    pub velocity: Option<Twist>,
    /// How fast that shape's surface runs clockwise round it.
    pub belt_speed: f32,
}

impl ContactConstraint<f32> {
    pub const ZERO: Self = Self::from_words([0.0; _]);

    /// What the bodies' turning adds to the speed of a row with levers `q`, after a unit impulse
    /// with levers `p`.
    #[inline(always)]
    fn angular_response(&self, p: [f32; 2], q: [f32; 2]) -> f32 {
        p[0] * self.inverse_inertias[0] * q[0] + p[1] * self.inverse_inertias[1] * q[1]
    }

    /// Each body is held at its own surface, so that a wheel rolls on its true radius.
    #[inline(always)]
    fn point(&self, point: &ManifoldPoint, surface: &Surface) -> ContactPoint<f32> {
        let normal = self.normal();
        let [own, other] = point.anchors;
        let levers = [own.cross(normal).quantized(), other.cross(normal).quantized()];
        let inverse_mass = 1.0 + self.angular_response(levers, levers);
        ContactPoint {
            levers,
            separation: point.separation.quantized(),
            surface_speed: surface.velocity.map_or(0.0, |it| -it.at(other).dot(normal).quantized()),
            mass: 1.0 / inverse_mass,
            inverse_mass,
            slip_coupling: self.angular_response(levers, self.tangent_levers).quantized(),
        }
    }

    /// Sets all that a contact with one point uses.
    #[inline(always)]
    pub fn set(&mut self, manifold: &Manifold, surface: &Surface) {
        let normal = vec2(manifold.normal.x.quantized(), manifold.normal.y.quantized());
        let [[mass_a, inertia_a], [mass_b, inertia_b]] = surface.inverse_masses;
        let reduced_mass = 1.0 / (mass_a + mass_b);
        let [own, other] = manifold.deepest.anchors;
        let slip = surface.velocity.map(|it| it.at(other).cross(normal) - surface.belt_speed);
        self.normal = normal.into();
        self.inverse_masses = [mass_a * reduced_mass, mass_b * reduced_mass];
        self.inverse_inertias = [inertia_a * reduced_mass, inertia_b * reduced_mass];
        self.tangent_levers = [own.dot(normal).quantized(), other.dot(normal).quantized()];
        self.inverse_tangent_mass =
            1.0 + self.angular_response(self.tangent_levers, self.tangent_levers);
        self.tangent_mass = 1.0 / self.inverse_tangent_mass;
        self.tangent_speed = slip.map_or(0.0, Real::quantized);
        self.friction = surface.friction;
        self.points[0] = self.point(&manifold.deepest, surface);
    }

    /// Returns false, and changes nothing, if the two points are so close that they act as one.
    #[inline(always)]
    pub fn set_second_point(&mut self, point: &ManifoldPoint, surface: &Surface) -> bool {
        let [first, second] = [self.points[0], self.point(point, surface)];
        let coupling = 1.0 + self.angular_response(first.levers, second.levers);
        let conditioning = 1.0 - (coupling * first.mass) * (coupling * second.mass);
        let are_distinct = conditioning > MIN_CONDITIONING;
        if are_distinct {
            // They are in order along the surface, so that each keeps its impulse from tick to
            // tick.
            if first.levers[0] < second.levers[0] {
                self.points[1] = second;
            } else {
                self.points = [second, first];
            }
            let scale = 1.0 / conditioning;
            let [p, q] = [self.points[0].mass * scale, self.points[1].mass];
            self.block_mass = [p, -coupling * q * p, q * scale];
            self.coupling = coupling;
            if surface.velocity.is_some() {
                // The two points resist the turn that friction gives, so the body is harder to
                // drag.
                self.tangent_mass *= OVER_RELAXATION;
            }
        }
        are_distinct
    }

    /// Makes the second point one that does nothing.
    #[inline(always)]
    pub fn clear_second_point(&mut self) {
        self.points[1] = Self::ZERO.points[1];
        self.coupling = 0.0;
        self.block_mass = [0.0; 3];
    }

    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        self.normal.into()
    }

    /// From the first body's centre to the point of its surface that has this lever.
    pub fn anchor(&self, lever: f32) -> Vec2 {
        self.normal() * self.tangent_levers[0] - self.normal().perpendicular() * lever
    }

    /// How far each row is from the speed that it asks for.
    #[inline(always)]
    pub fn residuals(&self, velocities: &[Twist; 2], biases: [f32; 2]) -> [f32; 3] {
        let [first, second] = self.normal_motion::<true>(velocities);
        let slip = self.tangent_motion(velocities) + self.tangent_speed;
        [first + biases[0], second + biases[1], slip].map(Real::quantized)
    }

    /// Which of the impulses are not at a bound.
    #[inline(always)]
    pub fn free_rows(&self, [first, second, friction]: [f32; 3]) -> [bool; 3] {
        [first > 0.0, second > 0.0, friction.abs() < self.friction * (first + second)]
    }

    /// Holds impulses to what the contact can give.
    #[inline(always)]
    pub fn nearest_feasible(&self, [first, second, friction]: [f32; 3]) -> [f32; 3] {
        let [first, second] = [first, second].map(|it| clamp(it, 0.0, MAX_IMPULSE));
        [first, second, limit(friction, self.friction * (first + second))]
    }

    /// Takes the separations to be those at these displacements and this time.
    #[inline(always)]
    pub fn rebase<const TWO: bool>(&mut self, displacements: &[Twist; 2], time: f32) {
        let moved = self.normal_motion::<TWO>(displacements);
        for (point, moved) in self.points.iter_mut().zip(moved).take(1 + usize::from(TWO)) {
            point.separation -= moved + point.surface_speed * time;
        }
    }
}

/// How many numbers a constraint is.
pub(super) const WORDS: usize = 30;
/// A contact with one point uses only this many of them.
pub(super) const ONE_POINT_WORDS: usize = 19;

impl<T: Copy> ContactConstraint<T> {
    #[inline(always)]
    pub const fn from_words(words: [T; WORDS]) -> Self {
        const fn pair<T: Copy>(words: &[T; WORDS], at: usize) -> [T; 2] {
            [words[at], words[at + 1]]
        }
        const fn point<T: Copy>(words: &[T; WORDS], at: usize) -> ContactPoint<T> {
            ContactPoint {
                levers: pair(words, at),
                separation: words[at + 2],
                surface_speed: words[at + 3],
                mass: words[at + 4],
                inverse_mass: words[at + 5],
                slip_coupling: words[at + 6],
            }
        }
        Self {
            normal: pair(&words, 0),
            inverse_masses: pair(&words, 2),
            inverse_inertias: pair(&words, 4),
            tangent_levers: pair(&words, 6),
            tangent_mass: words[8],
            inverse_tangent_mass: words[9],
            tangent_speed: words[10],
            friction: words[11],
            points: [point(&words, 12), point(&words, ONE_POINT_WORDS)],
            coupling: words[26],
            block_mass: [words[27], words[28], words[29]],
        }
    }

    #[inline(always)]
    #[rustfmt::skip]
    pub fn words(&self) -> [T; WORDS] {
        let Self {
            normal, inverse_masses, inverse_inertias, tangent_levers, tangent_mass,
            inverse_tangent_mass, tangent_speed, friction, points: [p, q], coupling, block_mass,
        } = *self;
        [
            normal[0], normal[1], inverse_masses[0], inverse_masses[1],
            inverse_inertias[0], inverse_inertias[1], tangent_levers[0], tangent_levers[1],
            tangent_mass, inverse_tangent_mass, tangent_speed, friction,
            p.levers[0], p.levers[1], p.separation, p.surface_speed,
            p.mass, p.inverse_mass, p.slip_coupling,
            q.levers[0], q.levers[1], q.separation, q.surface_speed,
            q.mass, q.inverse_mass, q.slip_coupling,
            coupling, block_mass[0], block_mass[1], block_mass[2],
        ]
    }
}

impl State for ContactConstraint<f32> {
    fn write<S: Sink>(&self, sink: &mut S) {
        self.words().write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.read().map(Self::from_words)
    }
}
