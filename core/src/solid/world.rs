//! What the solid solver keeps with a world.

use crate::{Solver, World, WorldDef};
use wobble_contracts::hash::{StateHash, StateHasher};

/// How much of a tick a world needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Awake,
    /// Every body sleeps, but some have views to follow and to pose.
    Asleep,
    /// Every body sleeps and has no view, so none needs a visit.
    Dormant,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SolidWorld {
    pub is_solid: bool,
    pub may_sleep: bool,
    /// The length of the microstep that the stored impulses are for, or 0 before the first tick.
    pub microstep: f32,
    pub wakes_all: bool,
    /// Contacts that found no room in the last tick.
    pub missed_contacts: u32,
    /// Skips only work that would change nothing, and so is not hashed.
    pub activity: Activity,
    /// Whether its colliders are as they were when it last built their tree. It is not hashed.
    pub is_collider_tree_valid: bool,
}

impl SolidWorld {
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.is_solid
    }

    pub fn new(def: &WorldDef) -> Self {
        Self {
            is_solid: def.solver == Solver::Solid,
            may_sleep: def.sleep,
            microstep: 0.0,
            wakes_all: false,
            missed_contacts: 0,
            activity: Activity::Awake,
            is_collider_tree_valid: false,
        }
    }

    #[inline]
    pub fn is_dormant(&self) -> bool {
        self.activity == Activity::Dormant
    }

    /// Makes the next tick look at every body.
    pub fn wake(&mut self) {
        self.activity = Activity::Awake;
    }

    pub fn wake_all(&mut self) {
        self.wakes_all = true;
    }

    pub fn invalidate_colliders(&mut self) {
        self.is_collider_tree_valid = false;
    }
}

/// Nothing for a world of the contract's solver, so that its hash is the same in every build.
impl StateHash for SolidWorld {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self {
            is_solid,
            may_sleep,
            microstep,
            wakes_all,
            missed_contacts,
            activity: _,
            is_collider_tree_valid: _,
        } = self;
        if *is_solid {
            hasher.add(may_sleep).add(microstep).add(wakes_all).add(missed_contacts);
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
        self.solid.missed_contacts
    }
}
