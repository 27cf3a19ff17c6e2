//! The engine's state. `wobble-web-inspector` includes this file too.

use wobble_contracts::limits::EVENTS_WAITING;
use wobble_core::Storage;

include!("capacity.rs");

pub type EngineStorage = Storage<
    BODIES,
    COLLIDERS,
    ZONES,
    EMITTERS,
    WORLDS,
    EVENTS_WAITING,
    CONTACTS,
    JOINTS,
    PARTS,
    SOFT_BODIES,
    DROPS,
>;
