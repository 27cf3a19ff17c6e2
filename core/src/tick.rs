//! One tick, in the contract's order.

use crate::body::DragSolver;
use crate::contract_solver::{self, ColliderPasses, Scratch, Solver};
use crate::enclosure::Enclosure;
use crate::events::EventWriter;
use crate::invalidation::Change;
use crate::math::{clamp, sanitize};
use crate::stages::{Stage, Stages};
use crate::step::StepContext;
use crate::storage::{Occupants, PoolMut, PoolSlice, Slot};
use crate::{
    Body, BodyId, Collider, Emitter, Handle, Physics, Views, World, WorldId, Zone, ZoneId,
};

impl Physics {
    /// Advances every world by one tick: reads the layout from `views`, and writes poses to it.
    // Not inlined, so that a profiler can tell the physics from its caller.
    #[inline(never)]
    pub fn tick(&mut self, views: &mut dyn Views) {
        let rate = self.tick_rate();
        let stages = self.memory.stages();
        let drag = self.memory.drag_solver();
        let tables = &mut self.memory.tables();
        for index in 0..tables.worlds.all().len() {
            let id = WorldId(tables.worlds.all().at(index).0);
            let slot = Slot::of(id.0);
            let world = tables.worlds.in_slot(slot);
            let mut tick = WorldTick {
                id,
                stages,
                drag,
                rate,
                seconds: 1.0 / rate as f32,
                events: EventWriter::new(&mut self.events, tables.events, world.quota),
                world,
                views,
                bodies: tables.bodies.in_world(slot),
                colliders: tables.colliders.in_world(slot),
                zones: &mut tables.zones,
                emitters: &mut tables.emitters,
                occupants: &mut tables.occupants,
                scratch: &mut tables.scratch,
                #[cfg(feature = "solid")]
                solid: &mut tables.solid,
                moving: false,
                is_dormant: false,
                has_enclosure: false,
            };
            tick.run();
            let WorldTick { world, events, moving, seconds, .. } = tick;
            world.quota = events.finish(id);
            if moving { world.end_rest() } else { world.add_rest_time(seconds) }
        }
        #[cfg(feature = "soft")]
        if tables.zones.all().iter().any(|(_, zone)| zone.port.is_some()) {
            self.run_ports();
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

/// One world during a tick.
pub(crate) struct WorldTick<'a, 'memory> {
    id: WorldId,
    stages: &'static Stages,
    drag: DragSolver,
    rate: u32,
    seconds: f32,
    events: EventWriter<'a>,
    world: &'a mut World,
    views: &'a mut dyn Views,
    bodies: PoolSlice<'a, Body>,
    colliders: PoolSlice<'a, Collider>,
    zones: &'a mut PoolMut<'memory, Zone>,
    emitters: &'a mut PoolMut<'memory, Emitter>,
    occupants: &'a mut Occupants<&'memory mut [Handle]>,
    scratch: &'a mut Scratch<'memory>,
    #[cfg(feature = "solid")]
    solid: &'a mut crate::storage::SolidTables<'memory>,
    /// Whether anything has visibly moved in this tick.
    moving: bool,
    /// Whether the bodies are all asleep and have no views, and so need not be visited.
    is_dormant: bool,
    has_enclosure: bool,
}

impl WorldTick<'_, '_> {
    fn run(&mut self) {
        let stages = self.stages;
        self.read_body_layout();
        self.run_stage(stages.colliders.map(|colliders| colliders.read_layout));
        self.run_stage(stages.zones.map(|zones| zones.read_layout));
        self.is_dormant = self.world.solid.is_dormant();

        (stages.solver.run)(self);
        if !self.is_dormant {
            if self.has_enclosure {
                self.run_stage(stages.colliders.map(|colliders| colliders.recapture));
            }
            self.run_stage(stages.zones.map(|zones| zones.update));
        }
        self.run_stage(stages.emitters.map(|emitters| emitters.advance));

        if self.world.uses_extensions {
            self.write_extended_poses();
        } else if !self.is_dormant {
            self.moving |= write_poses(&mut self.bodies, self.seconds, self.world, self.views);
        }
        self.run_stage(stages.emitters.map(|emitters| emitters.write_poses));
    }

    #[inline]
    fn run_stage(&mut self, stage: Option<Stage>) {
        if let Some(stage) = stage {
            stage(self);
        }
    }

    fn read_body_layout(&mut self) {
        let Self { world, views, bodies, moving, .. } = self;
        let world = &mut **world;
        let views = &**views;
        if !world.solid.is_dormant() {
            bodies.for_each(|_, body| {
                if body.read_home(world, views) {
                    world.invalidate(Change::Body(body));
                    *moving = true;
                }
            });
        }
        if world.uses_extensions {
            bodies.for_each(|_, body| {
                if body.read_extensions_layout(world, views, self.drag) {
                    world.invalidate(Change::Body(body));
                    *moving = true;
                }
            });
        }
    }

    pub fn read_collider_layout(&mut self) {
        let Self { world, views, bodies, .. } = self;
        self.colliders.for_each(|_, collider| {
            let old_inside = collider.outline.inside();
            self.has_enclosure |= old_inside.is_some();
            if collider.read_layout(world, *views, self.seconds) {
                world.invalidate(Change::Collider(collider));
                #[cfg(feature = "soft")]
                {
                    let (slot, memory) = (Slot::of(self.id.0), &mut *self.solid.soft);
                    crate::solid::wake_particles(world, slot, bodies, memory);
                    if let Some(old) = old_inside {
                        crate::solid::enclose_drops(world, slot, memory, collider, old);
                    }
                }
                self.moving = true;
                if let Some(inside) = collider.outline.inside() {
                    Enclosure { collider, world, bodies }.resize(old_inside, inside);
                }
            }
        });
    }

    pub fn read_zone_layout(&mut self) {
        self.zones.in_world(Slot::of(self.id.0)).for_each(|_, zone| {
            if zone.outline.read_layout(self.world, self.views, None) {
                self.world.invalidate(Change::Other);
                self.moving = true;
            }
        });
    }

    pub fn solve_springs(&mut self) {
        let Self { world, bodies, colliders, events, .. } = self;
        let step = StepContext::with_drag(world, self.rate, self.drag);
        contract_solver::run_without_contacts(step, world, bodies, colliders, events);
    }

    pub fn solve_contract(&mut self) {
        let Self { world, bodies, colliders, scratch, events, .. } = self;
        let step = StepContext::new(world, self.rate);
        let passes = self.stages.colliders.map_or(&ColliderPasses::NONE, |it| &it.passes);
        Solver::run(step, world, bodies, colliders, passes, scratch, events);
    }

    /// Runs whichever solver the world has chosen.
    pub fn solve_either(&mut self) {
        #[cfg(feature = "solid")]
        if self.world.solid.is_solid {
            let Self { world, bodies, colliders, solid, events, .. } = self;
            self.moving |=
                crate::solid::run(self.id, world, self.rate, bodies, colliders, solid, events);
            return;
        }
        self.solve_contract();
    }

    pub fn recapture_bodies(&mut self) {
        let Self { world, bodies, .. } = self;
        self.colliders.for_each(|_, collider| {
            if let Some(inside) = collider.outline.inside() {
                Enclosure { collider, world, bodies }.recapture(inside);
            }
        });
    }

    pub fn update_zones(&mut self) {
        self.zones.in_world(Slot::of(self.id.0)).for_each(|handle, zone| {
            let occupants = self.occupants.row_mut(handle);
            zone.update_occupants(ZoneId(handle), occupants, &mut self.bodies, &mut self.events);
        });
    }

    pub fn advance_emitters(&mut self) {
        let mut emitters = self.emitters.in_world(Slot::of(self.id.0));
        emitters.for_each(|_, emitter| self.moving |= emitter.advance(self.seconds));
    }

    fn write_extended_poses(&mut self) {
        let Self { world, views, events, .. } = self;
        self.bodies.for_each(|handle, body| {
            self.moving |= body.finish_extended_tick(
                BodyId(handle),
                self.seconds,
                world,
                *views,
                events,
                self.drag,
            );
        });
    }

    pub fn write_particle_poses(&mut self) {
        let mut emitters = self.emitters.in_world(Slot::of(self.id.0));
        emitters.for_each(|_, emitter| emitter.write_poses(self.world, self.views));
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
