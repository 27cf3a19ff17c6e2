//! Zones that are sources or drains of water.

use crate::definition::{NO_MINIMUM, Validate};
use crate::geometry::Outline;
use crate::math::{Bounds, Vec2, clamp, max, min, sanitize, vec2};
use crate::snapshot::{Reader, UNIT, state, state_enum};
use crate::storage::Slot;
use crate::{Physics, Result, WorldId, Zone};
use wobble_contracts::limits::STREAM_RATE;

/// The most drops side by side in a source.
const MAX_LANES: f32 = 1024.0;

/// What a zone does to its world's water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Flow {
    /// Adds drops along the line that crosses the zone's middle at right angles to their velocity.
    /// It adds none where a collider, a body or water is in the way, or while the engine is full.
    Source {
        /// Drops a second, up to 10,000.
        rate: f32,
        /// In px/s.
        velocity: Vec2,
    },
    /// Removes the drops that are inside the zone after a tick. One that crosses it within a tick
    /// is missed.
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

impl Physics {
    /// Ends a tick by running every source and drain.
    #[inline(never)]
    pub(crate) fn run_ports(&mut self) {
        let mut index = 0;
        loop {
            let mut tables = self.memory.tables();
            let zones = tables.zones.all();
            let has_port = |&index: &usize| zones.at(index).1.port.is_some();
            let Some(found) = (index..zones.len()).find(has_port) else { return };
            let (handle, zone) = zones.at(found);
            let (port, outline) = (zone.port, zone.outline.clone());
            index = found + 1;
            if let (Some(mut port), Ok(world)) = (port, self.world_of(handle))
                && outline.bounds != Bounds::EMPTY
            {
                // Only a world that has water is given a port.
                let passed = self.run_port(world, &mut port, &outline).unwrap_or(0);
                port.count = port.count.saturating_add(passed as u32);
                self.memory.tables().zones.in_slot(Slot::of(handle)).port = Some(port);
            }
        }
    }

    /// Returns how many drops it added or removed.
    fn run_port(&mut self, world: WorldId, port: &mut Port, outline: &Outline) -> Result<usize> {
        let Flow::Source { rate, velocity } = port.flow else {
            return self.drain_outline(world, outline);
        };
        if rate > 0.0 {
            self.memory.tables().worlds.in_slot(Slot::of(world.0)).end_rest();
        }
        let water = *self.water(world)?;
        let size = water.drop_size();
        let speed = velocity.length();
        let across =
            if speed > 0.0 { velocity.perpendicular() * (1.0 / speed) } else { vec2(1.0, 0.0) };
        let half_size = outline.bounds.half_size();
        let half_width = |half: f32, part: f32| half / max(part.abs(), 1e-6);
        let width = 2.0 * min(half_width(half_size.x, across.x), half_width(half_size.y, across.y));
        let lanes = clamp(width / size + 0.01, 1.0, MAX_LANES) as u16;
        let mut added = 0;
        port.owed += rate * (1.0 / self.tick_rate() as f32);
        while port.owed >= 1.0 {
            port.owed -= 1.0;
            let lane = port.next_lane % lanes;
            port.next_lane = lane + 1;
            let offset = (f32::from(lane) - f32::from(lanes - 1) / 2.0) * size;
            let start = outline.bounds.centre() + across * offset;
            // It left part of the way through the tick.
            let position = start + velocity * (port.owed / rate);
            if outline.contains(start)
                && self.room_for_drops() > 0
                && self.is_free(world, &water, self.drops(world), [start, position])
            {
                added += usize::from(self.add_drop(world, position, velocity).is_ok());
            }
        }
        port.owed = sanitize(port.owed);
        Ok(added)
    }
}
