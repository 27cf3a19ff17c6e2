//! Adding and removing water: single drops, whole areas, sources and drains.

use super::{Droplet, Water};
use crate::definition::{NO_MINIMUM, Validate};
use crate::geometry::Outline;
use crate::math::{Bounds, Vec2, clamp, max, min, sanitize, vec2};
use crate::random::Random;
use crate::snapshot::{Reader, UNIT, state, state_enum};
use crate::storage::{PoolSlice, Slot, SoftMemory, retain};
use crate::{Error, Geometry, Part, Physics, Result, World, WorldId, Zone};
use wobble_contracts::limits::STREAM_RATE;

/// A new drop is moved by up to this fraction of its size. Drops in a perfect line would stand on
/// each other for ever.
const JITTER: f32 = 0.005;
/// A place is taken if a drop is within this fraction of its size.
const CLEARANCE: f32 = 0.75;
/// The most places for drops that one area may have.
const MAX_PLACES: usize = 1 << 18;
/// The most drops side by side in a source.
const MAX_LANES: f32 = 1024.0;

/// What a zone does to its world's water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Flow {
    /// Adds drops along the line that crosses the zone's middle at right angles to their velocity.
    /// It adds none where there is water already, or while the engine has no room.
    Source {
        /// Drops a second, up to 10,000.
        rate: f32,
        /// In px/s.
        velocity: Vec2,
    },
    /// Removes the drops that are inside the zone after a tick.
    Drain,
}

impl Validate for Flow {
    fn validate(self, _: &'static str, _: f32) -> Result<Self> {
        let Self::Source { rate, velocity } = self else { return Ok(self) };
        let rate = min(sanitize(rate.validate("rate", 0.0)?), STREAM_RATE);
        Ok(Self::Source { rate, velocity: velocity.validate("velocity", NO_MINIMUM)?.sanitized() })
    }
}

state_enum!(Flow { 0: Source { rate, velocity }, 1: Drain });

/// A zone's source or drain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    flow: Flow,
    /// The fraction of a drop that it has yet to add.
    owed: f32,
    next_lane: u16,
    /// How many drops it has added or removed.
    count: u32,
}
state!(Port { flow, owed in UNIT, next_lane, count } check Port::check);

impl Port {
    fn check(&mut self, reader: &Reader<'_>) -> Result<()> {
        let is_valid = self.flow.validate("", 0.0) == Ok(self.flow) && self.owed < 1.0;
        reader.require(is_valid, Reader::OUT_OF_RANGE)
    }

    /// The port that replaces `old`, which keeps its count and its rhythm.
    pub fn new(flow: Option<Flow>, old: Option<Self>) -> Result<Option<Self>> {
        let new = |flow| Self { flow, owed: 0.0, next_lane: 0, count: 0 };
        Ok(flow.validate("flow", 0.0)?.map(|flow| Self { flow, ..old.unwrap_or(new(flow)) }))
    }
}

impl Zone {
    /// What it does to the water, if anything.
    pub fn flow(&self) -> Option<Flow> {
        self.port.map(|port| port.flow)
    }

    /// How many drops it has added or removed since it was given a flow.
    pub fn drops_passed(&self) -> u32 {
        self.port.map_or(0, |port| port.count)
    }
}

/// A world's drops, with the free room after them.
struct Pool<'a> {
    drops: &'a mut [Droplet],
    count: usize,
    world: Slot,
    water: &'a mut Water,
    random: &'a mut Random,
}

