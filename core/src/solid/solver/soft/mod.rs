//! The part of a tick that moves soft bodies and water.
//!
//! Both are particles. They take one step in each of the rigid bodies' microsteps, just before the
//! rigid contacts are solved, and their impulses reach those bodies as forces.

mod anchor;
mod drop_contacts;
mod drops;
mod gaps;
mod grid;
mod joints;
mod node_contacts;
mod obstacles;
mod paths;
mod pressure;
mod waking;

pub use drop_contacts::DropContact;
pub use node_contacts::NodeContact;
pub use pressure::{DropPair, SolverDrop};

use super::body::Coupling;
use super::{Role, Solver};
use crate::math::{Bounds, Vec2, max, min};
use crate::solid::list::List;
use crate::solid::soft::{Crush, Droplet, Prediction, RigidMotion, SoftBody, Tangle, Water};
use crate::storage::{Slot, SoftMemory, SoftState, SoftTables};
use grid::Grid;
use paths::{BodyPath, PATH_MARGIN, Path, Strays};
use wobble_contracts::limits::SOFT_NODES;

/// The fraction of a penetration that a microstep removes,
const BIAS_RATE: f32 = 0.3;
/// and the most speed that it does so with, in px/s.
const MAX_PUSH_SPEED: f32 = 100.0;
/// A particle is put back if it has sunk by more than this fraction of its radius. Its centre then
/// never crosses a surface, however thin.
const MAX_DEPTH: f32 = 0.6;
/// How often contacts are solved again in a microstep, while they crush a soft body.
const MAX_CRUSH_SWEEPS: usize = 8;
/// No point of a jointed body moves faster than this many times the world's `max_speed`.
const MAX_JOINTED_SPEED: f32 = 3.0;
/// A soft body is still while no node is faster than this over a tick, in px/s. The velocities that
/// contacts leave it with may be higher under a heavy load.
const SLEEP_SPEED: f32 = 4.0;

/// What the solver needs of a soft body during one tick.
#[derive(Clone, Copy, Debug)]
pub struct SolverMesh {
    /// Whether it is in this world, and is not parked.
    is_present: bool,
    is_moving: bool,
    /// Whether it is flying or carried, and so goes its way whatever it meets.
    is_scripted: bool,
    tangle: Tangle,
    /// What it must be checked for in this microstep.
    crush: Crush,
    motion: RigidMotion,
    /// Around its path.
    bounds: Bounds,
    /// Where its nodes were when it began to move in this tick.
    start_nodes: [Vec2; SOFT_NODES],
    paths: [Path; SOFT_NODES],
    /// The furthest that a node is from its path.
    stray: f32,
}

impl SolverMesh {
    pub const UNUSED: Self = Self {
        is_present: false,
        is_moving: false,
        is_scripted: false,
        tangle: Tangle::None,
        crush: Crush::NONE,
        motion: RigidMotion::NONE,
        bounds: Bounds::POINT,
        start_nodes: [Vec2::ZERO; _],
        paths: [Path::UNUSED; _],
        stray: 0.0,
    };

    /// Whether its edges keep things out.
    fn has_outline(&self) -> bool {
        self.is_present && self.tangle != Tangle::Knotted
    }
}

