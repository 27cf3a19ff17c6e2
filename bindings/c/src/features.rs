//! Refuses what needs a feature that the library was built without. The header lists every wire
//! number in any build, and the ops would silently skip these.

use crate::failure::{Failure, Result};
use wobble_contracts::wire::{Command, Key, Kind, Query};

const SOLID: Result<()> =
    if cfg!(feature = "solid") { Ok(()) } else { Err(Failure::NeedsFeature("solid")) };
const SOFT: Result<()> =
    if cfg!(feature = "soft") { Ok(()) } else { Err(Failure::NeedsFeature("soft")) };

pub(crate) fn check_kind(kind: u32) -> Result<()> {
    if kind == Kind::Joint.number() { SOLID } else { Ok(()) }
}

/// The solid solver's keys are left to the core, which refuses the world that they need.
pub(crate) fn check_key(key: u32) -> Result<()> {
    if (Key::Softness.number()..=Key::FlowRate.number()).contains(&key) { SOFT } else { Ok(()) }
}

pub(crate) fn check_command(number: u32) -> Result<()> {
    match Command::from_number(number).ok_or(Failure::Unknown("command", number))? {
        command if (Command::Move..=Command::SurfaceSpeed).contains(&command) => SOLID,
        command if (Command::AddDrop..=Command::Flow).contains(&command) => SOFT,
        _ => Ok(()),
    }
}

pub(crate) fn check_query(number: u32) -> Result<()> {
    match Query::from_number(number).ok_or(Failure::Unknown("query", number))? {
        query if (Query::Sleeping..=Query::CastFraction).contains(&query) => SOLID,
        query if (Query::Drops..=Query::Area).contains(&query) => SOFT,
        _ => Ok(()),
    }
}
