//! The engine: creating, changing, reading and destroying objects.

use crate::definition::{NO_MINIMUM, Validate};
use crate::events::EventRing;
use crate::invalidation::Change;
use crate::math::Vec2;
use crate::storage::{Memory, Object, PoolMut, Slot, Tables};
use crate::{
    Body, BodyDef, BodyId, Collider, ColliderDef, ColliderId, Command, Emitter, EmitterDef,
    EmitterId, Error, Event, Geometry, Result, Shape, Views, World, WorldDef, WorldId, Zone,
    ZoneDef, ZoneId,
};
use core::fmt;
use core::num::NonZeroU32;
use wobble_contracts::wire::{Handle, Kind};
use wobble_contracts::{FRAME_RATE, Surface};

/// The most ticks in a second.
pub(crate) const MAX_TICK_RATE: u32 = 1000;

/// The engine: every world, every object in them, and the queue of events.
///
/// Get one from a [`Storage`](crate::Storage) or from `Physics::boxed`. Either way functions
/// take `&Physics` or `&mut Physics`, whatever the capacities.
// The fixed order lets `storage::inert` see the same bytes as another type of memory.
#[repr(C)]
pub struct Physics<M: ?Sized = dyn Memory> {
    /// `None` is the default, so that a new engine is all zeros.
    pub(crate) tick_rate: Option<NonZeroU32>,
    pub(crate) events: EventRing,
    pub(crate) memory: M,
}

impl<M> Physics<M> {
    pub(crate) const fn over(memory: M) -> Self {
        Self { tick_rate: None, events: EventRing::EMPTY, memory }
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
        self.memory.tables().worlds.all().for_each(|_, world| world.invalidate(Change::TickRate));
        Ok(())
    }

    /// Creates a world.
    pub fn create_world(&mut self, def: &WorldDef) -> Result<WorldId> {
        #[cfg(feature = "solid")]
        if def.solver == crate::Solver::Solid && self.memory.solid().contacts.capacity == 0 {
            return Err(Error::Missing("room for a solid world's contacts"));
        }
        self.memory.tables().worlds.insert(None, World::new(def)?).map(WorldId)
    }

    /// Creates a body in `world`, on top of the others for picking.
    pub fn create_body(&mut self, world: WorldId, def: &BodyDef<'_>) -> Result<BodyId> {
        #[cfg(feature = "soft")]
        if let Some(soft) = &def.soft {
            return self.create_soft_body(world, def, soft);
        }
        #[cfg(feature = "solid")]
        self.check_body(world, def)?;
        let stages = self.memory.stages();
        let Tables { mut worlds, mut bodies, .. } = self.memory.tables();
        let id = create(&mut worlds, &mut bodies, world, Change::Other, |_, _| {
            stages
                .check_collision(def.shape != Shape::None || def.view_shape.is_some(), def.mask)?;
            Body::new(def)
        })
        .map(BodyId)?;
        let (body, slot) = bodies.get(id.0)?;
        body.start(worlds.in_slot(slot));
        #[cfg(feature = "solid")]
        if let Shape::Parts(_) = self.body(id)?.shape {
            self.set_parts(id, def.parts);
        }
        Ok(id)
    }

    /// Creates a collider in `world`.
    pub fn create_collider(
        &mut self,
        world: WorldId,
        geometry: &Geometry<'_>,
        def: &ColliderDef,
    ) -> Result<ColliderId> {
        #[cfg(feature = "solid")]
        self.check_collider(world, def)?;
        let Tables { mut worlds, mut colliders, .. } = self.memory.tables();
        create(&mut worlds, &mut colliders, world, Change::ColliderSet, |_, _| {
            Collider::new(geometry, def)
        })
        .map(ColliderId)
    }

    /// Creates a zone in `world`.
    pub fn create_zone(
        &mut self,
        world: WorldId,
        geometry: &Geometry<'_>,
        def: &ZoneDef,
    ) -> Result<ZoneId> {
        #[cfg(feature = "soft")]
        if def.flow.is_some() {
            self.water(world)?;
        }
        let Tables { mut worlds, mut zones, .. } = self.memory.tables();
        create(&mut worlds, &mut zones, world, Change::Other, |_, _| Zone::new(geometry, def))
            .map(ZoneId)
    }

    /// Creates an emitter in `world`.
    pub fn create_emitter(&mut self, world: WorldId, def: &EmitterDef<'_>) -> Result<EmitterId> {
        let Tables { mut worlds, mut emitters, .. } = self.memory.tables();
        create(&mut worlds, &mut emitters, world, Change::Other, |world, slot| {
            Emitter::new(def, world, slot)
        })
        .map(EmitterId)
    }

    /// Runs a command on the object that it is for.
    pub fn apply<C: Command>(&mut self, target: C::Target, command: C) -> Result<()> {
        command.run(target, self)
    }

