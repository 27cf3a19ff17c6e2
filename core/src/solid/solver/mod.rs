//! One tick of a solid world.

mod bodies;
mod broad_phase;
mod guard;
mod impacts;
mod islands;
mod joints;
mod mover;
mod narrow_phase;
mod slices;
mod walls;

pub use mover::Mover;
pub(crate) use mover::Role;

use super::contacts::{Contact, Link, Pace, Schedule};
use super::regime::{Slumber, SolidWorld};
use super::{OwnedPart, Track};
use crate::events::EventWriter;
use crate::math::min;
use crate::random::Random;
use crate::step::StepContext;
use crate::storage::{GroupedTable, PoolSlice, SolidTables};
use crate::{Body, Collider, Event, Joint, World, WorldId};
use mover::Movers;

/// Each substep is cut into at least this many slices, with one pass over the contacts in each.
/// Short steps hold a stack up better than more passes do.
const SLICES: u32 = 3;
/// A long substep gets more, to make this many a second. With fewer, a tower of ten buckles.
const LEAST_SLICE_RATE: u32 = 300;
/// A body keeps its contacts until it has moved this far, in px.
const STIR: f32 = 0.1;
/// Shapes this near, in px, have a contact even if they are not closing.
const MARGIN: f32 = 0.5;
/// The fastest that an overlap is undone, in px/s.
const PUSH_SPEED: f32 = 500.0;

/// One world, during a tick. Its objects go by their slots.
struct Solver<'a, 'pool, 'queue> {
    id: WorldId,
    step: StepContext,
    substeps: u32,
    /// In the whole tick.
    slices: u32,
    /// A slice, as a step.
    slice: StepContext,
    pace: Pace,
    /// The length of the tick.
    seconds: f32,
    /// [`MARGIN`], and what gravity can add to a tick's travel.
    margin: f32,
    may_sleep: bool,
    random: &'a mut Random,
    events: &'a mut EventWriter<'queue>,

    bodies: &'a mut PoolSlice<'pool, Body>,
    colliders: &'a mut PoolSlice<'pool, Collider>,
    joints: PoolSlice<'a, Joint>,
    parts: GroupedTable<'a, OwnedPart>,
    /// The world's contacts, and then room for more.
    contacts: &'a mut [Contact],
    contact_count: usize,
    movers: Movers<'a>,
    tracks: &'a mut [Track],
    awake: &'a mut [u16],
    awake_count: usize,

    census: Census,
    /// Slower closing is a steady load, in px/s.
    impact_speed: f32,
    /// The first of the contacts that may have an impact.
    watched: Link,
    /// How many passes over single impacts this tick has made.
    strikes: usize,
}

/// What a tick finds out about a world's bodies, so that it can skip what none of them needs.
#[derive(Clone, Copy, Default)]
struct Census {
    stirred: usize,
    missed_contacts: u32,
    any_asleep: bool,
    any_guided: bool,
    any_ghost: bool,
    any_view: bool,
    any_joint_awake: bool,
    any_joint_broken: bool,
    any_collider_moved: bool,
}

/// Moves a solid world on by one tick. Returns whether a collider moved.
pub(crate) fn run<'pool>(
    id: WorldId,
    world: &mut World,
    tick_rate: u32,
    bodies: &mut PoolSlice<'pool, Body>,
    colliders: &mut PoolSlice<'pool, Collider>,
    tables: &mut SolidTables<'_>,
    events: &mut EventWriter<'_>,
) -> bool {
    if world.solid.slumber != Slumber::Awake {
        return false;
    }
    let SolidTables { joints, contacts, parts, scratch } = tables;
    let (step, seconds) = (StepContext::new(world, tick_rate), 1.0 / tick_rate as f32);
    let substeps = world.def.substeps;
    let slices_per_substep = LEAST_SLICE_RATE.div_ceil(tick_rate * substeps).max(SLICES);
    let slice = StepContext::new(world, tick_rate * slices_per_substep);
    let fall = 0.6 * step.gravity.length() * seconds * seconds;
    let mut census = Census::default();
    contacts.edit(id.0.slot(), |contacts, contact_count| {
        let mut solver = Solver {
            id,
            step,
            substeps,
            slices: substeps * slices_per_substep,
            slice,
            pace: Pace { h: slice.h, rate: slice.rate, most_push: PUSH_SPEED * slice.h },
            seconds,
            // Held, so that wild gravity does not give every pair a contact.
            margin: MARGIN + min(fall, 8.0),
            may_sleep: world.solid.may_sleep,
            random: &mut world.random,
            events,
            bodies,
            colliders,
            joints: joints.in_world(crate::storage::Slot::of(id.0)),
            parts: parts.read(),
            contacts,
            contact_count,
            movers: Movers(scratch.movers),
            tracks: scratch.tracks.as_flattened_mut(),
            awake: scratch.awake,
            awake_count: 0,
            census,
            impact_speed: 0.0,
            watched: 0,
            strikes: 0,
        };
        solver.tick(&mut world.solid, scratch.keys, Schedule::new(scratch.order, scratch.batches));
        census = solver.census;
        solver.contact_count
    });
    if census.any_joint_broken {
        super::engine::remove_joints(
            joints,
            crate::storage::Slot::of(id.0),
            bodies,
            Joint::is_broken,
        );
    }
    census.any_collider_moved
}

impl Solver<'_, '_, '_> {
    fn tick(&mut self, regime: &mut SolidWorld, keys: &mut [u64], mut schedule: Schedule<'_>) {
        self.rescale_loads(core::mem::replace(&mut regime.slice, self.pace.h));
        self.load_bodies(core::mem::take(&mut regime.wakes_all));
        self.link_joints();
        self.link_contacts();
        self.heed_colliders();
        if self.census.stirred > 0 {
            self.update_contacts(keys);
            self.impact_speed = self.slowest_impact();
        } else if self.census.any_asleep {
            self.spread_wakefulness();
        }
        if self.awake_count == 0 {
            regime.slumber = if self.census.any_view { Slumber::Light } else { Slumber::Deep };
        } else {
            self.ready_bodies();
            self.ready_joints();
            self.ready_contacts(&mut schedule);
            self.run_slices(&mut schedule);
            self.store_contacts(&mut schedule);
            self.store_bodies();
        }
        self.move_colliders();
        if self.end_ghosts() {
            regime.wake();
        }

        let missed = self.census.missed_contacts;
        if core::mem::replace(&mut regime.missed, missed) == 0 && missed > 0 {
            self.events.record(Event::ContactsFull { world: self.id, missed });
        }
    }

    /// Keeps the same forces when the tick rate has changed.
    fn rescale_loads(&mut self, last_slice: f32) {
        if last_slice != self.pace.h && last_slice > 0.0 {
            let factor = self.pace.h / last_slice;
            let contacts = &mut self.contacts[..self.contact_count];
            contacts.iter_mut().for_each(|contact| contact.row.scale_loads(factor));
            self.joints.for_each(|_, joint| joint.scale_loads(factor));
        }
    }
}
