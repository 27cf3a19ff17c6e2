//! What the solid solver keeps with a world.

use crate::{Solver, World, WorldDef};
use wobble_contracts::hash::{StateHash, StateHasher};

/// How much of a tick a world can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slumber {
    Awake,
    /// Every body sleeps, but some have views to follow and to pose.
    Light,
    /// The bodies need not be looked at.
    Deep,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SolidWorld {
    pub is_solid: bool,
    pub may_sleep: bool,
    /// The length of the slice that the stored impulses are for, or 0 before the first tick.
    pub slice: f32,
    pub wakes_all: bool,
    /// Contacts that found no room in the last tick.
    pub missed: u32,
    /// Skips only work that would change nothing, and so is not hashed.
    pub slumber: Slumber,
}

impl SolidWorld {
    pub fn new(def: &WorldDef) -> Self {
        let is_solid = def.solver == Solver::Solid;
        Self {
            is_solid,
            may_sleep: def.sleep,
            slice: 0.0,
            wakes_all: false,
            missed: 0,
            slumber: Slumber::Awake,
        }
    }

    #[inline]
    pub fn is_dormant(&self) -> bool {
        self.slumber == Slumber::Deep
    }

    /// Makes the next tick look at every body.
    pub fn wake(&mut self) {
        self.slumber = Slumber::Awake;
    }

    pub fn wake_all(&mut self) {
        self.wakes_all = true;
    }
}

/// Nothing for a world of the contract's solver, so that its hash is the same in every build.
impl StateHash for SolidWorld {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { is_solid, may_sleep, slice, wakes_all, missed, slumber: _ } = self;
        if *is_solid {
            hasher.add(may_sleep).add(slice).add(wakes_all).add(missed);
        }
    }
}

impl World {
    /// What solves its contacts.
    pub fn solver(&self) -> Solver {
        self.def.solver
    }

    /// How many contacts the last tick had no room for. Those bodies sink into each other until
    /// there is room: see [`Capacity::contacts`](crate::Capacity::contacts).
    pub fn missed_contacts(&self) -> u32 {
        self.solid.missed
    }
}
