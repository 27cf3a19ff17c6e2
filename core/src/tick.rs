//! One tick, in the contract's order.

use crate::contract_solver::Solver;
use crate::events::{EventRing, EventWriter};
use crate::invalidation::Change;
use crate::step::StepContext;
use crate::storage::{Slot, Tables};
use crate::{Physics, Views, WorldId, ZoneId};

impl Physics {
    /// Advances every world by one tick: reads the layout from `views`, and writes poses to it.
    // Not inlined, so that a profiler can tell the physics from its caller.
    #[inline(never)]
    pub fn tick(&mut self, views: &mut dyn Views) {
        let rate = self.tick_rate();
        let mut tables = self.memory.tables();
        for index in 0..tables.worlds.all().len() {
            let id = WorldId(tables.worlds.all().at(index).0);
            let slot = Slot::of(id.0);
            let mut tick =
                WorldTick { id, slot, rate, tables: &mut tables, moving: false, is_dormant: false };
            tick.read_layout(views);
            tick.simulate(&mut self.events);
            tick.write_poses(views);
        }
    }
}

struct WorldTick<'a, 'memory> {
    id: WorldId,
    slot: Slot,
    rate: u32,
    tables: &'a mut Tables<'memory>,
    /// Whether anything has visibly moved in this tick.
    moving: bool,
    /// Whether the bodies are all asleep and have no views, and so need not be visited.
    is_dormant: bool,
}

impl WorldTick<'_, '_> {
    fn seconds(&self) -> f32 {
        1.0 / self.rate as f32
    }

    fn read_layout(&mut self, views: &dyn Views) {
        let Tables { worlds, bodies, colliders, zones, .. } = self.tables;
        let world = worlds.in_slot(self.slot);
        if !world.solid.is_dormant() {
            bodies.in_world(self.slot).for_each(|_, body| {
                if body.read_layout(world, views) {
                    world.invalidate(Change::Body(body));
                    self.moving = true;
                }
            });
        }
        colliders.in_world(self.slot).for_each(|_, collider| {
            if collider.outline.read_layout(world, views) {
                world.invalidate(Change::Collider(collider));
                self.moving = true;
            }
        });
        zones.in_world(self.slot).for_each(|_, zone| {
            if zone.outline.read_layout(world, views) {
                world.invalidate(Change::Other);
                self.moving = true;
            }
        });
        self.is_dormant = world.solid.is_dormant();
    }

    fn simulate(&mut self, ring: &mut EventRing) {
        let seconds = self.seconds();
        let tables = &mut *self.tables;
        let world = tables.worlds.in_slot(self.slot);
        let mut events = EventWriter::new(ring, tables.events, world.quota);
        let mut bodies = tables.bodies.in_world(self.slot);
        let colliders = &mut tables.colliders.in_world(self.slot);

        match world.solid {
            #[cfg(feature = "solid")]
            solid if solid.is_solid => {
                self.moving |= crate::solid::run(
                    self.id,
                    world,
                    self.rate,
                    &mut bodies,
                    colliders,
                    &mut tables.solid,
                    &mut events,
                );
            }
            _ => {
                let step = StepContext::new(world, self.rate);
                Solver::run(step, world, &mut bodies, colliders, &mut tables.scratch, &mut events);
            }
        }
        if !self.is_dormant {
            tables.zones.in_world(self.slot).for_each(|handle, zone| {
                let occupants = tables.occupants.row_mut(handle);
                zone.update_occupants(ZoneId(handle), occupants, &mut bodies, &mut events);
            });
        }
        let mut emitters = tables.emitters.in_world(self.slot);
        emitters.for_each(|_, emitter| self.moving |= emitter.advance(seconds));

        world.quota = events.finish(self.id);
    }

    fn write_poses(mut self, views: &mut dyn Views) {
        let seconds = self.seconds();
        let Tables { worlds, bodies, emitters, .. } = self.tables;
        let world = worlds.in_slot(self.slot);
        if !self.is_dormant {
            bodies.in_world(self.slot).for_each(|_, body| {
                body.smooth_pointer(seconds);
                body.write_poses(world, views);
                self.moving |= body.prevents_rest(seconds);
            });
        }
        emitters.in_world(self.slot).for_each(|_, emitter| emitter.write_poses(world, views));
        if self.moving { world.end_rest() } else { world.add_rest_time(seconds) }
    }
}
