//! Adding and removing water: single drops and whole areas.

use super::{Droplet, Water, wake_bodies_near};
use crate::definition::{NO_MINIMUM, Validate};
use crate::geometry::Outline;
use crate::math::{Bounds, Vec2, max, vec2};
use crate::storage::Tables;
use crate::{Body, Collider, Error, Geometry, Obstacle, Part, Physics, Result, WorldId};

/// A new drop is moved by up to this fraction of its size. Drops in a perfect line would stand on
/// each other for ever.
const JITTER: f32 = 0.005;
/// A place is taken if a drop is within this fraction of its size.
const CLEARANCE: f32 = 0.75;
/// The most places for drops that one area may have.
const MAX_PLACES: usize = 1 << 18;

impl Physics {
    /// A world's drops, oldest first.
    pub fn drops(&self, world: WorldId) -> &[Droplet] {
        self.world_slot(world).map_or(&[], |slot| self.memory.solid().soft.state().drops.of(slot))
    }

    /// Adds one drop, whatever is there already. It is moved by up to 0.5% of its size, so that
    /// drops in a line do not balance on each other. Drops that overlap burst apart, so pour with
    /// [`fill`](Self::fill) or a [`Flow::Source`](crate::Flow::Source), which add them only where
    /// there is room.
    pub fn add_drop(&mut self, world: WorldId, position: Vec2, velocity: Vec2) -> Result<()> {
        let position = position.validate("position", NO_MINIMUM)?;
        let velocity = velocity.validate("velocity", NO_MINIMUM)?.sanitized();
        self.check_room_for_drops(world, 1)?;
        let mut tables = self.memory.tables();
        let (world, slot) = tables.worlds.get(world.0)?;
        let Some(water) = &mut world.water else { return Ok(()) };
        let reach = JITTER * water.drop_size();
        let jitter = Vec2::from([0; 2].map(|_| world.random.between([-reach, reach])));
        let position = (position + jitter).sanitized();
        let drop = Droplet { world: slot, position, velocity, rest_position: position };
        tables.solid.soft.tables().drops.push(drop);
        water.wake();
        world.end_rest();
        Ok(())
    }

    /// Fills the part of an area that no collider, body or water takes up, and returns how many
    /// drops that took. A chain counts as a closed polygon.
    pub fn fill(&mut self, world: WorldId, area: &Geometry<'_>) -> Result<usize> {
        self.fill_outline(world, &Outline::new(area)?)
    }

    pub(crate) fn fill_outline(&mut self, world: WorldId, area: &Outline) -> Result<usize> {
        let water = *self.water(world)?;
        area.check_placed()?;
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
            area.contains(place)
                && physics.is_free(world, &water, &physics.drops(world)[..old], [place; 2])
        };
        let room = self.room_for_drops();
        let needed = places.clone().filter(|&place| is_free(self, place)).take(room + 1).count();
        self.check_room_for_drops(world, needed)?;
        for place in places {
            if is_free(self, place) {
                self.add_drop(world, place, Vec2::ZERO)?;
            }
        }
        Ok(needed)
    }

    /// Removes the drops in an area, and returns how many there were.
    pub fn drain(&mut self, world: WorldId, area: &Geometry<'_>) -> Result<usize> {
        self.drain_outline(world, &Outline::new(area)?)
    }

    pub(crate) fn drain_outline(&mut self, world: WorldId, area: &Outline) -> Result<usize> {
        self.water(world)?;
        area.check_placed()?;
        let count = self.count_drops_in(world, area);
        if count > 0 {
            self.retain_drops(world, |drop| !area.contains(drop.position))?;
        }
        Ok(count)
    }

    /// How many drops are in an area.
    pub fn count_drops(&self, world: WorldId, area: &Geometry<'_>) -> Result<usize> {
        self.water(world)?;
        let area = Outline::new(area)?;
        area.check_placed()?;
        Ok(self.count_drops_in(world, &area))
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
        let size = self.water(world)?.drop_size();
        let Tables { mut worlds, mut bodies, solid, .. } = self.memory.tables();
        let (world, slot) = worlds.get(world.0)?;
        let mut vacated = Bounds::EMPTY;
        solid.soft.tables().drops.edit(slot, |drops, count| {
            let mut kept = 0;
            for place in 0..count {
                let mut drop = drops[place];
                let is_kept = keep(&mut drop);
                if !is_kept || drop != drops[place] {
                    vacated = vacated.union(Bounds::square(drops[place].position, size));
                }
                drops[kept] = Droplet { world: slot, ..drop };
                kept += usize::from(is_kept);
            }
            kept
        });
        if vacated != Bounds::EMPTY {
            world.water.iter_mut().for_each(Water::wake);
            wake_bodies_near(&mut bodies.in_world(slot), vacated);
            world.end_rest();
        }
        Ok(())
    }

    pub(crate) fn water(&self, world: WorldId) -> Result<&Water> {
        self.world(world)?.water().ok_or(Error::Missing("the world's water"))
    }

    fn check_room_for_drops(&self, world: WorldId, count: usize) -> Result<()> {
        self.water(world)?;
        let table = self.memory.solid().soft.state().drops;
        (count <= table.room()).then_some(()).ok_or(Error::over_limit("drops", table.capacity))
    }

    pub(super) fn room_for_drops(&self) -> usize {
        self.memory.solid().soft.state().drops.room()
    }

    /// Whether a new drop could go from `start` to `place` past the colliders and the bodies, and
    /// would be clear of `drops` there.
    pub(super) fn is_free(
        &self,
        world: WorldId,
        water: &Water,
        drops: &[Droplet],
        [start, place]: [Vec2; 2],
    ) -> bool {
        let least = CLEARANCE * water.drop_size();
        let path = match start == place {
            true => Part::circle(place, least / 2.0),
            false => Part::capsule(start, place, least / 2.0),
        };
        let mask_of = |obstacle| match obstacle {
            Obstacle::Body(id) => self.body(id).map_or(0, Body::mask),
            Obstacle::Collider(id) => self.collider(id).map_or(0, Collider::mask),
        };
        self.overlaps(world, &path, water.def.mask).all(|it| mask_of(it) & water.def.layer == 0)
            && drops.iter().all(|drop| (drop.position - place).length_squared() > least * least)
    }
}

impl Outline {
    /// One that follows a view has no place until a tick has found that view laid out.
    fn check_placed(&self) -> Result<()> {
        (self.bounds != Bounds::EMPTY).then_some(()).ok_or(Error::Missing("the area's layout"))
    }
}
