//! Keeps the engine's water, sources and drains in step with the scene.

use super::Simulation;
use crate::geometry::encloses;
use crate::math::{bounds, snapped};
use crate::scene::{Droplet, Edges, Scene, Tap, Water, Weight};
use wobble_core::math::{clamp, max};
use wobble_core::{Error, Flow, Geometry, Result, Vec2, WaterDef, ZoneDef, vec2};

/// The most drops that leave a tap side by side.
const MAX_LANES: f32 = 3.0;
/// A drop is gone once it is this far out of the world, in px, so that it is seen to go.
const LOST_BEYOND: f32 = 60.0;

/// Twice as dense as a normal shape, which therefore floats half under. A heavy one sinks.
fn density() -> f32 {
    2.0 * Weight::Normal.density()
}

pub fn water_def() -> WaterDef {
    let def = WaterDef::new().drop_size(Water::DROP_SIZE).density(density());
    // The console cannot afford the pressure in every microstep.
    def.pressure_interval(2)
}

/// The width of a tap's stream and its flow. Drops cannot overlap, so a stream that is as wide as
/// it may be goes faster to keep up its rate.
fn source(tap: &Tap) -> (f32, Flow) {
    let single_file_speed = tap.rate * Water::DROP_SIZE;
    let needed = single_file_speed / max(tap.speed, 1.0);
    let lanes = clamp(snapped(needed + 0.49, 1.0), 1.0, MAX_LANES);
    let velocity = tap.direction() * max(tap.speed, single_file_speed / lanes);
    (lanes * Water::DROP_SIZE, Flow::Source { rate: tap.rate, velocity })
}

impl Simulation {
    /// The water as it is now, oldest drop first.
    pub fn drops(&self) -> &[wobble_core::Droplet] {
        self.physics.drops(self.world)
    }

    /// The water as a scene stores it.
    pub fn droplets(&self) -> impl Iterator<Item = Droplet> {
        self.drops().iter().map(|drop| Droplet::from(*drop))
    }

    pub fn water_mass(&self) -> f32 {
        self.drops().len() as f32 * (Water::DROP_SIZE * Water::DROP_SIZE * density())
    }

    /// A value that is different whenever the drops are.
    pub fn water_version(&self) -> (u32, usize) {
        (self.water_version, self.drops().len())
    }

    /// Whether there is no room for another drop, so that taps have to wait.
    pub fn is_water_full(&self) -> bool {
        self.drops().len() >= Scene::DROPS
    }

    /// Whether any tap is on, but waiting for room.
    pub fn is_tap_waiting(&self) -> bool {
        self.is_water_full() && self.scene.water.has_running_tap()
    }

    pub fn is_water_moving(&self) -> bool {
        let water = || self.physics.world(self.world).ok()?.water();
        !self.drops().is_empty() && water().is_some_and(|water| !water.is_asleep())
    }

    /// Replaces every source and drain.
    pub(super) fn build_plumbing(&mut self) -> Result<()> {
        self.plumbing.drain(..).try_for_each(|zone| self.physics.destroy(zone, &mut ()))?;
        let Water { taps, drains, .. } = &self.scene.water;
        let sources = taps.iter().filter(|tap| tap.is_running()).map(|tap| {
            let (width, flow) = source(tap);
            (Geometry::circle(tap.position, width / 2.0), flow)
        });
        let drains =
            drains.iter().map(|it| (Geometry::circle(it.position, it.radius), Flow::Drain));
        for (area, flow) in sources.chain(drains) {
            let def = ZoneDef::new().mask(0).flow(flow);
            self.plumbing.push(self.physics.create_zone(self.world, &area, &def)?);
        }
        Ok(())
    }

    pub(super) fn set_drops(&mut self, drops: &[Droplet]) -> Result<()> {
        self.remove_drops(|_| true)?;
        for &Droplet { position, velocity } in drops {
            self.physics.add_drop(self.world, position, velocity)?;
        }
        Ok(())
    }

