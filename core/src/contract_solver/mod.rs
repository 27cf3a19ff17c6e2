//! The contact solver that the contract specifies.
//!
//! Each body is approximated by sample circles, and each contact is resolved with a sequential
//! impulse as soon as it is found. The result always equals that of testing every pair of bodies,
//! and then every body against every collider, in slot order. The pair list, the neighbour lists,
//! the clearances and the dirty flags only skip tests that would find nothing.

mod cache;
mod clearance;
mod colliders;
mod contactless;
mod flags;
mod impulse;
mod internal_edges;
mod narrow_phase;
mod neighbour_list;
mod pair_list;
mod pairs;
mod proxy;
mod samples;
mod sweep;
mod vertices;

pub(crate) use cache::CacheState;
pub use cache::Scratch;
pub(crate) use colliders::ColliderPasses;
pub(crate) use contactless::run_without_contacts;
pub use neighbour_list::NeighbourList;
pub use pair_list::{FatCircle, Pair, PairRow, WordRow};
pub use proxy::Proxy;

use crate::body::Impact;
use crate::events::EventWriter;
use crate::math::{Bounds, Vec2};
use crate::random::Random;
use crate::step::StepContext;
use crate::storage::PoolSlice;
use crate::{Body, BodyId, Collider, Obstacle, World};
use clearance::Clearance;
use flags::DirtyFlags;
use pair_list::PairList;

/// Passes over all contacts in each substep.
const PASSES: usize = 3;
/// A contact that closes no faster than this, in px/s, needs no impulse. Without this limit,
/// the residual of each pass would shrink toward subnormal numbers.
const MIN_CLOSING_SPEED: f32 = 1e-6;

/// One world during its substeps. Bodies and colliders are named by their indices in the world.
pub(crate) struct Solver<'a, 'pool, 'queue> {
    step: StepContext,
    bodies: &'a mut PoolSlice<'pool, Body>,
    colliders: &'a PoolSlice<'pool, Collider>,
    collider_passes: &'static ColliderPasses,
    proxies: &'a mut [Proxy],
    neighbours: &'a mut [NeighbourList],
    pair_list: PairList<'a>,
    events: &'a mut EventWriter<'queue>,
    /// Whether any owner has a recoil waiting for the end of the pass.
    recoils_waiting: bool,
}

impl<'a, 'pool, 'queue> Solver<'a, 'pool, 'queue> {
    /// Runs one tick's substeps.
    pub fn run(
        step: StepContext,
        world: &'a mut World,
        bodies: &'a mut PoolSlice<'pool, Body>,
        colliders: &'a PoolSlice<'pool, Collider>,
        collider_passes: &'static ColliderPasses,
        scratch: &'a mut Scratch<'_>,
        events: &'a mut EventWriter<'queue>,
    ) {
        let entries = || bodies.range();
        world.contract_cache.refresh(scratch, entries());
        let Scratch { proxies, words, fat_circles, pairs, neighbours } = scratch;
        let proxies = &mut proxies[entries()];
        let neighbours = &mut neighbours[entries()];
        let pair_list = PairList::new(
            &mut words[entries()],
            &mut fat_circles[entries()],
            &mut pairs[entries()],
        );
        let mut solver = Self {
            step,
            bodies,
            colliders,
            collider_passes,
            proxies,
            neighbours,
            pair_list,
            events,
            recoils_waiting: false,
        };
        for _ in 0..world.def.substeps {
            solver.move_bodies(&mut world.random);
            solver.pair_list.rebuild(solver.proxies);
            solver.solve_contacts();
            solver.finish_substep();
        }
    }

    #[inline(never)]
    fn move_bodies(&mut self, random: &mut Random) {
        for index in 0..self.proxies.len() {
            let (handle, body) = self.bodies.at_mut(index);
            if self.proxies[index].flags.is_resting() {
                body.advance_timers(&self.step, 1);
                continue;
            }
            let before = body.position;
            let angle = body.angle;
            let scripted = body.motion.is_scripted();
            let state = body.is_time_invariant().then(|| body.dynamic_state());
            if let Some(speed) = body.advance(&self.step, random) {
                self.events.record(body.land_event(BodyId(handle), speed));
            }
            let proxy = &mut self.proxies[index];
            if proxy.filter != body.filter {
                proxy.clearance = Clearance::NONE;
                self.neighbours[index] = NeighbourList::BLANK;
            }
            proxy.load(body, (!scripted).then_some(before));
            if !proxy.tests_colliders || proxy.fit_clearance() {
                let rests = state.is_some_and(|state| state == body.dynamic_state());
                proxy.swept_to = proxy.centre;
                proxy.flags =
                    if rests { DirtyFlags::STATIONARY } else { DirtyFlags::MOVED_IN_FREE_SPACE };
            } else {
                // This precedes the pairs, so that no body hits another through a collider.
                let turn = body.angle - angle;
                (self.collider_passes.sweep)(self, index, turn);
            }
        }
        self.apply_recoils();
    }

    fn solve_contacts(&mut self) {
        for _ in 0..PASSES {
            // A pass that finds nothing leaves the next with nothing to find.
            if !(self.solve_pairs() | self.solve_colliders()) {
                break;
            }
        }
    }

    /// Writes the results back to the bodies, and ends the ghosts that they have left.
    fn finish_substep(&mut self) {
        for (index, proxy) in self.proxies.iter().enumerate() {
            if proxy.flags.is_modified() {
                proxy.store(self.bodies.at_mut(index).1);
            }
            if proxy.ghost.is_some() {
                let (handle, body) = self.bodies.at_mut(index);
                let bounds = |body: &Body| {
                    let posed = body.posed_shape();
                    Bounds::square(body.position + posed.offset, posed.shape.bounding_radius())
                };
                body.end_ghost(BodyId(handle), bounds, self.colliders, self.events);
            }
        }
    }

    fn report_impact(&mut self, index: usize, other: Obstacle, point: Vec2, impact: &Impact) {
        let (handle, body) = self.bodies.at_mut(index);
        body.apply_impact(BodyId(handle), other, point, impact, &self.step, self.events);
    }
}
