//! The part of a tick that moves soft bodies and water.
//!
//! Both are particles. They take one step in each of the rigid bodies' microsteps, just before the
//! rigid contacts are solved, and their impulses reach those bodies as forces.

mod anchor;
mod drop_contacts;
mod gaps;
mod grid;
mod joints;
mod node_contacts;
mod obstacles;
mod pressure;
mod waking;

pub use drop_contacts::DropContact;
pub use node_contacts::NodeContact;
pub use pressure::{DropPair, SolverDrop};

use super::body::Coupling;
use super::islands::TIME_TO_SLEEP;
use super::{Role, Solver};
use crate::math::{Bounds, Vec2, max, min, sanitize};
use crate::solid::list::List;
use crate::solid::soft::{Droplet, RigidMotion, SoftBody, Water};
use crate::solid::twist::Twist;
use crate::storage::{Slot, SoftMemory, SoftState, SoftTables};
use grid::Grid;
use wobble_contracts::limits::SOFT_NODES;

/// Contacts are found for this far around a particle's straight path, in px. They are found again
/// before anything strays further from its own.
const PATH_MARGIN: f32 = 5.0;
/// A plane that a turning body has left behind errs within the particle's radius, and not within the
/// margin. So a turn counts for more.
const TURN_WEIGHT: f32 = 2.0;
/// The fraction of a penetration that a microstep removes,
const BIAS_RATE: f32 = 0.3;
/// and the most speed that it does so with, in px/s.
const MAX_PUSH_SPEED: f32 = 100.0;
/// A particle is put back if it has sunk by more than this fraction of its radius. Its centre then
/// never crosses a surface, however thin.
const MAX_DEPTH: f32 = 0.6;
/// How often contacts are solved again in a microstep, while they crush a soft body.
const MAX_CRUSH_SWEEPS: usize = 8;
/// A soft body is still while no node is faster than this, in px/s.
const SLEEP_SPEED: f32 = 2.0;
/// Water is still while every drop stays within this fraction of its size of one place.
const SLEEP_DISTANCE: f32 = 0.1;
/// A drop splashes by what its velocity changes in a tick beyond this, in px/s.
const SPLASH_SPEED: f32 = 60.0;

/// What the solver needs of a soft body during one tick.
#[derive(Clone, Copy, Debug)]
pub struct SolverMesh {
    /// Whether it is in this world, and is not parked.
    is_present: bool,
    is_moving: bool,
    /// Whether it is flying or carried, and so goes its way whatever it meets.
    is_scripted: bool,
    is_tangled: bool,
    /// Whether it must be checked for that in this microstep.
    may_be_crushed: bool,
    motion: RigidMotion,
    /// Around its path.
    bounds: Bounds,
    /// Its nodes' velocities when its contacts were found, and the most that one differs from that.
    path_velocities: [Vec2; SOFT_NODES],
    deviation: f32,
}

impl SolverMesh {
    pub const UNUSED: Self = Self {
        is_present: false,
        is_moving: false,
        is_scripted: false,
        is_tangled: false,
        may_be_crushed: false,
        motion: RigidMotion::NONE,
        bounds: Bounds::POINT,
        path_velocities: [Vec2::ZERO; _],
        deviation: 0.0,
    };
}

/// A world's soft bodies and water, during a tick.
pub(super) struct Particles<'a> {
    /// Those of all worlds.
    meshes: &'a mut [SoftBody],
    solver_meshes: &'a mut [SolverMesh],
    node_contacts: List<'a, NodeContact>,

    water: Option<&'a mut Water>,
    stored_drops: &'a mut [Droplet],
    /// In the grid's order. It is empty while the water sleeps.
    drops: List<'a, SolverDrop>,
    grid: Grid<'a>,
    pairs: &'a mut [DropPair],
    drop_contacts: List<'a, DropContact>,
    /// The most that a drop's velocity differs from what it was when its contacts were found.
    drop_deviation: f32,

    /// The moving bodies that have contacts with particles, each with its velocity then.
    near_bodies: heapless::Vec<(Slot, Twist), 48>,
    /// The speed of the fastest particle then.
    top_speed: f32,
    /// When the contacts were found, from the start of the tick. `None` if they are out of date.
    found_at: Option<f32>,
    /// How far, at most, a particle and a body have strayed from their paths since.
    drift: f32,
    /// The particles that had no room for a contact then.
    missed_contacts: u32,
}

