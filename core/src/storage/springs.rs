//! The smallest storage: bodies that never collide, and nothing else.

use super::in_place::Arrays;
use crate::Physics;
use core::fmt;
use core::ops::{Deref, DerefMut};

/// A [`Storage`](crate::Storage) for a microcontroller: one world of bodies that never collide.
///
/// Six bodies take about 6 KB, and no collision code is linked. Anchors, jelly, hops, flights,
/// grabs, drag rules, transitions and picking give the same bits as in any other storage.
///
/// A collider, a zone or an emitter is refused with [`Error::Full`](crate::Error::Full). A body
/// that has a shape needs a `mask` of 0, or it is refused with
/// [`Error::NeedsContacts`](crate::Error::NeedsContacts).
///
/// ```
/// use wobble_core::{AnchorDef, BodyDef, Error, Shape, Spring, SpringStorage, WorldDef};
///
/// let mut physics = SpringStorage::<6>::new();
/// let world = physics.create_world(&WorldDef::new())?;
///
/// let item = BodyDef::new().anchor(AnchorDef::layout().spring(Spring::BOUNCY));
/// physics.create_body(world, &item)?;
///
/// let button = item.shape(Shape::circle(20.0)).pickable(true);
/// assert_eq!(physics.create_body(world, &button), Err(Error::NeedsContacts));
/// physics.create_body(world, &button.mask(0))?;
/// # Ok::<(), Error>(())
/// ```
pub struct SpringStorage<const BODIES: usize, const EVENTS: usize = 16>(
    Physics<Arrays<BODIES, 0, 0, 0, 1, EVENTS, 0, 0, 0, 0, 0, 0>>,
);

impl<const BODIES: usize, const EVENTS: usize> SpringStorage<BODIES, EVENTS> {
    /// An empty engine. It is all zeros, so as a `static` it takes no flash.
    pub const fn new() -> Self {
        Self(Physics::over(Arrays::new()))
    }
}

impl<const BODIES: usize, const EVENTS: usize> Default for SpringStorage<BODIES, EVENTS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const BODIES: usize, const EVENTS: usize> Deref for SpringStorage<BODIES, EVENTS> {
    type Target = Physics;

    fn deref(&self) -> &Physics {
        &self.0
    }
}

impl<const BODIES: usize, const EVENTS: usize> DerefMut for SpringStorage<BODIES, EVENTS> {
    fn deref_mut(&mut self) -> &mut Physics {
        &mut self.0
    }
}

impl<const BODIES: usize, const EVENTS: usize> fmt::Debug for SpringStorage<BODIES, EVENTS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
