//! What the solid solver keeps with a world.

use crate::snapshot::{Optional, UNIT, state, state_enum};
use crate::{Solver, World, WorldDef};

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

state_enum!(Activity { 0: Awake, 1: Asleep, 2: Dormant });
state!(SolidWorld { may_sleep, microstep in UNIT, wakes_all, missed_contacts, activity }
    derived { is_solid: true, is_collider_tree_valid: false });

/// A world of the contract's solver never uses it, so its state is the same in every build.
impl Optional for SolidWorld {
    fn unused() -> Self {
        Self::new(&WorldDef::new())
    }

    fn is_used(&self) -> bool {
        self.is_solid
    }
}

impl World {
    /// What solves its contacts.
    pub fn solver(&self) -> Solver {
        if self.solid.is_solid { Solver::Solid } else { Solver::Contract }
    }

    /// How many contacts the last tick had no room for. Those bodies sink into each other until
    /// there is room: see [`Capacity::contacts`](crate::Capacity::contacts).
    pub fn missed_contacts(&self) -> u32 {
        self.solid.missed_contacts
    }
}