/// A world's soft bodies and water, during a tick.
pub(super) struct Particles<'a> {
    /// Those of all worlds.
    meshes: &'a mut [SoftBody],
    solver_meshes: &'a mut [SolverMesh],
    node_contacts: List<'a, NodeContact>,
    /// How far around their paths the nodes' contacts were found.
    node_margin: f32,
    prediction: Prediction,

    water: Option<&'a mut Water>,
    stored_drops: &'a mut [Droplet],
    /// In the grid's order. It is empty while the water sleeps.
    drops: List<'a, SolverDrop>,
    grid: Grid<'a>,
    pairs: &'a mut [DropPair],
    /// When the drops were sorted and paired, from the start of the tick.
    sorted_at: f32,
    /// How far they have strayed from all their paths since.
    total_stray: f32,
    drop_contacts: List<'a, DropContact>,
    /// The furthest that a drop is from its path.
    drop_stray: f32,
    /// How far around their paths the drops' contacts were found.
    drop_margin: f32,

    near_bodies: heapless::Vec<BodyPath, 48>,
    /// The furthest that one of those is from its path.
    body_stray: f32,
    /// The speed of the fastest particle when the contacts were found.
    top_speed: f32,
    /// When that was, from the start of the tick. `None` if they are out of date.
    found_at: Option<f32>,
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
            water.into_iter().for_each(|water| {
                water.is_asleep = true;
                water.compression = 0.0;
                water.splash = 0.0;
            });
            return None;
        }
        let SoftTables { bodies, drops, scratch } = memory.tables();
        let (meshes, stored_drops) = (bodies.into_items(), drops.into_group(world));
        Some(Self {
            solver_meshes: &mut scratch.meshes[..meshes.len()],
            meshes,
            node_contacts: List::new(scratch.node_contacts),
            node_margin: 0.0,
            prediction: Prediction::UNUSED,
            water,
            stored_drops,
            drops: List::new(scratch.drops),
            grid: Grid::new(scratch.drop_keys),
            pairs: scratch.drop_pairs,
            drop_contacts: List::new(scratch.drop_contacts),
            sorted_at: 0.0,
            total_stray: 0.0,
            drop_stray: 0.0,
            drop_margin: 0.0,
            near_bodies: heapless::Vec::new(),
            top_speed: 0.0,
            found_at: None,
            body_stray: 0.0,
            missed_contacts: 0,
        })
    }

    /// Returns whether any soft body was being crushed.
    fn prevent_crushing(&mut self, h: f32) -> bool {
        let mut any = false;
        for (mesh, state) in self.meshes.iter_mut().zip(&mut *self.solver_meshes) {
            let Crush { may_shrink, may_invert } = state.crush;
            let is_shrinking = may_shrink && mesh.prevent_shrinking(&mut self.prediction, h);
            let is_inverting = may_invert && mesh.prevent_inversion(&mut self.prediction, h);
            // Mending either can cause the other, but only a squashed triangle can be inverted.
            let is_crushed = is_shrinking | is_inverting;
            state.crush = Crush { may_shrink: is_crushed, may_invert: is_crushed & may_invert };
            any |= is_crushed;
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
            self.pair_strayed_drops(particles);
            self.find_particle_contacts(particles);
        }
        if particles.is_water_awake() {
            self.accelerate_drops(particles);
            self.solve_drop_contacts(particles);
            particles.move_drops(h, self.microstep.time + h);
        }
        if any_mesh_moves {
            self.untangle_meshes(particles);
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

    /// Particles push a jointed body as if it were free, and its joints push back a microstep later.
    /// Under a load of hundreds of times its mass the two can feed each other, so a body that
    /// has run away is slowed at once, and loses its warm start.
    #[inline(never)]
    pub(super) fn limit_jointed_speeds(&mut self) {
        let most = MAX_JOINTED_SPEED * self.substep.max_speed;
        for &slot in self.tree_bodies.iter() {
            let state = &mut self.states[slot];
            let speed = state.velocity.bound(self.solver_bodies[slot].radius);
            if speed > most {
                state.velocity = (state.velocity * (most / speed)).sanitized();
                state.free_velocity = state.velocity;
            }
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
                solver_mesh.start_nodes = mesh.nodes;
                solver_mesh.tangle = mesh.tangle();
                particles.found_at = None;
            }
            let velocity = self.states[mesh.body].velocity;
            let (motion, h) = (&solver_mesh.motion, self.microstep.h);
            if solver_mesh.tangle == Tangle::Knotted {
                mesh.velocities = [Vec2::ZERO; _];
                mesh.add_motion(mesh.all(), motion.centre, velocity);
            } else {
                solver_mesh.crush =
                    mesh.apply_elasticity(&mut particles.prediction, motion, velocity, h);
            }
            any = true;
        }
        any
    }

    /// It moves nodes, so their contacts must have been found, and must be solved afterwards.
    fn untangle_meshes(&self, particles: &mut Particles<'_>) {
        for (mesh, solver_mesh) in particles.meshes.iter_mut().zip(&*particles.solver_meshes) {
            if solver_mesh.tangle != Tangle::None {
                let angle = self.bodies.in_slot(mesh.body).1.angle;
                mesh.untangle(&solver_mesh.motion, angle, self.microstep.h);
            }
        }
    }

    fn move_nodes(&mut self, particles: &mut Particles<'_>) {
        let h = self.microstep.h;
        for (mesh, solver_mesh) in particles.meshes.iter_mut().zip(&mut *particles.solver_meshes) {
            if !solver_mesh.is_moving {
                continue;
            }
            let mut strays = Strays::new(particles.node_margin - particles.body_stray);
            for node in mesh.all() {
                mesh.nodes[node] += mesh.velocities[node] * h;
                strays.limit(
                    &mut mesh.nodes[node],
                    solver_mesh.paths[node].at(self.microstep.time + h),
                );
            }
            solver_mesh.stray = strays.furthest();
            solver_mesh.motion = mesh.rigid_motion(mesh.all());
            if !solver_mesh.is_scripted {
                let state = &mut self.states[mesh.body];
                state.velocity.set_motion(solver_mesh.motion.velocity);
                state.free_velocity.set_motion(solver_mesh.motion.velocity);
            }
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
            let mut furthest = 0;
            for node in mesh.all() {
                mesh.nodes[node] = mesh.nodes[node].sanitized();
                mesh.velocities[node] =
                    mesh.velocities[node].sanitized().capped(2.0 * self.substep.max_speed);
                furthest =
                    size_bits(mesh.nodes[node] - solver_mesh.start_nodes[node]).max(furthest);
            }
            let (_, body) = self.bodies.in_slot_mut(mesh.body);
            if solver_mesh.is_scripted {
                mesh.move_to_body(body)
            } else {
                mesh.move_body(body)
            }
            if furthest > (SLEEP_SPEED * self.duration).to_bits() {
                body.solid.rest_time = 0.0;
                any_moved = true;
            }
        }
        any_moved | self.store_drops(particles)
    }

    /// Takes the soft bodies and the water into the solver, after the rigid bodies.
    #[inline(never)]
    pub(super) fn load_particles(&mut self, particles: &mut Particles<'_>, wakes_all: bool) {
        let world = Slot::of(self.id.0);
        for (mesh, solver_mesh) in particles.meshes.iter_mut().zip(&mut *particles.solver_meshes) {
            solver_mesh.is_moving = false;
            solver_mesh.crush = Crush::NONE;
            solver_mesh.tangle = Tangle::None;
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
            if solver_body.role == Role::Guided && body.tether().is_some() && !body.resists_grabs()
            {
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
