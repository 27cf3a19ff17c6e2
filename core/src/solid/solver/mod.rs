//! One tick of a solid world.

mod bodies;
mod body;
mod broad_phase;
mod colliders;
mod contact_events;
mod contacts;
mod continuous;
mod impact_queue;
mod impact_reports;
mod impacts;
mod islands;
mod joint_impacts;
mod joint_projection;
mod joint_trees;
mod joints;
mod line_search;
mod microsteps;
mod narrow_phase;
mod refinement;
#[cfg_attr(not(feature = "soft"), path = "no_soft.rs")]
mod soft;

pub(crate) use body::Role;
pub use body::{SolverBody, VelocityChanges};
pub(crate) use contact_events::end_contacts;
use impacts::Closing;
pub use islands::Island;
pub use joint_trees::JointTree;
pub use refinement::{BodySearch, ContactSearch};
use soft::Particles;
#[cfg(feature = "soft")]
pub use soft::{DropContact, DropPair, NodeContact, SolverDrop, SolverMesh};

use super::collision::BoundsTree;
use super::contact::{ContactGraph, Microstep};
use super::list::List;
use super::state::{BodyState, BodyStates, StateIndex};
use super::twist::Twist;
use super::world::{Activity, SolidWorld};
use super::{
    BLOCKS_PER_JOINT, Contact, ContactIndex, JointConstraint, JointNode, OwnedPart, PlacedHull,
    SparseBlock,
};
use crate::events::EventWriter;
use crate::math::min;
use crate::random::Random;
use crate::step::StepContext;
use crate::storage::{GroupedTable, PoolSlice, Slot, SolidTables};
use crate::{Body, Collider, Event, Joint, World, WorldId};
use wobble_contracts::FRAME_RATE;

/// Each substep is cut into this many microsteps, with one sweep over the contacts in each. Short
/// steps hold a stack up better than more sweeps do.
const MICROSTEPS: u32 = 3;
/// A world gets more substeps than it asks for, to make this many a second. With fewer, a tower of
/// ten buckles.
const MIN_SUBSTEP_RATE: u32 = 120;
/// Shapes this near, in px, have a speculative contact even if they are not closing.
const SPECULATIVE_DISTANCE: f32 = 0.5;
/// How many lists of contacts a tick keeps. Each has room for all of them.
pub const CONTACT_LISTS: usize = 6;

/// One world, during a tick. Its objects go by their slots.
struct Solver<'a, 'pool, 'queue> {
    id: WorldId,
    /// A substep as the world has it, for what both solvers share.
    substep: StepContext,
    substeps: u32,
    /// The length of the tick, in seconds.
    duration: f32,
    microstep: Microstep,
    microsteps: u32,
    /// How many of them have passed.
    microsteps_done: u32,
    /// [`SPECULATIVE_DISTANCE`], and what gravity can add to a tick's travel.
    margin: f32,
    /// What a steady impulse may grow by in a tick, from nothing, in px/s.
    steady_seed: f32,
    /// What gravity adds to a velocity in a microstep.
    gravity_gain: Twist,
    may_sleep: bool,
    /// Whether the microsteps have begun, so that a contact that is found now is a late one.
    is_colliding_late: bool,
    /// Whether the contacts have been swept in this microstep.
    has_swept: bool,
    random: &'a mut Random,
    events: &'a mut EventWriter<'queue>,

    bodies: &'a mut PoolSlice<'pool, Body>,
    colliders: &'a mut PoolSlice<'pool, Collider>,
    joints: PoolSlice<'a, Joint>,
    parts: GroupedTable<'a, OwnedPart>,
    /// The world's contacts, and then room for more.
    contacts: &'a mut [Contact],
    contact_count: usize,

    solver_bodies: &'a mut [SolverBody],
    states: BodyStates<'a>,
    changes: &'a mut [VelocityChanges],
    /// The hull of each body that has one shape, by slot, and of each part.
    body_hulls: &'a mut [PlacedHull],
    part_hulls: &'a mut [PlacedHull],
    /// The bodies whose contacts are about to be found.
    moved: List<'a, Slot>,
    body_tree: BoundsTree<'a>,
    collider_tree: BoundsTree<'a>,
    /// The colliders near the body whose contacts are being found.
    near_colliders: List<'a, Slot>,
    /// The pairs that one leaf of the bodies' tree is in.
    near_bodies: List<'a, Slot>,
    /// The nodes of that tree that those may be in.
    near_nodes: List<'a, u16>,
    /// The bodies that late contacts or their impacts may have knocked off their paths.
    pushed: List<'a, Slot>,

    /// The bodies of each island in turn.
    awake: List<'a, Slot>,
    islands: List<'a, Island>,
    graph: ContactGraph<'a>,
    /// Contacts that may have an impact in this tick.
    watched: List<'a, ContactIndex>,
    /// Contacts that may have one now.
    impact_queue: List<'a, ContactIndex>,
    /// The contacts and the bodies of the impact that is being solved.
    closings: List<'a, Closing>,
    impact_bodies: List<'a, Slot>,
    /// Contacts that were found in the middle of the tick.
    late: List<'a, ContactIndex>,
    /// Contacts that resist rolling.
    rolling: List<'a, ContactIndex>,
    /// The contacts of the island that is being refined, each with its search.
    refined: List<'a, ContactIndex>,
    contact_searches: &'a mut [ContactSearch],
    body_searches: &'a mut [BodySearch],

    nodes: &'a mut [JointNode],
    joint_constraints: List<'a, JointConstraint>,
    /// A tree has the blocks at its joints' places.
    sparse_blocks: &'a mut [[SparseBlock; BLOCKS_PER_JOINT]],
    trees: List<'a, JointTree>,
    /// The bodies of each tree in turn.
    tree_bodies: List<'a, Slot>,

    summary: TickSummary,
}

