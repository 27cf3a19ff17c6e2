//! The stages of a tick that a program may not need, as tables of function pointers.
//!
//! A tick never names these functions. It gets them from the storage, whose type names only those
//! that it has room for, so the linker drops the rest.

use crate::contract_solver::ColliderPasses;
use crate::tick::WorldTick;
use crate::{Body, Error, Result};

pub(crate) type Stage = fn(&mut WorldTick<'_, '_>);

/// The stages that one type of storage needs.
#[derive(Debug)]
pub struct Stages {
    pub(crate) solver: SolverStage,
    pub(crate) colliders: Option<&'static ColliderStages>,
    pub(crate) zones: Option<&'static ZoneStages>,
    pub(crate) emitters: Option<&'static EmitterStages>,
}

impl Stages {
    /// For a storage whose capacities are not known until it runs.
    pub(crate) const ALL: Self = Self::new(SolverStage::EITHER, 1, 1, 1);

    /// For an engine that never ticks, and accepts any body.
    pub(crate) const NONE: Self =
        Self::new(SolverStage { run: |_| {}, finds_contacts: true }, 0, 0, 0);

    /// The stages for a storage with these capacities. Call it only in a constant.
    pub(crate) const fn new(
        solver: SolverStage,
        colliders: usize,
        zones: usize,
        emitters: usize,
    ) -> Self {
        Self {
            solver,
            colliders: if colliders > 0 { Some(&COLLIDERS) } else { None },
            zones: if zones > 0 { Some(&ZONES) } else { None },
            emitters: if emitters > 0 { Some(&EMITTERS) } else { None },
        }
    }

    /// Refuses a body that could collide, unless the solver would find its contacts.
    #[inline]
    pub(crate) fn check_collision(&self, has_shape: bool, mask: u32) -> Result<()> {
        let is_served = self.solver.finds_contacts || !has_shape || mask == 0;
        if is_served { Ok(()) } else { Err(Error::NeedsContacts) }
    }

    /// The same for a body that comes from another engine.
    pub(crate) fn check_body(&self, body: &Body) -> Result<()> {
        self.check_collision(body.may_have_shape(), body.filter.mask)
    }
}

#[derive(Debug)]
pub(crate) struct SolverStage {
    pub run: Stage,
    finds_contacts: bool,
}

impl SolverStage {
    pub const SPRINGS: Self = Self { run: |tick| tick.solve_springs(), finds_contacts: false };
    pub const CONTRACT: Self = Self { run: |tick| tick.solve_contract(), finds_contacts: true };
    pub const EITHER: Self = Self { run: |tick| tick.solve_either(), finds_contacts: true };
}

#[derive(Debug)]
pub(crate) struct ColliderStages {
    pub read_layout: Stage,
    pub passes: ColliderPasses,
    pub recapture: Stage,
}

static COLLIDERS: ColliderStages = ColliderStages {
    read_layout: |tick| tick.read_collider_layout(),
    passes: ColliderPasses::CONTRACT,
    recapture: |tick| tick.recapture_bodies(),
};

#[derive(Debug)]
pub(crate) struct ZoneStages {
    pub read_layout: Stage,
    pub update: Stage,
}

static ZONES: ZoneStages =
    ZoneStages { read_layout: |tick| tick.read_zone_layout(), update: |tick| tick.update_zones() };

#[derive(Debug)]
pub(crate) struct EmitterStages {
    pub advance: Stage,
    pub write_poses: Stage,
}

static EMITTERS: EmitterStages = EmitterStages {
    advance: |tick| tick.advance_emitters(),
    write_poses: |tick| tick.write_particle_poses(),
};
