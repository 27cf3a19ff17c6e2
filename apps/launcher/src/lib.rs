//! The one list of apps that hosts see, and the menu that picks from it.
//!
//! ```
//! let app = wobble_launcher::start("nexus", &wobble_contracts::Settings::new())?;
//! assert_eq!(app.name(), "nexus");
//! # Ok::<(), wobble_launcher::StartError>(())
//! ```

#![no_std]

extern crate alloc;

mod menu;

pub use menu::Menu;
pub use wobble_kit::storage::SharedStore;

use alloc::{boxed::Box, string::String};
use core::fmt;
use wobble_contracts::Settings;
use wobble_kit::art::{AtlasRegion, toys};
use wobble_kit::{App, SettingError};
use wobble_lab::Lab;
use wobble_nexus::Nexus;
use wobble_sandbox::{Puzzles, Sandbox};

/// Every app. A new one joins with one entry.
pub const APPS: &[Entry] = &[
    Entry::new("nexus", "Nexus", |settings| Ok(Box::new(Nexus::new(settings)?)))
        .about("Throw toys at jelly letters", &toys::STAR),
    Entry::new("sandbox", "Sandbox", |settings| Ok(Box::new(Sandbox::new(settings)?)))
        .about("Draw machines that really work", &toys::GEAR),
    Entry::new("lab", "Lab", |settings| Ok(Box::new(Lab::new(settings)?)))
        .about("Explore planets and atoms in 3D", &toys::PLANET),
    Entry::new("puzzles", "Puzzles", |settings| Ok(Box::new(Puzzles::new(settings)?)))
        .about("Draw the ball a way to its star", &toys::JIGSAW),
];

const _: () = assert!(APPS.len() <= Menu::MAX_APPS, "the menu has no room for another app");

/// The name of the menu itself.
pub const LAUNCHER: &str = "launcher";

/// What PocketJS's tapes add to an app's name.
const BUNDLE_SUFFIX: &str = "-main";

/// Makes an app from its starting settings.
pub type Constructor = fn(&Settings) -> Result<Box<dyn App>, SettingError>;

/// An app that hosts can start.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name on the command line and in tapes.
    pub name: &'static str,
    /// Its title in the menu.
    pub title: &'static str,
    /// A few words on what it is, under its title.
    pub description: &'static str,
    /// The picture beside its title.
    pub sticker: &'static AtlasRegion,
    /// Creates the app.
    pub constructor: Constructor,
}

impl Entry {
    /// Creates an entry.
    pub const fn new(name: &'static str, title: &'static str, constructor: Constructor) -> Self {
        Self { name, title, description: "", sticker: &toys::MYSTERY, constructor }
    }

    /// This entry with a description and a sticker.
    #[must_use]
    pub const fn about(self, description: &'static str, sticker: &'static AtlasRegion) -> Self {
        Self { description, sticker, ..self }
    }
}

/// Starts the app called `name`, or the menu.
///
/// From any app, [`Message::Menu`](wobble_contracts::host::Message::Menu) leads to the menu.
pub fn start(name: &str, settings: &Settings) -> Result<Box<dyn App>, StartError> {
    Ok(Box::new(Menu::start(name, settings)?))
}

impl Menu {
    /// As [`start`], for a host that asks which app is [running](Self::running).
    pub fn start(name: &str, settings: &Settings) -> Result<Self, StartError> {
        let wanted = name.strip_suffix(BUNDLE_SUFFIX).unwrap_or(name);
        if wanted == LAUNCHER {
            return Self::new(APPS, settings).map_err(StartError::Menu);
        }
        let entry = APPS.iter().find(|entry| entry.name == wanted);
        let entry = entry.ok_or_else(|| StartError::UnknownApp(name.into()))?;
        Self::with_running_app(APPS, entry, settings).map_err(StartError::Setting)
    }
}

/// Wraps a store that several windows may use, so that none overwrites another's unsaved work.
pub const fn shared_store<S>(store: S) -> SharedStore<S> {
    SharedStore::new(store, &[wobble_sandbox::PROTECTED_FILE, wobble_lab::PROTECTED_FILE])
}

/// Why an app did not start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StartError {
    /// No app has this name.
    UnknownApp(String),
    /// The app refused a setting.
    Setting(SettingError),
    /// The engine refused the menu.
    Menu(wobble_core::Error),
}

impl fmt::Display for StartError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownApp(name) => {
                write!(formatter, "there is no app called {name:?}; try ")?;
                APPS.iter().try_for_each(|entry| write!(formatter, "{}, ", entry.name))?;
                formatter.write_str(LAUNCHER)
            }
            Self::Setting(error) => error.fmt(formatter),
            Self::Menu(error) => write!(formatter, "the menu cannot start: {error}"),
        }
    }
}

impl core::error::Error for StartError {}
