//! Contacts are found around straight paths, and again before anything strays too far from its own.

use super::{Particles, Solver, size_bits};
use crate::math::{Vec2, max, sanitize};
use crate::solid::twist::Twist;
use crate::storage::Slot;

/// How far a particle and a body may stray together, in px.
pub(super) const PATH_MARGIN: f32 = 5.0;

/// Where a particle would go with the velocity that it had when its contacts were found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    /// At the start of the tick.
    start: Vec2,
    velocity: Vec2,
}

/// The same for the displacement of a moving body that has contacts with particles.
pub(super) struct BodyPath {
    pub slot: Slot,
    start: Twist,
    velocity: Twist,
}

impl Path {
    pub const UNUSED: Self = Self { start: Vec2::ZERO, velocity: Vec2::ZERO };

    #[inline(always)]
    pub fn new(position: Vec2, velocity: Vec2, time: f32) -> Self {
        Self { start: position - velocity * time, velocity }
    }

    #[inline(always)]
    pub fn at(&self, time: f32) -> Vec2 {
        self.start + self.velocity * time
    }
}

/// Measures how far particles have strayed in a microstep.
pub(super) struct Strays {
    /// What their contacts cover.
    most: f32,
    /// As bits, like the lesser of the two. Only a particle that passes that needs a second look.
    furthest: u32,
    notable: u32,
}

impl Strays {
    pub fn new(most: f32) -> Self {
        Self { most: max(most, 0.0), furthest: 0, notable: 0 }
    }

    /// Holds back a particle that was struck so hard that it has left what its contacts cover.
    #[inline(always)]
    pub fn limit(&mut self, position: &mut Vec2, on_path: Vec2) {
        let stray = *position - on_path;
        if (stray.x.abs() + stray.y.abs()).to_bits() > self.notable {
            core::hint::cold_path();
            let size = size_bits(stray);
            self.furthest = self.furthest.max(size);
            self.notable = self.furthest.min(self.most.to_bits());
            *position -= stray * max(1.0 - self.most / f32::from_bits(size), 0.0);
        }
    }

    pub fn furthest(&self) -> f32 {
        f32::from_bits(self.furthest)
    }
}

impl Particles<'_> {
    /// Moves the drops through a microstep of `h` that ends at `time`.
    #[inline(never)]
    pub(super) fn move_drops(&mut self, h: f32, time: f32) {
        let mut strays = Strays::new(self.drop_margin - self.body_stray);
        for drop in self.drops.iter_mut() {
            drop.position += drop.velocity * h;
            strays.limit(&mut drop.position, drop.path.at(time));
        }
        self.drop_stray = strays.furthest();
    }
}

impl Solver<'_, '_, '_> {
    pub(super) fn body_path(&self, slot: Slot) -> BodyPath {
        let state = &self.states[slot];
        let start = state.displacement - state.velocity * self.microstep.time;
        BodyPath { slot, start, velocity: state.velocity }
    }

    /// Whether a particle could meet something in this microstep that it has no contact with.
    pub(super) fn have_particles_strayed(&self, particles: &mut Particles<'_>) -> bool {
        let Some(found_at) = particles.found_at else { return true };
        let time = self.microstep.time;
        let elapsed = time - found_at + self.microstep.h;
        let meshes = particles.solver_meshes.iter().filter(|it| it.is_moving);
        let own = meshes.fold(particles.drop_stray, |most, it| max(most, it.stray));
        let others = particles.near_bodies.iter().map(|path| {
            let (state, body) = (&self.states[path.slot], &self.solver_bodies[path.slot]);
            let stray = state.displacement - (path.start + path.velocity * time);
            if body.is_circle {
                return stray.bound(0.0);
            }
            // A light body that is wedged has a large spin that keeps reversing, and hardly turns.
            let turned = stray.angular + path.velocity.angular * (time - found_at);
            let turn = sanitize(turned.abs() + state.velocity.angular.abs() * self.microstep.h);
            // A plane that a turning body has left behind errs by half of this. That is within the
            // particle's radius and not within the margin, so it counts double.
            stray.bound(body.radius) + turn * (turn * body.radius + particles.top_speed * elapsed)
        });
        particles.body_stray = others.fold(0.0, max);
        particles.near_bodies.is_full() || own + particles.body_stray > PATH_MARGIN
    }

    /// Whatever is struck moves for one microstep before it is seen to stray.
    pub(super) fn contact_margin(&self, top_speed: f32) -> f32 {
        let speed =
            |&slot: &Slot| self.states[slot].velocity.bound(self.solver_bodies[slot].radius);
        PATH_MARGIN + self.awake.iter().map(speed).fold(top_speed, max) * self.microstep.h
    }

    pub(super) fn find_particle_contacts(&mut self, particles: &mut Particles<'_>) {
        let time = self.microstep.time;
        particles.found_at = Some(time);
        particles.body_stray = 0.0;
        particles.near_bodies.clear();
        particles.missed_contacts = 0;
        let mut top_speed = 0;
        for (mesh, solver_mesh) in particles.meshes.iter().zip(&mut *particles.solver_meshes) {
            if solver_mesh.is_moving {
                solver_mesh.bounds = mesh.swept_bounds(self.time_left());
                solver_mesh.stray = 0.0;
                for node in mesh.all() {
                    let velocity = mesh.velocities[node];
                    solver_mesh.paths[node] = Path::new(mesh.nodes[node], velocity, time);
                    top_speed = size_bits(velocity).max(top_speed);
                }
            }
        }
        particles.top_speed = f32::from_bits(top_speed);
        particles.node_margin = self.contact_margin(particles.top_speed);
        self.find_node_contacts(particles);
        if particles.is_water_awake() {
            self.find_drop_contacts(particles);
        }
    }
}
