//! A scene's water, and the taps and drains that add and remove it.

use crate::geometry::area;
use crate::math::{Rounded, turned};
use alloc::{rc::Rc, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::hash_fields;
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// The water that a scene starts with, and its plumbing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Water {
    /// The areas that start full. Capturing the start turns them into drops.
    pub pools: Vec<Pool>,
    /// The drops that were there when the start was captured.
    pub drops: Rc<[Droplet]>,
    /// The sources.
    pub taps: Vec<Tap>,
    /// The sinks.
    pub drains: Vec<Drain>,
}

impl Water {
    /// The distance between drops at rest, in px.
    pub const DROP_SIZE: f32 = 8.0;

    /// How many drops it starts with, if nothing stands in its pools.
    pub fn drop_count(&self) -> usize {
        let filled: f32 = self.pools.iter().map(|pool| area(&pool.corners()).abs()).sum();
        self.drops.len() + (filled / (Self::DROP_SIZE * Self::DROP_SIZE)) as usize
    }

    /// Whether any tap pours.
    pub fn has_running_tap(&self) -> bool {
        self.taps.iter().any(Tap::is_running)
    }

    /// Whether it has this many drops, or a tap that will pour them.
    pub fn supplies(&self, drops: usize) -> bool {
        self.has_running_tap() || self.drop_count() >= drops
    }

    /// Whether there is noticeably more of it or less, or it is somewhere else. Pools are taken to
    /// be like the drops that they became.
    pub(super) fn starts_unlike(&self, other: &Self) -> bool {
        let sum = |water: &Self| water.drops.iter().fold(Vec2::ZERO, |sum, it| sum + it.position);
        let tolerance = self.drops.len() as f32 * Self::DROP_SIZE / 2.0;
        self.pools.is_empty()
            && other.pools.is_empty()
            && (self.drops.len() != other.drops.len()
                || (sum(self) - sum(other)).sanitized().length() > tolerance)
    }
}

impl StateHash for Water {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { pools, drops, taps, drains } = self;
        hasher.add(pools).add(&**drops).add(taps).add(drains);
    }
}

impl From<wobble_core::Droplet> for Droplet {
    #[inline]
    fn from(drop: wobble_core::Droplet) -> Self {
        Self { position: drop.position(), velocity: drop.velocity() }
    }
}

/// An area that starts full of still water, apart from where shapes and land are.
#[derive(Clone, Debug, PartialEq)]
pub enum Pool {
    /// An upright box.
    Box {
        /// Its middle.
        centre: Vec2,
        /// Its width and height.
        size: Vec2,
    },
    /// A convex polygon with these corners.
    Polygon(Vec<Vec2>),
}

impl Pool {
    /// Its corners, in order.
    pub fn corners(&self) -> Vec<Vec2> {
        match self {
            &Self::Box { centre, size } => {
                Area { low: centre - size * 0.5, high: centre + size * 0.5 }.corners().into()
            }
            Self::Polygon(corners) => corners.clone(),
        }
    }
}

impl StateHash for Pool {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.corners());
    }
}

/// One drop of water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Droplet {
    /// In px.
    pub position: Vec2,
    /// In px/s.
    pub velocity: Vec2,
}
hash_fields!(Droplet { position, velocity });

impl Rounded for Droplet {
    fn rounded(self) -> Self {
        Self { position: self.position.rounded(), velocity: self.velocity.rounded() }
    }
}

/// A source of water, which is fixed to the background.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    /// Where the water comes out.
    pub position: Vec2,
    /// How far it is turned clockwise from pouring straight down, in degrees.
    pub angle: f32,
    /// Drops a second, while it is on.
    pub rate: f32,
    /// The speed of the water as it leaves, in px/s.
    pub speed: f32,
    /// Whether it has been turned off.
    pub is_off: bool,
}
hash_fields!(Tap { position, angle, rate, speed, is_off });

impl Tap {
    /// The range of its rate.
    pub const RATES: [f32; 2] = [0.0, 120.0];
    /// The range of its speed.
    pub const SPEEDS: [f32; 2] = [0.0, 800.0];

    /// A tap that pours straight down, in single file.
    pub fn at(position: Vec2) -> Self {
        Self { position: position.rounded(), angle: 0.0, rate: 25.0, speed: 200.0, is_off: false }
    }

    /// Whether it pours.
    pub fn is_running(&self) -> bool {
        !self.is_off && self.rate > 0.0
    }

    /// Turns it off or on. One with no flow gets the default.
    pub(crate) fn toggle(&mut self) {
        self.is_off = self.is_running();
        if self.rate == 0.0 {
            self.rate = Self::at(self.position).rate;
        }
    }

    /// The unit vector along which it pours.
    pub fn direction(&self) -> Vec2 {
        turned(vec2(0.0, 1.0), self.angle)
    }
}

/// A circle of the background that swallows water, and nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drain {
    /// Its centre.
    pub position: Vec2,
    /// In px.
    pub radius: f32,
}
hash_fields!(Drain { position, radius });

impl Drain {
    /// The range of its diameter, in px.
    pub const SIZES: [f32; 2] = [12.0, 120.0];

    /// A drain of the default size.
    pub fn at(position: Vec2) -> Self {
        Self { position: position.rounded(), radius: 14.0 }
    }
}
