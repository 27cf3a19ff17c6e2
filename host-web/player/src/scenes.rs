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

/// The folder whose header is the first word of a line of `text`.
fn folder_for(text: &str) -> Option<&'static SceneFolder> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let mut first_words = lines.filter_map(|line| line.split_whitespace().next());
    first_words
        .find_map(|word| FOLDERS.iter().find(|folder| word.eq_ignore_ascii_case(folder.header)))
}

/// Saves a scene in its app's folder, and says where it is. It replaces no existing scene.
pub fn import(name: &str, file: &[u8]) -> Result<String, String> {
    let folder = folder_for(&String::from_utf8_lossy(file)).ok_or("it is not a tape or a scene")?;
    let text = str::from_utf8(file).map_err(|_| "it is not UTF-8 text; save it as UTF-8")?;
    (folder.check)(text)?;
    let saved_as = save_as_new(&mut Storage, folder.path, name, text)?;
    Ok(format!("{saved_as} is now among the {}'s saved scenes.", folder.app))
}
