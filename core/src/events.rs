//! What happened during a tick, and the queue it waits in.

use crate::math::{Vec2, sanitize};
use crate::snapshot::{hash_as_state, state, state_enum};
use crate::{BodyId, ColliderId, WorldId, ZoneId};
use wobble_contracts::limits;
use wobble_contracts::wire::{EventKind, Handle};

/// Something that happened during a tick. Its objects may have been destroyed since.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
// A fixed tag makes an unused entry all zeros, so that a `static` engine takes no room in a binary.
#[repr(u8)]
pub enum Event {
    /// A flight arrived or a hop came down.
    #[non_exhaustive]
    Land {
        /// The body that landed.
        body: BodyId,
        /// Where it is.
        position: Vec2,
        /// How hard it landed, in px/s.
        speed: f32,
    },
    /// A body was hit at its `hit_speed` or faster.
    #[non_exhaustive]
    Hit {
        /// The body that was hit.
        body: BodyId,
        /// What hit it.
        other: Obstacle,
        /// Where they touched.
        point: Vec2,
        /// A unit vector from `other` toward `body`.
        normal: Vec2,
        /// How fast they were closing, in px/s.
        speed: f32,
    },
    /// A body's position came into a zone.
    #[non_exhaustive]
    Enter {
        /// The zone.
        zone: ZoneId,
        /// The body.
        body: BodyId,
        /// Where it is.
        position: Vec2,
        /// In px/s.
        velocity: Vec2,
    },
    /// A body left a zone, or was destroyed inside it.
    #[non_exhaustive]
    Leave {
        /// The zone.
        zone: ZoneId,
        /// The body.
        body: BodyId,
    },
    /// A body got clear of its ghost collider, and collides with it from now on.
    #[non_exhaustive]
    Clear {
        /// The body.
        body: BodyId,
        /// The collider that it was passing through.
        collider: ColliderId,
        /// Where the body is.
        position: Vec2,
    },
    /// A world had more events than it could record.
    #[non_exhaustive]
    Overflow {
        /// The world.
        world: WorldId,
        /// How many were left out.
        dropped: u32,
    },
    /// A joint's strain passed its limit, and the joint is gone.
    #[cfg(feature = "solid")]
    #[non_exhaustive]
    Break {
        /// The joint.
        joint: crate::JointId,
        /// Its first body.
        body: BodyId,
        /// Where it was tied to that body.
        point: Vec2,
        /// The strain that broke it.
        strain: f32,
    },
    /// A solid world has run out of room for contacts. [`World::missed_contacts`](crate::World)
    /// tells for how long.
    #[cfg(feature = "solid")]
    #[non_exhaustive]
    ContactsFull {
        /// The world.
        world: WorldId,
        /// How many were left out of this tick.
        missed: u32,
    },
    /// A body with [`contact_events`](crate::BodyDef::contact_events) has begun to touch something.
    #[cfg(feature = "solid")]
    #[non_exhaustive]
    ContactBegin {
        /// The body.
        body: BodyId,
        /// What it touches.
        other: Obstacle,
        /// Where, in the world.
        point: Vec2,
        /// A unit vector from `other` toward `body`.
        normal: Vec2,
    },
    /// They have parted, or one of them has been destroyed.
    #[cfg(feature = "solid")]
    #[non_exhaustive]
    ContactEnd {
        /// The body.
        body: BodyId,
        /// What it touched.
        other: Obstacle,
    },
    /// A body that was asked for [`RestEvents`](crate::BodyCommand::RestEvents) has stopped moving,
    /// and is not held.
    #[non_exhaustive]
    Rest {
        /// The body.
        body: BodyId,
        /// Where it is.
        position: Vec2,
    },
    /// A body has finished [appearing](crate::BodyCommand::Show).
    #[non_exhaustive]
    Shown {
        /// The body.
        body: BodyId,
    },
    /// A body has finished [hiding](crate::BodyCommand::Hide), so it can be destroyed unseen.
    #[non_exhaustive]
    Hidden {
        /// The body.
        body: BodyId,
    },
}

/// What a body can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// Another body.
    Body(BodyId),
    /// A collider.
    Collider(ColliderId),
}

impl From<Obstacle> for Handle {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Body(body) => body.into(),
            Obstacle::Collider(collider) => collider.into(),
        }
    }
}

impl Event {
    /// Fills the unused part of the queue.
    pub(crate) const BLANK: Self =
        Self::Land { body: BodyId(Handle::NONE), position: Vec2::ZERO, speed: 0.0 };

    /// The object that it is about, which is in the world that recorded it.
    pub(crate) fn subject(&self) -> Handle {
        let (_, [subject, _], _) = self.columns();
        subject
    }

