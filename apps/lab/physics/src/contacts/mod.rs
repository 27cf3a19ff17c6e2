//! The contact solver: sequential impulses with speculative contacts, between spheres and against
//! walls.

mod contact;
mod pairs;

use crate::{Body, Bounds, Vec3, WorldParams};
use alloc::vec::Vec;
use contact::{Contact, SolverBody};
use pairs::{Obstacle, Pair, Pairs};
use wobble_contracts::hash_fields;
use wobble_core::math::{max, min, sqrt};

/// The minimum speculative distance: a smaller gap is a contact at any speed.
const SPECULATIVE_DISTANCE: f32 = 0.1;
/// Overlap up to this fraction of the radius is left alone, so that a pile can rest.
const ALLOWED_OVERLAP: f32 = 0.001;
/// The fraction of any deeper overlap that one substep corrects (the Baumgarte factor).
const BAUMGARTE: f32 = 0.2;
/// The limit on the separating speed that this correction may give.
const MAX_CORRECTION_SPEED: f32 = 40.0;
/// The restitution threshold: slower collisions do not bounce, and are warm started.
const IMPACT_SPEED: f32 = 12.0;
/// Iteration stops once no correction moves a sphere by this fraction of the smallest radius.
const TOLERANCE: f32 = 0.002;
const MAX_ITERATIONS: u32 = 16;

#[derive(Clone, Debug, Default)]
pub struct Contacts {
    pairs: Pairs,
    /// The deepest overlap in the last substep, as a fraction of the smaller radius.
    pub overlap: f32,
    solver_bodies: Vec<SolverBody>,
    active: Vec<Contact>,
}
hash_fields!(Contacts { pairs, overlap } skip { solver_bodies, active });

impl Contacts {
    /// Invalidates the pair cache, because a body may have been moved or resized.
    pub fn invalidate_pairs(&mut self) {
        self.pairs.invalidate();
    }

    /// Changes the velocities so that a drift of `seconds` leaves no overlap.
    pub fn solve(&mut self, bodies: &mut [Body], params: &WorldParams, seconds: f32) {
        let speeds = bodies.iter().map(|body| body.velocity.snapped().length_squared());
        let reach = SPECULATIVE_DISTANCE + 2.0 * sqrt(speeds.fold(0.0, max)) * seconds;
        self.pairs.update(bodies, params, reach);
        let smallest = self.build_contacts(bodies, params, reach, seconds);
        if self.active.is_empty() {
            return;
        }

        self.solver_bodies.clear();
        self.solver_bodies.extend(bodies.iter().map(SolverBody::of));
        self.solver_bodies.push(SolverBody::default());
        let solver_bodies = self.solver_bodies.as_mut_slice();
        self.active.iter().for_each(|contact| contact.warm_start(solver_bodies));
        for contact in &mut self.active {
            contact.solve_normal(solver_bodies);
            if params.friction > 0.0 {
                contact.solve_friction(solver_bodies, params.friction);
            }
        }
        for _ in 0..MAX_ITERATIONS {
            let worst = self
                .active
                .iter_mut()
                .map(|contact| contact.solve_normal(solver_bodies))
                .fold(0.0, max);
            if worst * seconds < TOLERANCE * smallest {
                break;
            }
        }

        for (body, solver_body) in bodies.iter_mut().zip(solver_bodies) {
            body.velocity = solver_body.velocity;
            body.spin = solver_body.spin.snapped();
        }
        for contact in &self.active {
            if let Some(cached_pair) = contact.cached_pair {
                let pair = &mut self.pairs.list[cached_pair as usize];
                pair.normal_impulse = contact.normal_impulse;
                pair.friction_impulse = contact.friction_impulse;
            }
        }
    }

    /// Builds a contact for each pair with a gap under `reach`. Returns the smallest radius among
    /// them.
    fn build_contacts(
        &mut self,
        bodies: &[Body],
        params: &WorldParams,
        reach: f32,
        seconds: f32,
    ) -> f32 {
        let wall = Body::point(Vec3::ZERO, 1.0).fixed();
        let rate = 1.0 / seconds;
        let mut smallest = f32::MAX;
        self.active.clear();
        self.overlap = 0.0;
        for (index, pair) in (0..).zip(&mut self.pairs.list) {
            let normal_impulse = core::mem::take(&mut pair.normal_impulse);
            let Some(manifold) = Manifold::of(pair, bodies, params.bounds.as_ref(), reach) else {
                continue;
            };
            let Manifold { normal, gap, arms, radius } = manifold;
            let other = match pair.other {
                Obstacle::Body(other) => other.index(),
                Obstacle::Wall(_) => bodies.len(),
            };
            let solver_bodies = [pair.body.index(), other];
            let a = &bodies[solver_bodies[0]];
            let b = bodies.get(solver_bodies[1]).unwrap_or(&wall);

            let mut min_speed = -gap * rate;
            if gap < 0.0 {
                self.overlap = max(self.overlap, -gap / radius);
                min_speed = min(
                    max(-gap - ALLOWED_OVERLAP * radius, 0.0) * BAUMGARTE * rate,
                    MAX_CORRECTION_SPEED,
                );
            }
            let closing = (b.velocity - a.velocity).dot(normal);
            let is_impact = closing > IMPACT_SPEED && closing > -min_speed;
            if is_impact && params.restitution > 0.0 {
                min_speed = closing * params.restitution;
            }
            smallest = min(smallest, radius);
            self.active.push(Contact {
                solver_bodies,
                normal,
                min_speed,
                normal_mass: 1.0 / (a.inverse_mass + b.inverse_mass),
                normal_impulse,
                friction_impulse: match normal_impulse > 0.0 && params.friction > 0.0 {
                    true => pair.friction_impulse - normal * pair.friction_impulse.dot(normal),
                    false => Vec3::ZERO,
                },
                arms,
                cached_pair: (!is_impact).then_some(index),
            });
        }
        smallest
    }
}

/// The geometry of a pair at its closest points.
struct Manifold {
    normal: Vec3,
    gap: f32,
    arms: [f32; 2],
    /// The smaller of the two radii.
    radius: f32,
}

impl Manifold {
    #[inline]
    fn of(pair: &Pair, bodies: &[Body], bounds: Option<&Bounds>, reach: f32) -> Option<Self> {
        let body = &bodies[pair.body.index()];
        let other = match pair.other {
            Obstacle::Body(other) => &bodies[other.index()],
            Obstacle::Wall(wall) => {
                let wall = usize::from(wall);
                let radius = body.radius;
                let normal = Bounds::INWARD[wall];
                let gap = bounds?.clearances(body.position)[wall] - radius;
                return (gap < reach).then_some(Self { normal, gap, arms: [radius, 0.0], radius });
            }
        };
        let apart = body.position - other.position;
        let radii = body.radius + other.radius;
        (apart.length_squared() < (radii + reach) * (radii + reach)).then(|| {
            let (normal, distance) = apart.split();
            let arm = distance * body.radius / radii;
            let radius = min(body.radius, other.radius);
            Self { normal, gap: distance - radii, arms: [arm, distance - arm], radius }
        })
    }
}
