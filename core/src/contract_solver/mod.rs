//! The contact solver that the contract pins: sample circles, each resolved as it is found.

mod cache;
mod crowd;
mod impulse;
mod leeway;
mod neighbourhood;
mod pair_list;
mod pairs;
mod pegs;
mod proxy;
mod samples;
mod seams;
mod stir;
mod sweep;
mod touch;
mod walls;

pub(crate) use cache::CacheState;
pub use cache::Scratch;
pub use neighbourhood::Neighbourhood;
pub use pair_list::{Pair, PairRow, Spot, WordRow};
pub use proxy::Proxy;

use crate::body::Impact;
use crate::events::EventWriter;
use crate::math::{Bounds, Vec2, sanitize};
use crate::random::Random;
use crate::step::StepContext;
use crate::storage::PoolSlice;
use crate::{Body, BodyId, Collider, Event, Obstacle, World};
use leeway::Leeway;
use pair_list::PairList;
use stir::Stir;

/// Passes over all contacts in each substep.
const PASSES: usize = 3;
/// A contact that closes no faster than this, in px/s, needs no impulse. Without a floor, the
/// leftovers of each pass would shrink toward subnormal numbers.
const STILL: f32 = 1e-6;

/// One world, during its substeps. Bodies and colliders go by their ranks in it.
pub(crate) struct Solver<'a, 'pool, 'queue> {
    step: StepContext,
    bodies: &'a mut PoolSlice<'pool, Body>,
    colliders: &'a PoolSlice<'pool, Collider>,
    proxies: &'a mut [Proxy],
    near: &'a mut [Neighbourhood],
    pair_list: PairList<'a>,
    events: &'a mut EventWriter<'queue>,
    /// Whether any owner has a recoil waiting for the end of the pass.
    recoils_waiting: bool,
    /// In a crowd whose bodies are all alike, the rank of one.
    model: Option<usize>,
}

impl<'a, 'pool, 'queue> Solver<'a, 'pool, 'queue> {
    /// Runs one tick's substeps.
    pub fn run(
        step: StepContext,
        world: &'a mut World,
        bodies: &'a mut PoolSlice<'pool, Body>,
        colliders: &'a PoolSlice<'pool, Collider>,
        scratch: &'a mut Scratch<'_>,
        events: &'a mut EventWriter<'queue>,
    ) {
        let own = || bodies.range();
        world.contract_cache.refresh(scratch, own());
        let Scratch { proxies, words, spots, pairs, near } = scratch;
        let (proxies, near) = (&mut proxies[own()], &mut near[own()]);
        let pair_list = PairList::new(&mut words[own()], &mut spots[own()], &mut pairs[own()]);
        let mut solver = Self {
            step,
            bodies,
            colliders,
            proxies,
            near,
            pair_list,
            events,
            recoils_waiting: false,
            model: None,
        };
        for _ in 0..world.def.substeps {
            solver.move_bodies(&mut world.random);
            solver.pair_list.find(solver.proxies);
            solver.solve_contacts();
            solver.finish_substep();
        }
    }

    #[inline(never)]
    fn move_bodies(&mut self, random: &mut Random) {
        for rank in 0..self.proxies.len() {
            let (handle, body) = self.bodies.at_mut(rank);
            if !crate::SMALL && self.proxies[rank].stir.rests() {
                body.advance_timers(&self.step, 1);
                continue;
            }
            let (before, angle, scripted) = (body.position, body.angle, body.motion.is_scripted());
            let phase = (!crate::SMALL && body.is_time_invariant()).then(|| body.dynamic_state());
            if let Some(speed) = body.advance(&self.step, random) {
                let (body, position) = (BodyId(handle), body.position);
                self.events.record(Event::Land { body, position, speed: sanitize(speed) });
            }
            let proxy = &mut self.proxies[rank];
            if proxy.filter != body.filter {
                (proxy.leeway, self.near[rank]) = (Leeway::NONE, Neighbourhood::BLANK);
            }
            proxy.load(body, (!scripted).then_some(before));
            if !proxy.meets_colliders || proxy.fit_leeway() {
                let rests = phase.is_some_and(|phase| phase == body.dynamic_state());
                proxy.swept_to = proxy.centre;
                proxy.stir = if rests { Stir::COMING_TO_REST } else { Stir::IN_THE_OPEN };
            } else {
                // Before the pairs, so that no body strikes another through a wall.
                let (from, turn) = (proxy.swept_to, body.angle - angle);
                self.stop_tunnelling(rank);
                self.catch_pegs(rank, from, turn);
            }
        }
        self.apply_recoils();
    }

    fn solve_contacts(&mut self) {
        for _ in 0..PASSES {
            // A pass that finds nothing leaves the next with nothing to find.
            if !(self.solve_pairs() | self.solve_walls()) {
                break;
            }
        }
    }

    /// Gives the bodies what the contacts did, and ends the ghosts that they have got clear of.
    fn finish_substep(&mut self) {
        for (rank, proxy) in self.proxies.iter().enumerate() {
            if proxy.stir.is_touched() {
                proxy.store(self.bodies.at_mut(rank).1);
            }
            if proxy.ghost.is_some() {
                let (handle, body) = self.bodies.at_mut(rank);
                let around = |body: &Body| {
                    let posed = body.posed_shape();
                    Bounds::square(body.position + posed.offset, posed.shape.bounding_radius())
                };
                body.end_ghost(BodyId(handle), around, self.colliders, self.events);
            }
        }
    }

    fn alert(&mut self, rank: usize, other: Obstacle, point: Vec2, impact: &Impact) {
        let (handle, body) = self.bodies.at_mut(rank);
        body.apply_impact(BodyId(handle), other, point, impact, &self.step, self.events);
    }
}