impl Pool<'_> {
    /// Lends `change` the drops of a world that has water.
    fn edit<T: Default>(
        world: &mut World,
        slot: Slot,
        memory: &mut dyn SoftMemory,
        change: impl FnOnce(&mut Pool<'_>) -> T,
    ) -> T {
        let mut result = T::default();
        let Some(water) = &mut world.water else { return result };
        memory.tables().drops.edit(slot, |drops, count| {
            let mut pool = Pool { drops, count, world: slot, water, random: &mut world.random };
            result = change(&mut pool);
            pool.count
        });
        if !water.is_asleep {
            world.end_rest();
        }
        result
    }

    /// Returns whether there was room.
    fn add(&mut self, position: Vec2, velocity: Vec2) -> bool {
        let Some(place) = self.drops.get_mut(self.count) else { return false };
        let reach = JITTER * self.water.drop_size();
        let jitter = Vec2::from([0; 2].map(|_| self.random.between([-reach, reach])));
        let position = (position + jitter).sanitized();
        *place = Droplet { world: self.world, position, velocity, rest_position: position };
        self.count += 1;
        self.water.wake();
        true
    }

    /// Returns how many it removed.
    fn retain(&mut self, keep: impl FnMut(&Droplet) -> bool) -> usize {
        let before = self.count;
        self.count = retain(&mut self.drops[..before], keep);
        if self.count < before {
            self.water.wake();
        }
        before - self.count
    }

    fn pour(&mut self, port: &mut Port, outline: &Outline, seconds: f32) {
        let Flow::Source { rate, velocity } = port.flow else { return };
        let size = self.water.drop_size();
        let speed = velocity.length();
        let across =
            if speed > 0.0 { velocity.perpendicular() * (1.0 / speed) } else { vec2(1.0, 0.0) };
        let half_size = outline.bounds.half_size();
        let half_width = |half: f32, part: f32| half / max(part.abs(), 1e-6);
        let width = 2.0 * min(half_width(half_size.x, across.x), half_width(half_size.y, across.y));
        let lanes = clamp(width / size + 0.01, 1.0, MAX_LANES) as u16;
        port.owed += rate * seconds;
        while port.owed >= 1.0 {
            port.owed -= 1.0;
            let lane = port.next_lane % lanes;
            port.next_lane = lane + 1;
            let offset = (f32::from(lane) - f32::from(lanes - 1) / 2.0) * size;
            let start = outline.bounds.centre() + across * offset;
            // It left part of the way through the tick.
            let position = start + velocity * (port.owed / rate);
            if outline.contains(start)
                && is_clear(&self.drops[..self.count], position, size)
                && self.add(position, velocity)
            {
                port.count = port.count.saturating_add(1);
            }
        }
        port.owed = sanitize(port.owed);
    }
}

fn is_clear(drops: &[Droplet], place: Vec2, size: f32) -> bool {
    let least = CLEARANCE * size;
    drops.iter().all(|drop| (drop.position - place).length_squared() > least * least)
}

/// Runs a world's sources and drains after a tick. Returns whether it has a source that is on.
#[inline(never)]
pub(crate) fn run_ports(
    world: &mut World,
    slot: Slot,
    zones: &mut PoolSlice<'_, Zone>,
    memory: &mut dyn SoftMemory,
    seconds: f32,
) -> bool {
    let mut is_pouring = false;
    zones.for_each(|_, Zone { port, outline, .. }| {
        let Some(port) = port.as_mut().filter(|_| outline.bounds != Bounds::EMPTY) else { return };
        Pool::edit(world, slot, memory, |pool| match port.flow {
            Flow::Source { rate, .. } => {
                is_pouring |= rate > 0.0;
                pool.pour(port, outline, seconds);
            }
            Flow::Drain => {
                let removed = pool.retain(|drop| !outline.contains(drop.position));
                port.count = port.count.saturating_add(removed as u32);
            }
        });
    });
    is_pouring
}

impl Physics {
    /// A world's drops, oldest first.
    pub fn drops(&self, world: WorldId) -> &[Droplet] {
        self.world_slot(world).map_or(&[], |slot| self.memory.solid().soft.state().drops.of(slot))
    }

    /// Adds one drop, whatever is there already. It is moved by up to 0.5% of its size, so that
    /// drops in a line do not balance on each other. Drops that overlap burst apart, so pour with
    /// [`fill`](Self::fill) or a [`Flow::Source`], which add them only where there is room.
    pub fn add_drop(&mut self, world: WorldId, position: Vec2, velocity: Vec2) -> Result<()> {
        let position = position.validate("position", NO_MINIMUM)?;
        let velocity = velocity.validate("velocity", NO_MINIMUM)?.sanitized();
        self.check_room_for_drops(world, 1)?;
        self.edit_drops(world, |pool| pool.add(position, velocity)).map(drop)
    }