/// What a tick finds out about a world, so that it can skip what nothing in it needs.
#[derive(Clone, Copy, Default)]
struct TickSummary {
    missed_contacts: u32,
    /// The removed contacts that were in the table when the tick began.
    holes: usize,
    any_guided: bool,
    any_moved_immovable_body: bool,
    /// Whether any island is not quasi-static.
    any_disturbed_island: bool,
    any_ghost: bool,
    any_view: bool,
    any_contact_events: bool,
    any_stale_contact: bool,
    any_breakable_joint: bool,
    any_broken_joint: bool,
    any_changed_collider: bool,
    any_moving_collider: bool,
    /// Whether a contact that was found in the middle of the tick has woken a body.
    any_woken: bool,
    any_soft_joint: bool,
    any_moving_particle: bool,
}

/// Advances a solid world by one tick. Returns whether a collider, a soft body or water moved.
pub(crate) fn run<'pool>(
    id: WorldId,
    world: &mut World,
    tick_rate: u32,
    bodies: &mut PoolSlice<'pool, Body>,
    colliders: &mut PoolSlice<'pool, Collider>,
    tables: &mut SolidTables<'_>,
    events: &mut EventWriter<'_>,
) -> bool {
    if world.solid.activity != Activity::Awake {
        return false;
    }
    let SolidTables { joints, contacts, parts, scratch, .. } = tables;
    let scratch = scratch.tables();
    let slot = Slot::of(id.0);
    let substep = StepContext::new(world, tick_rate);
    let duration = 1.0 / tick_rate as f32;
    let substeps = world.def.substeps.max(MIN_SUBSTEP_RATE.div_ceil(tick_rate));
    #[cfg(feature = "soft")]
    let substeps = substeps + world.water.as_ref().map_or(0, crate::Water::extra_substeps);
    let microsteps = MICROSTEPS * substeps;
    // So that the tick rate does not change how deep a stack sits.
    let spring_rate = MICROSTEPS * MIN_SUBSTEP_RATE.max(FRAME_RATE * world.def.substeps);
    let microstep = Microstep::new(tick_rate * microsteps, spring_rate.min(tick_rate * microsteps));
    let gravity = substep.gravity.length();
    // The worlds of an engine share the memory of the colliders' tree.
    world.solid.is_collider_tree_valid &= scratch.collider_tree_world.replace(slot) == Some(slot);

    #[cfg(feature = "soft")]
    let mut particles = Particles::new(tables.soft, slot, world.water.as_mut());
    #[cfg(not(feature = "soft"))]
    let mut particles = None;
    let mut summary = TickSummary::default();
    contacts.edit(slot, |contacts, contact_count| {
        let room = scratch.contact_lists.len();
        let mut lists = scratch.contact_lists.as_flattened_mut().chunks_mut(room);
        let mut list = || lists.next().unwrap_or_default();
        let collider_count = colliders.len();
        let mut closings = [Closing::NONE; impacts::MAX_CONTACTS];
        let mut solver = Solver {
            id,
            substep,
            substeps: world.def.substeps,
            duration,
            microstep,
            microsteps,
            microsteps_done: 0,
            // Held, so that wild gravity does not give every pair a contact.
            margin: SPECULATIVE_DISTANCE + min(0.6 * gravity * duration * duration, 8.0),
            steady_seed: 0.5 + 2.0 * gravity * microstep.h,
            gravity_gain: (Twist::new(substep.gravity, 0.0) * microstep.h).sanitized(),
            may_sleep: world.solid.may_sleep,
            is_colliding_late: false,
            has_swept: false,
            random: &mut world.random,
            events,
            bodies,
            colliders,
            joints: joints.in_world(slot),
            parts: parts.read(),
            contacts,
            contact_count,
            solver_bodies: scratch.solver_bodies,
            states: BodyStates(scratch.states.as_flattened_mut()),
            changes: scratch.changes,
            body_hulls: scratch.body_hulls,
            part_hulls: scratch.part_hulls,
            moved: List::new(scratch.moved),
            body_tree: BoundsTree::new(scratch.body_keys, scratch.body_nodes, 0),
            collider_tree: BoundsTree::new(
                scratch.collider_keys,
                scratch.collider_nodes,
                collider_count,
            ),
            near_colliders: List::new(scratch.near_colliders),
            near_bodies: List::new(scratch.near_bodies),
            near_nodes: List::new(scratch.near_nodes),
            pushed: List::new(scratch.pushed),
            awake: List::new(scratch.awake),
            islands: List::new(scratch.islands),
            graph: ContactGraph::new(list(), scratch.batches),
            watched: List::new(list()),
            impact_queue: List::new(list()),
            closings: List::new(&mut closings),
            impact_bodies: List::new(scratch.impact_bodies),
            late: List::new(list()),
            rolling: List::new(list()),
            refined: List::new(list()),
            contact_searches: scratch.contact_searches,
            body_searches: scratch.body_searches,
            nodes: scratch.nodes,
            joint_constraints: List::new(scratch.joint_constraints),
            sparse_blocks: scratch.sparse_blocks,
            trees: List::new(scratch.trees),
            tree_bodies: List::new(scratch.tree_bodies),
            summary,
        };
        solver.tick(&mut world.solid, particles.as_mut());
        summary = solver.summary;
        solver.contact_count
    });
    if summary.any_broken_joint {
        super::engine::remove_joints(joints, slot, bodies, |joint| joint.tick.is_broken);
    }
    summary.any_moving_collider | summary.any_moving_particle
}

