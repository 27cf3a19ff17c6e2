//! The contract solver for a storage in which nothing can collide.
//!
//! It leaves every body exactly as [`Solver`](super::Solver) would, with none of its tables.

use crate::events::EventWriter;
use crate::math::Bounds;
use crate::step::StepContext;
use crate::storage::PoolSlice;
use crate::{Body, BodyId, Collider, World};

/// Runs one tick's substeps.
pub(crate) fn run_without_contacts(
    step: StepContext,
    world: &mut World,
    bodies: &mut PoolSlice<'_, Body>,
    colliders: &PoolSlice<'_, Collider>,
    events: &mut EventWriter<'_>,
) {
    for _ in 0..world.def.substeps {
        bodies.for_each(|handle, body| {
            if let Some(speed) = body.advance(&step, &mut world.random) {
                events.record(body.land_event(BodyId(handle), speed));
            }
            body.last_offset = body.has_outline().then(|| body.posed_shape().offset);
        });
        // There are no colliders, so a ghost names one that is gone.
        bodies.for_each(|handle, body| {
            body.end_ghost(BodyId(handle), |_| Bounds::EMPTY, colliders, events);
        });
    }
}