impl<'a> Particles<'a> {
    /// There are none for a world without soft bodies or drops.
    pub fn new(
        memory: &'a mut dyn SoftMemory,
        world: Slot,
        water: Option<&'a mut Water>,
    ) -> Option<Self> {
        let SoftState { bodies, drops } = memory.state();
        if drops.items.is_empty() && bodies.items.is_empty() {
            water.into_iter().for_each(|water| water.is_asleep = true);
            return None;
        }
        let SoftTables { bodies, drops, scratch } = memory.tables();
        let (meshes, stored_drops) = (bodies.into_items(), drops.into_group(world));
        Some(Self {
            solver_meshes: &mut scratch.meshes[..meshes.len()],
            meshes,
            node_contacts: List::new(scratch.node_contacts.as_flattened_mut()),
            water,
            stored_drops,
            drops: List::new(scratch.drops),
            grid: Grid::new(scratch.drop_keys),
            pairs: scratch.drop_pairs.as_flattened_mut(),
            drop_contacts: List::new(scratch.drop_contacts.as_flattened_mut()),
            drop_deviation: 0.0,
            near_bodies: heapless::Vec::new(),
            top_speed: 0.0,
            found_at: None,
            drift: 0.0,
            missed_contacts: 0,
        })
    }

    /// Returns whether any soft body was being crushed.
    fn prevent_crushing(&mut self, h: f32) -> bool {
        let mut any = false;
        for (mesh, state) in self.meshes.iter_mut().zip(&mut *self.solver_meshes) {
            state.may_be_crushed = state.may_be_crushed
                && !state.is_tangled
                && mesh.prevent_shrinking(h) | mesh.prevent_inversion(h);
            any |= state.may_be_crushed;
        }
        any
    }

    pub fn is_water_awake(&self) -> bool {
        !self.drops.is_empty()
    }
}

