//! Scene files that come from another host.

use crate::page::Storage;
use alloc::{format, string::String, string::ToString};
use core::{fmt::Display, str::FromStr};
use wobble_kit::storage::save_as_new;

/// Where an app keeps its saved scenes.
pub struct SceneFolder {
    pub app: &'static str,
    pub path: &'static str,
    /// The first word of such a file.
    header: &'static str,
    check: fn(&str) -> Result<(), String>,
}

pub const FOLDERS: [SceneFolder; 2] = [
    SceneFolder {
        app: "Sandbox",
        path: "sandbox/scenes",
        header: "wobble-scene",
        check: check::<wobble_sandbox::Scene>,
    },
    SceneFolder {
        app: "Lab",
        path: "lab/scenes",
        header: "wobble-lab",
        check: check::<wobble_lab::Setup>,
    },
];

fn check<T: FromStr<Err: Display>>(text: &str) -> Result<(), String> {
    text.parse::<T>().map(drop).map_err(|error| error.to_string())
}

/// Saves a scene in its app's folder, and says where it is. It replaces no existing scene.
pub fn import(name: &str, text: &str) -> Result<String, String> {
    let lower = text.to_ascii_lowercase();
    let mentioned = FOLDERS.iter().filter_map(|folder| Some((lower.find(folder.header)?, folder)));
    let (_, folder) = mentioned
        .min_by_key(|(at, _)| *at)
        .ok_or("it is no tape, and no scene of the Sandbox or the Lab")?;
    (folder.check)(text)?;
    let file = save_as_new(&mut Storage, folder.path, name, text)?;
    Ok(format!("{file} is now among the {}'s saved scenes.", folder.app))
}
