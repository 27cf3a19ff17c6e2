//! One tick, in the contract's order.

use crate::contract_solver::{Known, Solver};
use crate::events::{EventRing, Recorder};
use crate::physics::NO_WORLD;
use crate::step::Step;
use crate::storage::Tables;
use crate::{Physics, Views, WorldId, ZoneId};

impl Physics {
    /// Moves every world on by one tick: reads the layout from `views`, and writes poses to it.
    // Out of line, so that a profiler can tell the physics from its caller.
    #[inline(never)]
    pub fn tick(&mut self, views: &mut dyn Views) {
        let rate = self.tick_rate();
        let known = core::mem::replace(&mut self.known, Known::All);
        let mut tables = self.memory.tables();
        for rank in 0..tables.worlds.members(NO_WORLD).len() {
            let id = WorldId(tables.worlds.members(NO_WORLD).at(rank).0);
            let is_dormant = tables.worlds.in_slot(id.0.slot()).regime.is_dormant();
            let mut tick = WorldTick { id, rate, tables: &mut tables, moving: false, is_dormant };
            let known = known.min(tick.read_layout(views));
            tick.simulate(&mut self.events, known);
            tick.write_poses(views);
        }
    }
}

struct WorldTick<'a, 'memory> {
    id: WorldId,
    rate: u32,
    tables: &'a mut Tables<'memory>,
    /// Whether anything has been seen to move.
    moving: bool,
    /// Whether the bodies are all asleep and have no views, and so need not be visited.
    is_dormant: bool,
}

impl WorldTick<'_, '_> {
    fn seconds(&self) -> f32 {
        1.0 / self.rate as f32
    }

    /// Returns what the layout leaves known.
    fn read_layout(&mut self, views: &dyn Views) -> Known {
        let (slot, Tables { worlds, bodies, colliders, zones, .. }) =
            (self.id.0.slot(), &mut *self.tables);
        let world = worlds.in_slot(slot);
        let mut colliders_moved = false;
        if !self.is_dormant {
            bodies.members(slot).for_each(|_, body| self.moving |= body.read_layout(world, views));
        }
        colliders.members(slot).for_each(|_, collider| {
            if collider.outline.read_layout(world, views) {
                collider.placement.disturb();
                colliders_moved = true;
            }
        });
        zones
            .members(slot)
            .for_each(|_, zone| self.moving |= zone.outline.read_layout(world, views));
        self.moving |= colliders_moved;
        if self.moving {
            world.regime.rouse();
            self.is_dormant = false;
        }
        match (colliders_moved, self.moving) {
            (true, _) => Known::Nothing,
            (_, true) => Known::Space,
            _ => Known::All,
        }
    }

    fn simulate(&mut self, ring: &mut EventRing, known: Known) {
        let (slot, seconds, tables) = (self.id.0.slot(), self.seconds(), &mut *self.tables);
        let world = tables.worlds.in_slot(slot);
        let mut events = Recorder::new(ring, tables.events, world.quota);
        let mut bodies = tables.bodies.members(slot);
        let colliders = &mut tables.colliders.members(slot);

        match world.regime {
            #[cfg(feature = "solid")]
            regime if regime.is_solid => {
                let world = (self.id, &mut *world, self.rate);
                self.moving |= crate::solid::run(
                    world,
                    &mut bodies,
                    colliders,
                    &mut tables.solid,
                    &mut events,
                );
            }
            _ => {
                let (step, scratch) = (Step::new(world, self.rate), &mut tables.scratch);
                Solver::run(step, world, &mut bodies, colliders, (scratch, known), &mut events);
            }
        }
        if !self.is_dormant {
            tables.zones.members(slot).for_each(|handle, zone| {
                zone.watch(
                    ZoneId(handle),
                    tables.occupants.row_mut(handle),
                    &mut bodies,
                    &mut events,
                );
            });
            bodies.for_each(|_, body| body.smooth_pointer(seconds));
        }
        tables
            .emitters
            .members(slot)
            .for_each(|_, emitter| self.moving |= emitter.advance(seconds));

        world.quota = events.finish(self.id);
    }

    fn write_poses(mut self, views: &mut dyn Views) {
        let (slot, seconds) = (self.id.0.slot(), self.seconds());
        let Tables { worlds, bodies, emitters, .. } = self.tables;
        let world = worlds.in_slot(slot);
        if !self.is_dormant {
            bodies.members(slot).for_each(|_, body| {
                body.write_poses(world, views);
                self.moving |= body.is_restless(seconds);
            });
        }
        emitters.members(slot).for_each(|_, emitter| emitter.write_poses(world, views));
        if self.moving { world.stir() } else { world.pass_calmly(seconds) }
    }
}