    /// Destroys an object, and hands its views back to `views`. A world takes its objects with it.
    pub fn destroy(&mut self, id: impl Into<Handle>, views: &mut dyn Views) -> Result<()> {
        self.destroy_handle(id.into(), views)
    }

    fn destroy_handle(&mut self, handle: Handle, views: &mut dyn Views) -> Result<()> {
        #[cfg(feature = "solid")]
        self.detach(handle)?;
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
        let is_collider = handle.kind() == Some(Kind::Collider);
        let change = if is_collider { Change::ColliderSet } else { Change::Other };
        tables.worlds.in_slot(world).invalidate(change);
        Ok(())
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

    /// Queues the overflow event of a world that is about to be destroyed, if it has dropped
    /// events.
    ///
    /// In a full queue it replaces the newest event. That event counts as dropped by its own world,
    /// or by this one if its object no longer exists.
    fn queue_last_overflow(&mut self, world: WorldId) -> Result<()> {
        if self.world(world)?.quota.overflow(world).is_none() {
            return Ok(());
        }
        if let Some(displaced) = self.events.make_room(self.memory.events()) {
            let owner = self.world_of(displaced.subject()).unwrap_or(world);
            self.memory.tables().worlds.in_slot(Slot::of(owner.0)).quota.count_dropped(&displaced);
        }
        if let Some(overflow) = self.world(world)?.quota.overflow(world) {
            self.events.push(self.memory.tables().events, overflow);
        }
        Ok(())
    }

    /// The pickable body, created or grabbed last, that is within `slop` px of a point of a screen.
    pub fn pick(&self, world: WorldId, surface: Surface, point: Vec2, slop: f32) -> Option<BodyId> {
        let point =
            self.world(world).ok()?.to_world(surface, point.validate("point", NO_MINIMUM).ok()?);
        let slop = slop.validate("slop", 0.0).ok()?;
        self.bodies(world)
            .filter(|(_, body)| body.pick_order.is_some() && !body.is_parked())
            .filter(|&(_id, body)| match body.shape {
                #[cfg(feature = "solid")]
                Shape::Parts(_) => self.is_on_part(_id, body, point, slop),
                _ => body.contains_point(point, slop),
            })
            .max_by_key(|(_, body)| body.pick_order)
            .map(|(id, _)| id)
    }

    /// Takes the oldest event that is waiting, of any world.
    pub fn take_event(&mut self) -> Option<Event> {
        self.events.pop(self.memory.events()).or_else(|| {
            // Overflow events that did not fit in the queue come last, one for each world.
            let (id, event) =
                self.worlds().find_map(|(id, world)| Some((id, world.quota.overflow(id)?)))?;
            self.memory.tables().worlds.in_slot(Slot::of(id.0)).quota.mark_reported();
            Some(event)
        })
    }

    /// A world, unless the id is stale.
    pub fn world(&self, id: WorldId) -> Result<&World> {
        self.memory.worlds().get(id.0)
    }

    /// The world that an object is in, unless the id is stale. A world is in itself.
    pub fn world_of(&self, id: impl Into<Handle>) -> Result<WorldId> {
        let handle = id.into();
        let memory = &self.memory;
        let slot = match handle.kind() {
            Some(Kind::Body) => memory.bodies().world_of(handle),
            Some(Kind::Collider) => memory.colliders().world_of(handle),
            Some(Kind::Zone) => memory.zones().world_of(handle),
            Some(Kind::Emitter) => memory.emitters().world_of(handle),
            #[cfg(feature = "solid")]
            Some(Kind::Joint) => memory.solid().joints.world_of(handle),
            _ => memory.worlds().world_of(handle),
        }?;
        let (world, _) = memory.worlds().in_slot(slot).ok_or(Error::Stale(handle))?;
        Ok(WorldId(world))
    }

    /// The slot of a world, unless the id is stale.
    pub(crate) fn world_slot(&self, id: WorldId) -> Option<Slot> {
        self.memory.worlds().world_of(id.0).ok()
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
                let slot = self.world_slot(world);
                self.memory.$all().in_world(slot).map(|(handle, object)| ($id(handle), object))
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

/// Adds an object to a world. `make` is called with the world and the new object's slot, and only
/// if the world is live and the pool has room.
#[inline(always)]
pub(crate) fn create<T: Object>(
    worlds: &mut PoolMut<'_, World>,
    pool: &mut PoolMut<'_, T>,
    id: WorldId,
    change: Change<'_>,
    make: impl FnOnce(&mut World, Slot) -> Result<T>,
) -> Result<Handle> {
    let (world, world_slot) = worlds.get(id.0)?;
    let object = make(world, Slot::of(pool.next_handle()?))?;
    world.invalidate(change);
    pool.insert(Some(world_slot), object)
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
