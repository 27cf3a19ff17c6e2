//! The one place where a change to a world invalidates what the solvers have cached about it.
//!
//! Every call that changes a world, and every change that a tick finds in the layout, ends in
//! [`World::invalidate`].

use crate::{Body, Collider, World};

/// What has changed in a world.
pub(crate) enum Change<'a> {
    /// A command or a new home changed this body.
    Body(&'a mut Body),
    /// This collider's outline, material or layers changed.
    Collider(&'a mut Collider),
    /// A collider was created or destroyed.
    ColliderSet,
    /// Gravity has a new value.
    Gravity,
    /// Any other object was created, destroyed or given a command.
    Other,
    /// The engine has a new tick rate.
    TickRate,
    /// The world was copied from another engine, which does not copy the solvers' scratch tables.
    Copied,
}

impl World {
    /// Invalidates the caches that `change` affects, and wakes what it affects.
    pub(crate) fn invalidate(&mut self, change: Change<'_>) {
        self.contract_cache.invalidate_resting_bodies();
        if matches!(change, Change::Collider(_) | Change::ColliderSet | Change::Copied) {
            self.contract_cache.invalidate_all();
            self.solid.invalidate_colliders();
        }
        match change {
            Change::Body(body) => {
                body.solid.invalidate();
                self.uses_extensions |= body.has_extensions();
            }
            Change::Collider(collider) => collider.solid.invalidate(),
            Change::Gravity => self.solid.wake_all(),
            Change::ColliderSet | Change::Other => {}
            // Neither moves anything, so a world at rest stays at rest.
            Change::TickRate | Change::Copied => return,
        }
        self.end_rest();
    }
}