    /// Fills the part of an area that no collider, body or water takes up, and returns how many
    /// drops that took. A chain counts as a closed polygon.
    pub fn fill(&mut self, world: WorldId, area: &Geometry<'_>) -> Result<usize> {
        self.fill_outline(world, &Outline::new(area)?)
    }

    pub(crate) fn fill_outline(&mut self, world: WorldId, area: &Outline) -> Result<usize> {
        let water = *self.water(world)?;
        let size = water.drop_size();
        let count = |length: f32| max(2.0 * length / size + 0.5, 1.0) as u32;
        let [columns, rows] = <[f32; 2]>::from(area.bounds.half_size()).map(count);
        if u64::from(columns) * u64::from(rows) > MAX_PLACES as u64 {
            return Err(Error::over_limit("places for drops in one area", MAX_PLACES));
        }
        let from_middle = |index: u32, count: u32| (index as f32 - (count - 1) as f32 / 2.0) * size;
        let places = (0..rows).flat_map(|row| {
            let y = from_middle(row, rows);
            (0..columns).map(move |it| area.bounds.centre() + vec2(from_middle(it, columns), y))
        });
        let old = self.drops(world).len();
        let is_free = |physics: &Self, place: Vec2| {
            let drop = Part::circle(place, CLEARANCE * size / 2.0);
            area.contains(place)
                && physics.overlaps(world, &drop, water.def.mask).next().is_none()
                && is_clear(&physics.drops(world)[..old], place, size)
        };
        let room = self.memory.solid().soft.state().drops.room();
        let needed = places.clone().filter(|&place| is_free(self, place)).take(room + 1).count();
        self.check_room_for_drops(world, needed)?;
        for place in places {
            if is_free(self, place) {
                self.edit_drops(world, |pool| pool.add(place, Vec2::ZERO))?;
            }
        }
        Ok(needed)
    }

    /// Removes the drops in an area, and returns how many there were.
    pub fn drain(&mut self, world: WorldId, area: &Geometry<'_>) -> Result<usize> {
        self.drain_outline(world, &Outline::new(area)?)
    }

    pub(crate) fn drain_outline(&mut self, world: WorldId, area: &Outline) -> Result<usize> {
        self.edit_drops(world, |pool| pool.retain(|drop| !area.contains(drop.position)))
    }

    /// How many drops are in an area.
    pub fn count_drops(&self, world: WorldId, area: &Geometry<'_>) -> Result<usize> {
        self.water(world)?;
        Ok(self.count_drops_in(world, &Outline::new(area)?))
    }

    pub(crate) fn count_drops_in(&self, world: WorldId, area: &Outline) -> usize {
        self.drops(world).iter().filter(|drop| area.contains(drop.position)).count()
    }

    /// Lets `keep` change each drop, and removes those for which it returns false. The water wakes
    /// only if something has changed.
    pub fn retain_drops(
        &mut self,
        world: WorldId,
        mut keep: impl FnMut(&mut Droplet) -> bool,
    ) -> Result<()> {
        self.edit_drops(world, |pool| {
            for place in 0..core::mem::take(&mut pool.count) {
                let mut drop = pool.drops[place];
                let is_kept = keep(&mut drop);
                if !is_kept || drop != pool.drops[place] {
                    pool.water.wake();
                }
                pool.drops[pool.count] = Droplet { world: pool.world, ..drop };
                pool.count += usize::from(is_kept);
            }
        })
    }

    pub(crate) fn water(&self, world: WorldId) -> Result<&Water> {
        self.world(world)?.water().ok_or(Error::Missing("the world's water"))
    }

    fn check_room_for_drops(&self, world: WorldId, count: usize) -> Result<()> {
        self.water(world)?;
        let table = self.memory.solid().soft.state().drops;
        (count <= table.room()).then_some(()).ok_or(Error::over_limit("drops", table.capacity))
    }

    fn edit_drops<T: Default>(
        &mut self,
        id: WorldId,
        change: impl FnOnce(&mut Pool<'_>) -> T,
    ) -> Result<T> {
        self.water(id)?;
        let mut tables = self.memory.tables();
        let (world, slot) = tables.worlds.get(id.0)?;
        Ok(Pool::edit(world, slot, tables.solid.soft, change))
    }
}
