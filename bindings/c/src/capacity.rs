//! The capacities that C asks for.

use core::ffi::CStr;
use wobble_contracts::limits;
use wobble_core::Capacity;

/// The core would clamp a larger number of contacts or parts to this.
const MAX_CONTACTS: u32 = 1 << 20;

/// How many of each thing an engine holds, over all its worlds. Zero means none.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WobbleCapacity {
    /// At least 1. Each kind of object has a limit of 65,535.
    pub worlds: u32,
    pub bodies: u32,
    pub colliders: u32,
    pub zones: u32,
    pub emitters: u32,
    /// The events that can wait to be taken, up to 1,024.
    pub events: u32,
    /// Needs the `solid` feature. Six for each body is enough for a dense pile.
    pub contacts: u32,
    /// Needs the `solid` feature.
    pub joints: u32,
    /// The parts of compound bodies. Needs the `solid` feature.
    pub parts: u32,
    /// How many of the bodies can be soft. Needs the `soft` feature.
    pub soft_bodies: u32,
    /// Drops of water. Needs the `soft` feature.
    pub drops: u32,
}

impl WobbleCapacity {
    /// Refuses what the core would silently clamp or leave out.
    pub(crate) fn validate(&self) -> Result<Capacity, &'static CStr> {
        let Self { worlds, bodies, colliders, zones, emitters, events, .. } = *self;
        let Self { contacts, joints, parts, soft_bodies, drops, .. } = *self;
        let objects = [worlds, bodies, colliders, zones, emitters, joints, soft_bodies, drops];
        if worlds == 0 {
            return Err(c"the capacity has no room for a world");
        }
        if objects.iter().any(|&count| count > limits::SLOTS as u32) {
            return Err(c"the capacity has more than 65535 objects of one kind");
        }
        if events > limits::EVENTS_WAITING as u32 {
            return Err(c"the capacity has more than 1024 events");
        }
        if contacts.max(parts) > MAX_CONTACTS {
            return Err(c"the capacity has more than 1048576 contacts or parts");
        }
        if !cfg!(feature = "solid") && contacts.max(joints).max(parts) > 0 {
            return Err(c"contacts, joints and parts need a library built with `--features solid`");
        }
        if !cfg!(feature = "soft") && soft_bodies.max(drops) > 0 {
            return Err(c"soft bodies and drops need a library built with `--features soft`");
        }

        let capacity = Capacity::new().worlds(worlds).bodies(bodies).colliders(colliders);
        let capacity = capacity.zones(zones).emitters(emitters).events(events);
        #[cfg(feature = "solid")]
        let capacity = capacity.contacts(contacts).joints(joints).parts(parts);
        #[cfg(feature = "soft")]
        let capacity = capacity.soft_bodies(soft_bodies).drops(drops);
        Ok(capacity)
    }
}
