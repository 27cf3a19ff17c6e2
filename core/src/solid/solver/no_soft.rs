//! What stands in for soft bodies and water when they are left out: nothing, at no cost.

use super::{Solver, SolverBody};
use crate::Joint;

pub(super) struct Particles<'a>(core::convert::Infallible, core::marker::PhantomData<&'a ()>);

impl Particles<'_> {
    pub fn is_water_awake(&self) -> bool {
        match self.0 {}
    }
}

impl Solver<'_, '_, '_> {
    pub(super) fn load_particles(&mut self, _: &mut Particles<'_>, _: bool) {}

    pub(super) fn step_particles(&mut self, _: &mut Particles<'_>) {}

    pub(super) fn store_particles(&mut self, _: &mut Particles<'_>) -> bool {
        false
    }

    pub(super) fn is_soft_joint(_: &[SolverBody], _: &Joint) -> bool {
        false
    }
}