    /// The event in the contract's columns: type, then a and b, then x, y, nx, ny and speed.
    pub(crate) fn columns(&self) -> (EventKind, [Handle; 2], [f32; 5]) {
        let numbers = |at: Vec2, toward: Vec2, speed| [at.x, at.y, toward.x, toward.y, speed];
        let none = Handle::NONE;
        let zero = Vec2::ZERO;
        match *self {
            Self::Land { body, position, speed } => {
                (EventKind::Land, [body.0, none], numbers(position, Vec2::UP, speed))
            }
            Self::Hit { body, other, point, normal, speed } => {
                (EventKind::Hit, [body.0, other.into()], numbers(point, normal, speed))
            }
            Self::Enter { zone, body, position, velocity } => {
                let speed = sanitize(velocity.length());
                (EventKind::Enter, [zone.0, body.0], numbers(position, velocity, speed))
            }
            Self::Leave { zone, body } => (EventKind::Leave, [zone.0, body.0], [0.0; 5]),
            Self::Clear { body, collider, position } => {
                (EventKind::Clear, [body.0, collider.0], numbers(position, zero, 0.0))
            }
            Self::Rest { body, position } => {
                (EventKind::Rest, [body.0, none], numbers(position, zero, 0.0))
            }
            Self::Shown { body } => (EventKind::Shown, [body.0, none], [0.0; 5]),
            Self::Hidden { body } => (EventKind::Hidden, [body.0, none], [0.0; 5]),
            Self::Overflow { world, dropped } => {
                (EventKind::Overflow, [world.0, none], numbers(zero, zero, dropped as f32))
            }
            #[cfg(feature = "solid")]
            Self::Break { joint, body, point, strain } => {
                (EventKind::Break, [joint.0, body.0], numbers(point, zero, strain))
            }
            #[cfg(feature = "solid")]
            Self::ContactsFull { world, missed } => {
                (EventKind::ContactsFull, [world.0, none], numbers(zero, zero, missed as f32))
            }
            #[cfg(feature = "solid")]
            Self::ContactBegin { body, other, point, normal } => {
                (EventKind::ContactBegin, [body.0, other.into()], numbers(point, normal, 0.0))
            }
            #[cfg(feature = "solid")]
            Self::ContactEnd { body, other } => {
                (EventKind::ContactEnd, [body.0, other.into()], [0.0; 5])
            }
        }
    }
}

state_enum!(Event {
    0: Land { body, position, speed },
    1: Hit { body, other, point, normal, speed },
    2: Enter { zone, body, position, velocity },
    3: Leave { zone, body },
    4: Clear { body, collider, position },
    5: Overflow { world, dropped },
    6: Break { joint, body, point, strain } if "solid",
    7: ContactsFull { world, missed } if "solid",
    8: ContactBegin { body, other, point, normal } if "solid",
    9: ContactEnd { body, other } if "solid",
    10: Rest { body, position },
    11: Shown { body },
    12: Hidden { body },
});
state_enum!(Obstacle { 0: Body(body), 1: Collider(collider) });
hash_as_state!(Event);

/// The indices of a ring buffer over the event table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EventRing {
    first: usize,
    pub len: usize,
}

impl EventRing {
    pub const EMPTY: Self = Self { first: 0, len: 0 };

    pub fn waiting<'a>(&self, table: &'a [Event]) -> impl Iterator<Item = &'a Event> + use<'a> {
        let (wrapped, from_first) = table.split_at(self.first);
        from_first.iter().chain(wrapped).take(self.len)
    }

    /// Adds `event`, unless the table or the contract's limit is full.
    pub fn push(&mut self, table: &mut [Event], event: Event) -> bool {
        let has_room = self.has_room(table);
        if has_room {
            table[(self.first + self.len) % table.len()] = event;
            self.len += 1;
        }
        has_room
    }

    /// Removes the newest event, if there is no room for another.
    pub fn make_room(&mut self, table: &[Event]) -> Option<Event> {
        if self.has_room(table) {
            return None;
        }
        self.len = self.len.checked_sub(1)?;
        Some(table[(self.first + self.len) % table.len()])
    }

    fn has_room(&self, table: &[Event]) -> bool {
        self.len < table.len().min(limits::EVENTS_WAITING)
    }

    pub fn pop(&mut self, table: &[Event]) -> Option<Event> {
        self.len = self.len.checked_sub(1)?;
        let event = table[self.first];
        self.first = (self.first + 1) % table.len();
        Some(event)
    }
}

/// One world's share of the queue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EventQuota {
    pub listening: bool,
    /// Dropped events that no overflow event has reported yet. While the queue is full they add up
    /// here, so that an undrained queue does not grow.
    dropped: u32,
}
state!(EventQuota { listening, dropped });

impl EventQuota {
    pub const NEW: Self = Self { listening: true, dropped: 0 };

    /// The overflow event that `world` has yet to report, if any.
    pub fn overflow(&self, world: WorldId) -> Option<Event> {
        (self.dropped > 0).then_some(Event::Overflow { world, dropped: self.dropped })
    }

    /// Counts an event that has no place in the queue. An overflow event adds its own count.
    pub fn count_dropped(&mut self, event: &Event) {
        let count = if let Event::Overflow { dropped, .. } = *event { dropped } else { 1 };
        self.dropped = self.dropped.saturating_add(count);
    }

    pub fn mark_reported(&mut self) {
        self.dropped = 0;
    }
}

/// Records one world's events during one tick.
pub(crate) struct EventWriter<'a> {
    ring: &'a mut EventRing,
    table: &'a mut [Event],
    quota: EventQuota,
    recorded: usize,
}

impl<'a> EventWriter<'a> {
    pub fn new(ring: &'a mut EventRing, table: &'a mut [Event], quota: EventQuota) -> Self {
        Self { ring, table, quota, recorded: 0 }
    }

    pub fn record(&mut self, event: Event) {
        if !self.quota.listening {
            return;
        }
        if self.recorded < limits::EVENTS_PER_TICK && self.ring.push(self.table, event) {
            self.recorded += 1;
        } else {
            self.quota.count_dropped(&event);
        }
    }

    /// Ends a write between ticks.
    #[cfg(feature = "solid")]
    pub fn quota(self) -> EventQuota {
        self.quota
    }

    /// Ends the tick with an overflow event if one is pending and fits.
    pub fn finish(mut self, world: WorldId) -> EventQuota {
        if self.quota.overflow(world).is_some_and(|event| self.ring.push(self.table, event)) {
            self.quota.mark_reported();
        }
        self.quota
    }
}
