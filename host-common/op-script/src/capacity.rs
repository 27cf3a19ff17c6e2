//! The `capacity` statement.

use crate::words::{Cause, quoted, whole_number};
use alloc::format;
use wobble_contracts::limits::SLOTS;
use wobble_core::Capacity;

/// The most of a kind of object.
const MAX_OBJECTS: u32 = SLOTS as u32;
/// The most contacts or parts that the core makes room for.
const MAX_PIECES: u32 = 1 << 20;
/// Each takes about 11 KB.
const MAX_SOFT_BODIES: u32 = 4096;
/// Each zone has room for every body, so a short line could otherwise ask for 16 GiB.
const MAX_OCCUPANTS: u64 = 1 << 26;

/// `capacity` with each `KIND=N` of `pairs` applied.
pub fn read(mut capacity: Capacity, pairs: &[&str]) -> Result<Capacity, Cause> {
    for pair in pairs {
        let (kind, count) = (pair.split_once('='))
            .ok_or_else(|| format!("expected KIND=N with no spaces, not {}", quoted(pair)))?;
        let (field, limit) = match kind {
            "worlds" => (&mut capacity.worlds, MAX_OBJECTS),
            "bodies" => (&mut capacity.bodies, MAX_OBJECTS),
            "colliders" => (&mut capacity.colliders, MAX_OBJECTS),
            "zones" => (&mut capacity.zones, MAX_OBJECTS),
            "emitters" => (&mut capacity.emitters, MAX_OBJECTS),
            "events" => (&mut capacity.events, MAX_OBJECTS),
            "joints" => (&mut capacity.joints, MAX_OBJECTS),
            "softBodies" => (&mut capacity.soft_bodies, MAX_SOFT_BODIES),
            "drops" => (&mut capacity.drops, MAX_OBJECTS),
            "contacts" => (&mut capacity.contacts, MAX_PIECES),
            "parts" => (&mut capacity.parts, MAX_PIECES),
            _ => return Err(format!("{} is not something that an engine holds", quoted(kind))),
        };
        *field = whole_number(count)?;
        if *field > limit {
            return Err(format!("{field} {kind} is over the limit of {limit}"));
        }
    }
    if u64::from(capacity.zones) * u64::from(capacity.bodies) > MAX_OCCUPANTS {
        return Err(format!("zones times bodies is over the limit of {MAX_OCCUPANTS}"));
    }
    Ok(capacity)
}
