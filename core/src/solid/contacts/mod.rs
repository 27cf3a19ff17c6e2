//! Contacts, which last from tick to tick with the loads that they carry.

mod row;
mod schedule;

pub(crate) use row::{Pace, Row, Side};
pub use schedule::BatchRoom;
pub(crate) use schedule::Schedule;

use crate::storage::Grouped;
use wobble_contracts::hash_fields;

/// The slot that stands for every collider, and for the world at the end of a joint.
pub(crate) const GROUND: u16 = 0;

/// A contact's place among its world's, from 1. Zero ends a list.
pub(crate) type Link = u32;

/// What touches what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// The bodies' slots, lower first, or a body's and [`GROUND`].
    pub bodies: [u16; 2],
    /// The collider's slot, or 0.
    pub collider: u16,
    /// Which convex piece of each.
    pub pieces: [u8; 2],
}
hash_fields!(Pairing { bodies, collider, pieces });

/// Two convex pieces that touch, or may during a tick.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub(crate) row: Row<f32>,
    pub(crate) pairing: Pairing,
    pub(crate) world: u16,
    /// Whether it has two points.
    pub(crate) is_edge: bool,
    /// From 1, or 0 for none. See [`Schedule`].
    pub(crate) colour: u8,
    /// Whether this tick has found that it no longer holds.
    pub(crate) is_stale: bool,
    /// The next contact of each of its bodies.
    pub(crate) next: [Link; 2],
    /// Its place in the [`Schedule`].
    pub(crate) turn: u8,
    pub(crate) strike: Strike,
}
hash_fields!(Contact { row, pairing, world, is_edge, colour } skip { is_stale, next, turn, strike });

/// A contact's part in the impacts of one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub is_watched: bool,
    pub is_in_wave: bool,
    pub next_watched: Link,
    pub next_in_wave: Link,
    pub closing_speed: f32,
    /// How long after the start of the slice the two meet.
    pub delay: f32,
    /// The closing speed that each point may be left with: less than none, if it bounces.
    pub allowed: [f32; 2],
    /// Its impulses so far, which are not kept for the next slice.
    pub loads: [f32; 3],
}

impl Strike {
    pub const NONE: Self = Self {
        is_watched: false,
        is_in_wave: false,
        next_watched: 0,
        next_in_wave: 0,
        closing_speed: 0.0,
        delay: 0.0,
        allowed: [0.0; 2],
        loads: [0.0; 3],
    };
}

impl Grouped for Contact {
    const BLANK: Self = Self {
        row: Row::BLANK,
        pairing: Pairing { bodies: [0; 2], collider: 0, pieces: [0; 2] },
        world: 0,
        is_edge: false,
        colour: 0,
        is_stale: false,
        next: [0; 2],
        turn: 0,
        strike: Strike::NONE,
    };

    fn owner(&self) -> u16 {
        self.world
    }
}

impl Contact {
    /// The next contact of the body in `slot`, and the slot at this one's other end.
    #[inline(always)]
    pub(crate) fn onward(&self, slot: u16) -> (Link, u16) {
        let [a, b] = self.pairing.bodies;
        if a == slot { (self.next[0], b) } else { (self.next[1], a) }
    }
}
