//! The engine: making, changing, reading and destroying objects.

use crate::contract_solver::Known;
use crate::definition::{Admit, SIGNED};
use crate::events::EventRing;
use crate::math::Vec2;
use crate::storage::{Memory, Object, PoolMut, Tables};
use crate::{
    Body, BodyDef, BodyId, Collider, ColliderDef, ColliderId, Command, Emitter, EmitterDef,
    EmitterId, Error, Event, Geometry, Result, Views, World, WorldDef, WorldId, Zone, ZoneDef,
    ZoneId,
};
use core::fmt;
use core::num::NonZeroU32;
use wobble_contracts::wire::{Handle, Kind};
use wobble_contracts::{FRAME_RATE, Surface};

/// The most ticks in a second.
const MAX_TICK_RATE: u32 = 1000;

/// Worlds are kept as the members of a world that does not exist.
pub(crate) const NO_WORLD: u16 = 0;

/// The engine: every world, every object in them, and the queue of events.
///
/// Get one from a [`Storage`](crate::Storage) or from [`Physics::allocate`]. Either way functions
/// take `&Physics` or `&mut Physics`, whatever the capacities.
pub struct Physics<M: ?Sized = dyn Memory> {
    /// `None` is the default, so that a new engine is all zeros.
    pub(crate) tick_rate: Option<NonZeroU32>,
    pub(crate) events: EventRing,
    pub(crate) known: Known,
    pub(crate) memory: M,
}

impl<M> Physics<M> {
    pub(crate) const fn over(memory: M) -> Self {
        Self { tick_rate: None, events: EventRing::EMPTY, known: Known::Nothing, memory }
    }
}