impl Solver<'_, '_, '_> {
    /// Moves the particles through a microstep.
    #[inline(never)]
    pub(super) fn step_particles(&mut self, particles: &mut Particles<'_>) {
        let h = self.microstep.h;
        let any_mesh_moves = self.apply_elasticity(particles);
        if !any_mesh_moves && !particles.is_water_awake() {
            return;
        }
        if self.have_particles_strayed(particles) {
            self.confine_particles(particles);
            self.find_particle_contacts(particles);
        }
        if particles.is_water_awake() {
            self.accelerate_drops(particles);
            self.solve_drop_contacts(particles);
            particles.move_drops(h);
        }
        if any_mesh_moves {
            self.solve_soft_joints(particles);
            self.solve_node_contacts(particles, true);
            for _ in 0..MAX_CRUSH_SWEEPS {
                if !particles.prevent_crushing(h) {
                    break;
                }
                self.solve_node_contacts(particles, false);
            }
            self.move_nodes(particles);
        }
    }

    /// Hands the forces on each soft body's rigid motion to its nodes, and adds those within it.
    /// Returns whether any soft body is awake.
    fn apply_elasticity(&mut self, particles: &mut Particles<'_>) -> bool {
        let mut any = false;
        for (mesh, solver_mesh) in particles.meshes.iter_mut().zip(&mut *particles.solver_meshes) {
            if !(solver_mesh.is_present && self.solver_bodies[mesh.body].tick.is_started) {
                continue;
            }
            // A joint to a body that is struck can wake it in the middle of a tick.
            if !core::mem::replace(&mut solver_mesh.is_moving, true) {
                solver_mesh.motion = mesh.rigid_motion(mesh.all());
                solver_mesh.is_tangled = mesh.is_tangled();
                particles.found_at = None;
            }
            let velocity = self.states[mesh.body].velocity;
            if solver_mesh.is_tangled {
                mesh.untangle(
                    &solver_mesh.motion,
                    velocity,
                    self.bodies.in_slot(mesh.body).1.angle,
                );
            } else {
                solver_mesh.may_be_crushed =
                    mesh.apply_elasticity(&solver_mesh.motion, velocity, self.microstep.h);
            }
            any = true;
        }
        any
    }

    fn move_nodes(&mut self, particles: &mut Particles<'_>) {
        let h = self.microstep.h;
        for (mesh, solver_mesh) in particles.meshes.iter_mut().zip(&mut *particles.solver_meshes) {
            if !solver_mesh.is_moving {
                continue;
            }
            let mut deviation = 0;
            for node in mesh.all() {
                let velocity = mesh.velocities[node];
                mesh.nodes[node] += velocity * h;
                deviation = size_bits(velocity - solver_mesh.path_velocities[node]).max(deviation);
            }
            solver_mesh.deviation = f32::from_bits(deviation);
            solver_mesh.motion = mesh.rigid_motion(mesh.all());
            if !solver_mesh.is_scripted {
                let state = &mut self.states[mesh.body];
                state.velocity.set_motion(solver_mesh.motion.velocity);
                state.free_velocity.set_motion(solver_mesh.motion.velocity);
            }
        }
    }

    /// Whether a particle could meet something in this microstep that it has no contact with.
    fn have_particles_strayed(&self, particles: &mut Particles<'_>) -> bool {
        let Some(found_at) = particles.found_at else { return true };
        let elapsed = self.microstep.time - found_at + self.microstep.h;
        let meshes = particles.solver_meshes.iter().filter(|it| it.is_moving);
        let own = meshes.fold(particles.drop_deviation, |most, it| max(most, it.deviation));
        let others = particles.near_bodies.iter().map(|&(slot, path_velocity)| {
            let velocity = self.states[slot].velocity;
            let radius = self.solver_bodies[slot].radius;
            let turn = sanitize(velocity.angular.abs() * elapsed);
            let curve =
                turn * (velocity.angular.abs() * radius + particles.top_speed) * TURN_WEIGHT;
            (velocity - path_velocity).bound(radius) + curve
        });
        particles.drift += (own + others.fold(0.0, max)) * self.microstep.h;
        particles.near_bodies.is_full() || particles.drift > PATH_MARGIN
    }

    /// Whatever is struck moves for one microstep before it is seen to stray.
    fn contact_margin(&self, top_speed: f32) -> f32 {
        let speed =
            |&slot: &Slot| self.states[slot].velocity.bound(self.solver_bodies[slot].radius);
        PATH_MARGIN + self.awake.iter().map(speed).fold(top_speed, max) * self.microstep.h
    }

    fn find_particle_contacts(&mut self, particles: &mut Particles<'_>) {
        particles.found_at = Some(self.microstep.time);
        particles.drift = 0.0;
        particles.near_bodies.clear();
        particles.missed_contacts = 0;
        let mut top_speed = 0;
        for (mesh, solver_mesh) in particles.meshes.iter().zip(&mut *particles.solver_meshes) {
            if solver_mesh.is_moving {
                solver_mesh.bounds = mesh.swept_bounds(self.time_left());
                solver_mesh.path_velocities = mesh.velocities;
                solver_mesh.deviation = 0.0;
                let speeds = mesh.velocities[mesh.all()].iter().map(|&it| size_bits(it));
                top_speed = speeds.fold(top_speed, u32::max);
            }
        }
        particles.top_speed = f32::from_bits(top_speed);
        self.find_node_contacts(particles);
        if particles.is_water_awake() {
            self.find_drop_contacts(particles);
        }
    }

    fn confine_particles(&mut self, particles: &mut Particles<'_>) {
        self.confine_nodes(particles);
        self.confine_drops(particles);
    }

    /// Ends the tick, once the rigid bodies have been stored. Returns whether any particle moved.
    #[inline(never)]
    pub(super) fn store_particles(&mut self, particles: &mut Particles<'_>) -> bool {
        self.confine_particles(particles);
        self.summary.missed_contacts += particles.missed_contacts;
        let mut any_moved = false;
        for (mesh, solver_mesh) in particles.meshes.iter_mut().zip(&*particles.solver_meshes) {
            if !solver_mesh.is_moving {
                continue;
            }
            let mut top_speed = 0;
            for node in mesh.all() {
                mesh.nodes[node] = mesh.nodes[node].sanitized();
                let velocity =
                    mesh.velocities[node].sanitized().capped(2.0 * self.substep.max_speed);
                mesh.velocities[node] = velocity;
                top_speed = size_bits(velocity).max(top_speed);
            }
            let (_, body) = self.bodies.in_slot_mut(mesh.body);
            if solver_mesh.is_scripted {
                mesh.move_to_body(body)
            } else {
                mesh.move_body(body)
            }
            if top_speed > SLEEP_SPEED.to_bits() {
                body.solid.rest_time = 0.0;
                any_moved = true;
            }
        }
        any_moved | self.store_drops(particles)
    }

    fn store_drops(&self, particles: &mut Particles<'_>) -> bool {
        let Some(water) = particles.water.as_mut().filter(|it| !it.is_asleep) else { return false };
        let free_fall = self.substep.gravity * self.duration;
        let mut splash = 0.0;
        let mut furthest = 0;
        for drop in particles.drops.iter() {
            let stored = &mut particles.stored_drops[drop.index as usize];
            let velocity = drop.velocity.sanitized().capped(self.substep.max_speed);
            let change = size_bits(velocity - stored.velocity - free_fall);
            if change > SPLASH_SPEED.to_bits() {
                splash += f32::from_bits(change) - SPLASH_SPEED;
            }
            stored.position = drop.position.sanitized();
            stored.velocity = velocity;
            furthest = size_bits(stored.position - stored.rest_position).max(furthest);
        }
        water.splash = sanitize(splash);
        if furthest > (SLEEP_DISTANCE * water.drop_size()).to_bits() {
            water.rest_time = 0.0;
            particles.stored_drops.iter_mut().for_each(|drop| drop.rest_position = drop.position);
        } else {
            water.rest_time = min(water.rest_time + self.duration, TIME_TO_SLEEP);
        }
        water.is_asleep = self.may_sleep && water.rest_time >= TIME_TO_SLEEP;
        if water.is_asleep {
            water.splash = 0.0;
            particles.stored_drops.iter_mut().for_each(|drop| drop.velocity = Vec2::ZERO);
        }
        water.rest_time < TIME_TO_SLEEP
    }

    /// Takes the soft bodies and the water into the solver, after the rigid bodies.
    #[inline(never)]
    pub(super) fn load_particles(&mut self, particles: &mut Particles<'_>, wakes_all: bool) {
        let world = Slot::of(self.id.0);
        for (mesh, solver_mesh) in particles.meshes.iter_mut().zip(&mut *particles.solver_meshes) {
            solver_mesh.is_moving = false;
            solver_mesh.may_be_crushed = false;
            solver_mesh.is_present = false;
            if mesh.world != world {
                continue;
            }
            let (_, body) = self.bodies.in_slot_mut(mesh.body);
            let solver_body = &mut self.solver_bodies[mesh.body];
            solver_body.tick.coupling = Coupling::Soft;
            // The nodes collide in its place.
            solver_body.filter = crate::filter::Filter::NONE;
            solver_body.path.tolerance = f32::MAX;
            solver_mesh.is_present = solver_body.role != Role::Parked;
            solver_mesh.is_scripted = solver_body.role == Role::Kinematic;
            if !solver_mesh.is_scripted {
                mesh.follow(body);
            }
            // A tether pulls a patch of the mesh, and not the body as a whole.
            if solver_body.role == Role::Guided && body.tether().is_some() {
                solver_body.role = Role::Dynamic;
            }
            if !solver_body.is_awake {
                mesh.velocities = [Vec2::ZERO; _];
            }
            solver_mesh.bounds =
                mesh.swept_bounds(self.duration).swept(body.velocity * self.duration);
        }
        if let Some(water) = &mut particles.water {
            if wakes_all {
                water.wake();
            }
            water.is_asleep |= particles.stored_drops.is_empty();
            water.splash = 0.0;
        }
        self.wake_together(particles);
    }
}

/// The sum of a vector's magnitudes, as bits. They compare as the floats do, and more cheaply.
#[inline(always)]
fn size_bits(vector: Vec2) -> u32 {
    /// NaN would have other bits on another machine.
    const INFINITY: u32 = f32::INFINITY.to_bits();
    (vector.x.abs() + vector.y.abs()).to_bits().min(INFINITY)
}

/// Puts back a particle that is too deep in a plane, given by a point and a normal, and returns its
/// distance then. One that was deeper when its contact was `found` is only kept from sinking further.
#[inline(always)]
fn confine(position: &mut Vec2, [point, normal]: [Vec2; 2], radius: f32, found: f32) -> f32 {
    let distance = (*position - point).dot(normal);
    let least = (1.0 - MAX_DEPTH) * radius;
    if distance < least && distance < found {
        let least = min(least, found);
        *position += normal * (least - distance);
        return least;
    }
    distance
}

/// How fast a contact with this separation may close.
#[inline(always)]
fn closing_speed(separation: f32, inverse_h: f32) -> f32 {
    let speed = separation * inverse_h;
    if speed > 0.0 { speed } else { max(BIAS_RATE * speed, -MAX_PUSH_SPEED) }
}