    /// Puts the water back as it starts. The shapes must be at their starts, to make way for them.
    pub(super) fn restart_water(&mut self) -> Result<()> {
        let Water { pools, drops, .. } = self.scene.water.clone();
        self.set_drops(&drops)?;
        pools.iter().try_for_each(|pool| self.fill(&pool.corners()))?;
        self.build_plumbing()
    }

    /// Fills the free part of a convex polygon. If the drops run out, the top is left empty.
    pub fn fill(&mut self, corners: &[Vec2]) -> Result<()> {
        if self.try_to_fill(&Geometry::polygon(corners, 0.0))? {
            return Ok(());
        }
        let area = bounds(corners);
        let steps = |length: f32| {
            let count = (length / Water::DROP_SIZE + 0.5) as u16;
            (0..count).map(|index| (f32::from(index) + 0.5) * Water::DROP_SIZE)
        };
        let rows = steps(area.size().y).map(|up| area.high.y - up);
        let places = rows.flat_map(|y| steps(area.size().x).map(move |x| vec2(area.low.x + x, y)));
        self.add_where_free(places.filter(|place| encloses(corners, *place)))
    }

    /// Adds a drop at each of these places that is free, for as long as there is room.
    pub fn add_where_free(&mut self, places: impl Iterator<Item = Vec2>) -> Result<()> {
        let inside = self.scene.world.area();
        for place in places.filter(|place| inside.contains(*place)) {
            if !self.try_to_fill(&Geometry::circle(place, Water::DROP_SIZE / 2.0))? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether there was room for all of it. If not, nothing is added.
    fn try_to_fill(&mut self, area: &Geometry<'_>) -> Result<bool> {
        match self.physics.fill(self.world, area) {
            Err(Error::OverLimit { .. }) => Ok(false),
            outcome => outcome.map(|_| true),
        }
    }

    /// Adds a drop at each free place, moving at `velocity`.
    pub fn pour(&mut self, places: impl Iterator<Item = Vec2>, velocity: Vec2) -> Result<()> {
        let mut older = self.drops().len();
        self.add_where_free(places)?;
        self.physics.retain_drops(self.world, |drop| {
            match older.checked_sub(1) {
                Some(rest) => older = rest,
                None => drop.set_velocity(velocity),
            }
            true
        })
    }

    /// Removes the drops for which `is_gone` holds, given their positions.
    pub fn remove_drops(&mut self, is_gone: impl Fn(Vec2) -> bool) -> Result<()> {
        self.water_version = self.water_version.wrapping_add(1);
        self.physics.retain_drops(self.world, |drop| !is_gone(drop.position()))
    }

    /// Removes the drops that something solid now covers.
    pub fn displace_drops(&mut self, is_covered: impl Fn(Vec2) -> bool) -> Result<()> {
        let count = self.drops().len();
        self.remove_drops(is_covered)?;
        if self.drops().len() != count {
            // Rewinding would put them back inside it.
            self.timeline.clear();
        }
        Ok(())
    }

    /// Wraps the drops that have left the world, or removes them. A drop has no start of its own to
    /// be reset to.
    pub(super) fn apply_edges_to_water(&mut self) -> Result<()> {
        let world = self.scene.world;
        let inside =
            world.area().grown(if world.edges == Edges::Reset { LOST_BEYOND } else { 0.0 });
        // Compared as bits, which is cheaper on the ARM11, a negative float is above any positive one.
        let is_in_world = |Vec2 { x, y }: Vec2| {
            x.to_bits() <= world.size.x.to_bits() && y.to_bits() <= world.size.y.to_bits()
        };
        if self.drops().iter().all(|drop| is_in_world(drop.position())) {
            return Ok(());
        }
        self.physics.retain_drops(self.world, |drop| {
            let position = drop.position();
            let is_inside = inside.contains(position);
            if !is_inside && world.edges == Edges::Wrap {
                drop.set_position(position + world.wrapping(position));
            }
            // A drop that is only pressed into a wall comes out by itself.
            is_inside
                || world.edges == Edges::Wrap
                || inside.grown(Water::DROP_SIZE).contains(position)
        })
    }
}