impl Physics {
    /// Ticks in a second: 60 unless it was set.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate.map_or(FRAME_RATE, NonZeroU32::get)
    }

    /// Sets the ticks in a second, from 1 to 1,000.
    pub fn set_tick_rate(&mut self, rate: u32) -> Result<()> {
        if !(1..=MAX_TICK_RATE).contains(&rate) {
            return Err(Error::OutOfRange { what: "the tick rate", least: 1, most: MAX_TICK_RATE });
        }
        self.tick_rate = NonZeroU32::new(rate);
        self.know_at_most(Known::Space);
        Ok(())
    }

    /// Makes a world.
    pub fn create_world(&mut self, def: &WorldDef) -> Result<WorldId> {
        #[cfg(feature = "solid")]
        if def.solver == crate::Solver::Solid && self.memory.solid().contacts.capacity == 0 {
            return Err(Error::Missing("room for a solid world's contacts"));
        }
        self.memory.tables().worlds.insert(NO_WORLD, World::new(def)?).map(WorldId)
    }

    /// Makes a body in `world`, on top of the others for picking.
    pub fn create_body(&mut self, world: WorldId, def: &BodyDef<'_>) -> Result<BodyId> {
        #[cfg(feature = "solid")]
        self.check_parts(world, def.parts)?;
        self.note_other_bodies();
        let Tables { mut worlds, mut bodies, mut scratch, .. } = self.memory.tables();
        let live = bodies.read().len();
        let id = create(&mut worlds, &mut bodies, world, |world, _| {
            let mut body = Body::new(def)?;
            body.put_on_top(world.next_top());
            scratch.forget(live..live + 1);
            Ok(body)
        })
        .map(BodyId)?;
        #[cfg(feature = "solid")]
        if let crate::Shape::Parts(_) = self.body(id)?.shape {
            self.set_parts(id, def.parts);
        }
        Ok(id)
    }

    /// Makes a collider in `world`.
    pub fn create_collider(
        &mut self,
        world: WorldId,
        geometry: &Geometry<'_>,
        def: &ColliderDef,
    ) -> Result<ColliderId> {
        #[cfg(feature = "solid")]
        if def.angle != 0.0 {
            self.check_solid(world, "a collider at an angle")?;
        }
        self.know_at_most(Known::Nothing);
        let Tables { mut worlds, mut colliders, .. } = self.memory.tables();
        create(&mut worlds, &mut colliders, world, |_, _| Collider::new(geometry, def))
            .map(ColliderId)
    }

    /// Makes a zone in `world`.
    pub fn create_zone(
        &mut self,
        world: WorldId,
        geometry: &Geometry<'_>,
        def: &ZoneDef,
    ) -> Result<ZoneId> {
        let Tables { mut worlds, mut zones, .. } = self.memory.tables();
        create(&mut worlds, &mut zones, world, |_, _| Zone::new(geometry, def)).map(ZoneId)
    }

    /// Makes an emitter in `world`.
    pub fn create_emitter(&mut self, world: WorldId, def: &EmitterDef<'_>) -> Result<EmitterId> {
        let Tables { mut worlds, mut emitters, .. } = self.memory.tables();
        create(&mut worlds, &mut emitters, world, |world, slot| Emitter::new(def, world, slot))
            .map(EmitterId)
    }

    /// Runs a command on the object that it is for.
    pub fn apply<C: Command>(&mut self, target: C::Target, command: C) -> Result<()> {
        self.know_at_most(Known::Space);
        command.run(target, self)
    }

    /// Destroys an object, and hands its views back to `views`. A world takes its objects with it.
    pub fn destroy(&mut self, id: impl Into<Handle>, views: &mut dyn Views) -> Result<()> {
        self.destroy_handle(id.into(), views)
    }

    fn destroy_handle(&mut self, handle: Handle, views: &mut dyn Views) -> Result<()> {
        #[cfg(feature = "solid")]
        self.cut_loose(handle)?;
        match handle.kind() {
            Some(Kind::Body) => self.note_other_bodies(),
            _ => self.know_at_most(Known::Nothing),
        }
        let mut tables = self.memory.tables();
        let world = match handle.kind() {
            Some(Kind::World) => return self.destroy_world(WorldId(handle), views),
            Some(Kind::Body) => {
                tables.bodies.get(handle)?.0.release_views(views);
                tables.bodies.remove(handle)?
            }
            Some(Kind::Collider) => tables.colliders.remove(handle)?,
            Some(Kind::Zone) => tables.zones.remove(handle)?,
            Some(Kind::Emitter) => {
                tables.emitters.get(handle)?.0.release_views(views);
                tables.emitters.remove(handle)?
            }
            #[cfg(feature = "solid")]
            Some(Kind::Joint) => tables.solid.joints.remove(handle)?,
            _ => return Err(Error::Stale(handle)),
        };
        tables.worlds.in_slot(world).stir();
        Ok(())
    }

    pub(crate) fn know_at_most(&mut self, known: Known) {
        self.known = self.known.min(known);
    }

    /// A body comes or goes, which moves the bodies of any later world along the tables.
    fn note_other_bodies(&mut self) {
        self.know_at_most(if self.memory.worlds().len() == 1 {
            Known::Space
        } else {
            Known::Nothing
        });
    }

    fn destroy_world(&mut self, world: WorldId, views: &mut dyn Views) -> Result<()> {
        self.queue_last_overflow(world)?;
        let first_object = |physics: &Self| {
            (physics.bodies(world).next().map(|(id, _)| id.0))
                .or_else(|| physics.colliders(world).next().map(|(id, _)| id.0))
                .or_else(|| physics.zones(world).next().map(|(id, _)| id.0))
                .or_else(|| physics.emitters(world).next().map(|(id, _)| id.0))
        };
        while let Some(object) = first_object(self) {
            self.destroy_handle(object, views)?;
        }
        self.memory.tables().worlds.remove(world.0).map(drop)
    }

    /// Queues the count that a world still owes, since it is about to go.
    ///
    /// In a full queue it takes the newest event's place. That event counts as dropped by its own
    /// world, or by this one if its world can no longer be told.
    fn queue_last_overflow(&mut self, world: WorldId) -> Result<()> {
        if self.world(world)?.quota.overflow(world).is_none() {
            return Ok(());
        }
        if let Some(displaced) = self.events.make_room(self.memory.events()) {
            let loser = self.world_of(displaced.subject()).unwrap_or(world);
            self.memory.tables().worlds.in_slot(loser.0.slot()).quota.count_dropped(&displaced);
        }
        if let Some(overflow) = self.world(world)?.quota.overflow(world) {
            self.events.push(self.memory.tables().events, overflow);
        }
        Ok(())
    }

    /// The pickable body, created or grabbed last, that is within `slop` px of a point of a screen.
    pub fn pick(&self, world: WorldId, surface: Surface, point: Vec2, slop: f32) -> Option<BodyId> {
        let point = self.world(world).ok()?.to_world(surface, point.admit("point", SIGNED).ok()?);
        let slop = slop.admit("slop", 0.0).ok()?;
        self.bodies(world)
            .filter(|(_, body)| body.pick_height.is_some() && !body.is_parked())
            .filter(|&(_id, body)| match body.shape {
                #[cfg(feature = "solid")]
                crate::Shape::Parts(_) => self.is_on_part(_id, body, point, slop),
                _ => body.is_under(point, slop),
            })
            .max_by_key(|(_, body)| body.pick_height)
            .map(|(id, _)| id)
    }

    /// Takes the oldest event that is waiting, of any world.
    pub fn take_event(&mut self) -> Option<Event> {
        self.events.pop(self.memory.events()).or_else(|| {
            // Counts that found the queue full come last, one for each world.
            let (id, event) =
                self.worlds().find_map(|(id, world)| Some((id, world.quota.overflow(id)?)))?;
            self.memory.tables().worlds.in_slot(id.0.slot()).quota.mark_reported();
            Some(event)
        })
    }

    /// A world, unless the id is stale.
    pub fn world(&self, id: WorldId) -> Result<&World> {
        self.memory.worlds().get(id.0)
    }

    /// The world that an object is in, unless the id is stale. A world is in itself.
    pub fn world_of(&self, id: impl Into<Handle>) -> Result<WorldId> {
        let (handle, memory) = (id.into(), &self.memory);
        let slot = match handle.kind() {
            Some(Kind::Body) => memory.bodies().world_of(handle),
            Some(Kind::Collider) => memory.colliders().world_of(handle),
            Some(Kind::Zone) => memory.zones().world_of(handle),
            Some(Kind::Emitter) => memory.emitters().world_of(handle),
            #[cfg(feature = "solid")]
            Some(Kind::Joint) => memory.solid().joints.world_of(handle),
            _ => memory.worlds().get(handle).map(|_| handle.slot()),
        }?;
        self.worlds().map(|(id, _)| id).find(|id| id.0.slot() == slot).ok_or(Error::Stale(handle))
    }

    /// Every world, in slot order.
    pub fn worlds(&self) -> impl Iterator<Item = (WorldId, &World)> {
        self.memory.worlds().all().map(|(handle, world)| (WorldId(handle), world))
    }
}