impl Solver<'_, '_, '_> {
    fn tick(&mut self, world: &mut SolidWorld, mut particles: Option<&mut Particles<'_>>) {
        self.states[StateIndex::GROUND] = BodyState::AT_REST;
        self.rescale_impulses(core::mem::replace(&mut world.microstep, self.microstep.h));
        let wakes_all = core::mem::take(&mut world.wakes_all);
        self.load_bodies(wakes_all);
        if let Some(particles) = &mut particles {
            self.load_particles(particles, wakes_all);
        }
        self.link_joints();
        self.load_colliders(&mut world.is_collider_tree_valid);
        self.load_contacts();
        self.find_contacts();
        self.wake_neighbours_of_immovable_bodies();
        self.build_constraints();
        if self.awake.is_empty() && !particles.as_ref().is_some_and(|it| it.is_water_awake()) {
            world.activity =
                if self.summary.any_view { Activity::Asleep } else { Activity::Dormant };
        } else {
            self.run_microsteps(particles.as_deref_mut());
            self.store_contacts();
            self.store_bodies();
            if let Some(particles) = particles {
                self.summary.any_moving_particle = self.store_particles(particles);
            }
            self.update_sleep();
            self.store_joints();
        }
        self.report_contact_events();
        self.remove_stale_contacts();
        self.store_colliders();
        if self.end_ghosts() {
            world.wake();
        }

        let missed = self.summary.missed_contacts;
        if core::mem::replace(&mut world.missed_contacts, missed) == 0 && missed > 0 {
            self.events.record(Event::ContactsFull { world: self.id, missed });
        }
    }

    /// Keeps the same forces when the tick rate has changed.
    fn rescale_impulses(&mut self, last_microstep: f32) {
        if last_microstep != self.microstep.h && last_microstep > 0.0 {
            let factor = self.microstep.h / last_microstep;
            let contacts = &mut self.contacts[..self.contact_count];
            contacts.iter_mut().for_each(|contact| contact.impulses.scale(factor));
            self.joints.for_each(|_, joint| joint.scale_impulses(factor));
        }
    }

    /// From 0 to 2.
    fn microstep_in_substep(&self) -> u32 {
        self.microsteps_done % MICROSTEPS
    }

    /// The mass that a contact's impulses are divided by.
    #[inline(always)]
    fn reduced_mass(&self, contact: &Contact) -> f32 {
        contact.constraint.inverse_masses[0] * self.solver_bodies[contact.pair.body].mass.x
    }

    /// Visits each contact of a body, newest first.
    #[inline(always)]
    fn for_each_contact_of(&mut self, body: Slot, mut visit: impl FnMut(&mut Self, ContactIndex)) {
        let mut next = self.solver_bodies[body].tick.first_contact;
        while let Some((index, contact)) = next.follow(self.contacts) {
            next = contact.next_of(body);
            visit(self, index);
        }
    }
}
