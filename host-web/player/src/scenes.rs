//! Scene files that come from another host.

use crate::page::Storage;
use alloc::{format, string::String, string::ToString};
use core::{fmt::Display, str::FromStr};
use wobble_kit::storage::save_as_new;

/// Where an app keeps the scenes that have names.
pub struct Shelf {
    pub app: &'static str,
    pub folder: &'static str,
    /// The first word of such a file.
    header: &'static str,
    check: fn(&str) -> Result<(), String>,
}

pub const SHELVES: [Shelf; 2] = [
    Shelf {
        app: "Sandbox",
        folder: "sandbox/scenes",
        header: "wobble-scene",
        check: check::<wobble_sandbox::Scene>,
    },
    Shelf {
        app: "Lab",
        folder: "lab/scenes",
        header: "wobble-lab",
        check: check::<wobble_lab::Setup>,
    },
];

fn check<T: FromStr<Err: Display>>(text: &str) -> Result<(), String> {
    text.parse::<T>().map(drop).map_err(|error| error.to_string())
}

/// Puts a scene on its app's shelf, and says where it is. No scene that is there is replaced.
pub fn keep(name: &str, text: &str) -> Result<String, String> {
    let lower = text.to_ascii_lowercase();
    let mentioned = SHELVES.iter().filter_map(|shelf| Some((lower.find(shelf.header)?, shelf)));
    let (_, shelf) = mentioned
        .min_by_key(|(at, _)| *at)
        .ok_or("it is no tape, and no scene of the Sandbox or the Lab")?;
    (shelf.check)(text)?;
    let file = save_as_new(&mut Storage, shelf.folder, name, text)?;
    Ok(format!("{file} is now among the {}'s saved scenes.", shelf.app))
}
