//! One tick, in the contract's order.

use crate::contract_solver::Solver;
use crate::enclosure::Enclosure;
use crate::events::{EventRing, EventWriter};
use crate::invalidation::Change;
use crate::math::{clamp, sanitize};
use crate::step::StepContext;
use crate::storage::{PoolSlice, Slot, Tables};
use crate::{Body, BodyId, Physics, Views, World, WorldId, ZoneId};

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
            let mut tick = WorldTick {
                id,
                slot,
                rate,
                tables: &mut tables,
                moving: false,
                is_dormant: false,
                has_enclosure: false,
            };
            tick.read_layout(views);
            tick.run(&mut self.events, views);
        }
    }

    /// Poses every body's views between the last two ticks, for a display that is faster than
    /// them. At a `share` of 0 they are as the tick before the last left them, and at 1 as the last
    /// did. It changes no state.
    pub fn interpolate(&self, share: f32, views: &mut dyn Views) {
        let share = clamp(sanitize(share), 0.0, 1.0);
        for (id, world) in self.worlds() {
            self.bodies(id).for_each(|(_, body)| body.interpolate(share, world, views));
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
    has_enclosure: bool,
}

impl WorldTick<'_, '_> {
    fn seconds(&self) -> f32 {
        1.0 / self.rate as f32
    }

    fn read_layout(&mut self, views: &dyn Views) {
        let seconds = self.seconds();
        let Tables { worlds, bodies, colliders, zones, .. } = self.tables;
        let world = worlds.in_slot(self.slot);
        if !world.solid.is_dormant() {
            bodies.in_world(self.slot).for_each(|_, body| {
                if body.read_home(world, views) {
                    world.invalidate(Change::Body(body));
                    self.moving = true;
                }
            });
        }
        if world.uses_extensions {
            bodies.in_world(self.slot).for_each(|_, body| {
                if body.read_extensions_layout(world, views) {
                    world.invalidate(Change::Body(body));
                    self.moving = true;
                }
            });
        }
        colliders.in_world(self.slot).for_each(|_, collider| {
            let old_inside = collider.outline.inside();
            self.has_enclosure |= old_inside.is_some();
            if collider.read_layout(world, views, seconds) {
                world.invalidate(Change::Collider(collider));
                self.moving = true;
                if let Some(inside) = collider.outline.inside() {
                    let bodies = &mut bodies.in_world(self.slot);
                    Enclosure { collider, world, bodies }.resize(old_inside, inside);
                }
            }
        });
        zones.in_world(self.slot).for_each(|_, zone| {
            if zone.outline.read_layout(world, views, None) {
                world.invalidate(Change::Other);
                self.moving = true;
            }
        });
        self.is_dormant = world.solid.is_dormant();
    }

    /// Moves everything, and writes its poses.
    fn run(mut self, ring: &mut EventRing, views: &mut dyn Views) {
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
        if self.has_enclosure && !self.is_dormant {
            colliders.for_each(|_, collider| {
                if let Some(inside) = collider.outline.inside() {
                    Enclosure { collider, world, bodies: &mut bodies }.recapture(inside);
                }
            });
        }
        if !self.is_dormant {
            tables.zones.in_world(self.slot).for_each(|handle, zone| {
                let occupants = tables.occupants.row_mut(handle);
                zone.update_occupants(ZoneId(handle), occupants, &mut bodies, &mut events);
            });
            #[cfg(feature = "soft")]
            if world.water.is_some() {
                let zones = &mut tables.zones.in_world(self.slot);
                self.moving |=
                    crate::solid::run_ports(world, self.slot, zones, tables.solid.soft, seconds);
            }
        }
        let mut emitters = tables.emitters.in_world(self.slot);
        emitters.for_each(|_, emitter| self.moving |= emitter.advance(seconds));

        if world.uses_extensions {
            bodies.for_each(|handle, body| {
                self.moving |=
                    body.finish_extended_tick(BodyId(handle), seconds, world, views, &mut events);
            });
        } else if !self.is_dormant {
            self.moving |= write_poses(&mut bodies, seconds, world, views);
        }
        emitters.for_each(|_, emitter| emitter.write_poses(world, views));
        world.quota = events.finish(self.id);
        if self.moving { world.end_rest() } else { world.add_rest_time(seconds) }
    }
}

/// Ends the tick of a world that uses no extensions. Returns whether any body has visibly moved.
#[inline(never)]
fn write_poses(
    bodies: &mut PoolSlice<'_, Body>,
    seconds: f32,
    world: &World,
    views: &mut dyn Views,
) -> bool {
    let mut is_moving = false;
    bodies.for_each(|_, body| {
        body.smooth_pointer(seconds);
        body.write_poses(body.compute_pose(), world, views);
        is_moving |= body.prevents_rest(seconds);
    });
    is_moving
}