macro_rules! readers {
    ($($one:ident, $all:ident: $id:ident => $object:ty;)*) => {
        impl Physics {$(
            #[doc = concat!("The ", stringify!($one), " that `id` names, unless it is stale.")]
            #[inline]
            pub fn $one(&self, id: $id) -> Result<&$object> {
                self.memory.$all().get(id.0)
            }

            #[doc = concat!("A world's ", stringify!($all), ", in slot order.")]
            pub fn $all(&self, world: WorldId) -> impl Iterator<Item = ($id, &$object)> {
                let slot = self.world(world).map_or(NO_WORLD, |_| world.0.slot());
                self.memory.$all().of_world(slot).map(|(handle, object)| ($id(handle), object))
            }
        )*}
    };
}

readers! {
    body, bodies: BodyId => Body;
    collider, colliders: ColliderId => Collider;
    zone, zones: ZoneId => Zone;
    emitter, emitters: EmitterId => Emitter;
}

/// `make` gets the world and the new object's slot, once it is sure of both.
pub(crate) fn create<T: Object>(
    worlds: &mut PoolMut<'_, World>,
    pool: &mut PoolMut<'_, T>,
    id: WorldId,
    make: impl FnOnce(&mut World, u16) -> Result<T>,
) -> Result<Handle> {
    let (world, _) = worlds.get(id.0)?;
    let object = make(world, pool.next_handle()?.slot())?;
    world.stir();
    pool.insert(id.0.slot(), object)
}

impl<M: Memory + ?Sized> fmt::Debug for Physics<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Physics")
            .field("worlds", &self.memory.worlds().all().count())
            .field("bodies", &self.memory.bodies().all().count())
            .field("events", &self.events.len)
            .finish_non_exhaustive()
    }
}
